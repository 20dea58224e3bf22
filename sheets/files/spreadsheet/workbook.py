"""The rows of an xlsx file. With defusedxml installed, openpyxl refuses XML entities."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from sheets.files.limits import MAX_UNPACKED, check_marks
from sheets.files.spreadsheet.grid import MAX_COLUMNS, Budget, DateText, SpreadsheetRow
from sheets.problems import CellPlace, InputError, Problem, UserError

MAX_MEMBERS = 1_000
_DATES = (*range(27, 37), *range(50, 59))
"""Excel's built-in formats for East Asian dates, which openpyxl takes for numbers."""
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")


def workbook_rows(content: bytes, source: str) -> list[list[SpreadsheetRow]]:
    """The rows of each worksheet. A hidden one has a single row with no cells."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            sizes = [member.file_size for member in archive.infolist()]
        if sum(sizes) > MAX_UNPACKED or len(sizes) > MAX_MEMBERS:
            raise UserError("unpacks_too_large", file=source, megabytes=MAX_UNPACKED // 1_000_000)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            return _worksheets(content, source)
    except UserError:
        raise
    except Exception:  # A damaged file makes openpyxl raise nearly anything.
        raise UserError("not_a_workbook", file=source) from None


def _worksheets(content: bytes, source: str) -> list[list[SpreadsheetRow]]:
    def opened(*, results: bool) -> Any:
        book: Any = load_workbook(
            io.BytesIO(content), read_only=True, data_only=results, keep_links=False
        )
        styles = enumerate(book._cell_styles)
        book._date_formats = {*book._date_formats, *(n for n, s in styles if s.numFmtId in _DATES)}
        return book

    @cache
    def results() -> Any:
        return opened(results=True)

    def lines(sheet: Any) -> Iterator[list[str]]:
        # A formula and its saved result cannot be had from one pass, and few files have any.
        saved, worked, merges = None, (), _Merges(archive.read(sheet._worksheet_path))
        for number, cells in enumerate(_cells(sheet), 1):
            if any(cell.data_type == "f" for cell in cells):
                saved = saved or enumerate(_cells(results()[sheet.title]), 1)
                worked = next(row for at, row in saved if at == number)
            line = []
            for at, cell in enumerate(cells):
                shown = worked[at] if cell.data_type == "f" else cell
                is_unsaved = shown is not cell and shown.value is None and shown.data_type != "str"
                if is_unsaved or shown.data_type == "e":
                    place = CellPlace(sheet.title, number, at)
                    raise InputError([Problem((), "no_result", cell=place)], source)
                line.append(_text(shown.value))
            check_marks(",".join(line), source)
            yield merges.filled(number, line)

    budget = Budget(source)
    with closing(opened(results=False)) as book, ZipFile(io.BytesIO(content)) as archive:
        return [
            list(budget.rows_of(sheet.title, lines(sheet)))
            if sheet.sheet_state == "visible"
            else [SpreadsheetRow(sheet.title, 1, {})]
            for sheet in book.worksheets
        ]


class _Merges:
    """A worksheet's merged cells. openpyxl gives them only by loading every cell at once."""

    def __init__(self, xml: bytes) -> None:
        self._starting: dict[int, list[tuple[int, int, int]]] = {}
        for found in _MERGE.finditer(xml):
            left, top, right, bottom = map(int, map(str, range_boundaries(found[1].decode())))
            self._starting.setdefault(top, []).append((left - 1, min(right, MAX_COLUMNS), bottom))
        self._reaching: dict[int, tuple[str, int]] = {}

    def filled(self, number: int, line: list[str]) -> list[str]:
        """Fill merged cells downwards. Only numbers are also filled across; titles are not."""
        for left, right, bottom in self._starting.get(number, ())[:MAX_COLUMNS]:
            text = line[left] if left < len(line) else ""
            for at in range(left, right if text.isdigit() else left + 1):
                self._reaching[at] = text, bottom
        self._reaching = {at: own for at, own in self._reaching.items() if own[1] >= number}
        if not (self._reaching and any(line)):
            return line
        line = line + [""] * (max(self._reaching) + 1 - len(line))
        return [text or self._reaching.get(at, ("",))[0] for at, text in enumerate(line)]


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # The size that a file claims is often wrong.
    return sheet.iter_rows()


def _text(value: object) -> str:
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time | timedelta):
        return DateText(value)
    if isinstance(value, float):
        return f"{value:.15g}"  # As the spreadsheet shows it, without a formula's rounding error.
    return "" if value is None else str(value)
