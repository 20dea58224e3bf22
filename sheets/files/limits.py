"""Limits on the size of a file. The store keeps to them too, so every export can be read again."""

import re
import unicodedata

from sheets.problems import UserError

MAX_BYTES = 20_000_000
MAX_UNPACKED = 100_000_000
MAX_SHEET_BYTES = 5_000_000
"""The limit on one sheet's values. Such a sheet fits within `MAX_BYTES` in every format."""
MAX_ITEMS = 500
"""The limit on the length of any list or table, except a ledger or a catalogue."""
MAX_LONG_LIST = 20_000
LONG_TEXT = 200_000
"""Parsing is slow, so a longer file is parsed only if it appears to be one of ours."""
MAX_MARKS = 200
MAX_SHEETS = 10_000


def check_marks(text: str, source: str) -> None:
    """Refuse too many accents on one letter, since normalising them takes quadratic time."""
    letters = () if text.isascii() else set(text)
    marks = "".join(
        c for c in letters if unicodedata.combining(unicodedata.normalize("NFKD", c)[0])
    )
    if marks and re.search(f"(?<![{marks}])[{marks}]{{{MAX_MARKS + 1}}}", text):
        raise UserError("too_many_marks", file=source, most=MAX_MARKS)


FORMAT = 3
"""The file format version that is written. Earlier versions only lack some keys."""
FOREBEARS, MOST_FOREBEARS = "forebears", 50
"""The key under which a file lists the versions that a sheet came from, and how many."""


MAX_LINE = 200


MAX_PROSE = 20_000
