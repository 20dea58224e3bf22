"""The bot's paths over the ground, with a jump where that crosses what a step cannot."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import NamedTuple

from rules.zoids.map.board import CLEAR, Board
from rules.zoids.map.hexes import DIRECTIONS, Hex, distance, lines_between, offset, shifted, step
from rules.zoids.movement.routes import Footing, measure

_HEXES_SEARCHED = 1200
_LONGEST_LEAP = 4
_LONGEST_WALK = 30
_PLAIN = Footing(Board((CLEAR,)), frozenset())


class Walk(NamedTuple):
    """A path that one move might take."""

    path: tuple[Hex, ...]
    legs: tuple[tuple[int, int], ...]
    """The offset of each step or jump."""
    hexes: int
    jumped: int
    terrain: int


class Approach(NamedTuple):
    path: tuple[Hex, ...]
    """The path to the goal, or to the nearest hex that a short search reaches."""
    to_go: dict[Hex, int]
    """The distance left to the path's end, from the start and from each hex of the path."""
    walks: tuple[Walk, ...]
    """The path's prefixes: the first leg, the first two, and so on."""


def _search(board: Board, start: Hex, goal: Hex, jump: int, points: int) -> list[Hex]:
    came_from: dict[Hex, Hex] = {}
    queue = [(0, distance(start, goal), 0, start, start)]
    nearest = (queue[0][1], start)
    while queue and nearest[0] and len(came_from) < _HEXES_SEARCHED:
        _, left, spent, here, before = heappop(queue)
        if here in came_from:
            continue
        came_from[here], nearest = before, min(nearest, (left, here))
        for there, cost in _exits(board, jump, points)[here]:
            if there not in came_from:
                away = distance(there, goal)
                heappush(queue, (spent + cost + away, away, spent + cost, there, here))
    path = [nearest[1]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[-2::-1]


class _Exits(dict[Hex, list[tuple[Hex, int]]]):
    """Where a step or a jump leads from each hex, and at what cost."""

    def __init__(self, board: Board, jump: int, points: int) -> None:
        self._board, self._points = board, points
        self._leaps = range(2, min(jump, _LONGEST_LEAP) + 1)

    def __missing__(self, here: Hex) -> list[tuple[Hex, int]]:
        board, exits = self._board, []
        for heading in DIRECTIONS:
            there = step(here, heading)
            cost = 1 + board[there].cost if board.is_open(there) else None
            if cost and cost <= self._points:
                exits.append((there, cost))
            if cost != 1:
                landings = ((step(here, heading, hexes), hexes + 1) for hexes in self._leaps)
                exits += [landing for landing in landings if board.is_open(landing[0])]
        return self.setdefault(here, exits)


_exits = lru_cache(maxsize=32)(_Exits)


@lru_cache(maxsize=1024)
def _line(across: int, down: int) -> list[tuple[int, int]]:
    start, end = (1, 1), shifted((1, 1), across, down)
    between = sorted(lines_between(start, end)[0], key=lambda place: distance(start, place))
    return [offset(start, place) for place in (*between, end) if place != start]


@lru_cache(maxsize=1 << 14)
def way_to(board: Board, start: Hex, goal: Hex, jump: int, points: int) -> Approach:
    """A path towards the goal. `points` is the most that the unit can pay for one step."""
    path = [shifted(start, *shift) for shift in _line(*offset(start, goal))]
    if not all(board.is_open(place) and not board[place].cost for place in path):
        path = _search(board, start, goal, jump, points)
    lengths = [distance(*leg) for leg in pairwise((start, *path))]
    whole, walks, walk = sum(lengths), [], Walk((), (), 0, 0, 0)
    for here, there, hexes in zip((start, *path), path[:_LONGEST_WALK], lengths, strict=False):
        jumped = walk.jumped + hexes * (hexes > 1)
        if jumped > jump:
            break
        terrain = walk.terrain + board[there].cost * (hexes == 1)
        legs = (*walk.legs, offset(here, there))
        walks.append(walk := Walk((*walk.path, there), legs, walk.hexes + hexes, jumped, terrain))
    to_go = (whole - gone for gone in accumulate(lengths, initial=0))
    return Approach(tuple(path), dict(zip((start, *path), to_go, strict=True)), tuple(walks))


def leap(start: Hex, end: Hex) -> Walk:
    hexes = distance(start, end)
    return Walk((end,), (offset(start, end),), hexes, hexes, 0)


@lru_cache(maxsize=1 << 14)
def turns_paid(legs: tuple[tuple[int, int], ...], facing: int, final: int) -> int:
    start: Hex = (1, 1)
    path = list(accumulate(legs, lambda here, leg: shifted(here, *leg), initial=start))
    return measure(_PLAIN, start, facing, path[1:], final).turns
