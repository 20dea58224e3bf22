"""The yardstick for key times: one widget of coloured text that every key redraws whole."""

from itertools import count, cycle

from rich.text import Text
from textual.app import App, ComposeResult
from textual.widgets import Static

READY = "yardstick"
_ROWS, _COLUMNS, _CELL_WIDTH = 40, 15, 10


class PlainScreen(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._presses = count()

    def compose(self) -> ComposeResult:
        yield Static(READY)

    def on_key(self) -> None:
        press, colours = next(self._presses), cycle(("cyan", "magenta", "yellow", "white"))
        rows = (
            Text.assemble(
                *((str(press + x + y).rjust(_CELL_WIDTH), next(colours)) for x in range(_COLUMNS))
            )
            for y in range(_ROWS)
        )
        self.query_one(Static).update(Text("\n").join(rows), layout=press == 0)


if __name__ == "__main__":
    PlainScreen().run()
