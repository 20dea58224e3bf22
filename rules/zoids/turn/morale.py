"""The uses of spirit that are steps of their own: fleeing, and encouraging an ally."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.bounds import Bounds
from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import UnitAction, enter_movement, out_of_action, outside_movement
from rules.zoids.checks import Fight, lack_of_spirit, spend_spirit
from rules.zoids.holds import end_hold_at_once
from rules.zoids.reasons import Why
from rules.zoids.speed import end_lapsed_effects, top_speed
from rules.zoids.state import Battle, Status, Unit


def spirit_spent(unit: Unit) -> int:
    return max(0, unit.pilot.spirit - unit.spirit)


@dataclass(frozen=True, kw_only=True)
class Flee(UnitAction):
    """The zoid leaves the field at once, from wherever it is."""

    do = "flee"

    def spirit_cost(self, battle: Battle) -> int:
        unit, rules = self.actor(battle), battle.rules
        slower = any(top_speed(e) > top_speed(unit) for e in battle.enemies_of(unit))
        return rules.spirit_flee + rules.spirit_flee_slower * slower

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        yield from self.state_refusals(battle)
        yield from outside_movement(battle)
        yield from lack_of_spirit(self.actor(battle), self.spirit_cost(battle))

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        spend_spirit(fight, self.unit, self.spirit_cost(fight.state))
        end_hold_at_once(fight, self.unit)
        gone = replace(fight.state.units[self.unit], status=Status.WITHDRAWN, opening=None)
        fight.update(gone.with_turn(options=()), "fled")
        end_lapsed_effects(fight, self.unit)


@dataclass(frozen=True, kw_only=True)
class Encourage(UnitAction):
    do = "encourage"
    target: str
    points: Annotated[int, Bounds(1, 99)] = 1

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def spirit_cost(self, battle: Battle) -> int:
        return self.points * battle.rules.spirit_encourage

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, target = self.actor(battle), battle.units[self.target]
        yield from self.state_refusals(battle)
        yield from out_of_action(target)
        if target.team != unit.team or target.id == unit.id:
            yield because(Why.NOT_AN_ALLY, target=target.id)
        yield from lack_of_spirit(unit, self.spirit_cost(battle))

    def cautions(self, battle: Battle) -> Iterator[Reason]:
        if self.points > (most := spirit_spent(battle.units[self.target])):
            yield because(Why.SPIRIT_IS_FULL, target=self.target, most=most)

    def perform(self, fight: Fight) -> None:
        spend_spirit(fight, self.unit, self.spirit_cost(fight.state))
        target = fight.state.units[self.target]
        points = min(self.points, spirit_spent(target))
        heartened = replace(target, spirit=target.spirit + points)
        fight.update(heartened, "encouraged", other=self.unit, points=points)
