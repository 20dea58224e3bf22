"""Everything that the rules need to know about where units stand. The GM supplies it."""

from dataclasses import replace
from enum import StrEnum, auto

from rules.questions import Choice
from rules.zoids.checks import Fight
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Bearing, Sighting, Unit
from rules.zoids.zoid import FRONT_ARCS, Quarter

_SIDES = {3: Quarter.RIGHT, 4: Quarter.REAR, 5: Quarter.LEFT}


class Ground(StrEnum):
    """A yes-or-no fact about the hex sheet."""

    AT_EDGE = auto()
    IN_NEAR_RANGE = auto()
    IN_SENSOR_RANGE = auto()
    IN_BLOCKERS_HEX = auto()
    ALLY_NEXT_TO_MOVER = auto()
    JUMP_STARTS_NEXT_TO = auto()


def holds_true(fight: Fight, fact: Ground, unit: Unit, other: Unit, *, default: bool) -> bool:
    choice = Choice(unit.id, fact.value, (0, 1), int(default), facts={"other": other.id})
    return bool(fight.choose(choice))


def distance_between(fight: Fight, unit: Unit, other: Unit, *, default: int) -> int:
    hexes = tuple(range(max(200, default + 1)))
    return int(fight.choose(Choice(unit.id, "distance", hexes, default, facts={"other": other.id})))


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
    """None within one hex, where there are no sides."""
    if bearing.distance == 0:
        return None
    if bearing.from_arc in rules.rear_arcs:
        return Quarter.REAR
    return _SIDES.get(bearing.from_arc, Quarter.FRONT)


def remember(fight: Fight, unit_id: str, other_id: str, bearing: Bearing) -> None:
    """Keep the bearing on both units, as the default for their next exchange."""
    moves = fight.state.units[unit_id].moves + fight.state.units[other_id].moves
    mirrored = Bearing(bearing.distance, bearing.from_arc, bearing.arc)
    for seer_id, seen_id, seen in ((unit_id, other_id, bearing), (other_id, unit_id, mirrored)):
        seer = fight.state.units[seer_id]
        fight.update(replace(seer, sightings={**seer.sightings, seen_id: Sighting(seen, moves)}))


def last_bearing(unit: Unit, other: Unit) -> Bearing | None:
    sighting = unit.sightings.get(other.id)
    return sighting.bearing if sighting else None


def moved_since_sighting(unit: Unit, other: Unit) -> bool:
    sighting = unit.sightings.get(other.id)
    return sighting is not None and sighting.moves != unit.moves + other.moves
