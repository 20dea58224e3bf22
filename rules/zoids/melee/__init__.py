"""A melee attack, with focus and the passing strike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.engine import Reason, because
from rules.terms import Term, Terms, listed, term
from rules.zoids import targets
from rules.zoids.allowance import Cost, forbidding
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.engagement import Mark, altitude_refusals, reach_refusals
from rules.zoids.checks import Fight
from rules.zoids.geometry import senders_of, sensed_distance, sensor_reach
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Bearing, HoldKind, Option, Unit
from rules.zoids.zoid import FRONT_ARCS, PartKind, Tag, WeaponKind


@dataclass(frozen=True, kw_only=True)
class Melee(Attack):
    do = "melee"
    works_in_passing: ClassVar[bool] = True

    def base_cost(self, battle: Battle) -> Cost:
        return Cost(attacks=self.arms(battle).cost)

    def cost(self, battle: Battle) -> Cost:
        base, extra = self.base_cost(battle), self.focus + self.passing
        return Cost(attacks=base.attacks + extra) if extra else base

    def may_be_a_counter(self, battle: Battle) -> bool:
        plain = self.do == Melee.do and self.weapon is not None
        return plain and self.cost(battle).attacks <= 1

    def hits_by_itself(self, battle: Battle, mark: Mark) -> bool:
        return mark.unit.held_by(HoldKind.PIN) == self.unit

    def bearing_of(self, unit: Unit, target: Unit) -> Bearing:
        """The target's bearing; for a passing strike, the one at which the two met."""
        theirs = target.turn.passed.get(unit.id)
        met = unit.turn.passed.get(target.id) or (theirs and theirs.mirrored())
        return met if self.passing and met else super().bearing_of(unit, target)

    def arcs(self, battle: Battle) -> tuple[int, ...]:
        return self.arms(battle).arcs

    def tag_refusals(self, battle: Battle, tag: Tag) -> Iterator[Reason]:
        if tag not in self.arms(battle).tags:
            yield because(Why.NEEDS_TAG, tag=tag.value)

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, weapon = self.actor(battle), self.arms(battle)
        yield from forbidding(unit, Option.ALL_OUT_FIRE)
        if weapon.kind is not WeaponKind.MELEE:
            yield because(Why.NOT_A_MELEE_WEAPON, weapon=weapon.name)
        yield from super().own_refusals(battle)
        for mark in self.marks(battle):
            if self.passing:
                yield from self._passing_refusals(battle, mark)
            else:
                yield from reach_refusals(unit, mark, self.arcs(battle))

    def _passing_refusals(self, battle: Battle, mark: Mark) -> Iterator[Reason]:
        unit = self.actor(battle)
        if not self.works_in_passing:
            yield because(Why.NOT_IN_PASSING)
        passed = mark.unit.id in unit.turn.passed if battle.board else unit.turn.hexes
        if not passed and unit.id not in mark.unit.turn.passed_at:
            yield because(Why.DID_NOT_PASS, unit=unit.id, target=mark.unit.id)
        if not set(FRONT_ARCS) <= set(self.arms(battle).arcs):
            yield because(Why.MUST_COVER_FRONT)
        yield from altitude_refusals(unit, mark)

    def use_weapon(self, fight: Fight, rounds: int = 1) -> None:
        super().use_weapon(fight, rounds)
        unit, weapon = fight.state.units[self.unit], self.arms(fight.state)
        mount = unit.zoid.mount(weapon)
        if weapon.name and mount.kind is not PartKind.BODY:
            unit = unit.with_turn(melee_parts=(*unit.turn.melee_parts, mount.id))
        if self.passing:
            unit = unit.with_turn(passed_at=unit.turn.passed_at + self.target_ids)
        fight.update(unit)

    def attack_terms(self, fight: Fight) -> tuple[Terms, bool]:
        battle = fight.state
        unit, weapon, bearing = self.actor(battle), self.arms(battle), self.mark(battle).bearing
        terms = targets.melee(battle.rules, unit, weapon, bearing, self.focus)
        return listed(*terms, term("passing", -self.passing), self._linked(fight)), True

    def _linked(self, fight: Fight) -> Term:
        unit, mark = self.actor(fight.state), self.mark(fight.state)
        if not unit.turn.linked_to:
            return term("both_sensors", 0)
        senders = senders_of(fight, unit, mark.unit, mark.bearing.distance)
        own = sensed_distance(fight.state.rules, unit, mark.unit, mark.bearing.distance)
        both = own <= sensor_reach(unit) and any(far <= sensor_reach(u) for u, far in senders)
        return term("both_sensors", int(both))

    def power(self, battle: Battle, mark: Mark) -> Terms:
        power = term("power", self.arms(battle).power)
        return listed(power, targets.all_out(self.actor(battle), "power"))
