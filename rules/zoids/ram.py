"""Ramming: both zoids take a hit for every hex that the rammer moved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term, listed
from rules.zoids import targets
from rules.zoids.allowance import Cost
from rules.zoids.blow import Blow, deal, locate, wound
from rules.zoids.checks import Fight
from rules.zoids.damage import check_knockdown, protection, wreck
from rules.zoids.engagement import Mark
from rules.zoids.geometry import struck_side
from rules.zoids.location import LeftToTheGm, roll_location
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import Part, Quarter, Trait, Weapon

FAST_FLYER_SPEED = 100
Piles = Counter[Part | LeftToTheGm | None]
"""How many location rolls fell on each part; under None, the criticals."""


class RamOutcome(StrEnum):
    ROLL = "roll"
    WRECK_BOTH = "wreck-both"
    MAXIMUM = "maximum"


def is_fast_flyer(unit: Unit) -> bool:
    return Trait.FLYING in unit.zoid.traits and unit.zoid.top_speed > FAST_FLYER_SPEED


@dataclass(frozen=True, kw_only=True)
class Ram(Melee):
    do = "ram"
    works_in_passing = False
    lands_one_blow = False
    outcome: RamOutcome = RamOutcome.ROLL

    def arms(self, battle: Battle) -> Weapon:
        unarmed = targets.unarmed(self.actor(battle))
        return replace(unarmed, accuracy=unarmed.accuracy - 3, arcs=(1,))

    def cost(self, battle: Battle) -> Cost:
        return Cost(everything=True)

    def may_aim(self, battle: Battle) -> bool:
        return False

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        if not unit.turn.hexes:
            yield because(Why.MUST_HAVE_MOVED, unit=unit.id)
        if unit.turn.pivoted:
            yield because(Why.AFTER_A_PIVOT)
        if self.focus:
            yield because(Why.NEEDS_ALL_ATTACKS, unit=unit.id)
        if self.outcome is not RamOutcome.ROLL and not is_fast_flyer(unit):
            yield because(Why.NOT_A_FAST_FLYER, unit=unit.id)
        yield from super().own_refusals(battle)

    def on_hit(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> None:
        rammer, target = self.actor(fight.state), mark.unit
        if self.outcome is RamOutcome.WRECK_BOTH:
            for unit in (target, rammer):
                wreck(fight, unit.id, unit.zoid.body)
            return
        side = struck_side(fight.state.rules, mark.bearing)
        steps = target.zoid.size.steps_above(rammer.zoid.size)
        on_target = self._piles(fight, target, side, in_one_place=steps >= 2)
        on_rammer = self._piles(fight, rammer, Quarter.FRONT, in_one_place=False)
        suffered = self._suffer(fight, target, on_target, side, halvings=max(0, steps))
        recoil = self._suffer(fight, rammer, on_rammer, Quarter.FRONT, halvings=max(0, -steps))
        if suffered:
            check_knockdown(fight, target.id, max(blow.damage for blow in suffered), target)
        for unit, blows in ((target, suffered), (rammer, recoil)):
            for blow in blows:
                if blow.topples:
                    check_knockdown(fight, unit.id, blow.damage, unit)

    def _piles(
        self, fight: Fight, unit: Unit, side: Quarter | None, *, in_one_place: bool
    ) -> Piles:
        hexes = self.actor(fight.state).turn.hexes
        if self.outcome is RamOutcome.MAXIMUM:
            return Counter(dict.fromkeys(unit.zoid.parts, 1))
        by = None if unit.id == self.unit else self.unit
        if in_one_place:
            return Counter({roll_location(fight, unit.id, side, by): hexes})
        return Counter(roll_location(fight, unit.id, side, by) for _ in range(hexes))

    def _damage(self, fight: Fight, unit: Unit, rolls: int, halvings: int) -> int:
        core = self.actor(fight.state).zoid.body.core
        if self.outcome is RamOutcome.MAXIMUM:
            return deal(fight, unit.id, (Term("ram_cap", core + 5),))
        whole = rolls * (core // 4)
        halved = whole // 2**halvings
        cap = Term("ram_cap", min(0, core + 5 - halved))
        return deal(fight, unit.id, listed(Term("ram", whole), Term("larger", halved - whole), cap))

    def _suffer(
        self, fight: Fight, unit: Unit, piles: Piles, side: Quarter | None, halvings: int
    ) -> list[Blow]:
        blows = []
        for part in (part for part in unit.zoid.parts if part in piles):
            damage = self._damage(fight, unit, piles[part], halvings)
            blows.append(wound(fight, Blow(unit.id, damage, side, struck=part)))
        if None in piles:
            blow = Blow(unit.id, self._damage(fight, unit, piles[None], halvings), side)
            if blow.damage > protection(fight.state.units[unit.id], unit.zoid.body):
                blow = locate(fight, replace(blow, critical=True))
            else:
                blow = replace(blow, struck=roll_location(fight, unit.id, side) or unit.zoid.body)
            blows.append(wound(fight, blow))
        return [blow for blow in blows if not blow.shrugged_off]
