"""The bot's choices, in positions where a sensible player has only one."""

from random import Random

import pytest

from rules.engine import Done, objections, resolve
from rules.questions import Choice, Origin, answer
from rules.zoids.bot.play import decide, due_from, next_action, react
from rules.zoids.geometry import map_bearing
from rules.zoids.map.hexes import distance
from rules.zoids.state import Phase
from rules.zoids.turn.steps import BeginPhase, Pass
from sheets.battles.dice import throw
from tests.rules.arena import CLAW, UNEVENTFUL, Arena, mapped, north, read_action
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


def without_its_gun(arena):
    return arena.then("set-weapon", "cat", weapon="Cannon", destroyed=True)


def played(arena, action, **rolls):
    """The bot's answers in an action, by name. `cat_core=12` fixes that roll; a reroll is a 2."""
    answers = {}

    def source(question):
        if isinstance(question, Choice):
            given = react(question)
            answers.setdefault(f"{question.unit}_{question.name}", given.value)
            return given
        usual = 2 if question.count == 2 and question.terms else UNEVENTFUL.get(question.name, 7)
        return answer(question, rolls.pop(f"{question.unit}_{question.name}", usual), Origin.TYPED)

    assert isinstance(resolve(arena.state, read_action(action), source), Done)
    return answers


def test_it_closes_without_risking_a_g_force_check():
    arena = moved(without_its_gun(mapped(cat=(5, 12, 1), wolf=(5, 1, 4))))
    # Strength 8 bears a change of 5 hexes.
    assert 1 <= arena["cat"].turn.hexes <= 5
    assert distance(arena["cat"].at, (5, 1)) < 11


WALL = {(column, 8): "#" for column in range(1, 7)}


def test_it_goes_round_what_it_cannot_cross():
    assert (7, 8) in choice(mapped(terrain=WALL).then("set", "cat", stats={"jump": 0})).path


def test_it_jumps_a_wall_if_it_can():
    arena = moved(mapped(terrain=WALL))
    assert arena["cat"].turn.jumped and arena["cat"].at[1] < 8


def test_standing_off_with_a_gun_it_declares_all_out_fire():
    arena = mapped(cat=(5, 9, 1), wolf=(5, 3, 4)).then("move", "cat")
    arena.then("set", "wolf", stats={"attacks": 0, "shots": 0})
    assert choice(arena).option == "all-out-fire"


def test_under_fire_that_it_cannot_return_it_evades():
    arena = without_its_gun(mapped(cat=(5, 12, 1), wolf=(5, 4, 4)))
    arena.then("set-part", "cat", part="Body", armor=0, core=6)
    assert choice(arena.then("move", "cat")).option in (
        "full-evasion",
        "guard",
    )


def test_a_huge_zoid_pins_a_small_one_that_it_could_hardly_hit_and_then_crushes_it():
    arena = mapped("rex", cat=(1, 12, 1), wolf=(12, 1, 4), rex=(1, 11, 4))
    arena.then("set", "rex", stats={"attack": 2, "shooting": 0})
    assert choice(arena.then("phase", phase="attack"), "rex").do == "pin"
    arena.then("set-hold", "rex", target="cat", kind="pin").next_turn()
    assert choice(arena.then("phase", phase="attack"), "rex").do in ("melee", "squeeze")


def test_it_spends_spirit_on_a_core_check_that_would_end_the_fight_but_not_on_a_tail():
    def rerolls_for(part):
        arena = Arena().then("set-part", "wolf", part=part, armor=0)
        step = {"do": "damage", "unit": "wolf", "part": part, "amount": 2}
        return played(arena, step, wolf_core=12)["wolf_reroll_core"]

    assert (rerolls_for("Body"), rerolls_for("Tail")) == (1, 0)


def test_it_does_not_reroll_an_attack_that_could_hardly_hit():
    step = {"do": "melee", "unit": "cat", **CLAW}
    hopeless = {"adjust": [{"unit": "cat", "roll": "attack", "value": -9}]}
    arena = Arena().then("set-part", "wolf", part="Body", armor=0, core=2)
    assert played(arena, step, cat_attack=12)["cat_reroll_attack"] == 1
    assert played(arena, step | hopeless, cat_attack=12)["cat_reroll_attack"] == 0


def test_a_beaten_zoid_leaves_and_a_sound_one_stays():
    arena = without_its_gun(mapped("rex", "pup", cat=(5, 12, 1), rex=(6, 6, 4), pup=(4, 6, 4)))
    assert choice(arena).do == "move"
    arena.wreck("cat", "Right foreleg", "Tail").then(
        "set-weapon", "cat", weapon="Fang", destroyed=True
    )
    arena.then("set-part", "cat", part="Body", armor=0, core=3)
    arena.then("set", "cat", stats={"attacks": 1})
    assert choice(arena).do == "flee"


def test_a_flyer_stays_high_out_of_reach_and_otherwise_low_where_a_crash_is_slight():
    arena = mapped("bird", cat=(1, 12, 1), wolf=(5, 2, 4), bird=(5, 9, 1))
    # At this height it is 11 from a gun that reaches 9, and its missiles reach 18.
    assert choice(arena.then("set", "bird", altitude=4), "bird").altitude is None
    arena.then("place", "wolf", at=[5, 6], facing=4).then("move", "wolf")
    assert choice(arena, "bird").altitude == 1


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


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_the_same_wherever_a_hidden_enemy_is(seed):
    def turn(*hidden_at):
        arena = mapped("pup", wolf=(2, 2, 4), pup=(*hidden_at, 1)).then("set", "pup", hidden=True)
        random, battle, actions = Random(seed), arena.then("phase", phase="movement").state, []

        def source(question):
            return react(question) if isinstance(question, Choice) else throw(question, random)

        for step in (BeginPhase(phase=Phase.ATTACK), None):
            while not isinstance(action := decide(battle, battle.units["cat"]), Pass):
                actions.append(action)
                battle = resolve(battle, action, source).state
            battle = resolve(battle, step, source).state if step else battle
        return actions

    assert turn(9, 9) == turn(12, 1) == turn(5, 12) and len(turn(9, 9)) > 1


def attacking(arena):
    return arena.then("phase", phase="attack")


def test_it_rams_when_it_is_fast_and_has_nothing_better():
    arena = mapped(cat=(5, 9, 1), wolf=(5, 2, 4)).then("set", "cat", speed=6)
    arena.do("move", "cat", path=north(8, 7, 6, 5, 4, 3))
    for weapon in arena["cat"].zoid.weapons:
        arena.do("set-weapon", "cat", weapon=weapon.name, destroyed=True)
    arena.do("set", "cat", stats={"melee_power": 2})
    assert choice(attacking(arena)).do == "ram"


def test_it_shoves_an_enemy_into_water_but_not_across_a_field():
    def attacks(terrain):
        arena = without_its_gun(mapped(wolf=(5, 8, 4), terrain=terrain))
        arena.do("set", "cat", attacks_left=1)
        return choice(
            attacking(
                arena.wreck("cat", "Right foreleg").then(
                    "set-weapon", "cat", weapon="Fang", destroyed=True
                )
            )
        ).do

    assert (attacks({(5, 7): "~"}), attacks({})) == ("shove", "melee")


def test_it_sweeps_enemies_that_stand_behind_it():
    arena = mapped("rex", "kit", wolf=(1, 1, 1), rex=(5, 5, 1), cat=(5, 6, 1), kit=(5, 6, 1))
    action = choice(attacking(arena), "rex")
    assert action.do == "sweep" and {m.unit.id for m in action.marks(arena.state)} == {"cat", "kit"}


def test_it_blocks_an_enemy_that_would_slip_past_unless_that_is_hidden():
    def blocker(**state):
        arena = mapped(wolf=(5, 8, 4)).then("set", "wolf", **state)
        move = {"do": "move", "unit": "wolf", "path": [[4, 8], [4, 9]]}
        return played(arena, move)["wolf_blocker"]

    assert (blocker(hidden=False), blocker(hidden=True)) == ("cat", "")


def test_it_counters_when_it_has_more_weapons_than_attacks():
    arena = mapped(wolf=(5, 8, 4)).then("set", "cat", stats={"attacks": 1, "shots": 0})
    arena.then("initiative", cat_initiative=2, wolf_initiative=12).then("move", "wolf").then(
        "move", "cat"
    )
    assert choice(arena).option == "counter"


def test_a_squad_does_not_pile_into_one_hex():
    arena = mapped("pup", "rex", cat=(5, 12, 1), wolf=(5, 3, 4), pup=(5, 2, 4), rex=(5, 1, 4))
    for _ in range(3):
        for unit in ("wolf", "pup", "rex"):
            moved(arena, unit)
        assert len({arena[unit].at for unit in ("wolf", "pup", "rex")}) == 3
        arena.next_turn()
