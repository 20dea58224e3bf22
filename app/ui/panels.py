"""Titled, bordered panels for screens that are painted by hand, as segments that can be cached."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text

from app.ui.drawing import fit
from app.ui.theme import Palette

Segments = tuple[Segment, ...]
"""One painted line. Textual's Strip costs too much to make for each panel's lines."""
Block = list[Segments]
"""Painted lines of equal width."""


@lru_cache(maxsize=4096)
def _combined(styles: tuple[str | Style, ...]) -> Style:
    return Style.combine(Style.parse(s) if isinstance(s, str) else s for s in styles)


@lru_cache(maxsize=4096)
def _segments(plain: str, style: str | Style, spans: tuple[Span, ...], width: int) -> Segments:
    ends = sorted({0, len(plain), *(min(end, len(plain)) for span in spans for end in span[:2])})
    layers = {start: [style] for start in ends}
    for span in spans:
        for start in ends[bisect_left(ends, span.start) : bisect_left(ends, span.end)]:
            layers[start].append(span.style)
    segments = [Segment(plain[a:b], _combined(tuple(layers[a]))) for a, b in pairwise(ends)]
    return tuple(Segment.adjust_line_length(segments, width, _combined((style,))))


def segments_of(text: Text, width: int) -> Segments:
    """The line as segments of exactly this width. Cut text ends in an ellipsis."""
    if len(text) * 2 > width and text.cell_len > width:
        text = fit(text, width)
    return _segments(text.plain, text.style, tuple(text.spans), max(0, width))


_Frozen = tuple[str, str | Style, tuple[Span, ...]]


def _frozen(text: Text | None) -> _Frozen:
    return (text.plain, text.style, tuple(text.spans)) if text else ("", "", ())


@lru_cache(maxsize=256)
def _edge(corners: str, first: _Frozen, last: _Frozen, width: int, style: str) -> Segments:
    left, right = (Text(plain, base, spans=list(spans)) for plain, base, spans in (first, last))
    room = width - 4
    if left and right and left.cell_len + right.cell_len + 5 > room:
        right = Text()
    pieces = [
        Text.assemble(" ", fit(text, min(text.cell_len, room - 2)), " ") if text else Text()
        for text in (left, right)
    ]
    rule = "─" * (room - sum(piece.cell_len for piece in pieces))
    start, end = (f"{corners[0]}─", style), (f"─{corners[1]}", style)
    return segments_of(Text.assemble(start, pieces[0], (rule, style), pieces[1], end), width)


def panel(
    title: str | Text,
    lines: Sequence[Text | Segments],
    width: int,
    height: int,
    palette: Palette,
    *,
    aside: Text | None = None,
    footer: Text | None = None,
    focused: bool = False,
    margin: int = 1,
) -> Block:
    """Its lines are `width - 2 - 2 * margin` wide. `aside` and `footer` sit in right corners."""
    inner, style = width - 2 - 2 * margin, palette.focus if focused else palette.border
    if inner < 1 or height < 2:
        return [(Segment(" " * width),)] * max(0, height)
    if isinstance(title, str):
        title = Text.assemble((title, palette.key if focused else palette.title))
    ink, space = Style.parse(style), " " * margin
    left, right = Segment(f"│{space}", ink), Segment(f"{space}│", ink)
    shown = [*lines, *[segments_of(Text(), inner)] * (height - 2 - len(lines))][: height - 2]
    body = (segments_of(line, inner) if isinstance(line, Text) else line for line in shown)
    return [
        _edge("╭╮", _frozen(title), _frozen(aside), width, style),
        *((left, *line, right) for line in body),
        _edge("╰╯", _frozen(None), _frozen(footer), width, style),
    ]


def beside(*blocks: Block) -> Block:
    return [sum(row, ()) for row in zip(*filter(None, blocks), strict=True)]


def scroll_marker(shown: slice, count: int, palette: Palette) -> Text | None:
    """How many rows lie above and below those shown."""
    beyond = {"↑": shown.start, "↓": count - shown.stop}
    marks = [f"{arrow}{rows}" for arrow, rows in beyond.items() if rows > 0]
    return Text.assemble((" ".join(marks), palette.key)) if marks else None
