"""Several campaigns: switching, copying between them, and handing one over."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app.shell import Unopened, ZoidsheetApp
from rules.zoids.pilot import Pilot
from sheets.campaign.campaigns import Campaigns
from sheets.campaign.encounter import stored_encounters
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.library import Library
from sheets.store.location import last_opened
from tests.app.driver import Driver, running, shows
from tests.command import ACE, data, run


def listed():
    return [row["name"] for row in data("campaigns", "--json")]


def names_in(campaign):
    return [row["name"] for row in data("list", "--json", "--campaign", campaign)]


async def test_two_groups_each_have_a_pilot_of_the_same_name(library):
    library.sheets.save(Pilot("Van", player="Aki", piloting=9))
    async with running(library, tab="home") as user:
        await user.burst("C", "n", ":Tuesday [/]", "enter")
        assert user.lines[0].startswith(" Tuesday [/] ▾") and "Van" not in user.text
        user.app.library.sheets.save(Pilot("Van", player="Ben", piloting=5))
        await user.burst("C", "n", ":tuesday [/]", "enter")
        assert "already" in user.text
        await user.burst("escape", "home", "enter")
        assert user.lines[0].startswith(" My campaign ▾") and user.sheet.piloting == 9
    assert listed() == ["My campaign", "Tuesday [/]"]
    assert data("export", "Van", "-f", "json", "--campaign", "Tuesday [/]")["piloting"] == 5


async def test_a_campaign_is_renamed_put_away_and_brought_back(library, db_path):
    Campaigns(db_path).make("Old")
    async with running(library) as user:
        await user.burst("C", "X")
        assert "open" in user.text and not Campaigns(db_path).all()[0].is_put_away
        await user.burst("down", "e", ":Older", "enter", "X")
        assert "Older" not in user.text
        await user.burst("end", "enter", "down", "X")
    assert [(own.name, own.is_put_away) for own in Campaigns(db_path).all()] == [
        ("My campaign", False),
        ("Older", False),
    ]


async def test_the_app_reopens_the_last_campaign(library, db_path, monkeypatch):
    second = Campaigns(db_path).make("Second")
    app = ZoidsheetApp(Unopened(db_path, lambda: library, remembers=True), "en")
    async with app.run_test() as pilot:
        await shows(user := Driver(pilot), "My campaign")
        await user.burst("C", "down", "enter")
    assert last_opened() == db_path, "A file that is named is the one to open."
    monkeypatch.delenv("ZOIDSHEET_DB")
    monkeypatch.setattr("sheets.store.location.user_data_path", lambda _: db_path.parent)
    assert last_opened() == second.file


async def test_a_sheet_a_map_a_rule_set_and_an_encounter_are_copied_across(library, db_path):
    fill_with_the_ready_campaign(library)
    other = Campaigns(db_path).make("Other")
    async with running(library) as user:
        await user.burst("/", ":ren", "enter", "T", "enter", "T", "enter")
        await user.burst("3", "T", "enter", "5", "c", "escape", "T", "enter")
        await user.burst("down", "T", "enter")
    with closing(Library(other.file)) as there:
        assert [row.name for row in there.sheets.search()] == ["Ren", "Shield Liger"]
        assert there.usual_pilot(there.get(there.sheets.search("liger")[0].id)).money == 30_000
        assert [own.name for own in stored_encounters(there)] == ["Thieves at the ford"]
        assert [own.name for own in there.rules.stored()] == ["Our rules"]
        assert len(there.documents.of_kind("map")) == 1


async def test_a_campaign_that_is_handed_over_replaces_nothing(library, tmp_path):
    fill_with_the_ready_campaign(library)
    async with running(library) as user:
        await user.burst("C", "x", "enter")
    (folder := tmp_path / "co-gm").mkdir()
    with closing(Library(folder / "zoidsheet.db")) as theirs:
        theirs.sheets.save(Pilot("Own"))
        async with running(theirs) as user:
            await user.burst("C", "i", ":the-stolen", "enter")
            await shows(user, "The Stolen Core")
            await user.burst("enter", "down", "enter")
            assert "Thieves at the ford" in user.text and "30,000" in user.text
        assert [row.name for row in theirs.sheets.search()] == ["Own"]


def test_the_shell_makes_a_campaign_only_to_import_into_it(library):
    assert "My campaign" in run("list", "--campaign", "Typo", status=1).stderr
    run("import", ACE, "--campaign", "峡谷 / 1")
    assert (names_in("峡谷 / 1"), names_in("my campaign")) == (["Test Ace"], [])
    assert all(Path(row["file"]).is_file() for row in data("campaigns", "--json"))


def test_a_file_imported_twice_is_two_campaigns_and_is_left_as_it_was(library):
    shutil.copyfile(Path(__file__).parents[1] / "frozen" / "0004.db", "old.db")
    before = Path("old.db").read_bytes()
    run("import", "old.db")
    run("import", "old.db")
    assert listed() == ["My campaign", "old", "old 2"]
    assert "Test Cat" in names_in("old 2") and Path("old.db").read_bytes() == before


@pytest.mark.parametrize("size", [100, 5000])
def test_a_file_that_is_cut_short_adds_no_campaign(library, size):
    whole = (Path(__file__).parents[1] / "frozen" / "0007.db").read_bytes()
    Path("cut.db").write_bytes(whole[:size])
    assert "cut.db" in run("import", "cut.db", status=1).stderr
    assert listed() == ["My campaign"]
