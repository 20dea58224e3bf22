"""The GM's corrections by hand. They roll no dice, and take effect even in mid-phase."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from rules.bounds import Bounds, Count
from rules.engine import Reason, because
from rules.frozen import replace
from rules.naming import named_apart
from rules.questions import Fact
from rules.zoids.action import BattleAction, UnitAction, unknown_part, unknown_weapon
from rules.zoids.allowance import attacks_allowed, shots_allowed
from rules.zoids.checks import Fight
from rules.zoids.design.fitting import fitted_with
from rules.zoids.gm.joining import hex_scale
from rules.zoids.holds import end_hold_at_once, halted, has_lost_its_grip, take_hold
from rules.zoids.modification import EquipmentWear
from rules.zoids.pilot import ATTRIBUTES, HIGHEST_VALUE, TARGETS, Fate
from rules.zoids.reasons import Why
from rules.zoids.ruleset import RuleSet
from rules.zoids.speed import end_lapsed_effects
from rules.zoids.state import Battle, Hold, HoldKind, Option, Status, Unit
from rules.zoids.zoid import STATS, Part, PartDamage

PILOT_VALUES = ATTRIBUTES + TARGETS


def correct(fight: Fight, unit_id: str, change: Callable[[Unit], Unit]) -> None:
    """Apply a change to the unit, and to its snapshot from the start of the attack phase."""
    unit = fight.state.units[unit_id]
    opening = unit.opening and change(unit.acting).as_opening()
    changed = replace(change(unit), opening=opening)
    renamed = changed.name != unit.name
    fight.update(named_apart(changed, fight.state.units) if renamed else changed)
    if _hold_is_over(fight.state.units[unit_id]):
        end_hold_at_once(fight, unit_id)


def _hold_is_over(unit: Unit) -> bool:
    if unit.hold is None:
        return False
    part = unit.zoid.find_part(unit.hold.gripping_part if unit.holds() else unit.hold.gripped_part)
    part_lost = (part is not None and unit.wrecked(part)) or has_lost_its_grip(unit)
    return part_lost or not unit.active or unit.altitude > 0 or (unit.down and unit.holds())


def _note_values(fight: Fight, unit_id: str, about: str, values: Mapping[str, Fact | None]) -> None:
    for key, value in values.items():
        if value is not None:
            plain = str(value) if isinstance(value, str) else value
            fight.note("set_on" if about else "set", unit_id, part=about, field=key, value=plain)


def settled(before: Unit, unit: Unit) -> Unit:
    """The unit with its status, altitude and posture updated after a part is wrecked or mended."""
    if unit.disabled and unit.active:
        fate = Fate.EJECTED if unit.fate is Fate.ABOARD else unit.fate
        unit = replace(unit, status=Status.OUT, fate=fate, altitude=0, hovering=False)
    elif before.disabled and not unit.disabled and unit.status is Status.OUT:
        unit = replace(unit, status=Status.ACTIVE, fate=Fate.ABOARD)
    if unit.lost_a_wing and not before.lost_a_wing:
        unit = replace(unit, down=unit.down or unit.altitude > 0, altitude=0, hovering=False)
    if unit.lamed and not before.lamed and not unit.in_air:
        unit = replace(unit, down=True)
    return halted(unit) if unit.down and not before.down else unit


@dataclass(frozen=True, kw_only=True)
class SetPart(UnitAction):
    do = "set-part"
    part: str
    armor: Count | None = None
    core: Count | None = None
    wrecked: bool | None = None

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        return unknown_part(battle.units[self.unit], self.part)

    def _changed(self, unit: Unit, part: Part) -> Unit:
        damage = unit.damage(part)
        given_points = bool(self.armor or self.core)
        wrecked = damage.wrecked and not given_points if self.wrecked is None else self.wrecked
        if wrecked:
            damage = PartDamage(part.armor, part.core, wrecked=True)
        else:
            damage = PartDamage(
                damage.armor_lost if self.armor is None else part.armor - self.armor,
                damage.core_lost if self.core is None else part.core - self.core,
            )
        return settled(unit, unit.with_damage(part, damage))

    def perform(self, fight: Fight) -> None:
        zoid = fight.state.units[self.unit].zoid
        part = zoid.find_part(self.part) or zoid.body
        values = {"armor": self.armor, "core": self.core, "wrecked": self.wrecked}
        _note_values(fight, self.unit, part.name, values)
        correct(fight, self.unit, lambda unit: self._changed(unit, part))


@dataclass(frozen=True, kw_only=True)
class SetWeapon(UnitAction):
    do = "set-weapon"
    weapon: str
    ammo: Annotated[int, Bounds(0, 9999)] | None = None
    destroyed: bool | None = None
    used: bool | None = None

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        return unknown_weapon(battle.units[self.unit], self.weapon)

    def _changed(self, unit: Unit) -> Unit:
        weapon = unit.zoid.find_weapon(self.weapon)
        assert weapon is not None
        wear = unit.wear(weapon)
        if self.ammo is not None and weapon.ammo is not None:
            wear = replace(wear, rounds_spent=weapon.ammo - self.ammo)
        if self.destroyed is not None:
            wear = replace(wear, destroyed=self.destroyed)
        if self.used is not None:
            others = tuple(used for used in unit.turn.used_weapons if used != weapon.id)
            mount = unit.zoid.mount(weapon).id
            unit = unit.with_turn(
                used_weapons=(*others, weapon.id) if self.used else others,
                melee_parts=tuple(p for p in unit.turn.melee_parts if self.used or p != mount),
            )
        return unit.with_wear(weapon, wear)

    def perform(self, fight: Fight) -> None:
        values = {"ammo": self.ammo, "destroyed": self.destroyed, "used": self.used}
        _note_values(fight, self.unit, self.weapon, values)
        correct(fight, self.unit, self._changed)


@dataclass(frozen=True, kw_only=True)
class SetUnit(UnitAction):
    do = "set"
    name: str | None = None
    team: str | None = None
    status: Status | None = None
    fate: Fate | None = None
    down: bool | None = None
    altitude: Count | None = None
    speed: Count | None = None
    hexes: Count | None = None
    spirit_left: Count | None = None
    attacks_left: Count | None = None
    shots_left: Count | None = None
    blacked_out: bool | None = None
    g_penalty: Count | None = None
    drop_option: Option | None = None
    hidden: bool | None = None
    stats: Mapping[str, Count] = field(default_factory=dict)
    """Values of the zoid, before wrecked limbs reduce them, or of the pilot."""

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        for stat, value in self.stats.items():
            if stat not in STATS and stat not in PILOT_VALUES:
                yield because(Why.UNKNOWN_STAT, name=stat)
            elif stat in PILOT_VALUES and value > HIGHEST_VALUE:
                yield because(Why.VALUE_TOO_HIGH, stat=stat, most=HIGHEST_VALUE)

    def _given(self, *names: str) -> dict[str, Fact]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}

    def _changed(self, unit: Unit) -> Unit:
        before = unit
        for stat, value in self.stats.items():
            if stat in STATS:
                unit = unit.with_loss(stat, getattr(unit.zoid, stat) - value)
            else:
                unit = replace(unit, pilot=replace(unit.pilot, **{stat: value}))  # type: ignore[arg-type]
        plain = self._given("name", "team", "status", "fate", "down", "altitude", "speed")
        plain |= self._given("hidden")
        unit = replace(unit, **plain)  # type: ignore[arg-type]
        unit = unit.with_turn(**self._given("hexes", "blacked_out", "g_penalty"))
        if unit.down and not before.down:
            unit = halted(replace(unit, altitude=0, hovering=False))
        unit = replace(
            unit,
            prone=unit.prone and unit.down,
            removed=unit.removed and not unit.active,
            spirit=unit.spirit if self.spirit_left is None else self.spirit_left,
        )
        return self._without_option(unit)

    def _without_option(self, unit: Unit) -> Unit:
        if self.drop_option is None:
            return unit
        unit = unit.with_turn(options=tuple(o for o in unit.turn.options if o != self.drop_option))
        if not unit.declared(Option.ALL_OUT_ATTACK, Option.ALL_OUT_FIRE):
            unit = unit.with_turn(all_out="")
        return replace(unit, hovering=unit.hovering and unit.declared(Option.HOVER))

    def _with_allowance(self, unit: Unit) -> Unit:
        if self.attacks_left is not None:
            unit = unit.with_turn(attacks_spent=attacks_allowed(unit) - self.attacks_left)
        if self.shots_left is not None:
            unit = unit.with_turn(shots_spent=shots_allowed(unit) - self.shots_left)
        return unit

    def perform(self, fight: Fight) -> None:
        inherited = {*UnitAction.__dataclass_fields__, "stats"}
        own = [name for name in self.__dataclass_fields__ if name not in inherited]
        _note_values(fight, self.unit, "", {**self._given(*own), **self.stats})
        if self.hidden is False and (unit := self.actor(fight.state)).hidden:
            latest = max(other.appeared for other in fight.state.units.values())
            fight.update(replace(unit, appeared=latest + 1))
        correct(fight, self.unit, self._changed)
        # Last, because the attacks and shots left depend on the corrected values.
        fight.update(self._with_allowance(fight.state.units[self.unit]))
        end_lapsed_effects(fight, self.unit)


@dataclass(frozen=True, kw_only=True)
class SetHold(UnitAction):
    """Put the target in the unit's hold; with no target, end the hold that the unit is in."""

    do = "set-hold"
    target: str | None = None
    kind: HoldKind = HoldKind.PIN
    part: str | None = None
    weapon: str | None = None

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        yield from unknown_weapon(battle.units[self.unit], self.weapon)
        if self.target == self.unit:
            yield because(Why.SELF_TARGET, unit=self.unit)
        elif self.target is not None:
            yield from unknown_part(battle.units[self.target], self.part)

    def perform(self, fight: Fight) -> None:
        end_hold_at_once(fight, self.unit)
        if self.target is None:
            return
        end_hold_at_once(fight, self.target)
        unit, target = fight.state.units[self.unit], fight.state.units[self.target]
        hold = Hold(self.kind, unit.id, target.id, fight.state.turn)
        part = target.zoid.find_part(self.part or "") or target.zoid.body
        if self.kind is HoldKind.GRIP:
            weapon = unit.zoid.find_weapon(self.weapon or "")
            hold = replace(
                hold,
                gripping_part=unit.zoid.mount(weapon).id if weapon else "",
                gripped_part=part.id,
                power=weapon.power if weapon else unit.stat("melee_power") // 2,
                weapon=weapon.id if weapon else "",
            )
        take_hold(fight, hold, part=part.name)
        for party in (unit.id, target.id):
            held = fight.state.units[party]
            if held.opening:
                fight.update(replace(held, opening=replace(held.opening, hold=hold)))


@dataclass(frozen=True, kw_only=True)
class SetRules(BattleAction):
    do = "set-rules"
    rules: RuleSet

    def perform(self, fight: Fight) -> None:
        fight.update_battle(replace(fight.state, rules=self.rules), "rules_changed")
        for unit in fight.state.units.values():
            zoid, tuning = self.rules.reading_of(unit.zoid), unit.tuning
            tuning = tuning and replace(tuning, stock=self.rules.reading_of(tuning.stock))
            fight.update(replace(unit, zoid=zoid, tuning=tuning, hex_scale=hex_scale(self.rules)))


@dataclass(frozen=True, kw_only=True)
class SetEquipment(UnitAction):
    """Switch or destroy equipment. Only destruction is written back to the sheet, as damage."""

    do = "set-equipment"
    equipment: str
    active: bool | None = None
    destroyed: bool | None = None

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if battle.units[self.unit].sheet.find_modification(self.equipment) is None:
            yield because(Why.UNKNOWN_EQUIPMENT, unit=self.unit, name=self.equipment)

    def _changed(self, unit: Unit) -> Unit:
        own, tuning = unit.sheet.find_modification(self.equipment), unit.tuning
        assert own and tuning
        if self.destroyed is not None:
            wear = {key: w for key, w in unit.condition.modifications.items() if key != own.id}
            wear |= {own.id: EquipmentWear(destroyed=True)} if self.destroyed else {}
            unit = replace(unit, condition=replace(unit.condition, modifications=wear))
        switched = {**tuning.switched, **({} if self.active is None else {own.id: self.active})}
        return fitted_with(unit, tuning.stock, tuning.formulas, switched)

    def perform(self, fight: Fight) -> None:
        own = fight.state.units[self.unit].sheet.find_modification(self.equipment)
        assert own
        for key, value in (("active", self.active), ("destroyed", self.destroyed)):
            if value is not None:
                fight.note("set_on", self.unit, part=own.name, field=key, value=value)
        correct(fight, self.unit, self._changed)
