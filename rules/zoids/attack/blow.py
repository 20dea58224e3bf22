"""Resolving a hit in stages: damage, location, harm to the part, and the knockdown check."""

from dataclasses import dataclass

from rules.frozen import replace
from rules.questions import Roll
from rules.terms import Terms, total
from rules.zoids.attack.damage import check_knockdown, destroy, hurt, hurt_critically
from rules.zoids.attack.location import LeftToTheGm, roll_critical, roll_location
from rules.zoids.checks import DAMAGE, Fight, Lookup, adjusted, look_up
from rules.zoids.ruleset import CRITICAL, KnockdownOn
from rules.zoids.spirit import endure
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartKind, Quarter, Weapon


@dataclass(frozen=True)
class Blow:
    target: str
    damage: int
    side: Quarter | None = None
    aim: Part | Weapon | None = None
    struck: Part | Weapon | LeftToTheGm | None = None
    critical: bool = False
    topples: bool = False
    """Whether a knockdown check follows."""
    by: str | None = None
    """The attacker, who may spend spirit on its location."""
    shrugged_off: bool = False


def deal(fight: Fight, target: str, terms: Terms) -> int:
    """Total and log the damage of a hit, with the GM's modifier."""
    return log_damage(fight, target, adjusted(fight, target, DAMAGE, terms)[1])


def log_damage(fight: Fight, target: str, terms: Terms) -> int:
    damage = max(0, total(terms))
    fight.note("hit", target, terms, damage=damage)
    return damage


def land(fight: Fight, blow: Blow) -> Blow:
    return suffer(fight, locate(fight, blow))


def suffer(fight: Fight, blow: Blow) -> Blow:
    # The knockdown check uses the zoid's values from before the hit, in any phase.
    acting = fight.state.units[blow.target].acting
    blow = wound(fight, blow)
    if forces_knockdown(fight, blow, acting):
        check_knockdown(fight, blow.target, blow.damage, acting)
    return blow


def locate(fight: Fight, blow: Blow) -> Blow:
    if blow.struck is not None:
        return blow
    rules, target = fight.state.rules, blow.target
    if isinstance(blow.aim, Part):
        table = rules.table(Lookup.LOCATION, fight.state.units[target].zoid, blow.side)
        critical = CRITICAL in table[str(look_up(fight, Roll(target, Lookup.AIM.value)))]
        fight.note("critical" if critical else "no_critical", target)
        return replace(blow, struck=blow.aim, critical=critical)
    if isinstance(blow.aim, Weapon):
        if look_up(fight, Roll(target, Lookup.WEAPON_HIT.value, 1)) <= rules.weapon_hit_up_to:
            return replace(blow, struck=blow.aim)
        return replace(blow, struck=fight.state.units[target].zoid.mount(blow.aim))
    part = None if blow.critical else roll_location(fight, target, blow.side, blow.by)
    if part is None:
        return replace(blow, struck=roll_critical(fight, target, blow.side), critical=True)
    return replace(blow, struck=part)


def wound(fight: Fight, blow: Blow) -> Blow:
    struck = blow.struck
    if not isinstance(struck, Part | Weapon):
        return blow
    if (hardened := endure(fight, blow.target, struck, blow.damage)) is None:
        return replace(blow, shrugged_off=True, topples=False)
    if isinstance(struck, Weapon):
        destroy(fight, blow.target, struck)
        return blow
    if struck.kind is PartKind.LEG and not fight.state.units[blow.target].wrecked(struck):
        blow = replace(blow, topples=True)
    harm = hurt_critically if blow.critical else hurt
    harm(fight, blow.target, struck, blow.damage, blow.side, hardened)
    return blow


def forces_knockdown(fight: Fight, blow: Blow, acting: Unit) -> bool:
    always = acting.in_air or fight.state.rules.knockdown_on is KnockdownOn.EVERY_HIT
    return (blow.topples or always) and not blow.shrugged_off
