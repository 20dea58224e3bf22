"""Lines to read through before saying yes or no."""

from collections.abc import Callable, Sequence

from rich.text import Text

from app.commands import KeyHint
from app.drawing import wrap
from app.prompts.base import Key, Prompt
from app.theme import Palette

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

    def press(self, key: Key) -> bool:
        if key.name in _STEPS:
            self._top = max(0, self._top + _STEPS[key.name])
        elif key.name in ("enter", "escape"):
            (self._accept if key.name == "enter" and self._accept else self._cancel)()
            self.finished = True
        else:
            return False
        return True

    def hints(self) -> Sequence[KeyHint]:
        if self._accept is None:
            return KeyHint("escape", "close"), KeyHint("down", "scroll")
        return KeyHint("enter", "accept"), KeyHint("escape", "cancel"), KeyHint("down", "scroll")

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        lines = [part for line in self._lines(palette) for part in wrap(line, width) or [line]]
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        self._place = f"{self._top + len(shown)}/{len(lines)}" if len(shown) < len(lines) else ""
        return shown
