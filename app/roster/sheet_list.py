"""The roster's list: the sheets in groups, with their marks."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets.option_list import Option

from app.ui.theme import Palette
from app.ui.widgets.item_list import ItemList
from sheets.files.starters import is_starter
from sheets.kinds import KINDS
from sheets.store.sheet_store import Listed
from sheets.wording import say


def group_order(row: Listed) -> tuple[bool, int]:
    return is_starter(row.id), list(KINDS).index(row.kind)


def _looks(row: Listed) -> object:
    return row.kind, row.name, row.person, is_starter(row.id)


class SheetList(ItemList):
    """Enter or a double click opens a sheet. One click only previews it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.open_sheet")]

    def __init__(self) -> None:
        super().__init__(compact=True, id="sheets")
        self.marked: dict[str, None] = {}
        self.with_drafts: Container[str] = ()
        self._rows: list[Listed | None] = []
        """None for a heading."""
        self._alike: Counter[object] = Counter()

    async def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and event.style.meta.get("option") == self.highlighted:
            await self.run_action("screen.open_sheet")

    @property
    def row(self) -> Listed | None:
        index = self.highlighted
        return None if index is None or index >= len(self._rows) else self._rows[index]

    def neighbour_of(self, row: Listed) -> str | None:
        place = self._rows.index(row)
        nearest = (*self._rows[place + 1 : place + 2], *self._rows[:place][::-1])
        return next((other.id for other in nearest if other), None)

    def fill(
        self, found: Sequence[Listed], most: int, wanted: str | None, palette: Palette
    ) -> None:
        self._alike = Counter(map(_looks, found))
        groups: dict[str, list[Listed]] = {}
        for row in sorted(found, key=group_order):
            whose = "starter" if is_starter(row.id) else "own"
            groups.setdefault(say(f"group.{whose}_{row.kind}"), []).append(row)
        options, self._rows = [], []
        if sum(not is_starter(row.id) for row in found) >= most:
            options.append(Option(Text(say("ui.more_sheets", count=most)), disabled=True))
            self._rows.append(None)
        for heading, rows in groups.items():
            options.append(Option(Text(f" {heading}", palette.title), disabled=True))
            options += [Option(self._label(row, palette)) for row in rows]
            self._rows += [None, *rows]
        places = {row.id: number for number, row in enumerate(self._rows) if row}
        self.set_options(options)
        self.highlighted = places.get(wanted or "", next(iter(places.values()), None))

    def _label(self, row: Listed, palette: Palette) -> Text:
        draft, twins = row.id in self.with_drafts, self._alike[_looks(row)] > 1
        notes = say("ui.draft") if draft else "", row.person, f"#{row.id[:4]}" if twins else ""
        return Text.assemble(
            "*" if row.id in self.marked else " ",
            ("! " if row.damaged else "  ", palette.bad),
            f"{row.name}  ",
            (" ".join(filter(None, notes)), palette.muted),
        )

    def switch_mark(self, palette: Palette) -> None:
        if (row := self.row) and (index := self.highlighted) is not None:
            if self.marked.pop(row.id, True):
                self.marked[row.id] = None
            self.replace_option_prompt_at_index(index, self._label(row, palette))
            if any(self._rows[index + 1 :]):
                self.action_cursor_down()
