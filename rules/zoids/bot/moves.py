"""The bot's choice of move: a few candidates, ranked by the damage dealt and risked there."""

from collections.abc import Iterator

from rules.zoids.bot.courses import Course, Walker, askew, flights
from rules.zoids.bot.fighters import Fighter, fighter
from rules.zoids.bot.firepower import facing_it, may_yet_move, volley
from rules.zoids.map.hexes import Hex, distance, step, turned
from rules.zoids.movement.move import Move
from rules.zoids.speed import bearable_change, slowest
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.zoid import PartKind, Trait

_CAUTION = 0.6
"""The weight of harm taken, relative to harm dealt."""
_CAUTIOUS_TURNS = 12
"""Caution fades over these turns, so that two careful zoids do not circle for ever."""
_PER_HEX_AWAY, _PER_SIXTH_OFF, _G_FORCE_RISK = 0.004, 0.001, 0.15
_CRASH_RISK, _FRAIL_WING_RISK = 0.1, 0.6
"""The extra risk of flying: per level of altitude, and when a wing has no armor left."""
_NEAR, _CROWDING = 6, 0.03
_HEXES_TO_FINISH_ONE = 20
"""Multiplied by `kill_fraction_per_damage`: the extra hexes worth going for a weakened enemy."""


def caution(battle: Battle) -> float:
    return _CAUTION * max(0, 1 - battle.turn / _CAUTIOUS_TURNS)


def can_fly(unit: Unit) -> bool:
    return Trait.FLYING in unit.zoid.traits and not (unit.lost_a_wing or unit.hold)


def quarry(battle: Battle, unit: Unit) -> Fighter | None:
    """The enemy to go for: the nearest, with a bias to weak ones and to those it can reach."""
    enemies = [fighter(battle.rules, enemy) for enemy in battle.enemies_of(unit) if enemy.at]
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    start, climb = unit.at or (), 0 if can_fly(unit) else _NEAR

    def remoteness(enemy: Fighter) -> float:
        above = climb * bool(enemy.altitude)
        return (
            distance(start, enemy.at)
            + above
            - _HEXES_TO_FINISH_ONE * enemy.kill_fraction_per_damage
        )

    return min(enemies, key=remoteness)


class _Mover:
    def __init__(self, battle: Battle, unit: Unit, enemy: Fighter, exit_at: Hex | None) -> None:
        self._battle, self._unit, self._enemy = battle, unit, enemy
        self._own = own = fighter(battle.rules, unit)
        self._leaves, self._goal = exit_at is not None, exit_at or enemy.at
        settled = (ally for ally in battle.allies_of(unit) if not may_yet_move(battle, ally))
        self._taken = {(ally.at, ally.altitude) for ally in settled}
        self._caution, self._bearable = caution(battle), bearable_change(unit)
        self._may_turn = may_yet_move(battle, enemy.unit)
        self._walker = None if unit.altitude else Walker(battle, unit, self._goal)
        self._to_go = self._walker.way.to_go if self._walker else {}
        away = distance(own.at, self._goal)
        self._detour = max(0, self._to_go.get(own.at, 0) - away)
        self._flies = bool(unit.altitude) or can_fly(unit)
        wings = unit.intact(PartKind.WING) if self._flies else ()
        self._fall = _FRAIL_WING_RISK * any(not unit.armor(wing) for wing in wings)
        self._pull = 1.0 if self._leaves else _PER_HEX_AWAY + self._gain() / max(_NEAR, away)
        """The score per hex closed. Without it, the bonus for standing still would always win."""

    def _gain(self) -> float:
        """How much better the unit would score next to the enemy than where it is now."""
        own, enemy = self._own, self._enemy
        if distance(own.at, enemy.at) <= 1:
            return 0
        altitude = enemy.altitude if self._flies else 0
        at_grips = own.placed(step(enemy.at, enemy.facing), turned(enemy.facing, 3), altitude, 0)
        return max(0, self._exchange(at_grips) - self._exchange(facing_it(own, enemy.at)))

    def _exchange(self, there: Fighter) -> float:
        battle, enemy = self._battle, self._enemy
        if self._may_turn:
            enemy = facing_it(enemy, there.at)
        fall = there.altitude and self._fall + _CRASH_RISK * there.altitude
        taken = volley(battle, enemy, there) * (1 + fall)
        return volley(battle, there, enemy) - self._caution * taken

    def score(self, course: Course) -> float:
        at, facing, altitude, _, hexes, jumped, cut, _ = course
        away = distance(at, self._goal)
        if not altitude:
            away = max(away, self._to_go.get(at, away + self._detour))
        if not self._leaves:
            away = max(1, away) + abs(altitude - self._enemy.altitude)
        strains = bool(cut) + (abs(hexes - self._unit.speed) > self._bearable)
        # On a detour, `Walker` has already chosen the facing that the path needs.
        off = facing == self._unit.facing if self._detour else askew(at, facing, self._goal)
        exchange = self._exchange(self._own.placed(at, facing, altitude, hexes, jumped))
        if (at, altitude) in self._taken:
            exchange -= _CROWDING + 2 * self._pull
        return exchange - self._pull * away - _PER_SIXTH_OFF * off - _G_FORCE_RISK * strains

    def _altitudes(self) -> list[int]:
        """The altitudes to try: 1 (crashes hurt more from higher up), the enemy's, and maybe 0."""
        unit, most = self._unit, self._battle.rules.climb_per_turn
        level = min(self._enemy.altitude, unit.altitude + most) if most else self._enemy.altitude
        lands = unit.altitude and not unit.lamed and (self._fall or not level)
        return sorted({1, max(1, level), *([0] if lands else [])})

    def courses(self) -> Iterator[Course]:
        unit, walker = self._unit, self._walker
        if not slowest(unit):
            yield Course(self._own.at, unit.facing, unit.altitude)
        if walker:
            yield from walker.on_the_spot()
            yield from walker.onward()
            if not self._leaves:
                yield from walker.around(
                    self._enemy.facing, (3, 2, 4, 1, 5, 0)[: 3 + len(self._taken)]
                )
                yield from walker.backward()
        for altitude in self._altitudes() if self._flies else ():
            yield from flights(self._battle, unit, self._goal, altitude)


def ranked_moves(battle: Battle, unit: Unit, exit_at: Hex | None = None) -> Iterator[Move]:
    """The unit's moves, best first: towards `exit_at`, or else an enemy. Some may be illegal."""
    free = unit.at and may_yet_move(battle, unit) and not unit.declared(Option.WITHDRAW)
    if free and (enemy := quarry(battle, unit)):
        mover = _Mover(battle, unit, enemy, exit_at)
        for course in sorted(mover.courses(), key=mover.score, reverse=True):
            yield course.move(unit)
    else:
        yield Move(unit=unit.id)
