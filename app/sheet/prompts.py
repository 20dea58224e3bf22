"""The sheet view's own prompts: a number typed over a value, and a roll of real dice."""

from collections.abc import Callable
from functools import partial

from app.ui.prompts.base import Prompt
from app.ui.prompts.form import Form
from app.ui.prompts.questions import Answering, question_prompt
from rules.questions import Roll
from sheets.forms import Asker
from sheets.play.live.sheet import LiveSheet
from sheets.play.live.view import Spot
from sheets.play.viewing import roll_view
from sheets.wording import say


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


def ask_roll(
    live: LiveSheet, roll: Roll, carry_on: Callable[[Callable[[], object]], None]
) -> Prompt:
    def give(rolled: int | None = None) -> None:
        carry_on(partial(live.give, rolled))
        prompt.close()

    def cancel() -> None:
        live.cancel()
        prompt.close()

    prompt = question_prompt(roll, roll_view(live.battle, roll, "roll"), Answering(give, cancel))
    return prompt
