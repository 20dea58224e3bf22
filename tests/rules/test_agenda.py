"""Whose turn it is, and what is due."""

import pytest

from rules.zoids.allowance import can_attack
from rules.zoids.turn.agenda import due, last_team_standing, phase_order, up_next
from tests.rules.arena import CLAW, GUN, Arena, gripped, pinned


def duties(arena):
    return [(item.duty, item.unit) for item in due(arena.state)]


def ids(units):
    return [unit.id for unit in units]


def test_units_move_in_the_order_of_initiative():
    arena = Arena().then("initiative")
    assert up_next(arena.state).id == "wolf"
    assert up_next(arena.move("wolf", 1).state).id == "cat"
    assert up_next(arena.move("cat", 0).state) is None


@pytest.mark.parametrize("phase", ["pivot", "attack"])
def test_pivots_and_attacks_go_in_the_reverse_order(phase):
    arena = Arena("kit", "pup").then("initiative").then("phase", phase=phase)
    assert ids(phase_order(arena.state)) == ["kit", "pup", "cat", "wolf"]


def test_with_no_initiative_units_go_as_listed():
    assert ids(phase_order(Arena().then("phase", phase="attack").state)) == ["cat", "wolf"]


def test_the_order_only_guides():
    assert Arena().then("initiative").why("move", "cat", hexes=1) == []


def test_a_unit_that_cannot_pivot_is_skipped():
    assert up_next(Arena(cat={"attacks": 1}).then("phase", phase="pivot").state).id == "wolf"


def test_passing_lasts_for_one_phase():
    arena = Arena().then("phase", phase="pivot").then("pass", "cat")
    assert up_next(arena.state).id == "wolf"
    assert up_next(arena.then("phase", phase="attack").state).id == "cat"


def test_a_counter_comes_before_anyone_else():
    arena = Arena().declare("wolf", "counter").then("melee", "cat", **CLAW)
    assert (up_next(arena.state).id, duties(arena)) == ("wolf", [("counter", "wolf")])


@pytest.mark.parametrize("option", ["full-evasion", "withdraw", "counter"])
def test_some_options_leave_no_attack(option):
    assert not can_attack(Arena().declare("cat", option)["cat"])


def test_a_pinned_zoid_can_attack_until_its_gun_is_fired():
    arena = pinned()
    assert can_attack(arena["wolf"])
    assert not can_attack(arena.then("shoot", "wolf", **GUN)["wolf"])


def test_shots_are_no_use_without_a_gun():
    assert not can_attack(Arena(rex={"attacks": 0})["rex"])


def test_a_grip_brings_an_escape_and_its_damage():
    assert duties(gripped()) == [("crush_damage", "cat"), ("escape", "wolf")]


def test_standing_up_is_due_once():
    arena = Arena().then("set", "cat", down=True)
    assert duties(arena) == [("stand", "cat")]
    assert duties(arena.then("stand", "cat", cat_stand=12)) == []


def test_giving_way_is_due_in_the_turn_after_a_shove():
    arena = Arena().then("shove", "cat", target="wolf", cat_attack=5)
    assert (duties(arena), duties(arena.next_turn())) == ([], [("pushed", "wolf")])


def test_braking_is_due_once_an_option_has_ended_the_move():
    assert duties(Arena(cat={"speed": 9}).declare("cat", "guard")) == [("brake", "cat")]


def test_a_declared_withdrawal_is_due():
    assert duties(Arena().declare("cat", "withdraw")) == [("withdraw", "cat")]


def test_the_last_team_standing_wins():
    assert last_team_standing(Arena().state) is None
    assert last_team_standing(Arena().wreck("wolf", "Head").state) == "blue"
    assert last_team_standing(Arena().wreck("wolf", "Head").wreck("cat", "Body").state) == ""


def test_nobody_wins_while_a_destroyed_zoid_may_still_attack():
    arena = Arena().then("melee", "cat", **CLAW, cat_attack=5, wolf_core=12)
    assert last_team_standing(arena.state) is None


def test_a_battle_of_one_team_has_no_winner():
    assert last_team_standing(Arena(wolf={"team": "blue"}).state) is None
