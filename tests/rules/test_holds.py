"""Pinning, squeezing, crushing and escaping."""

import pytest

from rules.zoids.zoid import Trait
from tests.rules.arena import BITE, CLAW, GUN, Arena, gripped, pinned

FANG = {"target": "wolf", "weapon": "Fang"}
LEG = "Left foreleg"


def crush(arena, **keys):
    return arena.do("crush", "cat", **{**FANG, "cat_attack": 9, "wolf_location": 6, **keys})


def test_a_pin_takes_two_attacks_and_two_contests():
    arena = Arena()
    played = arena.do("pin", "cat", target="wolf")
    assert [played.needs(roll) for roll in played.rolls] == [13, 10, 20, 15]
    assert (arena["wolf"].held_by(), arena.spent("cat")) == ("cat", (2, 0))


def test_a_pin_fails_on_the_second_contest_too():
    assert Arena().then("pin", "cat", target="wolf", cat_pin=12)["wolf"].hold is None


def test_a_pin_needs_a_target_no_larger_and_within_reach():
    assert Arena().why("pin", "wolf", target="cat") == ["target_too_large"]
    assert Arena("kit").why("pin", "cat", target="kit") == []
    assert Arena().why("pin", "cat", target="wolf", distance=2) == ["too_far"]


def test_a_pin_needs_four_limbs_or_a_constrictor():
    assert Arena().wreck("cat", LEG).why("pin", "cat", target="wolf") == ["needs_four_limbs"]
    arena = Arena(cat={"traits": (Trait.CONSTRICTOR,)}).wreck("cat", LEG)
    assert arena.why("pin", "cat", target="wolf") == []


def test_a_zoid_is_in_one_hold_at_most():
    assert pinned("kit").why("pin", "kit", target="wolf") == ["already_in_a_hold"]


def test_there_are_no_holds_in_the_air():
    arena = Arena(cat={"altitude": 1}, wolf={"altitude": 1})
    assert arena.why("pin", "cat", target="wolf") == ["hold_in_the_air"]


def test_no_contest_is_rolled_for_a_hold_that_would_end():
    arena = Arena("kit").then("pin", "cat", target="wolf")
    assert arena.cautions("pin", "kit", target="wolf") == ["already_in_a_hold"]
    assert arena.do("pin", "kit", target="wolf").rolls == []


def test_a_pinned_zoid_cannot_strike_and_neither_moves():
    arena = pinned()
    assert arena.why("melee", "wolf", **BITE) == ["is_pinned"]
    assert [arena.why("move", unit, hexes=1) for unit in ("cat", "wolf")] == [["held_fast"]] * 2


def test_a_pin_stops_a_zoid_with_no_g_force_check():
    arena = Arena(wolf={"speed": 12}).move("wolf", 12).then("pin", "cat", target="wolf")
    assert arena.next_turn().do("end-turn").rolls == []


def test_neither_party_to_a_pin_dodges():
    arena = pinned("kit")
    assert "cat.dodge" not in arena.gun(wolf_attack=10).rolls
    assert "wolf.dodge" not in arena.do("melee", "kit", **CLAW, kit_attack=10).rolls


def test_the_pinner_hits_for_its_power_with_no_roll_and_no_aim():
    played = pinned().claw()
    assert "cat.attack" not in played.rolls and played.hits("wolf") == [7]
    assert pinned().why("melee", "cat", **CLAW, aim="Head") == ["cannot_aim"]


def test_shooting_in_a_pin_needs_the_safety_lock_released():
    assert pinned().why("shoot", "wolf", **GUN, wolf_safety_lock=0) == ["safety_locked"]


def test_a_squeeze_does_half_the_melee_power_to_the_body():
    arena = pinned().then("squeeze", "cat", target="wolf")
    assert (arena.part("wolf", "Body"), arena.spent("cat")) == ((1, 14), (1, 0))
    assert arena.why("squeeze", "cat", target="wolf") == ["once_a_turn"]


def test_a_squeeze_does_at_most_10():
    assert pinned(cat={"melee_power": 30}).do("squeeze", "cat", target="wolf").hits("wolf") == [10]


def test_a_squeeze_needs_a_pin_from_an_earlier_turn():
    arena = Arena().then("pin", "cat", target="wolf")
    assert arena.why("squeeze", "cat", target="wolf") == ["not_pinning"]


def test_a_crush_is_an_attack_and_then_a_contest_with_no_modifiers():
    arena = Arena().move("wolf", 3)
    played = crush(arena)
    assert (played.hits("wolf"), played.needs("cat.grip"), played.needs("wolf.grip")) == ([9], 8, 7)
    assert (arena["wolf"].held_by(), arena.spent("cat")) == ("cat", (2, 0))


def test_a_tied_grip_is_resisted():
    assert crush(Arena(), cat_grip=8).says("resisted")


@pytest.mark.parametrize(
    "keys", [{"wolf_location": 7}, {"wolf_location": 11}, {"wolf_core": 12}, {"cat_take_grip": 0}]
)
def test_a_crush_that_takes_no_grip_costs_one_attack(keys):
    arena = Arena()
    assert "cat.grip" not in crush(arena, **keys).rolls and arena.spent("cat") == (1, 0)


def test_a_bare_arm_grips_the_body_of_a_zoid_two_sizes_smaller_and_may_carry_it():
    arena = Arena("rex").then("crush", "rex", target="wolf", rex_attack=9, rex_grip=3).next_turn()
    assert arena.why("move", "rex", hexes=1) == []
    assert arena.why("move", "wolf", hexes=1) == ["held_fast"]


def test_a_crush_needs_a_fang_or_an_arm_and_a_target_no_larger():
    assert Arena().why("crush", "cat", **CLAW) == ["needs_fang_or_arm"]
    assert Arena().why("crush", "wolf", **BITE) == ["target_too_large"]
    assert Arena("rex").why("crush", "rex", target="cat", weapon="Fist") == []


def test_a_zoid_with_one_attack_pays_for_a_grip_with_everything():
    arena = Arena(cat={"attacks": 1})
    assert crush(arena).says("gripped") and arena.spent("cat") == (1, 1)


def test_with_one_attack_left_a_crush_takes_no_grip():
    arena = Arena().then("set", "cat", attacks_left=1)
    assert arena.cautions("crush", "cat", **FANG) == ["cannot_pay_for_grip"]
    assert "cat.grip" not in crush(arena).rolls


def test_a_grip_does_power_and_half_the_output_at_the_end_of_each_later_turn():
    arena = gripped()
    assert arena.part("wolf", LEG) == (0, 7)
    played = arena.do("end-turn")
    assert (played.hits("wolf"), played.rolls) == ([11], ["wolf.core", "wolf.core_damage"])


def test_the_gripping_part_does_nothing_else():
    assert gripped().why("melee", "cat", **FANG) == ["part_gripping"]


def test_a_grip_hinders_both():
    arena = gripped()
    bite, claw = arena.bite(wolf_attack=5), arena.claw(cat_attack=10)
    assert (bite.needs("wolf.attack"), bite.needs("cat.dodge")) == (9 - 1, 8 - 2)
    assert (claw.needs("cat.attack"), claw.needs("wolf.dodge")) == (10, 7 - 1)


def test_one_size_apart_the_gripper_cannot_move():
    assert gripped().why("move", "cat", hexes=1) == ["held_fast"]


def test_a_grip_ends_with_the_gripped_part():
    assert gripped().then("end-turn", wolf_core=12)["cat"].hold is None


def test_a_grip_ends_with_the_gripping_part():
    arena = Arena("rex").then("set-hold", "rex", target="cat", kind="grip", weapon="Fist")
    arena.do("damage", "rex", amount=13, part="Right arm", critical=True)
    assert arena["cat"].hold is None


def test_a_grip_whose_holder_falls_this_turn_still_does_its_damage():
    arena = gripped()
    arena.bite(wolf_attack=8, cat_location=6, cat_knockdown=12)
    assert arena.do("end-turn").hits("wolf") == [9 + 5 // 2]
    assert arena.do("end-turn").hits("wolf") == []


def test_an_escape_gains_3_for_each_turn_held():
    arena = pinned()
    for needs in (13, 16):
        played = arena.do("escape", "wolf", wolf_escape=12)
        assert (played.needs("wolf.escape"), played.needs("cat.escape")) == (needs, 13)
        arena.next_turn()


def test_a_tied_escape_fails_and_is_not_tried_again_that_turn():
    assert pinned().then("escape", "wolf").why("escape", "wolf") == ["once_a_turn"]


@pytest.mark.parametrize("held", [pinned, gripped])
def test_an_escape_is_free_and_the_zoid_may_move(held):
    arena = held().then("escape", "wolf", wolf_escape=6)
    assert (arena.spent("wolf"), arena.why("move", "wolf", hexes=2)) == ((0, 0), [])


def test_an_escape_needs_a_hold_and_the_movement_phase():
    assert pinned().why("escape", "cat") == ["not_held"]
    assert pinned().then("phase", phase="attack").why("escape", "wolf") == ["movement_is_over"]


def test_harassing_fire_hinders_the_holder():
    arena = pinned("pup").then("harass", "pup", **GUN, pup_attack=5)
    assert arena.do("escape", "wolf").needs("cat.escape") == 12


def test_letting_go_counts_at_once():
    arena = pinned().then("phase", phase="attack").then("release", "cat")
    assert arena.bite(wolf_attack=5).needs("cat.dodge") == 8


def test_only_a_holder_lets_go():
    assert pinned().why("release", "wolf") == ["not_holding"]


@pytest.mark.parametrize("unit", ["cat", "wolf"])
def test_a_hold_ends_when_either_is_out(unit):
    arena = pinned().then("damage", unit, amount=9, part="Head", critical=True)
    assert (arena["cat"].hold, arena["wolf"].hold) == (None, None)


def test_a_hold_ends_when_the_holder_goes_down_but_not_the_held():
    assert pinned().declare("cat", "prone")["wolf"].hold is None
    assert pinned().declare("wolf", "prone")["wolf"].held_by() == "cat"


def test_a_pin_broken_by_a_fall_binds_until_the_turn_ends():
    arena = pinned()
    arena.gun(wolf_attack=10, cat_location=6, cat_knockdown=12)
    assert (arena["wolf"].hold, arena.why("melee", "wolf", **BITE)) == (None, ["is_pinned"])
