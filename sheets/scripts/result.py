"""The JSON result of a battle script."""

from collections.abc import Sequence
from typing import Any

from sheets.battles.result import unit_result
from sheets.scripts.player import Played


def result(battle: Any, played: Sequence[Played]) -> dict[str, Any]:
    rolls = [
        {
            "step": number,
            "unit": event.unit,
            "name": event.facts["check"],
            "target": event.facts.get("needs"),
            "roll": event.facts["roll"],
        }
        for number, step in enumerate(played, 1)
        for event in step.done.events
        if "roll" in event.facts
    ]
    units = {unit_id: unit_result(unit) for unit_id, unit in battle.units.items()}
    return {"turn": battle.turn, "units": units, "rolls": rolls}
