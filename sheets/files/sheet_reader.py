"""Sheets from plain data and from files."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rules.infinity.trooper import Trooper
from rules.zoids.modification import Modification
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Part, Weapon, Zoid
from sheets.files.decoding import load
from sheets.files.limits import FOREBEARS, FORMAT, MAX_SHEETS
from sheets.files.modification_checks import read_modification
from sheets.files.progress import counted
from sheets.files.reading import INVALID, Reader, Special, hints_of, spellings, squash
from sheets.files.trooper_checks import checked_trooper, loosened
from sheets.files.zoid_checks import OwnKinds, checked_zoid, read_part, read_weapon
from sheets.ids import with_row_ids
from sheets.kinds import KINDS, Sheet
from sheets.problems import InputError, Place, Problem, located

NO_KINDS: OwnKinds = {}
_KEY = re.compile("[0-9a-f]{16}")


def sheet_reader(own_kinds: OwnKinds = NO_KINDS, *, blank_is_default: bool = True) -> Reader:
    part = partial(read_part, own_kinds=own_kinds)
    special: dict[type, Special] = {
        Part: part,
        Weapon: read_weapon,
        Modification: read_modification,
    }
    return Reader(special, blank_is_default=blank_is_default)


def value_under(table: Mapping[Any, Any], name: str) -> Any:
    """One key's value, however the key is spelt."""
    known = spellings("field", (name,))
    return next((value for key, value in table.items() if squash(str(key)) in known), None)


def is_script(data: Any) -> bool:
    return isinstance(data, Mapping) and value_under(data, "system") is not None


def check_format(reader: Reader, given: Any, place: Place) -> None:
    version = FORMAT if given is None else reader.read(int, given, (*place, "format"))
    if version is not INVALID and version > FORMAT:
        reader.fail((*place, "format"), "newer_format", value=version)


def read_sheet(reader: Reader, raw: Any, place: Place = (), expected: str | None = None) -> Any:
    """A sheet, or INVALID. Look at `reader.failed` before trusting it."""
    if not isinstance(raw, Mapping):
        return reader.fail(place, "not_a_table")
    kind = reader.one_of("kind", KINDS, value_under(raw, "kind") or expected, (*place, "kind"))
    if kind is INVALID:
        return INVALID
    if expected and kind != expected:
        return reader.fail((*place, "kind"), "wrong_kind", value=kind, expected=expected)
    table = reader.keyed(("kind", "format", FOREBEARS, *hints_of(KINDS[kind])), raw, place)
    table.pop("kind", None)
    table.pop(FOREBEARS, None)
    check_format(reader, table.pop("format", None), place)
    sheet = reader.record(KINDS[kind], loosened(table) if kind == Trooper.kind else table, place)
    if isinstance(sheet, Trooper):
        return checked_trooper(reader, sheet, place)
    if isinstance(sheet, Zoid):
        return checked_zoid(reader, sheet, place)
    if isinstance(sheet, Pilot) and not all(sheet.profile.values()):
        sheet = replace(sheet, profile={key: text for key, text in sheet.profile.items() if text})
    return with_row_ids(sheet)


def forebears_in(data: Any) -> list[list[str]]:
    """For each sheet of data that has been read without error, the versions that it came from."""
    if isinstance(data, Mapping):
        data = value_under(data, "sheets") or [data]
    return [_KEY.findall(str(value_under(raw, FOREBEARS) or "")[:5000]) for raw in data]


def read_sheets(
    data: Any, source: str = "", own_kinds: OwnKinds = NO_KINDS
) -> tuple[list[Sheet], list[Problem]]:
    """All the sheets in a file's data, with the warnings. Any error refuses them all."""
    reader = sheet_reader(own_kinds)
    place: Place = ()
    if isinstance(data, Mapping) and value_under(data, "sheets") is not None:
        table = reader.keyed(("format", "sheets"), data, ())
        check_format(reader, table.get("format"), ())
        data, place = table.get("sheets"), ("sheets",)
    if not isinstance(data, list):
        sheets = [read_sheet(reader, data, place)]
    elif not 0 < len(data) <= MAX_SHEETS:
        sheets = [reader.fail(place, "too_many" if data else "no_sheets", most=MAX_SHEETS)]
    else:
        raws = reader.in_turn(counted("checking", data))
        sheets = [read_sheet(reader, raw, (*place, index)) for index, raw in raws]
    if reader.failed:
        raise InputError(located(reader.problems, data), source)
    return sheets, located(reader.problems, data)


def read_sheet_file(
    path: Path, own_kinds: OwnKinds = NO_KINDS
) -> tuple[list[Sheet], list[Problem]]:
    return read_sheets(load(path), str(path), own_kinds)
