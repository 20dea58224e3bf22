"""Marking a spot of a sheet by hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import Action
from rules.infinity.actions import SetTrooper
from rules.zoids.gm.corrections import SetPart, SetUnit, SetWeapon
from rules.zoids.pilot import Fate
from rules.zoids.state import Unit
from sheets.play.live.seating import HOLDS, ME
from sheets.play.live.sheet import LiveSheet, SheetChange
from sheets.problems import UserError


def _part(unit: Any, which: str, **values: Any) -> Action[Any]:
    return SetPart(unit=ME, part=unit.zoid.parts[int(which)].name, **values)


def _weapon(unit: Any, which: str, **values: Any) -> Action[Any]:
    return SetWeapon(unit=ME, weapon=unit.zoid.weapons[int(which)].name, **values)


_MARKS: dict[str, Callable[[Any, str, int], Action[Any]]] = {
    "armor": lambda unit, which, n: _part(unit, which, armor=n),
    "core": lambda unit, which, n: _part(unit, which, core=n),
    "weapon": lambda unit, which, n: _weapon(unit, which, ammo=n),
    "stat": lambda _, which, n: SetUnit(unit=ME, stats={which: n}),
    "spirit": lambda _, __, n: SetUnit(unit=ME, spirit_left=n),
    "fate": lambda _, __, n: SetUnit(unit=ME, fate=list(Fate)[n]),
    "hexes": lambda _, __, n: SetUnit(unit=ME, hexes=n),
    "down": lambda _, __, n: SetUnit(unit=ME, down=bool(n)),
    "altitude": lambda _, __, n: SetUnit(unit=ME, altitude=n, down=False if n else None),
    "wounds": lambda _, __, n: SetTrooper(unit=ME, wounds=n, killed=False if n else None),
    "killed": lambda unit, _, n: SetTrooper(unit=ME, killed=bool(n), wounds=max(0, unit.wounds)),
}


def marking(live: LiveSheet, key: str, value: int) -> SheetChange:
    spot, (kind, _, which) = live.view.spots.get(key), key.partition(":")
    if spot is None or spot.now is None:
        raise UserError("nothing_to_mark")
    if not 0 <= value <= spot.most:
        raise UserError("wrong_number", value=value, low=0, high=spot.most)
    if kind in ("hold", "attacks", "shots", "shrugged"):
        noted: dict[str, Any] = {f"{kind}_spent": spot.most - value}
        noted = {"hold": list(HOLDS)[value]} if kind == "hold" else noted
        noted = {"has_shrugged": bool(value)} if kind == "shrugged" else noted
        situation = replace(live.notes.situation, **noted)
        return SheetChange(notes=replace(live.notes, situation=situation))
    return SheetChange(_MARKS[kind](live.battle.units[ME], which, value))


def new_turn(live: LiveSheet) -> SheetChange:
    return SheetChange(notes=replace(live.notes, situation=live.notes.situation.on_a_new_turn()))


def wrecking(live: LiveSheet, key: str) -> SheetChange:
    """Wreck a part or destroy a weapon, or take that back."""
    unit, (kind, _, which) = live.battle.units[ME], key.partition(":")
    if not isinstance(unit, Unit) or kind not in ("armor", "core", "weapon"):
        raise UserError("nothing_to_wreck")
    if kind == "weapon":
        destroyed = unit.wear(unit.zoid.weapons[int(which)]).destroyed
        return SheetChange(_weapon(unit, which, destroyed=not destroyed))
    return SheetChange(_part(unit, which, wrecked=not unit.wrecked(unit.zoid.parts[int(which)])))
