"""Standing up, pivoting, and switching the radar between active and passive."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids import targets
from rules.zoids.action import UnitAction, enter_movement, outside_movement
from rules.zoids.allowance import Cost, cost_refusals, pay
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.holds import carrying_freely
from rules.zoids.map.hexes import turned
from rules.zoids.phases import close_movement
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Battle, Option, Phase
from rules.zoids.zoid import Side

STANDING_UP_COST = 3
PIVOT_COST = Cost(attacks=2)


@dataclass(frozen=True, kw_only=True)
class Stand(UnitAction):
    do = "stand"

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from self.state_refusals(battle)
        if not unit.down:
            yield because(Why.NOT_DOWN, unit=unit.id)
            return
        yield from outside_movement(battle)
        if unit.lamed:
            yield because(Why.TOO_FEW_LEGS, unit=unit.id)
        if unit.declared(Option.PRONE):
            yield because(Why.JUST_WENT_PRONE, unit=unit.id)
        elif unit.turn.tried_to_stand:
            yield because(Why.ONCE_A_TURN, unit=unit.id)
        elif unit.turn.move_over:
            yield because(Why.MOVE_IS_OVER, unit=unit.id)

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        stands = passes(fight, self.unit, Check.STAND, targets.piloting(self.actor(fight.state)))
        unit = fight.state.units[self.unit].with_turn(tried_to_stand=True)
        if stands:
            opening = unit.opening and replace(unit.opening, down=False, prone=False)
            risen = replace(unit, down=False, prone=False, opening=opening)
            fight.update(risen.with_turn(points_spent=STANDING_UP_COST), "stood_up")
        else:
            fight.update(unit.with_turn(move_over=True), "stayed_down")


@dataclass(frozen=True, kw_only=True)
class Pivot(UnitAction):
    """A 60° turn made after all movement, at the cost of two attacks."""

    do = "pivot"
    side: Side = Side.RIGHT
    """Which way it turns, on a map."""

    def cost(self, battle: Battle) -> Cost:
        return PIVOT_COST

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from barred(carrying_freely(battle, unit), self.do)
        if battle.phase is Phase.ATTACK:
            yield because(Why.ATTACKS_HAVE_BEGUN)
        yield from cost_refusals(unit, PIVOT_COST)

    def perform(self, fight: Fight) -> None:
        if fight.state.moving:
            close_movement(fight)
            self.refuse_again(fight)
        pay(fight, self.unit, PIVOT_COST)
        unit = fight.state.units[self.unit]
        if unit.at:
            unit = replace(unit, facing=turned(unit.facing, 1 if self.side is Side.RIGHT else -1))
        fight.update(replace(unit, moves=unit.moves + 1).with_turn(pivoted=True), "pivoted")


@dataclass(frozen=True, kw_only=True)
class Radar(UnitAction):
    do = "radar"
    passive: bool = True

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        return self.state_refusals(battle)

    def perform(self, fight: Fight) -> None:
        unit = replace(fight.state.units[self.unit], passive_radar=self.passive)
        fight.update(unit, "radar_passive" if self.passive else "radar_active")
