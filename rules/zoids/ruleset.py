"""The tables, numbers and switches that a group may replace. The defaults are in `data/`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rules.bounds import Bounds, Count, Modifier
from rules.zoids.zoid import Arc

CRITICAL = "critical"
WEAPON = "weapon"


class ArmorWear(StrEnum):
    ABLATIVE = "ablative"
    ONE_PER_HIT = "one-per-hit"
    NONE = "none"


class KnockdownOn(StrEnum):
    LEGS = "legs"
    EVERY_HIT = "every-hit"


LocationTable = Mapping[str, tuple[str, ...]]
"""From a 2D6 total to the results to try in turn."""


@dataclass(frozen=True)
class RuleSet:
    armor_wear: ArmorWear
    knockdown_on: KnockdownOn
    core_damage_table: bool
    large_hexes: bool
    rear_arcs: tuple[Arc, ...]
    down_attack: Modifier
    down_dodge: Modifier
    crash_per_altitude: Count
    taking_aim_cap: Count
    weapon_hit_up_to: Annotated[int, Bounds(0, 6)]
    harassed_holder: Modifier
    aim: Mapping[str, Modifier]
    location: LocationTable
    critical: LocationTable
    core_damage: Mapping[str, Mapping[str, Mapping[str, Count]]]
    """By kind of part, then by 1D6: the values that are lost, and by how much."""

    def is_critical(self, roll: int) -> bool:
        return CRITICAL in self.location[str(roll)]
