"""The pieces that a record sheet is made of, for any format to lay out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sheets.wording import say


@dataclass(frozen=True)
class Values:
    title: str
    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Passage:
    title: str
    text: str


Block = Values | Grid | Passage


@dataclass(frozen=True)
class Record:
    title: str
    subtitle: str
    blocks: Sequence[Block]


def out_of(now: int, whole: int) -> str:
    return str(whole) if now == whole else f"{now}/{whole}"


def closing_blocks(notes: str, extra: Mapping[str, Any]) -> list[Block]:
    items = [
        (key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for key, value in extra.items()
    ]
    return [Values(say("field.extra"), items), Passage(say("field.notes"), notes)]
