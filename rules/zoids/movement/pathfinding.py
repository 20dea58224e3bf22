"""Where a unit can get to on the map, and the cheapest way there."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush

from rules.zoids.map.hexes import DIRECTIONS, Hex, arc_of_offset, length, shifted, step, turned
from rules.zoids.movement.routes import Footing
from rules.zoids.zoid import FRONT_ARCS

MOST_TURNS_IN_THE_AIR = 6
Stance = tuple[Hex, int]
"""A hex, and a facing in it."""


@dataclass(frozen=True)
class Destination:
    price: int
    """Movement points; for a flyer, the hexes that it cuts from its runs."""
    path: tuple[Hex, ...] = ()


Arrivals = dict[Stance, Destination]


def on_foot(
    ground: Footing, starts: Mapping[Stance, Destination], points: int, most_hexes: int
) -> Arrivals:
    found: Arrivals = {}
    # Of two ways at one price the shorter is taken.
    queue = sorted((a.price, len(a.path), stance, a.path) for stance, a in starts.items())
    best = {stance: (arrival.price, len(arrival.path)) for stance, arrival in starts.items()}

    unknown = points + 1, 0

    def offer(place: Hex, facings: Iterable[int], price: int, path: tuple[Hex, ...]) -> None:
        rank = price, len(path)
        for facing in facings:
            if rank < best.get(stance := (place, facing), unknown):
                best[stance] = rank
                heappush(queue, (*rank, stance, path))

    @cache
    def exit_from(here: Hex, heading: int) -> tuple[Hex, int] | None:
        there = step(here, heading)
        return (there, ground.terrain(there)) if ground.admits(there) else None

    free = range(-ground.free_turns(0), ground.free_turns(0) + 1)
    paid_turns = {facing: [turned(facing, n) for n in (-1, 1)] for facing in DIRECTIONS}
    free_turns = {facing: [turned(facing, n) for n in free] for facing in DIRECTIONS}
    headings = {facing: [turned(facing, way - 1) for way in ground.arcs] for facing in DIRECTIONS}
    toll, crowded = 1 + ground.harassed, ground.crowded
    while queue:
        price, hexes, stance, path = heappop(queue)
        if stance in found:
            continue
        found[stance], (here, facing) = Destination(price, path), stance
        if price < points:
            offer(here, paid_turns[facing], price + 1, path)
        leaving = price + toll + (here in crowded)
        for heading in headings[facing] if hexes < most_hexes and leaving <= points else ():
            if way_out := exit_from(here, heading):
                there, terrain = way_out
                offer(there, free_turns[facing], leaving + terrain, (*path, there))
    return found


@cache
def _leaps(jump: int, facing: int) -> list[tuple[int, int, int]]:
    span = range(-jump, jump + 1)
    return [
        (across, down, length(across, down))
        for across in span
        for down in span
        if 0 < length(across, down) <= jump and arc_of_offset(across, down, facing) in FRONT_ARCS
    ]


def with_a_jump(ground: Footing, walked: Arrivals, jump: int, points: int, alone: int) -> Arrivals:
    """Moves that end in a jump. `alone` limits a jump with no step or turn before it."""
    found: Arrivals = {}
    for (here, facing), arrival in walked.items():
        most = min(jump, points - arrival.price if arrival.price else alone)
        for across, down, hexes in _leaps(
            max(0, min(most, ground.board.width + ground.board.height)), facing
        ):
            there, price = shifted(here, across, down), arrival.price + hexes
            if not ground.admits(there):
                continue
            for heading in DIRECTIONS if hexes > 1 else (turned(facing, n) for n in (-1, 0, 1)):
                known = found.get((there, heading))
                if known is None or price < known.price:
                    found[there, heading] = Destination(price, (*arrival.path, there))
    return found


def _courses(hexes: int) -> Iterator[tuple[int, list[int]]]:
    """A flyer's possible courses: the hexes cut, and the straight runs between its turns."""
    yield 0, [hexes]
    for turns in range(1, min(hexes, MOST_TURNS_IN_THE_AIR) + 1):
        needed = hexes // turns
        # Skip more than three turns in one hex: turning the other way is shorter.
        for run in range(needed, -1 if turns <= 3 else 0, -1):
            spare = hexes - run * turns
            yield needed - run, [*[run] * turns, spare]
            if spare and turns > 1:
                yield needed - run, [run + spare, *[run] * (turns - 1), 0]


def in_the_air(ground: Footing, start: Stance, lengths: Iterable[int]) -> Arrivals:
    """Where a flyer can arrive, straight or curving one way. Earlier `lengths` are preferred."""
    found: Arrivals = {}
    for hexes in lengths:
        for cut, runs in _courses(hexes):
            for way in (1, -1):
                headings = [turned(start[1], way * number) for number in range(len(runs))]
                corners = [start[0]]
                for heading, run in zip(headings, runs, strict=True):
                    corners.append(step(corners[-1], heading, run))
                known = found.get(stance := (corners[-1], headings[-1]))
                if (known is None or cut < known.price) and all(map(ground.admits, corners)):
                    stretches = zip(corners, headings, runs, strict=False)
                    path = (step(c, h, n) for c, h, run in stretches for n in range(1, run + 1))
                    found[stance] = Destination(cut, tuple(path))
    return found
