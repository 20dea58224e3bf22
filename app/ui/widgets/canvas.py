"""A widget that shows lines painted by a function. Repainting it needs no new layout."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from app.ui.panels import Segments, segments_of

Painter = Callable[[int, int], Sequence[Text | Segments]]
_MOST_SEGMENTS = 20_000


class _Finish(dict[Segment, Segment]):
    """Prepares segments for the terminal: applies the widget's colours and the filters."""

    def __init__(self, base: Style, filters: Sequence[LineFilter], background: Color) -> None:
        self.base, self.filters, self._background = base, filters, background

    def __missing__(self, segment: Segment) -> Segment:
        if len(self) > _MOST_SEGMENTS:
            self.clear()
        finished = [Segment(segment.text, self.base + segment.style)]
        for line_filter in self.filters:
            finished = line_filter.apply(finished, self._background)
        self[segment] = finished[0]
        return finished[0]


class Canvas(Widget):
    """It bypasses Textual's style cache, so it can have no border or padding."""

    ALLOW_SELECT = False
    # It never scrolls, so a new size needs no second layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    class Clicked(Message):
        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._painted: list[Segments] = []
        self._painted_size: Size | None = None
        self._finish: _Finish | None = None
        self._finished: dict[int, Strip] = {}

    def _paint(self) -> list[int]:
        """Paint again, and return which lines have changed."""
        before, (width, height) = self._painted, self.size
        lines = self._painter(width, height)[:height] if width and height else []
        padded = [*lines, *[Text()] * (height - len(lines))]
        self._painted = [segments_of(ln, width) if isinstance(ln, Text) else ln for ln in padded]
        self._painted_size = self.size
        changed = [y for y, line in enumerate(self._painted) if before[y : y + 1] != [line]]
        for y in changed:
            self._finished.pop(y, None)
        return changed

    @property
    def is_painted(self) -> bool:
        return bool(self.size) and self._painted_size == self.size

    @property
    def lines(self) -> Sequence[Strip]:
        return self.render_lines(self.size.region)

    def repaint(self) -> None:
        """Only the lines that have changed are drawn again."""
        if self._painted_size != self.size:
            self._painted_size = None
            self.refresh()
        elif changed := self._paint():
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_size != self.size:
            self._paint()
        style, filters = self.rich_style, self.get_line_filters()
        if self._finish is None or (self._finish.base, self._finish.filters) != (style, filters):
            self._finish, self._finished = _Finish(style, filters, self.background_colors[1]), {}
        for y in crop.line_range:
            if y not in self._finished:
                line = self._painted[y] if 0 <= y < len(self._painted) else ()
                self._finished[y] = Strip(
                    map(self._finish.__getitem__, line), self.size.width if line else 0
                )
        lines = [self._finished[y] for y in crop.line_range]
        whole = (crop.x, crop.width) == (0, self.size.width)
        return lines if whole else [line.crop_extend(crop.x, crop.right, style) for line in lines]

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("target"):
            self.post_message(self.Clicked(target))
