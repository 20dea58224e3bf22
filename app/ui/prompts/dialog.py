"""A screen that is one form, for where the screen beneath has no prompts of its own."""

from rich.text import Text

from app.ui.drawing import fit
from app.ui.panels import Block
from app.ui.prompts.base import Key, Prompt
from app.ui.prompts.screen import PromptScreen


class FormScreen(PromptScreen):
    """It closes with its form."""

    def __init__(self, form: Prompt, heading: str = "zoidsheet") -> None:
        super().__init__()
        self._heading = heading
        self.open(form)

    def paint_banner(self, width: int) -> Text:
        return fit(Text(f" {self._heading}", self.palette.title), width)

    def paint_body(self, width: int, height: int) -> Block:
        return self.prompt_panel(width, height, lambda _: height)

    def press(self, key: Key) -> None:
        super().press(key)
        self.close_if_finished()

    def close_if_finished(self) -> None:
        if self.prompt is None and self.is_active:
            self.dismiss()
