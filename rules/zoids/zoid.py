"""A zoid's record sheet: its design and, separately, its damage and spent ammunition."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar

from rules.bounds import Bounds, Count, Modifier, Notes, Picture, Price, Sum, Weight
from rules.frozen import Remembering
from rules.zoids.modification import EquipmentWear, Modification

Rating = Annotated[int, Bounds(0, 999, usual=(0, 15))]
Amount = Annotated[int, Bounds(0, 999, usual=(0, 60))]
Speed = Annotated[int, Bounds(0, 999, usual=(0, 250))]
Allowance = Annotated[int, Bounds(0, 99, usual=(0, 6))]
Arc = Annotated[int, Bounds(1, 6)]

BODY_PLANS = ("four-legs", "two-legs", "flyer", "serpent", "many-legs")
FRONT_ARCS = (6, 1, 2)
RATINGS = (
    *("shooting_rating", "melee_rating", "mobility", "armor_rating"),
    *("load", "reaction", "sensors", "output"),
)
COMBAT_VALUES = (
    *("attack", "shooting", "evasion", "melee_power", "attacks"),
    *("shots", "acceleration", "top_speed", "jump", "sensor_range"),
)
AIR_SPEEDS = ("acceleration", "top_speed")
GROUND_SPEEDS = ("ground_acceleration", "ground_top_speed")
STATS = RATINGS + COMBAT_VALUES


class Size(StrEnum):
    TINY = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    HUGE = auto()

    def steps_above(self, other: "Size") -> int:
        return _SIZES.index(self) - _SIZES.index(other)


_SIZES = tuple(Size)


class Trait(StrEnum):
    FLYING = auto()
    HOVER = auto()
    CONSTRICTOR = auto()


class PartKind(StrEnum):
    HEAD = auto()
    BODY = auto()
    LEG = auto()
    ARM = auto()
    WING = auto()
    TAIL = auto()


class Side(StrEnum):
    LEFT = auto()
    RIGHT = auto()


class Quarter(StrEnum):
    """The side of a zoid that a blow comes from."""

    FRONT = auto()
    REAR = auto()
    LEFT = auto()
    RIGHT = auto()


class WeaponKind(StrEnum):
    MELEE = auto()
    RANGED = auto()


class Tag(StrEnum):
    FANG = "fang"
    CRUSHER_HORN = "crusher-horn"
    SMASH_TAIL = "smash-tail"
    MACHINE_GUN = "machine-gun"
    MISSILE = "missile"
    SOLID = "solid"
    AREA = "area"


@dataclass(frozen=True)
class Part:
    name: str
    kind: PartKind
    side: Side | None = None
    armor: Amount = 6
    core: Annotated[int, Bounds(0, 999, usual=(1, 60))] = 10
    id: str = ""
    own_kind: str = ""
    """A group's own kind of part, such as "fin". `kind` is then what it counts as."""


@dataclass(frozen=True)
class Weapon:
    name: str
    kind: WeaponKind = WeaponKind.MELEE
    part: str = ""
    """The name of the part that carries it."""
    accuracy: Annotated[int, Bounds(-99, 99, usual=(-5, 5))] = 0
    power: Amount = 5
    arcs: tuple[Arc, ...] = FRONT_ARCS
    weight: Weight = 2
    cost: Allowance = 1
    range: Count | None = None
    min_range: Count = 0
    ammo: Annotated[int, Bounds(0, 9999)] | None = None
    tags: tuple[Tag, ...] = ()
    id: str = ""
    price: Price = 0
    stowed: bool = False
    """Owned, but neither used nor weighed."""
    notes: Notes = ""


@dataclass(frozen=True)
class PartDamage:
    """Damage to a part, stored as losses so that it survives a change to the design."""

    armor_lost: Modifier = 0
    core_lost: Modifier = 0
    wrecked: bool = False


@dataclass(frozen=True)
class WeaponWear:
    destroyed: bool = False
    rounds_spent: Annotated[int, Bounds(-9999, 9999)] = 0


@dataclass(frozen=True)
class Condition:
    """A zoid's damage. Parts and weapons are keyed by id, and losses by the value's name."""

    parts: Mapping[str, PartDamage] = field(default_factory=dict)
    weapons: Mapping[str, WeaponWear] = field(default_factory=dict)
    losses: Mapping[str, Modifier] = field(default_factory=dict)
    modifications: Mapping[str, EquipmentWear] = field(default_factory=dict)


class _Index:
    """A zoid's parts and weapons by id and by name. Names win over ids, and earlier over later."""

    def __init__(self, parts: tuple[Part, ...], weapons: tuple[Weapon, ...]) -> None:
        self.parts = {p.id: p for p in parts[::-1]} | {p.name: p for p in parts[::-1]}
        self.weapons = {w.id: w for w in weapons[::-1]} | {w.name: w for w in weapons[::-1]}
        self.of_kinds: dict[tuple[PartKind, ...], list[Part]] = {}


@dataclass(frozen=True)
class Zoid(Remembering):
    kind: ClassVar[str] = "zoid"
    name: str
    id: str = ""
    size: Size = Size.MEDIUM
    traits: tuple[Trait, ...] = ()
    pilot: str = ""
    pilot_id: str = ""
    shooting_rating: Rating = 4
    melee_rating: Rating = 4
    mobility: Rating = 4
    armor_rating: Rating = 4
    load: Rating = 4
    reaction: Rating = 4
    sensors: Rating = 4
    output: Rating = 4
    attack: Rating = 7
    shooting: Rating = 7
    evasion: Rating = 7
    melee_power: Amount = 8
    attacks: Allowance = 2
    shots: Allowance = 1
    acceleration: Speed = 5
    top_speed: Speed = 10
    jump: Rating = 0
    sensor_range: Amount = 9
    notes: Notes = ""
    parts: tuple[Part, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    condition: Condition = field(default_factory=Condition)
    plan: str = ""
    """Its body plan, for a group's tables. If blank, it is inferred from the parts."""
    level: Count = 0
    experience: Sum = 0
    modifications: tuple[Modification, ...] = ()
    """The numbers above are the stock machine's. `tuning.tuned` adds these to them."""
    picture: Picture = ""
    ground_acceleration: Speed | None = None
    ground_top_speed: Speed | None = None
    """A flyer's, whose other two speeds are for the air. None leaves them to the formulas."""

    @property
    def body_plan(self) -> str:
        legs = len(self.parts_of(PartKind.LEG))
        if self.plan or self.parts_of(PartKind.WING):
            return self.plan or "flyer"
        by_legs = ((0, "serpent"), (2, "two-legs"), (4, "four-legs"))
        return next((plan for most, plan in by_legs if legs <= most), "many-legs")

    @property
    def body(self) -> Part:
        return self.parts_of(PartKind.BODY)[0]

    @property
    def _index(self) -> _Index:
        try:
            index: _Index = self._memo
        except AttributeError:
            index = self._remember(_Index(self.parts, self.weapons))
        return index

    def parts_of(self, *kinds: PartKind) -> list[Part]:
        known = self._index.of_kinds
        if kinds not in known:
            known[kinds] = [part for part in self.parts if part.kind in kinds]
        return known[kinds].copy()

    def find_part(self, key: str) -> Part | None:
        """The part with this name, or else with this id."""
        return self._index.parts.get(key)

    def find_weapon(self, key: str) -> Weapon | None:
        """The weapon with this name, or else with this id."""
        return self._index.weapons.get(key)

    def find_modification(self, key: str) -> Modification | None:
        """The modification with this name, or else with this id."""
        found = [own for own in self.modifications if key in (own.name, own.id)]
        return min(found, key=lambda own: own.name != key, default=None)

    def mount(self, weapon: Weapon) -> Part:
        return self.find_part(weapon.part) or self.body


def fitted(condition: Condition, zoid: Zoid) -> Condition:
    """The condition without entries for parts and weapons that the design no longer has."""
    parts, weapons = {part.id for part in zoid.parts}, {weapon.id for weapon in zoid.weapons}
    fittings = {modification.id for modification in zoid.modifications}
    return Condition(
        {key: damage for key, damage in condition.parts.items() if key in parts},
        {key: wear for key, wear in condition.weapons.items() if key in weapons},
        condition.losses,
        {key: wear for key, wear in condition.modifications.items() if key in fittings},
    )
