"""A modification or a piece of equipment: one entry of the list on top of a stock zoid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from rules.bounds import Bounds, Count, Notes, Price, Weight

PART_NUMBERS = ("armor", "core")
WEAPON_NUMBERS = ("accuracy", "power", "range", "min_range", "ammo", "cost", "weight")
RANGE_PERCENT = "range_percent"
"""A change by a share of the range of whichever weapon the modification is on."""
WEAPON_CHANGES = (*WEAPON_NUMBERS, RANGE_PERCENT)
G_TOLERANCE, CAPACITY = "g_tolerance", "capacity"
Difference = Annotated[int | float, Bounds(-9999, 9999, tenths=True)]


class ModificationKind(StrEnum):
    MODIFICATION = auto()
    EQUIPMENT = auto()


@dataclass(frozen=True)
class Modification:
    name: str
    kind: ModificationKind = ModificationKind.MODIFICATION
    changes: Mapping[str, Difference] = field(default_factory=dict)
    part: str = ""
    """The name of the one part whose armor or core it changes. Blank for every part."""
    weapon: str = ""
    """The name of the weapon whose numbers it changes."""
    points: Annotated[int, Bounds(-999, 999)] = 0
    price: Price = 0
    weight: Weight = 0
    active: bool = True
    level: Count = 0
    """The zoid level at which this was earned as a bonus; 0 if it is not a level bonus."""
    notes: Notes = ""
    id: str = ""


@dataclass(frozen=True)
class EquipmentWear:
    destroyed: bool = False
