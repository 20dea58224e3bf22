"""From sheets to tables of cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sheets.audience import says_secret
from sheets.files.limits import FOREBEARS
from sheets.files.spreadsheet.cells import Cell, to_cell
from sheets.files.spreadsheet.grid import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from sheets.files.spreadsheet.layout import Home, Layout, SpreadsheetColumn, layouts, references
from sheets.kinds import Sheet
from sheets.problems import UserError

_Subject = dict[Home, Any]
"""The objects that one row's values are read from."""


@dataclass(frozen=True)
class SpreadsheetTable:
    """A table to export: one worksheet of a workbook, or one block of a CSV file."""

    title: str
    columns: Sequence[SpreadsheetColumn]
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def tables_of(
    sheets: Sequence[Sheet], forebears: Mapping[str, str] | None = None
) -> list[SpreadsheetTable]:
    tables = list(_tables(sheets, forebears or {}))
    sizes = [(len(table.rows) + 2, len(table.headings) + 1) for table in tables]
    if (
        sum(rows for rows, _ in sizes) > MAX_ROWS
        or sum(rows * columns for rows, columns in sizes) > MAX_CELLS
        or any(columns > MAX_COLUMNS for _, columns in sizes)
    ):
        raise UserError("export_too_large")
    return tables


def _tables(sheets: Sequence[Sheet], forebears: Mapping[str, str]) -> Iterator[SpreadsheetTable]:
    for layout in layouts():
        subjects = list(_subjects(layout, [s for s in sheets if s.kind == layout.kind], forebears))
        if not subjects:
            continue
        keyed = [(column, key) for column in layout.columns for key in _keys(column, subjects)]
        yield SpreadsheetTable(
            layout.title,
            [column for column, _ in keyed],
            [layout.heading(column, key) for column, key in keyed],
            [[to_cell(c, _value(subject, c, key)) for c, key in keyed] for subject in subjects],
        )


def _subjects(
    layout: Layout, sheets: Sequence[Sheet], forebears: Mapping[str, str]
) -> Iterator[_Subject]:
    owners = references([(sheet.name, sheet.id) for sheet in sheets])
    for sheet, owner in zip(sheets, owners, strict=True):
        if not layout.pieces:
            yield {
                Home.RECORD: sheet,
                Home.CONDITION: sheet.condition,
                Home.FILE: forebears.get(sheet.id),
            }
            continue
        harm = getattr(sheet.condition, layout.pieces, {})
        for piece in getattr(sheet, layout.pieces):
            yield {
                Home.OWNER: owner,
                Home.RECORD: piece,
                Home.CONDITION: harm.get(piece.id) if harm else None,
            }


def _keys(column: SpreadsheetColumn, subjects: Sequence[_Subject]) -> list[str]:
    if not column.is_mapping:
        is_optional = says_secret(column.name) or column.name in (FOREBEARS, "picture")
        is_left_out = is_optional and not any(_value(s, column) for s in subjects)
        return [] if is_left_out else [""]
    return list(dict.fromkeys(key for row in subjects for key in _value(row, column) or ()))


def _value(subject: _Subject, column: SpreadsheetColumn, key: str = "") -> Any:
    holder = subject[column.home]
    if holder is None or column.home in (Home.OWNER, Home.FILE):
        return holder
    value = getattr(holder, column.name)
    return value.get(key) if key else value
