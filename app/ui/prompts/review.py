"""Lines to read through before saying yes or no."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import wrap
from app.ui.prompts.base import Prompt, steps
from app.ui.theme import Palette

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class Review(Prompt):
    tall = True

    def __init__(
        self,
        title: str,
        lines: Callable[[Palette], Sequence[Text]],
        accept: Callable[[], object] | None = None,
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        self._title, self._lines, self._accept, self._cancel = title, lines, accept, cancel
        self._top, self._place = 0, ""

    @property
    def title(self) -> str:
        return self._title

    def aside(self) -> str:
        return self._place

    def commands(self) -> Sequence[Command]:
        ends = [Command("escape,enter", "close", partial(self._end, self._cancel))]
        if self._accept:
            accept = Command("enter", "accept", partial(self._end, self._accept))
            ends = [accept, replace(ends[0], name="cancel")]
        return (
            *ends,
            Command("down", "scroll", partial(self._scroll, 1)),
            *steps(_STEPS, self._scroll),
        )

    def _end(self, how: Callable[[], object]) -> None:
        how()
        self.finished = True

    def _scroll(self, by: int) -> None:
        self._top = max(0, self._top + by)

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        lines = [part for line in self._lines(palette) for part in wrap(line, width) or [line]]
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        self._place = f"{self._top + len(shown)}/{len(lines)}" if len(shown) < len(lines) else ""
        return shown
