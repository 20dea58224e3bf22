"""The base classes of the ZOIDSRPG actions, and the checks that they share."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Action, Reason, because
from rules.frozen import replace
from rules.zoids.allowance import FREE, Cost
from rules.zoids.checks import DAMAGE, Check, Fight
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Battle, Phase, Unit

ADJUSTABLE = {DAMAGE, *Check}


def unknown_units(battle: Battle, *unit_ids: str | None) -> list[Reason]:
    return [
        because(Why.UNKNOWN_UNIT, name=unit_id)
        for unit_id in unit_ids
        if unit_id is not None and unit_id not in battle.units
    ]


def unknown_weapon(unit: Unit, key: str | None) -> Iterator[Reason]:
    if key is not None and not unit.zoid.find_weapon(key):
        yield because(Why.UNKNOWN_WEAPON, unit=unit.id, name=key)


def unknown_part(unit: Unit, key: str | None) -> Iterator[Reason]:
    if key is not None and not unit.zoid.find_part(key):
        yield because(Why.UNKNOWN_PART, unit=unit.id, name=key)


def out_of_action(unit: Unit) -> Iterator[Reason]:
    if not unit.acting.active:
        yield because(Why.NOT_IN_ACTION, unit=unit.id)


def unable(unit: Unit) -> Iterator[Reason]:
    yield from out_of_action(unit)
    if unit.turn.blacked_out:
        yield because(Why.BLACKED_OUT, unit=unit.id)


def outside_movement(battle: Battle) -> Iterator[Reason]:
    if not battle.moving:
        yield because(Why.MOVEMENT_IS_OVER)


def enter_movement(fight: Fight) -> None:
    if fight.state.phase is Phase.INITIATIVE:
        fight.update_battle(replace(fight.state, phase=Phase.MOVEMENT))


@dataclass(frozen=True, kw_only=True)
class BattleAction(Action[Battle]):
    def faults(self, battle: Battle) -> Iterator[Reason]:
        for adjustment in self.adjust:
            yield from unknown_units(battle, adjustment.unit, adjustment.helper)
            if adjustment.roll not in ADJUSTABLE:
                yield because(Why.UNKNOWN_ROLL, name=adjustment.roll)
        yield from unknown_units(battle, *self.units_named()) or self.name_faults(battle)

    def units_named(self) -> tuple[str | None, ...]:
        return ()

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        """Further faults, checked once every named unit is known to exist."""
        return iter(())

    def cost(self, battle: Battle) -> Cost:
        return FREE

    def spirit_cost(self, battle: Battle) -> int:
        return 0

    def refuse_again(self, fight: Fight) -> None:
        """Check the refusals again, since braking may have blacked the pilot out."""
        if not fight.forced:
            fight.refuse(self.refusals(fight.state))


@dataclass(frozen=True, kw_only=True)
class UnitAction(BattleAction):
    unit: str

    def units_named(self) -> tuple[str | None, ...]:
        return (self.unit,)

    def actor(self, battle: Battle) -> Unit:
        return battle.units[self.unit].acting

    def state_refusals(self, battle: Battle) -> Iterator[Reason]:
        return barred(self.actor(battle), self.do)
