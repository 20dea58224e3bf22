"""Distances, arcs and sight between units, read from the map or else asked of the GM."""

from enum import StrEnum, auto
from functools import lru_cache

from rules.frozen import replace
from rules.questions import Choice
from rules.zoids.checks import Fight
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex, arc, distance
from rules.zoids.restrictions import barred
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle, Bearing, Option, Sighting, Unit
from rules.zoids.zoid import FRONT_ARCS, Quarter

_SIDES = {3: Quarter.RIGHT, 4: Quarter.REAR, 5: Quarter.LEFT}


class PositionQuestion(StrEnum):
    """A yes-or-no question about where units stand."""

    AT_EDGE = auto()
    IN_NEAR_RANGE = auto()
    IN_SENSOR_RANGE = auto()
    IN_BLOCKERS_HEX = auto()
    ALLY_NEXT_TO_MOVER = auto()
    JUMP_STARTS_NEXT_TO = auto()


def holds_true(
    fight: Fight, fact: PositionQuestion, unit: Unit, other: Unit, *, default: bool
) -> bool:
    if fight.state.board and unit.at and other.at:
        return _read_off(fight.state, fight.state.board, fact, unit, other)
    choice = Choice(unit.id, fact.value, (0, 1), int(default), facts={"other": other.id})
    return bool(fight.choose(choice))


def _read_off(
    battle: Battle, board: Board, fact: PositionQuestion, unit: Unit, other: Unit
) -> bool:
    if fact is PositionQuestion.AT_EDGE:
        return is_at_the_edge(board, unit)
    if fact is PositionQuestion.ALLY_NEXT_TO_MOVER:
        return any(adjacent(ally, other) for ally in able_to_help(battle, unit))
    most = {
        PositionQuestion.IN_NEAR_RANGE: band_limits(other)[0],
        PositionQuestion.IN_SENSOR_RANGE: sensor_reach(other),
        PositionQuestion.IN_BLOCKERS_HEX: 0,
        PositionQuestion.JUMP_STARTS_NEXT_TO: 1,
    }
    return (map_bearing(unit, other) or Bearing()).distance <= most[fact]


def is_at_the_edge(board: Board, unit: Unit) -> bool:
    """Now, and before this turn's move."""
    return all(board.at_edge(place) for place in (unit.at, unit.turn.came_from) if place)


def able_to_help(battle: Battle, unit: Unit) -> list[Unit]:
    """The allies that count in a block: those whose state would let them block."""
    allies = (ally.acting for ally in battle.allies_of(unit))
    return [ally for ally in allies if not (ally.in_air or any(barred(ally, Option.BLOCK)))]


def sensor_reach(unit: Unit) -> int:
    return unit.stat("sensor_range") + unit.turn.scan_bonus


def band_limits(unit: Unit) -> tuple[int, int, int]:
    """Where near, middle and far range end. A scan extends only far range."""
    sensor_range = unit.stat("sensor_range")
    return sensor_range // 3, 2 * sensor_range // 3, sensor_reach(unit)


def map_bearing(unit: Unit, other: Unit) -> Bearing | None:
    if not unit.at or not other.at:
        return None
    return _bearing(unit.at, unit.facing, other.at, other.facing)


@lru_cache(maxsize=16384)
def _bearing(here: Hex, facing: int, there: Hex, their_facing: int) -> Bearing:
    return Bearing(distance(here, there), arc(here, facing, there), arc(there, their_facing, here))


def adjacent(unit: Unit, other: Unit) -> bool:
    """Whether the two are in the same or neighbouring hexes, at the same altitude."""
    close = unit.at and other.at and distance(unit.at, other.at) <= 1
    return bool(close) and unit.altitude == other.altitude


def sees(board: Board, unit: Unit, other: Unit) -> bool:
    """Whether there is a line of sight. Terrain never blocks it if either zoid is flying."""
    aloft = unit.altitude or other.altitude
    return bool(aloft or not unit.at or not other.at or board.in_sight(unit.at, other.at))


def distance_between(fight: Fight, unit: Unit, other: Unit, *, default: int) -> int:
    if bearing := map_bearing(unit, other):
        return bearing.distance
    hexes = tuple(range(max(200, default + 1)))
    return int(fight.choose(Choice(unit.id, "distance", hexes, default, facts={"other": other.id})))


def sensed_distance(rules: RuleSet, looker: Unit, other: Unit, hexes: int) -> int:
    """The distance for a shot or for sensors: the altitude of what is looked at adds to it."""
    return hexes + rules.height_counted(looker.altitude, other.altitude)


def senders_of(fight: Fight, unit: Unit, target: Unit, guess: int) -> list[tuple[Unit, int]]:
    """Each unit that sends this one a data link, and its distance from the target."""

    def seen_from(sender_id: str) -> tuple[Unit, int]:
        sender = fight.state.units[sender_id].acting
        hexes = distance_between(fight, sender, target, default=guess)
        return sender, sensed_distance(fight.state.rules, sender, target, hexes)

    return list(map(seen_from, sorted(unit.turn.links) or filter(None, [unit.turn.linked_to])))


def hexes_before_block(fight: Fight, mover: Unit, blocker: Unit, intended: int) -> int:
    hexes = tuple(range(intended + 1))
    choice = Choice(mover.id, "stopped_after", hexes, 0, facts={"other": blocker.id})
    return int(fight.choose(choice))


def covers(arcs: tuple[int, ...], bearing: Bearing) -> bool:
    return bearing.distance == 0 or bearing.arc in arcs


def is_rear(rules: RuleSet, arc: int, distance: int) -> bool:
    return distance > 0 and arc in rules.rear_arcs


def is_front(arc: int, distance: int) -> bool:
    return distance > 0 and arc in FRONT_ARCS


def struck_side(rules: RuleSet, bearing: Bearing) -> Quarter | None:
    """The side of the target that is struck. None when both are in the same hex."""
    if bearing.distance == 0:
        return None
    if bearing.from_arc in rules.rear_arcs:
        return Quarter.REAR
    return _SIDES.get(bearing.from_arc, Quarter.FRONT)


def remember(fight: Fight, unit_id: str, other_id: str, bearing: Bearing) -> None:
    """Keep the bearing on both units, as the default for their next exchange."""
    moves = fight.state.units[unit_id].moves + fight.state.units[other_id].moves
    mirrored = bearing.mirrored()
    for seer_id, seen_id, seen in ((unit_id, other_id, bearing), (other_id, unit_id, mirrored)):
        seer, sighting = fight.state.units[seer_id], Sighting(seen, moves)
        if seer.sightings.get(seen_id) != sighting:
            fight.update(replace(seer, sightings={**seer.sightings, seen_id: sighting}))


def last_bearing(unit: Unit, other: Unit) -> Bearing | None:
    sighting = unit.sightings.get(other.id)
    return map_bearing(unit, other) or (sighting.bearing if sighting else None)


def moved_since_sighting(unit: Unit, other: Unit) -> bool:
    sighting = unit.sightings.get(other.id)
    return not unit.at and sighting is not None and sighting.moves != unit.moves + other.moves
