"""Where a hit lands: the location and critical tables, and which part of a kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.questions import Roll
from rules.zoids.checks import Fight, Lookup, look_up, rerolls
from rules.zoids.ruleset import CRITICAL, NAMED_PART, TEXT, WEAPON
from rules.zoids.zoid import Part, Quarter, Side, Weapon, Zoid

Named = TypeVar("Named", Part, Weapon)


@dataclass(frozen=True)
class LeftToTheGm:
    """The result of a table row that holds only text. The GM decides what the hit does."""


def _row(fight: Fight, unit_id: str, name: Lookup, side: Quarter | None) -> list[str]:
    """Roll on the table and log any text in the row. Returns the row's other results."""
    table = fight.state.rules.table(name, fight.state.units[unit_id].zoid, side)
    roll = Roll(unit_id, name.value, row=lambda rolled: table[str(rolled)])
    results = table[str(look_up(fight, roll))]
    for result in results:
        if result.startswith(TEXT):
            fight.note("table_says", unit_id, text=result.removeprefix(TEXT))
    return [result for result in results if not result.startswith(TEXT)]


def roll_location(
    fight: Fight, unit_id: str, side: Quarter | None, by: str | None = None
) -> Part | LeftToTheGm | None:
    """The part that is struck, or None for a critical. `by` is the attacker."""
    while True:
        results = _row(fight, unit_id, Lookup.LOCATION, side)
        if CRITICAL in results:
            fight.note("critical", unit_id)
        struck = None if CRITICAL in results else _part_among(fight, unit_id, results, side)
        if rerolls(fight, unit_id, Lookup.LOCATION):
            continue
        if not (by and rerolls(fight, by, Lookup.LOCATION, target=unit_id)):
            return struck


def roll_critical(fight: Fight, unit_id: str, side: Quarter | None) -> Part | Weapon | LeftToTheGm:
    results = _row(fight, unit_id, Lookup.CRITICAL, side)
    unit = fight.state.units[unit_id]
    weapons = [weapon for weapon in unit.zoid.weapons if unit.usable(weapon)]
    if WEAPON in results and weapons and not parts_for(unit.zoid, results[: results.index(WEAPON)]):
        return _pick(fight, unit_id, weapons)
    return _part_among(fight, unit_id, results, side)


def parts_for(zoid: Zoid, results: Sequence[str]) -> list[Part]:
    """The parts for the first of `results` that matches any part of this zoid."""
    for result in results:
        if result.startswith(NAMED_PART):
            name = result.removeprefix(NAMED_PART).casefold()
            parts = [part for part in zoid.parts if name in (part.name.casefold(), part.id)]
        else:
            parts = [part for part in zoid.parts if result in (part.kind, part.own_kind)]
        if parts:
            return parts
    return []


def _part_among(
    fight: Fight, unit_id: str, results: Sequence[str], side: Quarter | None
) -> Part | LeftToTheGm:
    if not results:
        return LeftToTheGm()
    zoid = fight.state.units[unit_id].zoid
    parts = parts_for(zoid, results) or [zoid.body]
    far = {Quarter.LEFT: Side.RIGHT, Quarter.RIGHT: Side.LEFT}.get(side or Quarter.FRONT)
    part = _pick(fight, unit_id, [p for p in parts if far is None or p.side is not far] or parts)
    fight.note("located", unit_id, part=part.name)
    return part


def _pick(fight: Fight, unit_id: str, candidates: Sequence[Named]) -> Named:
    if len(candidates) == 1:
        return candidates[0]
    faces = tuple(candidate.name for candidate in candidates)
    roll = Roll(unit_id, Lookup.PICK.value, 1, len(candidates), faces=faces)
    return candidates[look_up(fight, roll) - 1]
