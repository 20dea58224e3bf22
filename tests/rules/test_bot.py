"""The bot's choices, in positions where a sensible player has only one."""

from random import Random

import pytest

from rules.engine import Done, objections, resolve
from rules.zoids.bot.play import decide, due_from, next_action
from rules.zoids.geometry import map_bearing
from rules.zoids.hexes import distance
from tests.rules.arena import read_action
from tests.rules.test_on_a_map import mapped
from tests.sheets.random_play import random_answer


def choice(arena, unit="cat"):
    action = decide(arena.state, arena[unit])
    assert not objections(arena.state, action)
    return action


def moved(arena, unit="cat"):
    move = choice(arena, unit)
    facing = {"facing": move.facing} if move.facing else {}
    return arena.then(
        "move", unit, path=[list(p) for p in move.path], backward=move.backward, **facing
    )


def test_it_closes_without_risking_a_g_force_check():
    arena = moved(mapped(cat=(5, 12, 1), wolf=(5, 1, 4)))
    # Strength 8 bears a change of 5 hexes.
    assert 1 <= arena["cat"].turn.hexes <= 5
    assert distance(arena["cat"].at, (5, 1)) < 11


def test_it_goes_round_what_it_cannot_cross():
    wall = {(column, 8): "#" for column in range(1, 7)}
    assert (7, 8) in choice(mapped(terrain=wall)).path


def test_it_seeks_the_rear():
    arena = moved(mapped(cat=(6, 5, 5), wolf=(5, 5, 1)).then("move", "wolf"))
    bearing = map_bearing(arena["cat"], arena["wolf"])
    assert bearing.from_arc in arena.state.rules.rear_arcs
    assert bearing.arc in (6, 1, 2)


def test_with_only_a_gun_left_it_keeps_its_range():
    arena = mapped(cat=(5, 6, 1), wolf=(5, 3, 4)).then("set", "wolf", stats={"attacks": 0})
    assert distance(moved(arena, "wolf")["wolf"].at, (5, 6)) > 1


def test_it_stands_up_and_breaks_holds_before_all_else():
    assert choice(mapped().then("set", "cat", down=True)).do == "stand"
    held = mapped(wolf=(5, 8, 4)).then("pin", "cat", target="wolf").next_turn()
    assert choice(held, "wolf").do == "escape"


def test_it_aims_at_a_body_that_is_laid_open_and_stops_when_nothing_is_in_reach():
    arena = mapped(wolf=(5, 8, 4)).then("set-part", "wolf", part="Body", armor=0, core=2)
    assert choice(arena.then("phase", phase="attack")).aim == "Body"
    turned_away = mapped(cat=(5, 9, 4)).then("phase", phase="attack")
    assert choice(turned_away) == read_action({"do": "pass", "unit": "cat"})


def test_it_waits_for_a_unit_that_is_not_its_own():
    arena = mapped().then("phase", phase="movement")
    assert due_from(arena.state, ["wolf"]) is None
    assert due_from(arena.then("move", "cat").state, ["wolf"]).unit == "wolf"


def at_grips():
    return mapped("rex", wolf=(5, 8, 4), rex=(6, 9, 6)).then("set", "rex", team="green")


TANGLES = {
    "pin": lambda arena: arena.then("pin", "cat", target="wolf").next_turn(),
    "grip": lambda arena: arena.then("set-hold", "rex", target="cat", kind="grip").next_turn(),
    "shove": lambda arena: arena.then("shove", "cat", target="wolf", cat_attack=2).next_turn(),
    "counters": lambda arena: arena.declare("cat", "counter").declare("wolf", "counter"),
    "options": lambda arena: arena.declare("cat", "guard").declare("wolf", "block"),
    "blackout": lambda arena: arena.then("set", "cat", blacked_out=True, down=True),
}


@pytest.mark.parametrize("tangle", TANGLES)
def test_among_three_teams_it_plays_any_tangle_to_the_end_of_the_turn_within_the_rules(tangle):
    battle, random = TANGLES[tangle](at_grips()).state, Random(1)
    turn = battle.turn
    for _ in range(40):
        action = next_action(battle)
        done = resolve(battle, action, lambda question: random_answer(random, question))
        assert isinstance(done, Done) and not action.force
        if (battle := done.state).turn > turn:
            break
    assert battle.turn == turn + 1
