"""A scrolling view of painted lines. A Static would lay them out several times per change."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from app.ui.panels import segments_of


class ScrollingText(ScrollView, can_focus=True):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.styles.overflow_x, self.styles.scrollbar_gutter = "hidden", "stable"
        self._content: Callable[[int], Sequence[Text]] = lambda width: ()
        self._strips: list[Strip] = []
        self._width = 0

    def show(self, content: Callable[[int], Sequence[Text]]) -> None:
        """`content` paints the lines for a width."""
        self._content, self._width = content, 0
        self.scroll_home(animate=False, immediate=True)
        self.on_resize()

    def on_resize(self) -> None:
        width = self.scrollable_content_region.width
        if width not in (0, self._width):
            self._strips = [Strip(segments_of(line, width), width) for line in self._content(width)]
            self._width, self.virtual_size = width, Size(width, len(self._strips))
            self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.crop_extend(0, self.size.width, None).apply_style(self.rich_style)
