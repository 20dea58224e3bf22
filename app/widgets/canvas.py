"""A widget that shows lines painted by a function. Repainting it needs no new layout."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

Painter = Callable[[int, int], Sequence[Text]]


def _alike(one: Text | None, other: Text | None) -> bool:
    return one is not None and other is not None and one == other and one.style == other.style


class Canvas(Widget):
    ALLOW_SELECT = False
    # It never scrolls, so a new size needs no second layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    class Clicked(Message):
        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    def __init__(
        self, painter: Painter, id: str | None = None, inputs: Callable[[], object] = object
    ) -> None:
        """While `inputs` gives the same, the painter would too, and is spared."""
        super().__init__(id=id)
        self._inputs, self._painted_from = inputs, object()
        self._painter = painter
        self._painted: tuple[Size, Sequence[Text]] | None = None
        self._shown: Sequence[Text] = ()
        self._strips: dict[int, Strip] = {}
        self._style = Style()
        self._whole = True

    @property
    def lines(self) -> Sequence[Text]:
        size = self.size
        if self._painted is None or self._painted[0] != size:
            self._painted_from = self._inputs()
            self._painted = size, self._painter(*size) if size.area else []
        return self._painted[1]

    def repaint(self, *, whole: bool = False) -> None:
        """Only the lines that have changed. Ask for the `whole` if its size may be about to."""
        if self._painted and not whole and self._inputs() == self._painted_from:
            return
        self._painted = None
        if whole:
            self._whole = True
            self.refresh()
        else:
            self.call_next(self._refresh_changes)

    def _take_changes(self) -> list[int]:
        before, self._shown = self._shown, self.lines
        pairs = enumerate(zip_longest(before, self._shown)) if before is not self._shown else ()
        changed = [y for y, (old, new) in pairs if not _alike(old, new)]
        for y in changed:
            self._strips.pop(y, None)
        return changed

    def _refresh_changes(self) -> None:
        if self._whole or not self.display:
            self.refresh()
        elif changed := self._take_changes():
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if (style := self.rich_style) != self._style:
            self._style, self._strips = style, {}
        if self._take_changes() and not self._whole:
            # This frame came before the changes were looked for, and may leave some out.
            self.refresh()
        self._whole = False
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            # Text.render leaves out the style of a line that has no spans.
            line = Text.assemble(*self._shown[y : y + 1])
            self._strips[y] = Strip(line.render(self.app.console)).apply_style(self._style)
        return self._strips[y].crop_extend(0, self.size.width, self._style)

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("target"):
            self.post_message(self.Clicked(target))


class Row(Horizontal):
    """Canvases side by side. Like them, it needs no second layout."""

    virtual_size = Reactive(Size(0, 0), repaint=False)
