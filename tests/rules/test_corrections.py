"""Corrections by hand, and units that join or are removed."""

from dataclasses import replace

import pytest

from rules.engine import resolve
from rules.questions import Recorded
from rules.zoids.gm.corrections import SetRules
from rules.zoids.gm.joining import enlist, entrant_of, pilot_as_it_stands, zoid_as_it_stands
from rules.zoids.turn.agenda import movement_order
from tests.rules.arena import BITE, CLAW, GUN, Arena, gripped, pinned, unit_table


def attacking(arena=None):
    return (arena or Arena()).then("phase", phase="attack")


def rejoined(arena, unit_id):
    unit = arena[unit_id]
    sheets = {"zoid": zoid_as_it_stands(unit), "pilot": pilot_as_it_stands(unit)}
    return enlist(replace(entrant_of(unit), **sheets), arena.state.rules)


def test_armor_and_core_are_set_with_no_roll():
    arena = Arena()
    assert arena.do("set-part", "wolf", part="Body", armor=9, core=0).rolls == []
    assert arena.part("wolf", "Body") == (9, 0)


def test_a_part_wrecked_by_hand_counts_at_once():
    arena = attacking().wreck("cat", "Right foreleg")
    assert arena.why("melee", "cat", **CLAW) == ["part_wrecked"]


def test_a_head_wrecked_by_hand_puts_the_zoid_out_at_once():
    arena = attacking().wreck("wolf", "Head")
    assert arena["wolf"].fate == "ejected"
    assert arena.why("melee", "wolf", target="cat") == ["not_in_action"]


def test_mending_the_part_brings_the_zoid_back_as_new():
    arena = Arena().wreck("wolf", "Head").then("set-part", "wolf", part="Head", armor=6, core=10)
    assert arena["wolf"] == Arena()["wolf"]


def test_a_wing_wrecked_by_hand_grounds_a_flyer_unharmed():
    arena = Arena(bird={"altitude": 3}).wreck("bird", "Left wing")
    assert (arena["bird"].down, arena["bird"].altitude) == (True, 0)
    assert arena.part("bird", "Body") == (4, 12)


def test_a_correction_leaves_the_rest_of_the_turns_damage_for_next_turn():
    arena = Arena()
    arena.claw(cat_attack=5, wolf_core=12)
    assert arena.then("set-part", "wolf", part="Tail", armor=1).why("melee", "wolf", **BITE) == []


def test_a_weapon_is_destroyed_or_made_ready_by_hand():
    arena = attacking().then("set-weapon", "wolf", weapon="Gun", destroyed=True)
    assert arena.why("shoot", "wolf", **GUN) == ["weapon_destroyed"]
    arena.then("melee", "cat", **CLAW).then("set-weapon", "cat", weapon="Claw", used=False)
    assert arena.why("melee", "cat", **CLAW) == []


@pytest.mark.parametrize(
    ("keys", "needs"),
    [
        ({"down": True}, 8),
        ({"hexes": 6}, 7),
        ({"g_penalty": 3}, 7),
        ({"stats": {"attack": 12}}, 12),
        ({"stats": {"piloting": 4}}, 8),
    ],
)
def test_a_value_set_by_hand_counts_at_once(keys, needs):
    assert attacking().then("set", "cat", **keys).claw().needs("cat.attack") == needs


def test_attacks_are_given_back_by_hand():
    arena = Arena().then("pin", "cat", target="wolf").then("set", "cat", attacks_left=3)
    assert arena.spent("cat") == (0, 0)


def test_attacks_left_holds_when_the_sheets_attacks_change_with_it():
    arena = attacking().then("set", "cat", stats={"attacks": 5}, attacks_left=0)
    assert arena.why("melee", "cat", **CLAW) == ["no_attacks_left"]


def test_an_option_is_dropped_by_hand():
    arena = Arena().declare("cat", "all-out-attack", choice="power")
    assert arena.then("set", "cat", drop_option="all-out-attack").claw().needs("cat.attack") == 10


@pytest.mark.parametrize(
    ("do", "keys", "why"),
    [
        ("set", {"stats": {"luck": 1}}, "unknown_stat"),
        ("set-part", {"part": "Fin"}, "unknown_part"),
        ("set-weapon", {"weapon": "Wand"}, "unknown_weapon"),
        ("set-hold", {"target": "cat"}, "self_target"),
    ],
)
def test_a_correction_of_nothing_is_malformed(do, keys, why):
    assert Arena().why(do, "cat", **keys) == [why]


def test_a_hold_set_or_ended_by_hand_counts_at_once():
    arena = attacking().then("set-hold", "cat", target="wolf")
    assert arena.why("melee", "wolf", **BITE) == ["is_pinned"]
    assert arena.then("set-hold", "wolf").why("melee", "wolf", **BITE) == []


def test_a_grip_set_by_hand_crushes_from_the_next_turn():
    arena = Arena().then("set-hold", "cat", target="wolf", kind="grip", part="Head", weapon="Fang")
    assert [arena.do("end-turn").hits("wolf") for _ in range(2)] == [[], [11]]


def test_a_correction_ends_a_hold_that_could_not_last():
    assert pinned().then("set", "cat", down=True)["wolf"].hold is None
    assert gripped().wreck("wolf", "Left foreleg")["cat"].hold is None


def test_the_house_rules_change_during_a_battle():
    battle = Arena("bird").state
    done = resolve(battle, SetRules(rules=replace(battle.rules, large_hexes=True)), Recorded([]))
    assert done.state.units["bird"].stat("top_speed") == 3


def test_a_unit_that_joins_moves_last():
    arena = Arena().then("initiative").then("join", units=[unit_table("rex")])
    assert [unit.id for unit in movement_order(arena.state)] == ["wolf", "cat", "rex"]


def test_a_unit_that_joins_the_attack_phase_fights_simultaneously():
    arena = attacking().then("join", units=[unit_table("pup")])
    arena.claw(target="pup", cat_attack=5, pup_core=12)
    assert arena.why("melee", "pup", **BITE) == []


@pytest.mark.parametrize("ids", [["cat"], ["rex", "rex"]])
def test_an_id_joins_once(ids):
    assert Arena().why("join", units=[unit_table(i) for i in ids]) == ["unit_exists"]


def test_a_zoid_brings_its_damage_and_a_pilot_the_spirit_left():
    arena = Arena().wreck("wolf", "Left foreleg", "Left hindleg").then("set", "wolf", spirit_left=2)
    assert (rejoined(arena, "wolf").down, rejoined(arena, "wolf").spirit) == (True, 2)
    assert rejoined(arena.wreck("wolf", "Body"), "wolf").status == "out"


def test_a_removed_unit_is_gone_at_once_with_its_hold():
    arena = attacking(pinned("kit")).then("remove", "cat")
    assert [unit.id for unit in arena.state.present] == ["wolf", "kit"]
    assert arena.why("melee", "wolf", **BITE) == ["not_in_action"]
    assert arena.why("melee", "wolf", target="kit") == []


def test_a_removed_unit_is_brought_back_by_hand():
    assert Arena().then("remove", "cat").then("set", "cat", status="active").state == Arena().state
