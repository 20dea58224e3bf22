"""The order of declaring, what each state rules out, and movement without gaps."""

from copy import copy
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from rules.engine import objections
from rules.zoids.actions import ACTIONS
from rules.zoids.bot.play import next_action
from rules.zoids.movement.move import least_move
from rules.zoids.restrictions import RULED_OUT
from rules.zoids.ruleset import AltitudeDistance
from rules.zoids.state import Option
from tests.rules.arena import BITE, CLAW, GUN, Arena, mapped, north

WOLFS = {
    "move": ("move", {"hexes": 2}),
    "shot": ("harass", GUN),
    "bite": ("harass", BITE),
    "kick": ("harass", {"target": "cat"}),
    **{
        name: ("option", {"option": name})
        for name in (
            *("prone", "full-evasion", "block", "guard", "weave", "withdraw", "counter"),
            *("barrage", "scan", "data-link"),
        )
    },
    **{
        name: ("option", {"option": name, "choice": "extra"})
        for name in ("all-out-attack", "all-out-fire")
    },
}
_ATTACKS, _PAID = {"shot", "bite", "kick"}, {"barrage", "scan", "data-link"}
FORBIDS = {
    "full-evasion": {*_ATTACKS, *_PAID, "block"},
    "counter": {*_ATTACKS, *_PAID},
    "weave": _ATTACKS,
    "withdraw": {*_ATTACKS, "prone"},
    "guard": {"move", "block"},
    "all-out-attack": {"shot", "barrage"},
    "all-out-fire": {"move", "bite", "kick"},
    "block": {*WOLFS} - {"block"},
}
ONE_OF = {"full-evasion", "guard", "weave", "counter", "all-out-attack", "all-out-fire"}


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_the_same_declarations_escapes_a_limit(seed):
    random, played = Random(seed), 0
    start = Arena("pup")
    for _ in range(80):
        for order in permutations(random.sample(list(WOLFS), 3)):
            arena, done = copy(start), set()
            for name in order:
                do, keys = WOLFS[name]
                if not arena.why(do, "wolf", **keys):
                    arena.do(do, "wolf", **keys)
                    done.add(name)
            played += len(done) > 1
            assert not [name for name in done if done & FORBIDS.get(name, set())], order
            assert len(done & ONE_OF) <= 1, order
            assert "guard" not in done or arena.spent("wolf")[0] <= 1, order
    assert played > 100


def test_an_extra_attack_is_not_had_after_paying_with_everything():
    arena = Arena("pup", wolf={"attacks": 1, "shots": 0}).declare("wolf", "data-link")
    assert arena.why("option", "wolf", option="all-out-attack", choice="extra") == ["already_did"]
    assert arena.why("option", "wolf", option="all-out-attack", choice="power") == []


def test_standing_still_counts_only_once_the_move_is_over():
    assert Arena().do("harass", "wolf", **GUN).needs("wolf.attack") == 9
    assert Arena().move("wolf", 0).do("harass", "wolf", **GUN).needs("wolf.attack") == 10


def flying(**others):
    """The bird may move 7 to 23 hexes."""
    return Arena(bird={"altitude": 2, "speed": 15}, **others)


@pytest.mark.parametrize("option", ["dogfight", "guard", "counter", "watch-rear", "full-evasion"])
def test_a_flyer_that_cannot_stop_moves_before_it_declares(option):
    assert flying().why("option", "bird", option=option) == ["must_fly_first"]


def test_a_dogfight_and_a_chase_end_the_move():
    arena = Arena(bird={"altitude": 2}, wolf={"altitude": 2}).declare("bird", "dogfight")
    arena.do("chase", "wolf", target="bird")
    assert (
        arena.why("move", "bird", hexes=3) == arena.why("move", "wolf", hexes=3) == ["move_is_over"]
    )


def in_state(state):
    """The cat in this state, with a fresh turn ahead, an ally, and a dogfighter overhead."""
    arena = Arena("kit", "pup", bird={"altitude": 1, "team": "red"})
    step = {
        "out": ("set", "cat", {"status": "out"}),
        "blacked_out": ("set", "cat", {"blacked_out": True}),
        "down": ("set", "cat", {"down": True}),
        "prone": ("option", "cat", {"option": "prone"}),
        "pinned": ("set-hold", "pup", {"target": "cat"}),
        "gripped": ("set-hold", "pup", {"target": "cat", "kind": "grip", "part": "Head"}),
        "holding": ("set-hold", "cat", {"target": "pup"}),
        "airborne": ("set", "cat", {"altitude": 1}),
    }[state]
    arena.do(step[0], step[1], **step[2])
    return (arena.next_turn() if state == "prone" else arena).declare("bird", "dogfight")


_UNABLE = {"out", "blacked_out"}
_LYING, _IN_A_HOLD = {"down", "prone"}, {"pinned", "gripped", "holding"}
_AT_THE_WOLF = {"target": "wolf"}
STEPS = {
    "move": ({"hexes": 1}, {"out"} | _LYING | _IN_A_HOLD),
    "stand": ({}, _UNABLE | {"pinned"}),
    "pivot": ({}, _UNABLE | _LYING | _IN_A_HOLD),
    **{
        do: (_AT_THE_WOLF, _UNABLE | {"pinned"})
        for do in ("melee", "crush", "shove", "sweep", "squeeze")
    },
    **{do: (_AT_THE_WOLF, _UNABLE | _LYING | {"pinned"}) for do in ("ram", "charge")},
    **{do: ({**_AT_THE_WOLF, "weapon": "Cannon"}, _UNABLE) for do in ("shoot", "harass")},
    "take-aim": (_AT_THE_WOLF, _UNABLE),
    "pin": (_AT_THE_WOLF, _UNABLE | _IN_A_HOLD | {"airborne"}),
    "escape": ({}, _UNABLE),
    "release": ({}, set()),
    "chase": ({"target": "bird"}, _UNABLE | _LYING | _IN_A_HOLD),
    "flee": ({}, _UNABLE | _LYING | _IN_A_HOLD),
    "encourage": ({"target": "kit"}, _UNABLE),
    "radar": ({}, _UNABLE),
}
OPTIONS = {
    **{option.value: _UNABLE for option in Option if option is not Option.HARASS},
    "prone": _UNABLE | {"airborne"},
    "block": _UNABLE | _LYING | _IN_A_HOLD | {"airborne"},
    "hover": _UNABLE | _LYING | {"pinned", "gripped", "airborne"},
    "withdraw": _UNABLE | _LYING | _IN_A_HOLD,
}
FOR_A_STATE = {
    *("not_in_action", "blacked_out", "is_down", "held_fast", "is_pinned", "in_the_air"),
    *("already_in_a_hold", "hold_in_the_air"),
}


@pytest.mark.parametrize("state", sorted(_UNABLE | _LYING | _IN_A_HOLD | {"airborne"}))
def test_every_action_against_every_state(state):
    arena = in_state(state)
    for do, (keys, states) in STEPS.items():
        assert bool(FOR_A_STATE & {*arena.why(do, "cat", **keys)}) == (state in states), do
    for option, states in OPTIONS.items():
        choice = {"choice": "extra"} if option.startswith("all-out") else {}
        reasons = arena.why("option", "cat", option=option, **choice)
        assert bool(FOR_A_STATE & {*reasons}) == (state in states), option


def test_the_table_has_every_action_of_a_unit_and_every_option():
    assert {*STEPS, *OPTIONS} == {*RULED_OUT} - {"declare-attacks", "help", "cover"}
    assert {*STEPS} < {*ACTIONS}


def biting():
    return Arena().then("set-hold", "cat", target="wolf", kind="grip", part="Head", weapon="Fang")


def test_a_grip_ends_with_its_weapon():
    assert biting().then("set-weapon", "cat", weapon="Fang", destroyed=True)["wolf"].hold is None
    arena = biting().then("damage", "cat", amount=1, critical=True, cat_critical=7, cat_pick=1)
    assert (arena.destroyed("cat"), arena["wolf"].hold) == (["Fang"], None)


def test_no_grip_is_taken_with_a_fang_destroyed_this_turn():
    arena = Arena()
    arena.bite(wolf_attack=2, cat_location=2, cat_critical=7, cat_pick=1)
    played = arena.do("crush", "cat", target="wolf", weapon="Fang", cat_attack=9, wolf_location=3)
    assert played.says("no_hold")


def test_a_hold_ends_when_the_two_are_apart():
    arena = mapped(wolf=(5, 8, 4)).then("set-hold", "cat", target="wolf")
    assert arena.then("place", "wolf", at=[6, 8])["cat"].hold
    assert arena.then("place", "wolf", at=[5, 7])["cat"].hold is None
    pinning = Arena().then("set-hold", "cat", target="wolf")
    assert pinning.why("squeeze", "cat", target="wolf", distance=2) == ["too_far"]
    pinning.do("shove", "cat", target="wolf", cat_shove=2)
    assert pinning.next_turn()["cat"].hold is None


def test_a_counter_is_made_as_the_attack_left_it():
    arena = Arena().declare("wolf", "counter")
    arena.claw(cat_attack=10, wolf_location=6, wolf_knockdown=12)
    assert arena.bite().needs("wolf.attack") == 9 - 2


def test_a_flyer_given_no_move_flies_on_at_its_slowest():
    arena = flying()
    # 8 slower is 3 more than the ace bears, for -1.
    assert arena.do("end-turn").needs("bird.g_force") == 7
    assert arena["bird"].speed == 7


def test_a_flyer_too_fast_for_the_map_wheels_at_its_edge():
    arena = mapped("bird", bird=(9, 3, 1)).then("set", "bird", altitude=1, speed=15)
    move = least_move(arena.state, arena["bird"])
    assert (move.path, objections(arena.state, move)) == (((9, 2), (9, 1)), ())
    assert not next_action(arena.then("phase", phase="movement").state).force
    assert (arena.next_turn()["bird"].at, arena["bird"].speed) == ((9, 1), 7)


def test_harassing_costs_a_hovering_zoid_nothing():
    arena = Arena("bird").then("harass", "wolf", target="bird", weapon="Gun", wolf_attack=2)
    assert arena.why("move", "bird", hexes=3) == ["beyond_reach"]
    assert arena.declare("bird", "hover").why("move", "bird", hexes=6) == []


def test_lying_down_after_a_run_brakes_in_the_next_turn():
    arena = Arena(cat={"speed": 14}).move("cat", 14).declare("cat", "prone").next_turn()
    assert arena.do("end-turn").needs("cat.g_force") == 8 - 9 // 3


def test_extra_costs_come_out_of_the_backward_allowance():
    assert Arena().why("move", "cat", hexes=2, backward=True, crowded=1) == []
    assert Arena().why("move", "cat", hexes=3, backward=True, crowded=1) == ["beyond_reach"]
    assert Arena().why("move", "cat", hexes=2, backward=True, terrain=2) == ["beyond_reach"]


def test_the_data_link_helps_melee_where_both_sensors_reach():
    assert Arena("kit").declare("kit", "data-link").claw().needs("cat.attack") == 11
    far = Arena("kit").declare("kit", "data-link").claw(kit_distance=13)
    assert far.needs("cat.attack") == 10


@pytest.mark.parametrize(
    ("mark", "row", "down"), [("~", 7, True), ("#", 8, False), (".", 7, False)]
)
def test_a_shove_into_water_and_against_a_wall(mark, row, down):
    arena = mapped(terrain={(5, 7): mark, (5, 6): "~"}, wolf=(5, 8, 4))
    arena.then("shove", "cat", target="wolf", cat_attack=2, cat_shove=2).next_turn()
    assert (arena["wolf"].at, arena["wolf"].down) == ((5, row), down)
    if down:
        arena.do("stand", "wolf")
        assert arena.why("move", "wolf", path=north(6), backward=True) == ["impassable"]
        assert arena.why("move", "wolf", path=north(8)) == []


def test_a_sweep_hits_the_friends_that_it_cannot_spare():
    def swept(**keys):
        arena = mapped("rex", "kit", rex=(5, 5, 1), cat=(4, 4, 4), kit=(6, 4, 4), wolf=(5, 4, 1))
        played = arena.do("sweep", "rex", weapon="Tail", rex_attack=2, **keys)
        return [unit for unit in ("cat", "kit", "wolf") if played.hits(unit)]

    assert swept(target="cat") == ["cat"]
    assert swept(target="cat", targets=["kit"]) == ["cat", "kit", "wolf"]


def test_the_house_rules_for_altitude():
    def needs(**rules):
        arena = Arena(rules=rules, bird={"altitude": 9})
        return arena.do("shoot", "bird", target="wolf", weapon="Missile", distance=2).needs(
            "bird.attack"
        )

    # 2 hexes is near range for the bird, and 11 is far.
    assert needs() - needs(altitude_distance=AltitudeDistance.DIFFERENCE) == 2
    arena = Arena("bird", rules={"climb_per_turn": 2})
    assert arena.why("move", "bird", altitude=3) == ["climbs_too_fast"]
    assert arena.why("move", "bird", altitude=2) == []


def test_attacks_declared_first_keep_their_targets():
    arena = Arena("pup", rules={"declare_attacks": True})
    assert arena.why("declare-attacks", "cat", targets=["wolf"] * 5) == ["too_many_declared"]
    arena.do("declare-attacks", "cat", targets=["wolf", "pup"])
    assert arena.why("melee", "cat", **CLAW) == ["still_to_declare"]
    arena.then("declare-attacks", "wolf", targets=["cat"]).then("pass", "pup").claw()
    assert arena.why("melee", "cat", target="wolf") == ["not_declared"]
    assert arena.why("melee", "cat", target="pup") == []
    assert arena.why("declare-attacks", "pup", targets=["cat"]) == ["once_a_turn"]
    assert Arena().why("declare-attacks", "cat") == ["no_declaring"]


def test_the_bot_declares_before_it_attacks():
    arena = mapped(wolf=(5, 8, 4))
    arena.state = replace(arena.state, rules=replace(arena.state.rules, declare_attacks=True))
    first = next_action(arena.then("phase", phase="attack").state)
    assert (first.do, first.targets) == ("declare-attacks", ("wolf",) * 4)


def test_passive_radar_lasts_until_it_is_switched():
    arena = Arena().then("radar", "cat").next_turn()
    assert arena["cat"].passive_radar
    assert not arena.then("radar", "cat", passive=False)["cat"].passive_radar


def test_a_counter_does_not_suffer_from_an_attack_that_it_did_not_answer():
    arena = Arena("kit").declare("wolf", "counter")
    arena.claw(cat_attack=10, wolf_location=6, wolf_knockdown=12)
    arena.do("melee", "kit", **CLAW)
    assert arena["wolf"].down and arena.bite(target="kit").needs("wolf.attack") == 9


def test_the_first_attack_finds_a_flyer_where_it_flies_on_to():
    arena = mapped("bird", bird=(5, 12, 1), wolf=(5, 1, 4)).then(
        "set", "bird", altitude=1, speed=15
    )
    assert arena.why("shoot", "wolf", target="bird", weapon="Gun") == []
    assert arena.why("harass", "wolf", target="bird", weapon="Gun") == ["too_far"]


def test_a_data_link_counts_where_the_moves_end_and_goes_with_its_sender():
    def linked():
        return mapped("kit", kit=(6, 9, 4), wolf=(5, 8, 4)).declare("kit", "data-link")

    assert linked().claw().needs("cat.attack") == 11
    assert linked().then("place", "kit", at=[12, 9]).claw().needs("cat.attack") == 10
    assert linked().then("flee", "kit").claw().needs("cat.attack") == 10


@pytest.mark.parametrize("senders", permutations(["kit", "bird"]))
def test_of_two_data_links_the_nearer_sender_counts(senders):
    arena = mapped("kit", "bird", kit=(5, 6, 1), bird=(5, 12, 1))
    for sender in senders:
        arena.declare(sender, "data-link")
    # 8, +1 still, +1 near from the kit, +1 for both sensors.
    assert arena.do("shoot", "cat", target="wolf", weapon="Cannon").needs("cat.attack") == 11


def test_withdrawing_keeps_to_the_edge_and_hovering_to_the_move():
    arena = mapped(cat=(5, 12, 1)).declare("cat", "withdraw")
    assert arena.why("move", "cat", path=north(11)) == ["option_forbids"]
    shoved = mapped(cat=(5, 3, 1)).then("shove", "cat", target="wolf", cat_attack=2, cat_shove=2)
    assert shoved.next_turn().why("option", "wolf", option="withdraw") == ["not_at_the_edge"]
    assert Arena("bird").declare("bird", "guard").why("option", "bird", option="hover") == [
        "move_is_over"
    ]
