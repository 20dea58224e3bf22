"""Where a hit lands: the location and critical tables, and which part of a kind."""

from collections.abc import Sequence
from typing import TypeVar

from rules.questions import Roll
from rules.zoids.checks import Fight, Lookup, look_up, rerolls
from rules.zoids.ruleset import CRITICAL, WEAPON
from rules.zoids.zoid import Part, Side, Weapon

Named = TypeVar("Named", Part, Weapon)


def roll_location(fight: Fight, unit_id: str, side: Side | None) -> Part | None:
    """The part that is struck, or None for a critical."""
    while True:
        rolled = look_up(fight, Roll(unit_id, Lookup.LOCATION.value))
        results = fight.state.rules.location[str(rolled)]
        part = None if CRITICAL in results else _part_among(fight, unit_id, results, side)
        if part is None:
            fight.note("critical", unit_id)
        else:
            fight.note("located", unit_id, part=part.name)
        if not rerolls(fight, unit_id, Lookup.LOCATION):
            return part


def roll_critical(fight: Fight, unit_id: str, side: Side | None) -> Part | Weapon:
    rolled = look_up(fight, Roll(unit_id, Lookup.CRITICAL.value))
    results = fight.state.rules.critical[str(rolled)]
    unit = fight.state.units[unit_id]
    weapons = [weapon for weapon in unit.zoid.weapons if unit.usable(weapon)]
    if WEAPON in results and weapons:
        return _pick(fight, unit_id, weapons)
    part = _part_among(fight, unit_id, results, side)
    fight.note("located", unit_id, part=part.name)
    return part


def _part_among(fight: Fight, unit_id: str, kinds: Sequence[str], side: Side | None) -> Part:
    zoid = fight.state.units[unit_id].zoid
    for kind in kinds:
        if parts := [part for part in zoid.parts if part.kind == kind]:
            near_side = [part for part in parts if side is None or part.side in (side, None)]
            return _pick(fight, unit_id, near_side or parts)
    return zoid.body


def _pick(fight: Fight, unit_id: str, candidates: Sequence[Named]) -> Named:
    if len(candidates) == 1:
        return candidates[0]
    faces = tuple(candidate.name for candidate in candidates)
    roll = Roll(unit_id, Lookup.PICK.value, 1, len(candidates), faces=faces)
    return candidates[look_up(fight, roll) - 1]
