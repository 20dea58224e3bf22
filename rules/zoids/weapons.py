"""Whether a weapon can be used, and the rounds that it spends."""

from collections.abc import Iterator

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.reasons import Why
from rules.zoids.state import Unit
from rules.zoids.zoid import Weapon


def weapon_refusals(unit: Unit, weapon: Weapon, rounds: int = 1) -> Iterator[Reason]:
    """Why a weapon cannot be used. Pass the unit, not `acting`: ammunition runs out at once."""
    acting, mount = unit.acting, unit.zoid.mount(weapon)
    if weapon.stowed:
        yield because(Why.WEAPON_STOWED, weapon=weapon.name)
    elif acting.wear(weapon).destroyed:
        yield because(Why.WEAPON_DESTROYED, weapon=weapon.name)
    elif acting.wrecked(mount):
        yield because(Why.PART_WRECKED, part=mount.name)
    elif acting.hold and acting.holds() and acting.hold.gripping_part == mount.id:
        yield because(Why.PART_GRIPPING, part=mount.name)
    ammo = unit.ammo(weapon)
    if ammo is not None and ammo < rounds:
        yield because(Why.NO_AMMO, weapon=weapon.name, left=ammo, cost=rounds)


def reuse_refusals(unit: Unit, weapon: Weapon) -> Iterator[Reason]:
    mount = unit.zoid.mount(weapon)
    if weapon.id in unit.turn.used_weapons:
        yield because(Why.WEAPON_USED, weapon=weapon.name)
    elif mount.id in unit.turn.melee_parts:
        yield because(Why.PART_USED, part=mount.name)


def fired(unit: Unit, weapon: Weapon, rounds: int) -> Unit:
    ammo, wear = unit.ammo(weapon), unit.wear(weapon)
    if ammo is None:
        return unit
    return unit.with_wear(weapon, replace(wear, rounds_spent=wear.rounds_spent + min(ammo, rounds)))
