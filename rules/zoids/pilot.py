"""A pilot's record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar

from rules.bounds import Bounds, Count, Notes, Picture, Price, Sum, Weight

HIGHEST_VALUE = 99
Attribute = Annotated[int, Bounds(0, HIGHEST_VALUE, usual=(2, 10))]
Skill = Annotated[int, Bounds(0, HIGHEST_VALUE, usual=(2, 14))]

ATTRIBUTES = ("strength", "agility", "perception", "intellect", "spirit", "charm")
TARGETS = ("initiative", "piloting", "dodge", "gunnery", "command", "search")
PROFILE_HEADINGS = ("sex", "age", "personality", "looks", "background")
Points = Annotated[int, Bounds(-9999, 9999)]

_CHEAP = dict(zip(range(2, 11), (-25, -20, -15, -10, -5, 0, 5, 10, 25), strict=True))
_DEAR = dict(zip(range(2, 11), (-30, -25, -20, -15, -10, 0, 10, 25, 50), strict=True))
POINT_COSTS = dict(zip(ATTRIBUTES, (_CHEAP, _DEAR, _DEAR, _DEAR, _CHEAP, _CHEAP), strict=True))


class Fate(StrEnum):
    ABOARD = auto()
    EJECTED = auto()
    DEAD = auto()


@dataclass(frozen=True)
class PilotCondition:
    spirit_spent: Count = 0
    fate: Fate = Fate.ABOARD


@dataclass(frozen=True)
class Ability:
    """A special ability, or the level and the cost of a skill."""

    name: str
    level: Annotated[int, Bounds(0, 99)] = 0
    cost: Points = 0
    notes: Notes = ""
    id: str = field(default="", compare=False)


@dataclass(frozen=True)
class Belonging:
    """Personal gear that has a price or a weight."""

    name: str
    price: Price = 0
    weight: Weight = 0
    notes: Notes = ""
    id: str = field(default="", compare=False)


@dataclass(frozen=True)
class LedgerEntry:
    date: str = ""
    title: str = ""
    gm: str = ""
    experience: Sum = 0
    money: Sum = 0
    notes: Notes = ""
    id: str = field(default="", compare=False)
    """A row that lacks one is given one as it is read or stored."""


@dataclass(frozen=True)
class Pilot:
    kind: ClassVar[str] = "pilot"
    name: str
    id: str = ""
    player: str = ""
    strength: Attribute = 7
    agility: Attribute = 7
    perception: Attribute = 7
    intellect: Attribute = 7
    spirit: Attribute = 7
    charm: Attribute = 7
    initiative: Skill = 7
    piloting: Skill = 7
    dodge: Skill = 7
    gunnery: Skill = 7
    command: Skill = 7
    search: Skill = 7
    skills: Mapping[str, Skill] = field(default_factory=dict)
    gear: tuple[str, ...] = ()
    notes: Notes = ""
    extra: Mapping[str, Any] = field(default_factory=dict)
    condition: PilotCondition = field(default_factory=PilotCondition)
    level: Count = 0
    points: Points | None = None
    """The budget for attributes, abilities and the zoid's size, if the group uses one."""
    profile: Mapping[str, Notes] = field(default_factory=dict)
    secret_notes: Notes = ""
    abilities: tuple[Ability, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    belongings: tuple[Belonging, ...] = ()
    picture: Picture = ""

    @property
    def money(self) -> int:
        return sum(entry.money for entry in self.ledger)

    @property
    def experience(self) -> int:
        return sum(entry.experience for entry in self.ledger)

    @property
    def spirit_left(self) -> int:
        return max(0, self.spirit - self.condition.spirit_spent)


def point_cost(pilot: Pilot, attribute: str) -> int | None:
    """The point cost of an attribute. None for a value that the book does not price."""
    return POINT_COSTS[attribute].get(getattr(pilot, attribute))


def point_total(pilot: Pilot) -> int | None:
    costs = [point_cost(pilot, attribute) for attribute in ATTRIBUTES]
    return None if None in costs else sum(cost or 0 for cost in costs)
