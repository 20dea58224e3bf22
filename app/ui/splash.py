"""What shows while the library opens."""

from rich.text import Text
from textual.app import ComposeResult

from app.ui.drawing import fit
from app.ui.screen import Backdrop
from app.ui.theme import palette_of
from app.ui.widgets.canvas import Canvas
from sheets.wording import say


class Splash(Backdrop):
    def compose(self) -> ComposeResult:
        yield Canvas(self._paint)

    def _paint(self, width: int, height: int) -> list[Text]:
        palette = palette_of(self.app.current_theme)
        title = Text.assemble((" zoidsheet  ", palette.title), (say("ui.tagline"), palette.muted))
        return [
            fit(title, width, palette.plate),
            Text(),
            Text(f" {say('ui.opening')}", palette.muted),
        ]
