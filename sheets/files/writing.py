"""From the dataclasses of `rules` to plain data, TOML and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import StrEnum
from typing import Any

import tomli_w

from sheets.files.sheet_reader import FORMAT
from sheets.kinds import Sheet


def plain(value: Any) -> Any:
    """A value as plain data. Defaults are written out, so that files do not depend on them."""
    if isinstance(value, StrEnum):
        return value.value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if is_dataclass(value):
        table = {field.name: getattr(value, field.name) for field in fields(value)}
        return plain({"kind": value.kind, **table} if isinstance(value, Sheet) else table)
    return value


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def without_defaults(value: Any) -> dict[str, Any]:
    changed = (
        field.name for field in fields(value) if getattr(value, field.name) != _default(field)
    )
    return {name: plain(getattr(value, name)) for name in changed}


def sheets_data(sheets: Sequence[Sheet]) -> dict[str, Any]:
    body = plain(sheets[0]) if len(sheets) == 1 else {"sheets": plain(sheets)}
    return {**body, "format": FORMAT}


def to_toml(sheets: Sequence[Sheet]) -> str:
    return tomli_w.dumps(sheets_data(sheets), multiline_strings=True)


def json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def to_json(sheets: Sequence[Sheet]) -> str:
    return json_text(sheets_data(sheets))
