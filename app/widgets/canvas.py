"""A widget that shows lines painted by a function. Repainting it needs no new layout."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

Painter = Callable[[int, int], Sequence[Text]]


class Canvas(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._painted: tuple[object, Sequence[Text]] | None = None

    @property
    def lines(self) -> Sequence[Text]:
        if self._painted is None or self._painted[0] != self.size:
            self._painted = self.size, self._painter(*self.size) if self.size.area else []
        return self._painted[1]

    def repaint(self) -> None:
        self._painted = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        lines, style = self.lines, self.rich_style
        if y >= len(lines):
            return Strip.blank(self.size.width, style)
        # Text.render leaves out the style of a line that has no spans.
        strip = Strip(Text.assemble(lines[y]).render(self.app.console)).apply_style(style)
        return strip.crop_extend(0, self.size.width, style)

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("target"):
            self.post_message(self.Clicked(target))
