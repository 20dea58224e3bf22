"""The damage that a battle writes back to the stored sheets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.infinity.state import trooper_as_it_stands
from rules.zoids.joining import pilot_as_it_stands, zoid_as_it_stands
from rules.zoids.state import Unit
from rules.zoids.zoid import Zoid, fitted
from sheets.kinds import Sheet


def sheets_as_they_stand(battle: Any) -> Iterator[Sheet]:
    for unit in battle.units.values():
        if isinstance(unit, Unit):
            yield from (zoid_as_it_stands(unit), pilot_as_it_stands(unit))
        else:
            yield trooper_as_it_stands(unit)


def sheets_brought(unit: Any) -> tuple[Sheet, ...]:
    """The unit's copies of its sheets, with the damage that they joined the battle with."""
    return (unit.sheet, unit.pilot) if isinstance(unit, Unit) else (unit.trooper,)


def sheet_ids(battle: Any) -> set[str]:
    return {s.id for unit in battle.units.values() for s in sheets_brought(unit) if s.id}


def originals(battle: Any) -> dict[str, Sheet]:
    """The sheets that can be written back, by id. One used by several units is left out."""
    sheets = list(sheets_as_they_stand(battle))
    copies = Counter(sheet.id for sheet in sheets)
    return {sheet.id: sheet for sheet in sheets if sheet.id and copies[sheet.id] == 1}


def with_condition(sheet: Sheet, condition: Any) -> Sheet:
    """The sheet with this damage, fitted to its design, which may have been edited since."""
    kept: Any = fitted(condition, sheet) if isinstance(sheet, Zoid) else condition
    return replace(sheet, condition=kept)
