"""Dogfighting: aerobatics that prevent attacks from the rear, and the chase that allows them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.bounds import Count
from rules.engine import Reason, because
from rules.terms import Term, listed
from rules.zoids import targets
from rules.zoids.action import UnitAction, outside_movement
from rules.zoids.attack.damage import fall
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.geometry import map_bearing
from rules.zoids.movement.order_of_declaring import flight_first
from rules.zoids.reasons import Why
from rules.zoids.speed import withstands
from rules.zoids.state import Battle, Bearing, Option

CHASE_RANGE = 5


def fly_aerobatics(fight: Fight, unit_id: str, daring: int) -> bool:
    """Roll the dogfight and G-force checks. Returns whether both passed."""
    unit = fight.state.units[unit_id].acting
    terms = listed(*targets.knockdown(unit, 0), Term("dogfight", -daring))
    if not passes(fight, unit_id, Check.DOGFIGHT, terms):
        fall(fight, unit_id)
        return False
    return withstands(fight, unit_id, Term("dogfight", -max(daring, targets.speed_modifier(unit))))


@dataclass(frozen=True, kw_only=True)
class Chase(UnitAction):
    do = "chase"
    target: str
    distance: Count = 1

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, target = self.actor(battle), battle.units[self.target]
        yield from self.state_refusals(battle)
        yield from outside_movement(battle)
        yield from flight_first(unit)
        if not unit.altitude:
            yield because(Why.NOT_FLYING, unit=unit.id)
        if not target.declared(Option.DOGFIGHT) or not target.in_air:
            yield because(Why.NOT_DOGFIGHTING, target=target.id)
        if target.team == unit.team:
            yield because(Why.NOT_AN_ENEMY, target=target.id)
        distance = (map_bearing(unit, target) or Bearing(self.distance)).distance
        if distance > CHASE_RANGE:
            yield because(Why.TOO_FAR, target=target.id, distance=distance, most=CHASE_RANGE)
        if target.id in unit.turn.chasing:
            yield because(Why.ONCE_A_TURN, unit=unit.id)

    def perform(self, fight: Fight) -> None:
        fight.note("chasing", self.unit, target=self.target)
        # The checks use this turn's speed, so the unit may not move afterwards.
        fight.update(fight.state.units[self.unit].with_turn(move_over=True))
        if fly_aerobatics(fight, self.unit, fight.state.units[self.target].turn.dogfight):
            unit = fight.state.units[self.unit]
            chasing = unit.with_turn(chasing=(*unit.turn.chasing, self.target))
            fight.update(chasing, "on_its_tail", target=self.target)
