"""The options that change how a zoid itself moves, attacks and defends."""

from itertools import permutations

import pytest

from tests.rules.arena import BITE, CLAW, GUN, Arena, armed

CANNON = {"target": "wolf", "weapon": "Cannon", "distance": 5}
"""Standing still, at middle range, the cat needs 9."""
STANCES = {
    "full-evasion": {},
    "guard": {},
    "counter": {},
    "all-out-attack": {"choice": "power"},
    "all-out-fire": {"choice": "extra"},
}


def dodge(arena, **keys):
    return arena.bite(wolf_attack=5, **keys).needs("cat.dodge")


def hovering(**changes):
    return Arena("bird", **changes).declare("bird", "hover")


def countering(*others, **changes):
    return Arena(*others, **changes).declare("wolf", "counter")


@pytest.mark.parametrize(("first", "second"), permutations(STANCES, 2))
def test_a_zoid_takes_one_stance_a_turn(first, second):
    arena = Arena().declare("cat", first, **STANCES[first])
    assert arena.why("option", "cat", option=second, **STANCES[second]) == ["option_forbids"]


def test_weaving_is_a_stance():
    arena = Arena().move("cat", 1).declare("cat", "weave")
    assert arena.why("option", "cat", option="full-evasion") == ["option_forbids"]


def test_an_option_is_declared_once():
    arena = Arena().declare("cat", "watch-rear")
    assert arena.why("option", "cat", option="watch-rear") == ["once_a_turn"]


@pytest.mark.parametrize("option", ["prone", "full-evasion", "guard", "watch-rear", "counter"])
def test_some_options_end_the_move(option):
    assert "move_is_over" in Arena().declare("cat", option).why("move", "cat", hexes=1)


def test_prone_is_as_down_but_shoots_at_minus_1():
    arena = Arena().declare("cat", "prone")
    assert (arena.claw().needs("cat.attack"), dodge(arena)) == (8, 5)
    assert arena.do("shoot", "cat", **CANNON).needs("cat.attack") == 8


def test_prone_stands_up_next_turn_at_the_earliest():
    arena = Arena().declare("cat", "prone")
    assert arena.why("stand", "cat") == ["just_went_prone"]
    assert not arena.next_turn().then("stand", "cat")["cat"].prone


def test_prone_is_not_for_the_air():
    assert Arena(bird={"altitude": 1}).why("option", "bird", option="prone") == ["in_the_air"]


def test_full_evasion_adds_2_to_the_dodge():
    assert dodge(Arena().declare("cat", "full-evasion")) == 10


@pytest.mark.parametrize(("hexes", "why"), [(7, []), (8, ["moved_too_far"])])
def test_full_evasion_needs_half_top_speed_or_less(hexes, why):
    arena = Arena(cat={"speed": 5}).move("cat", hexes)
    assert arena.why("option", "cat", option="full-evasion") == why


@pytest.mark.parametrize(
    ("do", "keys"),
    [("melee", CLAW), ("shoot", CANNON), ("pivot", {}), ("option", {"option": "scan"})],
)
def test_full_evasion_forbids_all_that_costs_attacks(do, keys):
    assert Arena().declare("cat", "full-evasion").why(do, "cat", **keys) == ["option_forbids"]


@pytest.mark.parametrize("option", ["full-evasion", "counter"])
def test_a_stance_that_spends_nothing_is_too_late_after_spending(option):
    assert Arena().declare("cat", "scan").why("option", "cat", option=option) == ["already_spent"]


def test_hover_needs_the_trait_and_the_ground():
    assert Arena().why("option", "cat", option="hover") == ["cannot_hover"]
    assert Arena(bird={"altitude": 1}).why("option", "bird", option="hover") == ["in_the_air"]


def test_hover_ignores_terrain():
    assert hovering().why("move", "bird", hexes=6, terrain=4) == []


def test_hover_lasts_half_the_output_in_turns_in_a_row():
    arena = hovering().next_turn().declare("bird", "hover").next_turn()
    assert arena.why("option", "bird", option="hover") == ["hovered_too_long"]
    assert arena.next_turn().why("option", "bird", option="hover") == []


def test_hover_counts_as_flying_within_reach_of_melee():
    played = hovering().bite(target="bird", wolf_attack=9)
    assert (played.needs("bird.dodge"), played.needs("bird.knockdown")) == (10, 18 - 7)


def test_a_lost_wing_sets_a_hovering_zoid_down_unharmed():
    arena = hovering().then("damage", "bird", amount=5, part="Left wing", critical=True)
    assert (arena["bird"].in_air, arena["bird"].down) == (False, False)
    assert arena.part("bird", "Body") == (4, 12)
    assert arena.next_turn().why("option", "bird", option="hover") == ["wing_wrecked"]


def test_guard_soaks_first_on_every_hit():
    arena = Arena().declare("cat", "guard")
    arena.then("damage", "cat", amount=5).then("damage", "cat", amount=5)
    assert arena.part("cat", "Body") == (8 - 3 - 3, 18)


def test_guard_counts_as_armor_against_a_critical():
    arena = Arena().declare("cat", "guard")
    arena.do("damage", "cat", amount=10, part="Head", critical=True)
    assert arena.part("cat", "Head") == (0, 12)


def test_guard_leaves_one_attack_and_the_shots():
    arena = Arena().declare("cat", "guard").then("melee", "cat", **CLAW)
    assert arena.why("melee", "cat", target="wolf") == ["no_attacks_left"]
    assert arena.why("shoot", "cat", **CANNON) == []


@pytest.mark.parametrize("option", ["guard", "all-out-fire"])
def test_some_stances_need_a_zoid_that_did_not_move(option):
    why = Arena().move("cat", 1).why("option", "cat", option=option, **STANCES[option])
    assert why == ["must_not_have_moved"]


def test_weave_adds_1_to_the_dodge_and_forbids_attacks():
    arena = Arena().move("cat", 3).declare("cat", "weave")
    assert (dodge(arena), arena.why("melee", "cat", **CLAW)) == (10, ["option_forbids"])


def test_weave_needs_a_move():
    assert Arena().why("option", "cat", option="weave") == ["must_have_moved"]


@pytest.mark.parametrize(("shots", "bonus"), [(1, 0), (2, 1), (4, 1)])
def test_weave_halves_taking_aim_and_its_cap(shots, bonus):
    arena = Arena(wolf={"shots": 5}).move("cat", 1).declare("cat", "weave")
    arena.do("take-aim", "wolf", target="cat", shots=shots)
    assert arena.gun().needs("wolf.attack") == 10 + bonus


@pytest.mark.parametrize(("arc", "needs"), [(4, 10), (3, 10), (1, 9), (2, 9), (6, 9)])
def test_watch_rear_moves_the_attack_penalty_to_the_front(arc, needs):
    assert Arena().declare("wolf", "watch-rear").gun(arc=arc).needs("wolf.attack") == needs


@pytest.mark.parametrize(("from_arc", "needs"), [(4, 7), (5, 8), (1, 5), (6, 5)])
def test_watch_rear_moves_the_dodge_penalty_to_the_front(from_arc, needs):
    assert dodge(Arena().declare("cat", "watch-rear"), from_arc=from_arc) == needs


def test_watch_rear_does_nothing_in_the_same_hex():
    assert dodge(Arena().declare("cat", "watch-rear"), distance=0) == 8


def test_withdrawing_forbids_attacks_but_dodges_as_usual():
    arena = Arena().declare("cat", "withdraw")
    assert (dodge(arena), arena.why("melee", "cat", **CLAW)) == (8, ["option_forbids"])


def test_a_withdrawn_zoid_is_gone_from_the_end_of_the_turn():
    arena = Arena().declare("cat", "withdraw").next_turn()
    assert (arena["cat"].status, arena.why("move", "cat")) == ("withdrawn", ["not_in_action"])


def test_withdrawing_needs_the_maps_edge():
    assert Arena().why("option", "cat", option="withdraw", cat_at_edge=0) == ["not_at_the_edge"]


def test_a_hold_made_after_withdrawing_was_declared_ends_with_it():
    arena = Arena().declare("wolf", "withdraw")
    arena.do("pin", "cat", target="wolf", cat_grab=2, cat_pin=2)
    assert arena["cat"].hold and arena.next_turn()["cat"].hold is None


def test_a_counter_is_free_and_answers_each_attack_once():
    arena = countering().then("melee", "cat", **CLAW).then("melee", "wolf", **BITE)
    assert arena.why("shoot", "wolf", **GUN) == ["nothing_to_counter"]
    arena.then("melee", "cat", target="wolf").then("shoot", "wolf", **GUN)
    assert arena.spent("wolf") == (0, 0)


def test_a_countering_zoid_makes_no_attack_of_its_own():
    assert countering().why("melee", "wolf", **BITE) == ["nothing_to_counter"]
    assert countering().why("pivot", "wolf") == ["option_forbids"]


def test_a_counter_strikes_only_the_attacker_and_only_at_once():
    arena = countering("kit", "rex").then("melee", "cat", **CLAW)
    assert arena.why("melee", "wolf", target="kit", weapon="Fang") == ["nothing_to_counter"]
    arena.do("melee", "rex", target="kit")
    assert arena.why("melee", "wolf", **BITE) == ["nothing_to_counter"]


def test_a_counter_needs_an_unused_weapon():
    arena = countering().then("melee", "cat", **CLAW).then("melee", "wolf", **BITE)
    assert arena.then("melee", "cat", target="wolf").why("melee", "wolf", **BITE) == ["weapon_used"]


def test_a_counter_needs_a_weapon_that_costs_one_attack():
    arena = countering(wolf=armed("wolf", "Fang", cost=2)).then("melee", "cat", **CLAW)
    assert arena.why("melee", "wolf", **BITE) == ["not_a_counter"]
    assert arena.why("melee", "wolf", target="cat") == ["not_a_counter"]


def test_a_zoid_put_out_does_not_counter():
    arena = countering().then("melee", "cat", **CLAW, cat_attack=5, wolf_core=12)
    assert arena.why("melee", "wolf", **BITE) == ["nothing_to_counter"]


def test_all_out_attack_for_power_adds_1_to_target_and_power():
    played = Arena().declare("cat", "all-out-attack", choice="power").claw(cat_attack=11)
    assert (played.needs("cat.attack"), played.hits("wolf")) == (11, [8])


def test_all_out_attack_for_extra_gives_one_more_attack():
    arena = Arena().declare("wolf", "all-out-attack", choice="extra")
    assert [arena.do("melee", "wolf", target="cat").needs("wolf.attack") for _ in "123"] == [9] * 3
    assert arena.why("melee", "wolf", target="cat") == ["no_attacks_left"]


def test_all_out_attack_forbids_shots_and_takes_4_off_the_dodge():
    arena = Arena().declare("cat", "all-out-attack", choice="extra")
    assert (dodge(arena), arena.why("shoot", "cat", **CANNON)) == (4, ["option_forbids"])


def test_all_out_fire_for_accuracy_adds_1_to_shots():
    arena = Arena().declare("wolf", "all-out-fire", choice="accuracy")
    assert arena.gun().needs("wolf.attack") == 11


def test_all_out_fire_for_extra_gives_one_more_shot():
    arena = Arena().declare("wolf", "all-out-fire", choice="extra")
    assert arena.then("take-aim", "wolf", target="cat", shots=2).spent("wolf") == (0, 2)


def test_all_out_fire_forbids_moving_and_melee_and_takes_4_off_the_dodge():
    arena = Arena().declare("cat", "all-out-fire", choice="extra")
    assert arena.why("move", "cat", hexes=1) == ["option_forbids"]
    assert (dodge(arena), arena.why("melee", "cat", **CLAW)) == (4, ["option_forbids"])


@pytest.mark.parametrize("keys", [{}, {"choice": "accuracy"}])
def test_all_out_attack_needs_one_of_its_own_choices(keys):
    assert Arena().why("option", "cat", option="all-out-attack", **keys) == ["unknown_choice"]
