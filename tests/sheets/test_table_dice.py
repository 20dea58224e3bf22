"""Real dice with few prompts: who rolls what, runs of rolls, and reactions after the roll."""

import pytest

from rules.questions import Roll
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.melee import Melee
from rules.zoids.melee.ram import Ram
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.state import Option
from sheets.battles.dice import typed_totals
from sheets.battles.lineup import PLAYER_SEAT
from sheets.play.access import GM, CommandRefusedError, player
from sheets.play.controller import Controller
from tests.rules.arena import Arena
from tests.sheets.play import TYPED, controlling, done, give, needed, open_question, part

BITE = Melee(unit="cat", target="wolf", weapon="Fang")


def offered(play):
    return [(reaction.unit, reaction.kind) for reaction in play.view_for(GM).reactions]


def test_nobody_is_asked_to_pick_among_four_legs(library):
    play = controlling(library, faces="3", wolf=TYPED)
    play.submit(GM, [QuickDamage(unit="wolf", amount=1)])
    give(play, 6)
    assert open_question(play) == "wolf.knockdown"
    assert part(play.battle, "wolf", "Left hindleg") == (5, 10)
    play.take_back(GM)
    assert open_question(play) == "wolf.location"


@pytest.mark.parametrize(("amount", "question"), [(9, "wolf.core_damage"), (10, "wolf.core")])
def test_a_check_that_only_a_12_fails_can_be_left_to_the_app(library, amount, question):
    # 9 leaves a core of 11, and 10 one of 10.
    play = controlling(library, faces="56", wolf=PLAYER_SEAT)
    play.submit(GM, [QuickDamage(unit="wolf", amount=amount, part="Body")])
    assert open_question(play) == question


def test_a_rams_locations_are_one_run_that_survives_a_restart(library):
    play = controlling(library, Arena().move("cat", 2), "66", cat=TYPED)
    play.submit(GM, [Ram(unit="cat", target="wolf")])
    give(play, 2)
    question = play.view_for(GM).question
    assert (question.unit, question.made, question.to_come) == ("cat", 0, 4)
    play.answer(GM, question.id, 7, 6, 7)
    play = Controller(library, play.header.id)
    question = play.view_for(GM).question
    assert (question.made, question.to_come) == (3, 1)
    rolled = [(a.unit, a.value) for a in play.waiting.answers if a.name == "location"]
    assert rolled == [("wolf", 7), ("wolf", 6), ("cat", 7)]


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("7 9 4", [7, 9, 4]),
        ("3 4", [7]),
        ("3,4", [3, 4]),
        ("3+4 １０、2", [7, 10, 2]),
        ("8 3", [8, 3]),
    ],
)
def test_a_run_is_typed_on_one_line(typed, totals):
    assert typed_totals(Roll("cat", "location"), typed, in_a_run=True) == totals


def test_a_failed_roll_is_rerolled_just_afterwards(library):
    play = controlling(library, faces="11", cat=PLAYER_SEAT)
    play.submit(GM, [BITE])
    give(play, 10)
    assert (done(play), offered(play)) == (["melee"], [("cat", "check")])
    with pytest.raises(CommandRefusedError):
        play.react(player("wolf"), "check")
    play.react(player("cat"), "check")
    give(play, 9)
    assert (done(play), play.battle.units["cat"].spirit, offered(play)) == (["melee"], 7, [])
    assert needed(play) == {"cat.attack": 9, "wolf.dodge": 7}
    play.undo(GM)
    assert (done(play), play.battle.units["cat"].spirit) == ([], 8)


def test_giving_up_a_reroll_brings_the_first_result_back(library):
    play = controlling(library, cat=PLAYER_SEAT)
    play.submit(GM, [BITE])
    give(play, 10)
    before = play.battle
    play.react(GM, "check")
    play.cancel(GM)
    assert play.battle == before


def test_an_acrobatic_dodge_after_the_roll_keeps_the_dice(library):
    # The attack's margin is 2. A dodge of 7 on a 7 needs both of the wolf's jump points.
    play = controlling(library, faces="34 34", wolf=PLAYER_SEAT)
    play.submit(GM, [BITE])
    give(play, 7)
    assert open_question(play) == "wolf.core"
    own = [("wolf", kind) for kind in ("check", "location", "acrobatic", "shrug_off")]
    assert offered(play) == [("cat", "location"), *own]
    play.react(GM, "acrobatic")
    assert part(play.battle, "wolf", "Body") == (0, 14 - (9 + 2 - 1 - 6))
    play.react(GM, "acrobatic")
    assert (needed(play)["wolf.dodge"], part(play.battle, "wolf", "Body")) == (9, (6, 14))
    assert offered(play) == [("cat", "check")]


def test_a_rerolled_dodge_that_fails_again_lands_where_it_did(library):
    play = controlling(library, faces="34 56", wolf=PLAYER_SEAT)
    play.submit(GM, [BITE])
    give(play, 11, 12)
    assert part(play.battle, "wolf", "Tail") == "wrecked"
    play.react(GM, "dodge")
    give(play, 10)
    assert (part(play.battle, "wolf", "Tail"), play.battle.units["wolf"].spirit) == ("wrecked", 6)


def test_a_reroll_in_a_move_keeps_the_option_that_followed_it(library):
    play = controlling(library, cat=PLAYER_SEAT)
    play.submit(GM, [Move(unit="cat", hexes=7), Declare(unit="cat", option=Option.WEAVE)])
    give(play, 9)
    assert [reason.code for reason in play.objection.reasons] == ["blacked_out"]
    play.react(GM, "check")
    give(play, 4)
    assert (done(play), play.battle.units["cat"].spirit, offered(play)) == (
        ["move", "option"],
        7,
        [],
    )


def test_a_unit_that_is_down_is_not_offered_an_acrobatic_dodge(library):
    play = controlling(library, Arena().then("set", "wolf", down=True), "34", wolf=PLAYER_SEAT)
    play.submit(GM, [BITE])
    assert (open_question(play), offered(play)) == ("wolf.dodge", [])
