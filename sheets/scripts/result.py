"""The JSON result of a battle script."""

from collections.abc import Sequence
from typing import Any

from rules.infinity import state as n3
from rules.zoids.fitting import as_switched
from rules.zoids.state import HoldKind, Unit
from rules.zoids.tuning import working_modifications
from rules.zoids.zoid import STATS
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


def unit_result(unit: Unit | n3.Unit) -> dict[str, Any]:
    return _zoid(unit) if isinstance(unit, Unit) else _trooper(unit)


def _trooper(unit: n3.Unit) -> dict[str, Any]:
    return {
        "name": unit.name,
        "team": unit.team,
        "status": unit.health.value,
        "wounds": unit.wounds,
        "isolated": unit.isolated,
        "immobilized": unit.immobilized,
        "contacts": list(unit.contacts),
    }


def _equipment(unit: Unit) -> dict[str, bool]:
    """Whether each modification is working."""
    working = working_modifications(sheet := as_switched(unit))
    return {own.name: own in working for own in sheet.modifications}


def _zoid(unit: Unit) -> dict[str, Any]:
    weapons = unit.zoid.weapons
    return {
        "name": unit.name,
        "team": unit.team,
        "status": unit.status.value,
        "pilot": unit.fate.value,
        "down": unit.down,
        "parts": {
            part.name: {
                "armor": unit.armor(part),
                "core": unit.core(part),
                "wrecked": unit.wrecked(part),
            }
            for part in unit.zoid.parts
        },
        "destroyed_weapons": [weapon.name for weapon in weapons if unit.wear(weapon).destroyed],
        "pinned_by": unit.held_by(HoldKind.PIN),
        "gripped_by": unit.held_by(HoldKind.GRIP),
        "stats": {stat: unit.stat(stat) for stat in STATS},
        "ammo": {weapon.name: unit.ammo(weapon) for weapon in weapons if weapon.ammo is not None},
        **({"equipment": _equipment(unit)} if unit.sheet.modifications else {}),
        "altitude": unit.altitude,
        "speed": unit.speed,
        "spirit": unit.spirit,
        **({"radar": "passive"} if unit.passive_radar else {}),
        **({"at": list(unit.at), "facing": unit.facing} if unit.at else {}),
    }
