"""What the screens do when the disk refuses, or another copy of the app gets there first."""

import os
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import count

import pytest
from sqlalchemy import event

from app.ui.prompts.base import Key
from rules.notes import Note
from sheets.battles.session import Session
from sheets.library import Library
from sheets.problems import UserError
from tests.app.battles import fighting, question, steps
from tests.app.driver import running
from tests.sheets.play import TYPED
from tests.sheets.samples import sample

NOBODY = 65534


@contextmanager
def full_disk(library):
    """A real SQLITE_FULL: the file may not grow, and its free room is used up."""
    engine = library.database._engine

    def limit(link, _):
        link.execute("PRAGMA max_page_count = 1")

    engine.dispose()
    event.listen(engine, "connect", limit)
    with suppress(UserError):
        for number in count():
            library.settings.set(f"filling {number}", "x" * 2000)
    yield
    event.remove(engine, "connect", limit)
    engine.dispose()


@contextmanager
def read_only_folder(library):
    """Permissions do not bind root, so root steps down for the while."""
    path, as_root = library.database.path, os.geteuid() == 0
    library.database.close()
    path.chmod(0o444)
    path.parent.chmod(0o555)
    if as_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if as_root:
            os.seteuid(0)
        path.parent.chmod(0o700)
        path.chmod(0o644)
        library.database.close()


posix = pytest.mark.skipif(not hasattr(os, "geteuid"), reason="needs POSIX permissions")


@pytest.mark.parametrize(
    ("fault", "message"),
    [(full_disk, "The disk is full"), pytest.param(read_only_folder, "is read-only", marks=posix)],
)
async def test_an_edit_stays_on_the_screen_until_it_can_be_saved(library, fault, message):
    library.sheets.save(replace(sample("ace"), notes="A long story. " * 1000))
    async with running(library) as user:
        await user.burst("e", ":Mina")
        with fault(library):
            user.screen.press(Key("ctrl+s"))
        await user.pilot.pause()
        assert message in user.text and "Mina" in user.text
        await user.press("ctrl+s")
    assert library.find("Mina").notes.startswith("A long story.")


@posix
async def test_a_typed_roll_stays_until_it_can_be_saved(library):
    async with fighting(library, cat=TYPED) as user:
        await user.burst("a", "enter", ":11")
        with read_only_folder(user.app.library):
            user.screen.press(Key("enter"))
        assert "is read-only" in user.text and "[11 ]" in user.text
        assert (question(user), steps(user)) == ("cat.attack", [])
        await user.press("enter")
        assert steps(user) == ["melee"]


async def test_two_copies_do_not_overwrite_each_others_battle(library):
    async with fighting(library, faces="66 66") as user:
        Session(library.battles, user.screen.play.header.id).start(Note(text="theirs"))
        await user.press("a", "enter")
        assert "Another window has changed this battle" in user.text and "theirs" in user.text
        await user.press("a", "enter")
        assert steps(user) == ["note", "melee"]


async def test_two_copies_do_not_overwrite_each_others_sheet(library):
    ace = library.sheets.save(sample("ace"))
    async with running(library) as user:
        await user.burst("e", ":Mine")
        with closing(Library(library.database.path)) as other:
            other.sheets.save(replace(ace.sheet, dodge=3), ace.revision)
        await user.press("ctrl+s")
    assert library.get(ace.sheet.id) == replace(ace.sheet, name="Mine", dodge=3)
