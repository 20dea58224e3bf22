"""Sheets as a workbook: a worksheet for each table."""

import io
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, get_args, get_origin
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from rich.cells import cell_len

from sheets.exports.pages import Options, Page, data_of
from sheets.files.limits import MAX_UNPACKED
from sheets.files.spreadsheet.cells import Cell, guarded, worded
from sheets.files.spreadsheet.layout import NAME, Home, SpreadsheetColumn
from sheets.files.spreadsheet.tables import SpreadsheetTable, tables_of
from sheets.problems import CellPlace, UserError

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 40
_SPARE_ROWS = 200
_TEXT_FORMAT = "@"
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ALIGNMENT = Alignment(vertical="top", wrap_text=True)


def render(pages: Sequence[Page], options: Options) -> bytes:
    book = Workbook()
    book.properties.creator = "zoidsheet"
    for table in tables_of(*data_of(pages, options)):
        _write(book.create_sheet(table.title), table)
    if len(book.worksheets) > 1:
        del book[book.sheetnames[0]]
    file = io.BytesIO()
    book.save(file)
    if sum(member.file_size for member in ZipFile(file).infolist()) > MAX_UNPACKED:
        raise UserError("export_too_large")
    return file.getvalue()


def _write(sheet: Worksheet, table: SpreadsheetTable) -> None:
    rows: list[Sequence[Cell]] = [table.headings, *table.rows]
    for at, column in enumerate(table.columns):
        values, letter = [row[at] for row in rows], get_column_letter(at + 1)
        for number, value in enumerate(values, 1):
            if value is not None:
                _put(sheet, number, at, value)
        heading = sheet.cell(1, at + 1)
        heading.font = Font(bold=True)
        heading.fill = PatternFill(
            "solid", fgColor="FCE4D6" if column.home is Home.CONDITION else "DDEBF7"
        )
        width = max(cell_len(line) for value in values for line in str(value or "").split("\n"))
        sheet.column_dimensions[letter].width = min(width + 4, _WIDEST_COLUMN)
        if column.hint is str:  # Or "4-4", typed into a new row, would become a date.
            sheet.column_dimensions[letter].number_format = _TEXT_FORMAT
        if choices := _choices(column):
            menu = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            menu.add(f"{letter}2:{letter}{len(rows) + _SPARE_ROWS}")
            sheet.add_data_validation(menu)
    sheet.freeze_panes = f"{get_column_letter(2 + (table.columns[0] != NAME))}2"
    sheet.auto_filter.ref = sheet.dimensions


def _put(sheet: Worksheet, number: int, at: int, value: str | float) -> None:
    cell: Any = sheet.cell(number, at + 1)
    cell.alignment = _ALIGNMENT
    if not isinstance(value, str):
        cell.value = value
        return
    # The cell's type already keeps it text, so only a leading apostrophe needs escaping.
    text = _LIKE_AN_ESCAPE.sub("_x005F_", guarded(value) if value.startswith("'") else value)
    if len(text) > _LONGEST_CELL:
        place = CellPlace(sheet.title, number, at)
        raise UserError("cell_too_long", place=place, most=_LONGEST_CELL)
    cell.value, cell.data_type = text, "s"
    if guarded(value) != value:
        cell.number_format, cell.quotePrefix = _TEXT_FORMAT, True


def _choices(column: SpreadsheetColumn) -> list[str]:
    """The entries of a column's drop-down list, if it takes a fixed set of values."""
    if column.hint is bool:
        return [str(worded(truth)) for truth in (True, False)]
    hints = () if get_origin(column.hint) is tuple else (column.hint, *get_args(column.hint))
    enums = (hint for hint in hints if isinstance(hint, type) and issubclass(hint, StrEnum))
    return [str(worded(member)) for enum in enums for member in enum]
