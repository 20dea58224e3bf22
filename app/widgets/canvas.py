"""A widget that shows lines painted by a function. Repainting it needs no new layout."""

from collections.abc import Callable, Sequence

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

from app.panels import strip_of

Painter = Callable[[int, int], Sequence[Text | Strip]]


class Canvas(Widget):
    """It goes past Textual's style cache, so it can have no border or padding."""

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
        self._painted: list[Strip] = []
        self._painted_size: Size | None = None
        self._finish: tuple[Style, Sequence[LineFilter], Color] | None = None
        self._finished: dict[int, Strip] = {}

    def _paint(self) -> list[int]:
        """Gives the lines that have changed."""
        before, (width, height) = self._painted, self.size
        lines = self._painter(width, height)[:height] if width and height else []
        padded = [*lines, *[Text()] * (height - len(lines))]
        self._painted = [strip_of(ln, width) if isinstance(ln, Text) else ln for ln in padded]
        self._painted_size = self.size
        changed = [y for y, line in enumerate(self._painted) if before[y : y + 1] != [line]]
        for y in changed:
            self._finished.pop(y, None)
        return changed

    @property
    def lines(self) -> Sequence[Strip]:
        if self._painted_size != self.size:
            self._paint()
        return self._painted

    def repaint(self) -> None:
        """Only the lines that have changed are drawn again."""
        if self._painted_size != self.size:
            self._painted_size = None
            self.refresh()
        elif changed := self._paint():
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        finish = self.rich_style, self.get_line_filters(), self.background_colors[1]
        if finish != self._finish:
            self._finish, self._finished = finish, {}
        lines, (style, filters, background) = self.lines, finish
        for y in crop.line_range:
            if y not in self._finished:
                line = (lines[y] if 0 <= y < len(lines) else Strip([])).apply_style(style)
                for line_filter in filters:
                    line = line.apply_filter(line_filter, background)
                self._finished[y] = line
        return [self._finished[y].crop_extend(crop.x, crop.right, style) for y in crop.line_range]

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("target"):
            self.post_message(self.Clicked(target))
