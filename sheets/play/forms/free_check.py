"""The form of a free check, for one unit or for several that are marked."""

from collections.abc import Sequence
from typing import Any

from rules.free_check import AnyFreeCheck
from sheets.forms import Asker, Item
from sheets.play.plans import Plan
from sheets.wording import listing, say


def ask_marked(ask: Asker, battle: Any, marked: Sequence[str]) -> list[str]:
    """List the marked units in a remark, not a field, and return their ids."""
    ask.remarks.append(say("hint.marked", names=listing(battle.units[u].name for u in marked)))
    return list(marked)


def ask_free_check(
    ask: Asker,
    battle: Any,
    kind: type[AnyFreeCheck[Any]],
    units: Sequence[str],
    values: Sequence[Item[str]],
) -> Plan:
    if len(units) > 1:
        ask_marked(ask, battle, units)
    items: list[Item[Any]] = [*values, Item(None, say("form.plain_dice"))]
    value = ask.pick("against", items)
    usual = kind(units=()).plain_roll("").count
    count = usual if value else ask.number("dice_count", usual, 1, 6)
    modifier = ask.number("modifier#number", 0, -999)
    ask.fields[-1].hint = ""
    check = kind(
        units=tuple(units),
        value=value,
        modifier=modifier,
        count=None if count == usual else count,
        reason=ask.text("reason", required=False),
    )
    return [check]
