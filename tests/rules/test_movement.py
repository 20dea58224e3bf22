"""Reach, jumps, G-force, flight, and being down."""

import pytest

from rules.zoids.movement.move import Move, without_check
from rules.zoids.speed import reach
from tests.rules.arena import CLAW, Arena

MISSILE = {"target": "wolf", "weapon": "Missile"}


def fallen(**changes):
    return Arena(**changes).then("set", "cat", down=True)


def flying(speed=0, altitude=2, **changes):
    return Arena(bird={"speed": speed, "altitude": altitude}, **changes)


@pytest.mark.parametrize(("speed", "most"), [(0, 7), (4, 11), (10, 14)])
def test_reach_is_speed_and_acceleration_up_to_top_speed(speed, most):
    arena = Arena(cat={"speed": speed})
    assert arena.why("move", "cat", hexes=most) == []
    assert arena.why("move", "cat", hexes=most + 1) == ["beyond_reach"]


def test_speed_is_the_hexes_of_last_turn():
    arena = Arena().move("cat", 4, turns=2).next_turn()
    assert (reach(arena["cat"]), reach(arena.next_turn()["cat"])) == (11, 7)


def test_a_zoid_moves_once_a_turn():
    assert Arena().move("cat", 1).why("move", "cat", hexes=1) == ["already_moved"]


@pytest.mark.parametrize("extra", ["turns", "crowded", "terrain"])
def test_turns_enemies_and_terrain_cost_movement_points(extra):
    assert Arena().why("move", "cat", hexes=4, **{extra: 3}) == []
    assert Arena().why("move", "cat", hexes=4, **{extra: 4}) == ["beyond_reach"]


def test_backing_up_goes_half_the_acceleration():
    assert Arena().why("move", "cat", hexes=3, backward=True) == []
    assert Arena().why("move", "cat", hexes=4, backward=True) == ["backward_too_far"]


def test_backing_up_is_no_jump():
    assert Arena().why("move", "cat", hexes=2, jumped=1, backward=True) == ["backward_jump"]


def test_a_jump_goes_no_further_than_the_sheet_says():
    assert Arena().why("move", "cat", hexes=4, jumped=4) == ["jump_too_far"]


def test_a_jump_is_part_of_the_move():
    assert Arena().why("move", "cat", hexes=1, jumped=2) == ["jump_exceeds_move"]


def test_a_jump_ignores_extra_costs():
    assert Arena().why("move", "cat", hexes=3, jumped=3, terrain=9, crowded=3) == []


def test_only_a_jump_alone_may_exceed_the_acceleration():
    arena = Arena(cat={"acceleration": 2})
    assert arena.why("move", "cat", hexes=3, jumped=3) == []
    assert arena.why("move", "cat", hexes=3, jumped=2) == ["beyond_reach"]


def test_a_pilot_bears_half_its_strength_and_one():
    assert Arena().do("move", "cat", hexes=5).rolls == []
    assert Arena().do("move", "cat", hexes=6).needs("cat.g_force") == 8
    assert without_check(Arena(cat={"speed": 7})["cat"]) == (2, 12)


def test_hard_braking_lowers_the_check_by_a_third_of_the_excess():
    assert Arena(cat={"speed": 14}).do("move", "cat", hexes=2).needs("cat.g_force") == 6


def test_g_force_hinders_attacks_dodges_and_contests():
    arena = Arena(cat={"speed": 14}).move("cat", 2)
    assert arena.claw().needs("cat.attack") == 9 - 2
    assert arena.bite(wolf_attack=5).needs("cat.dodge") == 8 - 2
    assert arena.do("pin", "cat", target="wolf").needs("cat.grab") == 13 - 2


def test_the_g_force_penalty_is_at_most_5():
    assert Arena(cat={"speed": 30}).move("cat", 0).claw().needs("cat.attack") == 10 - 5


def test_a_blackout_leaves_the_move_but_no_option_attack_or_dodge():
    arena = Arena().move("cat", 7, cat_g_force=9)
    assert arena["cat"].turn.hexes == 7
    assert arena.why("option", "cat", option="weave") == ["blacked_out"]
    assert arena.why("melee", "cat", **CLAW) == ["blacked_out"]
    assert "cat.dodge" not in arena.bite(wolf_attack=9).rolls


def test_a_blackout_lasts_one_turn():
    assert Arena().move("cat", 7, cat_g_force=9).next_turn().why("move", "cat", hexes=7) == []


def test_a_blackout_cancels_the_options_declared_before_it():
    arena = Arena(cat={"speed": 9}).declare("cat", "guard")
    arena.bite(cat_g_force=12, wolf_attack=9)
    assert arena.part("cat", "Body") == (1, 18)


def test_a_zoid_given_no_move_brakes_when_movement_ends():
    assert Arena(cat={"speed": 8}).do("end-turn").needs("cat.g_force") == 7


def test_a_blackout_from_braking_stops_the_attack_that_ended_movement():
    arena = Arena(cat={"speed": 8})
    assert arena.why("melee", "cat", **CLAW, cat_g_force=12) == ["blacked_out"]


def test_only_a_flyer_with_all_its_wings_climbs():
    assert Arena("bird").move("bird", 1, altitude=3)["bird"].altitude == 3
    assert Arena().why("move", "cat", altitude=1) == ["cannot_fly"]
    arena = Arena("bird").wreck("bird", "Left wing")
    assert arena.why("move", "bird", altitude=1) == ["wing_wrecked"]


def test_in_the_air_shots_and_dodges_gain_1():
    arena = flying()
    assert arena.do("shoot", "bird", **MISSILE).needs("bird.attack") == 8 + 1 + 1 + 1 + 1
    assert arena.gun(target="bird", wolf_attack=5).needs("bird.dodge") == 10


def test_a_flyer_ignores_terrain():
    assert flying().why("move", "bird", hexes=8, terrain=5) == []


def test_a_flyer_brakes_by_at_most_its_acceleration():
    assert flying(12).why("move", "bird", hexes=4) == []
    assert flying(12).why("move", "bird", hexes=3) == ["brakes_too_hard"]


def test_a_flyers_turning_run_is_its_hexes_over_its_turns():
    assert [Move(unit="bird", hexes=13, turns=3, cut=cut).turning_run() for cut in (0, 1)] == [4, 3]


def test_a_flyer_cuts_its_turning_run_with_a_g_force_check():
    assert flying(12).do("move", "bird", hexes=12, turns=2).rolls == []
    assert flying(12).do("move", "bird", hexes=12, turns=2, cut=3).needs("bird.g_force") == 5


def test_standing_up_is_a_piloting_check_that_costs_3_points():
    arena = fallen()
    assert arena.do("stand", "cat", cat_stand=9).needs("cat.stand") == 9
    assert (arena["cat"].down, reach(arena["cat"])) == (False, 4)


def test_standing_up_takes_all_that_a_slow_zoid_has():
    arena = fallen(cat={"acceleration": 2}).then("stand", "cat")
    assert (arena["cat"].down, reach(arena["cat"])) == (False, 0)


def test_standing_up_is_not_travel():
    assert fallen().then("stand", "cat").claw().needs("cat.attack") == 10


def test_failing_to_stand_ends_the_move():
    arena = fallen().then("stand", "cat", cat_stand=10)
    assert arena.why("stand", "cat") == ["once_a_turn"]
    assert arena.why("move", "cat", hexes=1) == ["is_down", "move_is_over"]


def test_only_a_zoid_that_is_down_stands_up():
    assert Arena().why("stand", "cat") == ["not_down"]


def test_down_a_zoid_cannot_move_and_attacks_and_dodges_badly():
    arena = fallen()
    assert arena.why("move", "cat", hexes=1) == ["is_down"]
    assert arena.claw().needs("cat.attack") == 10 - 2
    assert arena.bite(wolf_attack=5).needs("cat.dodge") == 8 - 3


def test_a_fall_stops_a_zoid_with_no_g_force_check():
    arena = Arena(wolf={"speed": 12}).move("wolf", 12)
    arena.claw(cat_attack=10, wolf_location=6, wolf_knockdown=12)
    assert (arena.next_turn()["wolf"].speed, arena.do("end-turn").rolls) == (0, [])


def test_large_hexes_divide_speeds_and_ranges_by_10():
    arena = flying(rules={"large_hexes": True})
    assert arena["bird"].stat("top_speed") == 3
    assert arena.why("shoot", "bird", **MISSILE, distance=1) == []
    assert arena.why("shoot", "bird", **MISSILE, distance=2) == ["too_far"]
