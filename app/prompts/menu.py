"""An inline menu. What cannot be done is greyed and says why, but can still be picked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.text import Text

from app.drawing import between, clickable, fit, shorten, window, wrap
from app.look import Palette
from app.prompts.base import Key, Prompt

_COLUMN, _WIDE_COLUMN = 25, 38
_LINES_BELOW = 3


@dataclass(frozen=True)
class MenuEntry:
    hotkey: str
    label: str
    choose: Callable[[], object]
    cost: str = ""
    about: str = ""
    refusal: str = ""
    figures: Callable[[], str] | None = None
    """Asked at each painting, since they may take a moment to work out."""


class Menu(Prompt):
    def __init__(self, title: str, entries: Sequence[MenuEntry], legend: str = "") -> None:
        """A `legend` says what the entries' figures are."""
        self.title, self._legend = title, legend
        self.entries = sorted(entries, key=lambda entry: bool(entry.refusal))
        self.cursor = 0
        self._across = 1

    def press(self, key: Key) -> bool:
        steps = {"left": -1, "right": 1, "tab": 1, "shift+tab": -1}
        steps |= {"up": -self._across, "down": self._across}
        hotkeys = {entry.hotkey: number for number, entry in enumerate(self.entries)}
        if key.name in ("escape", "space"):
            self.finished = True
        elif key.name in steps:
            self.cursor = max(0, min(len(self.entries) - 1, self.cursor + steps[key.name]))
        elif key.name == "enter" or key.name in hotkeys:
            self._choose(hotkeys.get(key.name, self.cursor))
        else:
            return bool(key.text) and key.name != "question_mark"
        return True

    def _choose(self, number: int) -> None:
        self.finished = True
        self.entries[number].choose()

    def click(self, what: str) -> None:
        """The first click shows what an entry does, and the second picks it."""
        if int(what) == self.cursor:
            self._choose(self.cursor)
        self.cursor = int(what)

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        column = _WIDE_COLUMN if self._legend else _COLUMN
        self._across = across = max(1, (width + 1) // (column + 1))
        size = (width + 1) // across - 1
        cells = [self._cell(number, size, palette) for number in range(len(self.entries))]
        rows = [Text(" ").join(cells[n : n + across]) for n in range(0, len(cells), across)]
        entry = self.entries[self.cursor]
        below = wrap(Text(entry.about), width) if entry.about else []
        if entry.refusal:
            below = [*below[:2], *wrap(Text(entry.refusal, palette.warning), width)]
        if any(entry.about for entry in self.entries):
            below = [*below, *[Text()] * _LINES_BELOW][:_LINES_BELOW]
        shown = rows[window(len(rows), self.cursor // across, max(1, height - len(below) - 1))]
        place = f"{self.cursor + 1}/{len(self.entries)}" if len(shown) < len(rows) else ""
        return [
            between(
                Text(self.title, palette.title),
                Text(f"{self._legend} {place}".strip(), palette.muted),
                width,
            ),
            *shown,
            *below,
        ]

    def _cell(self, number: int, width: int, palette: Palette) -> Text:
        entry = self.entries[number]
        figures = f"{entry.figures()} " if entry.figures and self._legend else ""
        right = Text.assemble((figures, palette.good), (entry.cost, palette.muted))
        label = shorten(entry.label, width - 4 - right.cell_len)
        name = Text.assemble(
            ">" if number == self.cursor else " ",
            (f"{entry.hotkey} ", palette.muted if entry.refusal else palette.key),
            (label, f"{palette.muted} strike" if entry.refusal else ""),
        )
        cell = between(name, right, width)
        return clickable(
            fit(cell, width, palette.selected if number == self.cursor else ""), f"prompt:{number}"
        )
