"""The export dialog's list of formats."""

from collections.abc import Sequence

from rich.text import Text
from textual import events

from app.drawing import fit
from app.widgets.cycler import Cycler

_COLUMNS = 2


class FormatList(Cycler):
    """A Cycler that shows every option. Up and Down still move between the dialog's fields."""

    def offer(self, options: Sequence[tuple[str, str]], value: str) -> None:
        super().offer(options, value)
        self.styles.height = max(1, -(-len(options) // _COLUMNS))

    @property
    def _column_width(self) -> int:
        return max(1, self.size.width // _COLUMNS)

    def render(self) -> Text:
        text = Text(no_wrap=True)
        for number, (_, label) in enumerate(self.options):
            chosen = number == self.index
            text.append("\n" if number and not number % _COLUMNS else "")
            cell = fit(f"{'>' if chosen else ' '} {label}", self._column_width)
            text.append_text(Text.assemble(cell, style="bold reverse" if chosen else ""))
        return text

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # Or the Cycler's own handler would step on from here.
        clicked = event.y * _COLUMNS + min(event.x // self._column_width, _COLUMNS - 1)
        if clicked < len(self.options):
            self._step(clicked - self.index)
