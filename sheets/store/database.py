"""Opening the database, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, event
from sqlalchemy.pool import QueuePool
from sqlmodel import Session, create_engine

from sheets.files.saving import guarding
from sheets.problems import os_cause
from sheets.store.backups import Backups
from sheets.store.snapshot import readable
from sheets.store.soundness import (
    BUSY_SECONDS,
    DAMAGED,
    REVISIONS,
    StoreError,
    check_sound,
    explained,
    stored_revision,
)

CHECKED_AT_ONCE = 16_000_000
"""The largest file, in bytes, checked on opening. A larger one is checked by its first backup."""


def _begin(connection: Connection) -> None:
    # A writer takes the lock first, so that the revision it reads stays true.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")


class Database:
    def __init__(self, path: Path, *, read_only: bool = False, check: bool = True) -> None:
        """`check` tests the file for corruption first, unless it is opened read-only."""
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
        self.damage: StoreError | None = None
        """The corruption found, if any. After that, nothing more is written."""
        self.backups = Backups(path)
        if revision and check and not read_only and path.stat().st_size <= CHECKED_AT_ONCE:
            check_sound(path)
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        event.listen(self._engine, "begin", _begin)
        self._writer = self._engine.execution_options(writing=True)
        self._thread = threading.local()
        outdated = revision != REVISIONS[-1]
        if outdated and read_only:
            raise StoreError("open_it_first", file=path)
        # Unwinds by itself if opening fails, and is otherwise kept for `close`.
        with ExitStack() as opened:
            opened.enter_context(guarding(path))
            self._file = opened.enter_context(readable(path))
            if outdated and revision and not self.is_a_copy:
                self.backups.make(f"before-{REVISIONS[-1]}")
            opened.callback(self._engine.dispose)
            if outdated:
                self._migrate()
            self._opened = opened.pop_all()

    @property
    def is_a_copy(self) -> bool:
        """Whether the file is write-protected, so that a temporary copy is being read."""
        return self._file != self.path

    def _connect(self) -> sqlite3.Connection:
        link = sqlite3.connect(
            self._file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            link.execute(f"PRAGMA {pragma}")
        link.execute(f"PRAGMA query_only = {int(self._read_only)}")
        return link

    def _migrate(self) -> None:
        # Alembic is slow to load, and rarely needed.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "sheets.store:migrations")
        with explained(self.path), self._writer.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except StoreError as error:
            self.damage = error if error.code == DAMAGED else self.damage
            raise

    def reading(self) -> AbstractContextManager[Session]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[Session]:
        """What the block writes is on the disk when it ends, or else none of it is."""
        if self.damage:
            raise self.damage
        if self.is_a_copy:
            raise StoreError("read_only", file=self.path)
        return self._transaction(writing=True)

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[Session]:
        """A transaction. A nested one joins the outer one."""
        if outer := getattr(self._thread, "session", None):
            assert outer.bind is self._writer or not writing, "A reader cannot begin to write."
            yield outer
            return
        engine = self._writer if writing else self._engine
        with self._watching(), Session(engine, expire_on_commit=False) as session:
            self._thread.session = session
            try:
                yield session
                session.commit()
            finally:
                self._thread.session = None

    def last_written(self) -> object:
        """A value that changes with each write, from any window."""
        with suppress(OSError):
            log = self._file.with_name(f"{self._file.name}-wal").stat()
            return log.st_mtime_ns, log.st_size
        return None

    def back_up_if_due(self) -> None:
        with self._watching():
            self.backups.rotate()

    def close(self) -> None:
        self._engine.dispose()
        self._opened.close()
