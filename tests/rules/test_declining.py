"""A counter that is declined, and a correction that is impossible."""

from rules.zoids.turn.agenda import up_next
from tests.rules.arena import BITE, Arena


def test_a_pass_declines_this_counter_but_not_the_next():
    arena = Arena().declare("wolf", "counter")
    arena.claw()
    assert up_next(arena.state).id == "wolf"
    arena.do("pass", "wolf")
    assert up_next(arena.state).id == "cat"
    assert arena.why("melee", "wolf", **BITE) == ["nothing_to_counter"]
    arena.claw(weapon="Fang")
    assert up_next(arena.state).id == "wolf"
    assert arena.bite().needs("wolf.attack") == 9


def test_a_pilots_value_is_at_most_99_even_by_override():
    arena = Arena()
    assert arena.why("set", "cat", stats={"piloting": 100}) == ["value_too_high"]
    assert arena.why("set", "cat", stats={"piloting": 100}, force=True) == ["value_too_high"]
    arena.do("set", "cat", stats={"piloting": 99, "top_speed": 100})
    assert (arena["cat"].pilot.piloting, arena["cat"].stat("top_speed")) == (99, 100)
