"""A walk through the main screens on Textual as it comes, without the patches of `tests/app`."""

import threading
from random import Random

from app.shell import Unopened, ZoidsheetApp
from sheets.problems import UserError
from sheets.wording import language, set_language


def text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(pilot, words):
    for _ in range(200):
        if words in text(pilot.app):
            return
        await pilot.pause(0.02)
    raise AssertionError(text(pilot.app))


async def test_the_shell_is_drawn_first_and_no_early_key_is_lost(library, db_path):
    may_open = threading.Event()
    app = ZoidsheetApp(Unopened(db_path, lambda: may_open.wait(10) and library), "en")
    async with app.run_test() as pilot:
        await until(pilot, "Opening")
        await pilot.press("slash", *"molga", "enter", "c")
        may_open.set()
        await until(pilot, "The GM's own")
    assert [listed.name for listed in library.sheets.search()] == ["Molga"]


async def test_a_library_that_cannot_be_opened_ends_the_app_with_its_error(db_path):
    def fail():
        raise UserError("no_such_file", file=db_path)

    app = ZoidsheetApp(Unopened(db_path, fail))
    await app.run_async(headless=True)
    assert app.failure.code == "no_such_file"


async def test_the_language_is_known_before_the_library_opens(library, db_path):
    async with ZoidsheetApp(library).run_test() as pilot:
        await pilot.press("f2")
    set_language("en")
    ZoidsheetApp(Unopened(db_path, lambda: library))
    assert language() == "ja"


async def test_a_sheet_is_edited_and_a_battle_is_fought(library):
    async with ZoidsheetApp(library, "en", Random(1)).run_test() as pilot:
        await pilot.press("2", "e", *"Fox", "ctrl+s")
        await until(pilot, "The GM's own")
        await pilot.press("f")
        await until(pilot, "Turn 1")
        await pilot.press("d", "5", "enter")
        await pilot.pause()
    assert "Fox" in library.sheets.search()[0].name
    assert [entry.action.do for entry in library.battles.entries(library.find_battle(None))] == [
        "damage"
    ]
