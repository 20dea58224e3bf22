"""The GM's labelled +N or -N, and spirit spent beforehand."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.prompts.fields import Asker, Item
from app.prompts.form import Form
from rules.engine import Adjustment
from rules.events import State
from sheets.battles.narration import unit_name
from sheets.text import narrow
from sheets.wording import say

_MODIFIER = re.compile(r"([+-]\d{1,3})(?!\d)\s*(.*)")


def describe(battle: State, adjustment: Adjustment) -> str:
    check = say(f"roll.{adjustment.roll}")
    return say("ask.roll", unit=unit_name(battle, adjustment.unit), check=check)


def modifier_form(
    battle: State, sign: str, subjects: Sequence[Adjustment], submit: Callable[[Adjustment], object]
) -> Form[Adjustment]:
    """`subjects` are what it might go on, the likeliest first."""

    def build(ask: Asker) -> Adjustment:
        match = _MODIFIER.fullmatch(narrow(ask.text("modifier", sign)))
        if match is None:
            ask.reject(say("ui.modifier_form"))
        value, label = (int(match[1]), match[2]) if match else (0, "")
        subject = ask.pick("applies_to", [Item(s, describe(battle, s)) for s in subjects])
        has_spirit = getattr(battle.units[subject.unit], "spirit", 0) > 0
        if value > 0 and has_spirit and subject.roll != "damage" and ask.yes("with_spirit"):
            return replace(subject, spirit=value)
        return replace(subject, value=value, label=label)

    form = Form(say("command.modifier"), build, submit)
    form.keep_typing()
    return form
