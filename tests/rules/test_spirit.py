"""The ten uses of spirit. The ace has 8, and so every use; the rookie has 7."""

import pytest

from tests.rules.arena import CLAW, Arena

HIT = {"wolf_attack": 5}
"""A bite of 7 + 4."""


def asked(arena, do, unit, **keys):
    outcome, _ = arena._resolve(do, unit, keys)
    return {f"{given.unit}.{given.name}" for given in outcome.answers if not given.is_roll}


def test_a_boost_comes_after_the_cap_and_is_spent_on_a_miss():
    arena = Arena()
    assert arena.claw(cat_attack=2, boost=2).hits("wolf") == [2 * 7 + 1 + 2]
    arena.do("melee", "cat", target="wolf", boost=3)
    assert arena["cat"].spirit == 8 - 2 - 3
    assert arena.why("melee", "cat", target="wolf", boost=4) == ["no_spirit"]
    assert arena.why("melee", "wolf", target="cat", boost=1) == ["spirit_too_low"]


def test_the_greater_feats_need_the_attribute_and_not_the_points():
    arena = Arena("pup").then("set", "cat", spirit_left=1)
    assert arena.why("melee", "cat", **CLAW, boost=1) == []
    offered = asked(arena, "melee", "cat", **CLAW, cat_attack=5)
    assert "wolf.shrug_off" in offered and not {"wolf.harden", "pup.cover"} & offered


def test_hardening_soaks_first_and_stops_a_critical():
    arena = Arena()
    arena.bite(**HIT, cat_harden=3)
    assert (arena.part("cat", "Body"), arena["cat"].spirit) == ((8 - 5, 18), 5)
    arena = Arena()
    arena.bite(**HIT, cat_location=2, cat_critical=2, cat_harden=2)
    assert arena.part("cat", "Head") == (8 - 7, 12)


def test_a_hit_is_shrugged_off_with_its_checks_once_a_battle():
    arena = Arena()
    played = arena.bite(**HIT, cat_location=6, cat_shrug_off=1)
    assert (arena["cat"].condition.parts, arena["cat"].spirit) == ({}, 5)
    assert "cat.knockdown" not in played.rolls
    assert "cat.shrug_off" not in asked(arena.next_turn(), "damage", "cat", amount=9)


def test_a_squeeze_can_be_endured_too():
    arena = Arena().then("set-hold", "wolf", target="cat")
    arena.do("squeeze", "wolf", target="cat", cat_harden=1)
    assert arena.part("cat", "Body") == (8 - (4 - 2), 18)


def test_the_attacker_rerolls_a_location_after_the_target():
    arena = Arena()
    rerolls = {"wolf_reroll_location": 1, "cat_reroll_location": 1}
    arena.claw(cat_attack=10, wolf_location=[3, 7, 11], **rerolls)
    assert (arena.part("wolf", "Tail"), arena["cat"].spirit, arena["wolf"].spirit) == ((0, 5), 7, 6)


def test_helpers_add_up_and_each_pays():
    def helped(*helpers):
        return {"adjust": [{"unit": "cat", "roll": "attack", "helper": one} for one in helpers]}

    arena = Arena("kit", "bird")
    assert arena.why("melee", "cat", **CLAW, **helped("kit", "kit")) == ["helps_once"]
    assert arena.why("melee", "cat", **CLAW, **helped("wolf")) == ["not_an_ally"]
    assert arena.claw(**helped("kit", "bird")).needs("cat.attack") == 12
    assert [arena[unit].spirit for unit in ("cat", "kit", "bird")] == [8, 7, 7]


def test_an_ally_covers_with_no_dodge():
    arena = Arena("kit")
    played = arena.bite(**HIT, cat_dodge=6, kit_cover=1)
    assert (played.hits("cat"), played.hits("kit"), arena["kit"].spirit) == ([], [11], 6)
    assert "kit.dodge" not in played.rolls


def test_those_who_seize_the_initiative_move_last_and_roll_among_themselves():
    arena = Arena("kit", "pup")
    played = arena.do("initiative", mode="each", cat_seize=1, wolf_initiative=2)
    assert arena.state.order[-1] == "cat" and "cat.initiative" not in played.rolls
    arena.next_turn().do("initiative", mode="each", cat_seize=1, kit_seize=1, cat_initiative=11)
    assert (arena.state.order[2:], arena["cat"].spirit) == (("cat", "kit"), 4)


@pytest.mark.parametrize(("unit", "left"), [("cat", 8 - 3), ("wolf", 7 - 5)])
def test_fleeing_costs_more_from_a_faster_enemy(unit, left):
    arena = Arena().then("flee", unit)
    assert (arena[unit].status, arena[unit].spirit) == ("withdrawn", left)
    assert Arena().then("phase", phase="attack").why("flee", unit) == ["movement_is_over"]


def test_encouraging_costs_double_and_never_fills_past_the_attribute():
    arena = Arena("kit").then("set", "kit", spirit_left=5)
    arena.do("encourage", "cat", target="kit", points=2)
    assert (arena["cat"].spirit, arena["kit"].spirit) == (4, 7)
    assert arena.cautions("encourage", "cat", target="kit", points=2) == ["spirit_is_full"]
    assert arena.then("encourage", "cat", target="kit", points=2)["kit"].spirit == 8
    assert arena.why("encourage", "wolf", target="kit") == ["not_an_ally"]


def test_the_costs_are_the_rule_sets():
    arena = Arena(rules={"spirit_bonus": 2, "spirit_reroll": 3})
    adjust = [{"unit": "cat", "roll": "attack", "spirit": 2}]
    arena.claw(adjust=adjust, cat_attack=[12, 12], cat_reroll_attack=1)
    assert arena["cat"].spirit == 8 - 4 - 3


def test_an_attack_that_was_dodged_is_rerolled_against_the_same_dodge():
    played = Arena().claw(cat_attack=[9, 5], wolf_dodge=6, cat_reroll_attack=1)
    assert played.hits("wolf") == [7 + 5 - 1]


def test_a_zoid_put_out_this_turn_still_covers():
    arena = (
        Arena("kit")
        .then("phase", phase="attack")
        .then("damage", "kit", amount=30, part="Head", kit_core=12)
    )
    assert arena.bite(**HIT, kit_cover=1).hits("kit") == [11]
