"""Flat-topped hexes, known by column and row from 1. The even columns sit half a hex lower.

A direction or a facing is 1 for north, and runs clockwise to 6.
"""

from functools import lru_cache
from math import atan2, degrees, sqrt
from typing import Annotated

from rules.bounds import Bounds

MAX_SIDE = 100
Hex = tuple[Annotated[int, Bounds(1, MAX_SIDE)], ...]
DIRECTIONS = (1, 2, 3, 4, 5, 6)
_STEPS = dict(zip(DIRECTIONS, ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)), strict=True))
_NUDGE = 1e-6


def turned(facing: int, sixths: int) -> int:
    return (facing + sixths - 1) % 6 + 1


def sixths_between(one: int, other: int) -> int:
    """The fewest 60° turns from one facing to the other."""
    clockwise = (other - one) % 6
    return clockwise if clockwise <= 3 else 6 - clockwise


def offset(start: Hex, end: Hex) -> tuple[int, int]:
    """The offset between two hexes in axial coordinates, which do not depend on the column."""
    return end[0] - start[0], end[1] - (end[0] - 1) // 2 - start[1] + (start[0] - 1) // 2


def shifted(start: Hex, across: int, down: int) -> Hex:
    column = start[0] + across
    return column, start[1] - (start[0] - 1) // 2 + down + (column - 1) // 2


@lru_cache(maxsize=16384)
def step(start: Hex, direction: int, count: int = 1) -> Hex:
    across, down = _STEPS[direction]
    return shifted(start, across * count, down * count)


def length(across: int, down: int) -> int:
    return (abs(across) + abs(down) + abs(across + down)) // 2


@lru_cache(maxsize=16384)
def distance(start: Hex, end: Hex) -> int:
    return length(*offset(start, end))


def _angle(across: int, down: int) -> float:
    return degrees(atan2(1.5 * across, -sqrt(3) * (down + across / 2)))


@lru_cache(maxsize=65536)
def arc_of_offset(across: int, down: int, facing: int) -> int:
    """Up to 30° off the nose is arc 1, up to 60° is 2 or 6, and under 150° is 3 or 5."""
    if not (across or down):
        return 1
    off = round((_angle(across, down) - 60 * (facing - 1) + 180) % 360 - 180, 6)
    away = 0 if abs(off) <= 30 else 1 if abs(off) <= 60 else 2 if abs(off) < 150 else 3
    return turned(1, away if off > 0 else -away)


def arc(start: Hex, facing: int, end: Hex) -> int:
    return arc_of_offset(*offset(start, end), facing)


@lru_cache(maxsize=16384)
def direction(start: Hex, end: Hex) -> int:
    """The direction, of the six, that points most nearly from `start` to `end`."""
    return turned(1, round(_angle(*offset(start, end)) / 60 + _NUDGE))


def lines_between(start: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes between two others, as two lists that differ if the line runs along hex sides."""
    start, end = sorted((start, end))
    return [[shifted(start, *by) for by in line] for line in _lines_to(*offset(start, end))]


@lru_cache(maxsize=2048)
def _lines_to(across: int, down: int) -> list[list[tuple[int, int]]]:
    count = length(across, down)
    return [
        [
            _rounded(across * n / count + nudge, down * n / count + 2 * nudge)
            for n in range(1, count)
        ]
        for nudge in (_NUDGE, -_NUDGE)
    ]


def _rounded(across: float, down: float) -> tuple[int, int]:
    exact = (across, down, -across - down)
    whole = [round(value) for value in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
    whole[worst] -= sum(whole)
    return whole[0], whole[1]
