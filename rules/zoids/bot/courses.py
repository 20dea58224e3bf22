"""The few moves that the bot weighs: on foot, by a jump or through the air."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.zoids.bot.ways import Approach, Walk, leap, turns_paid, way_to
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex, direction, distance, sixths_between, step, turned
from rules.zoids.movement.move import Move, without_check
from rules.zoids.movement.pathfinding import Arrivals, in_the_air
from rules.zoids.movement.routes import Footing
from rules.zoids.speed import bearable_change, fastest_landing, reach, slowest
from rules.zoids.state import Battle, Unit

_FLIGHTS_WEIGHED = 4
_DEAREST_STEP = 10


class Course(NamedTuple):
    at: Hex
    facing: int
    altitude: int
    path: tuple[Hex, ...] = ()
    hexes: int = 0
    jumped: int = 0
    cut: int = 0
    backward: bool = False

    def move(self, unit: Unit) -> Move:
        return Move(
            unit=unit.id,
            path=self.path,
            facing=self.facing if self.path or self.facing != unit.facing else None,
            altitude=None if self.altitude == unit.altitude else self.altitude,
            backward=self.backward,
        )


def towards(start: Hex, goal: Hex, otherwise: int) -> int:
    return otherwise if start == goal else direction(start, goal)


def askew(at: Hex, facing: int, goal: Hex) -> int:
    return sixths_between(facing, towards(at, goal, facing))


class Walker:
    """Generates candidate ground moves for a unit that is heading for a goal hex."""

    def __init__(self, battle: Battle, unit: Unit, goal: Hex) -> None:
        assert battle.board and unit.at
        self._board, self._unit, self._start, self._goal = battle.board, unit, unit.at, goal
        self._points, self._jump = reach(unit), unit.stat("jump")
        self._stride = min(_DEAREST_STEP, unit.pace("acceleration", aloft=False))
        self._enemies = [e.at for e in battle.enemies_of(unit) if e.at and not e.altitude]
        self.way = self._way_to(goal)
        self._away, bearable = self.way.to_go[self._start], bearable_change(unit)
        self._least, most = without_check(unit)
        # Limit the speed so that it can brake safely on arrival.
        most = min(most, (max(self._away, 1) + bearable) // 2 + 1)
        self._most = max(self._least, most, min(bearable, self._points))

    def _way_to(self, place: Hex) -> Approach:
        return way_to(self._board, self._start, place, self._jump, self._stride)

    def _course(self, walk: Walk, looking_at: Hex) -> Course | None:
        """The walk as a course, facing `looking_at` as nearly as the points left allow."""
        unit, at, steps = self._unit, walk.path[-1], len(walk.path) - bool(walk.jumped)
        spare = self._points - walk.hexes - walk.terrain - steps * unit.turn.harass_cost
        if steps and spare < 2 * steps + 3:
            starts = (self._start, *walk.path)[:steps]
            spare -= sum(any(distance(e, place) <= 1 for e in self._enemies) for place in starts)
        wanted = towards(at, looking_at, unit.facing)
        for facing in (wanted, turned(wanted, 1), turned(wanted, -1)) if spare >= 0 else ():
            if turns_paid(walk.legs, unit.facing, facing) <= spare:
                return Course(at, facing, 0, walk.path, walk.hexes, walk.jumped)
        return None

    def _ahead(self, index: int) -> Hex:
        """The hex to face from `path[index]`: the goal, or on a detour the path's next hex."""
        path = self.way.path
        at = path[index] if index >= 0 else self._start
        direct = self.way.to_go[at] <= distance(at, self._goal)
        return self._goal if direct or index + 1 == len(path) else path[index + 1]

    def onward(self) -> Iterator[Course]:
        """Courses along the path: the longest safe one, and shorter ones that keep gun range."""
        walks, found = self.way.walks, 0
        for index in reversed(range(min(len(walks), self._most))):
            walk = walks[index]
            wanted = found < 2 or walk.hexes in (self._least, 2)
            safe = wanted and walk.hexes <= self._most
            if safe and (course := self._course(walk, self._ahead(index))):
                found += 1
                yield course

    def on_the_spot(self) -> Iterator[Course]:
        facing = self._unit.facing
        wanted = towards(self._start, self._ahead(-1), facing)
        way = 1 if (wanted - facing) % 6 <= 3 else -1
        if sixths := min(self._points, sixths_between(facing, wanted)):
            yield Course(self._start, turned(facing, way * sixths), 0)

    def around(self, enemys_facing: int, sides: Sequence[int]) -> Iterator[Course]:
        """To these sides of an enemy at the goal, in sixths from its nose, on foot or by a jump."""
        if self._away > self._most + 1:
            return
        for sixths in sides:
            place = step(self._goal, turned(enemys_facing, sixths))
            if place == self._start or not self._board.is_open(place):
                continue
            course = None
            for walk in self._way_to(place).walks[-1:]:
                course = self._course(walk, self._goal) if walk.hexes <= self._most else None
            # Jumping spends points needed for dodging, so jump only where walking fails.
            walked = course and not askew(place, course.facing, self._goal)
            if not walked and 1 < distance(self._start, place) <= self._jump:
                course = self._course(leap(self._start, place), self._goal) or course
            if course:
                yield course

    def backward(self) -> Iterator[Course]:
        facing = self._unit.facing
        if self._board.is_open(behind := step(self._start, facing, -1)):
            yield Course(behind, facing, 0, (behind,), 1, backward=True)


@lru_cache(maxsize=4096)
def _arrivals(board: Board, start: Hex, facing: int, hexes: int) -> Arrivals:
    return in_the_air(Footing(board, frozenset(), flies=True), (start, facing), [hexes])


@lru_cache(maxsize=4096)
def _flights(board: Board, start: Hex, facing: int, hexes: int, goal: Hex) -> list[Course]:
    arrivals = _arrivals(board, start, facing, hexes)

    def promise(stance: tuple[Hex, int]) -> tuple[int, int]:
        return arrivals[stance].price, 2 * askew(*stance, goal) + distance(stance[0], goal)

    best = sorted(arrivals, key=promise)[:_FLIGHTS_WEIGHED]
    return [Course(*s, 0, arrivals[s].path, hexes, cut=arrivals[s].price) for s in best]


def flights(battle: Battle, unit: Unit, goal: Hex, altitude: int) -> Iterator[Course]:
    """Flights that stay on the map and end at that altitude, slow enough to stop after."""
    board, start = battle.board, unit.at
    assert board and start
    least, most = without_check(unit, takes_off=True)
    most = most if altitude else min(most, fastest_landing(unit))
    most = max(least, min(most, bearable_change(unit), unit.pace("acceleration", aloft=True)))
    away = distance(start, goal)
    lengths = {max(least, min(most, hexes)) for hexes in (0, away - 1, away + 1)}
    if least > bearable_change(unit):
        lengths.add(slowest(unit))
    for hexes in sorted(lengths):
        if not hexes:
            yield Course(start, towards(start, goal, unit.facing), altitude)
        elif hexes <= 2 * (board.width + board.height):
            for course in _flights(board, start, unit.facing, hexes, goal):
                if altitude or board.is_open(course.at):
                    yield course._replace(altitude=altitude)
