"""Limits on the size of a file. The store keeps to them too, so every export can be read again."""

import re
import unicodedata

from sheets.problems import UserError

MAX_BYTES = 20_000_000
MAX_UNPACKED = 100_000_000
MAX_SHEET_BYTES = 5_000_000
"""Of one sheet's values. Any format holds that within `MAX_BYTES`."""
MAX_ITEMS = 500
"""In any list or table but a ledger and a catalogue."""
MAX_LONG_LIST = 20_000
LONG_TEXT = 200_000
"""A longer file has to show that it is one of ours before it is parsed, which is slow."""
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


FORMAT = 2
"""What a file is written in. An earlier format only lacks some keys."""
