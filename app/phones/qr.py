"""A link as a QR code for a terminal."""

from functools import lru_cache

import segno
from rich.text import Text

# In a theme's colours it would not scan.
_BLACK, _WHITE, _BORDER = "#000000", "#ffffff", 4
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def _modules(url: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=_BORDER)]


@lru_cache(maxsize=2)
def qr_code(url: str, *, blocks: bool = True) -> tuple[Text, ...]:
    """The QR code's lines. Without `blocks` it uses spaces, and is twice as wide and tall."""
    rows = _modules(url)
    if not blocks:
        cells = ("  ", f"on {_WHITE}"), ("  ", f"on {_BLACK}")
        return tuple(Text.assemble(*(cells[dark] for dark in row)) for row in rows)
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    lines = ("".join(_HALVES[two] for two in zip(*pair, strict=True)) for pair in pairs)
    return tuple(Text(line, f"{_BLACK} on {_WHITE}") for line in lines)
