"""An inline menu, in groups. What cannot be done is folded away, but can still be picked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import between, clickable, fit, shorten, window, wrap
from app.ui.prompts.base import Key, Prompt, steps
from app.ui.theme import Palette
from sheets.wording import say

_CELL, _WIDE_CELL = 25, 72
_LINES_BELOW, _FEW = 2, 8
_FOLD_KEY = "."


@dataclass(frozen=True)
class MenuEntry:
    hotkey: str
    label: str
    choose: Callable[[], object]
    group: str = ""
    cost: str = ""
    about: str = ""
    refusal: str = ""
    figures: Callable[[Palette], Text] | None = None
    """Called on each repaint, since the figures may not be ready at first."""


class Menu(Prompt):
    def __init__(self, title: str, entries: Sequence[MenuEntry]) -> None:
        self._title, self.entries = title, entries
        self.cursor, self.unfolded = 0, False
        self._rows: list[list[int]] = []
        self._place = ""
        # A short menu has room for every label in full.
        widest = max((cell_len(own.label + own.cost) + 5 for own in entries), default=0)
        self._least_cell = max(_CELL, widest) if len(entries) <= _FEW else _CELL

    @property
    def title(self) -> str:
        return self._title

    @property
    def listed(self) -> list[MenuEntry]:
        groups = list(dict.fromkeys(entry.group for entry in self.entries))
        possible = [entry for entry in self.entries if not entry.refusal]
        possible.sort(key=lambda entry: (groups.index(entry.group), entry.figures is None))
        refused = [entry for entry in self.entries if entry.refusal]
        if not refused:
            return possible
        label = say("ui.cannot_now", count=len(refused))
        fold = MenuEntry(_FOLD_KEY, f"{'▾' if self.unfolded else '▸'} {label}", self._fold)
        return [*possible, fold, *(refused if self.unfolded else ())]

    def _fold(self) -> None:
        self.finished, self.unfolded = False, not self.unfolded
        place = next(n for n, entry in enumerate(self.listed) if entry.hotkey == _FOLD_KEY)
        self.cursor = place + self.unfolded

    def commands(self) -> Sequence[Command]:
        folds = any(entry.refusal for entry in self.entries)
        return (
            Command("enter", "confirm", lambda: self._choose(self.listed[self.cursor])),
            Command("escape,space", "cancel", self.close),
            *([Command(_FOLD_KEY, "unfold", self._fold)] if folds else []),
            *steps({"left,shift+tab": -1, "right,tab": 1}, self._step),
            *steps({"up": -1, "down": 1}, self._step_a_row),
        )

    def type(self, key: Key) -> bool:
        if entry := {entry.hotkey: entry for entry in self.entries}.get(key.name):
            self._choose(entry)
        return bool(entry or key.text) and key.name != "question_mark"

    def _step(self, by: int) -> None:
        self.cursor = max(0, min(len(self.listed) - 1, self.cursor + by))

    def _step_a_row(self, step: int) -> None:
        for number, row in enumerate(self._rows):
            if self.cursor in row and 0 <= number + step < len(self._rows):
                other = self._rows[number + step]
                self.cursor = other[min(row.index(self.cursor), len(other) - 1)]
                return

    def _choose(self, entry: MenuEntry) -> None:
        self.finished = True
        entry.choose()

    def click(self, what: str) -> None:
        """Pick an entry. If it has a description, the first click only shows that."""
        if what.isdigit() and (number := int(what)) < len(listed := self.listed):
            picks, self.cursor = number == self.cursor or not listed[number].about, number
            if picks:
                self._choose(listed[number])

    def aside(self) -> str:
        return self._place

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        listed, lines, heading, at = self.listed, list[Text](), "", 0
        self._rows = []

        def kind(number: int) -> tuple[str, int]:
            entry = listed[number]
            if entry.refusal or entry.hotkey == _FOLD_KEY:
                return "", width
            return entry.group, _WIDE_CELL if entry.figures else self._least_cell

        for (group, least), run in groupby(range(len(listed)), kind):
            if group and group != heading:
                lines.append(Text(heading := group, palette.title))
            numbers, across = list(run), max(1, (width + 1) // (least + 1))
            for row in (numbers[n : n + across] for n in range(0, len(numbers), across)):
                at = len(lines) if self.cursor in row else at
                size = (width + 1) // across - 1
                lines.append(Text(" ").join(self._cell(listed, n, size, palette) for n in row))
                self._rows.append(row)
        entry, below = listed[self.cursor], []
        if any(other.about for other in listed):
            below = wrap(Text(entry.refusal, palette.warning), width) if entry.refusal else []
            below += wrap(Text(entry.about, palette.muted), width)
            below = [*below, Text(), Text()][:_LINES_BELOW]
        shown = lines[window(len(lines), at, max(1, height - len(below)))]
        self._place = f"{self.cursor + 1}/{len(listed)}" if len(shown) < len(lines) else ""
        return [*shown, *below]

    def _cell(self, listed: list[MenuEntry], number: int, width: int, palette: Palette) -> Text:
        entry, here = listed[number], number == self.cursor
        size = (
            width if entry.hotkey == _FOLD_KEY else min(width, self._least_cell + 3 * (width > 60))
        )
        cost = Text.assemble((entry.cost, palette.muted))
        name = Text.assemble(
            ">" if here else " ",
            (f"{entry.hotkey} ", palette.muted if entry.refusal else palette.key),
            (
                shorten(entry.label, size - 4 - cost.cell_len),
                palette.muted if entry.refusal else "",
            ),
        )
        more = entry.figures(palette) if entry.figures else (entry.refusal, palette.warning)
        cell = between(name, cost, size)
        if entry.figures or entry.refusal:
            cell = Text.assemble(cell, "  ", more)
        return clickable(fit(cell, width, palette.selected if here else ""), f"prompt:{number}")
