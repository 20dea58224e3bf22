"""From the dataclasses of `rules` to plain data, TOML and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import StrEnum
from typing import Any

import tomli_w

from sheets.audience import SHARED_FIELDS
from sheets.files.limits import MAX_ITEMS, MAX_SHEET_BYTES
from sheets.files.reading import most_rows
from sheets.files.sheet_reader import FORMAT, NEWEST_FORMAT
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.wording import say


def plain(value: Any, *, in_full: bool = False) -> Any:
    """A value as plain data. Defaults are written out, so that files do not depend on them.

    Those of the fields that format 1 lacks are written only `in_full`, and a private field's never.
    """
    if type(value) in (str, int):
        return value
    if isinstance(value, StrEnum):
        return value.value
    if isinstance(value, Mapping):
        return {
            key: plain(item, in_full=in_full) for key, item in value.items() if item is not None
        }
    if isinstance(value, tuple | list):
        return [plain(item, in_full=in_full) for item in value]
    if is_dataclass(value):
        listed = SHARED_FIELDS.get(type(value), vars(value))
        wanted = (
            field
            for field in fields(value)
            if (field.name in listed and (in_full or not field.metadata)) or _is_set(value, field)
        )
        table = {field.name: getattr(value, field.name) for field in wanted}
        table = {"kind": value.kind, **table} if isinstance(value, Sheet) else table
        return plain(table, in_full=in_full)
    return value


def _is_set(value: Any, field: Field[Any]) -> bool:
    return bool(getattr(value, field.name) != _default(field))


def format_needed(value: Any) -> int:
    """The oldest file format that can hold the value."""
    if isinstance(value, Mapping | tuple | list):
        items = value.values() if isinstance(value, Mapping) else value
        return max(map(format_needed, items), default=FORMAT)
    if not is_dataclass(value):
        return FORMAT
    own = [
        field.metadata["format"]
        for field in fields(value)
        if field.metadata and _is_set(value, field)
    ]
    own += [NEWEST_FORMAT] * isinstance(getattr(value, "weight", 0), float)
    return max([*own, format_needed([getattr(value, field.name) for field in fields(value)])])


def file_data(body: Any) -> dict[str, Any]:
    """A file's data, in the oldest format that can hold it, so that older versions can read it."""
    needed = format_needed(body)
    return {**plain(body, in_full=needed > FORMAT), "format": needed}


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def without_defaults(value: Any) -> dict[str, Any]:
    return {f.name: plain(getattr(value, f.name)) for f in fields(value) if _is_set(value, f)}


def sheets_data(sheets: Sequence[Sheet]) -> dict[str, Any]:
    return file_data(sheets[0] if len(sheets) == 1 else {"sheets": sheets})


def to_toml(sheets: Sequence[Sheet]) -> str:
    return tomli_w.dumps(sheets_data(sheets), multiline_strings=True)


def json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def to_json(sheets: Sequence[Sheet]) -> str:
    return json_text(sheets_data(sheets))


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
