"""Where a hit lands and what it does. Quick damage deals the hits."""

import pytest

from rules.zoids.ruleset import ArmorWear, KnockdownOn
from rules.zoids.zoid import STATS, PartKind
from tests.rules.arena import CLAW, Arena

LEG = "Left foreleg"


def hit(arena, amount, part="Body", unit="wolf", **keys):
    return arena.then("damage", unit, amount=amount, part=part, **keys)


def harmed(arena, unit):
    parts = arena[unit].zoid.parts
    return [part.name for part in parts if arena.part(unit, part.name) != (part.armor, part.core)]


def speeds(unit):
    return [unit.stat(name) for name in ("acceleration", "top_speed", "jump")]


@pytest.mark.parametrize(
    ("unit", "roll", "part"),
    [("wolf", roll, "Head") for roll in (3, 12)]
    + [("wolf", roll, LEG) for roll in (4, 5, 6, 10)]
    + [("wolf", roll, "Body") for roll in (7, 8, 9)]
    + [("wolf", 11, "Tail"), ("bird", 11, "Body"), ("bird", 4, "Left wing")]
    + [("rex", 5, "Left arm")],
)
def test_the_location_is_the_first_kind_that_the_zoid_has(unit, roll, part):
    arena = Arena(unit).then("damage", unit, amount=1, **{f"{unit}_location": roll})
    assert harmed(arena, unit) == [part]


@pytest.mark.parametrize(
    ("roll", "part"),
    [(2, "Head"), (3, "Body"), (4, LEG), (5, LEG), (8, LEG), (9, LEG), (10, "Tail"), (12, "Body")],
)
def test_a_critical_past_the_armor_wrecks_the_part_with_no_core_check(roll, part):
    arena = Arena()
    played = arena.do("damage", "wolf", amount=7, wolf_location=2, wolf_critical=roll)
    assert arena.part("wolf", part) == "wrecked" and "wolf.core" not in played.rolls


@pytest.mark.parametrize("roll", [6, 7, 11])
def test_a_critical_on_a_weapon_destroys_it_and_nothing_else(roll):
    keys = {"critical": True, "wolf_critical": roll, "wolf_pick": 2}
    arena = Arena().then("damage", "wolf", amount=1, **keys)
    assert (arena.destroyed("wolf"), harmed(arena, "wolf")) == (["Gun"], [])


def test_a_critical_passes_over_weapons_on_wrecked_parts():
    arena = Arena().wreck("cat", "Right foreleg")
    arena.do("damage", "cat", amount=1, critical=True, cat_pick=2)
    assert arena.destroyed("cat") == ["Tail blade"]


def test_a_critical_with_no_weapon_left_strikes_the_body():
    arena = Arena(wolf={"weapons": ()}).then("damage", "wolf", amount=7, critical=True)
    assert arena.part("wolf", "Body") == "wrecked"


def test_armor_that_matches_the_damage_stops_a_critical():
    assert hit(Arena(), 6, "Head", critical=True).part("wolf", "Head") == (0, 10)


def test_a_critical_on_a_wrecked_part_is_a_hit_on_the_bodys_core():
    arena = hit(Arena().wreck("wolf", "Tail"), 4, "Tail", critical=True)
    assert arena.part("wolf", "Body") == (6, 10)


def test_one_candidate_needs_no_pick():
    played = Arena("rex").do("damage", "rex", amount=1, side="right", rex_location=5)
    assert played.rolls == ["rex.location"]


def test_a_wrecked_part_is_still_a_candidate():
    arena = Arena().wreck("wolf", LEG).then("damage", "wolf", amount=3, wolf_location=6)
    assert arena.part("wolf", "Body") == (6, 11)


def test_the_far_side_is_struck_when_the_near_side_has_no_such_part():
    parts = tuple(part for part in Arena("rex")["rex"].zoid.parts if part.name != "Left arm")
    arena = Arena(rex={"parts": parts}).then("damage", "rex", amount=1, side="left", rex_location=5)
    assert harmed(arena, "rex") == ["Right arm"]


@pytest.mark.parametrize(
    ("wear", "soaked", "pierced"),
    [("ablative", (2, 14), (0, 11)), ("one-per-hit", (6, 14), (5, 11)), ("none", (6, 14), (6, 11))],
)
def test_armor_soaks_and_wears_by_the_house_rule(wear, soaked, pierced):
    arenas = [hit(Arena(rules={"armor_wear": ArmorWear(wear)}), amount) for amount in (4, 9)]
    assert [arena.part("wolf", "Body") for arena in arenas] == [soaked, pierced]


@pytest.mark.parametrize(("amount", "needs"), [(6, []), (7, [13]), (14, [6]), (16, [5]), (40, [5])])
def test_the_core_check_is_the_core_left_and_at_least_5(amount, needs):
    assert Arena().do("damage", "wolf", amount=amount).targets("wolf.core") == needs


def test_the_core_stops_at_0_and_only_a_failed_check_wrecks():
    assert hit(Arena(), 40, wolf_core=5).part("wolf", "Body") == (0, 0)
    assert hit(Arena(), 40, wolf_core=6).part("wolf", "Body") == "wrecked"


@pytest.mark.parametrize(
    ("unit", "part", "losses"),
    [
        ("wolf", "Head", [("sensor_range", 2), ("attack", 1), ("evasion", 1)]),
        ("wolf", "Body", [("output", 1), ("acceleration", 1), ("mobility", 1)]),
        ("wolf", LEG, [("jump", 1), ("top_speed", 1), ("mobility", 1)]),
        ("bird", "Left wing", [("jump", 1), ("top_speed", 1), ("mobility", 1)]),
        ("rex", "Left arm", [("melee_power", 1), ("melee_power", 1), ("attack", 1)]),
        ("wolf", "Tail", [("melee_power", 1), ("melee_power", 1), ("attack", 1)]),
    ],
)
def test_the_core_damage_table(unit, part, losses):
    for roll, expected in enumerate([[], [], [], *([loss] for loss in losses)], 1):
        after = hit(Arena(unit), 13, part, unit, **{f"{unit}_core_damage": roll})[unit]
        lost = [(stat, getattr(after.zoid, stat) - after.stat(stat)) for stat in STATS]
        assert [loss for loss in lost if loss[1]] == expected


def test_core_damage_adds_up_and_stops_at_0():
    arena = Arena()
    jumps = [hit(arena, 7, LEG, wolf_core_damage=4)["wolf"].stat("jump") for _ in range(3)]
    assert jumps == [1, 0, 0]


def test_a_group_may_leave_out_the_core_damage_table():
    played = Arena(rules={"core_damage_table": False}).do("damage", "wolf", amount=7, part="Body")
    assert played.rolls == ["wolf.core"]


def test_a_hit_on_a_wrecked_part_goes_whole_to_the_bodys_core():
    arena = Arena().wreck("wolf", "Tail").declare("wolf", "guard")
    assert arena.do("damage", "wolf", amount=5, part="Tail").needs("wolf.core") == 9
    assert arena.part("wolf", "Body") == (6, 9)


def test_once_the_body_is_wrecked_such_a_hit_does_nothing():
    arena = Arena().wreck("wolf", "Tail", "Body")
    assert arena.do("damage", "wolf", amount=5, part="Tail").rolls == []


@pytest.mark.parametrize(
    ("part", "keys", "fate"),
    [
        ("Head", {"wolf_core": 12}, "ejected"),
        ("Body", {"critical": True}, "ejected"),
        ("Head", {"critical": True}, "dead"),
    ],
)
def test_a_wrecked_head_or_body_puts_a_zoid_out(part, keys, fate):
    wolf = hit(Arena(), 7, part, **keys)["wolf"]
    assert (wolf.status, wolf.fate) == ("out", fate)


def test_a_pilot_who_has_ejected_survives_a_critical_to_the_head():
    assert hit(Arena().wreck("wolf", "Body"), 7, "Head", critical=True)["wolf"].fate == "ejected"


def test_a_flyer_put_out_comes_down_with_no_more_damage():
    arena = hit(Arena(bird={"altitude": 3}), 5, "Head", "bird", critical=True)
    assert (arena["bird"].altitude, harmed(arena, "bird")) == (0, ["Head"])


def test_a_wrecked_limbs_weapons_cannot_be_used():
    assert Arena().wreck("cat", "Right foreleg").why("melee", "cat", **CLAW) == ["part_wrecked"]


def test_a_wrecked_leg_slows_a_zoid_after_its_core_damage():
    assert speeds(Arena().wreck("cat", LEG)["cat"]) == [5, 10, 2]
    arena = hit(Arena(), 9, LEG, "cat", cat_core_damage=5).wreck("cat", LEG)
    assert arena["cat"].stat("top_speed") == 13 * 3 // 4


def test_with_half_its_legs_wrecked_a_zoid_is_down_for_good():
    arena = hit(Arena().wreck("wolf", LEG), 7, "Left hindleg", critical=True)
    assert (arena["wolf"].down, arena.why("stand", "wolf")) == (True, ["too_few_legs"])


def test_a_flyer_needs_no_legs_until_it_lands():
    arena = Arena(bird={"altitude": 1}).wreck("bird", "Left leg")
    assert (speeds(arena["bird"]), arena["bird"].down) == ([8, 30, 1], False)
    assert arena.move("bird", 1, altitude=0)["bird"].down


def test_a_flyer_that_loses_a_wing_crashes():
    arena = hit(Arena(bird={"altitude": 2}), 5, "Left wing", "bird", critical=True)
    assert (arena["bird"].down, arena.part("bird", "Body")) == (True, (0, 10))


def test_a_zoid_built_with_no_legs_is_not_lame():
    parts = tuple(part for part in Arena()["wolf"].zoid.parts if part.kind is not PartKind.LEG)
    snake = Arena(wolf={"parts": parts}).next_turn()["wolf"]
    assert (speeds(snake), snake.down) == ([6, 12, 2], False)


@pytest.mark.parametrize(("roll", "down"), [(10, False), (11, True)])
def test_a_hit_on_a_leg_checks_knockdown_by_its_whole_damage(roll, down):
    arena = Arena().move("wolf", 3)
    played = arena.do("damage", "wolf", amount=5, part=LEG, wolf_knockdown=roll)
    assert (played.needs("wolf.knockdown"), arena["wolf"].down) == (16 - 1 - 5, down)


def test_only_intact_legs_count_against_knockdown():
    played = Arena().wreck("wolf", LEG).do("damage", "wolf", amount=5, part="Left hindleg")
    assert played.needs("wolf.knockdown") == 15 - 5


def test_knockdown_comes_after_the_hits_other_rolls():
    played = Arena().do("damage", "wolf", amount=7, part=LEG)
    assert played.rolls == ["wolf.core", "wolf.core_damage", "wolf.knockdown"]


@pytest.mark.parametrize("part", ["Body", LEG])
def test_the_body_and_a_wrecked_leg_force_no_knockdown_check(part):
    played = Arena().wreck("wolf", LEG).do("damage", "wolf", amount=1, part=part)
    assert "wolf.knockdown" not in played.rolls


def test_a_house_rule_checks_knockdown_on_every_hit():
    arena = Arena(rules={"knockdown_on": KnockdownOn.EVERY_HIT})
    assert arena.do("damage", "wolf", amount=1).needs("wolf.knockdown") == 15


def test_any_hit_in_the_air_may_bring_a_crash_of_3_for_each_level():
    arena = Arena(bird={"altitude": 3})
    played = arena.do("damage", "bird", amount=1, part="Head", bird_knockdown=12)
    assert (played.needs("bird.knockdown"), played.needs("bird.core")) == (17, 7)
    assert (arena["bird"].altitude, arena.part("bird", "Body")) == (0, (0, 7))


def test_quick_damage_needs_a_part_that_exists():
    assert Arena().why("damage", "wolf", amount=1, part="Fin") == ["unknown_part"]
