"""A battle and its units, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from rules.bounds import Count
from rules.frozen import Remembering, replace
from rules.terms import Changed
from rules.zoids.formulas import DEFAULT_FORMULAS, Formulas, ground_speeds
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex
from rules.zoids.pilot import Fate, Pilot, PilotCondition
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import (
    AIR_SPEEDS,
    Arc,
    Condition,
    Part,
    PartDamage,
    PartKind,
    Trait,
    Weapon,
    WeaponWear,
    Zoid,
)

_NEED_LIMBS = ("acceleration", "top_speed", "jump")
_IN_HEXES = (*_NEED_LIMBS, "sensor_range")
_UNHARMED = PartDamage()
_UNWORN = WeaponWear()


class Phase(StrEnum):
    INITIATIVE = auto()
    MOVEMENT = auto()
    PIVOT = auto()
    ATTACK = auto()


class Status(StrEnum):
    ACTIVE = auto()
    OUT = auto()
    WITHDRAWN = auto()


class Option(StrEnum):
    PRONE = "prone"
    FULL_EVASION = "full-evasion"
    BLOCK = "block"
    HOVER = "hover"
    GUARD = "guard"
    WEAVE = "weave"
    WATCH_REAR = "watch-rear"
    WITHDRAW = "withdraw"
    COUNTER = "counter"
    ALL_OUT_ATTACK = "all-out-attack"
    ALL_OUT_FIRE = "all-out-fire"
    DATA_LINK = "data-link"
    BARRAGE = "barrage"
    SCAN = "scan"
    HARASS = "harass"
    DOGFIGHT = "dogfight"


class HoldKind(StrEnum):
    PIN = auto()
    GRIP = auto()


@dataclass(frozen=True)
class Hold:
    """A pin or a grip, stored on both units. Only a grip has parts and a power."""

    kind: HoldKind
    holder: str
    held: str
    since: int
    gripping_part: str = ""
    gripped_part: str = ""
    power: int = 0
    weapon: str = ""


@dataclass(frozen=True)
class Bearing:
    distance: Count = 1
    arc: Arc = 1
    """Where the target is, seen from the attacker."""
    from_arc: Arc = 1
    """Where the attacker is, seen from the target."""

    def mirrored(self) -> "Bearing":
        return Bearing(self.distance, self.from_arc, self.arc)


@dataclass(frozen=True)
class Sighting:
    """A bearing that the GM gave, and how often the two units had moved by then."""

    bearing: Bearing
    moves: int


@dataclass(frozen=True)
class Effect:
    """A condition that the GM made up, with an optional modifier and last turn."""

    text: str
    last_turn: int | None = None
    modifier: int = 0
    roll: str = ""


@dataclass(frozen=True)
class Opening:
    """A snapshot of a unit at the start of the attack phase, used until the turn ends."""

    condition: Condition
    status: Status
    down: bool
    prone: bool
    altitude: int
    hovering: bool
    hold: Hold | None


@dataclass(frozen=True)
class TurnRecord:
    """What a unit has done and declared this turn."""

    moved: bool = False
    move_over: bool = False
    hexes: int = 0
    jumped: int = 0
    halted: bool = False
    points_spent: int = 0
    tried_to_stand: bool = False
    tried_to_escape: bool = False
    blacked_out: bool = False
    g_penalty: int = 0
    options: tuple[Option, ...] = ()
    all_out: str = ""
    scan_bonus: int = 0
    linked_to: str | None = None
    dogfight: int = 0
    chasing: tuple[str, ...] = ()
    harassed: int = 0
    harass_cost: int = 0
    block_contests: int = 0
    blocked: bool = False
    pivoted: bool = False
    attacks_spent: int = 0
    shots_spent: int = 0
    used_weapons: tuple[str, ...] = ()
    melee_parts: tuple[str, ...] = ()
    squeezed: bool = False
    leaps: int = 0
    taking_aim: Mapping[str, int] = field(default_factory=dict)
    passed_at: tuple[str, ...] = ()
    may_counter: str | None = None
    shoves: str | None = None
    """The unit that shoved it this turn. It is pushed back in the next movement phase."""
    pushed_by: str | None = None
    done: bool = False
    came_from: Hex | None = None
    passed: Mapping[str, Bearing] = field(default_factory=dict)
    """On a map: the enemies that it came next to while moving, and their bearings then."""
    declared_targets: tuple[str, ...] | None = None
    """Under the declare-attacks rule: the target of each attack still to be made."""
    before_attack: Opening | None = None
    """A snapshot of the unit just before the attack that it may counter."""
    links: Mapping[str, bool] = field(default_factory=dict)
    """Each unit sending it a data link, and whether the sender paid to reach beyond near range."""


@dataclass(frozen=True)
class Tuning:
    stock: Zoid
    formulas: Formulas
    """The formulas in force when the unit joined. They apply for the whole battle."""
    changed: tuple[Changed, ...] = ()
    switched: Mapping[str, bool] = field(default_factory=dict)
    """By id, the equipment that the GM has switched on or off in this battle."""


@dataclass(frozen=True)
class Unit(Remembering):
    id: str
    name: str
    team: str
    zoid: Zoid
    pilot: Pilot
    condition: Condition = field(default_factory=Condition)
    spirit: int = 0
    fate: Fate = Fate.ABOARD
    status: Status = Status.ACTIVE
    removed: bool = False
    down: bool = False
    prone: bool = False
    altitude: int = 0
    hovering: bool = False
    hover_turns: int = 0
    speed: int = 0
    """The hexes that it moved last turn."""
    turns_blocked: int = 0
    hold: Hold | None = None
    hex_scale: int = 1
    moves: int = 0
    sightings: Mapping[str, Sighting] = field(default_factory=dict)
    turn: TurnRecord = field(default_factory=TurnRecord)
    opening: Opening | None = None
    last_options: tuple[Option, ...] = ()
    last_all_out: str = ""
    effects: tuple[Effect, ...] = ()
    hidden: bool = False
    """Whether the players' screen leaves it out."""
    appeared: int = 0
    """Higher for a unit that was revealed later, so that it takes no other's label on the map."""
    at: Hex | None = None
    """None in a battle without a map."""
    facing: int = 1
    tuning: Tuning | None = None
    """Set if `zoid` has modifications added to it."""
    shrugged_off: bool = False
    passive_radar: bool = False
    arrives: int = 1
    """The turn on which it joins, as a reinforcement."""
    surrendered: bool = False
    captured: bool = False
    on_foot: tuple[int, ...] = ()
    """A flyer's ground speeds, by the formulas in force when it joined."""

    @property
    def sheet(self) -> Zoid:
        """The zoid as on its sheet: stock values, with modifications listed but not applied."""
        return self.tuning.stock if self.tuning else self.zoid

    @property
    def acting(self) -> "Unit":
        """The unit as the attack phase began. Actions use this, as attacks are simultaneous."""
        if self.opening is None:
            return self
        try:
            acting: Unit = self._memo
        except AttributeError:
            acting = self._remember(replace(self, opening=None, **vars(self.opening)))
        return acting

    def as_opening(self) -> Opening:
        return Opening(**{name: getattr(self, name) for name in Opening.__dataclass_fields__})

    def with_turn(self, **changes: Any) -> "Unit":
        return replace(self, turn=replace(self.turn, **changes))

    def with_damage(self, part: Part, damage: PartDamage) -> "Unit":
        parts = _entered(self.condition.parts, part.id, damage, _UNHARMED)
        return replace(self, condition=replace(self.condition, parts=parts))

    def with_wear(self, weapon: Weapon, wear: WeaponWear) -> "Unit":
        weapons = _entered(self.condition.weapons, weapon.id, wear, _UNWORN)
        return replace(self, condition=replace(self.condition, weapons=weapons))

    def with_loss(self, stat: str, loss: int) -> "Unit":
        losses = _entered(self.condition.losses, stat, loss, 0)
        return replace(self, condition=replace(self.condition, losses=losses))

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def in_air(self) -> bool:
        return self.altitude > 0 or self.hovering

    def declared(self, *options: Option) -> bool:
        own = self.turn.options
        return own[0] in options if len(own) == 1 else bool(own and {*own} & {*options})

    def holds(self, kind: HoldKind | None = None) -> bool:
        return bool(self.hold and self.hold.holder == self.id and kind in (None, self.hold.kind))

    def held_by(self, kind: HoldKind | None = None) -> str | None:
        if self.hold and self.hold.held == self.id and kind in (None, self.hold.kind):
            return self.hold.holder
        return None

    def damage(self, part: Part) -> PartDamage:
        return self.condition.parts.get(part.id, _UNHARMED)

    def wrecked(self, part: Part) -> bool:
        return self.condition.parts.get(part.id, _UNHARMED).wrecked

    def armor(self, part: Part) -> int:
        damage = self.damage(part)
        return 0 if damage.wrecked else max(0, part.armor - damage.armor_lost)

    def core(self, part: Part) -> int:
        damage = self.damage(part)
        return 0 if damage.wrecked else max(0, part.core - damage.core_lost)

    def intact(self, *kinds: PartKind) -> list[Part]:
        return [part for part in self.zoid.parts_of(*kinds) if not self.wrecked(part)]

    @property
    def lamed(self) -> bool:
        """Whether half or more of its legs are wrecked."""
        legs = len(self.zoid.parts_of(PartKind.LEG))
        return legs > 0 and 2 * len(self.intact(PartKind.LEG)) <= legs

    @property
    def lost_a_wing(self) -> bool:
        return any(map(self.wrecked, self.zoid.parts_of(PartKind.WING)))

    @property
    def disabled(self) -> bool:
        return any(map(self.wrecked, self.zoid.parts_of(PartKind.HEAD, PartKind.BODY)))

    def wear(self, weapon: Weapon) -> WeaponWear:
        return self.condition.weapons.get(weapon.id, _UNWORN)

    def usable(self, weapon: Weapon) -> bool:
        return not self.wear(weapon).destroyed and not self.wrecked(self.zoid.mount(weapon))

    def ammo(self, weapon: Weapon) -> int | None:
        if weapon.ammo is None:
            return None
        return max(0, weapon.ammo - self.wear(weapon).rounds_spent)

    def stat(self, name: str) -> int:
        """One of the zoid's values, reduced by core damage and wrecked limbs."""
        value: int = getattr(self.zoid, name)
        if name in _IN_HEXES or self.condition.losses:
            return self._reduced(name, value, aloft=self.altitude > 0)
        return value

    def pace(self, name: str, *, aloft: bool) -> int:
        """Its acceleration or top speed, for a move through the air or on the ground."""
        value: int = getattr(self.zoid, name)
        if not aloft and Trait.FLYING in self.zoid.traits:
            on_foot = self.on_foot or ground_speeds(self.zoid, DEFAULT_FORMULAS)
            value = on_foot[AIR_SPEEDS.index(name)]
        return self._reduced(name, value, aloft=aloft)

    def _reduced(self, name: str, value: int, *, aloft: bool) -> int:
        value -= self.condition.losses.get(name, 0)
        if value <= 0:
            return 0
        if name in _NEED_LIMBS and any(lost.wrecked for lost in self.condition.parts.values()):
            kind = PartKind.WING if aloft else PartKind.LEG
            if limbs := self.zoid.parts_of(kind):
                value = value * len(self.intact(kind)) // len(limbs)
        return value // self.hex_scale if name in _IN_HEXES else value


def _entered(entries: Mapping[str, Any], key: str, value: Any, blank: Any) -> dict[str, Any]:
    """Blank entries are left out, so that a repaired sheet equals one never damaged."""
    return {name: entry for name, entry in {**entries, key: value}.items() if entry != blank}


_MOVING = Phase.INITIATIVE, Phase.MOVEMENT


@dataclass(frozen=True)
class FormerPilot:
    """One who gave up a unit's cockpit, with the spirit and fate of that moment."""

    unit: str
    pilot: Pilot
    condition: PilotCondition


@dataclass(frozen=True)
class Battle:
    rules: RuleSet
    units: Mapping[str, Unit] = field(default_factory=dict)
    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    order: tuple[str, ...] = ()
    """The order of movement, by the latest initiative."""
    ended: bool = False
    board: Board | None = None
    former_pilots: tuple[FormerPilot, ...] = ()
    reserves: tuple[Unit, ...] = ()
    """Reinforcements that are still to come."""
    winner: str | None = None
    """As the GM ended it: a team, or "" for a draw."""

    @property
    def present(self) -> list[Unit]:
        return [unit for unit in self.units.values() if not unit.removed]

    @property
    def in_action(self) -> list[Unit]:
        """The units that may still act and be attacked this turn."""
        return [
            unit for unit in self.units.values() if (unit.opening or unit).status is Status.ACTIVE
        ]

    @property
    def moving(self) -> bool:
        return self.phase in _MOVING

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return [other for other in self.in_action if other.team != unit.team]

    def allies_of(self, unit: Unit) -> list[Unit]:
        return [u for u in self.in_action if u.team == unit.team and u.id != unit.id]
