"""From the dataclasses of `rules` to plain data, TOML and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import StrEnum
from typing import Any

import tomli_w

from sheets.files.sheet_reader import FORMAT, NEWEST_FORMAT
from sheets.kinds import Sheet


def plain(value: Any, *, in_full: bool = False) -> Any:
    """A value as plain data. Defaults are written out, so that files do not depend on them.

    Those of the fields that format 1 lacks are written only `in_full`.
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
        wanted = (f for f in fields(value) if in_full or not f.metadata or _is_set(value, f))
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
