"""Ram, shove, charge, passing strike, focus, acrobatic dodge and sweep."""

import pytest

from rules.zoids.zoid import Size
from tests.rules.arena import BITE, CLAW, Arena, armed, pinned

HORN = {"target": "cat", "weapon": "Horn"}
TAIL = {"weapon": "Tail", "targets": ["cat", "kit"]}


def running(hexes, *others, **changes):
    return Arena(*others, cat={"speed": hexes}, **changes).move("cat", hexes)


def ram(arena, **keys):
    """Each of the cat's location rolls is worth 18 / 4 = 4, and no hit is more than 23."""
    return arena.do("ram", "cat", **{"target": "wolf", "cat_attack": 2, **keys})


def fast_flyer():
    return Arena(bird={"top_speed": 101}).move("bird", 2)


def test_a_ram_takes_everything_and_has_a_third_of_mobility_less_3():
    arena = running(3)
    assert (ram(arena).needs("cat.attack"), arena.spent("cat")) == (8 - 1 - 1, (3, 1))


def test_a_ram_needs_a_straight_run_with_nothing_spent():
    assert Arena().why("ram", "cat", target="wolf") == ["must_have_moved"]
    assert running(3).why("ram", "cat", target="wolf", arc=2) == ["out_of_arc"]
    assert "after_a_pivot" in running(3).then("pivot", "cat").why("ram", "cat", target="wolf")
    arena = running(3).then("melee", "cat", **CLAW)
    assert arena.why("ram", "cat", target="wolf") == ["needs_all_attacks"]


def test_a_dodged_ram_harms_nobody():
    assert not ram(running(3), wolf_dodge=2).says("hit")


def test_a_ram_rolls_a_location_a_hex_for_each_the_target_first():
    assert ram(running(2)).rolls[2:6] == ["wolf.location"] * 2 + ["cat.location"] * 2


def test_a_rams_rolls_add_up_by_part_in_sheet_order_and_are_halved_for_the_larger():
    played = ram(running(3), wolf_location=[7, 3, 8], cat_location=[11, 7, 7])
    assert (played.hits("wolf"), played.hits("cat")) == ([4, 8], [4, 2])


def test_no_hit_of_a_ram_exceeds_the_body_core_and_5():
    assert ram(running(7)).hits("wolf") == [23]


def test_a_ram_goes_by_the_undamaged_core():
    assert ram(running(2).then("set-part", "cat", part="Body", core=3)).hits("wolf") == [8]


def test_a_target_two_sizes_larger_takes_a_quarter_in_one_place():
    arena = Arena("rex").move("wolf", 4)
    played = arena.do("ram", "wolf", target="rex", wolf_attack=2)
    assert played.rolls.count("rex.location") == 1
    assert (played.hits("rex"), played.hits("wolf")) == ([3], [12])


def test_a_rams_criticals_pile_up_and_come_last():
    arena = running(3)
    played = ram(arena, wolf_location=[2, 2, 3], wolf_critical=10)
    assert (played.hits("wolf"), arena.part("wolf", "Tail")) == ([4, 8], "wrecked")


@pytest.mark.parametrize(("again", "part", "left"), [(3, "Head", (2, 10)), (2, "Body", (2, 14))])
def test_criticals_within_the_bodys_armor_are_located_once_more(again, part, left):
    arena = running(1)
    ram(arena, wolf_location=[2, again])
    assert arena.part("wolf", part) == left


def test_a_rammed_zoid_checks_knockdown_for_its_largest_hit_and_each_leg():
    played = ram(running(3), wolf_location=[7, 7, 6])
    assert (played.targets("wolf.knockdown"), played.targets("cat.knockdown")) == ([8, 12], [])


def test_a_rammer_checks_knockdown_only_for_its_legs():
    assert ram(running(3), cat_location=[7, 7, 6]).targets("cat.knockdown") == [19 - 1 - 2]


def test_the_gm_may_wreck_a_fast_flyer_and_what_it_rams():
    arena = fast_flyer().then("ram", "bird", target="wolf", outcome="wreck-both", bird_attack=2)
    assert (arena["bird"].status, arena["wolf"].status) == ("out", "out")


def test_the_gm_may_give_every_part_the_maximum_of_a_fast_flyers_ram():
    played = fast_flyer().do("ram", "bird", target="wolf", outcome="maximum", bird_attack=2)
    assert (played.hits("wolf"), played.hits("bird")) == ([17] * 7, [17] * 6)


def test_any_other_ram_is_rolled():
    assert running(3).why("ram", "cat", target="wolf", outcome="maximum") == ["not_a_fast_flyer"]


def test_a_shove_is_an_unarmed_attack_then_a_contest_with_5_for_the_larger():
    arena = Arena()
    played = arena.do("shove", "cat", target="wolf", cat_attack=5)
    assert [played.needs(roll) for roll in played.rolls] == [11, 7, 25, 15]
    assert (played.hits("wolf"), arena.spent("cat")) == ([], (1, 0))


def test_a_shover_that_loses_is_not_moved():
    arena = Arena()
    assert arena.do("shove", "wolf", target="cat", wolf_attack=5).needs("cat.shove") == 25
    assert not arena.do("end-turn").says("pushed")


def test_a_zoid_shoved_twice_gives_way_once_in_the_next_turn():
    arena = Arena()
    for _ in range(2):
        assert not arena.do("shove", "cat", target="wolf", cat_attack=5).says("pushed")
    assert [event.kind for event in arena.do("end-turn").events].count("pushed") == 1


def test_a_zoid_two_sizes_larger_cannot_be_shoved():
    assert Arena(cat={"size": Size.HUGE}).why("shove", "wolf", target="cat") == ["target_too_large"]


@pytest.mark.parametrize(("hexes", "damage"), [(3, 13), (8, 15)])
def test_a_charge_costs_2_and_adds_the_hexes_up_to_5(hexes, damage):
    arena = Arena(rex={"speed": hexes, "top_speed": 9}).move("rex", hexes)
    played = arena.do("charge", "rex", **HORN, rex_attack=7 - hexes // 3)
    assert (played.hits("cat"), arena.spent("rex")) == ([damage], (2, 0))


def test_a_charge_needs_a_horn_straight_ahead_and_no_pivot():
    assert Arena().why("charge", "cat", **CLAW) == ["needs_tag"]
    wide = Arena(rex=armed("rex", "Horn", arcs=(6, 1, 2)))
    assert wide.why("charge", "rex", **HORN, arc=2) == ["out_of_arc"]
    arena = Arena(rex={"attacks": 4}).then("pivot", "rex")
    assert arena.why("charge", "rex", **HORN) == ["after_a_pivot"]


def test_a_passing_strike_is_at_minus_1_for_an_extra_attack_wherever_the_target_is_now():
    arena = running(3)
    played = arena.claw(passing=True, distance=2)
    assert (played.needs("cat.attack"), arena.spent("cat")) == (9 - 1 - 1, (2, 0))


def test_a_zoid_that_stood_still_may_only_answer_a_passing_strike():
    arena = running(3)
    assert arena.why("melee", "wolf", target="cat", passing=True) == ["did_not_pass"]
    arena.claw(passing=True)
    assert arena.why("melee", "wolf", target="cat", passing=True) == []


def test_a_passing_strike_needs_a_weapon_that_covers_the_front():
    why = running(3).why("melee", "cat", target="wolf", weapon="Fang", passing=True)
    assert why == ["must_cover_front"]


@pytest.mark.parametrize(("do", "keys"), [("shove", {}), ("crush", {"weapon": "Fang"})])
def test_there_is_no_shove_or_crush_in_passing(do, keys):
    assert "not_in_passing" in running(3).why(do, "cat", target="wolf", passing=True, **keys)


@pytest.mark.parametrize(("hexes", "needs"), [(9, 8), (3, 9)])
def test_focus_spends_attacks_to_lower_the_speed_modifier_down_to_0(hexes, needs):
    arena = running(hexes)
    assert (arena.claw(focus=2).needs("cat.attack"), arena.spent("cat")) == (needs, (3, 0))


def test_focus_needs_the_attacks():
    assert running(9).why("melee", "cat", **CLAW, focus=3) == ["no_attacks_left"]


@pytest.mark.parametrize("keys", [{"acrobatic": 2}, {"cat_acrobatic": 2}])
def test_an_acrobatic_dodge_adds_1_a_jump_point_and_is_not_movement(keys):
    arena = Arena()
    assert arena.bite(wolf_attack=5, **keys).needs("cat.dodge") == 10
    assert arena.claw().needs("cat.attack") == 10


def test_jumps_and_acrobatic_dodges_share_the_turns_points():
    arena = Arena().move("cat", 1, jumped=1)
    arena.bite(wolf_attack=5, acrobatic=1)
    assert arena.why("melee", "wolf", target="cat", acrobatic=1) == []
    assert arena.why("melee", "wolf", target="cat", acrobatic=2) == ["cannot_leap"]


def test_an_acrobatic_dodge_adds_at_most_3():
    assert Arena(cat={"jump": 5}).why("melee", "wolf", **BITE, acrobatic=4) == ["cannot_leap"]


def test_there_is_no_acrobatic_dodge_when_down_or_pinned():
    for arena in (Arena("kit").declare("wolf", "prone"), pinned("kit")):
        assert arena.why("melee", "kit", **CLAW, acrobatic=1) == ["cannot_leap"]


def test_a_pinner_that_leaps_lets_go_and_dodges():
    arena = pinned()
    assert arena.gun(wolf_attack=5, acrobatic=1).needs("cat.dodge") == 9
    assert arena["wolf"].hold is None


def test_a_sweep_costs_3_at_minus_2_and_all_that_it_hits_check_knockdown_once():
    arena = Arena("rex", "kit")
    played = arena.do("sweep", "rex", **TAIL, rex_attack=6, kit_location=6)
    assert (played.needs("rex.attack"), arena.spent("rex")) == (6, (3, 0))
    assert (played.needs("cat.knockdown"), played.needs("kit.knockdown")) == (11, 11)


@pytest.mark.parametrize(("arc", "why"), [(5, []), (3, []), (4, ["arcs_not_neighbours"])])
def test_a_sweep_covers_three_neighbouring_arcs(arc, why):
    assert Arena("rex", "kit").why("sweep", "rex", **TAIL, bearings={"kit": {"arc": arc}}) == why


def test_a_sweep_needs_a_smash_tail_and_a_zoid_that_did_not_move():
    assert Arena().why("sweep", "cat", **CLAW) == ["needs_tag"]
    assert Arena("rex", "kit").move("rex", 1).why("sweep", "rex", **TAIL) == ["must_not_have_moved"]
