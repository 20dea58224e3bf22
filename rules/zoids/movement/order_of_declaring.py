"""Refusing an option after an action that it forbids, since its limits cover the whole turn."""

from collections.abc import Iterator

from rules.engine import Reason, because
from rules.zoids.allowance import forbidding
from rules.zoids.reasons import Why
from rules.zoids.speed import must_fly_on, slowest
from rules.zoids.state import Option, Unit
from rules.zoids.zoid import WeaponKind

_DATA_LINKS_COST = 2
_NOT_AFTER = {
    Option.BARRAGE: Option.ALL_OUT_ATTACK,
    Option.ALL_OUT_ATTACK: Option.BARRAGE,
    Option.PRONE: Option.WITHDRAW,
}


def flight_first(unit: Unit) -> Iterator[Reason]:
    """Refuse to end the move or stand still while a flyer has yet to fly its minimum."""
    if must_fly_on(unit):
        yield because(Why.MUST_FLY_FIRST, unit=unit.id, least=slowest(unit))


def order_refusals(unit: Unit, option: Option, *, extra: bool) -> Iterator[Reason]:
    """What the unit already did that rules the option out. `extra`: it adds an attack or shot."""
    turn = unit.turn
    used = (weapon for weapon in unit.zoid.weapons if weapon.id in turn.used_weapons)
    shots = sum(weapon.kind is WeaponKind.RANGED for weapon in used)
    paid_with_all = (
        unit.declared(Option.DATA_LINK) and turn.attacks_spent + turn.shots_spent < _DATA_LINKS_COST
    )
    done = {
        "shot": option is Option.ALL_OUT_ATTACK and shots,
        "struck": option is Option.ALL_OUT_FIRE and turn.options.count(Option.HARASS) > shots,
        "attacks": option is Option.GUARD and turn.attacks_spent > 1,
        "everything": extra and paid_with_all,
    }
    for deed, happened in done.items():
        if happened:
            yield because(Why.ALREADY_DID, unit=unit.id, deed=deed, option=option.value)
    if option in _NOT_AFTER:
        yield from forbidding(unit, _NOT_AFTER[option])
