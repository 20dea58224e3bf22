"""The prompt for the roll or the choice that an action is waiting on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import clickable, flowed, wrap
from app.ui.prompts.base import Key, Prompt, steps
from app.ui.prompts.line_editor import DICE, DIGITS, LineEditor
from app.ui.theme import Palette
from rules.questions import Question, Roll, Value
from sheets.battles.dice import percent, typed_totals
from sheets.forms import HOTKEYS
from sheets.play.view import QuestionView
from sheets.problems import UserError
from sheets.text import whole_number
from sheets.wording import listing, say

_NUMBER_QUESTIONS = ("distance", "stopped_after")


@dataclass(frozen=True)
class Answering:
    """Where a prompt's answer goes, in a battle or on a sheet."""

    give: Callable[..., object]
    """With no value, the app rolls or takes the default."""
    cancel: Callable[[], object]
    take_back: Callable[[], object] | None = None
    before_typing: Callable[[], Sequence[Command]] = tuple
    """Further commands, for as long as nothing has been typed."""
    shows_chance: bool = True


class QuestionPrompt(Prompt):
    def __init__(self, view: QuestionView, answering: Answering) -> None:
        self.view, self.answering, self.give = view, answering, answering.give
        self.typed_in = False
        """Once set, Backspace only edits text, so an extra press cannot take back a roll."""

    @property
    def title(self) -> str:
        return say("ui.question")

    def commands(self) -> Sequence[Command]:
        keys, take_back = "<" if self.typed_in else "backspace,<", self.answering.take_back
        back = [Command(keys, "take_back", take_back)] if take_back else []
        return *back, Command("escape", "cancel", self.answering.cancel)


class TypedPrompt(QuestionPrompt):
    editor: LineEditor

    def values(self, typed: str) -> list[int]:
        raise NotImplementedError

    def commands(self) -> Sequence[Command]:
        is_blank = not self.editor.text or self.editor.replaces
        enter = Command("enter", "confirm" if self.editor.text else "app_rolls", self._confirm)
        return enter, *(self.answering.before_typing() if is_blank else ()), *super().commands()

    def type(self, key: Key) -> bool:
        edited = self.editor.press(key)
        self.typed_in |= edited
        return edited

    def _confirm(self) -> None:
        # What is refused stays in the field, to be corrected or typed over.
        self.editor.offer(typed := self.editor.text.strip())
        self.give(*(self.values(typed) if typed else ()))


class RollPrompt(TypedPrompt):
    def __init__(self, view: QuestionView, answering: Answering, roll: Roll) -> None:
        super().__init__(view, answering)
        self.roll, self.editor = roll, LineEditor("", DICE)

    @property
    def title(self) -> str:
        return self.view.title

    def values(self, typed: str) -> list[int]:
        return typed_totals(self.roll, typed, in_a_run=self.view.to_come > 1)

    def _counter(self, palette: Palette) -> Text:
        view, typed = self.view, list[int]()
        if view.made + view.to_come < 2:
            return Text()
        with suppress(UserError):
            typed = self.values(self.editor.text) if self.editor.text.strip() else []
        done, whole = view.made + len(typed), view.made + view.to_come
        counter = Text(f"  {done}/{whole}", palette.key if done <= whole else palette.bad)
        note = listing(typed) if typed else say("ui.type_a_run") if view.to_come > 1 else ""
        return Text.assemble(counter, (f"  {note}", palette.muted))

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        view, lines = self.view, []
        entry = Text(f"{say('ui.roll_dice', dice=view.dice)} ", "bold")
        entry = Text.assemble(entry, self.editor.paint(width // 2, palette, least=5))
        if view.goal:
            entry.append(f"  {view.goal}", palette.key)
            lines = wrap(Text(view.working, palette.muted), width)
        if self.answering.shows_chance and view.chance is not None:
            entry.append(f"  {say('chance.succeeds', chance=percent(view.chance))}", palette.good)
        return [Text.assemble(entry, self._counter(palette)), *lines]


class NumberPrompt(TypedPrompt):
    def __init__(self, view: QuestionView, answering: Answering) -> None:
        super().__init__(view, answering)
        self.editor = LineEditor(str(view.default), DIGITS)

    def values(self, typed: str) -> list[int]:
        options = [value for value, _ in self.view.options]
        if (value := whole_number(typed)) is None or value not in options:
            raise UserError("wrong_number", value=typed, low=options[0], high=options[-1])
        return [value]

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        return [
            *wrap(Text(self.view.title, "bold"), width),
            self.editor.paint(12, palette, least=3),
        ]


class ChoicePrompt(QuestionPrompt):
    def __init__(self, view: QuestionView, answering: Answering) -> None:
        super().__init__(view, answering)
        # Picking a part has no default, so offer to let the app pick.
        by_the_app = [(None, say("command.app_rolls"))] if view.default is None else []
        self.choices: list[tuple[Value | None, str]] = [*by_the_app, *view.options]
        self.options = [value for value, _ in self.choices]
        self.cursor = self.options.index(view.default)
        # Number the hotkeys from 0, so that declining is 0 and a number is its own key.
        yes_or_no = [label for _, label in self.choices] == [say("word.no"), say("word.yes")]
        self.hotkeys = "ny" if yes_or_no else f"0{HOTKEYS}"[: len(self.options)]

    def _pick(self, number: int) -> None:
        self.give(*(() if (value := self.options[number]) is None else (value,)))

    def commands(self) -> Sequence[Command]:
        confirm = Command("enter", "confirm", partial(self._pick, self.cursor))
        return (
            confirm,
            *super().commands(),
            *steps({"left,up": -1, "right,down,tab": 1}, self._step),
        )

    def _step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.options)

    def type(self, key: Key) -> bool:
        if picks := len(key.name) == 1 and key.name in self.hotkeys:
            self._pick(self.hotkeys.index(key.name))
        return picks

    def click(self, what: str) -> None:
        # A second click of a double click must not answer the next question.
        question_id, _, number = what.partition(":")
        if question_id == self.view.id:
            self._pick(int(number))

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        pieces = []
        for number, (_, label) in enumerate(self.choices):
            here = number == self.cursor
            shown = (f"[{label}]", palette.cursor) if here else (f" {label} ", palette.plate)
            piece = Text.assemble((f"{self.hotkeys[number : number + 1]} ", palette.key), shown)
            pieces.append(clickable(piece, f"prompt:{self.view.id}:{number}"))
        return [*wrap(Text(self.view.title, "bold"), width), *flowed(pieces, width, 3, self.cursor)]


def question_prompt(asked: Question, view: QuestionView, answering: Answering) -> QuestionPrompt:
    if isinstance(asked, Roll) and view.dice:
        return RollPrompt(view, answering, asked)
    return (NumberPrompt if asked.name in _NUMBER_QUESTIONS else ChoicePrompt)(view, answering)
