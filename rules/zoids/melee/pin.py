"""Pinning a zoid down, and squeezing it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.terms import Term, formula, listed
from rules.zoids import targets
from rules.zoids.allowance import Cost, forbidding, pay
from rules.zoids.attack.blow import deal
from rules.zoids.attack.damage import strike
from rules.zoids.attack.engagement import Engagement, reach_refusals, size_refusals
from rules.zoids.checks import Check, Fight, contest
from rules.zoids.holds import obstacles, take_hold
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Hold, HoldKind, Option
from rules.zoids.zoid import FRONT_ARCS, PartKind, Trait

LIMBS_NEEDED = 4
MAX_SQUEEZE = 10


@dataclass(frozen=True, kw_only=True)
class Pin(Engagement):
    do = "pin"

    def cost(self, battle: Battle) -> Cost:
        return Cost(attacks=2, or_everything=True)

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, mark = self.actor(battle), self.mark(battle)
        yield from forbidding(unit, Option.ALL_OUT_FIRE)
        limbs = len(unit.intact(PartKind.LEG, PartKind.ARM))
        if limbs < LIMBS_NEEDED and Trait.CONSTRICTOR not in unit.zoid.traits:
            yield because(Why.NEEDS_FOUR_LIMBS, unit=unit.id)
        yield from size_refusals(unit, mark)
        yield from reach_refusals(unit, mark, FRONT_ARCS)
        if mark.unit.hold:
            yield because(Why.ALREADY_IN_A_HOLD, unit=mark.unit.id)

    def cautions(self, battle: Battle) -> Iterator[Reason]:
        return obstacles(battle.units[self.unit], battle.units[self.target_ids[0]])

    def engage(self, fight: Fight) -> None:
        unit, target = self.actor(fight.state), self.mark(fight.state).unit
        fight.note("pinning", unit.id, target=target.id)
        pay(fight, unit.id, self.cost(fight.state))
        if any(self.cautions(fight.state)) and not fight.forced:
            fight.note("no_hold", unit.id)
            return
        for name, terms in ((Check.GRAB, targets.struggle), (Check.PIN, targets.brute_force)):
            if not contest(fight, name, (unit.id, terms(unit)), (target.id, terms(target))):
                fight.note("resisted", target.id)
                return
        take_hold(fight, Hold(HoldKind.PIN, unit.id, target.id, fight.state.turn))


@dataclass(frozen=True, kw_only=True)
class Squeeze(Engagement):
    do = "squeeze"

    def cost(self, battle: Battle) -> Cost:
        return Cost(attacks=1)

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, target = self.actor(battle), self.mark(battle).unit
        if target.held_by(HoldKind.PIN) != unit.id:
            yield because(Why.NOT_PINNING, unit=unit.id, target=target.id)
        yield from forbidding(unit, Option.ALL_OUT_FIRE)
        if (distance := self.mark(battle).bearing.distance) > 1:
            yield because(Why.TOO_FAR, target=target.id, distance=distance, most=1)
        if unit.turn.squeezed:
            yield because(Why.ONCE_A_TURN, unit=unit.id)

    def engage(self, fight: Fight) -> None:
        target = self.mark(fight.state).unit
        pay(fight, self.unit, self.cost(fight.state))
        unit = fight.state.units[self.unit]
        fight.update(unit.with_turn(squeezed=True), "squeezing", target=target.id)
        weight = formula("melee_power", unit.acting.stat("melee_power"), divisor=2)
        terms = listed(weight, Term("at_most_10", min(0, MAX_SQUEEZE - weight.value)))
        strike(fight, target.id, target.zoid.body, deal(fight, target.id, terms))
