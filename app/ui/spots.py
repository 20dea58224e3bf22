"""The places on a painted screen that the cursor can rest on, and moving between them.

A spot is text whose click target is `spot:` and its key. The arrows move by painted position.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Span, Text

from app.ui.drawing import clickable, fit
from app.ui.theme import Palette
from sheets.play.live.view import Spot

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_ROW_WEIGHT = 4
"""A step of one line counts as this many cells across."""


@dataclass(frozen=True)
class Extent:
    y: int
    left: int
    right: int


def spot(text: Text, key: str) -> Text:
    return clickable(text, f"spot:{key}")


@lru_cache(maxsize=4096)
def _key_of(style: Style) -> str | None:
    kind, _, key = str(style.meta.get("target", "")).partition(":")
    return key if kind == "spot" else None


def _spots_of(line: Text) -> Iterator[tuple[str, Span]]:
    for span in line.spans:
        if isinstance(span.style, Style) and (key := _key_of(span.style)) is not None:
            yield key, span


def extents(lines: Sequence[Text], x: int = 0, y: int = 0) -> dict[str, Extent]:
    """Where each spot begins, if the first line is at `x`, `y`."""
    found: dict[str, Extent] = {}
    for row, line in enumerate(lines, y):
        for key, span in _spots_of(line):
            left, right = (x + cell_len(line.plain[:end]) for end in span[:2])
            found.setdefault(key, Extent(row, left, right))
    return found


def neighbour(places: Mapping[str, Extent], key: str, arrow: str) -> str | None:
    here, (dx, dy) = places[key], ARROWS[arrow]

    def lies_that_way(there: Extent) -> bool:
        if dy:
            return (there.y - here.y) * dy > 0
        return there.left >= here.right if dx > 0 else there.right <= here.left

    def distance(other: str) -> tuple[int, int]:
        there = places[other]
        gap = max(0, there.left - here.right + 1, here.left - there.right + 1)
        rows = abs(there.y - here.y)
        return gap + rows * _ROW_WEIGHT if dx else gap * 2 + rows, abs(there.left - here.left)

    return min(
        (k for k, there in places.items() if lies_that_way(there)), key=distance, default=None
    )


def with_cursor(line: Text, key: str | None, palette: Palette) -> Text:
    """The line with this spot highlighted, and `>` in its first cell if that is blank."""
    for found, span in _spots_of(line):
        if found == key:
            lit = line.copy()
            if lit.plain[span.start] == " ":
                lit.plain = f"{lit.plain[: span.start]}>{lit.plain[span.start + 1 :]}"
            lit.stylize(palette.cursor, span.start, span.end)
            return lit
    return line


def target_lines(targets: Sequence[Spot], width: int, palette: Palette) -> list[Text]:
    label = max((cell_len(value.label) for value in targets), default=0)
    digits = 1 + max((2, *(cell_len(value.value) for value in targets)))

    def line(value: Spot) -> Text:
        figure = fit(value.value, digits, palette.bad if value.lost else palette.key, "right")
        note = value.note
        if cell_len(note) > width - label - digits - 3 and (value.brief or value.rolls):
            note = value.brief
        text = Text.assemble(" ", fit(value.label, label), figure, (f"  {note}", palette.muted))
        return spot(fit(text, width), value.key)

    return list(map(line, targets))
