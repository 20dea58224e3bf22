"""Reach and facing, the attack and the dodge, and aiming."""

import pytest

from rules.zoids.zoid import Tag
from tests.rules.arena import CLAW, Arena, armed, gripped

LEGS = ["Left foreleg", "Right foreleg", "Left hindleg", "Right hindleg"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"distance": 2}, ["too_far"]),
        ({"arc": 3}, ["out_of_arc"]),
        ({"arc": 4, "distance": 0}, []),
        ({"weapon": "Cannon"}, ["not_a_melee_weapon"]),
    ],
)
def test_melee_reaches_the_same_hex_or_the_next_in_the_weapons_arcs(keys, why):
    assert Arena().why("melee", "cat", **{**CLAW, **keys}) == why


def test_melee_needs_equal_altitude():
    assert Arena(bird={"altitude": 1}).why("melee", "wolf", target="bird") == ["other_altitude"]


@pytest.mark.parametrize(
    ("keys", "needs"), [({"arc": 3}, 9), ({"arc": 4}, 8), ({"arc": 4, "distance": 0}, 10)]
)
def test_the_attack_loses_1_rearward_and_gains_1_in_the_same_hex(keys, needs):
    assert Arena().claw(weapon="Tail blade", **keys).needs("cat.attack") == needs


@pytest.mark.parametrize(
    ("keys", "needs"),
    [({"from_arc": 3}, 8), ({"from_arc": 4}, 5), ({"from_arc": 4, "distance": 0}, 8)],
)
def test_the_dodge_gains_from_speed_and_loses_3_from_the_rear(keys, needs):
    assert Arena().move("wolf", 3).claw(cat_attack=5, **keys).needs("wolf.dodge") == needs


def test_a_house_rule_widens_the_rear():
    arena = Arena(rules={"rear_arcs": (3, 4, 5)})
    assert arena.claw(cat_attack=5, from_arc=3).needs("wolf.dodge") == 4


@pytest.mark.parametrize(
    ("keys", "leg"),
    [
        ({"from_arc": 3}, "Right hindleg"),
        ({"from_arc": 5}, "Left hindleg"),
        ({"from_arc": 2}, "Right foreleg"),
        ({"from_arc": 4}, "Right foreleg"),
        ({"from_arc": 5, "distance": 0}, "Right foreleg"),
    ],
)
def test_only_an_attack_from_a_side_is_kept_to_that_side(keys, leg):
    arena = Arena()
    arena.claw(cat_attack=10, wolf_location=6, wolf_pick=2, **keys)
    assert [name for name in LEGS if arena.part("wolf", name) != (6, 10)] == [leg]


def test_a_weapon_and_a_part_strike_once_a_turn():
    arena = Arena().then("melee", "cat", **CLAW)
    assert arena.why("melee", "cat", **CLAW) == ["weapon_used"]
    assert arena.why("melee", "cat", target="wolf", weapon="Spur") == ["part_used"]


def test_the_body_may_strike_with_several_weapons():
    arena = Arena(wolf=armed("wolf", "Fang", part="Body"))
    arena.bite()
    assert arena.why("shoot", "wolf", target="cat", weapon="Gun") == []


def test_unarmed_takes_a_third_of_mobility_and_half_of_melee_power():
    played = Arena().do("melee", "cat", target="wolf", cat_attack=11)
    assert (played.needs("cat.attack"), played.hits("wolf")) == (11, [5])


def test_unarmed_covers_only_the_front():
    assert Arena().why("melee", "cat", target="wolf", arc=5) == ["out_of_arc"]


def test_a_failed_attack_is_not_dodged():
    assert Arena().claw(cat_attack=11).rolls == ["cat.attack"]


@pytest.mark.parametrize(
    ("attack", "dodge", "hits"),
    [(2, 2, []), (3, 2, []), (7, 4, []), (7, 3, []), (7, 5, [8]), (10, 8, [7]), (7, 11, [10])],
)
def test_a_hit_needs_the_larger_margin_and_adds_the_difference(attack, dodge, hits):
    assert Arena().claw(cat_attack=attack, wolf_dodge=dodge).hits("wolf") == hits


def test_a_2_hits_through_a_better_dodge_for_its_power():
    assert Arena().claw(aim="Head", cat_attack=2, wolf_dodge=3).hits("wolf") == [7]


def test_damage_is_at_most_twice_the_power():
    assert Arena().claw(cat_attack=2).hits("wolf") == [14]


def test_an_area_attack_is_rolled_once_and_dodged_by_each():
    arena = Arena("pup", cat=armed("cat", "Claw", tags=(Tag.AREA,)))
    played = arena.claw(targets=["pup"], cat_attack=8, wolf_dodge=3, pup_dodge=6)
    assert (played.needs("cat.attack"), played.hits("wolf"), played.hits("pup")) == (10, [], [8])


def test_any_other_attack_has_one_target():
    assert Arena("pup").why("melee", "cat", **CLAW, targets=["pup"]) == ["one_target_only"]


@pytest.mark.parametrize(
    ("target", "part", "needs"),
    [
        ("wolf", "Body", 8),
        ("wolf", "Left foreleg", 7),
        ("wolf", "Tail", 6),
        ("wolf", "Head", 5),
        ("rex", "Left arm", 7),
        ("bird", "Left wing", 7),
    ],
)
def test_aiming_takes_the_modifier_of_that_kind_of_part(target, part, needs):
    assert Arena(target).claw(target=target, aim=part).needs("cat.attack") == needs


@pytest.mark.parametrize(
    ("option", "keys", "from_arc", "needs"),
    [
        ("prone", {}, 1, 8),
        ("all-out-attack", {"choice": "power"}, 1, 8),
        ("all-out-fire", {"choice": "extra"}, 1, 8),
        ("watch-rear", {}, 1, 8),
        ("watch-rear", {}, 4, 5),
        ("guard", {}, 1, 5),
    ],
)
def test_aiming_is_halved_at_a_zoid_that_chose_a_worse_dodge(option, keys, from_arc, needs):
    arena = Arena().declare("wolf", option, **keys)
    assert arena.claw(aim="Head", from_arc=from_arc).needs("cat.attack") == needs


def test_aiming_is_halved_at_a_holder():
    assert gripped().bite(aim="Head").needs("wolf.attack") == 9 - 1 - 2


def test_aiming_is_not_halved_at_a_zoid_that_was_knocked_down():
    assert Arena().then("set", "wolf", down=True).claw(aim="Head").needs("cat.attack") == 5


def test_an_aimed_hit_needs_no_location_even_on_the_far_side():
    arena = Arena()
    played = arena.claw(aim="Left foreleg", from_arc=3, cat_attack=7)
    assert "wolf.location" not in played.rolls and arena.part("wolf", "Left foreleg") == (0, 9)


def test_an_aimed_hit_may_be_a_critical_on_that_part():
    arena = Arena()
    arena.claw(aim="Tail", cat_attack=6, wolf_aim=2)
    assert arena.part("wolf", "Tail") == "wrecked"


@pytest.mark.parametrize(("weight", "needs"), [(0, 2), (4, 3), (7, 4), (20, 5)])
def test_aiming_at_a_weapon_goes_by_its_weight_and_its_part(weight, needs):
    arena = Arena(wolf=armed("wolf", "Gun", weight=weight))
    assert arena.claw(aim_weapon="Gun").needs("cat.attack") == needs


def test_the_gm_may_set_the_modifier_for_a_weapon():
    assert Arena().claw(aim_weapon="Gun", aim_modifier=-1).needs("cat.attack") == 7


@pytest.mark.parametrize(("roll", "lost", "body"), [(3, ["Gun"], (6, 14)), (4, [], (0, 13))])
def test_a_hit_aimed_at_a_weapon_destroys_it_or_strikes_its_part(roll, lost, body):
    arena = Arena()
    arena.claw(aim_weapon="Gun", cat_attack=3, wolf_weapon_hit=roll)
    assert (arena.destroyed("wolf"), arena.part("wolf", "Body")) == (lost, body)


def test_a_destroyed_weapon_cannot_be_aimed_at():
    arena = Arena().then("set-weapon", "wolf", weapon="Gun", destroyed=True)
    assert arena.why("melee", "cat", **CLAW, aim_weapon="Gun") == ["weapon_destroyed"]
