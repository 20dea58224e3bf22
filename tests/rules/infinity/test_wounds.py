"""Ammunition and states. The attacker has Damage 10; the target ARM 3, BTS 5 and 3 wounds."""

import pytest

from tests.rules.infinity.skirmish import CC, Skirmish, blade

HIT, CRITICAL = 5, 13


def strike(ammo, die, saves, **target):
    fight = Skirmish(a=blade(ammo), b={"arm": 3, "bts": 5, "wounds": 3, **target})
    return fight, fight.do(**CC, dice={"a.skill": [die], "b.save": saves})


@pytest.mark.parametrize(
    ("ammo", "die", "saves", "needs", "left", "health"),
    [
        ("N", HIT, [7], 7, 2, "active"),
        ("N", HIT, [8], 7, 3, "active"),
        ("AP", HIT, [8], 8, 2, "active"),
        ("DA", HIT, [1, 1], 7, 1, "active"),
        ("EXP", HIT, [1, 1, 1], 7, 0, "unconscious"),
        ("EXP", CRITICAL, [1, 20], 7, 1, "active"),
        ("ap + da", HIT, [8, 9], 8, 2, "active"),
        ("Shock", HIT, [1], 7, 2, "active"),
        ("T2", HIT, [1], 7, 1, "active"),
        ("T2", CRITICAL, [], None, 1, "active"),
        ("Monofilament", HIT, [12], 12, 2, "dead"),
        ("Viral", HIT, [5, 6], 5, 2, "active"),
        ("Fire", HIT, [1, 1, 20], 7, 1, "active"),
        ("Fire", CRITICAL, [1, 1, 1], 7, -1, "dead"),
        ("E/M", HIT, [7], 7, 3, "active"),
    ],
)
def test_ammunition(ammo, die, saves, needs, left, health):
    fight, played = strike(ammo, die, saves)
    assert played.targets("b.save") == [needs] * len(saves)
    assert (fight["b"].wounds, fight["b"].health) == (left, health)
    assert fight["b"].isolated == (ammo == "E/M")


@pytest.mark.parametrize(("ammo", "saves"), [("Shock", [1]), ("Viral", [1, 20])])
@pytest.mark.parametrize(("structure", "health"), [(False, "dead"), (True, "unconscious")])
def test_shock_kills_a_trooper_of_one_wound(ammo, saves, structure, health):
    fight, _ = strike(ammo, HIT, saves, wounds=1, structure=structure)
    assert fight["b"].health == health


@pytest.mark.parametrize(
    ("skill", "afterwards"), [("no-wound-incapacitation", "active"), ("dogged", "dead")]
)
def test_fighting_on_at_no_wounds(skill, afterwards):
    fight, _ = strike("N", CRITICAL, [], wounds=1, skills=[skill])
    assert fight["b"].health == "active"
    fight.do("end-turn", None)
    assert (fight["b"].health, fight.state.active_team) == (afterwards, "red")
