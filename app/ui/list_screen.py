"""Screens made of Textual's widgets: one with a line for notices, and one that is a list."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.timer import Timer
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from app.ui.screen import BaseScreen
from app.ui.widgets.canvas import Canvas
from app.ui.widgets.dialogs import Ask
from app.ui.widgets.item_list import ItemList
from sheets.wording import say

_SECONDS, _SECONDS_FOR_ERROR = 6, 12


class NoticeScreen(BaseScreen):
    """Avoids toasts, which hide fields and lose wide characters at a widget's edge."""

    _notice_timer: Timer | None = None

    def notice_line(self) -> Static:
        return Static(id="notice")

    def tell(self, message: object, *, error: bool = False) -> None:
        self.clear_notice()
        notice = self.query_one("#notice", Static)
        notice.update(Text(str(message)))
        notice.set_class(error, "bad")
        notice.display = True
        seconds = _SECONDS_FOR_ERROR if error else _SECONDS
        self._notice_timer = self.set_timer(seconds, self.clear_notice)

    def clear_notice(self) -> None:
        if self._notice_timer:
            self._notice_timer.stop()
        self.query("#notice").set(display=False)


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
