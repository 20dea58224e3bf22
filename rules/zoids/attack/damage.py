"""Damage to armor and cores, wrecked parts, falls and knockdown checks."""

from rules.frozen import replace
from rules.questions import Roll
from rules.terms import Terms, listed, term
from rules.zoids import targets
from rules.zoids.checks import Check, Fight, Lookup, look_up, passes
from rules.zoids.holds import end_hold, halted, has_lost_its_grip
from rules.zoids.pilot import Fate
from rules.zoids.ruleset import ArmorWear
from rules.zoids.spirit import endure
from rules.zoids.state import Option, Status, Unit
from rules.zoids.zoid import Part, PartDamage, PartKind, Quarter, Weapon

LOWEST_CORE_TARGET = 5


def guard_armor(unit: Unit) -> int:
    return unit.acting.stat("armor_rating") // 2 if unit.declared(Option.GUARD) else 0


def protection(unit: Unit, part: Part) -> int:
    return guard_armor(unit) + unit.armor(part)


def strike(fight: Fight, unit_id: str, part: Part, damage: int) -> None:
    """A hit that needs no location and forces no knockdown: a squeeze, a grip or a crash."""
    if (hardened := endure(fight, unit_id, part, damage)) is not None:
        hurt(fight, unit_id, part, damage, hardened=hardened)


def hurt(
    fight: Fight,
    unit_id: str,
    part: Part,
    damage: int,
    side: Quarter | None = None,
    hardened: int = 0,
) -> None:
    """An ordinary hit: armor first, then the core. A wrecked part exposes the body's core."""
    unit = fight.state.units[unit_id]
    if unit.wrecked(part):
        body = unit.zoid.body
        if unit.wrecked(body):
            fight.note("hit_on_wreck", unit_id, part=part.name)
        else:
            fight.note("body_exposed", unit_id, part=part.name, damage=damage)
            _hurt_core(fight, unit_id, body, damage, side)
        return
    if hardened := min(damage, hardened):
        fight.note("hardened", unit_id, damage=hardened)
        damage -= hardened
    guarded = min(damage, guard_armor(unit))
    soaked = min(damage - guarded, unit.armor(part))
    through = damage - guarded - soaked
    worn = {
        ArmorWear.ABLATIVE: soaked,
        ArmorWear.ONE_PER_HIT: min(unit.armor(part), through, 1),
        ArmorWear.NONE: 0,
    }[fight.state.rules.armor_wear]
    if guarded:
        fight.note("guarded", unit_id, damage=guarded)
    before = unit.damage(part)
    unit = unit.with_damage(part, replace(before, armor_lost=before.armor_lost + worn))
    fight.update(
        unit,
        "pierced" if through else "soaked",
        part=part.name,
        damage=damage - guarded,
        soaked=soaked,
        through=through,
        armor=unit.armor(part),
    )
    _hurt_core(fight, unit_id, part, through, side)


def core_check(core: int, damage: int) -> Terms:
    floor = term("at_least_5", max(0, LOWEST_CORE_TARGET - (core - damage)))
    return listed(term("core", core), term("damage", -damage), floor)


def _hurt_core(
    fight: Fight, unit_id: str, part: Part, damage: int, side: Quarter | None = None
) -> None:
    if damage <= 0:
        return
    unit = fight.state.units[unit_id]
    core, before = unit.core(part), unit.damage(part)
    lost = before.core_lost + min(core, damage)
    fight.update(unit.with_damage(part, replace(before, core_lost=lost)))
    if not passes(fight, unit_id, Check.CORE, core_check(core, damage), part=part.name):
        wreck(fight, unit_id, part)
    elif fight.state.rules.core_damage_table:
        _roll_core_damage(fight, unit_id, part, side)


def _roll_core_damage(fight: Fight, unit_id: str, part: Part, side: Quarter | None) -> None:
    rolled = look_up(fight, Roll(unit_id, Lookup.CORE_DAMAGE.value, 1, facts={"part": part.name}))
    rows = fight.state.rules.core_damage_rows(fight.state.units[unit_id].zoid, part, side)
    losses = rows.get(str(rolled), {})
    if not losses:
        fight.note("no_core_damage", unit_id)
    for stat, amount in losses.items():
        if isinstance(amount, str):
            fight.note("table_says", unit_id, text=amount)
            continue
        unit = fight.state.units[unit_id]
        loss = min(getattr(unit.zoid, stat), unit.condition.losses.get(stat, 0) + amount)
        fight.update(unit.with_loss(stat, loss), "core_damaged", stat=stat, amount=amount)


def hurt_critically(
    fight: Fight,
    unit_id: str,
    part: Part,
    damage: int,
    side: Quarter | None = None,
    hardened: int = 0,
) -> None:
    unit = fight.state.units[unit_id]
    if unit.wrecked(part):
        hurt(fight, unit_id, part, damage, side)
    elif protection(unit, part) + hardened >= damage:
        fight.note("critical_stopped", unit_id, part=part.name)
        hurt(fight, unit_id, part, damage, side, hardened)
    else:
        wreck(fight, unit_id, part, critical=True)


def destroy(fight: Fight, unit_id: str, weapon: Weapon) -> None:
    unit = fight.state.units[unit_id]
    wear = replace(unit.wear(weapon), destroyed=True)
    fight.update(unit.with_wear(weapon, wear), "weapon_destroyed", weapon=weapon.name)
    if has_lost_its_grip(fight.state.units[unit_id]):
        end_hold(fight, unit_id)


def wreck(fight: Fight, unit_id: str, part: Part, *, critical: bool = False) -> None:
    unit = fight.state.units[unit_id]
    wrecked = PartDamage(part.armor, part.core, wrecked=True)
    fight.update(unit.with_damage(part, wrecked), "wrecked", part=part.name)
    suffer_wreck(fight, unit_id, part, critical=critical)


def suffer_wreck(fight: Fight, unit_id: str, part: Part, *, critical: bool = False) -> None:
    """Apply the effects of a wrecked part on the whole zoid."""
    unit = fight.state.units[unit_id]
    if part.kind in (PartKind.HEAD, PartKind.BODY):
        _put_out(fight, unit, killed=critical and part.kind is PartKind.HEAD)
    elif part.kind is PartKind.WING and unit.altitude > 0:
        fall(fight, unit_id)
    elif part.kind is PartKind.WING and unit.hovering:
        fight.update(replace(unit, hovering=False), "set_down")
    collapse_if_lamed(fight, unit_id)
    if unit.hold and part.id == (
        unit.hold.gripping_part if unit.holds() else unit.hold.gripped_part
    ):
        end_hold(fight, unit_id)


def _put_out(fight: Fight, unit: Unit, *, killed: bool) -> None:
    if unit.active:
        unit = replace(unit, status=Status.OUT, altitude=0, hovering=False)
        fight.update(unit, "out")
    if unit.fate is Fate.ABOARD:
        fate = Fate.DEAD if killed else Fate.EJECTED
        fight.update(replace(unit, fate=fate), "killed" if killed else "ejected")
    end_hold(fight, unit.id)


def collapse_if_lamed(fight: Fight, unit_id: str) -> None:
    unit = fight.state.units[unit_id]
    if unit.lamed and not unit.in_air and not unit.down:
        fight.note("lamed", unit_id)
        fall(fight, unit_id)


def fall(fight: Fight, unit_id: str) -> None:
    """Knock the zoid down. From altitude 1 or more, it crashes."""
    unit = fight.state.units[unit_id]
    fallen = halted(replace(unit, down=True, altitude=0, hovering=False))
    fight.update(fallen, "crashed" if unit.altitude else "fell", altitude=unit.altitude)
    if unit.holds():
        end_hold(fight, unit_id)
    if unit.altitude:
        strike(fight, unit_id, unit.zoid.body, fight.state.rules.crash_per_altitude * unit.altitude)


def check_knockdown(fight: Fight, unit_id: str, damage: int, acting: Unit) -> None:
    """Roll to stay up, with the target number of `acting`. Skipped if it is now down or out."""
    unit = fight.state.units[unit_id]
    if unit.down or not unit.active:
        return
    if not passes(fight, unit_id, Check.KNOCKDOWN, targets.knockdown(acting, damage)):
        fall(fight, unit_id)
