"""A unit's attacks and shots for the turn, and paying for actions with them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.zoids.checks import Fight
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import HoldKind, Option, Unit
from rules.zoids.zoid import WeaponKind

NO_ATTACK = (Option.FULL_EVASION, Option.WEAVE, Option.WITHDRAW)
_NO_OWN_ATTACK = (*NO_ATTACK, Option.COUNTER)
_SPEND_NOTHING = (Option.FULL_EVASION, Option.COUNTER)


@dataclass(frozen=True)
class Cost:
    attacks: int = 0
    shots: int = 0
    """Each is paid with a shot, or with an attack when no shot is left."""
    or_everything: bool = False
    """Whether a zoid whose allowance is below the cost may pay with its whole allowance."""
    everything: bool = False


FREE = Cost()


def attacks_allowed(unit: Unit) -> int:
    attacks = unit.acting.stat("attacks")
    if unit.declared(Option.GUARD):
        return min(attacks, 1)
    return attacks + (unit.declared(Option.ALL_OUT_ATTACK) and unit.turn.all_out == "extra")


def shots_allowed(unit: Unit) -> int:
    extra = unit.declared(Option.ALL_OUT_FIRE) and unit.turn.all_out == "extra"
    return unit.acting.stat("shots") + extra


def attacks_left(unit: Unit) -> int:
    return max(0, attacks_allowed(unit) - unit.turn.attacks_spent)


def shots_left(unit: Unit) -> int:
    return max(0, shots_allowed(unit) - unit.turn.shots_spent)


def can_attack(unit: Unit) -> bool:
    if unit.turn.declared_targets == () or unit.declared(*_NO_OWN_ATTACK):
        return False
    if any(barred(acting := unit.acting, "shoot")):
        return False
    attacks = attacks_left(unit)
    if attacks and not acting.held_by(HoldKind.PIN) and not unit.declared(Option.ALL_OUT_FIRE):
        return True
    if not (attacks or shots_left(unit)) or unit.declared(Option.ALL_OUT_ATTACK):
        return False
    return any(
        weapon.kind is WeaponKind.RANGED
        and weapon.id not in unit.turn.used_weapons
        and acting.usable(weapon)
        and unit.ammo(weapon) != 0
        for weapon in unit.zoid.weapons
    )


def has_spent(unit: Unit) -> bool:
    return unit.turn.attacks_spent > 0 or unit.turn.shots_spent > 0


def price(unit: Unit, cost: Cost) -> tuple[int, int] | None:
    """The attacks and the shots that pay the cost, or None if the unit cannot."""
    attacks, shots = attacks_left(unit), shots_left(unit)
    shots_paid = min(shots, cost.shots)
    attacks_paid = cost.attacks + cost.shots - shots_paid
    if attacks_paid <= attacks and not cost.everything:
        return attacks_paid, shots_paid
    on_sheet = unit.acting.stat("attacks"), unit.acting.stat("shots")
    too_few = on_sheet[0] < cost.attacks or on_sheet[1] < cost.shots
    takes_all = cost.everything or (cost.or_everything and too_few)
    if takes_all and not has_spent(unit) and attacks + shots > 0:
        return attacks, shots
    return None


def cost_refusals(unit: Unit, cost: Cost) -> Iterator[Reason]:
    if cost == FREE:
        return
    yield from forbidding(unit, *_SPEND_NOTHING)
    if price(unit, cost) is not None:
        return
    if cost.everything:
        yield because(Why.NEEDS_ALL_ATTACKS, unit=unit.id)
    elif cost.shots:
        left = attacks_left(unit) + shots_left(unit)
        yield because(Why.NO_SHOTS_LEFT, unit=unit.id, cost=cost.shots + cost.attacks, left=left)
    else:
        yield because(Why.NO_ATTACKS_LEFT, unit=unit.id, cost=cost.attacks, left=attacks_left(unit))


def forbidding(unit: Unit, *options: Option) -> Iterator[Reason]:
    for option in options:
        if option in unit.turn.options:
            yield because(Why.OPTION_FORBIDS, unit=unit.id, option=option.value)


def paid(unit: Unit, cost: Cost) -> Unit:
    """The unit after paying. If the GM overrides a cost that is too high, it pays all it has."""
    attacks, shots = price(unit, cost) or (
        attacks_left(unit),
        shots_left(unit) if cost.shots or cost.everything else 0,
    )
    turn = unit.turn
    return unit.with_turn(
        attacks_spent=turn.attacks_spent + attacks, shots_spent=turn.shots_spent + shots
    )


def pay(fight: Fight, unit_id: str, cost: Cost) -> None:
    fight.update(paid(fight.state.units[unit_id], cost))
