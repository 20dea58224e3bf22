"""When the bot retreats, and how."""

from collections.abc import Iterator

from rules.zoids.action import UnitAction
from rules.zoids.bot.courses import Walker
from rules.zoids.bot.fighters import Fighter, fighter
from rules.zoids.bot.firepower import facing_it, volley
from rules.zoids.bot.moves import can_fly, ranked_moves
from rules.zoids.bot.worth import VITAL
from rules.zoids.map.hexes import Hex, distance, step, turned
from rules.zoids.movement.options import Declare
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.turn.morale import Flee

_HOPELESS = 0.08
"""A zoid with core damage retreats when its team's strength ratio falls below this."""
_SHORT_RUN = 4
"""Without the spirit to flee, a beaten zoid runs only for a map edge within this many hexes."""
_PATIENT_TURNS = 15
"""From this turn on, a zoid that can harm no enemy leaves the battle."""
_HARMLESS = 0.005
_GUN_RANGE = 4


def _best_volley(battle: Battle, one: Fighter, other: Fighter) -> float:
    """The better `volley` of two positions facing `other`: adjacent, or at gun range."""
    altitude = other.altitude if can_fly(one.unit) else 0
    places = (step(other.at, other.facing, hexes) for hexes in (1, _GUN_RANGE))
    facing = turned(other.facing, 3)
    return max(volley(battle, one.placed(at, facing, altitude, 0), other) for at in places)


def _is_beaten(battle: Battle, unit: Unit) -> bool:
    if not any(unit.core(part) < part.core for part in unit.zoid.parts_of(*VITAL)):
        return False
    own = [fighter(battle.rules, one) for one in (unit, *battle.allies_of(unit))]
    enemies = [fighter(battle.rules, enemy) for enemy in battle.enemies_of(unit)]

    def strength(team: list[Fighter], others: list[Fighter]) -> float:
        """The fraction of `others` that `team` would destroy in one turn."""
        toughest = min(others, key=lambda other: other.kill_fraction_per_damage)
        damage = (
            sum(_best_volley(battle, one, toughest) for one in team)
            / toughest.kill_fraction_per_damage
        )
        return damage / sum(1 / other.kill_fraction_per_damage for other in others)

    return bool(enemies) and strength(own, enemies) < _HOPELESS * strength(enemies, own)


def _can_harm(battle: Battle, unit: Unit, enemy: Fighter) -> bool:
    """Whether the unit can harm the enemy from the nearest hex that it can reach."""
    own = fighter(battle.rules, unit)
    moves = unit.stat("acceleration") > 0
    path = Walker(battle, unit, enemy.at).way.path if moves and not can_fly(unit) else ()
    if (moves and can_fly(unit)) or (path and distance(path[-1], enemy.at) <= 1):
        return _best_volley(battle, own, enemy) > _HARMLESS
    nearest = own.placed((own.at, *path)[-1], own.facing, own.altitude, 0)
    return volley(battle, facing_it(nearest, enemy.at), enemy) > _HARMLESS


def _is_useless(battle: Battle, unit: Unit) -> bool:
    if battle.turn < _PATIENT_TURNS:
        return False
    enemies = [fighter(battle.rules, enemy) for enemy in battle.enemies_of(unit)]
    return bool(enemies) and not any(_can_harm(battle, unit, enemy) for enemy in enemies)


def _nearest_edge(battle: Battle, unit: Unit) -> Hex | None:
    board, start = battle.board, unit.at
    assert board and start
    edge = (place for place in board if board.at_edge(place) and board.is_open(place))
    return min(edge, key=lambda place: distance(start, place), default=None)


def ways_out(battle: Battle, unit: Unit) -> Iterator[UnitAction]:
    """The unit's ways to retreat, best first; none if it should stay. Some may not be legal."""
    if not (battle.board and unit.at) or unit.down or unit.hold or unit.turn.options:
        return
    if not ((useless := _is_useless(battle, unit)) or _is_beaten(battle, unit)):
        return
    on_the_edge = battle.board.at_edge(unit.at)
    withdrawal = [Declare(unit=unit.id, option=Option.WITHDRAW)] if on_the_edge else []
    # Withdrawing is free, but leaves the enemy one more turn.
    yield from withdrawal if useless else ()
    yield Flee(unit=unit.id)
    yield from withdrawal
    if (edge := _nearest_edge(battle, unit)) and (useless or distance(unit.at, edge) <= _SHORT_RUN):
        yield from ranked_moves(battle, unit, edge)
