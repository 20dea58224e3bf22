"""The sheet view's own prompts: a number typed over a value, and a roll of real dice."""

from collections.abc import Callable, Sequence
from functools import partial

from app.commands import KeyHint
from app.prompts.form import Form
from rules.questions import Roll
from sheets.battles.dice import dice_name, typed_total
from sheets.battles.goals import goal_of
from sheets.battles.narration import roll_title
from sheets.live.sheet import LiveSheet
from sheets.live.view import Spot
from sheets.play.forms.fields import Asker
from sheets.problems import UserError
from sheets.wording import listing, say


def ask_number(spot: Spot, typed: str, mark: Callable[[int], object]) -> Form[int]:
    def build(ask: Asker) -> int:
        return ask.number(
            "new_value",
            spot.now or 0,
            0,
            spot.most,
            label=say("field.ammo") if spot.figures else spot.label,
        )

    form = Form(spot.label, build, mark, {"new_value": typed} if typed else None)
    if typed:
        form.keep_typing()
    return form


class _RollForm(Form[int | None]):
    def hints(self) -> Sequence[KeyHint]:
        enter = KeyHint("enter", "confirm" if any(self.entered.values()) else "app_rolls")
        return enter, KeyHint("escape", "cancel")


def ask_roll(
    live: LiveSheet, roll: Roll, carry_on: Callable[[Callable[[], object]], None]
) -> Form[int | None]:
    def build(ask: Asker) -> int | None:
        typed = ask.text("dice", required=False)
        ask.fields[-1].label = say("ui.roll_dice", dice=dice_name(roll))
        if roll.faces:
            ask.remarks.append(listing(f"{n} {face}" for n, face in enumerate(roll.faces, 1)))
        if goal := goal_of(roll):
            ask.remarks += [goal.text, goal.working]
        try:
            return typed_total(roll, typed) if typed else None
        except UserError as error:
            ask.reject(str(error))
            return None

    def give(rolled: int | None) -> None:
        carry_on(partial(live.give, rolled))

    return _RollForm(roll_title(live.battle, roll), build, give, cancel=live.cancel)
