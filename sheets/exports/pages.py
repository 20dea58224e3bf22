"""The input of every export: the sheets and the options."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from rules.infinity import state as n3
from rules.zoids.gm.joining import pilot_as_it_stands, zoid_as_it_stands
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import Size, Zoid
from sheets.files.rule_sets import default_rules
from sheets.files.starters import is_starter, own_copy
from sheets.ids import with_row_ids
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.record.blocks import Record
from sheets.record.sheet import record_of


@dataclass(frozen=True)
class Page:
    """A sheet to export. A zoid's targets are worked out with its pilot, exported or not."""

    sheet: Sheet
    pilot: Pilot | None = None
    with_pilot: bool = False
    going_home: "Page | None" = None
    """For a unit of a battle: what a file that can be imported holds instead."""
    size: Size | None = None
    """For a pilot: that of their zoid, which counts in their points."""

    @property
    def player(self) -> str:
        return getattr(self.pilot or self.sheet, "player", "")


def page_of(library: Library, sheet: Sheet, *, with_pilot: bool = False) -> Page:
    if isinstance(sheet, Zoid):
        return Page(sheet, library.usual_pilot(sheet), with_pilot)
    return Page(sheet, size=library.size_flown_by(sheet) if isinstance(sheet, Pilot) else None)


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()


@dataclass(frozen=True)
class Options:
    rules: RuleSet = field(default_factory=default_rules)
    """The rule set whose tables and numbers the export shows."""
    paper: Paper = Paper.A4
    reference: bool = False
    """Add the GM's page of options, actions and tables, where the format has one."""
    with_secrets: bool = False
    """Add what only a sheet's owner or the GM may see, where the format may hold it."""
    remember: Callable[[Sequence[Sheet]], Mapping[str, str]] = lambda _: {}
    """Keeps the exported versions for a later merge, and gives each sheet's forebears by id."""


def sheets_of(pages: Sequence[Page]) -> list[Sheet]:
    sheets: list[Sheet] = []
    alike: dict[tuple[str, str], list[Sheet]] = {}
    for page in pages:
        for sheet in filter(None, (page.sheet, page.pilot if page.with_pilot else None)):
            if sheet not in (known := alike.setdefault((sheet.id, sheet.name), [])):
                known.append(sheet)
                sheets.append(sheet)
    return sheets


def data_of(pages: Sequence[Page], options: Options) -> tuple[list[Sheet], Mapping[str, str]]:
    """The sheets of a file that can be imported again, and their forebears."""
    sheets = list(map(with_row_ids, sheets_of(pages)))
    return sheets, options.remember(sheets)


def records_of(pages: Sequence[Page], rules: RuleSet | None = None) -> list[Record]:
    pilots = {id(page.sheet): page.pilot for page in pages}
    sizes = {id(page.sheet): page.size for page in pages}
    sizes |= {id(page.pilot): page.sheet.size for page in pages if isinstance(page.sheet, Zoid)}
    return [record_of(s, pilots.get(id(s)), rules, sizes.get(id(s))) for s in sheets_of(pages)]


def _trooper_page(unit: n3.Unit, units: Sequence[n3.Unit]) -> Page:
    trooper = n3.trooper_as_it_stands(unit)
    if is_starter(trooper.id) or sum(other.trooper.id == trooper.id for other in units) > 1:
        trooper = replace(own_copy(trooper), name=unit.name)
    return Page(trooper)


def unit_page(unit: Unit | n3.Unit, units: Sequence[Any], *, with_pilot: bool = True) -> Page:
    """A page for the unit's current state and pilot. Starters and duplicates become new sheets."""
    if isinstance(unit, n3.Unit):
        return _trooper_page(unit, units)
    zoid, pilot = zoid_as_it_stands(unit), pilot_as_it_stands(unit)
    if is_starter(zoid.id) or sum(other.zoid.id == zoid.id for other in units) > 1:
        zoid = replace(own_copy(zoid), name=unit.name)
    if is_starter(pilot.id) or sum(other.pilot.id == pilot.id for other in units) > 1:
        pilot = own_copy(pilot)
    return Page(replace(zoid, pilot=pilot.name, pilot_id=pilot.id), pilot, with_pilot)
