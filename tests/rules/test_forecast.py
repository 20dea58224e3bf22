from rules.forecast import coming_checks
from rules.terms import total
from tests.rules.arena import CLAW, Arena, pinned, read_action


def forecast(arena, do, unit, most=2, **keys):
    checks = coming_checks(arena.state, read_action({"do": do, "unit": unit, **keys}), most)
    return [(roll.unit, roll.name, total(roll.terms)) for roll in checks]


def test_an_attack_and_its_dodge():
    assert forecast(Arena(), "melee", "cat", **CLAW) == [
        ("cat", "attack", 10),
        ("wolf", "dodge", 7),
    ]


def test_both_sides_of_a_contest():
    assert forecast(Arena(), "pin", "cat", target="wolf") == [
        ("cat", "grab", 13),
        ("wolf", "grab", 10),
    ]


def test_no_more_than_are_asked_for():
    assert forecast(Arena(), "melee", "cat", most=1, **CLAW) == [("cat", "attack", 10)]


def test_it_stops_at_a_roll_on_a_table():
    assert forecast(pinned(), "melee", "cat", **CLAW) == []
    assert forecast(Arena(), "damage", "wolf", amount=9) == []
    assert forecast(Arena(), "damage", "wolf", amount=9, part="Body") == [("wolf", "core", 11)]


def test_a_refused_action_has_no_checks_unless_it_is_overridden():
    assert forecast(Arena(), "melee", "cat", distance=3, **CLAW) == []
    assert forecast(Arena(), "melee", "cat", distance=3, force=True, **CLAW)[0] == (
        "cat",
        "attack",
        10,
    )
