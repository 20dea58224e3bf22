"""The prompt for the roll or the choice that an action is waiting on."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rich.text import Text

from app.combat.modifiers import modifier_form
from app.drawing import clickable, flowed, wrap
from app.look import Palette
from app.page import Command
from app.prompts.base import Key, Prompt
from app.prompts.fields import HOTKEYS
from rules.engine import Adjustment
from rules.events import State
from rules.questions import Choice, Question, Roll, Value
from sheets.battles.dice import dice_name, typed_total
from sheets.battles.narration import choice_title, equation, option_label, roll_title
from sheets.chances import percent
from sheets.problems import UserError
from sheets.text import narrow, whole_number
from sheets.wording import say

_NUMBER_QUESTIONS = ("distance", "stopped_after")


class Answering(Protocol):
    """Where the answers go."""

    def give(self, value: Value | None) -> None: ...
    def adjust(self, adjustment: Adjustment) -> None: ...
    def take_back(self) -> None: ...
    def cancel(self) -> None: ...


def chance_note(roll: Roll, palette: Palette) -> Text:
    chance = roll.chance
    words = "" if chance is None else f"  {say('chance.succeeds', chance=percent(chance))}"
    return Text.assemble((words, palette.good))


class QuestionPrompt(Prompt):
    def __init__(self, battle: State, question: Question, answering: Answering) -> None:
        self.battle, self.question, self.answering = battle, question, answering
        self.typed = ""

    def press(self, key: Key) -> bool:
        if key.name == "escape":
            self.answering.cancel()
        elif key.name == "backspace" and not self.typed:
            self.answering.take_back()
        elif key.name == "backspace":
            self.typed = self.typed[:-1]
        else:
            return self.answer_with(key)
        return True

    def answer_with(self, key: Key) -> bool:
        raise NotImplementedError

    def hints(self) -> Sequence[Command]:
        return [*super().hints(), Command("backspace", "take_back")]


class RollPrompt(QuestionPrompt):
    shows_chance = True

    def __init__(
        self,
        battle: State,
        roll: Roll,
        answering: Answering,
        damages: Sequence[Adjustment],
        open_prompt: Callable[[Prompt], None],
    ) -> None:
        super().__init__(battle, roll, answering)
        self.roll, self._open = roll, open_prompt
        own = [Adjustment(roll.unit, roll.name, nth=roll.nth)] if roll.terms is not None else []
        self._subjects = [*own, *damages]

    def answer_with(self, key: Key) -> bool:
        if key.name == "enter":
            typed, self.typed = self.typed.strip(), ""
            total = typed_total(self.roll, typed) if typed else None
            self.typed = typed  # It stays if the disk refuses.
            self.answering.give(total)
        elif key.name in ("plus", "minus") and not self.typed and self._subjects:
            sign = "+" if key.name == "plus" else "-"
            self._open(modifier_form(self.battle, sign, self._subjects, self.answering.adjust))
        elif key.name == "s" and self._may_spend_spirit():
            roll = self.roll
            self.answering.adjust(Adjustment(roll.unit, roll.name, spirit=1, nth=roll.nth))
        elif key.text and (self.typed or narrow(key.text).isdigit()):
            self.typed = (self.typed + narrow(key.text))[:20]
        else:
            return False
        return True

    def _may_spend_spirit(self) -> bool:
        spirit: int = getattr(self.battle.units[self.roll.unit], "spirit", 0)
        return self.roll.terms is not None and spirit > 0 and not self.typed

    def hints(self) -> Sequence[Command]:
        hints = [Command("enter", "confirm" if self.typed else "app_rolls")]
        hints += [Command("plus", "modifier")] if self._subjects else []
        hints += [Command("s", "spirit")] if self._may_spend_spirit() else []
        return [*hints, *super().hints()[:0:-1]]

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        title = Text(roll_title(self.battle, self.roll), palette.title)
        if self.roll.terms is not None:
            title.append(f"  {equation(self.roll.terms)}", f"not bold {palette.text}")
        faces = [
            Text.assemble((f"{n} ", palette.key), face) for n, face in enumerate(self.roll.faces, 1)
        ]
        entry = Text.assemble(
            say("ui.roll_dice", dice=dice_name(self.roll)),
            " ",
            (f"[{self.typed}_]", palette.cursor),
            chance_note(self.roll, palette) if self.shows_chance else "",
        )
        return [*wrap(title, width), *flowed(faces, width, max(1, height - 4)), entry]


class NumberPrompt(QuestionPrompt):
    question: Choice

    def answer_with(self, key: Key) -> bool:
        if key.name == "enter":
            typed, self.typed = self.typed, ""
            value = whole_number(typed) if typed else self.question.default
            if value is None or not self.question.accepts(value):
                options = self.question.options
                raise UserError("wrong_number", value=typed, low=options[0], high=options[-1])
            self.typed = typed
            self.answering.give(value)
        elif narrow(key.text).isdigit():
            self.typed = (self.typed + narrow(key.text))[:6]
        else:
            return False
        return True

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        title = Text(choice_title(self.battle, self.question), palette.title)
        return [
            *wrap(title, width),
            Text(f"[{self.typed or self.question.default}]", palette.cursor),
        ]


class ChoicePrompt(QuestionPrompt):
    def __init__(
        self, battle: State, choice: Choice, answering: Answering, options: Sequence[Value]
    ) -> None:
        super().__init__(battle, choice, answering)
        self.choice, self.options = choice, options
        self.cursor = options.index(choice.default)
        # A number is its own key, and declining is 0.
        yes_or_no = tuple(options) == (0, 1) and choice.name != "acrobatic"
        self.hotkeys = "ny" if yes_or_no else f"0{HOTKEYS}"[: len(options)]

    def answer_with(self, key: Key) -> bool:
        if key.name in ("left", "right", "up", "down", "tab"):
            self.cursor = (self.cursor + (-1 if key.name in ("left", "up") else 1)) % len(
                self.options
            )
        elif key.name == "enter":
            self.answering.give(self.options[self.cursor])
        elif len(key.name) == 1 and key.name in self.hotkeys:
            self.answering.give(self.options[self.hotkeys.index(key.name)])
        else:
            return False
        return True

    def click(self, what: str) -> None:
        self.answering.give(self.options[int(what)])

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        pieces = []
        for number, option in enumerate(self.options):
            label = option_label(self.battle, self.choice, option)
            shown = (
                (f"[{label}]", palette.cursor)
                if number == self.cursor
                else (f" {label} ", palette.plate)
            )
            piece = Text.assemble((f"{self.hotkeys[number : number + 1]} ", palette.key), shown)
            pieces.append(clickable(piece, f"prompt:{number}"))
        title = wrap(Text(choice_title(self.battle, self.choice), palette.title), width)
        return [*title, *flowed(pieces, width, 3, self.cursor)]


def choice_prompt(
    battle: State, choice: Choice, answering: Answering, options: Sequence[Value]
) -> QuestionPrompt:
    if choice.name in _NUMBER_QUESTIONS:
        return NumberPrompt(battle, choice, answering)
    return ChoicePrompt(battle, choice, answering, options)
