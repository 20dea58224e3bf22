"""Blocking, harassing and dogfighting."""

from copy import copy

import pytest

from rules.engine import Done, Waiting, resolve
from rules.questions import Recorded
from rules.zoids.movement.move import Move
from tests.rules.arena import BITE, GUN, Arena

SALVO = {"target": "wolf", "weapon": "Missile"}


def run(arena, unit="cat", **keys):
    return arena.do("move", unit, **{"hexes": 3, f"{unit}_blocker": "wolf", **keys})


def contest(played):
    return played.needs("cat.block"), played.needs("wolf.block")


def can_block(arena, **keys):
    return arena.why("option", "wolf", option="block", **keys)


def skies(**changes):
    return Arena(bird={"altitude": 2, "speed": 9}, wolf={"altitude": 2}, **changes)


def test_a_block_is_a_contest_of_struggle_values():
    arena = Arena()
    assert (contest(run(arena)), arena["cat"].turn.hexes) == ((13, 10), 3)


def test_a_tied_block_stops_the_mover_where_the_gm_says():
    arena = Arena()
    run(arena, cat_block=10, cat_stopped_after=1)
    assert arena["cat"].turn.hexes == 1


def test_a_blocker_has_3_in_its_own_hex():
    assert contest(run(Arena(), cat_in_blockers_hex=1)) == (13, 13)


def test_a_blocker_has_3_with_an_ally_next_to_the_mover():
    assert contest(run(Arena("pup"), wolf_ally_next_to_mover=1)) == (13, 13)


def test_one_backing_away_has_3_with_an_ally_and_the_blocker_has_none():
    played = run(Arena("kit", "pup"), backward=True, cat_ally_next_to_mover=1)
    assert contest(played) == (16, 10)


def test_one_backing_away_has_3_for_each_turn_held():
    arena = Arena()
    for needs in (13, 16, 19):
        assert contest(run(arena, backward=True, cat_block=12)) == (needs, 10)
        arena.next_turn()


def test_each_block_after_the_first_costs_an_attack():
    arena = Arena("kit")
    run(arena)
    run(arena, "kit")
    assert (arena.spent("wolf"), arena.spent("cat")) == ((1, 0), (0, 0))


def test_each_break_through_after_the_first_costs_an_attack():
    arena = Arena("pup")
    run(arena, cat_blocker=["wolf", "pup"])
    assert arena.spent("cat") == (1, 0)


def test_a_mover_that_cannot_pay_is_stopped():
    arena = Arena("pup", cat={"attacks": 0})
    assert run(arena, cat_blocker=["wolf", "pup"]).says("blocked")


@pytest.mark.parametrize(("hexes", "why"), [(1, []), (2, ["moved_too_far"])])
def test_a_blocker_has_moved_at_most_1(hexes, why):
    assert can_block(Arena().move("wolf", hexes)) == why


def test_a_blocker_has_declared_nothing_else():
    assert can_block(Arena().declare("wolf", "watch-rear")) == ["option_forbids"]


def test_a_zoid_that_is_down_cannot_block():
    assert can_block(Arena().then("set", "wolf", down=True)) == ["is_down"]


def test_after_blocking_a_zoid_declares_nothing_and_moves_at_most_1():
    arena = Arena()
    run(arena)
    assert arena.why("option", "wolf", option="watch-rear") == ["option_forbids"]
    assert arena.why("move", "wolf", hexes=2) == ["option_forbids"]


def test_full_evasion_is_too_late_after_a_break_through():
    arena = Arena()
    run(arena)
    assert arena.why("option", "cat", option="full-evasion") == ["option_forbids"]


@pytest.mark.parametrize("next_to", [0, 1])
def test_a_jump_is_blocked_only_if_it_starts_next_to_the_blocker(next_to):
    assert run(Arena(), jumped=3, cat_jump_starts_next_to=next_to).says("blocking") == next_to


@pytest.mark.parametrize(("altitude", "outcome"), [(0, Waiting), (1, Done)])
def test_nobody_is_asked_to_block_a_flyer(altitude, outcome):
    battle = Arena(bird={"altitude": altitude}).state
    assert isinstance(resolve(battle, Move(unit="bird", hexes=3), Recorded([])), outcome)


def test_harassing_does_no_damage_and_each_step_costs_2_more():
    arena = Arena()
    assert arena.do("harass", "wolf", **GUN, wolf_attack=9).rolls == ["wolf.attack"]
    assert (arena.spent("wolf"), arena.ammo("wolf", "Gun")) == ((0, 1), 11)
    assert arena.why("move", "cat", hexes=2) == []
    assert arena.why("move", "cat", hexes=3) == ["beyond_reach"]


def test_harassing_that_fails_hinders_nothing():
    assert Arena().then("harass", "wolf", **BITE, wolf_attack=10).why("move", "cat", hexes=7) == []


def test_harassing_adds_up_to_at_most_6():
    arena = Arena("pup")
    for unit in ("wolf", "wolf", "pup", "pup"):
        arena.do("harass", unit, target="cat", **{f"{unit}_attack": 5})
    assert arena["cat"].turn.harass_cost == 6


def test_a_salvo_adds_its_rounds_less_1():
    arena = Arena("bird").then("harass", "bird", **SALVO, rounds=2, bird_attack=5)
    assert (arena["wolf"].turn.harass_cost, arena.ammo("bird", "Missile")) == (3, 0)


def test_a_salvo_needs_missiles_and_enough_of_them():
    assert Arena().why("harass", "wolf", **GUN, rounds=2) == ["not_a_salvo"]
    assert Arena("bird").why("harass", "bird", **SALVO, rounds=3) == ["no_ammo"]


def test_harassing_is_too_late_once_the_target_has_moved():
    assert Arena().move("cat", 1).why("harass", "wolf", **GUN) == ["target_has_moved"]


def test_harassing_has_the_limits_of_its_attack():
    assert Arena().why("harass", "wolf", **BITE, distance=2) == ["too_far"]
    assert Arena().then("harass", "wolf", **GUN).why("shoot", "wolf", **GUN) == ["weapon_used"]


def test_a_dogfight_needs_the_air():
    assert Arena("bird").why("option", "bird", option="dogfight") == ["not_flying"]


@pytest.mark.parametrize(("daring", "crash", "g_force"), [(1, 14, 5), (5, 10, 3)])
def test_a_dogfight_lowers_the_crash_check_and_strains_the_pilot(daring, crash, g_force):
    played = skies().move("bird", 9).do("option", "bird", option="dogfight", choice=daring)
    assert (played.needs("bird.dogfight"), played.needs("bird.g_force")) == (crash, g_force)


def test_a_dogfighter_hits_at_minus_1():
    arena = skies().move("bird", 9).declare("bird", "dogfight")
    assert arena.do("shoot", "bird", **SALVO).needs("bird.attack") == 8 + 1 - 3 + 1 + 1 - 1


def test_a_dogfighter_that_fails_the_first_check_crashes():
    arena = skies().move("bird", 9).declare("bird", "dogfight", bird_dogfight=12)
    assert (arena["bird"].down, arena.part("bird", "Body")) == (True, (0, 10))


def test_a_dogfighter_that_fails_the_second_check_blacks_out():
    arena = skies().move("bird", 9).declare("bird", "dogfight", bird_g_force=12)
    assert arena.why("shoot", "bird", **SALVO) == ["blacked_out"]


def test_a_dogfighters_rear_takes_a_chase():
    arena = skies().move("bird", 9).declare("bird", "dogfight", choice=2)
    shot = {"target": "bird", "weapon": "Gun", "from_arc": 4}
    # The dodge is 9, +3 for speed and +1 in the air, and -3 only against a chaser.
    unchased = copy(arena).do("shoot", "wolf", **shot, wolf_attack=2)
    assert unchased.needs("bird.dodge") == 13
    played = arena.do("chase", "wolf", target="bird")
    assert (played.needs("wolf.dogfight"), played.needs("wolf.g_force")) == (14, 5)
    assert arena.do("shoot", "wolf", **shot, wolf_attack=2).needs("bird.dodge") == 10


def test_a_chaser_that_fails_crashes():
    arena = skies().move("bird", 9).declare("bird", "dogfight")
    assert arena.do("chase", "wolf", target="bird", wolf_dogfight=12).says("crashed")


def test_a_chase_needs_a_dogfighting_enemy_within_5_hexes():
    assert skies().why("chase", "wolf", target="bird") == ["not_dogfighting"]
    arena = skies().move("bird", 9).declare("bird", "dogfight")
    assert arena.why("chase", "wolf", target="bird", distance=6) == ["too_far"]
    assert arena.why("chase", "cat", target="bird") == ["not_flying", "not_an_enemy"]
