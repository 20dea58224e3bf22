"""Battles on a map. Unless a test moves them, the cat is at 5,9 facing north, the wolf at 5,2."""

from dataclasses import replace
from random import Random

import pytest

from rules.engine import objections
from rules.zoids.movement.move import Move
from rules.zoids.movement.pathfinding import Destination, in_the_air, on_foot, with_a_jump
from rules.zoids.speed import reach, slowest
from rules.zoids.state import TurnRecord
from tests.rules.arena import Arena, mapped, north
from tests.sheets.random_play import random_board


def points(arena, unit="cat", **keys):
    move = Move(unit=unit, **{**keys, "path": tuple(map(tuple, keys.get("path", ())))})
    return move.measured(move.route(arena.state)).points(arena[unit])


@pytest.mark.parametrize(
    ("keys", "cost"),
    [
        ({"path": north(8, 7)}, 2),
        ({"path": north(8), "facing": 2}, 1),
        ({"path": north(8), "facing": 4}, 1 + 2),
        ({"facing": 3}, 2),
        ({"path": [[6, 8]], "facing": 6}, 1),
        ({"path": [[6, 9]]}, 1 + 1),
        ({"path": north(10)}, 2 + 1),
        ({"path": north(10), "backward": True}, 1),
        ({"path": north(7), "facing": 4}, 2),
    ],
)
def test_steps_turns_and_jumps(keys, cost):
    assert points(mapped(), **keys) == cost


def test_terrain_and_enemies_cost_more_but_not_in_a_jump():
    arena = mapped(terrain={(5, 8): "2", (5, 7): "~"}, wolf=(4, 9, 1))
    assert points(arena, path=north(8)) == 1 + 2 + 1
    assert points(arena, path=north(8), jumped=1) == 1
    assert arena.why("move", "cat", path=north(8, 7)) == ["impassable"]
    assert arena.why("move", "cat", path=north(6)) == []
    assert arena.why("move", "cat", path=north(5)) == ["jump_too_far"]


def test_a_move_needs_a_path_on_the_map_and_none_off_it():
    assert mapped().why("move", "cat", hexes=3) == ["needs_a_path"]
    assert mapped().why("move", "cat", path=[[13, 1]]) == ["off_the_map"]
    assert Arena().why("move", "cat", path=north(8)) == ["no_map"]


def test_a_flyer_needs_a_run_before_each_turn():
    def fly(path, facing):
        arena = mapped("bird", bird=(5, 9, 1)).then("set", "bird", altitude=2, speed=4)
        return arena.do("move", "bird", path=path, facing=facing).targets("bird.g_force")

    assert fly([*north(8, 7), [6, 6], [7, 6]], 3) == []
    # One turn in 4 hexes needs a run of 4. It turns after 1, so the check is strength 8 - 3.
    assert fly([*north(8), [6, 7], [7, 7], [8, 6]], 2) == [5]


def test_the_same_battle_by_numbers_ends_in_the_same_state():
    on_map, by_numbers = mapped(terrain={(5, 7): "1"}, wolf=(4, 4, 5)), Arena()
    hit = {"cat_attack": 7, "wolf_location": 6, "wolf_knockdown": 11}
    on_map.do("move", "cat", path=north(8, 7, 6, 5), facing=6)
    by_numbers.do("move", "cat", hexes=4, terrain=1)
    on_map.do("move", "wolf", facing=4)
    by_numbers.do("move", "wolf", turns=1)
    assert on_map.claw(**hit).rolls == by_numbers.claw(**hit, from_arc=6).rolls
    for arena in (on_map, by_numbers):
        arena.next_turn()
    on_map.do("move", "cat", path=[[6, 5], [7, 6]], backward=True)
    by_numbers.do("move", "cat", hexes=2, backward=True)
    shot = {"target": "wolf", "weapon": "Cannon", "cat_attack": 6, "wolf_location": 8}
    on_map.do("shoot", "cat", **shot)
    by_numbers.do("shoot", "cat", **shot, distance=3, from_arc=6)
    on_map.next_turn().do("map")
    assert on_map.state == by_numbers.next_turn().state
    assert on_map["wolf"].down and on_map.part("wolf", "Body")[0] == 0


def test_arcs_sides_and_sight_come_from_the_map():
    behind = mapped(wolf=(5, 8, 1))
    assert behind.claw(cat_attack=5, distance=9).needs("wolf.dodge") == 7 - 3
    assert mapped(wolf=(5, 10, 1)).why("melee", "cat", target="wolf") == ["out_of_arc"]
    walled = mapped(terrain={(5, 5): "*"})
    assert walled.why("shoot", "wolf", target="cat", weapon="Gun") == ["out_of_sight"]
    assert (
        walled.then("set", "cat", altitude=1).why("shoot", "wolf", target="cat", weapon="Gun") == []
    )


@pytest.mark.parametrize(("wolf", "needs"), [((6, 6, 4), 10), ((5, 6, 4), 13)])
def test_a_block_stops_the_move_where_it_happens(wolf, needs):
    arena = mapped(wolf=wolf)
    played = arena.do("move", "cat", path=north(8, 7, 6, 5), cat_blocker="wolf", cat_block=12)
    assert played.needs("wolf.block") == needs
    assert (arena["cat"].at, arena["cat"].turn.hexes) == ((5, 7), 2)


def test_one_who_is_not_passed_cannot_block_nor_be_struck_in_passing():
    arena = mapped("pup", wolf=(6, 7, 4), pup=(5, 2, 4))
    arena.do("move", "cat", path=north(8, 7, 6, 5), cat_blocker="")
    strike = {"weapon": "Claw", "passing": True}
    assert arena.why("melee", "cat", target="wolf", **strike) == []
    assert arena.why("melee", "cat", target="pup", **strike) == ["did_not_pass"]


def test_harassing_fire_slows_the_rest_of_the_move():
    arena = mapped()
    fire = {"cat_harasser": ["*", "*", "wolf"], "wolf_attack": 4}
    arena.do("move", "cat", path=north(8, 7, 6, 5, 4), watchers=["wolf"], **fire)
    # Two steps at 1, and then 3 a step, out of 7 points.
    assert (arena["cat"].at, arena.ammo("wolf", "Gun")) == ((5, 6), 11)


def test_pivots_shoves_and_the_edge():
    arena = mapped(wolf=(5, 8, 4)).then("pivot", "wolf", side="left")
    arena.do("shove", "cat", target="wolf", cat_attack=4, cat_shove=3)
    assert (arena.next_turn()["wolf"].at, arena["wolf"].facing) == ((5, 7), 3)
    assert arena.why("option", "wolf", option="withdraw") == ["not_at_the_edge"]
    arena = mapped(cat=(5, 2, 1), wolf=(9, 9, 1)).then("move", "cat", path=north(1))
    assert arena.why("option", "cat", option="withdraw") == ["not_at_the_edge"]
    assert arena.next_turn().declare("cat", "withdraw").next_turn()["cat"].status == "withdrawn"


@pytest.mark.parametrize(("row", "linked"), [(5, "cat"), (4, None)])
def test_a_data_link_reaches_near_range(row, linked):
    arena = mapped("kit", kit=(5, row, 1)).declare("cat", "data-link")
    assert arena["kit"].turn.linked_to == linked


@pytest.mark.parametrize("seed", range(6))
def test_every_way_that_is_found_is_legal_at_the_price_found(seed):
    random = Random(seed)
    arena = Arena(bird={"altitude": 1, "speed": 4}).then(
        "map", map={"rows": list(random_board(random).rows)}
    )
    battle = replace(
        arena.state, units={k: replace(u, turn=TurnRecord()) for k, u in arena.state.units.items()}
    )
    cat, bird = battle.units["cat"], battle.units["bird"]
    ground, air = (Move(unit=unit.id).footing(battle) for unit in (cat, bird))
    walks = on_foot(ground, {(cat.at, cat.facing): Destination(0)}, reach(cat), 99)
    jumps = with_a_jump(ground, walks, cat.stat("jump"), reach(cat), cat.stat("top_speed"))
    flights = in_the_air(air, (bird.at, bird.facing), range(slowest(bird), reach(bird) + 1))
    for unit, ways, jumped in ((cat, walks, 0), (cat, jumps, 1), (bird, flights, 0)):
        for (_, facing), way in random.sample(list(ways.items()), min(25, len(ways))):
            move = Move(unit=unit.id, path=way.path, facing=facing, jumped=jumped)
            numbers = move.measured(move.route(battle))
            assert objections(battle, move) == ()
            assert (numbers.cut if unit is bird else numbers.points(unit)) == way.price
