"""What differs between two states of a battle, one line for each value."""

from typing import Any

from sheets.battles.narration import unit_name
from sheets.battles.result import unit_result
from sheets.differences import changed_values, field_label, value_text
from sheets.wording import say

_WORDED = ("status", "fate")
_UNITS = ("pinned_by", "gripped_by")


def _figures(battle: Any, unit_id: str) -> dict[str, Any]:
    values = unit_result(battle.units[unit_id])
    values["fate"] = values.pop("pilot", None)
    values |= {key: say(f"{key}.{values[key]}") for key in _WORDED if values[key]}
    values |= {key: unit_name(battle, values[key]) for key in _UNITS if values.get(key)}
    return {**values.pop("parts", {}), **values.pop("stats", {}), **values}


def battle_differences(old: Any, new: Any) -> list[str]:
    lines = [f"{say('field.turn')}: {old.turn} -> {new.turn}"] if old.turn != new.turn else []
    for key, unit in {**old.units, **new.units}.items():
        if key not in old.units or key not in new.units:
            lines.append(
                f"{unit.name}: {say('change.added' if key in new.units else 'change.removed')}"
            )
            continue
        for path, before, after in changed_values(_figures(old, key), _figures(new, key)):
            place = " / ".join([unit.name, *map(field_label, path)])
            lines.append(f"{place}: {value_text(before)} -> {value_text(after)}")
    return lines
