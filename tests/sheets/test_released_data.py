"""Databases as earlier versions wrote them still open. `freeze.py` has the battle in them."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from rules.terms import total
from rules.zoids.bot.play import next_action
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.state import HoldKind
from rules.zoids.turn.steps import EndTurn
from sheets.battles.narration import narrate
from sheets.battles.public import players_teams
from sheets.battles.session import Seat, Session
from sheets.campaign.encounter import find_encounter, unplayed
from sheets.campaign.inbox import look_at
from sheets.exports.battle import BATTLE_FORMATS, battle_script
from sheets.exports.pages import Options
from sheets.files.sheet_reader import read_sheet_file
from sheets.library import Library
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones.table import Table
from sheets.store.soundness import REVISIONS, stored_revision
from tests.command import run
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
    for name, make in BATTLE_FORMATS.items():
        content = make(library.battles, session.header).content(Options())
        assert (b"Creek" if name == "recap" else b"Test Cat") in content

    assert session.start(next_action(session.state)) is None
    while session.undo():
        pass
    # The wolf came with no hex, so it stood on the second team's start.
    assert [unit.at for unit in session.state.units.values()] == [(2, 4), (7, 2)]


@pytest.mark.parametrize("library", [FROZEN / "0004-loopholes.db"], indirect=True)
def test_a_battle_played_under_earlier_rules_keeps_its_results_until_it_is_amended(library):
    """The wolf shot before an all-out attack, the flyer stopped dead, and the link gave no +1."""
    controller = Controller(library, library.find_battle("Loopholes").id)
    assert controller.battle.units["bird"].speed == 0
    assert part(controller.battle, "wolf", "Body") == (0, 14 - (7 + 3 - 6))
    Path("again.toml").write_text(battle_script(library.battles, controller.header))
    assert "These steps were forced" in run("play", "again.toml").stderr
    controller.amend(GM, 1)
    controller.submit(GM, [QuickDamage(unit="cat", amount=1, part="Tail")])
    assert controller.objection.line == 2


@pytest.mark.parametrize("name", ["1-loopholes", "2-loopholes"])
def test_a_script_from_earlier_rules_imports_and_names_the_steps_made_to_fit(name):
    result = run("import", FROZEN / "files" / f"{name}.toml")
    assert "Loopholes" in result.stdout and "other dice: 2" in result.stderr


@pytest.mark.parametrize("name", ["2-script", "2-infinity"])
def test_a_script_that_todays_rules_play_alike_imports_without_a_word(name):
    assert run("import", FROZEN / "files" / f"{name}.toml").stderr == ""


@pytest.mark.parametrize("ending", ["toml", "json", "csv", "xlsx"])
@pytest.mark.parametrize("library", [FROZEN / "0007-campaign.db"], indirect=True)
def test_a_campaign_opens_whole_and_its_files_are_the_same_sheets(library, ending):
    mina = library.find("Mina")
    assert (mina.money, mina.experience, mina.secret_notes) == (37_000, 6, "A spy")
    assert [version.sheet.money for version in library.versions.binned()] == [7]
    assert [rules.name for rules in library.rules.playable()][1:] == ["Ours"]
    assert len(find_encounter(library, "Ambush").picks) == 2
    delivery = look_at(library, FROZEN / "files" / f"2-sheets.{ending}")
    assert [(own.is_new, own.changed) for own in delivery.arrivals] == [(False, False)] * 3


@pytest.mark.parametrize("library", [FROZEN / "0007-campaign.db"], indirect=True)
def test_the_end_of_a_stored_battle_can_still_be_undone(library):
    Controller(library, library.find_battle("Ambush").id).undo(GM)
    assert (library.find("Mina").money, library.find("Hayate").condition.parts) == (29_000, {})


@pytest.mark.parametrize("library", [FROZEN / "0007-campaign.db"], indirect=True)
def test_a_migrated_ledger_has_the_ids_that_its_file_gives_on_another_computer(library):
    sheets, _ = read_sheet_file(FROZEN / "files" / "2-sheets.toml")
    theirs = next(sheet for sheet in sheets if sheet.name == "Mina")
    ids = [row.id for row in (*theirs.ledger, *theirs.abilities)]
    mina = library.find("Mina")
    assert [row.id for row in (*mina.ledger, *mina.abilities)] == ids
    assert len(set(ids)) == len(ids) > len({*mina.ledger, *mina.abilities})


def test_sheet_files_of_format_1():
    sheets, warnings = read_sheet_file(FROZEN / "files" / "1-sheets.toml")
    assert ([sheet.name for sheet in sheets], warnings) == (["Godos", "Ace"], [])


def test_a_half_done_action_that_todays_rules_refuse_is_forced_and_not_lost(library, session):
    pending = json.loads(session.header.pending)
    pending["action"]["distance"] = 9
    library.battles.save(replace(session.header, pending=json.dumps(pending)))
    session.reload()
    assert session.pending.action.force and session.waiting.question.name == "dodge"


@pytest.mark.parametrize("library", [FROZEN / "0007-phones.db"], indirect=True)
def test_a_battles_seats_become_the_campaigns(library):
    """Mina has the cat and has chosen the app's dice. Ren has asked for it too."""
    table = Table(library, has_gm=True)
    table.follow(play := Controller(library, library.find_battle("Ford").id))
    mina, ren, ace = table.guests["a" * 32], table.guests["b" * 32], library.find("Test Ace").id
    assert (mina.name, mina.units, mina.seats, ren.wanted) == ("Mina", ["cat"], [ace], ace)
    assert not play.seat("cat").typed


@pytest.mark.parametrize("library", [FROZEN / "0013-ready.db"], indirect=True)
def test_encounters_and_a_battles_reinforcements_open_whole(library):
    assert [own.name for own in unplayed(library)] == ["Thieves at the ford", "The canyon camp"]
    assert find_encounter(library, "The canyon camp").briefing.money == 15_000
    play = Controller(library, library.find_battle(None).id, Random(1))
    assert [unit.name for unit in play.battle.present if unit.hidden] == ["Stealth Viper"]
    assert len(play.battle.present) == 5
    play.submit(GM, [EndTurn()])
    assert len(play.battle.present) == 7
