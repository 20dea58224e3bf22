"""Limits on the size of an input file, shared by the readers of every format."""

import re
import unicodedata

from sheets.problems import UserError

MAX_BYTES = 5_000_000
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
