from contextlib import closing
from dataclasses import replace

import pytest

from app.editor.drafts import drafts
from app.editor.raw import raw_of, read_raw
from rules.zoids.pilot import Ability, Pilot, PilotCondition
from rules.zoids.zoid import Part, PartKind, Weapon, Zoid
from sheets.files.starters import starters
from sheets.files.writing import plain
from sheets.library import Library
from sheets.store.soundness import StoreError
from tests.app.driver import LARGE, running

CUB = Zoid(
    "Cub",
    attack=8,
    parts=(Part("Body", PartKind.BODY, id="body"), Part("Head", PartKind.HEAD, id="head")),
    weapons=(Weapon("Fang", part="Head", id="fang"),),
)


def only_sheet(library):
    (row,) = library.sheets.search("")
    return library.get(row.id)


async def fill(user, label, text):
    await user.click(label)
    await user.burst(f":{text}")


def line_under(user, words):
    return user.lines[next(y for y, line in enumerate(user.lines) if words in line) + 1]


def test_every_starter_comes_back_from_its_typed_form_unchanged():
    assert [read_raw(raw_of(sheet))[0] for sheet in starters()] == list(starters())


async def test_a_zoid_from_a_body_plan_with_every_key_typed_ahead(library):
    async with running(library) as user:
        await user.burst("n", ":serp", "enter", ":[/]Asp", "tab", "tab", "l", "ctrl+s")
        assert 'Saved "[/]Asp"' in user.text
        assert user.sheet.name == "[/]Asp"
    zoid = only_sheet(library)
    assert (zoid.name, zoid.size) == ("[/]Asp", "large")
    assert zoid.parts_of(PartKind.BODY)
    assert not zoid.parts_of(PartKind.LEG)


async def test_a_sheet_from_a_starter_leaves_the_starter_and_its_note_alone(library):
    ace = library.find("Ace")
    async with running(library) as user:
        await user.burst("n", ":ace", "enter", ":Mina", "ctrl+s")
    mina = only_sheet(library)
    assert mina == replace(ace, id=mina.id, name="Mina", notes="", ledger=mina.ledger)
    assert [entry.money for entry in mina.ledger] == [30_000]
    assert library.get(ace.id) == ace


async def test_a_new_pilot_needs_a_name_but_is_not_scolded_at_once(library):
    async with running(library, LARGE) as user:
        await user.press("n", "down", "enter")
        assert "Required" not in user.text
        await user.press("ctrl+s")
        assert "! Name: Required." in user.text
        await user.burst(":Bo", "enter", ":Al", "enter", "8")
        assert "Total 5 5 attributes" in user.text
        await user.burst("pagedown", "a", ":Cook", "enter", "9", "pagedown", "pagedown")
        await user.burst("a", ":Map", "escape", "a", ":Axe", "pagedown", "pagedown")
        await user.paste("One\r\n[b]Two")
        await user.burst("up", "home", ":> ", "ctrl+s")
    pilot = only_sheet(library)
    typed = {"skills": {"Cook": 9}, "gear": ("Map", "Axe"), "notes": "> One\n[b]Two"}
    typed["abilities"] = (Ability("Cook"),)
    assert pilot == Pilot("Bo", pilot.id, "Al", 8, ledger=pilot.ledger, **typed)


async def test_targets_follow_the_typing_and_a_weapon_follows_its_part(library):
    cub = library.sheets.save(CUB).sheet
    async with running(library) as user:
        await user.press("e")
        assert "Attack 7 = (8+7)/2" in user.text
        await fill(user, "Attack", "11")
        assert "Attack 9 = (11+7)/2" in user.text
        mina = library.sheets.save(Pilot("[b]Mina", piloting=9)).sheet
        await user.click("none")
        await user.press("enter")
        assert "Attack 10 = (11+9)/2" in user.text
        await user.burst("pagedown", "down", "enter", ":Jaw", "ctrl+s")
    edited = library.get(cub.id)
    assert (edited.attack, edited.pilot_id) == (11, mina.id)
    assert [part.name for part in edited.parts] == ["Body", "Jaw"]
    assert edited.weapons[0].part == "Jaw"


async def test_the_diagram_is_live_beside_the_table_where_there_is_room(library):
    library.sheets.save(CUB)
    async with running(library, LARGE) as user:
        await user.burst("e", "pagedown", "enter", "tab", "tab", "tab", ":12")
        assert "12/12 10/10" in user.text
        await user.type("x")
        assert user.text.count("10/10") == 1


async def test_rows_are_copied_moved_and_deleted_and_each_step_undoes(library):
    cub = library.sheets.save(CUB).sheet

    def parts():
        return [part.name for part in user.screen.editing.sheet.parts]

    async with running(library) as user:
        await user.burst("e", ":Cubby", "pagedown", "down", "c", "escape", "K", "shift+up")
        assert parts() == ["Head 2", "Body", "Head"]
        await user.burst("end", "X")
        assert parts() == ["Head 2", "Body"]
        await user.burst("ctrl+s")
        assert '! Part: The part that "Fang" was on is gone.' in user.text
        await user.burst("ctrl+z")
        assert parts() == ["Head 2", "Body", "Head"]
        await user.burst(*["ctrl+z"] * 4)
        assert user.screen.editing.sheet == cub
        await user.burst(*["ctrl+y"] * 4, "ctrl+s")
    saved = library.get(cub.id)
    assert (saved.name, saved.weapons[0].part) == ("Cubby", "Head")
    assert len({part.id for part in saved.parts}) == 3


async def test_enter_never_adds_a_row_and_a_blank_one_does_not_block_saving(library):
    cub = library.sheets.save(CUB).sheet
    async with running(library) as user:
        await user.burst("e", "pagedown", *["enter"] * 30, "a", "ctrl+s")
        assert 'Saved "Cub"' in user.text
    assert library.get(cub.id) == cub


async def test_all_errors_show_at_once_under_their_fields_and_a_warning_saves(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    async with running(library) as user:
        await user.press("e")
        await fill(user, "Strength", "x")
        await fill(user, "Spirit", "-1")
        await fill(user, "Piloting", "20")
        await user.press("ctrl+s")
        assert '! Strength: "x" is not a whole number.' in line_under(user, "Strength")
        assert "! Spirit: Must be from 0" in line_under(user, "Spirit")
        assert "? Piloting: Unusual" in line_under(user, "Piloting")
        assert "2 errors 1 warning" in user.text
        assert "Total ?" in user.text
        assert library.get(mina.id) == mina
        await user.type("８")  # Saving has put the cursor on the first error.
        await fill(user, "Spirit", "6")
        await user.press("ctrl+s")
    assert library.get(mina.id) == replace(mina, strength=8, spirit=6, piloting=20)


async def test_a_target_that_needs_an_impossible_value_is_unknown(library):
    library.sheets.save(CUB)
    async with running(library) as user:
        await user.press("e")
        await fill(user, "Evasion", "x")
        assert "Shot 7 = (7+7)/2 Dodge ? Struggle" in user.text


async def test_the_chosen_pilots_name_is_whole(library):
    library.sheets.save(CUB)
    async with running(library, language="ja") as user:
        await user.burst("e", "tab", ":えーす", "enter")
        assert "パイロット エース" in user.text


async def test_a_click_waits_for_the_keys_before_it_and_the_keys_after_wait_for_it(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    async with running(library) as user:
        await user.press("e")
        agility, charm = user.place_of("Agility"), user.place_of("Charm")
        await user.burst("escape")
        await user.burst("e", "enter", "enter", ":10", agility, "9", charm, "8", "ctrl+s")
    assert library.get(mina.id) == replace(mina, strength=10, agility=9, charm=8)


async def test_help_opens_without_f1_or_ctrl_p(library):
    async with running(library) as user:
        await user.press("e")
        assert "Ctrl+L help" in user.text
        await user.press("ctrl+l")
        assert "Copy the row" in user.text


async def test_every_key_is_in_the_draft_at_once_even_with_errors(library, db_path):
    async with running(library) as user:
        await user.burst("n", "down", "enter", ":[/]Bo", "enter", "enter", "x")
        with closing(Library(db_path)) as after_a_kill:
            assert [(d.raw["name"], d.raw["strength"]) for d in drafts(after_a_kill)] == [
                ("[/]Bo", "x")
            ]
    async with running(library) as user:
        await user.press("n")
        assert "[/]Bo unfinished draft" in user.text
        await user.press("enter")
        assert '"x" is not a whole number' in user.text
        await user.burst("ctrl+s", "9", "ctrl+s")
    assert (only_sheet(library).name, only_sheet(library).strength) == ("[/]Bo", 9)
    assert drafts(library) == []


async def test_closing_keeps_a_draft_until_it_is_discarded(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    async with running(library) as user:
        await user.burst("e", ":Bo", "escape")
        assert "Mina draft" in user.text
        await user.press("e", "f2")
        assert "名前 [Bo" in user.text
        await user.burst("ctrl+r", "right", "enter")
    assert library.get(mina.id) == mina
    assert drafts(library) == []


async def test_a_draft_of_the_released_editor_opens(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    skills = [{"name": "Cook", "value": "9"}, {"name": "", "value": "7"}]
    raw = {**plain(mina), "strength": "8", "gear": "Map\nAxe", "skills": skills}
    library.settings.set(f"draft:{mina.id}", {"raw": raw, "revision": 1})
    async with running(library) as user:
        await user.burst("e", "ctrl+s")
    assert library.get(mina.id) == replace(
        mina, strength=8, gear=("Map", "Axe"), skills={"Cook": 9}
    )
    assert drafts(library) == []


@pytest.mark.parametrize("keys", [["escape"], [":Cy", "escape"], ["ctrl+r"], [":Cy", "ctrl+s"]])
async def test_a_second_window_leaves_the_first_ones_draft(library, db_path, keys):
    library.sheets.save(Pilot("Mina"))
    with closing(Library(db_path)) as other:
        async with running(library) as first, running(other) as second:
            await second.press("e")
            await first.burst("e", ":Bo")
            await second.burst(*keys)
            assert "Bo" in [draft.raw["name"] for draft in drafts(library)]


@pytest.mark.parametrize("keys", [["ctrl+q"], ["ctrl+c"], ["escape"], ["ctrl+l", "ctrl+q"]])
async def test_a_full_disk_is_told_and_leaving_asks_first(library, keys):
    library.sheets.save(Pilot("Mina"))
    async with running(library) as user:
        await user.press("e")
        library.database.damage = StoreError("disk_full", file="x.db")
        await user.type("Bo")
        assert "only on this screen. The disk is full" in user.text
        await user.press(*keys)
        assert "Cancel" in user.text
        library.database.damage = None
        await user.press("enter", "ctrl+q")
        assert user.app._exit
    assert [draft.raw["name"] for draft in drafts(library)] == ["Bo"]


async def test_a_sheet_changed_elsewhere_is_not_overwritten_unasked(library):
    first = library.sheets.save(Pilot("Mina"))
    async with running(library) as user:
        await user.burst("e", ":Bo")
        library.sheets.save(replace(first.sheet, name="Cy"), first.revision)
        await user.burst("ctrl+s")
        assert "As stored: Cy" in user.text and "As edited: Bo" in user.text
        await user.burst("escape")
        assert library.get(first.sheet.id).name == "Cy"
        await user.burst("ctrl+s", "right", "enter")
    assert [row.name for row in library.sheets.search("")] == ["Bo"]


async def test_marks_made_during_an_edit_are_kept_with_no_question(library):
    first = library.sheets.save(Pilot("Mina"))
    async with running(library) as user:
        await user.burst("e", ":Bo")
        library.sheets.save(replace(first.sheet, condition=PilotCondition(2)), first.revision)
        await user.burst("ctrl+s")
    assert (only_sheet(library).name, only_sheet(library).spirit_left) == ("Bo", 5)
