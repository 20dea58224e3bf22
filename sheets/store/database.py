"""Opening the database, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool
from sqlmodel import Session, create_engine

from sheets.files.decoding import os_cause
from sheets.problems import UserError

REVISIONS = ("0001", "0002", "0003")
BUSY_SECONDS = 5

_CAUSES = {
    "SQLITE_FULL": "disk_full",
    "SQLITE_IOERR": "disk_failed",
    "SQLITE_READONLY": "read_only",
    "SQLITE_CANTOPEN": "read_only",
    "SQLITE_BUSY": "database_busy",
    "SQLITE_CORRUPT": "database_damaged",
    "SQLITE_NOTADB": "database_damaged",
}


class StoreError(UserError):
    """Nothing was written."""


class ConflictError(StoreError):
    """Another copy of the app has changed the same thing."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put SQLite's errors into words that say what to do."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        family = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        raise StoreError(_CAUSES.get(family, "database_failed"), file=path, cause=cause) from error


def stored_revision(path: Path) -> str | None:
    """None for a database that is new. Looks without writing, and without importing Alembic."""
    if not path.exists():
        return None
    address = f"{path.resolve().as_uri()}?mode=ro"
    with explained(path), closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)) as link:
        tables = {name for (name,) in link.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        if not {"alembic_version", "zoid"} <= tables:
            raise StoreError("not_our_database", file=path)
        revisions = [name for (name,) in link.execute("SELECT version_num FROM alembic_version")]
    if len(revisions) != 1 or revisions[0] not in REVISIONS:
        raise StoreError("database_newer", file=path)
    return str(revisions[0])


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path, self._read_only = path, read_only
        if read_only and not path.exists():
            raise StoreError("no_such_file", file=path)
        try:
            if path.is_dir():
                raise StoreError("is_a_folder", file=path)
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError("unwritable", file=path, cause=os_cause(error)) from None
        revision = stored_revision(path)
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        event.listen(self._engine, "begin", self._begin)
        self._writer = self._engine.execution_options(writing=True)
        if revision != REVISIONS[-1] and read_only:
            raise StoreError("open_it_first", file=path)
        if revision != REVISIONS[-1]:
            self._migrate()

    def _connect(self) -> sqlite3.Connection:
        link = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            link.execute(f"PRAGMA {pragma}")
        link.execute(f"PRAGMA query_only = {int(self._read_only)}")
        return link

    @staticmethod
    def _begin(connection: Connection) -> None:
        # A writer takes the lock first, so that the revision it reads is still true when it writes.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "sheets.store:migrations")
        with explained(self.path), self._writer.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with explained(self.path), Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, on disk by the time that the block ends."""
        with explained(self.path), Session(self._writer, expire_on_commit=False) as session:
            yield session
            session.commit()

    def close(self) -> None:
        self._engine.dispose()
