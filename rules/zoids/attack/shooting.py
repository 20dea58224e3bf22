"""Shots: range bands, the data link, barrages, and taking aim."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.bounds import Bounds
from rules.engine import Reason, because
from rules.questions import Choice
from rules.terms import Term, Terms, listed, term
from rules.zoids import targets
from rules.zoids.action import UnitAction, out_of_action
from rules.zoids.allowance import NO_ATTACK, Cost, cost_refusals, forbidding, pay
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.engagement import Mark, arc_refusals
from rules.zoids.checks import Fight
from rules.zoids.geometry import band_limits, sees, senders_of, sensed_distance, sensor_reach
from rules.zoids.phases import open_attacks
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, HoldKind, Option, Unit
from rules.zoids.zoid import Tag, WeaponKind

NEAR, MIDDLE, FAR = "near_range", "middle_range", "far_range"
_BAND_MODIFIERS = {NEAR: 1, MIDDLE: 0, FAR: -1}


def band(unit: Unit, distance: int) -> Term:
    near, middle, _ = band_limits(unit)
    name = NEAR if distance <= near else MIDDLE if distance <= middle else FAR
    return term(name, _BAND_MODIFIERS[name])


def aim_bonus(battle: Battle, unit: Unit, target: Unit) -> int:
    bonus = min(unit.turn.taking_aim.get(target.id, 0), battle.rules.taking_aim_cap)
    return bonus // 2 if target.declared(Option.WEAVE) else bonus


@dataclass(frozen=True, kw_only=True)
class Shoot(Attack):
    do = "shoot"
    in_sight: bool = True

    def cost(self, battle: Battle) -> Cost:
        return Cost(shots=self.arms(battle).cost)

    def may_be_a_counter(self, battle: Battle) -> bool:
        return self.arms(battle).cost <= 1

    def may_aim(self, battle: Battle) -> bool:
        tags = self.arms(battle).tags
        is_a_grenade = Tag.AREA in tags and Tag.SOLID in tags and self.aim_weapon is None
        return (is_a_grenade or super().may_aim(battle)) and Tag.MISSILE not in tags

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, weapon = self.actor(battle), self.arms(battle)
        yield from forbidding(unit, Option.ALL_OUT_ATTACK)
        if weapon.kind is not WeaponKind.RANGED:
            yield because(Why.NOT_A_GUN)
            return
        if self.focus or self.passing:
            yield because(Why.MELEE_ONLY)
        yield from super().own_refusals(battle)
        for mark in self.marks(battle):
            distance = sensed_distance(battle.rules, unit, mark.unit, mark.bearing.distance)
            if weapon.range is not None and distance > (most := weapon.range // unit.hex_scale):
                yield because(Why.TOO_FAR, target=mark.unit.id, distance=distance, most=most)
            yield from arc_refusals(mark, weapon.arcs)
        if not unit.turn.linked_to and not self.has_sight(battle):
            yield because(Why.OUT_OF_SIGHT, target=self.target_ids[0])

    def has_sight(self, battle: Battle) -> bool:
        board = battle.board
        return sees(board, self.actor(battle), self.mark(battle).unit) if board else self.in_sight

    def commit(self, fight: Fight) -> None:
        hold = self.actor(fight.state).hold
        unlock = Choice(self.unit, "safety_lock", (0, 1), 1)
        if hold and hold.kind is HoldKind.PIN and not fight.choose(unlock):
            fight.refuse([because(Why.SAFETY_LOCKED, unit=self.unit)])
        super().commit(fight)

    def engage(self, fight: Fight) -> None:
        super().engage(fight)
        unit = fight.state.units[self.unit]
        aims = {at: n for at, n in unit.turn.taking_aim.items() if at != self.target_ids[0]}
        fight.update(unit.with_turn(taking_aim=aims))

    def _range_terms(self, fight: Fight) -> tuple[list[Term], bool]:
        """The modifiers for range, and whether any sensors cover the target."""
        unit, mark = self.actor(fight.state), self.mark(fight.state)
        distance = sensed_distance(fight.state.rules, unit, mark.unit, mark.bearing.distance)
        beyond, counted = max(0, distance - sensor_reach(unit)), band(unit, distance)
        senders = senders_of(fight, unit, mark.unit, mark.bearing.distance)
        bonuses = [term("linked_scan", int(any(own.declared(Option.SCAN) for own, _ in senders)))]
        if seeing := [(own, far) for own, far in senders if far <= sensor_reach(own)]:
            bonuses.insert(0, term("both_sensors", int(not beyond)))
            # The nearer distance in either's bands, so that a link never hurts.
            bands = (band(one, min(distance, far)) for own, far in seeing for one in (unit, own))
            counted, beyond = max(bands, key=lambda own: own.value), 0
        elif senders and not self.has_sight(fight.state):
            fight.refuse([because(Why.OUT_OF_SIGHT, target=mark.unit.id)])
        minimum = self.arms(fight.state).min_range // unit.hex_scale
        too_close = term("too_close", -max(0, minimum - distance))
        return [counted, too_close, term("beyond_sensors", -beyond), *bonuses], not beyond

    def _barrage(self, battle: Battle, mark: Mark) -> Term:
        solid = Tag.SOLID in self.arms(battle).tags
        return term("barrage", -mark.unit.turn.options.count(Option.BARRAGE) * solid)

    def attack_terms(self, fight: Fight) -> tuple[Terms, bool]:
        battle = fight.state
        unit, mark = self.actor(battle), self.mark(battle)
        range_terms, within_sensors = self._range_terms(fight)
        terms = listed(
            *targets.shot(battle.rules, unit, self.arms(battle), mark.bearing, *range_terms),
            term("taking_aim", aim_bonus(battle, unit, mark.unit)),
            self._barrage(battle, mark),
        )
        return terms, within_sensors

    def power(self, battle: Battle, mark: Mark) -> Terms:
        return listed(term("power", self.arms(battle).power), self._barrage(battle, mark))

    def dodge_term(self, battle: Battle, mark: Mark) -> Term:
        distance = sensed_distance(
            battle.rules, mark.unit, self.actor(battle), mark.bearing.distance
        )
        return term("unseen_shot", -2 * (distance > sensor_reach(mark.unit)))


@dataclass(frozen=True, kw_only=True)
class TakeAim(UnitAction):
    do = "take-aim"
    target: str
    shots: Annotated[int, Bounds(1, 99)] = 1

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if self.target == self.unit:
            yield because(Why.SELF_TARGET, unit=self.unit)

    def cost(self, battle: Battle) -> Cost:
        return Cost(shots=self.shots)

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from self.state_refusals(battle)
        yield from out_of_action(battle.units[self.target])
        if not any(weapon.kind is WeaponKind.RANGED for weapon in unit.zoid.weapons):
            yield because(Why.NOT_A_GUN)
        yield from forbidding(unit, *NO_ATTACK[1:], Option.ALL_OUT_ATTACK)
        yield from cost_refusals(unit, self.cost(battle))

    def cautions(self, battle: Battle) -> Iterator[Reason]:
        so_far = self.actor(battle).turn.taking_aim.get(self.target, 0)
        if so_far + self.shots > battle.rules.taking_aim_cap:
            yield because(Why.AIM_AT_ITS_BEST, most=battle.rules.taking_aim_cap)

    def perform(self, fight: Fight) -> None:
        open_attacks(fight)
        self.refuse_again(fight)
        pay(fight, self.unit, self.cost(fight.state))
        unit, target = fight.state.units[self.unit], fight.state.units[self.target]
        aims = {**unit.turn.taking_aim}
        aims[self.target] = aims.get(self.target, 0) + self.shots
        unit = unit.with_turn(taking_aim=aims)
        bonus = aim_bonus(fight.state, unit, target)
        fight.update(unit, "took_aim", target=self.target, bonus=bonus)
