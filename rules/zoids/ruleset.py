"""The tables, numbers and switches that a group may replace. Most defaults are in `data/`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from rules.bounds import Bounds, Count, Modifier, Price
from rules.frozen import replace
from rules.zoids.formulas import DEFAULT_FORMULAS, DEFAULT_PRICES, Formulas, ItemPrice
from rules.zoids.zoid import Arc, Part, PartKind, Quarter, Size, Zoid

CRITICAL = "critical"
WEAPON = "weapon"
NAMED_PART, TEXT = "part:", "text:"
"""Prefixes of table results that name one part, or that hold text for the GM."""


class ArmorWear(StrEnum):
    ABLATIVE = "ablative"
    ONE_PER_HIT = "one-per-hit"
    NONE = "none"


class KnockdownOn(StrEnum):
    LEGS = "legs"
    EVERY_HIT = "every-hit"


class AltitudeDistance(StrEnum):
    TARGET = "target"
    DIFFERENCE = "difference"


SpiritCost = Annotated[int, Bounds(1, 99)]
LocationTable = Mapping[str, tuple[str, ...]]
"""From a 2D6 total to the results to try in turn."""
CoreDamageTable = Mapping[str, Mapping[str, Mapping[str, Count | str]]]
"""By kind of part, then by 1D6: the values that are lost and by how much, and any `text`."""


@dataclass(frozen=True)
class Variant:
    """Tables for one body plan, one struck side, or both. An empty table overrides nothing."""

    plan: str = ""
    side: Quarter | None = None
    location: LocationTable = field(default_factory=dict)
    critical: LocationTable = field(default_factory=dict)
    core_damage: CoreDamageTable = field(default_factory=dict)

    def applies(self, plan: str, side: Quarter | None) -> bool:
        return self.plan.casefold() in ("", plan.casefold()) and self.side in (None, side)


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
    core_damage: CoreDamageTable
    name: str = ""
    kinds: Mapping[str, PartKind] = field(default_factory=dict)
    """The group's own kinds of part, and what each counts as."""
    variants: tuple[Variant, ...] = ()
    # These defaults are here, so that rule sets and battles stored without them open.
    declare_attacks: bool = False
    altitude_distance: AltitudeDistance = AltitudeDistance.TARGET
    climb_per_turn: Count = 0
    """0 sets no limit."""
    spirit_bonus: SpiritCost = 1
    spirit_reroll: SpiritCost = 1
    spirit_boost: SpiritCost = 1
    spirit_harden: SpiritCost = 1
    spirit_shrug_off: SpiritCost = 3
    spirit_help: SpiritCost = 1
    spirit_cover: SpiritCost = 2
    spirit_seize: SpiritCost = 2
    spirit_flee: SpiritCost = 3
    spirit_flee_slower: Count = 2
    spirit_encourage: SpiritCost = 2
    formulas: Formulas = field(default_factory=lambda: DEFAULT_FORMULAS)
    prices: Mapping[str, ItemPrice] = field(default_factory=lambda: DEFAULT_PRICES)
    base_points: Count = 10
    raise_by_one: Count = 3
    raise_by_two: Count = 7
    levels_per_bonus: Annotated[int, Bounds(1, 99)] = 2
    starting_money: Price = 30_000
    price_per_power: Price = 500
    """The catalogue price of a starter's weapon, per point of power."""
    sale_percent: Count = 50
    repair_armor: Price = 150
    repair_core: Price = 250
    repair_round: Price = 50
    force_tiny: Count = 1
    force_small: Count = 2
    force_medium: Count = 4
    force_large: Count = 8
    force_huge: Count = 16
    starting_points: Count = 50
    points_tiny: Count = 0
    points_small: Count = 0
    points_medium: Count = 0
    points_large: Count = 0
    points_huge: Count = 0
    core_tiny: Count = 12
    core_small: Count = 15
    core_medium: Count = 18
    core_large: Count = 20
    core_huge: Count = 26

    def for_size(self, number: str, size: Size) -> int:
        """A zoid's `force` points, the `points` that it costs its pilot, or its body's `core`."""
        found: int = getattr(self, f"{number}_{size}")
        return found

    def _fitting(self, zoid: Zoid, side: Quarter | None) -> list["Variant | RuleSet"]:
        """The tables that apply, most specific first. A body plan outranks a side."""
        if not self.variants:
            return [self]
        fitting = [variant for variant in self.variants if variant.applies(zoid.body_plan, side)]
        return [*sorted(fitting, key=lambda variant: (not variant.plan, not variant.side)), self]

    def table(self, name: str, zoid: Zoid, side: Quarter | None) -> LocationTable:
        """`location` or `critical`, for this zoid struck from that side."""
        tables: list[LocationTable] = [getattr(t, name) for t in self._fitting(zoid, side)]
        return next(filter(None, tables))

    def core_damage_rows(
        self, zoid: Zoid, part: Part, side: Quarter | None
    ) -> Mapping[str, Mapping[str, int | str]]:
        tables = [tables.core_damage for tables in self._fitting(zoid, side)]
        found = (t[kind] for kind in (part.own_kind, part.kind) for t in tables if kind in t)
        return next(found, {})

    def height_counted(self, shooters: int, targets: int) -> int:
        """What these two altitudes add to the distance of a shot."""
        by_gap = self.altitude_distance is AltitudeDistance.DIFFERENCE
        return abs(targets - shooters) if by_gap else targets

    def aim_modifier(self, part: Part) -> int:
        return self.aim.get(part.own_kind, self.aim[part.kind])

    def reading_of(self, zoid: Zoid) -> Zoid:
        """The zoid with its custom part kinds mapped to standard ones. The body never changes."""

        def counted(part: Part) -> Part:
            kind = part.kind if part.kind is PartKind.BODY else self.kinds.get(part.own_kind)
            return replace(part, kind=kind or part.kind)

        return replace(zoid, parts=tuple(map(counted, zoid.parts))) if self.kinds else zoid
