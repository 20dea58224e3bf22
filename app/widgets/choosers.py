"""One-line choosers for forms. Lighter than a Select or a row of checkboxes."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message

from app.drawing import fit, flowed
from app.widgets.lightweight import Lightweight
from sheets.wording import fold

_WIDEST_CENTRED = 20


class Chooser(Lightweight, can_focus=True):
    ALLOW_SELECT = False

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[tuple[str, str]]) -> None:
        """Each option is a value and its label."""
        super().__init__()
        self.options = list(options)
        self.index = 0

    def _changed(self) -> None:
        self.refresh()
        self.post_message(self.Changed())


class Cycler(Chooser):
    """Picks one of a few options, by the arrows, Space, a first letter or a click."""

    def __init__(self, options: Sequence[tuple[str, str]], value: str, width: int = 12) -> None:
        super().__init__(options)
        self.styles.width = width
        self.offer(options, value)

    @property
    def value(self) -> str:
        return self.options[self.index][0] if self.options else ""

    def offer(self, options: Sequence[tuple[str, str]], value: str) -> None:
        self.options = list(options)
        self.index = next((n for n, (known, _) in enumerate(options) if known == value), 0)
        self.refresh()

    def render(self) -> Text:
        label = self.options[self.index][1] if self.options else ""
        left, right = "<>" if len(self.options) > 1 else "  "
        room = self.size.width - 2
        shown = (
            fit(f" {label}", room) if room > _WIDEST_CENTRED else fit(label, room, align="center")
        )
        return Text.assemble((left, "dim"), shown, (right, "dim"))

    def _step(self, step: int) -> None:
        self.index = (self.index + step) % max(1, len(self.options))
        self._changed()

    def on_key(self, event: events.Key) -> None:
        count = len(self.options)
        steps = {"left": -1, "right": 1, "space": 1}
        if event.key not in steps and event.is_printable:
            labels = (fold(self.options[(self.index + n) % count][1]) for n in range(1, count + 1))
            starting = (
                n
                for n, label in enumerate(labels, 1)
                if label.startswith(fold(event.character or ""))
            )
            steps[event.key] = next(starting, 0)
        if event.key in steps:
            event.stop()
            self._step(steps[event.key])

    def on_click(self, event: events.Click) -> None:
        self._step(-1 if event.x == 0 else 1)


class Toggles(Chooser):
    """Picks any number of options. The arrows move; Space, a digit or a click toggles."""

    def __init__(self, options: Sequence[tuple[str, str]], ticked: Sequence[str]) -> None:
        super().__init__(options)
        self.value = list(ticked)
        self.styles.width = "1fr"
        self._heights: dict[int, int] = {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # Textual's version renders the widget, which reads `size` and forces a second layout.
        if width not in self._heights:
            self._heights[width] = len(self._lines(width))
        return self._heights[width]

    def render(self) -> Text:
        return Text("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Text]:
        pieces = []
        for number, (value, label) in enumerate(self.options):
            ticked, here = value in self.value, self.has_focus and number == self.index
            style = Style(
                bold=ticked, dim=not ticked and not here, reverse=here, meta={"toggle": number}
            )
            pieces.append(Text.assemble((f"[{'x' if ticked else ' '}]{label}", style)))
        return flowed(pieces, width or 200, gap=1)

    def _toggle(self, number: int) -> None:
        self.index, value = number, self.options[number][0]
        self.value = (
            [v for v in self.value if v != value] if value in self.value else [*self.value, value]
        )
        self._changed()

    def on_key(self, event: events.Key) -> None:
        values = [value for value, _ in self.options]
        if event.key in ("left", "right"):
            self.index = (self.index + (1 if event.key == "right" else -1)) % len(values)
            self.refresh()
        elif event.key == "space" or event.key in values:
            self._toggle(values.index(event.key) if event.key in values else self.index)
        else:
            return
        event.stop()

    def on_click(self, event: events.Click) -> None:
        if (number := event.style.meta.get("toggle")) is not None:
            self._toggle(number)
