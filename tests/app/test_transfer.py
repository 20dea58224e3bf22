import json
import re
from dataclasses import replace
from pathlib import Path
from threading import Event
from unittest.mock import Mock

import pytest

from app.transfer.paths import typed_path
from rules.zoids.pilot import Pilot
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Page
from sheets.library import Library
from sheets.store import sheet_store
from tests.app.driver import running, shows, until
from tests.command import run
from tests.sheets.computers import Computer, end


def pilot_file(file, **values):
    path = Path(file)
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"kind": "pilot", "name": "Mina", **values}))


def sheets(library):
    return [library.get(row.id) for row in library.sheets.search("")]


async def test_a_zoid_and_its_pilot_are_handed_over_as_one_file(library, tmp_path):
    mina = library.sheets.save(Pilot("Mina", piloting=9)).sheet
    liger = replace(
        library.find("Shield Liger"), id="", name="[/]Cat", pilot="Mina", pilot_id=mina.id
    )
    liger = library.sheets.save(liger).sheet
    async with running(library) as player:
        await player.press("x")
        assert "[/]Cat, with pilot" in player.text
        await player.press("enter")
    gms = Library(tmp_path / "gm.db")
    async with running(gms) as gm:
        await gm.burst("i", ":CAT", "enter")
        assert "Added the zoid [/]Cat." in gm.text
        await gm.press("enter")
        assert gm.sheet == liger
        await gm.burst("i", ":cat.toml", "enter")
        assert "The zoid [/]Cat is stored already." in gm.text
    assert sheets(gms) == [liger, mina]
    gms.close()


async def test_export_never_overwrites_unasked(library):
    path = Path("shield-liger.toml")
    path.write_text("mine")
    async with running(library) as user:
        await user.press("x", "enter")
        assert "Overwrite it?" in user.text
        await user.press("enter")
        assert path.read_text() == "mine"
        await user.burst("enter", "right", "enter")
        assert "Saved" in user.text
    assert 'name = "Shield Liger"' in path.read_text()


async def test_a_typed_name_follows_the_format_and_a_bad_one_can_be_mended(library):
    Path("plain").touch()
    async with running(library) as user:
        await user.burst("space", "space", "x", "up", ":plain/a", "enter")
        assert user.text.count("plain/a") == 2  # In its field, and in the reason.
        await user.burst("ctrl+u", ":a.toml", "down", "9", "enter")
    text = Path("a.json").read_text()
    assert json.loads(text)
    assert "Shield Liger" in text
    assert "Command Wolf" in text


async def test_spreadsheets_come_in_and_a_bad_cell_is_named(library):
    Path("in").mkdir()
    Path("in/a.xlsx").write_bytes(FORMATS["xlsx"].content([Page(Pilot("Mina", dodge=9))]))
    Path("in/b.csv").write_text("Name,Dodge\nBo,[/]")
    async with running(library) as user:
        await user.press("i", "enter")
        await user.press("enter")
        assert "row 2, column B (Dodge)" in user.text
    assert [(sheet.name, sheet.dodge) for sheet in sheets(library)] == [("Mina", 9)]


async def test_a_folder_keeps_namesakes_apart_and_names_its_broken_file(library):
    pilot_file("in/a.json", id="aki", piloting=8)
    pilot_file("in/b.json", id="ben", piloting=9)
    pilot_file("in/c.json", id="aki", piloting=8)
    pilot_file("in/d.json", name="Bo", piloting="[/]")
    async with running(library) as user:
        await user.press("i", "enter")
        assert "Everything in this folder (4 files)" in user.text
        await user.press("enter")
        assert "d.json" in user.text
        assert '"[/]" is not a whole number' in user.text
    assert sorted((s.name, s.piloting) for s in sheets(library)) == [("Mina", 8), ("Mina", 9)]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["left", "enter"], [7]),
        (["escape"], [7]),
        (["right", "right", "enter"], [7, 9]),
        (["right", "enter"], [9]),
    ],
    ids=["skip", "escape", "keep both", "replace"],
)
async def test_a_changed_sheet_shows_what_differs_and_asks(library, keys, expected):
    mina = library.sheets.save(Pilot("Mina")).sheet
    pilot_file("mina.json", id=mina.id, piloting=9)
    async with running(library) as user:
        await user.burst("i", "down", "enter")
        assert "Piloting: 7 here, 9 in the file" in user.text
        assert sheets(library) == [mina]
        await user.burst(*keys)
        assert "Result of the import" in user.text
    assert sorted(sheet.piloting for sheet in sheets(library)) == expected


async def test_a_mistyped_path_stays_to_be_mended(library):
    pilot_file("mina.json")
    async with running(library) as user:
        await user.burst("i", ":mx", "enter")
        assert 'begins with "mx"' in user.text
        await user.burst("backspace", "enter")
    assert [sheet.name for sheet in sheets(library)] == ["Mina"]


@pytest.mark.parametrize("dropped", ["'my cat (2).toml' ", r"my\ cat\ \(2\).toml "])
def test_a_path_dropped_on_the_terminal(dropped):
    assert typed_path(dropped) == Path("my cat (2).toml")


async def test_a_doubtful_import_is_shown_first_and_can_be_read_in_another_encoding(library):
    path = Path("two words.csv").resolve()
    path.write_bytes("Name;Piloting\nRenée;9\nReserves;\n".encode("windows-1252"))
    async with running(library) as user:
        await user.press("i")
        await user.paste(path.as_uri())
        await user.press("enter")
        assert "Shift_JIS" in user.text and '"Reserves" is left out' in user.text
        await user.press("escape", "enter")
        assert sheets(library) == []
        await user.press("i")
        await user.paste(path.as_uri())
        await user.press("enter")
        await user.press("right", "enter")
        assert "Renée (pilot, new) Piloting 9" in user.text
        await user.press("enter")
    assert [sheet.name for sheet in sheets(library)] == ["Renée"]


def many_pilots(count=1500):
    rows = "".join(f"Pilot {n},8,From the north\n" for n in range(count))
    Path("many.csv").write_text("Name,Dodge,Notes\n" + rows)


@pytest.mark.parametrize("cancels", [False, True])
async def test_a_long_import_shows_how_far_it_is_and_can_be_cancelled(
    library, monkeypatch, cancels
):
    seen, insert = Event(), sheet_store.check_readable

    def halting(sheet):
        if sheet.name == "Pilot 550":
            assert seen.wait(60)
        insert(sheet)

    monkeypatch.setattr(sheet_store, "check_readable", halting)
    many_pilots()
    async with running(library) as user:
        await user.burst("i", ":many.csv", "enter")
        await until(user, lambda: re.search(r"Storing.* \d+00/1500", user.text))
        await user.press(*["escape"] * cancels)
        seen.set()
        await shows(user, "you cancelled it" if cancels else "Added the pilot Pilot 0.")
    assert len(library.sheets.search("")) == (0 if cancels else 1500)


def test_the_command_draws_a_bar_in_a_terminal_and_nowhere_else(library, monkeypatch):
    many_pilots()
    assert run("import", "many.csv").stderr == ""
    monkeypatch.setattr("app.cli.progress.sys", Mock(**{"stderr.isatty.return_value": True}))
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Comparing with your sheets" in run("import", "many.csv").stderr


async def test_a_file_that_comes_back_is_one_question_and_is_undone_from_the_history(
    library, tmp_path, empty_database
):
    gm = Computer(tmp_path / "gm.db", empty_database)
    gm.make_the_character()
    run("import", gm.send())
    end(gm.fight(), 5000)
    gm.buy("eccm")
    async with running(library) as user:
        await user.burst("i", f":{gm.send()}", "enter")
        await shows(user, "Test Cat: Damage to 1 part, ECCM added.")
        assert "Mina: Pay +5,000, spending -5,000, experience +12." in user.text
        await user.press("enter")
        await shows(user, "Merged the zoid Test Cat")
        assert len(library.get("mina").ledger) == 3
        await user.burst("enter", "/", ":test cat", "enter", "h", "enter", "right", "enter")
    assert (len(library.get("mina").ledger), library.get("cat").modifications) == (1, ())
    gm.library.close()
