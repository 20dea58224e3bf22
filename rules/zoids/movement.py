"""Moving, standing up and pivoting."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.bounds import Count
from rules.engine import Reason, because
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.action import UnitAction, enter_movement, out_of_action, outside_movement, unable
from rules.zoids.allowance import Cost, cost_refusals, forbidding, pay
from rules.zoids.blocking import MAX_BLOCKERS_MOVE, run_the_gauntlet
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.damage import collapse_if_lamed
from rules.zoids.g_force import bear_change_of_speed, bearable_change, withstands
from rules.zoids.holds import end_hold, held_fast
from rules.zoids.phases import close_movement
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, HoldKind, Option, Phase, Unit
from rules.zoids.zoid import Trait

STANDING_UP_COST = 3
PIVOT_COST = Cost(attacks=2)


def reach(unit: Unit) -> int:
    """The movement points that it has left this turn."""
    points = min(unit.speed + unit.stat("acceleration"), unit.stat("top_speed"))
    return max(0, points - unit.turn.points_spent)


def slowest(unit: Unit) -> int:
    """In the air a zoid brakes by at most its acceleration, and never has to outrun its engine."""
    return min(reach(unit), max(0, unit.speed - unit.stat("acceleration"))) if unit.altitude else 0


def without_check(unit: Unit) -> tuple[int, int]:
    """The fewest and the most hexes that need no G-force check."""
    change = bearable_change(unit)
    return max(slowest(unit), unit.speed - change), min(reach(unit), unit.speed + change)


def immobility(battle: Battle, unit: Unit) -> Iterator[Reason]:
    if unit.down:
        yield because(Why.IS_DOWN, unit=unit.id)
    if held_fast(battle, unit):
        yield because(Why.HELD_FAST, unit=unit.id)


@dataclass(frozen=True, kw_only=True)
class Move(UnitAction):
    do = "move"
    hexes: Count = 0
    jumped: Count = 0
    altitude: Count | None = None
    backward: bool = False
    turns: Count = 0
    """On the ground, the 60° turns that were not free. In the air, all of them."""
    cut: Count = 0
    """The hexes by which a flyer cuts its turning runs short."""
    crowded: Count = 0
    """The steps that started next to an enemy."""
    terrain: Count = 0

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if self.jumped > self.hexes:
            yield because(Why.JUMP_EXCEEDS_MOVE, jumped=self.jumped, hexes=self.hexes)

    def _altitude(self, unit: Unit) -> int:
        return unit.altitude if self.altitude is None else self.altitude

    def flies(self, unit: Unit) -> bool:
        return unit.altitude > 0 or self._altitude(unit) > 0

    def points(self, unit: Unit) -> int:
        """The movement points that it costs. A jump ignores the extra costs."""
        steps = self.hexes - self.jumped
        points = self.hexes + steps * unit.turn.harass_cost + min(steps, self.crowded)
        if self.flies(unit):
            return points
        return points + self.turns + (self.terrain if steps and not unit.hovering else 0)

    def turning_run(self) -> int:
        """The hexes that a flyer must cover for each 60° turn."""
        return max(0, self.hexes // self.turns - self.cut) if self.turns else 0

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from out_of_action(unit)
        yield from outside_movement(battle)
        if unit.turn.moved:
            yield because(Why.ALREADY_MOVED, unit=unit.id)
        elif self.hexes or self.turns or self._altitude(unit) != unit.altitude:
            yield from immobility(battle, unit)
            if unit.turn.move_over:
                yield because(Why.MOVE_IS_OVER, unit=unit.id)
            yield from self._distance_refusals(unit)
        yield from self._flight_refusals(unit)

    def _distance_refusals(self, unit: Unit) -> Iterator[Reason]:
        if self.hexes:
            yield from forbidding(unit, Option.ALL_OUT_FIRE)
        if self.hexes > MAX_BLOCKERS_MOVE:
            yield from forbidding(unit, Option.BLOCK)
        if self.jumped > unit.stat("jump"):
            yield because(Why.JUMP_TOO_FAR, unit=unit.id, most=unit.stat("jump"))
        if self.backward and self.jumped:
            yield because(Why.BACKWARD_JUMP)
        if self.backward and self.hexes > (most := unit.stat("acceleration") // 2):
            yield because(Why.BACKWARD_TOO_FAR, unit=unit.id, most=most)
        points = self.points(unit)
        jump_alone = 0 < self.jumped == points
        if points > (most := unit.stat("top_speed") if jump_alone else reach(unit)):
            yield because(Why.BEYOND_REACH, unit=unit.id, cost=points, most=most)

    def _flight_refusals(self, unit: Unit) -> Iterator[Reason]:
        if self._altitude(unit) > unit.altitude:
            if Trait.FLYING not in unit.zoid.traits:
                yield because(Why.CANNOT_FLY, unit=unit.id)
            elif unit.lost_a_wing:
                yield because(Why.WING_WRECKED, unit=unit.id)
            elif unit.hold:
                yield because(Why.HOLD_IN_THE_AIR)
            yield from forbidding(unit, Option.HOVER)
        if self.hexes < slowest(unit):
            yield because(Why.BRAKES_TOO_HARD, unit=unit.id, least=slowest(unit))

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        unit = fight.state.units[self.unit]
        flies, altitude, hexes = self.flies(unit), self._altitude(unit), self.hexes
        if hexes and not flies and not unit.hovering:
            jump = self.jumped == hexes
            hexes = run_the_gauntlet(fight, unit.id, hexes, jump=jump, back=self.backward)
        self._travel(fight, hexes)
        if altitude != unit.altitude:
            moved = fight.state.units[self.unit]
            kind = "changed_altitude" if altitude else "landed"
            fight.update(replace(moved, altitude=altitude), kind, altitude=altitude)
            end_hold(fight, self.unit)
        bear_change_of_speed(fight, self.unit, hexes)
        if flies and self.cut and not fight.state.units[self.unit].turn.blacked_out:
            withstands(fight, self.unit, Term("run_cut", -self.cut))
        if flies:
            collapse_if_lamed(fight, self.unit)

    def _travel(self, fight: Fight, hexes: int) -> None:
        unit = fight.state.units[self.unit]
        jumped = min(self.jumped, hexes)
        moved = replace(unit, moves=unit.moves + bool(hexes or self.turns)).with_turn(
            moved=True, move_over=True, hexes=hexes, jumped=jumped, halted=False
        )
        manner = "backed" if self.backward else "jumped" if jumped else "moved"
        fight.update(moved, manner if hexes else "stood_still", hexes=hexes, jumped=jumped)


@dataclass(frozen=True, kw_only=True)
class Stand(UnitAction):
    do = "stand"

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from unable(unit)
        if not unit.down:
            yield because(Why.NOT_DOWN, unit=unit.id)
            return
        yield from outside_movement(battle)
        if unit.lamed:
            yield because(Why.TOO_FEW_LEGS, unit=unit.id)
        if unit.held_by(HoldKind.PIN):
            yield because(Why.IS_PINNED, unit=unit.id)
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
    """After all movement, two attacks buy one 60° turn."""

    do = "pivot"

    def cost(self, battle: Battle) -> Cost:
        return PIVOT_COST

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from unable(unit)
        if battle.phase is Phase.ATTACK:
            yield because(Why.ATTACKS_HAVE_BEGUN)
        yield from immobility(battle, unit)
        yield from cost_refusals(unit, PIVOT_COST)

    def perform(self, fight: Fight) -> None:
        if fight.state.moving:
            close_movement(fight)
            if not fight.forced:
                fight.refuse(self.refusals(fight.state))
        pay(fight, self.unit, PIVOT_COST)
        unit = fight.state.units[self.unit]
        fight.update(replace(unit, moves=unit.moves + 1).with_turn(pivoted=True), "pivoted")
