from dataclasses import replace

from app.editor.drafts import Draft, DraftKeeper, drafts
from rules.zoids.pilot import Pilot, PilotCondition
from rules.zoids.zoid import Condition, PartDamage
from sheets.library import Library
from tests.app.battles import fill
from tests.app.driver import LARGE, running, until
from tests.sheets.samples import sample


def stored(library, *sheets):
    return [library.sheets.save(sheet).sheet for sheet in sheets]


def names(library):
    return [row.name for row in library.sheets.search("")]


async def test_search_narrows_the_list_and_previews_the_first_match(library):
    async with running(library, LARGE) as user:
        await user.burst("/", ":ｗｏｌｆ")
        await until(user, lambda: "Shield Liger" not in user.text)
        assert user.sheet.name == "Command Wolf"
        assert "Shield Liger" not in user.text
        assert "Ratings" in user.text
        await user.type("x")
        assert "Nothing matches" in user.text
        await user.press("enter", "e", "c", "X", "x", "space")
        assert len(user.app.screen_stack) == 2
        await user.press("escape")
        assert "Shield Liger" in user.text


async def test_duplicate_makes_a_separate_sheet(library):
    (mina,) = stored(library, Pilot("Mina", piloting=9))
    async with running(library) as user:
        await user.press("c")
        copy = user.sheet
    assert copy.id != mina.id
    assert copy == replace(mina, id=copy.id, name="Mina (copy)")
    assert library.get(mina.id) == mina


async def test_delete_asks_first_and_leaves_the_cursor_nearby(library):
    *_, last = stored(library, Pilot("Ann"), Pilot("Bo"), Pilot("[/]Cy[b]"), Pilot("Di"))
    DraftKeeper(library, None).keep(Draft({"id": last.id}, 1))
    async with running(library) as user:
        await user.press("X")
        assert 'Move "[/]Cy[b]" to the bin?' in user.text
        await user.press("enter")
        assert len(names(library)) == 4
        await user.burst("X", "right", "enter", "down", "down", "X", "right", "enter")
        assert names(library) == ["Ann", "Bo"]
        assert user.sheet.name == "Bo"
    assert drafts(library) == []


async def test_a_starter_cannot_be_deleted(library):
    async with running(library) as user:
        await user.press("X")
        assert "cannot be deleted" in user.text
        assert user.sheet.name == "Shield Liger"


async def test_sheets_of_one_name_are_told_apart(library):
    stored(library, Pilot("Mina", player="Aki"), Pilot("Mina", player="Ben"))
    async with running(library) as user:
        listed = " ".join(line[:28] for line in user.lines)
        assert "Mina  Aki" in listed
        assert "Mina  Ben" in listed


async def test_marks_are_counted_and_escape_clears_them(library):
    async with running(library) as user:
        await user.press("space", "space")
        assert "2 marked" in user.text
        assert "* Command Wolf" in user.text
        await user.press("escape")
        assert "marked" not in user.text
        assert "* Command Wolf" not in user.text


async def test_language_and_theme_are_remembered(library, db_path):
    async with running(library) as user:
        await user.press("f2", "f3")
        assert "シールドライガー" in user.text
    reopened = Library(db_path)
    async with running(reopened, language=None) as user:
        assert "サンプル 18" in user.text
        assert not user.app.current_theme.dark
        await user.press("ｎ")
        assert "新しいシート" in user.text
    reopened.close()


async def test_enter_or_a_double_click_opens_the_sheet_and_one_click_previews(library):
    async with running(library) as user:
        await user.click("Molga")
        assert user.sheet.name == "Molga"
        await user.click("Godos", times=2)
        assert user.screen.live.sheet.name == "Godos"
        await user.burst("escape", "up", "enter")
        assert user.screen.live.sheet.name == "Gojulas"


def worn_pair(library):
    (mina,) = stored(library, Pilot("Mina", player="Aki", condition=PilotCondition(2)))
    cat = replace(sample("cat"), name="Tom", pilot="Mina", pilot_id=mina.id)
    harm = Condition({cat.body.id: PartDamage(3)})
    return mina, *stored(library, replace(cat, condition=harm), replace(cat, id="", name="Whole"))


async def test_the_roster_and_a_line_up_show_people_and_damage(library):
    worn_pair(library)
    async with running(library, LARGE) as user:
        listed = [" ".join(line[1:40].split()) for line in user.lines]
        assert {"> Tom damaged Mina", "Whole Mina", "Mina worn Aki"} <= set(listed)
        await user.burst("3", "n", "p")
        assert "Blue Tom Mina / Aki worn, real dice" in user.text


async def test_marked_sheets_are_repaired_together(library):
    mina, tom, whole = worn_pair(library)
    async with running(library) as user:
        await user.press("space", "space", "space", "R")
        await fill(user, repair="free")
        await user.press("enter", "enter")
        assert "damaged" not in user.text
    assert library.get(tom.id).condition == Condition()
    assert library.get(mina.id).spirit_left == 7
    assert library.sheets.get(whole.id).revision == 1


async def test_a_pilot_recovers_and_is_not_repaired(library):
    stored(library, Pilot("ミナ", condition=PilotCondition(2)))
    async with running(library, language="ja") as user:
        await user.press("R")
        assert "ミナの回復" in user.text
        await user.press("enter", "enter", "h")
        assert "回復前" in user.text


async def test_a_copy_of_a_starter_leaves_its_note_behind(library):
    async with running(library) as user:
        assert "Starter sheet" in user.sheet.notes
        await user.press("c")
        assert user.sheet.notes == ""
