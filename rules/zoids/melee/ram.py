"""Ramming: both zoids take a hit for every hex that the rammer moved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term, Terms, listed, total
from rules.zoids import targets
from rules.zoids.allowance import Cost
from rules.zoids.attack.blow import Blow, deal, locate, log_damage, wound
from rules.zoids.attack.damage import check_knockdown, protection, wreck
from rules.zoids.attack.engagement import Mark
from rules.zoids.attack.location import LeftToTheGm, roll_location
from rules.zoids.checks import DAMAGE, Fight, adjusted
from rules.zoids.geometry import struck_side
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


def pierces(unit: Unit, damage: int) -> bool:
    return damage > protection(unit, unit.zoid.body)


def locate_criticals(fight: Fight, blow: Blow, before: Unit) -> Blow:
    """A critical if it would have pierced the body before the ram, or else a new location."""
    if pierces(before, blow.damage):
        return locate(fight, replace(blow, critical=True))
    return replace(blow, struck=roll_location(fight, before.id, blow.side) or before.zoid.body)


@dataclass(frozen=True)
class Impact:
    """How a ram affects one of the two zoids."""

    unit: Unit
    side: Quarter | None
    halvings: int
    in_one_place: bool = False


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

    def impacts(self, battle: Battle, mark: Mark) -> tuple[Impact, Impact]:
        """The impact on the target, and the impact on the rammer."""
        rammer, side = self.actor(battle), struck_side(battle.rules, mark.bearing)
        steps = mark.unit.zoid.size.steps_above(rammer.zoid.size)
        return (
            Impact(mark.unit, side, halvings=max(0, steps), in_one_place=steps >= 2),
            Impact(rammer, Quarter.FRONT, halvings=max(0, -steps)),
        )

    def on_hit(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> None:
        impacts = self.impacts(fight.state, mark)
        target, rammer = (impact.unit for impact in impacts)
        if self.outcome is RamOutcome.WRECK_BOTH:
            for unit in (target, rammer):
                wreck(fight, unit.id, unit.zoid.body)
            return
        piles = [self._piles(fight, impact) for impact in impacts]
        suffered, recoil = (self._suffer(fight, *each) for each in zip(impacts, piles, strict=True))
        if suffered:
            check_knockdown(fight, target.id, max(blow.damage for blow in suffered), target)
        for unit, blows in ((target, suffered), (rammer, recoil)):
            for blow in blows:
                if blow.topples:
                    check_knockdown(fight, unit.id, blow.damage, unit)

    def _piles(self, fight: Fight, impact: Impact) -> Piles:
        unit, hexes = impact.unit, self.actor(fight.state).turn.hexes
        if self.outcome is RamOutcome.MAXIMUM:
            return Counter(dict.fromkeys(unit.zoid.parts, 1))
        by = None if unit.id == self.unit else self.unit
        if impact.in_one_place:
            return Counter({roll_location(fight, unit.id, impact.side, by): hexes})
        return Counter(roll_location(fight, unit.id, impact.side, by) for _ in range(hexes))

    def cap(self, battle: Battle) -> int:
        """The most that one part takes."""
        return self.actor(battle).zoid.body.core + 5

    def _damage_terms(self, battle: Battle, impact: Impact, rolls: int) -> Terms:
        if self.outcome is RamOutcome.MAXIMUM:
            return (Term("ram_cap", self.cap(battle)),)
        whole = rolls * (self.actor(battle).zoid.body.core // 4)
        halved = whole // 2**impact.halvings
        cap = Term("ram_cap", min(0, self.cap(battle) - halved))
        return listed(Term("ram", whole), Term("larger", halved - whole), cap)

    def damage(self, fight: Fight, impact: Impact, rolls: int) -> int:
        """The damage of the one blow that these location rolls add up to."""
        return deal(fight, impact.unit.id, self._damage_terms(fight.state, impact, rolls))

    def _suffer(self, fight: Fight, impact: Impact, piles: Piles) -> list[Blow]:
        before, blows = fight.state.units[impact.unit.id], []
        for part in (part for part in before.zoid.parts if part in piles):
            damage = self.damage(fight, impact, piles[part])
            blows.append(wound(fight, Blow(before.id, damage, impact.side, struck=part)))
        if None in piles:
            terms = self._damage_terms(fight.state, impact, piles[None])
            terms = adjusted(fight, before.id, DAMAGE, terms)[1]
            blow = Blow(before.id, max(0, total(terms)), impact.side)
            blow = locate_criticals(fight, blow, before)
            taken = sum(own.damage for own in blows if own.struck == blow.struck)
            room = blow.damage if blow.critical else max(0, self.cap(fight.state) - taken)
            if room or not blow.damage:
                capped = listed(*terms, Term("ram_cap", min(0, room - blow.damage)))
                blow = replace(blow, damage=log_damage(fight, before.id, capped))
                blows.append(wound(fight, blow))
        return [blow for blow in blows if not blow.shrugged_off]
