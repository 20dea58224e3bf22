"""A screen that shows a single list."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.widgets.canvas import Canvas
from app.widgets.dialogs import Ask
from app.widgets.item_list import ItemList
from app.widgets.notice import NoticeScreen
from sheets.wording import say

T = TypeVar("T")


class ListScreen(NoticeScreen, Generic[T]):
    TITLE_KEY: ClassVar[str]
    _rows: Sequence[T | None] = ()

    def listed(self) -> list[tuple[T | None, Text]]:
        """Pairs of a row's value and its text. A value of None makes a heading."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_banner, id="banner")
        with Vertical(classes="panel"):
            yield ItemList(compact=True)
        yield self.notice_line()
        yield self.key_bar()

    def _paint_banner(self, width: int, height: int) -> list[Text]:
        return [Text.assemble((" zoidsheet  ", self.palette.title), say(self.TITLE_KEY))]

    def reword(self) -> None:
        self.reload()

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self, keep_place: bool = False) -> None:
        self.query_one(".panel").border_title = say(self.TITLE_KEY)
        options = self.query_one(OptionList)
        place = options.highlighted if keep_place else None
        with self.reporting():
            listed = self.listed()
            self._rows = [row for row, _ in listed]
            options.set_options(Option(line, disabled=row is None) for row, line in listed)
            first = next((n for n, row in enumerate(self._rows) if row is not None), None)
            options.highlighted = first if place is None else place

    @property
    def row(self) -> T | None:
        index = self.query_one(OptionList).highlighted
        return None if index is None or not self._rows else self._rows[index]

    def confirm_delete(self, name: str, delete: Callable[[], object]) -> None:
        def decide(answer: str | None) -> None:
            if answer == "delete":
                with self.reporting():
                    delete()
                self.reload()

        self.app.push_screen(
            Ask(say("ui.delete_question", name=name), ["cancel", "delete"]), decide
        )

    def action_back(self) -> None:
        self.dismiss()
