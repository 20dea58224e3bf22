"""Converting one value to a spreadsheet cell and back."""

import json
import re
from enum import StrEnum
from typing import Any, get_args, get_origin

from sheets.files.reading import wording_table
from sheets.files.spreadsheet.layout import Home, SpreadsheetColumn
from sheets.text import means_nothing, named_numbers, narrow, whole_number
from sheets.wording import fold, say

Cell = str | int | float | None

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_AROUND_NUMBERS = (
    rf"[\s.,/:%+\-()$¥€£\uffe5\uff05\uff08\uff09\uff0c-\uff0f\uff1a年月日時分秒円]"
    rf"|(?:{_MONTHS})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|[ap]m?|e|午[前後]|令和|平成|昭和"
)
_NOT_LEFT_ALONE = re.compile(
    r"'*+(?:[-=+@\uff0d\uff1d\uff0b\uff20]|(?:true|false|#n/a)\Z"
    # A list of arcs is left alone. So is anything too long to be a number or a date.
    rf"|(?!\d(?:, \d)+\Z)(?![aep]\d)(?=.{{0,40}}\Z|[\d.,/:e%+-]*+\Z)"
    rf"(?=\D*+\d)(?:\d|{_AROUND_NUMBERS})++\Z)",
    re.I,
)
_NO_LIMIT = ("∞", "unlimited", "infinite", "無限", "無制限", "melee", "格闘")
_SCIENTIFIC = re.compile(r"-?\d+(\.\d+)?e[+-]\d+", re.I)
_EXACT_DIGITS = 15


def guarded(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would not take it as text."""
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_LEFT_ALONE.match(text) else text


def to_cell(column: SpreadsheetColumn, value: Any) -> Cell:
    if value is None:
        return None
    if column.is_mapping and get_args(column.hint)[1] is Any:
        return _own_to_cell(value)
    if column.home is Home.CONDITION and value == column.default:
        return None
    if value == () and column.default:
        return say("word.none")
    if isinstance(value, tuple):
        separator = "\n" if get_args(column.hint)[0] is str else ", "
        return separator.join(str(worded(item)) for item in value) or None
    return None if value == "" else worded(value)


def worded(value: Any) -> Cell:
    if isinstance(value, bool):
        return say("word.yes" if value else "word.no")
    if isinstance(value, StrEnum):
        return say(f"{wording_table(type(value))}.{value}")
    cell: Cell = value
    return cell


def _own_to_cell(value: Any) -> Cell:
    """A free-form value as a cell: unchanged if it would read back the same, or else JSON."""
    if isinstance(value, str) and value and _own_from_cell(value) == value:
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        is_exact = len(repr(value)) <= _EXACT_DIGITS
        if is_exact and not (isinstance(value, float) and value.is_integer()):
            return value
    return json.dumps(value, ensure_ascii=False)


def _own_from_cell(text: str) -> Any:
    try:
        value = json.loads(text.lower() if text in ("TRUE", "FALSE") else text, parse_constant=int)
    except (ValueError, RecursionError):
        return text
    return text if value is None else value


def from_cell(column: SpreadsheetColumn, key: str, text: str) -> Any:
    """A cell's text as data for the `Reader`. None leaves the value at its default."""
    if column.is_mapping and get_args(column.hint)[1] is Any:
        return _own_from_cell(text)
    if not column.is_text and means_nothing(text):
        is_a_word = get_origin(column.hint) is tuple and narrow(text).isalpha()
        return [] if is_a_word else None
    if column.is_mapping and not key:
        return named_numbers(text)
    if holds_number(column) and column.default is None and fold(text) in _NO_LIMIT:
        return None
    if holds_number(column) and text.startswith("±"):
        return text[1:]
    if column.is_number and _SCIENTIFIC.fullmatch(text):
        return float(text)
    return text


def holds_number(column: SpreadsheetColumn) -> bool:
    return column.is_number and not column.is_mapping


def is_plain_number(column: SpreadsheetColumn, text: str) -> bool:
    """Whether the text is a positive integer in a numeric column, and so is unambiguous."""
    return text.isdigit() and "1" <= text[0] <= "9" and holds_number(column)


def stands_for_a_blank(column: SpreadsheetColumn, text: str) -> bool:
    """Whether a hand-typed cell means blank: a dash, "none", or a 0 that the column cannot hold."""
    if whole_number(text) != 0:
        crossed_out = text == "\u00d7" and column.hint is not bool
        return crossed_out or (means_nothing(text) and column.is_text)
    if column.is_mapping:
        return column.name == "skills"
    return column.default is None or not (holds_number(column) or column.hint is bool)
