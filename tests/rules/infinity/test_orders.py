"""Rolls, Bursts, skills and what may be declared."""

import pytest

from rules.infinity.rolls import CRITICAL, FAILED, rank
from tests.rules.infinity.skirmish import BS, CC, DODGE, Skirmish, blade


def having(skill, level=1, **more):
    return {"skills": {skill: level}, **more}


def using(skill, level=1, base=CC):
    return {**base, "use": {skill: level}}


@pytest.mark.parametrize(
    ("die", "target", "ranked"),
    [(12, 13, 12), (13, 13, CRITICAL), (14, 13, FAILED), (16, 23, 19), (17, 23, CRITICAL)],
)
def test_a_die_against_its_target(die, target, ranked):
    assert rank(die, target) == ranked


def test_mods_are_summed_and_then_kept_within_12():
    assert Skirmish().lanes(**CC, mod=-20) == {"ab": (1, 1)}
    master = Skirmish(a=having("berserk"))
    assert master.lanes(**using("berserk"), mod=9) == {"ab": (1, 25)}


def test_below_1_fails_without_a_roll():
    assert Skirmish(a={"cc": 5}).do(**CC, mod=-5).rolls == []


@pytest.mark.parametrize(
    ("mine", "theirs", "wounds"),
    [([7], [7], (1, 1)), ([13], [13], (1, 1)), ([13], [12], (1, 0)), ([20], [13], (0, 1))],
)
def test_face_to_face(mine, theirs, wounds):
    fight = Skirmish()
    fight.do(**CC, aro={"b": CC}, dice={"a.skill": mine, "b.skill": theirs})
    assert (fight["a"].wounds, fight["b"].wounds) == wounds


def test_each_die_above_the_enemys_best_stands():
    fight = Skirmish(a=blade(burst=3), b={"wounds": 3})
    fight.do(**CC, aro={"b": CC}, dice={"a.skill": [9, 5, 8], "b.skill": [6], "b.save": [1, 9]})
    assert fight["b"].wounds == 1


def test_bare_hands_are_ph_less_2():
    played = Skirmish().do(skill="cc-attack", dice={"a.skill": [5], "b.save": [8]})
    assert played.needs("b.save") == 10 - 2 - 1 and played.says("n3_saved")


def test_allies_add_to_the_burst_unless_they_act_or_are_down():
    fight = Skirmish("ab cb db ae af")
    assert fight.lanes(**CC, target="b", aro={"b": CC}) == {"ab": (3, 13), "ba": (3, 13)}
    assert fight.lanes(**CC, target="b", aro={"b": CC, "e": CC})["ba"] == (2, 13)
    fight.do("set", "c", wounds=0)
    assert fight.lanes(**CC, target="b")["ab"] == (2, 13)


def test_the_burst_is_split_whole_among_those_in_contact():
    fight = Skirmish("ab ae", a=blade(burst=3))
    assert fight.lanes(**CC, targets={"b": 2, "e": 1}) == {"ab": (2, 13), "ae": (1, 13)}
    assert fight.why(**CC, targets={"b": 3, "e": 1}) == ["wrong_split"]
    assert fight.why(**CC, targets={"b": 2, "f": 1}) == ["not_in_contact"]
    assert fight.lanes("b", **CC, aro={"a": CC})["ab"] == (1, 13)


def test_an_attack_on_one_enemy_does_not_oppose_another():
    fight = Skirmish("ab ae")
    dice = {"a.skill": [12], "e.skill": [2, 20], "a.save": [1], "b.save": [1]}
    fight.do(**CC, target="b", aro={"e": CC}, dice=dice)
    assert (fight["a"].wounds, fight["b"].wounds) == (0, 0)


@pytest.mark.parametrize(
    ("level", "mine", "theirs", "damage"),
    [(1, (1, 13), 10, 11), (2, (1, 13), 13, 13), (3, (1, 16), 10, 10), (4, (2, 13), 13, 10)],
)
def test_martial_arts(level, mine, theirs, damage):
    fight, order = Skirmish(a=having("martial-arts", 5)), using("martial-arts", level)
    assert fight.lanes(**order, aro={"b": CC}) == {"ab": mine, "ba": (1, theirs)}
    dice = {"a.skill": [2, 20][: mine[0]], "b.save": [20]}
    assert fight.do(**order, dice=dice).needs("b.save") == damage - 1


def test_the_damage_bonus_needs_a_ph_weapon():
    fight = Skirmish(a=having("martial-arts", 2, **blade(damage=11)))
    played = fight.do(**using("martial-arts", 2), dice={"a.skill": [2], "b.save": [20]})
    assert played.needs("b.save") == 11 - 1


def test_martial_arts_5_attacks_each_enemy_and_answers_burst_with_burst():
    fight = Skirmish("ab ae", a=having("martial-arts", 5), b=blade(burst=3))
    master = using("martial-arts", 5)
    assert fight.lanes(**master, aro={"b": CC, "e": DODGE}) == {
        "ab": (1, 13),
        "ae": (1, 13),
        "ba": (1, 7),
        "ea": (1, 4),
    }
    assert fight.why(**master, targets={"b": 2}) == ["one_on_each"]
    assert fight.lanes("b", **CC, aro={"a": master}) == {"ba": (4, 7), "ab": (4, 13)}


def test_berserk_makes_both_rolls_normal():
    fight = Skirmish(a=having("berserk"), b=having("martial-arts", 1))
    aro = {"b": using("martial-arts")}
    assert fight.lanes(**using("berserk"), aro=aro) == {"ab": (1, 19), "ba": (1, 13)}
    dice = {"a.skill": [19], "b.skill": [13]}
    fight.do(**using("berserk"), aro=aro, dice=dice)
    assert (fight["a"].wounds, fight["b"].wounds) == (0, 0)


def test_i_kohl_adds_to_martial_arts_but_not_against_structure():
    skills = {"martial-arts": 1, "i-kohl": 2}
    order = {**CC, "use": skills, "aro": {"b": CC}}
    assert Skirmish(a={"skills": skills}).lanes(**order)["ba"] == (1, 13 - 3 - 6)
    assert Skirmish(a={"skills": skills}, b={"structure": True}).lanes(**order)["ba"] == (1, 10)


def test_a_natural_born_warrior_cancels_the_opponents_skills():
    skills = {"martial-arts": 3, "berserk": 1, "i-kohl": 3}
    fight = Skirmish(a={"skills": skills}, b=having("natural-born-warrior"))
    order = {**CC, "use": skills, "aro": {"b": using("natural-born-warrior")}}
    assert fight.lanes(**order) == {"ab": (1, 13), "ba": (1, 13)}
    assert not fight.do(**order, dice={"a.skill": [5], "b.skill": [5]}).says("n3_hits")


def test_skills_that_are_refused():
    fight = Skirmish(a={"skills": {"martial-arts": 2, "assault": 1, "berserk": 1}})
    assert fight.lanes(**using("assault")) == {"ab": (1, 10)}
    assert fight.why(**using("martial-arts", 3)) == ["level_too_high"]
    assert fight.why(**using("berserk", base=DODGE)) == ["only_with_cc"]
    assert fight.why(**CC, use={"assault": 1, "berserk": 1}) == ["assault_and_berserk"]
    assert fight.why("order", "b", **CC, aro={"a": using("assault")}) == ["not_an_aro"]
    assert fight.why(**using("juggling")) == ["unknown_skill"]


def test_one_who_is_charged_may_shoot_and_one_already_engaged_may_not():
    lanes = Skirmish("").lanes(**CC, move_to="b", aro={"b": BS})
    assert lanes == {"ab": (1, 13), "ba": (1, 11)}
    assert Skirmish("").why(skill="doctor", move_to="b") == ["engaged"]
    assert Skirmish("").why(**BS, move_to="b", aro={"b": BS}) == []
    fight = Skirmish()
    assert fight.why(**CC, aro={"b": BS}) == fight.why(skill="doctor") == ["engaged"]
    assert fight.why(**CC, move_to="e") == ["engaged"]
    assert fight.why(**CC, aro={"c": DODGE}) == ["not_an_enemy"]


def test_a_trooper_leaves_an_unconscious_enemy_or_finishes_it():
    fight = Skirmish()
    assert fight.why(skill="coup-de-grace") == ["not_unconscious"]
    fight.do("set", "b", wounds=0)
    assert fight.why(**CC, aro={"b": DODGE}) == ["not_in_action"]
    assert fight.why(**CC, move_to="e") == []
    assert fight.do(skill="Coup de Grâce").rolls == []
    assert (fight["b"].health, fight["a"].contacts) == ("dead", ())


@pytest.mark.parametrize(("base", "reasons"), [(25, ["no_room"]), (40, [])])
def test_room_around_a_base(base, reasons):
    fight = Skirmish("ab cb db", b={"base": base})
    for key in "ef":
        fight.do("set", key, team="blue")
    fight.do("contact", "e", target="b")
    assert fight.why("order", "f", **CC, move_to="b") == reasons


@pytest.mark.parametrize(("kind", "needs"), [("LI", 10), ("tag", 4), ("Remote", 7)])
def test_dodging_by_troop_type(kind, needs):
    assert Skirmish(a={"type": kind}).lanes(**DODGE) == {"a": (1, needs)}


@pytest.mark.parametrize(("second", "wounds", "contacts"), [(5, 1, ()), (7, 1, ("b", "e"))])
def test_one_dodge_faces_every_attack_and_may_leave(second, wounds, contacts):
    fight = Skirmish("ab ae")
    dice = {"a.skill": [7], "b.skill": [3], "e.skill": [second]}
    played = fight.do(**DODGE, leave=True, aro={"b": CC, "e": CC}, dice=dice)
    assert (fight["a"].wounds, fight["a"].contacts) == (wounds, contacts)
    assert played.rolls.count("a.skill") == 1


def test_reset_opposes_only_hacking():
    reset = {"b": {"skill": "reset"}}
    dice = {"a.skill": [3], "b.skill": [12]}
    assert Skirmish().do(**CC, aro=reset, dice={**dice, "b.save": [20]}).says("n3_hits")
    assert Skirmish("").do(skill="hack", target="b", aro=reset, dice=dice).says("n3_cancelled")


def test_shooting_into_close_combat_may_hit_an_ally():
    fight = Skirmish("cb")
    played = fight.do(**BS, target="b", dice={"a.skill": [11, 12], "c.save": [12]})
    assert played.targets("a.skill") == [11 - 6] * 2
    assert (fight["c"].wounds, fight["b"].wounds) == (0, 1)


def test_weapons_and_ammunition_that_are_refused():
    fight = Skirmish()
    assert fight.why(skill="cc-attack", weapon="Rifle") == ["not_a_melee_weapon"]
    assert fight.why(**CC, ammo="DA") == ["not_its_ammo"]
    assert fight.why(**CC, ammo="jam") == ["unknown_ammo"]
    assert Skirmish("").lanes(skill="bs-attack", target="b") == {"ab": (2, 11)}
    unarmed = Skirmish("", a={"weapons": []})
    assert unarmed.why(skill="bs-attack", target="b") == ["needs_bs_weapon"]


def test_an_engaged_trooper_cannot_walk_away():
    assert Skirmish().why(skill="move") == ["engaged"]
    assert Skirmish().why(**CC, move_to="b") == []


def test_one_warrior_among_several_cancels_only_what_is_aimed_at_it():
    fight = Skirmish("ab ae af", a=having("martial-arts", 5), b=having("natural-born-warrior"))
    lanes = fight.lanes(
        **using("martial-arts", 5), aro={"b": using("natural-born-warrior"), "e": CC}
    )
    assert [lanes[key] for key in ("ab", "ae", "af")] == [(1, 13)] * 3
    assert (lanes["ba"][1], lanes["ea"][1]) == (13, 7)


def test_an_ally_counts_only_on_a_target_that_is_attacked():
    assert Skirmish("ab ae cb").why(**CC, targets={"e": 2, "b": 0}) == ["wrong_split"]


def test_a_declaration_that_says_too_little_or_too_much():
    assert Skirmish().why(weapon="Blade") == ["needs_a_skill"]
    assert Skirmish("ab ae").why(**CC, target="b", targets={"e": 1}) == ["target_and_targets"]


def test_one_who_joins_a_melee_cannot_shoot():
    assert Skirmish("cb").why(move_to="b", **{**BS, "target": "b"}) == ["engaged"]
    assert Skirmish("").why(move_to="b", **{**BS, "target": "b"}) == []


def test_a_move_may_end_in_contact_with_several_enemies():
    skirmish = Skirmish("")
    skirmish.do(move_to=["b", "e"])
    assert (skirmish["a"].contacts, skirmish["e"].contacts) == (("b", "e"), ("a",))
    assert Skirmish("").why(move_to=["b", "c"]) == ["not_an_enemy"]
