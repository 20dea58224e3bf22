"""Surrender, capture and reinforcements. The book has no rule for them, so these are rulings."""

from dataclasses import replace

import pytest

from rules.zoids.turn.agenda import last_team_standing
from tests.rules.arena import Arena, gripped


@pytest.mark.parametrize("step", ["surrender", "capture"])
def test_a_zoid_that_gives_up_or_is_taken_lets_go_and_leaves_the_fight(step):
    arena = gripped().then(step, "cat")
    assert not arena["cat"].active and not arena["cat"].hold and not arena["wolf"].hold
    assert last_team_standing(arena.state) == arena["wolf"].team


def test_a_wreck_can_be_captured_but_cannot_surrender():
    arena = Arena().wreck("wolf", "Body")
    assert arena.why("surrender", "wolf") and not arena.why("capture", "wolf")


def test_a_side_has_not_lost_while_reinforcements_are_to_come():
    arena = Arena()
    late = replace(arena["wolf"], id="late", arrives=3)
    arena.state = replace(arena.state, reserves=(late,))
    arena.wreck("wolf", "Body").then("end-turn")
    assert last_team_standing(arena.state) is None and "late" not in arena.state.units
    arena.then("end-turn")
    assert (arena.state.turn, arena["late"].active, arena.state.reserves) == (3, True, ())


def test_the_winner_is_one_of_the_teams():
    assert Arena().why("end-battle", winner="green") == ["unknown_team"]
