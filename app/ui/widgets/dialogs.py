"""Modal questions. Each gives a typed answer, or None when it is dismissed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from app.ui.widgets.item_list import ItemList
from sheets.text import matches
from sheets.wording import say

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]
    KEYS: ClassVar[str] = "ui.ask_keys"
    """The wording key of the hint on the lower border."""

    def on_mount(self) -> None:
        self.app.clear_notifications()  # Toasts would cover the buttons.
        for box in self.query(".dialog"):
            box.border_subtitle = say(self.KEYS)


class ListDialog(Dialog[T]):
    """An input, and under it a list that the arrows steer while the input keeps the focus."""

    KEYS = "ui.list_keys"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "step_a_page(-1)"),
        Binding("pagedown", "step_a_page(1)"),
    ]

    def on_mount(self) -> None:
        self.query_one(ItemList).can_focus = False

    def action_step(self, direction: int) -> None:
        options = self.query_one(ItemList)
        (options.action_cursor_down if direction > 0 else options.action_cursor_up)()

    def action_step_a_page(self, direction: int) -> None:
        self.query_one(ItemList).step_a_page(direction)

    def list_lines(self, lines: Sequence[Text], if_none: str) -> None:
        options = self.query_one(OptionList)
        options.set_options(lines or [Option(Text(if_none), disabled=True)])
        options.highlighted = 0 if lines else None


@dataclass(frozen=True)
class PickerRow(Generic[T]):
    value: T
    label: str
    note: str = ""
    found_by: str = ""
    """More words that a search finds it by."""


def filtered(offers: Sequence[PickerRow[T]]) -> Callable[[str], Sequence[PickerRow[T]]]:
    def matching(query: str) -> Sequence[PickerRow[T]]:
        return [
            offer
            for offer in offers
            if matches(query, f"{offer.label} {offer.note} {offer.found_by}")
        ]

    return matching


class Picker(ListDialog[T]):
    """Picks one item from a list that typing filters."""

    def __init__(
        self,
        title: str,
        search: Callable[[str], Sequence[PickerRow[T]]],
        intro: str = "",
        typed: str = "",
    ) -> None:
        super().__init__()
        self._typed = typed
        self._heading, self._search, self._intro = title, search, intro
        self._offers: Sequence[PickerRow[T]] = ()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall"):
            yield Static(Text(self._heading), classes="heading")
            if self._intro:
                yield Static(Text(self._intro), classes="muted")
            yield Input(self._typed, say("ui.type_to_search"), compact=True, select_on_focus=False)
            yield ItemList(compact=True)

    def on_mount(self) -> None:
        self._narrow()

    @on(Input.Changed)
    def _narrow(self) -> None:
        query = self.query_one(Input).value
        self._offers = self._search(query)
        lines = [Text.assemble(o.label, "  ", (o.note, "dim")) for o in self._offers]
        self.list_lines(lines, say("ui.nothing_found", query=query))

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _pick(self) -> None:
        if (index := self.query_one(OptionList).highlighted) is not None:
            self.dismiss(self._offers[index].value)


class Ask(Dialog[str]):
    """A question with a few answers, given as wording keys. The first has the focus."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        Binding("up", "scroll_detail(-1)"),
        Binding("down", "scroll_detail(1)"),
        Binding("pageup", "scroll_detail(-10)"),
        Binding("pagedown", "scroll_detail(10)"),
    ]

    def __init__(self, question: str, answers: Sequence[str], detail: RenderableType = "") -> None:
        super().__init__()
        self._question, self._answers, self._detail = question, answers, detail

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._question), classes="heading")
            if self._detail:
                with VerticalScroll(classes="detail", can_focus=False):
                    yield Static(
                        Text(self._detail) if isinstance(self._detail, str) else self._detail
                    )
            with Horizontal(classes="buttons"):
                for answer in self._answers:
                    yield Button(say(f"button.{answer}"), name=answer, compact=True)

    def action_scroll_detail(self, lines: int) -> None:
        for detail in self.query(".detail"):
            detail.scroll_relative(y=lines, animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)


class Viewer(Dialog[None]):
    """A dialog that scrolls through a long text."""

    KEYS = "ui.viewer_hint"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,v", "dismiss(None)")]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall wide"), VerticalScroll():
            yield Static(self._content)
