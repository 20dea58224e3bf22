from contextlib import ExitStack, closing
from random import Random

import pytest

from rules.engine import Adjustment, Refused
from rules.questions import Choice, Origin, Roll
from rules.terms import total
from rules.zoids.gm.corrections import SetUnit
from rules.zoids.gm.joining import Entrant, begin_battle
from rules.zoids.melee import Melee
from rules.zoids.turn.steps import EndTurn
from sheets.battles.dice import typed_total
from sheets.battles.session import ENTRIES_AT_HAND, Seat, Session, seats_data
from sheets.files.rule_sets import default_rules
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.soundness import ConflictError
from tests.sheets.play import dice
from tests.sheets.samples import sample

# Cat needs (8+9)/2 +1 Claw +1 for a target that stands still = 10. Power 7, against 6 armor.
CLAW = Melee(unit="cat", target="wolf", weapon="Claw")
TYPED = Seat(typed=True)


class Loaded(Random):
    """Dice that show these faces, and fail if one more is thrown."""

    def __init__(self, faces=()):
        super().__init__()
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0)


@pytest.fixture
def begin(library):
    def begin(*faces, cat=TYPED, wolf=TYPED):
        entrants = [
            Entrant(id="cat", team="blue", zoid=sample("cat"), pilot=sample("ace")),
            Entrant(id="wolf", team="red", zoid=sample("wolf"), pilot=sample("rookie")),
        ]
        setup = begin_battle(default_rules(), entrants)
        header = library.battles.create("Duel", setup, seats_data({"cat": cat, "wolf": wolf}))
        return Session(library.battles, header.id, Loaded(faces))

    return begin


@pytest.fixture
def restart(db_path):
    with ExitStack() as opened:

        def restart(session, *faces):
            library = opened.enter_context(closing(Library(db_path)))
            return Session(library.battles, session.header.id, Loaded(faces))

        yield restart


def asked(session):
    return session.waiting and f"{session.waiting.question.unit}.{session.waiting.question.name}"


def attack(session, *values, **options):
    assert session.start(CLAW, **options) is None
    for value in values:
        assert session.give(value) is None
    return session


def rolls(answers):
    return [(given.name, given.value) for given in answers if given.is_roll]


def body(battle):
    wolf = battle.units["wolf"]
    return wolf.armor(wolf.zoid.body), wolf.core(wolf.zoid.body)


def test_typed_dice_are_asked_for_one_by_one(begin):
    session = attack(begin())
    for name, value in [("cat.attack", 8), ("wolf.dodge", 9), ("wolf.location", 7)]:
        assert asked(session) == name
        session.give(value)
    assert asked(session) == "wolf.core"
    assert (body(session.state), session.entries) == ((6, 14), [])
    session.give(6)
    session.give(1)
    assert asked(session) is None
    assert body(session.state) == (0, 11)


def test_the_app_rolls_for_the_other_seats(begin):
    session = attack(begin(4, 5, 3, 3, 1, wolf=Seat()), 8, 7)
    origins = {given.unit: given.origin for given in session.entries[0].answers if given.is_roll}
    assert origins == {"cat": Origin.TYPED, "wolf": Origin.ROLLED}
    assert body(session.state) == (0, 11)


def test_a_single_roll_can_go_either_way(begin):
    assert rolls(attack(begin(4, 4), None).pending.answers) == [("attack", 8)]
    assert asked(attack(begin(cat=Seat()), stepwise=True)) == "cat.attack"


def test_a_change_of_seat_is_kept(begin, restart):
    session = begin()
    session.set_seats({"wolf": Seat(reactions=("spirit",))})
    session = restart(session)
    assert (session.seat("cat"), session.seat("wolf")) == (TYPED, Seat(False, ("spirit",)))


def test_a_half_rolled_attack_survives_a_restart_without_a_reroll(begin, restart):
    session = restart(attack(begin(4, 4, cat=Seat())))
    session.random = dice("34")
    assert asked(session) == "wolf.dodge"
    assert rolls(session.pending.answers) == [("attack", 8)]
    for value in (9, 6, 1):
        session.give(value)
    assert body(restart(session).state) == (0, 11)


def test_a_refused_action_changes_nothing(begin, restart):
    session = begin()
    before = session.header
    assert isinstance(session.start(Melee(unit="cat", target="wolf", distance=5)), Refused)
    assert restart(session).header == before


def test_take_back_goes_one_answer_at_a_time(begin):
    session = attack(begin(), 8, 9)
    for name in ("wolf.dodge", "cat.attack", None):
        assert session.take_back()
        assert asked(session) == name
    assert not session.take_back()


def test_take_back_reopens_a_finished_action(begin, restart):
    session = attack(begin(), 11)
    assert session.take_back()
    session = restart(session)
    assert (asked(session), session.entries) == ("cat.attack", [])
    session.give(12)
    assert [rolls(entry.answers) for entry in session.entries] == [[("attack", 12)]]
    assert not session.redo()


def test_cancelling_a_reopened_action_puts_it_back(begin):
    session = attack(begin(), 8, 9, 7, 6, 1)
    finished = session.state
    session.take_back()
    session.take_back()
    session.cancel()
    assert (session.state, asked(session)) == (finished, None)


@pytest.mark.parametrize("leave", [Session.cancel, Session.undo])
def test_an_abandoned_action_leaves_no_mark_and_redo_brings_back_its_dice(begin, restart, leave):
    session = begin()
    before = session.state
    leave(attack(session, 8, 9, 7))
    session = restart(session)
    assert (session.shown, asked(session)) == (before, None)
    assert session.redo()
    assert rolls(session.pending.answers) == [("attack", 8), ("dodge", 9), ("location", 7)]


def test_a_modifier_changes_the_open_roll_and_is_kept(begin, restart):
    session = attack(begin())
    assert total(session.waiting.question.terms) == 10
    session.adjust(Adjustment("cat", "attack", -3, "fog"))
    terms = restart(session).waiting.question.terms
    assert (total(terms), terms[-1].text) == (7, "fog")


def test_a_modifier_does_not_set_the_apps_dice_rolling(begin):
    session = attack(begin(cat=Seat()), stepwise=True)
    session.adjust(Adjustment("cat", "attack", 1))
    assert asked(session) == "cat.attack"


def test_a_modifier_on_damage_counts(begin):
    session = attack(begin(), 8, 9)
    session.adjust(Adjustment("wolf", "damage", -5))
    session.give(7)
    assert (asked(session), body(session.state)) == (None, (2, 14))


def test_a_modifier_that_cannot_be_paid_for_changes_nothing(begin):
    session = attack(begin())
    assert isinstance(session.adjust(Adjustment("cat", "attack", spirit=9)), Refused)
    assert session.pending.action == CLAW


def test_a_reroll_is_offered_only_to_a_seat_that_asked(begin):
    assert asked(attack(begin(), 11)) is None
    session = attack(begin(cat=Seat(True, ("spirit",))), 11)
    assert asked(session) == "cat.reroll_attack"
    for value in (1, 8, 9):
        session.give(value)
    assert asked(session) == "wolf.location"
    assert session.shown.units["cat"].spirit == 7


def test_only_ready_or_asked_units_are_offered_as_blockers(begin):
    reactors = {"cat": False, "wolf": False}
    choice = Choice("other", "blocker", ("", *reactors), "", "block", reactors=reactors)
    assert begin().automatic(choice).value == ""
    session = begin(wolf=Seat(reactions=("block",)))
    assert (session.automatic(choice), session.offered(choice)) == (None, ("", "wolf"))


def test_undo_and_redo_reach_all_the_way_across_restarts_and_checkpoints(begin, restart):
    session = begin()
    states = [session.state]
    for number in range(ENTRIES_AT_HAND + 20):
        session.start(EndTurn() if number in (3, 9) else SetUnit(unit="cat", spirit_left=number))
        states.append(session.state)
    for step, expected in [(Session.undo, states[-2::-1]), (Session.redo, states[1:])]:
        for number, state in enumerate(expected):
            session = restart(session) if number % 30 == 0 else session
            assert step(session)
            assert session.state == state
        assert not step(session)


def test_a_new_action_ends_the_redo(begin):
    session = attack(begin(), 11)
    session.undo()
    session.start(EndTurn())
    assert not session.redo()


def test_a_second_window_cannot_write_over_the_first(begin, restart):
    first = begin()
    second = restart(first)
    first.start(EndTurn())
    with pytest.raises(ConflictError):
        second.start(SetUnit(unit="cat", down=True))
    second.reload()
    assert second.state == first.state


def test_a_deleted_battle_is_not_brought_back(begin, library):
    session = begin()
    library.battles.delete(session.header.id)
    with pytest.raises(ConflictError, match="deleted"):
        session.start(EndTurn())
    assert library.battles.headers() == []


@pytest.mark.parametrize(("text", "value"), [("7", 7), ("3 4", 7), ("６＋６", 12), (" 2 ", 2)])
def test_dice_are_typed_as_a_total_or_one_by_one(text, value):
    assert typed_total(Roll("cat", "attack"), text) == value


@pytest.mark.parametrize("text", ["1", "13", "7 1", "1 2 3", "x", "", "-3"])
def test_a_die_that_cannot_be_is_refused(text):
    with pytest.raises(UserError, match=r"2D6.*2 to 12"):
        typed_total(Roll("cat", "attack"), text)
