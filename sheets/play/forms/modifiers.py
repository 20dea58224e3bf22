"""The GM's labelled +N or -N, and spirit spent beforehand."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.engine import Adjustment
from rules.events import State
from rules.zoids.checks import help_refusals
from rules.zoids.state import Battle
from sheets.battles.narration import unit_name
from sheets.forms import Asker, Item
from sheets.text import narrow
from sheets.wording import say

_MODIFIER = re.compile(r"([+-]\d{1,3})(?!\d)\s*(.*)")


def describe(battle: State, adjustment: Adjustment) -> str:
    check = say(f"roll.{adjustment.roll}")
    return say("ask.roll", unit=unit_name(battle, adjustment.unit), check=check)


def _helpers(battle: State, unit_id: str) -> list[Item[str | None]]:
    if not isinstance(battle, Battle):
        return []
    unit = battle.units[unit_id]
    return [
        Item(ally.id, ally.name)
        for ally in battle.allies_of(unit)
        if ally.spirit >= battle.rules.spirit_help and not any(help_refusals(unit, ally))
    ]


def ask_modifier(
    ask: Asker, battle: State, sign: str, subjects: Sequence[Adjustment]
) -> Adjustment | None:
    """Ask for a modifier on one of `subjects`, likeliest first. With no `sign` it is optional."""
    typed = ask.text("modifier", sign, required=bool(sign))
    match = _MODIFIER.fullmatch(narrow(typed))
    if match is None and typed:
        ask.reject(say("ui.modifier_form"))
    subject = ask.pick("applies_to", [Item(s, describe(battle, s)) for s in subjects])
    if match is None:
        return None
    value, has_spirit = int(match[1]), getattr(battle.units[subject.unit], "spirit", 0) > 0
    if value > 0 and has_spirit and subject.roll != "damage" and ask.yes("with_spirit"):
        return replace(subject, spirit=value)
    if value == 1 and subject.roll != "damage" and (helpers := _helpers(battle, subject.unit)):
        helper = ask.pick("helper", [Item[str | None](None, say("word.nobody")), *helpers])
        if helper:
            return replace(subject, helper=helper)
    return replace(subject, value=value, label=match[2])
