"""Phases, initiative, pivots, simultaneous attacks and the allowance."""

import pytest

from tests.rules.arena import BITE, CLAW, GUN, Arena, armed, pinned

KILL = {"cat_attack": 5, "wolf_core": 12}


def order(arena, **keys):
    return arena.then("initiative", **keys).state.order


def test_the_phases_follow_from_the_steps():
    arena = Arena()
    steps = [("initiative", None, {}), ("pivot", "cat", {}), ("melee", "wolf", BITE)]
    phases = [arena.then(do, unit, **keys).state.phase for do, unit, keys in steps]
    assert phases == ["movement", "pivot", "attack"]
    assert (arena.next_turn().state.turn, arena.state.phase) == (2, "initiative")


@pytest.mark.parametrize(
    ("do", "keys", "why"),
    [
        ("move", {"unit": "cat"}, "movement_is_over"),
        ("option", {"unit": "cat", "option": "guard"}, "movement_is_over"),
        ("pivot", {"unit": "cat"}, "attacks_have_begun"),
        ("initiative", {}, "initiative_is_over"),
        ("phase", {"phase": "movement"}, "attacks_have_begun"),
    ],
)
def test_a_phase_that_is_over_stays_over(do, keys, why):
    assert Arena().then("phase", phase="attack").why(do, **keys) == [why]


def test_the_gm_may_go_back_to_the_movement_phase():
    arena = Arena().then("phase", phase="attack").then("phase", phase="movement", force=True)
    assert arena.why("move", "cat", hexes=1) == []


@pytest.mark.parametrize(("cat", "first"), [(9, "cat"), (7, "wolf"), (8, "wolf")])
def test_each_for_itself_the_lowest_margin_moves_first_then_the_lowest_initiative(cat, first):
    assert order(Arena(), cat_initiative=cat, wolf_initiative=7)[0] == first


def test_the_worst_initiative_may_be_rerolled_with_spirit():
    assert order(Arena(), wolf_initiative=[7, 3], wolf_reroll_initiative=1) == ("cat", "wolf")


def test_teams_roll_their_best_command():
    played = Arena(pup={"pilot": {"command": 9}}).do("initiative")
    assert (played.needs("cat.initiative"), played.needs("pup.initiative")) == (8, 9)
    assert len(played.rolls) == 2


def test_teams_alternate_loser_first_and_lowest_initiative_first():
    arena = Arena("kit", pup={"pilot": {"initiative": 5}})
    assert order(arena) == ("pup", "cat", "wolf", "kit")


def test_the_losers_surplus_moves_at_the_start():
    assert order(Arena("kit", "pup", "rex")) == ("wolf", "pup", "cat", "rex", "kit")


def test_the_winners_surplus_moves_after_the_losers_first():
    arena = Arena("kit", "bird", "pup", rex={"team": "blue", "pilot": {"initiative": 9}})
    assert order(arena) == ("wolf", "cat", "kit", "bird", "pup", "rex")


def test_tied_teams_roll_again():
    rolls = {"cat_initiative": [7, 11], "wolf_initiative": [5, 5]}
    assert order(Arena("pup"), **rolls) == ("cat", "wolf", "pup")


def test_the_gm_may_have_teams_roll_each_for_itself():
    assert len(Arena("pup").do("initiative", mode="each").rolls) == 3


def test_a_pivot_costs_two_attacks():
    arena = Arena().then("pivot", "cat")
    assert (arena.spent("cat"), arena.why("pivot", "cat")) == ((2, 0), ["no_attacks_left"])


def test_a_pivot_ends_all_movement():
    assert Arena().then("pivot", "cat").why("move", "wolf", hexes=1) == ["movement_is_over"]


def test_a_zoid_that_cannot_move_cannot_pivot():
    assert Arena().then("set", "cat", down=True).why("pivot", "cat") == ["is_down"]
    assert pinned().why("pivot", "wolf") == ["held_fast"]


def test_a_zoid_destroyed_this_turn_still_attacks():
    arena = Arena().then("melee", "cat", **CLAW, **KILL)
    assert (arena["wolf"].status, arena.bite().needs("wolf.attack")) == ("out", 9)


def test_a_zoid_destroyed_this_turn_can_still_be_attacked_and_dodges():
    arena = Arena().then("melee", "cat", **CLAW, **KILL)
    assert arena.claw(weapon="Fang", cat_attack=5).needs("wolf.dodge") == 7


def test_from_the_next_turn_a_destroyed_zoid_neither_acts_nor_is_attacked():
    arena = Arena().then("melee", "cat", **CLAW, **KILL).next_turn()
    assert arena.why("melee", "cat", **CLAW) == ["not_in_action"]
    assert arena.why("melee", "wolf", **BITE) == ["not_in_action"]


def test_a_lost_weapon_counts_from_the_next_turn():
    arena = Arena().then("melee", "cat", **CLAW, cat_attack=5, wolf_location=2, wolf_critical=7)
    assert (arena.destroyed("wolf"), arena.why("melee", "wolf", **BITE)) == (["Fang"], [])
    assert arena.next_turn().why("melee", "wolf", **BITE) == ["weapon_destroyed"]


def test_core_damage_counts_from_the_next_turn():
    arena = Arena()
    arena.claw(cat_attack=10, wolf_location=3, wolf_core_damage=5)
    assert arena.bite().needs("wolf.attack") == 9
    assert arena.next_turn().bite().needs("wolf.attack") == 8


def test_a_fall_counts_from_the_next_turn():
    arena = Arena()
    arena.claw(cat_attack=10, wolf_location=6, wolf_knockdown=12)
    assert arena["wolf"].down and arena.bite().needs("wolf.attack") == 9
    assert arena.next_turn().bite().needs("wolf.attack") == 7


def test_a_leg_wrecked_this_turn_still_counts_against_knockdown():
    played = Arena().claw(cat_attack=10, wolf_location=6, wolf_core=12)
    assert played.needs("wolf.knockdown") == 16 - 7


def test_a_pin_counts_from_the_next_turn():
    arena = Arena().then("pin", "cat", target="wolf")
    assert arena.bite(wolf_attack=5).needs("cat.dodge") == 8


def test_armor_lost_this_turn_counts_at_once():
    arena = Arena()
    arena.claw(cat_attack=10)
    arena.claw(weapon="Fang", cat_attack=9)
    assert arena.part("wolf", "Body") == (0, 14 - 1 - 9)


def test_a_zoid_that_fell_this_turn_checks_knockdown_no_more():
    arena = Arena()
    arena.claw(cat_attack=10, wolf_location=6, wolf_knockdown=12)
    assert "wolf.knockdown" not in arena.claw(weapon="Fang", cat_attack=9, wolf_location=6).rolls


def test_a_melee_attack_costs_an_attack_and_never_a_shot():
    arena = Arena().then("melee", "wolf", target="cat").then("melee", "wolf", target="cat")
    assert arena.why("melee", "wolf", target="cat") == ["no_attacks_left"]


def test_a_shot_is_paid_with_a_shot_first_and_then_an_attack():
    assert Arena().then("shoot", "wolf", **GUN).spent("wolf") == (0, 1)
    assert Arena(wolf={"shots": 0}).then("shoot", "wolf", **GUN).spent("wolf") == (1, 0)


def test_a_shot_with_nothing_left_is_refused():
    arena = Arena(wolf={"shots": 0, "attacks": 0})
    assert arena.why("shoot", "wolf", **GUN) == ["no_shots_left"]


def test_a_heavy_weapon_costs_what_its_sheet_says():
    arena = Arena(cat=armed("cat", "Claw", cost=2))
    assert arena.then("melee", "cat", **CLAW).spent("cat") == (2, 0)


def test_a_sheet_with_too_few_attacks_pays_with_everything():
    assert Arena(cat={"attacks": 1}).then("pin", "cat", target="wolf").spent("cat") == (1, 1)


def test_paying_with_everything_needs_nothing_spent():
    arena = Arena(cat={"attacks": 1}).then("shoot", "cat", target="wolf", weapon="Cannon")
    assert arena.why("pin", "cat", target="wolf") == ["no_attacks_left"]


def test_a_sheet_with_enough_attacks_may_not_pay_with_everything():
    arena = Arena(cat={"attacks": 2}).declare("cat", "guard")
    assert arena.why("pin", "cat", target="wolf") == ["no_attacks_left"]


def test_the_allowance_and_the_options_last_one_turn():
    arena = Arena().declare("cat", "guard").then("melee", "cat", **CLAW).next_turn()
    assert (arena.spent("cat"), arena["cat"].turn.options) == ((0, 0), ())
