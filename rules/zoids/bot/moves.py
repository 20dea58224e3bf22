"""The bot's choice of move: a few candidates, ranked by the damage dealt and risked there."""

from collections.abc import Iterator
from heapq import heappop, heappush

from rules.engine import objections
from rules.frozen import replace
from rules.zoids.bot.firepower import arsenal, firepower
from rules.zoids.bot.worth import profile
from rules.zoids.g_force import bearable_change, excess
from rules.zoids.hexes import DIRECTIONS, Hex, direction, distance, sixths_between, step, turned
from rules.zoids.movement import Move, immobility, reach, without_check
from rules.zoids.pathfinding import in_the_air
from rules.zoids.routes import Footing, footing
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import Trait

_CAUTION = 0.5
"""How much the harm that it may suffer counts against the harm that it may do."""
_CAUTIOUS_TURNS = 12
"""Caution fades over these turns, so that two careful zoids do not circle for ever."""
_PER_HEX_AWAY, _PER_SIXTH_OFF, _G_FORCE_RISK = 0.004, 0.001, 0.08
_NEAR = 6
_HEXES_SEARCHED = 500
_FLIGHTS_WEIGHED = 3


def _way_to(ground: Footing, start: Hex, goal: Hex) -> list[Hex]:
    """The cheapest path to the goal, or to the nearest hex that a short search reaches."""
    came_from: dict[Hex, Hex] = {}
    queue = [(0, distance(start, goal), 0, start, start)]
    nearest = (queue[0][1], start)
    while queue and nearest[0] and len(came_from) < _HEXES_SEARCHED:
        _, left, spent, here, before = heappop(queue)
        if here in came_from:
            continue
        came_from[here], nearest = before, min(nearest, (left, here))
        for way in DIRECTIONS:
            if (there := step(here, way)) not in came_from and ground.admits(there):
                cost = spent + 1 + ground.terrain(there) + (here in ground.crowded)
                away = distance(there, goal)
                heappush(queue, (cost + away, away, cost, there, here))
    path = [nearest[1]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[-2::-1]


class _Mover:
    def __init__(self, battle: Battle, unit: Unit, enemy: Unit) -> None:
        assert unit.at and enemy.at
        self.battle, self.unit, self.enemy = battle, unit, enemy
        self.start, self.goal = unit.at, enemy.at
        self._own = arsenal(unit), profile(battle.rules, enemy)
        self._theirs = arsenal(enemy), profile(battle.rules, unit)
        self._caution = _CAUTION * max(0, 1 - battle.turn / _CAUTIOUS_TURNS)
        self._may_turn = not enemy.turn.move_over and not any(immobility(battle, enemy))
        way = [] if unit.altitude else _way_to(footing(battle, unit, 0), self.start, self.goal)
        self._way = way
        self._to_go = {place: left for left, place in enumerate(reversed(way))}
        self._detour = max(0, len(way) - distance(self.start, self.goal))
        beside = step(self.goal, enemy.facing)
        at_grips = replace(unit, at=beside, facing=turned(enemy.facing, 3), altitude=enemy.altitude)
        gain = self._exchange(at_grips) - self._exchange(replace(unit, facing=self._facing_it(())))
        self._pull = _PER_HEX_AWAY + max(0, gain) / max(_NEAR, distance(self.start, self.goal))
        """The score per hex closed. Without it, the bonus for standing still would always win."""

    def _exchange(self, there: Unit) -> float:
        enemy = self.enemy
        if self._may_turn and there.at and there.at != self.goal:
            enemy = replace(enemy, facing=direction(self.goal, there.at))
        dealt = firepower(self.battle, there, self._own[0], enemy, self._own[1])
        taken = firepower(self.battle, enemy, self._theirs[0], there, self._theirs[1])
        return dealt - self._caution * taken

    def score(self, move: Move) -> float:
        unit, hexes = self.unit, len(move.path)
        at, facing = (self.start, *move.path)[-1], move.facing or unit.facing
        altitude = unit.altitude if move.altitude is None else move.altitude
        there = replace(unit, at=at, facing=facing, altitude=altitude).with_turn(hexes=hexes)
        away = distance(at, self.goal)
        askew = sixths_between(facing, direction(at, self.goal)) if away else 0
        away = max(1, min(away + self._detour, self._to_go.get(at, away + self._detour)))
        away += abs(altitude - self.enemy.altitude)
        risk = _G_FORCE_RISK * bool(excess(unit, hexes))
        return self._exchange(there) - self._pull * away - _PER_SIXTH_OFF * askew - risk

    def _facing_it(self, path: tuple[Hex, ...]) -> int:
        at = (self.start, *path)[-1]
        return self.unit.facing if at == self.goal else direction(at, self.goal)

    def _walks(self) -> Iterator[Move]:
        unit, ground = self.unit, footing(self.battle, self.unit, 0)
        least, most = without_check(unit)
        # Limit the speed so that it can brake safely on arrival.
        most = min(most, (max(distance(self.start, self.goal), 1) + bearable_change(unit)) // 2 + 1)
        most = max(least, most, min(bearable_change(unit), reach(unit)))
        rear = turned(self.enemy.facing, 3)
        near = direction(self.goal, self.start) if self.goal != self.start else rear
        sides = (near, rear, turned(rear, 1), turned(rear, -1))
        far_off = distance(self.start, self.goal) > most + 1
        for side in dict.fromkeys(sides[:1] if far_off else sides):
            straight, spent = far_off or (side == near and self._detour), 0
            way = self._way[:-1] if straight else _way_to(ground, self.start, step(self.goal, side))
            for count, place in enumerate(way):
                spent += 1 + ground.terrain(place)
                if spent > reach(unit):
                    way = way[:count]
                    break
            # Try shorter paths too: turning costs points, and guns need some distance.
            for hexes in {*range(min(most, len(way)), 0, -1)[:2], *([least, 2] * (side == near))}:
                if 0 < hexes <= len(way):
                    path = tuple(way[:hexes])
                    yield Move(unit=unit.id, path=path, facing=self._facing_it(path))
        behind = step(self.start, turned(unit.facing, 3))
        yield Move(unit=unit.id, path=(behind,), facing=unit.facing, backward=True)

    def _turns(self) -> Iterator[Move]:
        wanted = self._facing_it(())
        for facing in DIRECTIONS:
            nearer = sixths_between(facing, wanted) < sixths_between(self.unit.facing, wanted)
            if nearer and sixths_between(self.unit.facing, facing) <= reach(self.unit):
                yield Move(unit=self.unit.id, facing=facing)

    def _flights(self) -> Iterator[Move]:
        unit, ground = self.unit, footing(self.battle, self.unit, 1)
        least, most = without_check(unit)
        away = distance(self.start, self.goal)
        lengths = sorted({least, max(least, min(most, bearable_change(unit), away + 1))})
        arrivals = in_the_air(ground, (self.start, unit.facing), lengths)

        def promise(stance: tuple[Hex, int]) -> tuple[int, int, int]:
            at, facing = stance
            askew = sixths_between(facing, direction(at, self.goal)) if at != self.goal else 0
            return arrivals[stance].price, askew, distance(at, self.goal)

        for stance in sorted(arrivals, key=promise)[:_FLIGHTS_WEIGHED]:
            for altitude in {self.enemy.altitude, max(1, unit.altitude)}:
                if altitude or unit.altitude:
                    changed = None if altitude == unit.altitude else altitude
                    path, facing = arrivals[stance].path, stance[1]
                    yield Move(unit=unit.id, path=path, facing=facing, altitude=changed)

    def candidates(self) -> Iterator[Move]:
        unit = self.unit
        yield Move(unit=unit.id)
        if not unit.altitude:
            yield from self._turns()
            yield from self._walks()
        if unit.altitude or (Trait.FLYING in unit.zoid.traits and not unit.lost_a_wing):
            yield from self._flights()


def best_move(battle: Battle, unit: Unit) -> Move | None:
    """The best legal move. None if there is none, as for a flyer too fast to stay on the map."""
    start, moves = unit.at or (), [Move(unit=unit.id)]
    enemies = [enemy for enemy in battle.enemies_of(unit) if enemy.at]
    if start and enemies and not any(immobility(battle, unit)):
        nearest = min(enemies, key=lambda enemy: distance(start, enemy.at or start))
        mover = _Mover(battle, unit, nearest)
        moves = sorted(mover.candidates(), key=mover.score, reverse=True)
    return next((move for move in moves if not objections(battle, move)), None)
