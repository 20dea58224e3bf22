"""A result tells one story, whatever reactions went into it."""

from dataclasses import replace

import pytest

from rules.zoids.melee import Melee
from sheets.play.access import GM, player
from tests.rules.arena import Arena
from tests.rules.infinity.skirmish import CC, Skirmish
from tests.sheets.play import TYPED, controlling, give, said

BITE = Melee(unit="wolf", target="cat", weapon="Fang")


def test_a_hit_that_was_shrugged_off_is_left_out(library):
    play = controlling(library, faces="23 66 34 11 1")
    play.submit(GM, [BITE])
    play.react(GM, "shrug_off")
    told = " ".join(said(play))
    assert "shrugs off" in told and "is hit" not in told


def test_a_wrecked_part_is_never_called_unharmed(library):
    play = controlling(library, Arena().wreck("cat", "Body"), "23 66 34")
    play.submit(GM, [replace(BITE, force=True)])
    for actor in (GM, player("wolf")):
        told = " ".join(said(play, actor))
        assert "Body wrecked already" in told and "unharmed" not in told


def duel(library, arena, *rolls):
    play = controlling(library, arena, a=TYPED, b=TYPED)
    play.submit(GM, [arena.action(**CC, target="b", aro={"b": {**CC, "target": "a"}})])
    give(play, *rolls)
    return play


def test_the_side_that_lost_a_face_to_face_roll_is_not_said_to_hit(library):
    lines = said(duel(library, Skirmish(), 3, 9, 20))
    assert not any("HIT!" in line or "MISS" in line for line in lines)
    assert any("B hits A" in line for line in lines)


def test_a_roll_shows_its_bonus_over_20(library):
    play = duel(library, Skirmish(a={"cc": 23}), 8, 9, 20)
    assert "roll 8 (11)" in play.view_for(GM).outcomes[0].rolls


@pytest.mark.parametrize("actor", [GM, player("a")])
def test_a_kill_of_a_hidden_trooper_is_no_miss(library, actor):
    arena = Skirmish()
    arena.do("set", "b", hidden=True)
    told = " ".join(said(duel(library, arena, 9, 3, 1), actor))
    assert "MISS" not in told and "Nobody is hit" not in told
