"""What a pilot's attributes cost."""

import pytest

from rules.zoids.pilot import Pilot, point_cost, point_total


def costs(attribute):
    return [point_cost(Pilot("P", **{attribute: value}), attribute) for value in range(2, 11)]


@pytest.mark.parametrize("attribute", ["strength", "spirit", "charm"])
def test_the_cheap_attributes(attribute):
    assert costs(attribute) == [-25, -20, -15, -10, -5, 0, 5, 10, 25]


@pytest.mark.parametrize("attribute", ["agility", "perception", "intellect"])
def test_the_dear_attributes(attribute):
    assert costs(attribute) == [-30, -25, -20, -15, -10, 0, 10, 25, 50]


def test_the_total_adds_up_all_six():
    assert point_total(Pilot("P", strength=8, agility=9, charm=5)) == 20


@pytest.mark.parametrize("value", [1, 11])
def test_a_value_off_the_table_leaves_no_total(value):
    assert point_total(Pilot("P", agility=value)) is None
