"""A one-line chooser for dialogs. Lighter than a Select."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from app.drawing import fit
from sheets.text import begins_with


class Cycler(Widget, can_focus=True):
    """Picks one of a few options, by the arrows, Space, a first letter or a click."""

    ALLOW_SELECT = False

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[tuple[str, str]], value: str) -> None:
        """Each option is a value and its label."""
        super().__init__()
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
        return Text.assemble((left, "dim"), fit(f" {label}", self.size.width - 2), (right, "dim"))

    def _step(self, step: int) -> None:
        self.index = (self.index + step) % max(1, len(self.options))
        self.refresh()
        self.post_message(self.Changed())

    def on_key(self, event: events.Key) -> None:
        count = len(self.options)
        steps = {"left": -1, "right": 1, "space": 1}
        if event.key not in steps and event.is_printable:
            labels = (self.options[(self.index + n) % count][1] for n in range(1, count + 1))
            typed = event.character or ""
            starting = (n for n, label in enumerate(labels, 1) if begins_with(typed, label))
            steps[event.key] = next(starting, 0)
        if event.key in steps:
            event.stop()
            self._step(steps[event.key])

    def on_click(self, event: events.Click) -> None:
        self._step(-1 if event.x == 0 else 1)
