"""Which characters the PDF's own font lacks."""

from functools import cache
from struct import iter_unpack, unpack_from

from pylopdf_fonts_jp import sans_path

_WHOLE_OF_UNICODE = 3, 10
"""The platform and encoding of the OpenType character map that lists ranges of code points."""


@cache
def _covered() -> frozenset[int]:
    font = sans_path().read_bytes()
    (count,) = unpack_from(">H", font, 4)
    tables = dict(iter_unpack(">4s4xI4x", font[12 : 12 + 16 * count]))
    cmap = font[tables[b"cmap"] :]
    (count,) = unpack_from(">H", cmap, 2)
    maps = {(p, e): start for p, e, start in iter_unpack(">HHI", cmap[4 : 4 + 8 * count])}
    start = maps[_WHOLE_OF_UNICODE]
    (count,) = unpack_from(">I", cmap, start + 12)
    ranges = iter_unpack(">II4x", cmap[start + 16 : start + 16 + 12 * count])
    return frozenset(code for first, last in ranges for code in range(first, last + 1))


def lacking(text: str) -> list[str]:
    return sorted(c for c in set(text) if c.isprintable() and ord(c) not in _covered())
