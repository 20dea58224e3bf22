"""A counter comes after the attack that it answers, so that attack counts for it at once."""

from collections.abc import Mapping
from typing import Any

from rules.events import differences
from rules.frozen import replace
from rules.zoids.state import Unit


def as_it_counters(unit: Unit) -> Unit:
    """The unit with that attack, and no other of this turn, entered in its opening snapshot."""
    opening, before = unit.opening, unit.turn.before_attack
    if opening is None or before is None:
        return unit
    changes = differences(before, unit.as_opening())
    harm = {
        name: _with_changes(getattr(opening.condition, name), getattr(before.condition, name), now)
        for name, now in differences(before.condition, unit.condition).items()
    }
    changes["condition"] = replace(opening.condition, **harm)
    return replace(unit, opening=replace(opening, **changes))


def _with_changes(
    onto: Mapping[str, Any], before: Mapping[str, Any], now: Mapping[str, Any]
) -> dict[str, Any]:
    return {**onto, **{key: value for key, value in now.items() if before.get(key) != value}}
