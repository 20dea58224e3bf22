"""A long renderable to scroll through. A Static would lay it out several times for each change."""

from rich.console import RenderableType
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class ScrollingText(ScrollView, can_focus=True):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.styles.overflow_x, self.styles.scrollbar_gutter = "hidden", "stable"
        self._content: RenderableType = ""
        self._strips: list[Strip] = []
        self._width = 0

    def show(self, content: RenderableType) -> None:
        self._content, self._width = content, 0
        self.scroll_home(animate=False, immediate=True)
        self.on_resize()

    def on_resize(self) -> None:
        width, console = self.scrollable_content_region.width, self.app.console
        if width not in (0, self._width):
            options = console.options.update(width=width, height=None, highlight=False)
            self._strips = [Strip(line) for line in console.render_lines(self._content, options)]
            self._width, self.virtual_size = width, Size(width, len(self._strips))
            self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.crop_extend(0, self.size.width, None).apply_style(self.rich_style)
