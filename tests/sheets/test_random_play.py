"""What must hold of any battle. ZOIDSHEET_SEEDS=500 tries more of them."""

import os
import tomllib
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

import pytest

from rules.engine import Done, objections, resolve
from rules.events import apply_all
from rules.questions import Roll
from rules.zoids.actions import ACTIONS
from rules.zoids.movement.move import least_move
from rules.zoids.turn.steps import EndTurn
from sheets.battles import narration
from sheets.battles.session import Session
from sheets.exports.battle import (
    BATTLE_FORMATS,
    battle_script,
    finished_state,
    unit_pages,
)
from sheets.exports.pages import Options, sheets_of
from sheets.files.sheet_reader import read_sheets
from sheets.library import Library
from sheets.scripts.player import play
from sheets.scripts.reader import read_script
from sheets.wording import LANGUAGES, speaking
from tests.sheets.formats import QUICK_FORMATS
from tests.sheets.random_play import random_answer, random_moves, random_setup

SEEDS = range(int(os.environ.get("ZOIDSHEET_SEEDS", "16")))
STORED_SEEDS = SEEDS[::4]
MOVES = 90


@cache
def battle_of(seed):
    random = Random(seed)
    return list(random_moves(random, random_setup(random, mapped=seed % 3 == 0), MOVES))


def stored(library, moves):
    played = [(move.action, move.done) for move in moves]
    return library.battles.create("Random", moves[0].before, played=played)


def test_every_kind_of_action_is_generated():
    assert {move.action.do for seed in SEEDS for move in battle_of(seed)} == set(ACTIONS)


def test_paths_blocks_and_harassing_fire_on_maps_are_generated():
    walks = [
        move
        for seed in range(0, 48, 3)
        for move in battle_of(seed)
        if getattr(move.action, "path", ())
    ]
    kinds = {event.kind for move in walks for event in move.done.events}
    assert {"moved", "jumped", "blocking", "harassing"} <= kinds


def test_overrides_modifiers_and_lost_holders_are_generated():
    moves = [move for seed in SEEDS for move in battle_of(seed)]
    assert any(event.kind == "overridden" for move in moves for event in move.done.events)
    assert any(move.action.adjust for move in moves)
    lost = [
        after
        for move in moves
        for unit in move.before.units.values()
        if unit.holds() and not (after := move.done.state.units[unit.id]).active
    ]
    assert {unit.removed for unit in lost} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_events_alone_give_the_state(seed):
    for move in battle_of(seed):
        assert apply_all(move.before, move.done.events) == move.done.state


@pytest.mark.parametrize("seed", SEEDS)
def test_the_turn_can_always_be_ended(seed):
    random = Random(seed)
    for move in battle_of(seed):
        ended = resolve(move.done.state, EndTurn(), lambda asked: random_answer(random, asked))
        assert isinstance(ended, Done)
        assert ended.state.turn == move.done.state.turn + 1


@pytest.mark.parametrize("seed", SEEDS)
def test_everything_can_be_said_in_both_languages(seed):
    for code in LANGUAGES:
        with speaking(code):
            for move in battle_of(seed):
                assert all(map(str.strip, _all_words(move)))


def _all_words(move):
    battle = move.done.state
    yield from (sentence.text for sentence in narration.narrate(battle, move.done.events))
    yield from (narration.explain(move.before, reason) for reason in move.reasons)
    for question in move.questions:
        if isinstance(question, Roll):
            yield narration.roll_title(battle, question)
            yield narration.equation(question.terms or ())
        else:
            yield narration.choice_title(battle, question)
            yield from (narration.option_label(battle, question, o) for o in question.options)


@pytest.mark.parametrize("seed", STORED_SEEDS)
def test_undo_redo_and_reopening_give_exactly_the_same_states(seed, library, db_path):
    moves = battle_of(seed)
    header = stored(library, moves)
    with closing(Library(db_path)) as reopened:
        session = Session(reopened.battles, header.id)
        assert session.state == moves[-1].done.state
        for move in reversed(moves):
            assert session.undo()
            assert session.state == move.before
        assert not session.undo()
    session = Session(library.battles, header.id)
    for move in moves:
        assert session.redo()
        assert session.state == move.done.state
        assert (session.entries[-1].action, session.entries[-1].events) == (
            move.action,
            move.done.events,
        )
    assert not session.redo()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_exported_script_plays_to_the_same_states(seed, library):
    moves = battle_of(seed)
    text = battle_script(library.battles, stored(library, moves), with_secrets=True)
    script = read_script(tomllib.loads(text), Path("random.toml"), find_sheet=None)
    assert script.setup == moves[0].before
    for played, move in zip(play(script), moves, strict=True):
        assert played.done.state == move.done.state, move.action


@pytest.mark.parametrize("seed", STORED_SEEDS)
def test_the_log_and_the_units_as_they_stand_can_be_exported(seed, library):
    header = stored(library, battle_of(seed))
    for make in BATTLE_FORMATS.values():
        for options in (Options(), Options(with_secrets=True)):
            assert b"Random" in make(library.battles, header).content(options)
    if (battle := finished_state(library.battles, header)).present:
        pages = unit_pages(library, header, battle)
        exported = {name: form.content(pages) for name, form in QUICK_FORMATS.items()}
        assert read_sheets(tomllib.loads(exported["toml"].decode()))[0] == sheets_of(pages)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_unit_in_action_always_has_a_legal_move(seed):
    waiting = [
        (move.before, unit)
        for move in battle_of(seed)
        for unit in move.before.in_action
        if move.before.moving and not unit.turn.move_over
    ]
    assert waiting
    assert [objections(battle, least_move(battle, unit)) for battle, unit in waiting] == [()] * len(
        waiting
    )
