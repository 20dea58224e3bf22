"""A path on the map, measured: its steps, turns, jumps and what they cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.frozen import replace
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import DIRECTIONS, Hex, arc, direction, distance, sixths_between, step
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import FRONT_ARCS

BACK_ARCS = (3, 4, 5)


@dataclass(frozen=True)
class Footing:
    """The terrain, enemies and manner of movement that set the cost of one unit's move."""

    board: Board
    crowded: frozenset[Hex]
    """The hexes of its enemies, and those next to them."""
    flies: bool = False
    hovers: bool = False
    backward: bool = False
    harassed: int = 0

    def admits(self, place: Hex) -> bool:
        return place in self.board if self.flies or self.hovers else self.board.is_open(place)

    def terrain(self, place: Hex) -> int:
        underfoot = None if self.flies or self.hovers else self.board.terrain.get(place)
        return underfoot.cost if underfoot else 0

    @property
    def arcs(self) -> tuple[int, ...]:
        return BACK_ARCS if self.backward else FRONT_ARCS

    def free_turns(self, jumped: int) -> int:
        """The free 60° turns after a step, or after a jump of this length."""
        return 0 if self.backward else 3 if jumped > 1 else 1


def footing(battle: Battle, unit: Unit, altitude: int, *, backward: bool = False) -> Footing:
    assert battle.board
    # A hidden enemy hinders nobody, or the cost of a move would give it away.
    level = (e for e in battle.enemies_of(unit) if e.altitude == altitude and not e.hidden)
    enemies = [enemy.at for enemy in level if enemy.at and enemy.active]
    crowded = {*enemies, *(step(place, way) for place in enemies for way in DIRECTIONS)}
    flies = altitude > 0 or unit.altitude > 0
    harassed = 0 if flies or unit.hovering else unit.turn.harass_cost
    return Footing(battle.board, frozenset(crowded), flies, unit.hovering, backward, harassed)


@dataclass(frozen=True)
class Leg:
    """One step or one jump."""

    to: Hex
    facing: int
    """The facing during this step or jump."""
    hexes: int = 1
    is_jump: bool = False
    turns: int = 0
    """The 60° turns paid for just before it."""
    crowded: int = 0
    terrain: int = 0

    def cost(self, harassed: int) -> int:
        return self.hexes + self.turns + self.crowded + self.terrain + harassed * (not self.is_jump)


Way = tuple[int, tuple[Leg, ...]]
"""The paid turns, and the legs so far."""


@dataclass(frozen=True)
class Route:
    legs: tuple[Leg, ...]
    facing: int
    turns: int
    """The 60° turns: on the ground those paid for, and in the air all of them."""
    cut: int = 0
    wheeled: int = 0
    """The hexes that a flyer too fast to stop spends wheeling at the map's edge."""

    def total(self, name: str) -> int:
        return sum(getattr(leg, name) for leg in self.legs)

    @property
    def jumped(self) -> int:
        return sum(leg.hexes for leg in self.legs if leg.is_jump)


def measure(
    ground: Footing,
    start: Hex,
    facing: int,
    path: Sequence[Hex],
    final: int | None,
    hop: bool = False,
) -> Route:
    """Turn a path into a route. A gap in it is a jump; with `hop`, so is its last step."""
    legs = []
    for number, (here, there) in enumerate(pairwise((start, *path)), 1):
        hexes = distance(here, there)
        is_jump = not ground.flies and (hexes > 1 or (hop and number == len(path)))
        extras = (0, 0) if is_jump else (int(here in ground.crowded), ground.terrain(there))
        legs.append(Leg(there, direction(here, there), hexes, is_jump, 0, *extras))
    if ground.flies:
        return _flown(legs, facing, final)
    return _walked(ground, start, legs, facing, final)


def _flown(legs: Sequence[Leg], facing: int, final: int | None) -> Route:
    """A flyer's route. It faces the way that it flies, and needs a run before each 60° turn."""
    final = final or (legs[-1].facing if legs else facing)
    runs, run = [], 0
    for heading in (*(leg.facing for leg in legs), final):
        if sixths := sixths_between(facing, heading):
            runs += [run, *[0] * (sixths - 1)]
            facing, run = heading, 0
        run += 1
    cut = max(0, len(legs) // len(runs) - min(runs)) if runs else 0
    return Route(tuple(legs), final, len(runs), cut)


def _walked(
    ground: Footing, start: Hex, legs: Sequence[Leg], facing: int, final: int | None
) -> Route:
    """The ground route with the fewest paid turns, facing along the path where that is free."""
    ways: dict[int, Way] = {facing: (0, ())}
    free, here = 0, start

    def turning(to: int) -> Iterator[tuple[int, int, Way]]:
        for before, way in ways.items():
            paid = max(0, sixths_between(before, to) - free)
            yield way[0] + paid, sixths_between(before, to), (paid, way[1])

    for leg in legs:
        following: dict[int, Way] = {}
        for heading in DIRECTIONS:
            if arc(here, heading, leg.to) in ground.arcs:
                turns, _, (paid, so_far) = min(turning(heading), key=lambda found: found[:2])
                following[heading] = turns, (*so_far, replace(leg, facing=heading, turns=paid))
        ways, here = following, leg.to
        free = ground.free_turns(leg.hexes * leg.is_jump)
    usual = facing if ground.backward or not legs else legs[-1].facing
    endings = (
        (turns, sixths_between(heading, usual), heading, way[1])
        for heading in ([final] if final else DIRECTIONS)
        for turns, _, way in turning(heading)
    )
    turns, _, heading, walked = min(endings, key=lambda ending: ending[:2])
    return Route(walked, heading, turns)
