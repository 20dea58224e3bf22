"""Planning a move on the map: where a unit can go, by which path, and facing which way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import cache, lru_cache, partial

from rules.engine import objections
from rules.zoids.map.hexes import DIRECTIONS, Hex, direction, distance, sixths_between
from rules.zoids.movement.move import Move, immobility
from rules.zoids.movement.options import Declare
from rules.zoids.movement.pathfinding import (
    Arrivals,
    Destination,
    Stance,
    in_the_air,
    on_foot,
    with_a_jump,
)
from rules.zoids.movement.routes import Footing
from rules.zoids.speed import (
    excess,
    fastest_landing,
    longest_jump_alone,
    reach,
    slowest,
    straight_on,
)
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.zoid import Trait
from sheets.battles.lineup import HARASS
from sheets.battles.narration import explain_all
from sheets.battles.session import Seat
from sheets.forms import Asker
from sheets.play.plans import Plan
from sheets.play.zoids.move_forms import ask_option, move_with, open_declarations
from sheets.problems import UserError
from sheets.wording import say


class Gait(StrEnum):
    FORWARD = auto()
    JUMP = auto()
    BACK = auto()


@lru_cache(maxsize=8)
def _walks(ground: Footing, start: Stance, points: int) -> Arrivals:
    """Cached, because the pane and every phone ask for the same paths."""
    return on_foot(ground, {start: Destination(0)}, points, points)


@lru_cache(maxsize=8)
def _flights(ground: Footing, start: Stance, lengths: tuple[int, ...]) -> Arrivals:
    return in_the_air(ground, start, lengths)


class RoutePlanner:
    def __init__(self, battle: Battle, unit: Unit, watchers: Sequence[str] = ()) -> None:
        assert battle.board and unit.at
        self.battle, self.unit, self.watchers = battle, unit, tuple(watchers)
        self.destination = self._start = unit.at
        self.gait, self.altitude, self.facing = Gait.FORWARD, unit.altitude, unit.facing
        self.declare: Declare | None = None
        self.move: Move | None = None
        """None while the destination is out of reach."""
        self._by_way_of: list[Arrivals] = []
        self._wanted_facing: int | None = None
        self._search()

    @property
    def can_climb(self) -> bool:
        return Trait.FLYING in self.unit.zoid.traits or self.unit.altitude > 0

    def _bare_move(self) -> Move:
        altitude = None if self.altitude == self.unit.altitude else self.altitude
        return Move(unit=self.unit.id, altitude=altitude, backward=self.gait is Gait.BACK)

    @property
    def _as_declared(self) -> Battle:
        """Hovering is declared before the move, and changes what the terrain does."""
        if not (self.declare and self.declare.option is Option.HOVER):
            return self.battle
        hovering = replace(self.unit, hovering=True)
        return replace(self.battle, units={**self.battle.units, hovering.id: hovering})

    def _search(self) -> None:
        unit, ground = self.unit, self._bare_move().footing(self._as_declared)
        start = self._start, unit.facing
        points = 0 if any(immobility(self.battle, unit)) else reach(unit, takes_off=ground.flies)
        if ground.flies:
            points = min(points, fastest_landing(unit)) if self.altitude == 0 else points
            lengths = sorted(range(slowest(unit), points + 1), key=lambda n: abs(n - unit.speed))
            self._arrivals = dict(_flights(ground, start, tuple(lengths)))
            if len(ahead := straight_on(ground.board, unit)) < slowest(unit):
                self._arrivals.setdefault(
                    ((self._start, *ahead)[-1], unit.facing), Destination(0, ahead)
                )
        else:
            points = min(points, self._bare_move().most_points(unit))
            if self._by_way_of:
                self._arrivals = on_foot(ground, self._by_way_of[-1], points, points)
            else:
                self._arrivals = _walks(ground, start, points)
            if self.gait is Gait.JUMP:
                jumps = unit.stat("jump"), points, points and longest_jump_alone(unit)
                self._arrivals = with_a_jump(ground, self._arrivals, *jumps)
        self.flies, self.needs_a_check = ground.flies, dict[Hex, bool]()
        self._strains = cache(partial(excess, unit))
        for (place, _), arrival in self._arrivals.items():
            if self.needs_a_check.get(place, True):
                self.needs_a_check[place] = self._is_checked(arrival)
        self.go_to(self.destination)

    def _is_checked(self, arrival: Destination) -> bool:
        path, jumped = arrival.path, self.gait is Gait.JUMP
        hexes = sum(map(distance, (self._start, *path), path)) if jumped else len(path)
        return bool(self._strains(hexes) or (self.flies and arrival.price))

    def _usual_facing(self, here: dict[int, Destination]) -> int:
        """Of the safest and cheapest facings, the one that points best at the nearest enemy."""
        goal = self.destination
        enemies = [enemy.at for enemy in self.battle.enemies_of(self.unit) if enemy.at]
        near = min(enemies, key=lambda place: distance(place, goal), default=goal)
        wanted = self.unit.facing if near == goal else direction(goal, near)
        costs = {way: (self._is_checked(own), own.price) for way, own in here.items()}
        return min(here, key=lambda way: (costs[way], sixths_between(way, wanted)))

    def go_to(self, place: Hex) -> None:
        self._wanted_facing = self._wanted_facing if place == self.destination else None
        self.destination = place
        here = {way: found for way in DIRECTIONS if (found := self._arrivals.get((place, way)))}
        if not here:
            self.move, self.facing = None, self.unit.facing
            return
        self.facing = self._wanted_facing or self._usual_facing(here)
        path = (here.get(self.facing) or here[self._usual_facing(here)]).path
        turns = path or self.facing != self.unit.facing or slowest(self.unit)
        self.move = replace(
            self._bare_move(),
            path=path,
            facing=self.facing if turns else None,
            jumped=int(self.gait is Gait.JUMP),
            watchers=self.watchers if path else (),
        )

    def preset(self, move: Move) -> None:
        hops = map(distance, (self._start, *move.path), move.path)
        jumps = move.jumped or (move.path and max(hops) > 1)
        self.gait = Gait.BACK if move.backward else Gait.JUMP if jumps else Gait.FORWARD
        self.altitude = self.unit.altitude if move.altitude is None else move.altitude
        self.destination, self._wanted_facing = (self._start, *move.path)[-1], move.facing
        self._search()
        self.facing = move.facing or self.unit.facing
        self.move = replace(move, watchers=self.watchers if move.path else ())

    def turn_to(self, facing: int) -> None:
        self._wanted_facing = facing
        self.go_to(self.destination)

    def switch_gait(self, gait: Gait) -> None:
        if not self.flies:
            self.gait = Gait.FORWARD if self.gait is gait else gait
            self._by_way_of = [] if gait is Gait.BACK else self._by_way_of
            self._search()

    def climb(self, levels: int) -> None:
        if self.can_climb:
            self.altitude = max(0, self.altitude + levels)
            self.gait, self._by_way_of = Gait.FORWARD, []
            self._search()

    def add_waypoint(self) -> None:
        if self.move and not self.flies and self.gait is not Gait.JUMP:
            here = {s: a for s, a in self._arrivals.items() if s[0] == self.destination}
            self._by_way_of.append(here)
            self._search()

    def drop_waypoint(self) -> None:
        if self._by_way_of:
            self._by_way_of.pop()
            self._search()

    def open_options(self) -> list[Declare]:
        return open_declarations(self.battle, self._measured(self.move or self._bare_move()))

    def choose_option(self, declare: Declare | None) -> None:
        if declare != self.declare:
            self.declare = declare
            self._search()

    def step_option(self, step: int) -> None:
        options = [None, *self.open_options()]
        now = options.index(self.declare) if self.declare in options else 0
        self.choose_option(options[(now + step) % len(options)])

    def switch_watchers(self) -> None:
        enemies = self.battle.enemies_of(self.unit)
        self.watchers = () if self.watchers else tuple(enemy.id for enemy in enemies)
        self.go_to(self.destination)

    def plan(self) -> Plan:
        if self.move is None:
            raise UserError("out_of_reach")
        return move_with(self.move, self.declare)

    def _measured(self, move: Move) -> Move:
        return move.measured(move.route(self._as_declared))

    def summary(self, move: Move) -> tuple[str, str, str]:
        """The move's cost, any refusals, and the checks that it needs."""
        numbers, unit = self._measured(move), self._as_declared.units[self.unit.id]
        cost = {
            "hexes": numbers.hexes,
            "points": numbers.points(unit),
            "most": move.most_points(unit),
        }
        warnings = []
        if excess(unit, numbers.hexes):
            warnings.append(say("map.g_force", before=unit.speed, now=numbers.hexes))
        if numbers.cut:
            warnings.append(say("map.cut", cut=numbers.cut))
        return (
            say("map.cost", **cost, facing=say(f"compass.{self.facing}")),
            explain_all(self.battle, objections(self._as_declared, move)),
            " ".join(warnings),
        )

    def why_out_of_reach(self, where: str) -> str:
        if stuck := list(immobility(self.battle, self.unit)):
            return explain_all(self.battle, stuck)
        if self.gait is Gait.JUMP and not self.unit.stat("jump"):
            return say("map.no_jump", unit=self.unit.name)
        text = say("map.out_of_reach", where=where)
        if self.flies and (least := slowest(self.unit)):
            return f"{text} {say('map.must_fly', hexes=least)}"
        return text


def ask_route(ask: Asker, route: RoutePlanner) -> None:
    """Steer the route by a form, where there are no keys to do it with."""
    board, unit = route.battle.board, route.unit
    assert board and unit.at
    column = ask.number("column", unit.at[0], 1, board.width)
    route.go_to((column, ask.number("row", unit.at[1], 1, board.height)))
    if route.can_climb and (levels := ask.number("altitude", unit.altitude) - unit.altitude):
        route.climb(levels)
    gaits = [gait for gait in Gait if gait is not Gait.JUMP or unit.stat("jump")]
    if not route.flies and (gait := Gait(ask.word("gait", "map", gaits))) is not Gait.FORWARD:
        route.switch_gait(gait)
    route.choose_option(ask_option(ask, route.open_options()))
    if (facing := ask.word("facing", "compass", DIRECTIONS, route.facing)) != route.facing:
        route.turn_to(facing)


def watchers_of(battle: Battle, unit: Unit, seat_of: Callable[[str], Seat]) -> list[str]:
    """The enemies that are asked whether to harass it along its path."""
    return [enemy.id for enemy in battle.enemies_of(unit) if HARASS in seat_of(enemy.id).reactions]
