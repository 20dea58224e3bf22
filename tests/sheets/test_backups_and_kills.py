"""Nothing is lost. Each test really causes its fault. ZOIDSHEET_KILLS=500 kills more often."""

import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from rules.notes import Note
from rules.zoids.gm.quick_damage import QuickDamage
from sheets.battles.session import Session
from sheets.library import Library
from sheets.store import backups
from sheets.store.soundness import REVISIONS, ConflictError, StoreError, stored_revision
from tests.command import run
from tests.sheets.freeze import FROZEN
from tests.sheets.play import store_battle
from tests.sheets.samples import sample

KILLS = int(os.environ.get("ZOIDSHEET_KILLS", "20"))


def play_until_killed(db_path, battle_id, pipe):
    try:
        session = Session(Library(db_path).battles, battle_id)
        while True:
            session.start(QuickDamage(unit="cat", amount=1))
            os.write(pipe, f"{session.entries[-1].number}\n".encode())
    finally:
        os._exit(1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_every_action_that_was_shown_survives_a_kill(db_path):
    random = Random(7)
    with closing(Library(db_path)) as library:
        battle_id = store_battle(library)
    for _ in range(KILLS):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            play_until_killed(db_path, battle_id, writing)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            first = pipe.readline()
            time.sleep(random.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            shown = int([first, *pipe][-1])
        with closing(Library(db_path)) as library:
            assert Session(library.battles, battle_id).entries[-1].number in (shown, shown + 1)
        with closing(sqlite3.connect(db_path)) as link:
            assert link.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_backup_is_made_before_a_migration(db_path):
    shutil.copyfile(FROZEN / "0001.db", db_path)
    with closing(Library(db_path)) as library:
        (backup,) = library.database.backups.listed()
        assert library.battles.headers(of_sheet=library.find("Test Cat").id)
    assert (stored_revision(backup), stored_revision(db_path)) == ("0001", REVISIONS[-1])


def test_backups_rotate_by_default_and_keep_one_of_each_recent_day(library, monkeypatch):
    monkeypatch.delenv("ZOIDSHEET_BACKUPS")
    store = library.database.backups
    by_hand = store.make("by-hand")
    for day in range(1, 15):
        for hour in (1, 2):
            old = shutil.copyfile(by_hand, store.folder / f"2001-01-{day:02}-0{hour}0000-auto.db")
            os.utime(old, (day * 100 + hour,) * 2)
    library.database.back_up_if_due()
    library.database.back_up_if_due()
    new, *old = (path.name[8:13] for path in store.listed("auto"))
    latest = ["14-02", "14-01", "13-02", "13-01"]
    assert old == [*latest, *(f"{day:02}-02" for day in range(12, 14 - backups.KEEP_DAYS + 1, -1))]
    assert new not in old and by_hand.exists()


def test_backup_and_restore_work_under_an_open_app(library):
    session = Session(library.battles, store_battle(library))
    cat = library.sheets.save(sample("cat"))
    session.start(Note(text="kept"))
    run("backup", "night.db")
    session.start(Note(text="later"))
    cat = library.sheets.save(replace(cat.sheet, name="Renamed"), cat.revision)
    assert "before-restore" in run("restore", "night.db").stdout
    for stale in (
        lambda: session.start(Note(text="lost?")),
        session.undo,
        lambda: library.sheets.save(cat.sheet, cat.revision),
    ):
        with pytest.raises(ConflictError):
            stale()
    session.reload()
    assert [entry.action.text for entry in session.entries] == ["kept"]
    run("restore", library.database.backups.listed("before-restore")[0])
    assert library.get(cat.sheet.id).name == "Renamed"


def test_a_backup_never_overwrites_and_a_wrong_file_restores_nothing(library, tmp_path):
    library.sheets.save(sample("cat"))
    (tmp_path / "notes.txt").write_text("my notes" * 99)
    assert "exists already" in run("backup", "notes.txt", status=1).stderr
    assert "is the database" in run("backup", library.database.path, "--force", status=1).stderr
    assert "notes.txt is damaged" in run("restore", "notes.txt", status=1).stderr
    assert library.find("Test Cat")


def scramble(path):
    with closing(sqlite3.connect(path)) as link:
        ((page, size),) = link.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'part'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def from_the_future(path):
    with closing(sqlite3.connect(path)) as link, link:
        link.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (scramble, "zoidsheet restore"),
        (lambda path: os.truncate(path, 10_000), "zoidsheet restore"),
        (from_the_future, "Upgrade zoidsheet"),
    ],
)
def test_a_damaged_or_newer_database_is_left_untouched_and_can_be_restored(db_path, harm, advice):
    with closing(Library(db_path)) as library:
        library.sheets.save(sample("cat"))
    run("backup", "good.db")
    harm(db_path)
    before = db_path.read_bytes()
    assert advice in run("list", status=1).stderr
    assert db_path.read_bytes() == before
    run("restore", "good.db")
    assert "Test Cat" in run("list").stdout


def test_once_damage_is_met_nothing_more_is_written(db_path, monkeypatch):
    with closing(Library(db_path)) as library:
        cat = library.sheets.save(sample("cat")).sheet
    scramble(db_path)
    monkeypatch.setattr("sheets.store.database.CHECKED_AT_ONCE", 0)
    with closing(Library(db_path)) as library:
        for step in (lambda: library.get(cat.id), lambda: library.settings.set("theme", "x")):
            with pytest.raises(StoreError, match="damaged"):
                step()
