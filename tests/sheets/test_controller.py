"""The controller checks its callers, and leads through a battle.

The cat's fang needs 9 and has power 9. The wolf dodges on 7, and its body is 6 over 14.
"""

from dataclasses import replace

import pytest

from rules.engine import Adjustment
from rules.infinity.actions import EndTurn as EndInfinityTurn
from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from rules.notes import Amended, Note
from rules.zoids.attack.shooting import Shoot
from rules.zoids.gm.corrections import SetPart, SetUnit
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.melee import Melee
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.state import Option, Phase
from rules.zoids.turn.steps import EndTurn, Pass
from sheets.battles.lineup import Pick
from sheets.battles.session import Seat, Session
from sheets.files.starters import find_starter, generic_pilot
from sheets.play.access import GM, SPECTATOR, CommandRefusedError, player
from sheets.play.game import Task
from sheets.store.soundness import ConflictError
from tests.rules.arena import Arena, mapped, pinned
from tests.rules.infinity.skirmish import Skirmish
from tests.sheets.play import TYPED, asked, controlling, done, give, needed, open_question, part

BITE = Melee(unit="cat", target="wolf", weapon="Fang")
CAT, WOLF = player("cat"), player("wolf")


def assert_refused(play, code, command, *arguments, **options):
    heard, before = [], (play.header, play.view_for(GM), play.battle)
    stop = play.subscribe(heard.append)
    with pytest.raises(CommandRefusedError) as refusal:
        command(*arguments, **options)
    stop()
    assert refusal.value.code == code and str(refusal.value)
    assert (play.library.battles.header(play.header.id), play.view_for(GM), play.battle) == before
    assert heard == []
    return str(refusal.value)


def test_no_action_starts_while_one_is_half_done(library):
    play = controlling(library, cat=TYPED)
    play.submit(GM, [BITE])
    assert_refused(play, "finish_first", play.submit, GM, [Note(text="x")])
    assert_refused(play, "finish_first", play.end, GM)
    assert_refused(play, "finish_first", play.amend, GM, 1)


def test_a_second_tap_does_not_answer_the_next_question(library):
    play = controlling(library, cat=TYPED, wolf=TYPED)
    play.submit(GM, [BITE])
    first = play.view_for(GM).question.id
    play.rename(GM, "The id outlasts a rename")
    play.answer(GM, first, 7)
    assert_refused(play, "question_closed", play.answer, GM, first, 7)
    play.take_back(GM)
    assert open_question(play) == "cat.attack"
    assert_refused(play, "question_closed", play.answer, GM, first, 7)


@pytest.mark.parametrize("value", [999, 1, "7", True, 7.0])
def test_an_impossible_die_is_refused(library, value):
    play = controlling(library, cat=TYPED)
    play.submit(GM, [BITE])
    question = play.view_for(GM).question.id
    assert_refused(play, "wrong_die", play.answer, GM, question, value)
    assert_refused(play, "too_many_rolls", play.answer, GM, question, 5, 5)


@pytest.mark.parametrize(
    ("code", "action"),
    [
        ("impossible_value", Move(unit="cat", hexes=1_000_000, force=True)),
        ("impossible_value", Move(unit="cat", hexes=-1, force=True)),
        ("impossible_value", replace(BITE, arc=7)),
        ("impossible_value", replace(BITE, adjust=(Adjustment("cat", "attack", spirit=-3),))),
        ("impossible_value", Note(text="x" * 201)),
        ("impossible_value", Declare(unit="cat", option="dance")),
        ("against_the_rules", replace(BITE, distance=3)),
        ("against_the_rules", replace(BITE, target="nobody", force=True)),
        ("not_an_action", EndInfinityTurn()),
        ("not_an_action", Amended(line=1)),
    ],
)
def test_an_impossible_action_is_refused(library, code, action):
    play = controlling(library)
    assert_refused(play, code, play.submit, GM, [action])


def test_a_plan_with_an_impossible_later_action_is_refused_whole(library):
    play = controlling(library)
    plan = [Move(unit="cat", hexes=1), Move(unit="wolf", hexes=10**6)]
    assert_refused(play, "impossible_value", play.submit, GM, plan)
    assert_refused(play, "empty_plan", play.submit, GM, [])
    assert_refused(play, "impossible_value", play.set_seats, GM, {"nobody": TYPED})
    assert_refused(play, "no_such_sheet", play.end, GM, ["another-sheet"])


@pytest.mark.parametrize(
    ("code", "actor", "action"),
    [
        ("not_your_unit", WOLF, BITE),
        ("not_your_unit", SPECTATOR, BITE),
        ("gm_only", CAT, replace(BITE, force=True)),
        ("gm_only", CAT, replace(BITE, acrobatic=0)),
        ("gm_only", CAT, replace(BITE, adjust=(Adjustment("cat", "attack", 5),))),
        ("gm_only", CAT, replace(BITE, adjust=(Adjustment("wolf", "dodge", spirit=1),))),
        ("gm_only", CAT, SetPart(unit="cat", part="Body", armor=99)),
        ("gm_only", CAT, EndTurn()),
    ],
)
def test_a_player_plays_only_their_own_unit_by_the_rules(library, code, actor, action):
    play = controlling(library)
    assert_refused(play, code, play.submit, actor, [action])


def test_the_rest_is_the_gms(library):
    play = controlling(library, faces="66")
    play.submit(CAT, [BITE])
    for command, *arguments in (
        *((c,) for c in (play.undo, play.redo, play.take_back, play.cancel, play.end)),
        *((c,) for c in (play.accept, play.delete_line, play.play_bot)),
        (play.amend, 1),
        (play.rename, "Mine"),
        (play.set_seats, {"cat": TYPED}),
        (play.set_players, ["red"]),
        (play.join, []),
    ):
        assert_refused(play, "gm_only", command, CAT, *arguments)


def test_each_player_answers_only_their_own_rolls(library):
    play = controlling(library, cat=TYPED, wolf=TYPED)
    play.submit(CAT, [BITE])
    question = play.view_for(CAT).question.id
    assert play.view_for(WOLF).question.id is None
    assert_refused(play, "not_yours_to_answer", play.answer, WOLF, question, 7)
    play.answer(CAT, question, 5)
    play.answer(WOLF, play.view_for(WOLF).question.id, 9)
    # The location is the attacker's to roll.
    assert (open_question(play), play.view_for(WOLF).question.id) == ("wolf.location", None)
    play.answer(CAT, play.view_for(CAT).question.id, 7)
    assert open_question(play) == "wolf.core"


def test_to_a_player_a_hidden_unit_is_one_that_does_not_exist(library):
    play = controlling(library, Arena().then("set", "wolf", hidden=True))
    hidden = assert_refused(play, "against_the_rules", play.submit, CAT, [BITE])
    absent = [replace(BITE, target="rex")]
    assert hidden == assert_refused(play, "against_the_rules", play.submit, CAT, absent).replace(
        "rex", "wolf"
    )


def test_an_infinity_player_gives_orders_but_no_enemys_aro(library):
    play, order = controlling(library, Skirmish()), Order(unit="a", skill=ShortSkill.CC_ATTACK)
    with_aro = replace(order, aro={"b": Declaration(skill=ShortSkill.RESET)})
    assert_refused(play, "gm_only", play.submit, player("a"), [with_aro])
    play.submit(player("a"), [order])
    assert done(play) == ["order"]


def test_a_plan_is_one_undo_and_listeners_hear_what_finished(library):
    play, heard = controlling(library), []
    play.subscribe(heard.append)
    plan = [Move(unit="cat"), Declare(unit="cat", option=Option.GUARD)]
    play.submit(GM, plan)
    play.undo(GM)
    assert done(play) == []
    assert [(list(change.finished), change.jumped) for change in heard] == [
        (plan, False),
        ([], True),
    ]


@pytest.mark.parametrize("override", [False, True])
def test_a_later_action_that_is_refused_waits_for_the_gm(library, override):
    play = controlling(library)
    play.submit(CAT, [Move(unit="cat", hexes=2), Declare(unit="cat", option=Option.GUARD)])
    assert [reason.code for reason in play.objection.reasons] == ["must_not_have_moved"]
    assert_refused(play, "gm_is_busy", play.submit, WOLF, [Move(unit="wolf")])
    play.settle(GM, override=override)
    assert done(play) == ["move", "option"][: 1 + override] and play.objection is None


def test_overriding_in_mid_action_keeps_the_answer_that_led_to_it(library):
    play = controlling(library, pinned(), cat=TYPED)
    play.submit(GM, [Shoot(unit="cat", target="wolf", weapon="Cannon")])
    assert open_question(play) == "cat.safety_lock"
    give(play, 0)
    assert [reason.code for reason in play.objection.reasons] == ["safety_locked"]
    play.settle(GM, override=True)
    assert open_question(play) != "cat.safety_lock" and play.half_done.force


def test_braking_is_checked_before_an_attack_and_can_rule_it_out(library):
    # From 13 hexes to none is 8 over what the ace bears, and a 12 fails by enough to black out.
    play = controlling(library, Arena(cat={"speed": 13}), cat=TYPED)
    play.submit(GM, [BITE])
    assert open_question(play) == "cat.g_force"
    give(play, 12)
    assert [reason.code for reason in play.objection.reasons] == ["blacked_out"]


def test_enter_and_next_lead_through_a_turn(library):
    play = controlling(library, mapped(wolf=(5, 8, 4)), "22 55")

    def take(step, task=Task.PLAY_PLAN):
        assert step.task is task
        play.submit(GM, step.plan)

    take(play.suggested_step("cat"))
    assert (play.view_for(GM).standing.up_next, play.suggested_step("wolf").form) == (
        "wolf",
        "move",
    )
    take(play.passing_step("wolf"))
    take(play.passing_step("cat"))
    take(play.suggested_step("cat"))
    assert (play.battle.phase, play.suggested_step("cat").form) == (Phase.ATTACK, "melee")
    assert play.players_yet_to_attack() == ["cat"]
    take(play.passing_step("cat"))
    take(play.passing_step("wolf"))
    assert (play.suggested_step("cat").task, play.players_yet_to_attack()) == (Task.END_TURN, [])
    play.submit(GM, [SetPart(unit="wolf", part="Body", wrecked=True)])
    assert play.suggested_step("cat").task is Task.END_BATTLE
    play.end(GM)
    assert play.suggested_step("cat").task is Task.EXPORT


def test_a_counter_is_offered_after_each_attack_on_a_unit_that_declared_it(library):
    play = controlling(library, Arena("pup").declare("wolf", "counter"), "66 66 66 66")

    def up_after(action):
        play.submit(GM, [action])
        return play.game.unit_after(play.battle, action, None)

    assert up_after(replace(BITE, target="pup")) == "cat"
    assert up_after(replace(BITE, weapon="Claw")) == "wolf"
    assert up_after(Pass(unit="wolf")) == "cat"
    assert up_after(replace(BITE, weapon=None)) == "wolf"
    up_after(Melee(unit="wolf", target="cat", weapon="Fang"))
    assert (needed(play), play.battle.units["wolf"].turn.attacks_spent) == ({"wolf.attack": 9}, 0)


def test_a_seat_that_asks_is_offered_a_reroll_while_there_is_spirit(library):
    arena = Arena().then("set", "cat", spirit_left=1)
    play = controlling(library, arena, "55 56", cat=asked("spirit"))
    play.submit(GM, [BITE])
    assert open_question(play) == "cat.reroll_attack"
    give(play, 1)
    assert (open_question(play), play.battle.units["cat"].spirit) == (None, 0)
    assert [a.value for a in play.entries[-1].answers if a.name == "attack"] == [10, 11]


def test_the_bot_acts_only_when_one_of_its_units_is_up(library):
    play = controlling(library, mapped().then("phase", phase="movement"), wolf=Seat(bot=True))
    assert_refused(play, "bot_is_not_up", play.play_bot, GM)
    play.submit(GM, [Move(unit="cat")])
    assert play.suggested_step("wolf").task is Task.LET_THE_BOT_PLAY
    play.play_bot(GM)
    assert play.battle.units["wolf"].turn.move_over


def test_a_conflict_reloads_the_battle_and_loses_neither_side(library):
    play = controlling(library, faces="66 66")
    Session(library.battles, play.header.id).start(Note(text="theirs"))
    with pytest.raises(ConflictError):
        play.submit(GM, [BITE])
    play.submit(GM, [BITE])
    assert done(play) == ["note", "melee"]


def test_an_amendment_is_the_gms_own_until_it_is_accepted(library):
    play = controlling(library, faces="22 1")
    play.submit(GM, [QuickDamage(unit="cat", amount=9, part="Body")])
    seen = play.view_for(CAT)
    play.amend(GM, 1)
    play.delete_line(GM)
    assert (part(play.battle, "cat", "Body"), play.view_for(CAT)) == ((8, 18), seen)
    assert_refused(play, "gm_is_busy", play.submit, CAT, [BITE])
    assert_refused(play, "finish_amending", play.submit, GM, [BITE])
    play.accept(GM)
    assert play.view_for(CAT).unit("cat").health.now == 18


def test_an_amendment_asks_only_for_the_rolls_now_missing(library):
    play = controlling(library, cat=TYPED, wolf=TYPED)
    play.submit(GM, [BITE])
    give(play, 10)
    entry = play.amend(GM, 1)
    play.edit_line(GM, replace(BITE, adjust=(Adjustment("cat", "attack", 1),)), entry.answers)
    assert (open_question(play), play.view_for(WOLF).question) == ("wolf.dodge", None)
    give(play, 4)
    play.accept(GM)
    assert done(play) == ["melee", "amended"]
    assert [a.value for a in play.entries[0].answers if a.is_roll] == [10, 4]


def test_a_later_action_keeps_its_dice_around_a_missing_roll(library):
    play = controlling(library, wolf=TYPED)
    play.submit(GM, [QuickDamage(unit="wolf", amount=5, part="Left foreleg")])
    give(play, 3)
    play.amend(GM, 1)
    play.submit(GM, [SetPart(unit="wolf", part="Left foreleg", armor=0)])
    give(play, 4, 1)
    play.accept(GM)
    rolls = [(a.name, a.value) for a in play.entries[1].answers if a.is_roll]
    assert rolls == [("core", 4), ("core_damage", 1), ("knockdown", 3)]


def test_a_join_can_be_inserted_before_a_later_join_of_the_same_zoid(library):
    play = controlling(library)
    godos = [Pick("red", find_starter("starter-godos"), generic_pilot())]
    play.join(GM, godos)
    play.amend(GM, 1)
    play.join(GM, godos)
    play.accept(GM)
    assert [(key, unit.team) for key, unit in play.battle.units.items()][2:] == [
        ("godos-2", "red"),
        ("godos", "red"),
    ]


def test_a_renamed_unit_makes_no_false_difference(library):
    play = controlling(library, faces="66")
    play.submit(GM, [BITE])
    play.submit(GM, [SetUnit(unit="cat", name="Tom")])
    entry = play.amend(GM, 1)
    play.edit_line(GM, entry.action, entry.answers)
    assert (play.amendment.differences(), play.amendment.rewritten) == ([], [])
