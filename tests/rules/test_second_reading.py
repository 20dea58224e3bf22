"""Contests, distances, helpers, simultaneous grips, a ram's cap and a flyer's ground speeds."""

import pytest

from rules.zoids.modification import Modification
from rules.zoids.zoid import Tag
from tests.rules.arena import Arena, armed, gripped, mapped

GRIP = {"target": "wolf", "weapon": "Fang", "cat_attack": 2, "wolf_location": 6}


def test_a_grip_contest_keeps_every_modifier_but_the_weapons_and_speeds():
    arena = Arena(cat=armed("cat", "Fang", accuracy=2), wolf={"speed": 3}).move("wolf", 3)
    arena.declare("cat", "all-out-attack", choice="power")
    played = arena.do("crush", "cat", **GRIP, from_arc=4)
    assert (played.needs("cat.grip"), played.needs("wolf.grip")) == (8 + 1, 7 - 3)


def test_a_zoid_that_may_not_dodge_is_gripped_with_no_roll():
    arena = Arena().move("wolf", 6, wolf_g_force=12)
    assert "wolf.grip" not in arena.do("crush", "cat", **{**GRIP, "cat_attack": 9}).rolls
    assert arena["wolf"].held_by() == "cat"


def test_a_gripper_that_is_put_out_still_crushes_but_not_one_that_lets_go():
    arena = gripped().then("damage", "cat", amount=0, part="Tail").then("phase", phase="attack")
    arena.bite(wolf_attack=2, cat_location=2, cat_critical=2)
    assert not arena["cat"].active and arena.do("end-turn").hits("wolf") == [11]
    arena = gripped().then("phase", phase="attack").then("release", "cat")
    assert arena.do("end-turn").hits("wolf") == []


def test_only_the_shooters_altitude_makes_a_shot_unseen():
    at_a_flyer = Arena(bird={"altitude": 9, "sensor_range": 6}, cat={"team": "red"})
    shot = at_a_flyer.do("shoot", "cat", target="bird", weapon="Cannon", distance=5, cat_attack=2)
    assert shot.needs("bird.dodge") == 9 + 1
    dive = Arena(bird={"altitude": 5})
    shot = dive.do("shoot", "bird", target="wolf", weapon="Missile", distance=5, bird_attack=2)
    assert shot.needs("wolf.dodge") == 7 - 2


@pytest.mark.parametrize("own", range(3, 16))
def test_a_data_link_never_makes_a_shot_worse(own):
    def needs(arena, **keys):
        shot = arena.do("shoot", "bird", target="wolf", weapon="Missile", distance=own, **keys)
        return shot.needs("bird.attack")

    for theirs in range(1, 14):
        linked = Arena("bird").declare("cat", "data-link")
        assert needs(linked, cat_distance=theirs) >= needs(Arena("bird"))


@pytest.mark.parametrize(
    ("state", "bonus"), [({}, 3), ({"down": True}, 0), ({"altitude": 1}, 0), ("blacked out", 0)]
)
def test_only_an_ally_that_could_block_helps_a_block(state, bonus):
    arena = mapped("pup", wolf=(5, 8, 4), pup=(5, 10, 1))
    if state == "blacked out":
        arena.do("set", "pup", speed=9)
        arena.do("move", "pup", pup_g_force=12)
    elif state:
        arena.do("set", "pup", **state)
    played = arena.do("move", "cat", path=[[4, 9]], cat_blocker="wolf")
    assert played.needs("wolf.block") == 10 + bonus


def test_standing_up_comes_out_of_a_backward_move():
    arena = Arena().then("set", "cat", down=True).next_turn().then("stand", "cat")
    assert arena.why("move", "cat", hexes=(7 - 3) // 2, backward=True) == []
    assert arena.why("move", "cat", hexes=3, backward=True) == ["backward_too_far"]


def rammed(*locations, **keys):
    """Each roll is worth 18 / 4, and no part takes more than 18 + 5."""
    arena = Arena(cat={"speed": 6}).move("cat", len(locations))
    keys |= {"cat_attack": 2, "wolf_location": [*locations, *keys.pop("again", ())]}
    return arena.do("ram", "cat", target="wolf", **keys)


def test_a_rams_criticals_are_compared_with_the_armor_before_the_ram():
    played = rammed(7, 7, 2, again=[11])
    assert played.hits("wolf") == [8, 4] and "wolf.critical" not in played.rolls


def test_a_relocated_critical_stays_within_its_parts_cap():
    assert rammed(7, 7, 7, 7, 7, 2, again=[7]).hits("wolf") == [20, 3]
    assert rammed(7, 7, 7, 7, 7, 7, 2, again=[2]).hits("wolf") == [23]


@pytest.mark.parametrize(
    ("tags", "refusals"),
    [
        ((Tag.AREA, Tag.SOLID), []),
        ((Tag.AREA,), ["cannot_aim"]),
        ((Tag.AREA, Tag.SOLID, Tag.MISSILE), ["cannot_aim"]),
    ],
)
def test_of_area_guns_only_a_grenade_is_aimed(tags, refusals):
    arena = Arena("pup", cat=armed("cat", "Cannon", tags=tags))
    shot = {"targets": ["wolf", "pup"], "weapon": "Cannon", "distance": 5, "aim": "Head"}
    assert arena.why("shoot", "cat", **shot) == refusals


@pytest.mark.parametrize(
    ("changes", "on_foot"),
    [
        ({}, 7 // 2 + 4 // 2 + 1),
        ({"speed": 12}, 7 + 4 + 2),
        ({"speed": 12, "top_speed": 10}, 10),
        ({"speed": 12, "ground_top_speed": 15}, 15),
        ({"ground_acceleration": 2}, 2),
        ({"speed": 12, "modifications": (Modification("Legs", changes={"mobility": 2}),)}, 15),
    ],
)
def test_a_flyer_walks_and_hovers_at_its_ground_speeds(changes, on_foot):
    for arena in (Arena(bird=changes), Arena(bird=changes).declare("bird", "hover")):
        assert arena.why("move", "bird", hexes=on_foot) == []
        assert arena.why("move", "bird", hexes=on_foot + 1) == ["beyond_reach"]


def test_a_flyer_takes_off_at_its_air_speeds_and_lands_within_its_ground_speed():
    assert Arena(bird={"speed": 12}).why("move", "bird", hexes=20, altitude=1) == []
    aloft = Arena(bird={"speed": 14, "altitude": 2})
    assert aloft.why("move", "bird", hexes=13, altitude=0) == []
    assert aloft.why("move", "bird", hexes=14, altitude=0) == ["lands_too_fast"]
