"""Reading the rows of a CSV file, and detecting its delimiter."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sheets.files.limits import LONG_TEXT, MAX_BYTES
from sheets.files.spreadsheet.arranging import upright
from sheets.files.spreadsheet.grid import TITLE_ROWS, Budget, SpreadsheetRow, first_header
from sheets.problems import CellPlace, InputError, Problem, UserError

_DELIMITERS = ",;\t|"


def csv_rows(text: str, source: str) -> list[SpreadsheetRow]:
    csv.field_size_limit(MAX_BYTES)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    scores = {delimiter: _headings(text, delimiter, source) for delimiter in _DELIMITERS}
    delimiter = max(scores, key=scores.__getitem__)
    if len(text) > LONG_TEXT and not any(scores[delimiter]):
        raise UserError("no_header", file=source)
    return list(Budget(source).rows_of("", _lines(text, delimiter, source)))


def has_header(text: str, source: str) -> bool:
    return any(_headings(text, delimiter, source)[0] > 1 for delimiter in _DELIMITERS)


def _headings(text: str, delimiter: str, source: str) -> tuple[int, int]:
    """Score a delimiter by the header that it gives: its known headings, then all its cells."""
    rows: list[SpreadsheetRow] = []
    lines = _lines(text[:100_000], delimiter, source)
    with suppress(UserError):
        rows.extend(islice(Budget(source).rows_of("", lines), TITLE_ROWS))
    header = first_header(upright(rows))
    return (header.known, len(header.row.cells)) if header else (0, 0)


def _lines(text: str, delimiter: str, source: str) -> Iterator[list[str]]:
    """Quotes are read strictly, or a stray one would swallow the rows below it."""
    mark = re.escape(delimiter)
    quoted = re.compile(rf'(?:^|(?<={mark}))[ \u3000]*+("(?:[^"]++|"")*+") *', re.MULTILINE)
    is_padded = any(padding in text for padding in (' "', '\u3000"', '" '))
    lines = io.StringIO(quoted.sub(r"\1", text) if is_padded else text)
    done = 0
    try:
        for line in csv.reader(lines, delimiter=delimiter, strict=True):
            done += 1
            yield line
    except csv.Error:
        problem = Problem((), "open_quote", cell=CellPlace("", done + 1))
        raise InputError([problem], source) from None
