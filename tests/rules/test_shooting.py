"""Shots, and the options that serve them: barrage, scan and data link."""

import pytest

from tests.rules.arena import BITE, GUN, Arena, armed

CANNON = {"target": "wolf", "weapon": "Cannon"}


def cannon(arena, distance, **keys):
    """Before range, a cat that stands still needs 9. Its sensors reach 12."""
    return arena.do("shoot", "cat", **CANNON, distance=distance, **keys)


def linked(**keys):
    """The bird, whose sensors reach 15, sends to the cat."""
    return Arena("bird").declare("bird", "data-link", **keys)


def test_a_shot_is_dodged_and_does_damage_as_in_melee():
    played = Arena().gun(wolf_attack=6, cat_dodge=7)
    assert (played.needs("wolf.attack"), played.hits("cat")) == (10, [5 + 4 - 1])


def test_a_shot_suffers_from_speed_and_from_firing_rearward():
    assert Arena().move("wolf", 3).gun(arc=4).needs("wolf.attack") == 7 + 1 - 1 + 1 - 1


@pytest.mark.parametrize(
    ("distance", "needs"), [(1, 8), (3, 10), (4, 10), (5, 9), (8, 9), (9, 8), (12, 8), (14, 6)]
)
def test_range_bands_the_minimum_range_and_beyond_the_sensors(distance, needs):
    assert cannon(Arena(), distance).needs("cat.attack") == needs


def test_the_targets_altitude_adds_to_the_distance():
    arena = Arena(bird={"altitude": 3})
    assert arena.why("shoot", "wolf", target="bird", weapon="Gun", distance=7) == ["too_far"]
    assert arena.gun(target="bird").needs("wolf.attack") == 9


@pytest.mark.parametrize(("distance", "hits"), [(12, [8]), (13, [])])
def test_beyond_the_sensors_a_2_does_not_hit_by_itself(distance, hits):
    adjust = [{"unit": "cat", "roll": "attack", "value": -8}]
    assert cannon(Arena(), distance, cat_attack=2, adjust=adjust).hits("wolf") == hits


@pytest.mark.parametrize(("distance", "needs"), [(9, 7), (10, 5)])
def test_a_shot_from_beyond_the_targets_sensors_is_dodged_at_minus_2(distance, needs):
    assert cannon(Arena(), distance, cat_attack=5).needs("wolf.dodge") == needs


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"distance": 16}, "too_far"),
        ({"arc": 3}, "out_of_arc"),
        ({"in_sight": False}, "out_of_sight"),
        ({"weapon": "Claw"}, "not_a_gun"),
        ({"focus": 1}, "melee_only"),
    ],
)
def test_a_shot_needs_a_gun_that_bears(keys, why):
    assert Arena().why("shoot", "cat", **{**CANNON, **keys}) == [why]


def test_a_gun_fires_once_a_turn_and_spends_a_round():
    arena = Arena().then("shoot", "wolf", **GUN)
    assert (arena.ammo("wolf", "Gun"), arena.why("shoot", "wolf", **GUN)) == (11, ["weapon_used"])


def test_an_empty_gun_does_not_fire():
    arena = Arena().then("set-weapon", "wolf", weapon="Gun", ammo=0)
    assert arena.why("shoot", "wolf", **GUN) == ["no_ammo"]
    assert arena.then("shoot", "wolf", **GUN, force=True).ammo("wolf", "Gun") == 0


def test_a_part_that_struck_in_melee_cannot_shoot():
    arena = Arena(wolf=armed("wolf", "Gun", part="Head")).then("melee", "wolf", **BITE)
    assert arena.why("shoot", "wolf", **GUN) == ["part_used"]


def test_a_gun_may_aim_at_a_part_but_a_missile_may_not():
    assert Arena().gun(aim="Body").needs("wolf.attack") == 8
    why = Arena("bird").why("shoot", "bird", target="wolf", weapon="Missile", aim="Body")
    assert why == ["cannot_aim"]


@pytest.mark.parametrize(("shots", "needs"), [(1, 11), (3, 13), (4, 13)])
def test_taking_aim_gives_1_a_shot_up_to_3(shots, needs):
    arena = Arena(wolf={"shots": 5}).then("take-aim", "wolf", target="cat", shots=shots)
    assert arena.gun().needs("wolf.attack") == needs


def test_taking_aim_serves_only_the_next_shot_at_that_target():
    arena = Arena("kit").then("take-aim", "wolf", target="cat")
    shots = [arena.gun(target=target, force=True) for target in ("kit", "cat", "cat")]
    assert [shot.needs("wolf.attack") for shot in shots] == [10, 11, 10]


def test_taking_aim_needs_a_gun_and_the_shots():
    assert Arena("rex").why("take-aim", "rex", target="cat") == ["not_a_gun"]
    assert Arena().why("take-aim", "wolf", target="cat", shots=4) == ["no_shots_left"]


def test_taking_aim_at_itself_is_malformed():
    assert Arena().why("take-aim", "wolf", target="wolf") == ["self_target"]


def test_taking_aim_past_the_cap_earns_a_caution():
    assert Arena().cautions("take-aim", "cat", target="wolf", shots=4) == ["aim_at_its_best"]


def test_each_barrage_costs_a_shot_and_5_rounds_and_weakens_solid_shots():
    arena = Arena().declare("wolf", "barrage").declare("wolf", "barrage")
    assert (arena.spent("wolf"), arena.ammo("wolf", "Gun")) == ((1, 1), 2)
    played = cannon(arena, 5, cat_attack=7)
    assert (played.needs("cat.attack"), played.hits("wolf")) == (7, [6])


def test_a_barrage_does_nothing_against_a_beam():
    arena = Arena(cat=armed("cat", "Cannon", tags=())).declare("wolf", "barrage")
    assert cannon(arena, 5).needs("cat.attack") == 9


def test_a_barrage_needs_a_machine_gun_with_5_rounds():
    assert Arena().why("option", "cat", option="barrage") == ["needs_tag"]
    arena = Arena().then("set-weapon", "wolf", weapon="Gun", ammo=4)
    assert arena.why("option", "wolf", option="barrage") == ["no_ammo"]


def test_a_scan_costs_2_shots_and_checks_search_and_half_the_sensors():
    arena = Arena()
    assert arena.do("option", "wolf", option="scan").needs("wolf.search") == 9
    assert arena.spent("wolf") == (1, 1)


def test_a_scan_needs_2_shots_or_attacks():
    assert Arena(cat={"attacks": 0}).why("option", "cat", option="scan") == ["no_shots_left"]


@pytest.mark.parametrize(
    ("search", "distance", "needs"), [(9, 15, 9), (10, 15, 6), (9, 5, 10), (9, 9, 9)]
)
def test_a_scan_adds_1_to_shots_and_on_a_success_more_far_range(search, distance, needs):
    arena = Arena().declare("cat", "scan", cat_search=search)
    assert cannon(arena, distance).needs("cat.attack") == needs


def test_a_data_link_costs_2_shots_or_all_that_a_small_zoid_has():
    assert linked().spent("bird") == (0, 2)
    assert Arena(cat={"attacks": 0}).declare("cat", "data-link").spent("cat") == (0, 1)


@pytest.mark.parametrize(
    ("distance", "from_sender", "needs"),
    [
        (9, 4, 9 + 1 + 1),
        (5, 12, 9 + 1 + 1),
        (6, 12, 9 + 1),
        (15, 8, 9),
        (15, 15, 9 - 1),
        (9, 16, 9 - 1),
    ],
)
def test_a_data_link_counts_from_the_nearer_and_adds_1_where_both_see(distance, from_sender, needs):
    assert cannon(linked(), distance, bird_distance=from_sender).needs("cat.attack") == needs


def test_a_data_link_adds_1_if_the_sender_scanned():
    arena = Arena(bird={"shots": 4}).declare("bird", "scan").declare("bird", "data-link")
    assert cannon(arena, 6).needs("cat.attack") == 9 + 1 + 1


@pytest.mark.parametrize(("from_sender", "why"), [(15, []), (16, ["out_of_sight"])])
def test_a_data_link_stands_in_for_a_line_of_sight(from_sender, why):
    assert linked().why("shoot", "cat", **CANNON, in_sight=False, bird_distance=from_sender) == why


def test_a_data_link_reaches_only_allies_in_near_range():
    arena = linked(cat_in_near_range=0)
    assert [arena[unit].turn.linked_to for unit in ("cat", "wolf")] == [None, None]


def test_one_more_attack_links_an_ally_elsewhere_in_sensor_range():
    arena = linked(allies=["cat"])
    assert (arena.spent("bird"), arena["cat"].turn.linked_to) == ((1, 2), "bird")


def test_a_data_link_to_an_enemy_or_beyond_the_sensors_is_refused():
    arena, link = Arena("bird"), {"option": "data-link"}
    assert arena.why("option", "bird", **link, allies=["wolf"]) == ["not_an_ally"]
    why = arena.why("option", "bird", **link, allies=["cat"], cat_in_sensor_range=0)
    assert why == ["not_in_sensor_range"]


def test_a_data_link_lapses_when_the_sender_blacks_out():
    arena = linked().move("bird", 6, bird_g_force=12)
    assert cannon(arena, 5).needs("cat.attack") == 9


def test_a_scan_lapses_when_the_pilot_blacks_out():
    arena = Arena().declare("cat", "scan").move("cat", 7, cat_g_force=12)
    assert arena["cat"].turn.scan_bonus == 0


def test_a_data_link_ends_when_the_gm_drops_it():
    arena = linked().then("set", "bird", drop_option="data-link")
    assert cannon(arena, 5).needs("cat.attack") == 9


def test_a_scan_ends_when_the_gm_drops_it():
    arena = Arena().declare("cat", "scan").then("set", "cat", drop_option="scan")
    assert cannon(arena, 15).needs("cat.attack") == 9 - 1 - 3
