"""Checks, contests, rounding, spirit, and the GM's modifiers and overrides."""

import pytest

from rules.engine import Waiting, resolve
from rules.questions import Recorded
from rules.terms import divide
from rules.zoids.checks import Result
from tests.rules.arena import CLAW, Arena, read_action


@pytest.mark.parametrize(
    ("target", "roll", "passed"),
    [(7, 7, True), (7, 8, False), (15, 12, False), (15, 11, True), (-3, 2, True), (2, 3, False)],
)
def test_a_check_passes_at_or_under_its_target_but_for_2_and_12(target, roll, passed):
    assert Result(target, roll).passed is passed


def test_the_margin_is_target_less_roll():
    assert (Result(9, 5).margin, Result(5, 9).margin) == (4, -4)


@pytest.mark.parametrize(
    ("cat", "wolf", "won"),
    [
        (7, 5, True),
        (8, 5, False),
        (11, 2, False),
        (3, 2, False),
        (2, 3, True),
        (2, 2, False),
        (12, 11, False),
        (11, 12, True),
        (12, 12, False),
    ],
)
def test_a_contest_goes_to_a_2_then_to_the_margin_and_a_tie_to_the_resister(cat, wolf, won):
    played = Arena().do("pin", "cat", target="wolf", cat_grab=cat, wolf_grab=wolf)
    assert ("cat.pin" in played.rolls) is won


def test_a_negative_margin_can_win_a_contest():
    assert Result(3, 5).rank > Result(3, 6).rank


def test_a_division_drops_its_fraction_toward_zero():
    assert (divide(17, 2), divide(-5, 2)) == (8, -2)


@pytest.mark.parametrize(("hexes", "needs"), [(0, 10), (2, 9), (3, 8), (14, 5), (15, 4), (21, 4)])
def test_the_speed_modifier_is_a_third_of_the_hexes_and_at_most_5(hexes, needs):
    arena = Arena(cat={"speed": hexes, "top_speed": 30}).move("cat", hexes)
    assert arena.claw().needs("cat.attack") == needs


def test_turning_on_the_spot_is_not_travel():
    assert Arena().move("cat", 0, turns=3).claw().needs("cat.attack") == 10


def test_the_struggle_value_halves_mobility_melee_power_and_piloting():
    played = Arena("rex").do("pin", "rex", target="wolf")
    assert (played.needs("rex.grab"), played.needs("wolf.grab")) == (16, 10)


def test_spirit_rerolls_a_failed_check_for_a_point_each_time():
    arena = Arena()
    played = arena.claw(cat_attack=[11, 12, 10], cat_reroll_attack=[1, 1])
    assert (played.hits("wolf"), arena["cat"].spirit) == ([7], 6)


def test_spirit_rerolls_a_dodge_that_passed_by_too_little():
    played = Arena().claw(cat_attack=7, wolf_dodge=[6, 4], wolf_reroll_dodge=1)
    assert played.hits("wolf") == []


def test_spirit_rerolls_a_lost_contest():
    arena = Arena()
    arena.do("pin", "cat", target="wolf", wolf_grab=[7, 3], wolf_reroll_grab=1)
    assert (arena["wolf"].hold, arena["wolf"].spirit) == (None, 6)


def test_spirit_has_the_hit_location_rolled_again():
    arena = Arena()
    arena.claw(cat_attack=10, wolf_location=[3, 7], wolf_reroll_location=1)
    assert (arena.part("wolf", "Head"), arena.part("wolf", "Body")) == ((6, 10), (0, 13))


def test_a_pilot_with_no_spirit_is_offered_no_reroll():
    arena = Arena(cat={"pilot": {"spirit": 1}})
    assert arena.claw(cat_reroll_attack=1).rolls == ["cat.attack"] * 2
    assert arena["cat"].spirit == 0


def test_spirit_raises_a_target_beforehand_and_leaves_the_attribute_alone():
    arena = Arena()
    played = arena.claw(adjust=[{"unit": "cat", "roll": "attack", "spirit": 2}])
    assert (played.needs("cat.attack"), arena["cat"].spirit) == (12, 6)
    assert arena["cat"].pilot.spirit == 8


def test_more_spirit_than_is_left_is_refused():
    adjust = [{"unit": "cat", "roll": "attack", "spirit": 9}]
    assert Arena().why("melee", "cat", **CLAW, adjust=adjust) == ["no_spirit"]


def test_spirit_is_not_spent_on_a_roll_that_is_never_made():
    arena = Arena()
    arena.claw(adjust=[{"unit": "wolf", "roll": "dodge", "spirit": 2}])
    assert arena["wolf"].spirit == 7


def test_the_gms_modifiers_add_up_on_the_roll_that_they_name():
    adjust = [{"unit": "wolf", "roll": "dodge", "value": v, "label": "smoke"} for v in (2, 1)]
    played = Arena().claw(cat_attack=5, adjust=adjust)
    assert (played.needs("cat.attack"), played.needs("wolf.dodge")) == (10, 10)


def test_the_gms_modifier_stays_on_a_reroll():
    adjust = [{"unit": "cat", "roll": "attack", "value": -2}]
    assert Arena().claw(cat_reroll_attack=1, adjust=adjust).targets("cat.attack") == [8, 8]


def test_the_gms_modifier_may_name_a_later_check_of_the_same_name():
    adjust = [{"unit": "wolf", "roll": "knockdown", "value": -3, "nth": 2}]
    arena = Arena().move("cat", 1)
    played = arena.do("ram", "cat", target="wolf", cat_attack=2, wolf_location=6, adjust=adjust)
    assert played.targets("wolf.knockdown") == [12, 9]


@pytest.mark.parametrize(("value", "damage"), [(3, 17), (-20, 0)])
def test_the_gms_modifier_on_damage_comes_after_the_cap_and_stops_at_0(value, damage):
    adjust = [{"unit": "wolf", "roll": "damage", "value": value}]
    assert Arena().claw(cat_attack=2, adjust=adjust).hits("wolf") == [damage]


@pytest.mark.parametrize(
    ("unit", "roll", "why"), [("ghost", "attack", "unknown_unit"), ("cat", "luck", "unknown_roll")]
)
def test_a_modifier_on_nothing_is_malformed(unit, roll, why):
    assert Arena().why("melee", "cat", **CLAW, adjust=[{"unit": unit, "roll": roll}]) == [why]


def test_force_overrides_a_refusal_and_the_log_says_so():
    played = Arena().claw(distance=3, force=True, cat_attack=10)
    assert played.says("overridden") and played.hits("wolf") == [7]


def test_force_on_a_legal_step_logs_no_override():
    assert not Arena().claw(force=True).says("overridden")


def test_a_forced_step_pays_what_it_has():
    arena = Arena().then("set", "cat", attacks_left=1)
    assert arena.then("pin", "cat", target="wolf", force=True).spent("cat") == (3, 0)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"target": "ghost"}, "unknown_unit"),
        ({"target": "cat"}, "self_target"),
        ({}, "no_target"),
        ({"targets": ["wolf", "wolf"]}, "repeated_target"),
        ({"target": "wolf", "weapon": "Wand"}, "unknown_weapon"),
        ({"target": "wolf", "aim": "Fin"}, "unknown_part"),
        ({"target": "wolf", "aim": "Head", "aim_weapon": "Gun"}, "two_aims"),
    ],
)
def test_force_does_not_override_a_malformed_step(keys, why):
    assert Arena().why("melee", "cat", force=True, **keys) == [why]


def test_an_action_waits_for_a_roll_that_nobody_gave():
    action = read_action({"do": "melee", "unit": "cat", **CLAW})
    outcome = resolve(Arena().state, action, Recorded([]))
    assert isinstance(outcome, Waiting)
    assert (outcome.question.unit, outcome.question.name) == ("cat", "attack")
