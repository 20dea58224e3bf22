"""The bot's model of a unit: a few plain numbers that are cheap to evaluate at other positions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.frozen import by_identity, replace
from rules.zoids import targets
from rules.zoids.allowance import attacks_allowed, shots_allowed
from rules.zoids.attack.damage import guard_armor
from rules.zoids.attack.dodging import MAX_LEAP
from rules.zoids.attack.shooting import band
from rules.zoids.bot.stances import Stance, changed, stance_of
from rules.zoids.bot.worth import Profile, kill_fraction_per_damage, profile
from rules.zoids.geometry import covers, sensor_reach
from rules.zoids.map.hexes import Hex
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import ArmorWear, RuleSet
from rules.zoids.state import Bearing, Unit
from rules.zoids.zoid import Condition, PartDamage, Tag, Weapon, WeaponKind, WeaponWear, Zoid

_MOST_KITS = 2000


class Arm(NamedTuple):
    """A weapon that can reach a target, with its numbers."""

    needs: int
    """The target number, before the modifiers of the stance."""
    power: int
    cost: int
    is_gun: bool
    aimable: bool
    name: str
    id: str
    mount: str


def in_reach(unit: Unit, weapon: Weapon, bearing: Bearing, far: int, *, level: bool) -> bool:
    if not covers(weapon.arcs, bearing):
        return False
    if weapon.kind is WeaponKind.MELEE:
        return bearing.distance <= 1 and level
    return weapon.range is None or far <= weapon.range // unit.hex_scale


class Kit:
    """A zoid's and pilot's weapons and base numbers. Cached for as long as its losses are equal."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        ready = (w for w in unit.zoid.weapons if unit.usable(w) and unit.ammo(w) != 0)
        self.weapons = (*(weapon for weapon in ready if not weapon.stowed), targets.unarmed(unit))
        self.melee, self.shot = targets.melee_base(unit).value, targets.shot_base(unit).value
        self.dodge, self.sensors = targets.dodge_base(unit).value, sensor_reach(unit)
        self.tails = [weapon for weapon in self.weapons if Tag.SMASH_TAIL in weapon.tags]
        self.jump = unit.stat("jump")
        self._arms: dict[tuple[int, int, bool], tuple[Arm, ...]] = {}
        self._allowed: dict[Stance, tuple[int, int, int]] = {}

    def arms(self, arc: int, far: int, close: bool) -> tuple[Arm, ...]:
        """The weapons usable in that arc (0: same hex) and range. `close`: within melee reach."""
        if (known := self._arms.get((arc, far, close))) is None:
            unit, bearing = self.unit, Bearing(min(arc, 1), arc or 1)
            shot = self.shot + band(unit, far).value - max(0, far - self.sensors)
            known = self._arms[arc, far, close] = tuple(
                self._arm(weapon, shot - max(0, weapon.min_range // unit.hex_scale - far))
                for weapon in self.weapons
                if in_reach(unit, weapon, bearing, far, level=close)
            )
        return known

    def _arm(self, weapon: Weapon, shot: int) -> Arm:
        is_gun = weapon.kind is WeaponKind.RANGED
        needs = weapon.accuracy + (shot if is_gun else self.melee)
        names = weapon.name, weapon.id, self.unit.zoid.mount(weapon).id if weapon.name else ""
        aimable = not (is_gun and Tag.MISSILE in weapon.tags)
        return Arm(needs, weapon.power, weapon.cost, is_gun, aimable, *names)

    def allowed(self, stance: Stance) -> tuple[int, int, int]:
        """Its attacks, its shots and its armor from guarding, in that stance."""
        if (known := self._allowed.get(stance)) is None:
            unit = replace(self.unit, turn=stance.turn)
            known = attacks_allowed(unit), shots_allowed(unit), guard_armor(unit)
            self._allowed[stance] = known
        return known

    @cached_property
    def tags(self) -> dict[str, tuple[Tag, ...]]:
        return {weapon.id: weapon.tags for weapon in self.weapons}


@by_identity
def _kits(zoid: Zoid, pilot: Pilot) -> dict[object, Kit]:
    return {}


@by_identity
def _kit(zoid: Zoid, pilot: Pilot, condition: Condition, aloft: bool, hex_scale: int) -> Kit:
    unit = Unit("", "", "", zoid, pilot, condition, altitude=int(aloft), hex_scale=hex_scale)
    wrecked = [key for key, damage in condition.parts.items() if damage.wrecked]
    worn = (weapon for weapon in zoid.weapons if weapon.id in condition.weapons)
    lost = [w.id for w in worn if unit.wear(w).destroyed or unit.ammo(w) == 0]
    key = frozenset(wrecked), frozenset(lost), frozenset(condition.losses.items()), aloft, hex_scale
    kits = _kits(zoid, pilot)
    if (kit := kits.get(key)) is None:
        if len(kits) >= _MOST_KITS:
            kits.clear()
        # Built only from what is in the key, so it is valid for every unit that shares it.
        parts = dict.fromkeys(wrecked, PartDamage(wrecked=True))
        weapons = dict.fromkeys(lost, WeaponWear(destroyed=True))
        kit = kits[key] = Kit(replace(unit, condition=Condition(parts, weapons, condition.losses)))
    return kit


def kit_of(unit: Unit) -> Kit:
    """The unit's cached `Kit`. Pass `unit.acting`."""
    return _kit(unit.zoid, unit.pilot, unit.condition, unit.altitude > 0, unit.hex_scale)


@dataclass(slots=True)
class Fighter:
    unit: Unit
    kit: Kit
    stance: Stance
    at: Hex
    facing: int
    altitude: int
    leaps: int
    """The jump points that it has for acrobatic dodges."""
    kill_fraction_per_damage: float
    """The fraction of a kill that one point of damage to the body is worth."""
    hide: int
    """Armor subtracted from every hit, under a house rule where armor does not wear away."""

    def placed(self, at: Hex, facing: int, altitude: int, hexes: int, jumped: int = 0) -> "Fighter":
        """A copy of this fighter as it would be after such a move."""
        stance = changed(self.stance, hexes=hexes, aloft=altitude > 0)
        leaps = min(self.leaps, max(0, self.kit.jump - jumped)) if jumped else self.leaps
        return Fighter(
            self.unit,
            self.kit,
            stance,
            at,
            facing,
            altitude,
            leaps,
            self.kill_fraction_per_damage,
            self.hide,
        )

    def taking(self, stance: Stance) -> "Fighter":
        place = self.at, self.facing, self.altitude
        return Fighter(
            self.unit,
            self.kit,
            stance,
            *place,
            self.leaps,
            self.kill_fraction_per_damage,
            self.hide,
        )

    def spots(self) -> Profile:
        return profile(self.stance.rules, self.unit)


@by_identity
def fighter(rules: RuleSet, unit: Unit) -> Fighter:
    """The unit as a `Fighter`: current damage, other values from the attack phase's start."""
    acting, turn = unit.acting, unit.turn
    kit, stance = kit_of(acting), stance_of(rules, acting)
    leaps = 0 if acting.down else max(0, min(MAX_LEAP, kit.jump - turn.jumped - turn.leaps))
    hide = 0 if rules.armor_wear is ArmorWear.ABLATIVE else unit.armor(unit.zoid.body)
    place = unit.at or (1, 1), unit.facing, acting.altitude
    return Fighter(unit, kit, stance, *place, leaps, kill_fraction_per_damage(unit, hide), hide)
