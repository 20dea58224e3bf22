"""The geometry of the hex sheet."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.zoids.map.board import Board
from rules.zoids.map.hexes import (
    DIRECTIONS,
    arc,
    distance,
    lines_between,
    offset,
    shifted,
    step,
    turned,
)

hexes = st.tuples(st.integers(1, 100), st.integers(1, 100))
near = st.tuples(st.integers(1, 9), st.integers(1, 9))
facings = st.sampled_from(DIRECTIONS)
boards = st.lists(st.text("..#", min_size=9, max_size=9), min_size=9, max_size=9).map(tuple)


def test_the_neighbours_of_an_odd_and_of_an_even_column():
    assert [step((3, 3), way) for way in DIRECTIONS] == [
        (3, 2),
        (4, 2),
        (4, 3),
        (3, 4),
        (2, 3),
        (2, 2),
    ]
    assert [step((4, 3), way) for way in DIRECTIONS] == [
        (4, 2),
        (5, 3),
        (5, 4),
        (4, 4),
        (3, 4),
        (3, 3),
    ]


@given(hexes, hexes, hexes)
def test_distance_is_the_fewest_steps(a, b, c):
    assert distance(a, b) == distance(b, a) <= distance(a, c) + distance(c, b)
    closer = min(distance(step(a, way), b) for way in DIRECTIONS)
    assert distance(a, b) == (0 if a == b else closer + 1)


@given(hexes, facings, hexes)
def test_arcs_turn_with_the_whole_sheet(start, facing, end):
    across, down = offset(start, end)
    rotated = shifted(start, -down, across + down)
    assert distance(start, rotated) == distance(start, end)
    assert arc(start, turned(facing, 1), rotated) == arc(start, facing, end)


@given(hexes, facings, st.integers(1, 30))
def test_straight_lines_lie_in_the_six_arcs_clockwise(start, facing, count):
    assert [arc(start, facing, step(start, turned(facing, n), count)) for n in range(6)] == [
        *DIRECTIONS
    ]


def test_the_second_ring_by_its_angles():
    # At 30° a hex is still ahead, at 90° on the side, and at 150° already behind.
    ring = [(c, r) for c in range(1, 10) for r in range(1, 10) if distance((5, 5), (c, r)) == 2]
    assert Counter(arc((5, 5), 1, place) for place in ring) == {1: 3, 2: 1, 3: 2, 4: 3, 5: 2, 6: 1}


@given(boards, near, near)
def test_sight_is_the_same_both_ways_along_an_unbroken_line(rows, a, b):
    assert Board(rows).in_sight(a, b) == Board(rows).in_sight(b, a)
    for line in lines_between(a, b) if a != b else ():
        whole = [min(a, b), *line, max(a, b)]
        assert set(map(distance, whole, whole[1:])) == {1}


@pytest.mark.parametrize(
    ("rows", "end", "seen"),
    [
        (("...", "#..", "..."), (1, 3), False),
        (("...", "~..", "#.."), (1, 3), True),
        ((".#.", "...", "..."), (3, 2), False),
        ((".#.", "...", "..."), (2, 2), True),
        ((".#.", "A..", "..."), (2, 2), False),
    ],
)
def test_what_blocks_sight(rows, end, seen):
    assert Board(rows).in_sight((1, 1), end) is seen
