import os
from pathlib import Path

from sheets.exports.formats import FORMATS
from sheets.wording import say
from tests.app.driver import running

BCDICE, CCFOLIA, JSON = "6", "4", "9"


def file_name(user):
    return user.screen.prompt.asker.fields[-1].shown


async def test_every_format_is_listed_and_has_a_file_name_of_its_own(library):
    async with running(library) as user:
        await user.press("x")
        assert all(say(f"format.{key}") in user.text for key in FORMATS)
        names = set()
        for _ in FORMATS:
            names.add(file_name(user))
            await user.press("right")
    assert len(names) == len(FORMATS)
    assert {"shield-liger.json", "shield-liger.ccfolia.json", "shield-liger.bcdice.txt"} < names


async def test_the_format_last_saved_is_offered_next_time(library):
    async with running(library) as user:
        await user.burst("x", BCDICE, "enter")
        await user.burst("x", JSON, "escape")
    async with running(library) as user:
        await user.burst("down", "x", "enter")
    saved = {path.name for path in Path().glob("*.txt")}
    assert saved == {"shield-liger.bcdice.txt", "command-wolf.bcdice.txt"}


async def test_a_click_picks_a_format_and_a_typed_name_keeps_its_stem(library):
    async with running(library) as user:
        await user.burst("x", BCDICE, "down", "down", ":v1.2.bcdice.txt", "down")
        await user.click("CCFOLIA")
        assert file_name(user) == "v1.2.ccfolia.json"
        await user.press(JSON)
        assert file_name(user) == "v1.2.json"


async def test_a_pdf_is_exported_from_a_working_folder_that_has_been_deleted(library, tmp_path):
    (gone := tmp_path / "gone").mkdir()
    os.chdir(gone)
    gone.rmdir()
    async with running(library) as user:
        await user.burst("x", "right", "up", f":{tmp_path / 'liger.pdf'}", "enter")
        await user.press("i", "enter", "escape")
    assert (tmp_path / "liger.pdf").read_bytes().startswith(b"%PDF")
