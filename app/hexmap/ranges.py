"""A weapon's arcs and range bands on the map, and the targets in them."""

from collections.abc import Callable
from functools import cache

from app.hexmap.drawing import Tint
from app.theme import Palette
from rules.engine import objections
from rules.frozen import replace
from rules.zoids.attack import Attack
from rules.zoids.geometry import covers, map_bearing, sees, sensor_reach
from rules.zoids.hexes import Hex
from rules.zoids.melee import Melee
from rules.zoids.shooting import band
from rules.zoids.state import Battle


def weapon_tint(battle: Battle, attack: Attack, palette: Palette) -> Callable[[Hex], Tint | None]:
    unit, weapon = attack.actor(battle), attack.arms(battle)
    melee = isinstance(attack, Melee)
    arcs = attack.arcs(battle) if isinstance(attack, Melee) else weapon.arcs
    most = 1 if melee else None if weapon.range is None else weapon.range // unit.hex_scale
    aimed = (
        (enemy, replace(attack, target=enemy.id, targets=(), aim=None, aim_weapon=None))
        for enemy in battle.enemies_of(unit)
    )
    targets = {enemy.at for enemy, at_it in aimed if not objections(battle, at_it)}

    @cache
    def tint(place: Hex) -> Tint | None:
        if place in targets:
            return "!", ""
        there = replace(unit, at=place, altitude=0)
        bearing = map_bearing(unit, there)
        if (
            bearing is None
            or not covers(arcs, bearing)
            or bearing.distance > (most or bearing.distance)
        ):
            return None
        if melee:
            return "x", palette.washes[0]
        if battle.board and not sees(battle.board, unit, there):
            return None
        modifier = band(unit, bearing.distance).value - max(
            0, bearing.distance - sensor_reach(unit)
        )
        modifier -= max(0, weapon.min_range // unit.hex_scale - bearing.distance)
        return f"{modifier:+}" if modifier else "0", palette.washes[1 - max(-1, modifier)]

    return tint
