"""Backups, made through SQLite's backup API so that they are consistent while the app writes."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sheets.files.saving import guarding, replacing, sweep_scratch_files
from sheets.problems import os_cause
from sheets.store.soundness import StoreError, check_sound, explained, looking_at
from sheets.text import unused

INTERVAL_SECONDS = 30 * 60
KEEP_LATEST, KEEP_DAYS = 5, 10
_ROTATING = "auto"


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        with explained(path):
            yield
    except OSError as error:
        raise StoreError("unwritable", file=path, cause=os_cause(error)) from None


def copy_database(source: Path, target: Path, *, overwrite: bool = False) -> None:
    """Copy a database to a single file, which appears only once it is complete."""
    check_sound(source)
    with (
        writing_to(target),
        guarding(source),
        replacing(target, overwrite=overwrite) as scratch,
        looking_at(source) as link,
        explained(target),
        closing(sqlite3.connect(scratch)) as copy,
    ):
        link.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = database.with_name(f"{database.name}.backups")

    def listed(self, label: str = "") -> list[Path]:
        """The backup files with this label in their names, newest first."""
        with writing_to(self.folder):
            found = (path for path in self.folder.glob("*.db") if label in path.name)
            return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)

    def make(self, label: str) -> Path:
        taken = {path.stem for path in self.listed()}
        target = self.folder / f"{unused(time.strftime(f'%Y-%m-%d-%H%M%S-{label}'), taken)}.db"
        copy_database(self._database, target)
        return target

    def rotate(self) -> None:
        """Make a backup if one is due. Keep the newest few, and the last of each recent day."""
        with writing_to(self.folder):
            sweep_scratch_files(self.folder)
        earlier = self.listed(_ROTATING)
        fresh = earlier and 0 <= time.time() - earlier[0].stat().st_mtime < INTERVAL_SECONDS
        if fresh or os.environ.get("ZOIDSHEET_BACKUPS") == "0":
            return
        rotating = [self.make(_ROTATING), *earlier]
        last_of_day = {path.name[:10]: path for path in reversed(rotating)}
        kept = {*rotating[:KEEP_LATEST], *list(last_of_day.values())[-KEEP_DAYS:]}
        with writing_to(self.folder):
            for path in set(rotating) - kept:
                path.unlink(missing_ok=True)
