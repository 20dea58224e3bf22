from dataclasses import replace

from rich.cells import cell_len

from app.editors.drafts import drafts
from app.editors.lines import FieldLine
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Part, PartKind, Weapon, Zoid
from sheets.wording import say
from tests.app.driver import LARGE, running

# Few parts, because an editor's cost is in its number of fields.
CUB = Zoid(
    "Cub",
    attack=8,
    parts=(Part("Body", PartKind.BODY, id="body"), Part("Head", PartKind.HEAD, id="head")),
    weapons=(Weapon("Fang", part="Head", id="fang"),),
)


def only_sheet(library):
    (row,) = library.sheets.search("")
    return library.get(row.id)


def cells(user):
    return [cell for line in user.screen.query(FieldLine) for cell in line.cells]


async def fill(user, key, text, number=0):
    """Type over the field with this key."""
    user.screen.set_focus([cell.control for cell in cells(user) if cell.key == key][number])
    await user.burst(f":{text}")


def line_under(user, words):
    return user.lines[next(y for y, line in enumerate(user.lines) if words in line) + 1]


async def test_a_zoid_from_a_body_plan_with_every_key_typed_ahead(library):
    async with running(library) as user:
        await user.burst("n", ":serp", "enter", ":[/]Asp", "tab", "tab", "l", "ctrl+s")
        assert 'Saved "[/]Asp"' in user.text
        assert user.screen.sheet.name == "[/]Asp"
    zoid = only_sheet(library)
    assert (zoid.name, zoid.size) == ("[/]Asp", "large")
    assert zoid.parts_of(PartKind.BODY)
    assert not zoid.parts_of(PartKind.LEG)


async def test_a_sheet_from_a_starter_leaves_the_starter_alone(library):
    ace = library.find("Ace")
    async with running(library) as user:
        await user.burst("n", ":ace", "enter", ":Mina", "ctrl+s")
    mina = only_sheet(library)
    assert mina == replace(ace, id=mina.id, name="Mina")
    assert library.get(ace.id) == ace


async def test_a_new_pilot_needs_a_name_but_is_not_scolded_at_once(library):
    async with running(library, LARGE) as user:
        await user.press("n", "enter")
        assert "Required" not in user.text
        await user.press("ctrl+s")
        assert "! Name: Required." in user.text
        await user.burst(":Bo", "enter", ":Al", "enter", "8")
        assert "Strength +5" in user.text
        await user.click("Add a skill")
        await user.burst(":Cook", "enter", "9", "enter", "tab", ":Map", "enter", ":Axe", "ctrl+s")
    pilot = only_sheet(library)
    assert pilot == Pilot("Bo", pilot.id, "Al", 8, skills={"Cook": 9}, gear=("Map", "Axe"))


async def test_targets_follow_the_typing_and_a_weapon_follows_its_part(library):
    cub = library.sheets.save(CUB).sheet
    async with running(library) as user:
        await user.press("enter")
        assert "Attack 7 = (8+7)/2" in user.text
        await fill(user, "attack", "11")
        assert "Attack 9 = (11+7)/2" in user.text
        mina = library.sheets.save(Pilot("[b]Mina", piloting=9)).sheet
        await user.click("none")
        await user.press("enter")
        assert "Attack 10 = (11+9)/2" in user.text
        await fill(user, "name", "Jaw", 2)
        await user.burst(*["enter"] * 5, "ctrl+s")  # Through the row, and past its Remove.
    edited = library.get(cub.id)
    assert (edited.attack, edited.pilot_id) == (11, mina.id)
    assert [part.name for part in edited.parts] == ["Body", "Jaw"]
    assert edited.weapons[0].part == "Jaw"


async def test_all_errors_show_at_once_under_their_fields_and_a_warning_saves(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    async with running(library) as user:
        await user.press("e")
        await fill(user, "strength", "x")
        await fill(user, "spirit", "-1")
        await fill(user, "piloting", "20")
        await user.press("ctrl+s")
        assert '! Strength: "x" is not a whole number.' in line_under(user, "Strength")
        assert "! Spirit: Must be from 0" in line_under(user, "Spirit")
        assert "? Piloting: Unusual" in line_under(user, "Piloting")
        assert "2 errors 1 warning" in user.text
        assert library.get(mina.id) == mina
        await user.type("８")  # Saving has put the cursor on the first error.
        await fill(user, "spirit", "6")
        await user.press("ctrl+s")
    assert library.get(mina.id) == replace(mina, strength=8, spirit=6, piloting=20)


async def test_removing_a_part_flags_its_weapon_and_japanese_labels_fit(library):
    cub = library.sheets.save(CUB).sheet
    async with running(library, (80, 50), "ja") as user:
        await user.press("e")
        for cell in cells(user):
            assert cell.control.region.right <= 80
            assert not cell.label_width or cell_len(cell.title) <= cell.label_width
        assert "~" not in user.text
        await fill(user, "core", "9", 1)
        await user.burst("tab", "enter", "ctrl+s")
        assert say("ui.mend_errors") in user.text
        assert "! 部位: 入力が必要です。" in line_under(user, "Fang")
    assert library.get(cub.id) == cub


async def test_a_new_sheet_survives_quitting_even_with_errors(library):
    async with running(library) as user:
        await user.burst("n", "enter", ":[/]Bo", "enter", "enter", "x")
    async with running(library) as user:
        await user.press("n")
        assert "[/]Bo unfinished draft" in user.text
        await user.press("enter")
        assert '"x" is not a whole number' in user.text
        await user.burst("ctrl+s", "9", "ctrl+s")
    assert (only_sheet(library).name, only_sheet(library).strength) == ("[/]Bo", 9)
    assert drafts(library.settings) == {}


async def test_closing_keeps_a_draft_until_it_is_discarded(library):
    mina = library.sheets.save(Pilot("Mina")).sheet
    async with running(library) as user:
        await user.burst("e", ":Bo", "escape")
        assert "Mina draft" in user.text
        await user.press("e", "f2")
        assert "名前 Bo" in user.text
        await user.burst("ctrl+r", "right", "enter")
    assert library.get(mina.id) == mina
    assert drafts(library.settings) == {}


async def test_a_sheet_changed_elsewhere_is_not_overwritten_unasked(library):
    first = library.sheets.save(Pilot("Mina"))
    async with running(library) as user:
        await user.burst("e", ":Bo")
        library.sheets.save(replace(first.sheet, name="Cy"), first.revision)
        await user.burst("ctrl+s", "right", "enter")
    assert [row.name for row in library.sheets.search("")] == ["Bo", "Cy"]


async def test_tick_boxes_wrap_anew_when_the_terminal_is_resized(library):
    library.sheets.save(CUB)
    async with running(library, (200, 60)) as user:
        await user.press("e")
        (tags,) = (cell.control for cell in cells(user) if cell.key == "tags")
        wide = tags.size.height
        await user.pilot.resize_terminal(80, 60)
        await user.pilot.pause()
        assert tags.size.height > wide
        assert all(f"]{label}" in user.text for _, label in tags.options)
