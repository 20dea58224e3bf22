"""Opening the database, and its transactions. SQLModel loads only for a `Session`."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from sheets.files.causes import os_cause
from sheets.files.saving import guarding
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

if TYPE_CHECKING:
    from sqlalchemy import Engine
    from sqlmodel import Session

Transaction: TypeAlias = "Session | sqlite3.Connection"

CHECKED_AT_ONCE = 16_000_000
"""The largest file, in bytes, checked on opening. A larger one is checked by its first backup."""


def link_of(transaction: Transaction) -> sqlite3.Connection:
    if isinstance(transaction, sqlite3.Connection):
        return transaction
    link = transaction.connection().connection.driver_connection
    assert isinstance(link, sqlite3.Connection)
    return link


class Database:
    def __init__(self, path: Path, *, read_only: bool = False, check: bool = True) -> None:
        """`check` looks for damage first. It is for those who will write."""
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
        self._idle: list[sqlite3.Connection] = []
        outdated = revision != REVISIONS[-1]
        if outdated and read_only:
            raise StoreError("open_it_first", file=path)
        # Unwinds by itself if opening fails, and is otherwise kept for `close`.
        with ExitStack() as opened:
            opened.enter_context(guarding(path))
            self._file = opened.enter_context(readable(path))
            if outdated and revision and not self.is_a_copy:
                self.backups.make(f"before-{REVISIONS[-1]}")
            opened.callback(self._disconnect)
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

    def _disconnect(self) -> None:
        while self._idle:
            self._idle.pop().close()
        if "_engine" in vars(self):
            self._engine.dispose()

    @cached_property
    def _engine(self) -> "Engine":
        from sheets.store.orm import engine_over

        return engine_over(self._connect)

    @cached_property
    def _writer(self) -> "Engine":
        return self._engine.execution_options(writing=True)

    def _migrate(self) -> None:
        from sheets.store.orm import migrate

        with explained(self.path):
            migrate(self._writer)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            with explained(self.path):
                yield
        except StoreError as error:
            self.damage = error if error.code == DAMAGED else self.damage
            raise

    def _check_writable(self) -> None:
        if self.damage:
            raise self.damage
        if self.is_a_copy:
            raise StoreError("read_only", file=self.path)

    @contextmanager
    def link(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction in plain SQL. What it writes is on disk when the block ends."""
        if writing:
            self._check_writable()
        with self._watching():
            try:
                link = self._idle.pop()
            except IndexError:
                link = self._connect()
            try:
                # A writer takes the lock first, so that the revision it reads stays true.
                link.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                with link:
                    yield link
            finally:
                self._idle.append(link)

    @contextmanager
    def reading(self) -> "Iterator[Session]":
        from sqlmodel import Session

        with self._watching(), Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> "Iterator[Session]":
        """One transaction, on disk by the time that the block ends."""
        from sqlmodel import Session

        self._check_writable()
        with self._watching(), Session(self._writer, expire_on_commit=False) as session:
            yield session
            session.commit()

    def back_up_if_due(self) -> None:
        with self._watching():
            self.backups.rotate()

    def close(self) -> None:
        self._disconnect()
        self._opened.close()
