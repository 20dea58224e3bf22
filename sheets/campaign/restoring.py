"""Restoring a backup over the database, even while the app is running."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sheets.campaign.proofreading import blaming, proofread
from sheets.library import Library
from sheets.store.backups import Backups, copy_database, writing_to
from sheets.store.soundness import BUSY_SECONDS, DAMAGED, StoreError, stored_revision

_GUARDED = ("battle", "document", "pilot", "trooper", "zoid")


def restore(backup: Path, database: Path) -> Path | None:
    """Restore the backup. Returns the path where the replaced database is kept, if any."""
    if not backup.is_file():
        raise StoreError("no_such_file", file=backup)
    if stored_revision(backup) is None:
        raise StoreError("empty_file", file=backup)
    with TemporaryDirectory() as folder, writing_to(database):
        upgraded = Path(folder) / "restored.db"
        copy_database(backup, upgraded)
        with blaming(backup), closing(Library(upgraded)) as library:
            proofread(library)
        kept = _set_aside(database) if database.exists() else None
        database.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(upgraded, isolation_level=None)) as source,
            closing(
                sqlite3.connect(database, timeout=BUSY_SECONDS, isolation_level=None)
            ) as target,
        ):
            _bump_revisions(source, target)
            source.backup(target)
        return kept


def _set_aside(database: Path) -> Path:
    try:
        return Backups(database).make("before-restore")
    except StoreError as error:
        if error.code != DAMAGED:
            raise
    # SQLite can neither copy a damaged file nor write over it.
    aside = database.with_name(f"{database.name}.damaged-{time.strftime('%Y-%m-%d-%H%M%S')}")
    for ending in ("", "-wal", "-shm"):
        if (file := Path(f"{database}{ending}")).exists():
            file.rename(f"{aside}{ending}")
    return aside


def _bump_revisions(restored: sqlite3.Connection, present: sqlite3.Connection) -> None:
    """Raise every revision past those in use, so that an open app cannot write over the result."""
    tables = {name for (name,) in present.execute("SELECT name FROM sqlite_master")}
    for table in tables.intersection(_GUARDED):
        (highest,) = present.execute(f"SELECT max(revision) FROM {table}").fetchone()
        restored.execute(f"UPDATE {table} SET revision = revision + ?", (highest or 0,))
