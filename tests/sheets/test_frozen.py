"""Databases as earlier versions wrote them still open. `freeze.py` has the battle in them."""

import shutil
import tomllib
from contextlib import closing
from random import Random

import pytest

from rules.terms import total
from rules.zoids.bot.play import next_action
from rules.zoids.quick_damage import QuickDamage
from rules.zoids.state import HoldKind
from sheets.battles.narration import narrate
from sheets.battles.public import players_teams
from sheets.battles.session import Seat, Session
from sheets.exports.battle import BATTLE_FORMATS, battle_script
from sheets.exports.pages import Options
from sheets.library import Library
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.scripts.player import StepError, play
from sheets.scripts.reader import read_script
from sheets.store.soundness import REVISIONS, stored_revision
from tests.sheets.freeze import CREEK, FROZEN
from tests.sheets.play import part

DATABASES = sorted(FROZEN.glob("????.db"))
ON_A_MAP = sorted(FROZEN.glob("????-map.db"))


@pytest.fixture(params=DATABASES, ids=lambda path: path.stem)
def library(request, db_path):
    shutil.copyfile(request.param, db_path)
    with closing(Library(db_path)) as opened:
        yield opened


@pytest.fixture
def session(library):
    return Session(library.battles, library.find_battle("Ford").id)


def test_every_schema_has_a_frozen_database():
    assert {stored_revision(path) for path in DATABASES} == set(REVISIONS)


def test_the_sheets(library):
    cat = library.find("Test Cat")
    assert len(library.sheets.search("")) == 4
    assert (cat.size, cat.melee_power, len(cat.parts), cat.body.core) == ("large", 11, 7, 18)
    assert cat.find_weapon("Cannon").ammo == 6
    assert library.usual_pilot(cat).piloting == 9
    assert [row.name for row in library.sheets.search("うるふ")] == ["試験用ウルフ"]
    assert [row.name for row in library.sheets.search("ace")] == ["Test Ace", "Test Cat"]
    assert library.find("試験用ウルフ").find_weapon("Fang").tags == ("fang",)


def test_the_battle(session):
    battle = session.state
    cat, wolf = battle.units["cat"], battle.units["wolf"]
    assert (battle.turn, battle.order) == (2, ("wolf", "cat"))
    assert cat.holds(HoldKind.GRIP)
    assert part(battle, "wolf", "Left foreleg") == (0, 7)
    assert part(battle, "cat", "Body") == (1, 18)
    assert (wolf.down, wolf.held_by(HoldKind.GRIP)) == (True, "cat")
    assert wolf.ammo(wolf.zoid.find_weapon("Gun")) == 11


def test_the_log_reads_and_undoes_to_the_start(session):
    done = [entry.action.do for entry in session.entries]
    assert done == ["initiative", "move", "crush", "shoot", "end-turn"]
    assert all(list(narrate(session.state, entry.events)) for entry in session.entries)
    while session.undo():
        pass
    assert session.state == session.store.setup(session.header)


def test_the_half_rolled_attack_goes_on(session):
    # The claw needed 8 +1 +1 still -1 dust, and rolled 5. The dodge is 7 -3 down -1 held.
    dodge = session.waiting.question
    assert (dodge.unit, dodge.name, total(dodge.terms)) == ("wolf", "dodge", 3)
    for roll in (9, 7, 4, 1):
        session.give(roll)
    assert session.waiting is None
    assert part(session.state, "wolf", "Body") == (0, 14 - (7 + 4 - 6))


def test_the_undone_action_is_kept(session):
    assert part(session.state, "cat", "Tail") == (8, 8)
    # Redo would first bring back the half-rolled attack, so go back past it.
    session.undo()
    session.undo()
    session.redo()
    session.redo()
    assert part(session.state, "cat", "Tail") == (3, 8)


@pytest.mark.parametrize("library", ON_A_MAP, ids=lambda path: path.stem, indirect=True)
def test_a_battle_on_a_map_with_a_bot_opens_whole(library):
    session = Session(library.battles, library.find_battle("Creek").id, Random(1))
    cat = session.state.units["cat"]
    assert session.state.board == library.maps()[0] == CREEK
    assert (cat.at, cat.facing, cat.turn.hexes) == ((2, 2), 2, 2)
    assert (session.seat("cat"), session.seat("wolf")) == (Seat(True), Seat(True, bot=True))
    assert players_teams(session.header) == {"blue"}
    assert [entry.action.do for entry in session.entries] == ["place", "initiative", "move", "move"]
    assert session.state.units["wolf"].at == session.entries[-1].action.path[-1]
    for make in BATTLE_FORMATS.values():
        assert b"Test Cat" in make(library.battles, session.header).content(Options())

    assert session.start(next_action(session.state)) is None
    while session.undo():
        pass
    # The wolf came with no hex, so it stood on the second team's start.
    assert [unit.at for unit in session.state.units.values()] == [(2, 4), (7, 2)]


def replayed(library, name):
    text = battle_script(library.battles, library.find_battle(name))
    return text, list(play(read_script(tomllib.loads(text), FROZEN, None)))[-1].done.state


def test_a_battle_that_todays_rules_play_alike_exports_for_older_versions(library):
    assert "edition" not in replayed(library, "Ford")[0]


@pytest.mark.parametrize("library", [FROZEN / "0004-loopholes.db"], indirect=True)
def test_a_battle_played_through_loopholes_keeps_its_results(library):
    """The wolf shot before an all-out attack, the flyer stopped dead, and the link gave no +1."""

    def results(battle):
        return battle.units["bird"].speed, part(battle, "wolf", "Body")

    text, battle = replayed(library, "Loopholes")
    assert "edition = 1" in text and results(battle) == (0, (0, 14 - (7 + 3 - 6)))
    with pytest.raises(StepError, match="Step 2"):
        list(play(read_script(tomllib.loads(text.replace("edition = 1", "")), FROZEN, None)))

    controller = Controller(library, library.find_battle("Loopholes").id)
    controller.amend(GM, 1)
    controller.submit(GM, [QuickDamage(unit="cat", amount=1, part="Tail")])
    controller.accept(GM)
    assert results(controller.battle) == results(battle)
    assert part(controller.battle, "cat", "Tail") == (7, 8)
