"""What pins and grips share: taking hold, escaping and letting go."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.action import UnitAction, enter_movement, outside_movement
from rules.zoids.checks import Check, Fight, contest
from rules.zoids.geometry import map_bearing
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Hold, HoldKind, Unit

ESCAPE_BONUS_PER_TURN = 3


def escape_bonus(turns_held: int) -> Term:
    return Term("turns_held", ESCAPE_BONUS_PER_TURN * max(0, turns_held))


def halted(unit: Unit) -> Unit:
    """The unit stopped dead, with no G-force check."""
    return replace(unit, speed=0).with_turn(halted=True)


def held_fast(battle: Battle, unit: Unit) -> bool:
    """Whether a hold stops it moving. A gripper two or more sizes larger can carry the other."""
    if unit.hold is None:
        return False
    held = battle.units[unit.hold.held]
    return not (unit.holds(HoldKind.GRIP) and unit.zoid.size.steps_above(held.zoid.size) >= 2)


def carrying_freely(battle: Battle, unit: Unit) -> Unit:
    """The unit with its hold removed, if that hold does not stop it from moving."""
    return unit if unit.hold is None or held_fast(battle, unit) else replace(unit, hold=None)


def obstacles(holder: Unit, held: Unit) -> Iterator[Reason]:
    """The reasons why one of these units cannot now hold the other."""
    for unit in (holder, held):
        if unit.hold:
            yield because(Why.ALREADY_IN_A_HOLD, unit=unit.id)
        if not unit.active:
            yield because(Why.NOT_IN_ACTION, unit=unit.id)
    if holder.altitude or held.altitude:
        yield because(Why.HOLD_IN_THE_AIR)
    if holder.down:
        yield because(Why.HOLD_WOULD_END, unit=holder.id)


def take_hold(fight: Fight, hold: Hold, **facts: str) -> None:
    for unit_id in (hold.holder, hold.held):
        end_hold(fight, unit_id)
    for unit_id in (hold.holder, hold.held):
        unit = replace(fight.state.units[unit_id], hold=hold)
        fight.update(halted(unit) if held_fast(fight.state, unit) else unit)
    kind = "pinned" if hold.kind is HoldKind.PIN else "gripped"
    fight.note(kind, hold.holder, target=hold.held, **facts)


def end_hold(fight: Fight, unit_id: str, kind: str = "hold_ended") -> None:
    hold = fight.state.units[unit_id].hold
    if hold is None:
        return
    for party in (hold.holder, hold.held):
        fight.update(replace(fight.state.units[party], hold=None))
    fight.note(kind, hold.holder, target=hold.held)


def end_hold_if_apart(fight: Fight, unit_id: str, hexes: int = 1) -> None:
    """End the hold if the two are not adjacent. `hexes` is their distance when there is no map."""
    if hold := fight.state.units[unit_id].hold:
        bearing = map_bearing(fight.state.units[hold.holder], fight.state.units[hold.held])
        if (bearing.distance if bearing else hexes) > 1:
            end_hold_at_once(fight, unit_id)


def has_lost_its_grip(unit: Unit) -> bool:
    """Whether the weapon that it grips with is gone."""
    if not (unit.hold and unit.hold.weapon and unit.holds()):
        return False
    weapon = unit.zoid.find_weapon(unit.hold.weapon)
    return weapon is None or not unit.usable(weapon)


def end_hold_at_once(fight: Fight, unit_id: str, kind: str = "hold_ended") -> None:
    """End the unit's hold with effect in this attack phase, not only from the next turn."""
    end_hold(fight, unit_id, kind)
    earlier = fight.state.units[unit_id].acting.hold
    for party in (earlier.holder, earlier.held) if earlier else ():
        unit = fight.state.units[party]
        if unit.opening:
            fight.update(replace(unit, opening=replace(unit.opening, hold=None)))


def let_go(fight: Fight, unit_id: str) -> None:
    hold = fight.state.units[unit_id].hold
    if hold is None and (earlier := fight.state.units[unit_id].acting.hold):
        fight.note("released", earlier.holder, target=earlier.held)
    end_hold_at_once(fight, unit_id, "released")


@dataclass(frozen=True, kw_only=True)
class Release(UnitAction):
    do = "release"

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = battle.units[self.unit]
        if not unit.holds() and not unit.acting.holds():
            yield because(Why.NOT_HOLDING, unit=self.unit)

    def perform(self, fight: Fight) -> None:
        let_go(fight, self.unit)


@dataclass(frozen=True, kw_only=True)
class Escape(UnitAction):
    do = "escape"

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from self.state_refusals(battle)
        if not unit.held_by():
            yield because(Why.NOT_HELD, unit=unit.id)
        yield from outside_movement(battle)
        if unit.turn.tried_to_escape:
            yield because(Why.ONCE_A_TURN, unit=unit.id)

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        battle = fight.state
        unit = battle.units[self.unit]
        if unit.hold is None or not unit.held_by():
            return
        holder = battle.units[unit.hold.holder].acting
        fight.update(unit.with_turn(tried_to_escape=True), "escaping", target=holder.id)
        turns = escape_bonus(battle.turn - unit.hold.since)
        harassed = Term("harassed", battle.rules.harassed_holder * holder.turn.harassed)
        struggling = unit.id, targets.struggle(unit.acting, turns)
        if contest(
            fight, Check.ESCAPE, struggling, (holder.id, targets.struggle(holder, harassed))
        ):
            end_hold_at_once(fight, unit.id, "escaped")
        else:
            fight.note("still_held", holder.id, target=unit.id)
