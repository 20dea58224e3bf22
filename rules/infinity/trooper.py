"""A trooper's record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar

from rules.bounds import Bounds, Count, Notes

Attribute = Annotated[int, Bounds(0, 99, usual=(0, 30))]
Protection = Annotated[int, Bounds(0, 99, usual=(0, 12))]
Level = Annotated[int, Bounds(0, 9)]

ATTRIBUTES = ("cc", "bs", "ph", "wip", "arm", "bts", "wounds", "base")
PH = "PH"
DOGGED, NO_WOUND_INCAPACITATION = "dogged", "no-wound-incapacitation"


class Reach(StrEnum):
    CC = auto()
    BS = auto()


@dataclass(frozen=True)
class Armament:
    name: str
    kind: Reach = Reach.CC
    burst: Annotated[int, Bounds(1, 12, usual=(1, 6))] = 1
    damage: Annotated[int, Bounds(0, 99)] | str = PH
    """A number, or "PH" with any difference, as in "PH-1"."""
    ammo: tuple[str, ...] = ("N",)
    """The kinds of ammunition on offer. One may combine several, as in "AP+DA"."""
    id: str = ""


BARE_HANDS = Armament("", damage="PH-2")


@dataclass(frozen=True)
class TrooperCondition:
    wounds_lost: Count = 0
    dead: bool = False


@dataclass(frozen=True)
class Trooper:
    kind: ClassVar[str] = "trooper"
    name: str
    id: str = ""
    player: str = ""
    type: str = ""
    mov: str = "4-4"
    cc: Attribute = 13
    bs: Attribute = 11
    ph: Attribute = 10
    wip: Attribute = 13
    arm: Protection = 1
    bts: Protection = 0
    wounds: Annotated[int, Bounds(1, 20, usual=(1, 4))] = 1
    structure: bool = False
    base: Annotated[int, Bounds(1, 999, usual=(25, 70))] = 25
    skills: Mapping[str, Level] = field(default_factory=dict)
    weapons: tuple[Armament, ...] = ()
    notes: Notes = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    condition: TrooperCondition = field(default_factory=TrooperCondition)

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def find_weapon(self, key: str) -> Armament | None:
        """The weapon with this name, or else with this id."""
        found = [weapon for weapon in self.weapons if key and key in (weapon.name, weapon.id)]
        return min(found, key=lambda weapon: weapon.name != key, default=None)
