"""Checking a database file's origin, integrity and version, and explaining SQLite's errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sheets.problems import UserError
from sheets.store.snapshot import readable

REVISIONS = tuple(f"{number:04}" for number in range(1, 14))
BUSY_SECONDS = 5
DAMAGED = "database_damaged"

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"
_CAUSES = {
    "SQLITE_FULL": "disk_full",
    "SQLITE_IOERR": "disk_failed",
    "SQLITE_READONLY": "read_only",
    "SQLITE_CANTOPEN": "read_only",
    "SQLITE_BUSY": "database_busy",
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_NOTADB": DAMAGED,
}


class StoreError(UserError):
    """A database operation failed, and nothing was written."""


class ConflictError(StoreError):
    """Another copy of the app has changed the same thing."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put SQLite's errors into words that say what to do."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps it.
        if not isinstance(cause, sqlite3.Error):
            raise
        family = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        raise StoreError(_CAUSES.get(family, "database_failed"), file=path, cause=cause) from error


def sqlite_address(path: Path) -> str:
    # SQLite refuses a host, so a Windows share goes in the path: file:////server/share.
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


@contextmanager
def looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path), readable(path) as file:
        # Only a read-write connection removes the -wal and -shm files that it creates.
        # If they already exist, open read-only, so as not to merge them into a damaged file.
        tidies = not Path(f"{file.resolve()}-wal").exists()
        address = f"{sqlite_address(file.resolve())}?mode={'rw' if tidies else 'ro'}"
        with closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)) as link:
            yield link


def _tables(link: sqlite3.Connection, path: Path) -> set[str]:
    try:
        return {name for (name,) in link.execute(_TABLES)}
    except UnicodeDecodeError:  # SQLite's complaint quotes the garbled schema.
        raise StoreError(DAMAGED, file=path) from None


def check_sound(path: Path) -> None:
    with looking_at(path) as link:
        tables = _tables(link, path)
        # Revision 0007 has a full-text table, which SQLite 3.44 wrongly finds damaged.
        parts = [f"'{name}'" for name in tables if name.isidentifier() and name != "gram"]
        for part in parts if "gram" in tables else ["1"]:
            if (verdict := link.execute(f"PRAGMA quick_check({part})").fetchone()[0]) != "ok":
                raise StoreError(DAMAGED, file=path, cause=verdict)


def stored_revision(path: Path) -> str | None:
    """The schema revision, or None for a new database. It neither writes nor loads Alembic."""
    if not path.exists():
        return None
    with looking_at(path) as link:
        tables = _tables(link, path)
        if not tables:
            return None
        if not {"alembic_version", "zoid"} <= tables:
            raise StoreError("not_our_database", file=path)
        revisions = [name for (name,) in link.execute("SELECT version_num FROM alembic_version")]
    if len(revisions) != 1 or revisions[0] not in REVISIONS:
        raise StoreError("database_newer", file=path)
    return str(revisions[0])
