"""Shoving a zoid one hex away."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.attack.engagement import Mark, size_refusals
from rules.zoids.checks import Check, Fight, contest
from rules.zoids.melee import Melee
from rules.zoids.state import Battle
from rules.zoids.zoid import Weapon

SIZE_BONUS = 5


@dataclass(frozen=True, kw_only=True)
class Shove(Melee):
    do = "shove"
    works_in_passing = False
    lands_one_blow = False

    def arms(self, battle: Battle) -> Weapon:
        return targets.unarmed(self.actor(battle))

    def may_aim(self, battle: Battle) -> bool:
        return False

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        yield from size_refusals(self.actor(battle), self.mark(battle), most_steps=1)
        yield from super().own_refusals(battle)

    def on_hit(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> None:
        unit, target = self.actor(fight.state), mark.unit
        steps = unit.zoid.size.steps_above(target.zoid.size)
        pushing = targets.brute_force(unit, Term("larger", SIZE_BONUS * (steps > 0)))
        bracing = targets.brute_force(target, Term("larger", SIZE_BONUS * (steps < 0)))
        if contest(fight, Check.SHOVE, (unit.id, pushing), (target.id, bracing)):
            fight.update(fight.state.units[target.id].with_turn(shoves=unit.id), "shoved")
        else:
            fight.note("resisted", target.id)
