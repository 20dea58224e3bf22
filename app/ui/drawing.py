"""Fitting and wrapping text by terminal cells, Japanese included."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from app.ui.theme import Palette

_WIDE = "\u2e80-\u9fff\uff00-\uffef"
# A line may break after a space or a Japanese character, but not before a closing mark.
_WORD = re.compile(f"\n|[\\[「(]?[{_WIDE}][\\]。、」)!?ー]* *|[^ \n{_WIDE}]+[。、」)]* *| +")
_COPY_NUMBER = re.compile(r" \d+$")


def shorten(name: str, width: int) -> str:
    """Cut a name to the width, keeping the trailing number that tells copies apart."""
    if cell_len(name) <= width:
        return name
    number = match[0] if (match := _COPY_NUMBER.search(name)) and width > len(match[0]) + 2 else ""
    return set_cell_size(name, max(0, width - len(number) - 1)).rstrip() + "…" + number


def fit(
    text: Text | str,
    width: int,
    style: str = "",
    align: Literal["left", "center", "right"] = "left",
) -> Text:
    """Pad or cut the text to exactly this width. Cut text ends in an ellipsis."""
    width = max(0, width)
    fitted = Text(shorten(text, width)) if isinstance(text, str) else text.copy()
    if (spare := width - fitted.cell_len) < 0:
        fitted.truncate(width, overflow="ellipsis" if width else "crop")
    elif spare:
        before = {"left": 0, "center": spare // 2, "right": spare}[align]
        fitted.pad_left(before)
        fitted.pad_right(spare - before)
    if style:
        fitted.stylize_before(style)
    return fitted


def between(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(fit(left, width - right.cell_len), right)


@lru_cache(maxsize=2048)
def _target_style(target: str) -> Style:
    return Style(meta={"target": target})


def clickable(text: Text, target: str, *, under: bool = False) -> Text:
    """Make clicks call the screen's `clicked` with `target`. `under` lets inner targets win."""
    marked = text.copy()
    (marked.stylize_before if under else marked.stylize)(_target_style(target))
    return marked


def line_breaks(text: str, width: int) -> list[int]:
    """Where each line after the first begins."""
    breaks, used = [], 0
    for word in _WORD.finditer(text):
        if word[0] == "\n":
            breaks.append(word.end())
            used = 0
            continue
        size = cell_len(word[0].rstrip())
        if used and used + size > width:
            breaks.append(word.start())
            used = 0
        if size <= width:
            used += cell_len(word[0])
            continue
        for offset, character in enumerate(word[0], word.start()):
            if used + cell_len(character) > width:
                breaks.append(offset)
                used = 0
            used += cell_len(character)
    return breaks


def wrap(text: Text, width: int) -> list[Text]:
    if text.cell_len <= width and "\n" not in text.plain:
        return [text]
    lines = list(text.divide(line_breaks(text.plain, width)))
    for line in lines:
        line.rstrip()
    return lines


def flow(
    pieces: Iterable[Text], width: int, gap: int = 2, breaks: Container[int] = ()
) -> list[list[Text]]:
    """Arrange the pieces side by side, wrapping to as many rows as needed."""
    rows: list[list[Text]] = []
    used = 0
    for number, piece in enumerate(pieces):
        if not rows or number in breaks or used + gap + piece.cell_len > width:
            rows.append([])
            used = -gap
        rows[-1].append(piece)
        used += gap + piece.cell_len
    return rows


def flowed(
    pieces: Sequence[Text],
    width: int,
    most: int = 99,
    keep: int = 0,
    gap: int = 2,
    breaks: Container[int] = (),
) -> list[Text]:
    """At most `most` rows of `flow`, including the row that holds piece number `keep`."""
    rows = flow(pieces, width, gap, breaks)
    starts = [sum(map(len, rows[:number])) for number in range(len(rows))]
    kept = max((number for number, start in enumerate(starts) if start <= keep), default=0)
    shown = window(len(rows), kept, most)
    lines = [Text(" " * gap).join(row) for row in rows[shown]]
    if shown.stop < len(rows) and lines:
        lines[-1] = Text.assemble(fit(lines[-1], width - 1), "…")
    return lines


def window(count: int, cursor: int, height: int) -> slice:
    """The slice of rows to show so that the cursor's row is in view."""
    first = max(0, min(cursor - height // 2, count - height))
    return slice(first, first + height)


def _filled(now: int, whole: int, width: int) -> int:
    """The cells of a gauge to fill. Rounding never makes it look full or empty."""
    if now <= 0 or now >= whole:
        return width if now > 0 else 0
    return max(1, min(width - 1, round(width * now / whole)))


def gauge(label: str, now: int, whole: int, width: int, full: str, spent: str) -> Text:
    """A bar drawn in background colours, with its label on top."""
    shown = fit(label, width, spent, "center")
    shown.stylize(full, 0, _filled(now, whole, width))
    return shown


def bar(now: int, whole: int, width: int, palette: Palette) -> Text:
    filled = _filled(now, whole, width)
    colour = palette.good if now >= whole else palette.warning if 2 * now > whole else palette.holed
    return Text.assemble(("━" * filled, colour), ("·" * (width - filled), palette.border))


def side_by_side(blocks: Sequence[Sequence[Text]], width: int) -> list[Text]:
    rows = zip_longest(*blocks, fillvalue=Text())
    return [Text("  ").join(fit(line, width) for line in row) for row in rows]
