"""The prompt for the roll or the choice that an action is waiting on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rich.text import Text

from app.combat.action_form import ModifierForm
from app.commands import KeyHint
from app.drawing import clickable, flowed, wrap
from app.prompts.base import Key, Prompt
from app.prompts.line_editor import DICE, DIGITS, LineEditor
from app.theme import Palette
from rules.engine import Adjustment
from rules.questions import Roll, Value
from sheets.battles.dice import typed_totals
from sheets.chances import percent
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.forms.fields import HOTKEYS
from sheets.play.view import QuestionView
from sheets.problems import UserError
from sheets.text import whole_number
from sheets.wording import listing, say

_NUMBER_QUESTIONS = ("distance", "stopped_after")
_TAKE_BACK = "<"


class QuestionPrompt(Prompt):
    def __init__(
        self, play: Controller[Any], view: QuestionView, take_back: Callable[[], None]
    ) -> None:
        self.play, self.view, self._take_back = play, view, take_back
        self.typed_in = False
        """From then on Backspace only edits, so that one too many cannot change the past."""

    @property
    def title(self) -> str:
        return self.view.title

    def give(self, *values: Value) -> None:
        self.play.answer(GM, self.view.id, *values)

    def press(self, key: Key) -> bool:
        if key.name == "escape":
            self.play.cancel(GM)
        elif key.name == _TAKE_BACK or (key.name == "backspace" and not self.typed_in):
            self._take_back()
        else:
            return self.answer_with(key)
        return True

    def answer_with(self, key: Key) -> bool:
        raise NotImplementedError

    def hints(self) -> Sequence[KeyHint]:
        back = KeyHint(_TAKE_BACK if self.typed_in else "backspace", "take_back")
        return [*super().hints(), back]


class TypedPrompt(QuestionPrompt):
    editor: LineEditor

    def values(self, typed: str) -> list[int]:
        raise NotImplementedError

    def answer_with(self, key: Key) -> bool:
        if key.name != "enter":
            edited = self.editor.press(key)
            self.typed_in |= edited
            return edited
        # What is refused stays in the field, to be corrected or typed over.
        self.editor.offer(typed := self.editor.text.strip())
        self.give(*(self.values(typed) if typed else ()))
        return True


class RollPrompt(TypedPrompt):
    def __init__(
        self,
        play: Controller[Any],
        view: QuestionView,
        take_back: Callable[[], None],
        roll: Roll,
        open_prompt: Callable[[Prompt], None],
    ) -> None:
        super().__init__(play, view, take_back)
        assert play.half_done
        self.roll, self._open, self.editor = roll, open_prompt, LineEditor("", DICE)
        self.shows_chance = True
        own = [Adjustment(roll.unit, roll.name, nth=roll.nth)] if roll.terms is not None else []
        self._subjects = [*own, *play.damage_subjects(play.half_done)]

    def values(self, typed: str) -> list[int]:
        return typed_totals(self.roll, typed, in_a_run=self.view.to_come > 1)

    def _adjust(self, adjustment: Adjustment) -> None:
        self.play.adjust(GM, self.view.id, adjustment)

    def answer_with(self, key: Key) -> bool:
        if key.name in ("plus", "minus") and self._is_blank and self._subjects:
            sign = "+" if key.name == "plus" else "-"
            waiting = self.play.waiting
            self._open(
                ModifierForm(
                    self.play.battle,
                    sign,
                    self._subjects,
                    self._adjust,
                    lambda: self.play.waiting is waiting,
                )
            )
        elif key.name == "s" and self._may_spend_spirit():
            self._adjust(Adjustment(self.roll.unit, self.roll.name, spirit=1, nth=self.roll.nth))
        else:
            return super().answer_with(key)
        return True

    @property
    def _is_blank(self) -> bool:
        return not self.editor.text or self.editor.replaces

    def _may_spend_spirit(self) -> bool:
        spirit: int = vars(self.play.battle.units[self.roll.unit]).get("spirit", 0)
        return self.roll.terms is not None and spirit > 0 and self._is_blank

    def hints(self) -> Sequence[KeyHint]:
        hints = [KeyHint("enter", "confirm" if self.editor.text else "app_rolls")]
        hints += [KeyHint("plus", "modifier")] if self._subjects else []
        hints += [KeyHint("s", "spirit")] if self._may_spend_spirit() else []
        return [*hints, *super().hints()[:0:-1]]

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
        if self.shows_chance and view.chance is not None:
            entry.append(f"  {say('chance.succeeds', chance=percent(view.chance))}", palette.good)
        return [Text.assemble(entry, self._counter(palette)), *lines]


class NumberPrompt(TypedPrompt):
    def __init__(
        self, play: Controller[Any], view: QuestionView, take_back: Callable[[], None]
    ) -> None:
        super().__init__(play, view, take_back)
        self.editor = LineEditor(str(view.default), DIGITS)

    def values(self, typed: str) -> list[int]:
        options = [value for value, _ in self.view.options]
        if (value := whole_number(typed)) is None or value not in options:
            raise UserError("wrong_number", value=typed, low=options[0], high=options[-1])
        return [value]

    @property
    def title(self) -> str:
        return say("ui.question")

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        return [
            *wrap(Text(self.view.title, "bold"), width),
            self.editor.paint(12, palette, least=3),
        ]


class ChoicePrompt(QuestionPrompt):
    def __init__(
        self, play: Controller[Any], view: QuestionView, take_back: Callable[[], None]
    ) -> None:
        super().__init__(play, view, take_back)
        # Picking a part has no default: left to itself, the app picks.
        by_the_app = [(None, say("command.app_rolls"))] if view.default is None else []
        self.choices: list[tuple[Value | None, str]] = [*by_the_app, *view.options]
        self.options = [value for value, _ in self.choices]
        self.cursor = self.options.index(view.default)
        # A number is its own key, and declining is 0.
        yes_or_no = [label for _, label in self.choices] == [say("word.no"), say("word.yes")]
        self.hotkeys = "ny" if yes_or_no else f"0{HOTKEYS}"[: len(self.options)]

    @property
    def title(self) -> str:
        return say("ui.question")

    def _pick(self, number: int) -> None:
        self.give(*(() if (value := self.options[number]) is None else (value,)))

    def answer_with(self, key: Key) -> bool:
        if key.name in ("left", "right", "up", "down", "tab"):
            step = -1 if key.name in ("left", "up") else 1
            self.cursor = (self.cursor + step) % len(self.options)
        elif key.name == "enter":
            self._pick(self.cursor)
        elif len(key.name) == 1 and key.name in self.hotkeys:
            self._pick(self.hotkeys.index(key.name))
        else:
            return False
        return True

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


def question_prompt(
    play: Controller[Any],
    view: QuestionView,
    take_back: Callable[[], None],
    open_prompt: Callable[[Prompt], None],
) -> QuestionPrompt:
    assert play.waiting and play.half_done
    asked = play.waiting.question
    prompt: QuestionPrompt
    if isinstance(asked, Roll) and view.dice:
        prompt = RollPrompt(play, view, take_back, asked, open_prompt)
    else:
        kind = NumberPrompt if asked.name in _NUMBER_QUESTIONS else ChoicePrompt
        prompt = kind(play, view, take_back)
    prompt.watched = next((s.unit for s in play.damage_subjects(play.half_done)), asked.unit)
    return prompt
