"""The pieces that a record sheet is made of, for any format to lay out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sheets.audience import shared
from sheets.kinds import Sheet
from sheets.record.sections import HEADING, SECTIONS, Section
from sheets.wording import has_wording, say


@dataclass(frozen=True)
class Values:
    title: str
    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    spare: Sequence[int] = ()
    """The columns to leave out, in turn, where there is no room for them all."""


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


def _named(table: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [
        (key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for key, value in table.items()
    ]


def closing_blocks(notes: str, extra: Mapping[str, Any]) -> list[Block]:
    return [Values(say("field.extra"), _named(extra)), Passage(say("field.notes"), notes)]


def _cell(value: Any) -> str:
    return "" if value is None else str(value)


def column_title(section: Section, key: str) -> str:
    own = f"column_of.{section.name}_{key}"
    return say(own if has_wording(own) else f"field.{key}")


def plain_block(sheet: Sheet, section: Section) -> Block:
    """The section's values as they are stored."""
    title, held = say(section.title), getattr(sheet, section.name, None)
    if isinstance(held, Mapping):
        return Values(title, _named(held))
    if section.columns:
        rows = [[_cell(getattr(row, key)) for key in section.columns] for row in held or ()]
        return Grid(title, [column_title(section, key) for key in section.columns], rows)
    if section.fields == (section.name,):
        return Passage(title, held if isinstance(held, str) else "\n".join(held or ()))
    return Values(title, [(say(f"field.{k}"), _cell(getattr(sheet, k))) for k in section.fields])


def has_content(block: Block) -> bool:
    if isinstance(block, Passage):
        return bool(block.text)
    return bool(block.items if isinstance(block, Values) else block.rows)


def section_blocks(sheet: Sheet, special: Mapping[str, Block | None]) -> dict[str, Block]:
    """A block per section with content. `special` overrides blocks; None there omits one."""
    sheet = shared(sheet)
    blocks = {
        section.name: special[section.name]
        if section.name in special
        else plain_block(sheet, section)
        for section in SECTIONS[sheet.kind]
        if section.name != HEADING
    }
    return {name: block for name, block in blocks.items() if block and has_content(block)}


def other_blocks(
    sheet: Sheet, *laid_out: str, worded: Mapping[str, Block | None] | None = None
) -> list[Block]:
    """The sections that a layout has no place of its own for."""
    return list(section_blocks(sheet, {**(worded or {}), **dict.fromkeys(laid_out)}).values())
