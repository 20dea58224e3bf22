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

from sheets.wording import fold, say

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]


@dataclass(frozen=True)
class Offer(Generic[T]):
    value: T
    label: str
    note: str = ""


def filtered(offers: Sequence[Offer[T]]) -> Callable[[str], Sequence[Offer[T]]]:
    def matching(query: str) -> Sequence[Offer[T]]:
        words = fold(query).split()
        return [o for o in offers if all(word in fold(f"{o.label} {o.note}") for word in words)]

    return matching


class Picker(Dialog[T]):
    """One of many, narrowed down by typing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "steer('cursor_up')"),
        Binding("down", "steer('cursor_down')"),
        Binding("pageup", "steer('page_up')"),
        Binding("pagedown", "steer('page_down')"),
    ]

    def __init__(
        self, title: str, search: Callable[[str], Sequence[Offer[T]]], intro: str = ""
    ) -> None:
        super().__init__()
        self._heading, self._search, self._intro = title, search, intro
        self._offers: Sequence[Offer[T]] = ()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall"):
            yield Static(Text(self._heading), classes="heading")
            if self._intro:
                yield Static(Text(self._intro), classes="muted")
            yield Input(placeholder=say("ui.type_to_search"), compact=True)
            yield OptionList(compact=True)

    def on_mount(self) -> None:
        self.query_one(OptionList).can_focus = False
        self._narrow()

    @on(Input.Changed)
    def _narrow(self) -> None:
        self._offers = self._search(self.query_one(Input).value)
        options = self.query_one(OptionList)
        options.set_options(Text.assemble(o.label, "  ", (o.note, "dim")) for o in self._offers)
        options.highlighted = 0 if self._offers else None

    def action_steer(self, motion: str) -> None:
        getattr(self.query_one(OptionList), f"action_{motion}")()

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
    ]

    def __init__(self, question: str, answers: Sequence[str], detail: RenderableType = "") -> None:
        super().__init__()
        self._question, self._answers, self._detail = question, answers, detail

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._question), classes="heading")
            if self._detail:
                with VerticalScroll(classes="detail"):
                    yield Static(
                        Text(self._detail) if isinstance(self._detail, str) else self._detail
                    )
            with Horizontal(classes="buttons"):
                for answer in self._answers:
                    yield Button(say(f"button.{answer}"), name=answer, compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)


class Viewer(Dialog[None]):
    """Something long to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,v", "dismiss(None)")]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall wide"):
            with VerticalScroll():
                yield Static(self._content)
            yield Static(say("ui.viewer_hint"), classes="muted")
