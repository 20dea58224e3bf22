"""Moving, by numbers or along a path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.bounds import Count
from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term
from rules.zoids.action import UnitAction, enter_movement, out_of_action, outside_movement
from rules.zoids.allowance import forbidding
from rules.zoids.attack.damage import collapse_if_lamed
from rules.zoids.checks import Fight
from rules.zoids.holds import carrying_freely, end_hold, end_hold_if_apart
from rules.zoids.map.hexes import Hex, distance, step
from rules.zoids.movement.blocking import MAX_BLOCKERS_MOVE, run_the_gauntlet
from rules.zoids.movement.placing import off_the_map
from rules.zoids.movement.routes import Footing, Route, footing, measure
from rules.zoids.movement.travel import travel
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.speed import (
    backward_reach,
    bear_change_of_speed,
    bearable_change,
    fastest_landing,
    longest_jump_alone,
    reach,
    slowest,
    straight_on,
    withstands,
)
from rules.zoids.state import Battle, Option, Status, Unit
from rules.zoids.zoid import Arc, Trait


def without_check(unit: Unit, *, takes_off: bool = False) -> tuple[int, int]:
    """The fewest and the most hexes that need no G-force check."""
    change = bearable_change(unit)
    return max(slowest(unit), unit.speed - change), min(
        reach(unit, takes_off=takes_off), unit.speed + change
    )


def immobility(battle: Battle, unit: Unit) -> Iterator[Reason]:
    """Why the unit cannot move. The caller checks whether it is out of action."""
    return barred(replace(carrying_freely(battle, unit), status=Status.ACTIVE), Move.do)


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
    """How many hexes a flyer skips from the straight runs required before its turns."""
    crowded: Count = 0
    """The steps that started next to an enemy."""
    terrain: Count = 0
    path: tuple[Hex, ...] = ()
    """The hexes to enter, on a map. The numbers above are then worked out from it."""
    facing: Arc | None = None
    watchers: tuple[str, ...] = ()
    """The enemies that are asked, along the path, whether they harass it."""

    def units_named(self) -> tuple[str | None, ...]:
        return (self.unit, *self.watchers)

    def footing(self, battle: Battle) -> Footing:
        unit = self.actor(battle)
        return footing(battle, unit, self._altitude(unit), backward=self.backward)

    def route(self, battle: Battle) -> Route | None:
        unit = self.actor(battle)
        if unit.at is None or not (self.path or self.facing):
            return None
        hop = self.jumped > 0
        ground = self.footing(battle)
        route = measure(ground, unit.at, unit.facing, self.path, self.facing, hop)
        edge = step((unit.at, *self.path)[-1], route.facing) not in ground.board
        if edge and self._altitude(unit) and not route.turns:
            return replace(route, wheeled=max(0, slowest(unit) - len(route.legs)))
        return route

    def measured(self, route: Route | None) -> "Move":
        """This move with its numbers filled in from the route."""
        if route is None:
            return self
        totals = {name: route.total(name) for name in ("hexes", "crowded", "terrain")}
        totals["hexes"] += route.wheeled
        return replace(self, **totals, jumped=route.jumped, turns=route.turns, cut=route.cut)  # type: ignore[arg-type]

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        unit = battle.units[self.unit]
        if self.path or self.facing:
            yield from off_the_map(battle, *self.path) or _gaps(unit, self.path, self.flies(unit))
        elif self.jumped > self.hexes:
            yield because(Why.JUMP_EXCEEDS_MOVE, jumped=self.jumped, hexes=self.hexes)

    def _altitude(self, unit: Unit) -> int:
        return unit.altitude if self.altitude is None else self.altitude

    def flies(self, unit: Unit) -> bool:
        return unit.altitude > 0 or self._altitude(unit) > 0

    def points(self, unit: Unit) -> int:
        """The movement points that it costs. A jump ignores the extra costs."""
        steps = self.hexes - self.jumped
        points = self.hexes + min(steps, self.crowded)
        if self.flies(unit):
            return points
        ground = self.terrain + steps * unit.turn.harass_cost if steps else 0
        return points + self.turns + (0 if unit.hovering else ground)

    def most_points(self, unit: Unit) -> int:
        points = reach(unit, takes_off=(flies := self.flies(unit)))
        return min(points, backward_reach(unit, takes_off=flies)) if self.backward else points

    def turning_run(self) -> int:
        """The hexes that a flyer must cover for each 60° turn."""
        return max(0, self.hexes // self.turns - self.cut) if self.turns else 0

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        route, unit = self.route(battle), self.actor(battle)
        if battle.board and route is None and (self.hexes or self.turns):
            yield because(Why.NEEDS_A_PATH)
        if battle.board and unit.at:
            landing = self.flies(unit) and not self._altitude(unit)
            trodden = (unit.at, *self.path)[-1:] if landing else self.path
            on_the_ground = landing or not (self.flies(unit) or unit.hovering)
            if on_the_ground and not all(map(battle.board.is_open, trodden)):
                yield because(Why.IMPASSABLE)
            if self.path and not battle.board.at_edge(self.path[-1]):
                yield from forbidding(unit, Option.WITHDRAW)
        yield from self.measured(route).refusals_by_numbers(battle)

    def refusals_by_numbers(self, battle: Battle) -> Iterator[Reason]:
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
        if 0 < (most := battle.rules.climb_per_turn) < self._altitude(unit) - unit.altitude:
            yield because(Why.CLIMBS_TOO_FAST, unit=unit.id, most=most)

    def _distance_refusals(self, unit: Unit) -> Iterator[Reason]:
        if self.hexes:
            yield from forbidding(unit, Option.ALL_OUT_FIRE)
        if self.hexes > MAX_BLOCKERS_MOVE:
            yield from forbidding(unit, Option.BLOCK)
        if self.jumped > unit.stat("jump"):
            yield because(Why.JUMP_TOO_FAR, unit=unit.id, most=unit.stat("jump"))
        if self.backward and self.jumped:
            yield because(Why.BACKWARD_JUMP)
        points = self.points(unit)
        if self.backward and self.hexes > (
            most := backward_reach(unit, takes_off=self.flies(unit))
        ):
            yield because(Why.BACKWARD_TOO_FAR, unit=unit.id, most=most)
            return
        jump_alone = 0 < self.jumped == points
        most = longest_jump_alone(unit) if jump_alone else self.most_points(unit)
        # A flyer's slowest move is allowed at any cost, or it might have no legal move.
        if points > most and not 0 < self.hexes <= slowest(unit):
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
        if unit.altitude and not self._altitude(unit) and self.hexes > fastest_landing(unit):
            yield because(Why.LANDS_TOO_FAST, unit=unit.id, most=fastest_landing(unit))
        if self.hexes < slowest(unit):
            yield because(Why.BRAKES_TOO_HARD, unit=unit.id, least=slowest(unit))

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        unit = fight.state.units[self.unit]
        flies, altitude, hexes = self.flies(unit), self._altitude(unit), self.hexes
        move = self.measured(route := self.route(fight.state))
        if route:
            ground = self.footing(fight.state)
            legs = travel(fight, unit.id, route, ground, self.most_points(unit), self.watchers)
            covered = replace(route, legs=tuple(legs))
            hexes = covered.total("hexes") + route.wheeled
            move = replace(move, jumped=covered.jumped)
        elif hexes and not flies and not unit.hovering and not fight.state.board:
            jump = self.jumped == hexes
            hexes = run_the_gauntlet(fight, unit.id, hexes, jump=jump, back=self.backward)
        move._travel(fight, hexes)
        if altitude != unit.altitude:
            moved = fight.state.units[self.unit]
            kind = "changed_altitude" if altitude else "landed"
            fight.update(replace(moved, altitude=altitude), kind, altitude=altitude)
            end_hold(fight, self.unit)
        end_hold_if_apart(fight, self.unit)
        bear_change_of_speed(fight, self.unit, hexes)
        if flies and move.cut and not fight.state.units[self.unit].turn.blacked_out:
            withstands(fight, self.unit, Term("run_cut", -move.cut))
        if flies:
            collapse_if_lamed(fight, self.unit)

    def _travel(self, fight: Fight, hexes: int) -> None:
        unit = fight.state.units[self.unit]
        jumped = min(self.jumped, hexes)
        moved = replace(unit, moves=unit.moves + bool(hexes or self.turns)).with_turn(
            moved=True, move_over=True, hexes=hexes, jumped=jumped, halted=False
        )
        manner = "backed" if self.backward else "jumped" if jumped else "moved"
        still = "turned" if self.turns and unit.at else "stood_still"
        fight.update(moved, manner if hexes else still, hexes=hexes, jumped=jumped)


def least_move(battle: Battle, unit: Unit) -> Move:
    """A move that is always legal: standing still, or flying straight on at its slowest."""
    if not (hexes := slowest(unit)):
        return Move(unit=unit.id)
    if unit.at is None:
        return Move(unit=unit.id, hexes=hexes)
    return Move(unit=unit.id, path=straight_on(battle.board, unit), facing=unit.facing)


def _gaps(unit: Unit, path: Sequence[Hex], flies: bool) -> Iterator[Reason]:
    for here, there in pairwise((unit.at or (), *path)):
        if here == there or (flies and distance(here, there) > 1):
            yield because(Why.BROKEN_PATH, place=str(list(there)))
