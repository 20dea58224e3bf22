"""From the dataclasses of `rules` to plain data, TOML and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields
from typing import Any

import tomli_w
from pydantic_core import to_jsonable_python

from sheets.audience import SHARED_FIELDS
from sheets.files.limits import FOREBEARS, FORMAT, MAX_ITEMS, MAX_SHEET_BYTES
from sheets.files.reading import most_rows
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.wording import say


def plain(value: Any) -> Any:
    """A value as plain data. Defaults are written out, so that files do not depend on them."""
    data = _without_nones(to_jsonable_python(value))
    if not isinstance(value, Sheet):
        return data
    # A private field that was left out is not written as if it were empty.
    written = {key: item for key, item in data.items() if item or key in SHARED_FIELDS[type(value)]}
    unused = [key for key in ("picture", "belongings") if not data.get(key)]
    return {"kind": value.kind, **{key: written[key] for key in written if key not in unused}}


def _without_nones(data: Any) -> Any:
    """TOML has no null."""
    if isinstance(data, dict):
        return {key: _without_nones(item) for key, item in data.items() if item is not None}
    return list(map(_without_nones, data)) if isinstance(data, list) else data


def without_defaults(value: Any) -> dict[str, Any]:
    """Plain data without the top-level fields at their defaults. Nested defaults are kept."""

    def default(field: Field[Any]) -> Any:
        return field.default if field.default_factory is MISSING else field.default_factory()

    given = {field.name: getattr(value, field.name) for field in fields(value)}
    return {f.name: plain(given[f.name]) for f in fields(value) if given[f.name] != default(f)}


def sheets_data(sheets: Sequence[Sheet], forebears: Mapping[str, str] | None = None) -> Any:
    """`forebears` are by the sheets' ids."""
    known = forebears or {}
    tables = [plain(s) | ({FOREBEARS: known[s.id]} if s.id in known else {}) for s in sheets]
    return {**(tables[0] if len(tables) == 1 else {"sheets": tables}), "format": FORMAT}


def to_toml(sheets: Sequence[Sheet], forebears: Mapping[str, str] | None = None) -> str:
    return tomli_w.dumps(sheets_data(sheets, forebears), multiline_strings=True)


def json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def to_json(sheets: Sequence[Sheet], forebears: Mapping[str, str] | None = None) -> str:
    return json_text(sheets_data(sheets, forebears))


def check_readable(sheet: Sheet) -> None:
    """Refuse a sheet whose own export would be refused."""
    for name, value in vars(sheet).items():
        if isinstance(value, tuple | Mapping) and len(value) > MAX_ITEMS:
            most = most_rows(type(next(iter(value))))
            if len(value) > most:
                field = say(f"field.{name}")
                raise UserError("sheet_too_long", name=sheet.name, field=field, most=most)
    if len(repr(sheet).encode(errors="replace")) > MAX_SHEET_BYTES:
        raise UserError("sheet_too_large", name=sheet.name, megabytes=MAX_SHEET_BYTES // 1_000_000)
