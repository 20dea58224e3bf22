"""Preparing an encounter, and what the home screen shows of it."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from app.encounter import verdicts
from rules.zoids.pilot import Fate, Pilot, PilotCondition
from rules.zoids.zoid import Condition, PartDamage
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, add_encounter, find_encounter, stored_encounters
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.files.starters import find_starter
from tests.app.battles import fill
from tests.app.driver import LARGE, running, shows
from tests.command import run, write


@pytest.fixture
def ready(library):
    fill_with_the_ready_campaign(library)
    return find_encounter(library, stored_encounters(library)[1].id)


async def test_a_newcomer_is_offered_a_character_and_a_battle_until_they_have_one(library):
    async with running(library, tab="home") as user:
        assert "Make a character" in user.text and "Fight a ready battle" in user.text
        library.sheets.save(Pilot("Van", player="Aki"))
        await user.press("2", "1")
        assert "Make a character" not in user.text and "> Van ready" in user.text
        assert "Next" not in user.text and "Shield Liger" not in user.text


async def test_an_encounter_is_written_saved_and_started_as_it_was_written(library, ready):
    async with running(library, LARGE) as user:
        await user.burst("3", "n", "p", "a", ":molga x2", "enter", "escape", "enter")
        await fill(user, count=3, pilot="vet", hidden=True, bot=True, arrives=2)
        await user.burst("enter", "a", ":godos", "enter", "escape", "m", "2", "enter")
        await user.burst("P", "enter", "n", ":Bridge", "tab", ":Hold it", "tab", ":Fog.", "tab")
        await user.burst(":They bluff.", "tab", ":700", "tab", ":4", "enter")
        assert "Force points Blue 14 vs Red 8" in user.text
        await user.burst("ctrl+s", "enter")
        battle = user.battle
        assert [unit.team for unit in battle.present] == ["Blue"] * 3 + ["Red"]
        assert battle.present[-1].at == (battle.board.width // 2 + 1, battle.board.height // 2 + 1)
        assert [(u.pilot.name, u.hidden, u.arrives) for u in battle.reserves] == [
            ("Veteran", True, 2)
        ] * 3
        assert all(text in user.text for text in ("Hold it", "Fog.", "They bluff.", "700"))


async def test_leaving_a_changed_encounter_asks_and_undo_brings_a_row_back(library, ready):
    async with running(library) as user:
        await user.burst("3", "down", "e")
        assert ready.name in user.lines[0] and "HIDDEN" in user.text
        await user.burst("X", "X", "u", "escape")
        assert "Save" in user.text and find_encounter(library, ready.name) == ready
        await user.burst("right", "enter", "e")
        assert user.screen.encounter == ready
        await user.burst("X", "escape", "enter")
    assert find_encounter(library, ready.name).picks == ready.picks[1:]


async def test_what_was_typed_outlives_the_app(library, ready):
    async with running(library) as user:
        await user.burst("3", "e", "n", ":Half typ")
    async with running(library) as user:
        await user.burst("3", "e")
        assert user.screen.encounter.name == "Half typ"


@pytest.mark.parametrize("doubt", ["one team", "out of action", "dead"])
async def test_starting_asks_first_about(library, doubt):
    molga, rookie = find_starter("Molga"), find_starter("Rookie")
    wreck = replace(molga, id="w", condition=Condition({molga.body.id: PartDamage(wrecked=True)}))
    dead = replace(rookie, id="d", condition=PilotCondition(fate=Fate.DEAD))
    other = {
        "one team": Pick("A", molga, rookie),
        "out of action": Pick("B", wreck, rookie),
        "dead": Pick("B", molga, dead),
    }[doubt]
    add_encounter(library, Encounter("Odd", (Pick("A", molga, rookie), other)))
    async with running(library, tab="encounters") as user:
        await user.press("enter")
        assert "Start all the same?" in user.text and doubt in user.text
        await user.press("enter")
        assert library.battles.headers() == []
        await user.press("enter", "right", "enter")
        assert len(user.battle.present) == 2


async def test_the_verdict_comes_by_itself(library, ready, monkeypatch):
    monkeypatch.setattr(verdicts, "SECONDS_BEFORE_A_TRIAL", 0.01)
    async with running(library, tab="home") as user:
        await shows(user, "Easy for Blue")


async def test_the_next_encounter_is_the_first_that_has_not_been_played(library, ready):
    async with running(library, tab="home") as user:
        await user.burst("f", "enter", "E", "enter", "escape", "1")
        listed = [line[2:40].strip() for line in user.lines]
        assert listed[listed.index("Next") + 1] == ready.name
        await user.burst("3", "J", "1", "f")
        assert user.screen.play.header.name != ready.name


def test_a_file_leaves_the_private_notes_out_unless_asked(library, ready):
    notes = ready.briefing.private_notes
    plain = run("export", "--encounter", ready.name)
    assert "private_notes" not in tomllib.loads(plain.stdout) and "--with-secrets" in plain.stderr
    whole = run("export", "--encounter", ready.name, "--with-secrets").stdout
    assert tomllib.loads(whole)["private_notes"] == notes

    for text in (plain.stdout, whole):
        assert "already" in run("import", write("same.toml", text)).stdout
    assert find_encounter(library, ready.name) == ready and len(stored_encounters(library)) == 3

    run("import", "same.toml", "--db", "other.db")
    assert (
        run("export", "--encounter", ready.name, "--with-secrets", "--db", "other.db").stdout
        == whole
    )


def test_a_hand_written_encounter_names_its_sheets_and_its_mistakes(library):
    text = """kind = "encounter"
name = "Pass"
map = "ford"
money = "6,000"
unit = [{team = "Red", zoid = "Molga", pilot = "Rookie", count = 3, arrives = 2}]
"""
    bad = run("import", write("bad.toml", text.replace("Molga", "Mogla")), status=1)
    assert "Mogla" in bad.stderr and stored_encounters(library) == []
    run("import", write("pass.toml", text))
    found = find_encounter(library, "pass")
    assert (found.briefing.money, found.picks[0].count, found.picks[0].arrives) == (6000, 3, 2)


async def test_an_encounter_is_copied_and_exported_from_its_list(library, ready):
    async with running(library, tab="encounters") as user:
        await user.burst("c", "x", "enter")
    (file,) = Path().glob("*.toml")
    assert tomllib.loads(file.read_text(encoding="utf-8"))["name"] == "Thieves at the ford (copy)"
