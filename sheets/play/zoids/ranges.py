"""A weapon's arcs and range bands on the map, and the targets in them."""

from collections.abc import Callable
from functools import cache

from rules.engine import objections
from rules.frozen import replace
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.shooting import band
from rules.zoids.geometry import covers, map_bearing, sees, sensor_reach
from rules.zoids.map.hexes import Hex, distance
from rules.zoids.melee import Melee
from rules.zoids.state import Battle

TARGET = "!"
Band = tuple[str, int | None]
"""A hex's symbol, and its grade from 0 (best) to 2. A target's hex has no grade."""


def weapon_bands(battle: Battle, attack: Attack) -> Callable[[Hex], Band | None]:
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
    def band_at(place: Hex) -> Band | None:
        if place in targets:
            return TARGET, None
        if most and unit.at and distance(unit.at, place) > most:
            return None
        there = replace(unit, at=place, altitude=0)
        bearing = map_bearing(unit, there)
        if bearing is None or not covers(arcs, bearing):
            return None
        if melee:
            return "x", 0
        if battle.board and not sees(battle.board, unit, there):
            return None
        modifier = band(unit, bearing.distance).value - max(
            0, bearing.distance - sensor_reach(unit)
        )
        modifier -= max(0, weapon.min_range // unit.hex_scale - bearing.distance)
        return f"{modifier:+}" if modifier else "0", 1 - max(-1, modifier)

    return band_at
