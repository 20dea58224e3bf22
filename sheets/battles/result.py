"""A unit's state as plain data, as `play --json` gives it."""

from typing import Any

from rules.infinity import state as n3
from rules.zoids.design.fitting import as_switched
from rules.zoids.design.tuning import working_modifications
from rules.zoids.state import HoldKind, Unit
from rules.zoids.zoid import STATS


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
