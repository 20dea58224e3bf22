"""The base of attack-phase actions that have targets, and the counterattacks that they allow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.bounds import Count
from rules.engine import Reason, because
from rules.events import differences
from rules.frozen import replace
from rules.zoids.action import UnitAction, out_of_action
from rules.zoids.allowance import FREE, NO_ATTACK, cost_refusals, forbidding
from rules.zoids.attack.declared_attacks import crossed_off, undeclared
from rules.zoids.checks import Fight
from rules.zoids.geometry import covers, map_bearing, remember
from rules.zoids.phases import open_attacks, with_flyers_flown
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Battle, Bearing, Option, Phase, Unit
from rules.zoids.zoid import Arc


@dataclass(frozen=True)
class Mark:
    """A target as it was when the attack phase began, and its bearing from the attacker."""

    unit: Unit
    bearing: Bearing


def reach_refusals(unit: Unit, mark: Mark, arcs: tuple[int, ...]) -> Iterator[Reason]:
    if mark.bearing.distance > 1:
        yield because(Why.TOO_FAR, target=mark.unit.id, distance=mark.bearing.distance, most=1)
    yield from altitude_refusals(unit, mark)
    yield from arc_refusals(mark, arcs)


def altitude_refusals(unit: Unit, mark: Mark) -> Iterator[Reason]:
    if unit.altitude != mark.unit.altitude:
        yield because(Why.OTHER_ALTITUDE, target=mark.unit.id)


def arc_refusals(mark: Mark, arcs: tuple[int, ...]) -> Iterator[Reason]:
    if not covers(arcs, mark.bearing):
        listed = ",".join(map(str, arcs)) or "-"
        yield because(Why.OUT_OF_ARC, target=mark.unit.id, arc=mark.bearing.arc, arcs=listed)


def melee_refusals(unit: Unit) -> Iterator[Reason]:
    yield from barred(unit, "melee")
    yield from forbidding(unit, Option.ALL_OUT_FIRE)


def size_refusals(unit: Unit, mark: Mark, most_steps: int = 0) -> Iterator[Reason]:
    if mark.unit.zoid.size.steps_above(unit.zoid.size) > most_steps:
        yield because(Why.TARGET_TOO_LARGE, unit=unit.id, target=mark.unit.id)


@dataclass(frozen=True, kw_only=True)
class Engagement(UnitAction):
    target: str | None = None
    targets: tuple[str, ...] = ()
    distance: Count = 1
    arc: Arc = 1
    from_arc: Arc = 1
    bearings: Mapping[str, Bearing] = field(default_factory=dict)
    """Bearings for those targets of an area attack that differ from the three fields above."""
    last: bool = False
    """The unit attacks no more this turn, as if it passed afterwards."""

    @property
    def target_ids(self) -> tuple[str, ...]:
        return self.targets if self.target is None else (self.target, *self.targets)

    def units_named(self) -> tuple[str | None, ...]:
        return (self.unit, *self.target_ids, *self.bearings)

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if not self.target_ids:
            yield because(Why.NO_TARGET)
        if self.unit in self.target_ids:
            yield because(Why.SELF_TARGET, unit=self.unit)
        if len(set(self.target_ids)) < len(self.target_ids):
            yield because(Why.REPEATED_TARGET)

    def marks(self, battle: Battle) -> list[Mark]:
        if not self.targets and self.target:
            return [self.mark(battle)]
        unit, others = battle.units[self.unit], (battle.units[t] for t in self.target_ids)
        return [Mark(other.acting, self.bearing_of(unit, other)) for other in others]

    def bearing_of(self, unit: Unit, target: Unit) -> Bearing:
        known = map_bearing(unit, target) or self.bearings.get(target.id)
        return known or Bearing(self.distance, self.arc, self.from_arc)

    def mark(self, battle: Battle) -> Mark:
        other = battle.units[self.target or self.targets[0]]
        return Mark(other.acting, self.bearing_of(battle.units[self.unit], other))

    def is_counter(self, battle: Battle) -> bool:
        return battle.units[self.unit].declared(Option.COUNTER)

    def wielder(self, battle: Battle) -> Unit:
        unit = battle.units[self.unit]
        return as_it_counters(unit) if unit.turn.before_attack else unit

    def actor(self, battle: Battle) -> Unit:
        return self.wielder(battle).acting

    def needs_declaring(self, battle: Battle) -> bool:
        return battle.rules.declare_attacks and not self.is_counter(battle)

    def may_be_a_counter(self, battle: Battle) -> bool:
        return False

    def strikes_an_area(self, battle: Battle) -> bool:
        return False

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        return iter(())

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        battle = with_flyers_flown(battle)
        unit = self.actor(battle)
        yield from self.state_refusals(battle)
        yield from forbidding(unit, *NO_ATTACK)
        for mark in self.marks(battle):
            yield from out_of_action(mark.unit)
        if self.needs_declaring(battle):
            yield from undeclared(battle, unit, self.target_ids[0])
        if len(self.target_ids) > 1 and not self.strikes_an_area(battle):
            yield because(Why.ONE_TARGET_ONLY)
        if not self.is_counter(battle):
            cost = FREE if unit.declared(*NO_ATTACK) else self.cost(battle)
            yield from cost_refusals(unit, cost)
        elif unit.turn.may_counter != self.target_ids[0]:
            yield because(Why.NOTHING_TO_COUNTER, unit=unit.id)
        elif not self.may_be_a_counter(battle):
            yield because(Why.NOT_A_COUNTER)
        yield from self.own_refusals(battle)

    def engage(self, fight: Fight) -> None:
        raise NotImplementedError

    def enter_attacks(self, fight: Fight) -> None:
        if fight.state.phase is not Phase.ATTACK:
            open_attacks(fight)
            self.refuse_again(fight)

    def perform(self, fight: Fight) -> None:
        self.enter_attacks(fight)
        countering = self.is_counter(fight.state)
        fight.update(self.wielder(fight.state))
        for unit in fight.state.units.values():
            if unit.turn.may_counter and (unit.id == self.unit or not countering):
                fight.update(unit.with_turn(may_counter=None, before_attack=None))
        if countering:
            fight.note("countering", self.unit)
        if self.needs_declaring(fight.state):
            fight.update(crossed_off(fight.state.units[self.unit], self.target_ids[0]))
        self.engage(fight)
        self._follow_up(fight)
        if self.last:
            fight.update(fight.state.units[self.unit].with_turn(done=True))

    def _follow_up(self, fight: Fight) -> None:
        """Remember the bearings, and let targets that declared a counter strike back."""
        for mark in self.marks(fight.state):
            remember(fight, self.unit, mark.unit.id, mark.bearing)
            target = fight.state.units[mark.unit.id]
            if target.active and target.declared(Option.COUNTER):
                before = fight.before.units[target.id].as_opening()
                fight.update(target.with_turn(may_counter=self.unit, before_attack=before))


def as_it_counters(unit: Unit) -> Unit:
    """The unit with its opening snapshot updated by only the attack that it is countering."""
    opening, before = unit.opening, unit.turn.before_attack
    if opening is None or before is None:
        return unit
    changes = differences(before, unit.as_opening())
    harm = {
        name: _with_changes(getattr(opening.condition, name), getattr(before.condition, name), now)
        for name, now in differences(before.condition, unit.condition).items()
    }
    changes["condition"] = replace(opening.condition, **harm)
    return replace(unit, opening=replace(opening, **changes))


def _with_changes(
    onto: Mapping[str, Any], before: Mapping[str, Any], now: Mapping[str, Any]
) -> dict[str, Any]:
    return {**onto, **{key: value for key, value in now.items() if before.get(key) != value}}
