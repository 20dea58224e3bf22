"""Checking a database by decoding every row, which SQLite's own integrity check does not do."""

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import text
from sqlmodel import SQLModel, select

from sheets.battles.narration import paragraph
from sheets.battles.session import Session
from sheets.library import Library
from sheets.problems import UserError
from sheets.store import codec
from sheets.store.battle_store import Header
from sheets.store.soundness import DAMAGED, StoreError
from sheets.store.tables import EntryRow

_ABOUT_THE_ROWS = (DAMAGED, "database_failed", "battle_gone", "input")
_BROKEN_LINKS = (
    "PRAGMA foreign_key_check",
    # An entry that is its own ancestor would make the walk back through the log endless.
    "SELECT id FROM entry WHERE parent >= id OR parent NOT IN (SELECT id FROM entry)",
    "SELECT id FROM battle WHERE head IS NOT NULL AND head NOT IN (SELECT id FROM entry)",
)


@contextmanager
def blaming(backup: Path) -> Iterator[None]:
    """Report a failure to read a backup's copy as damage to the backup, except disk errors."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "Pydantic serializer")  # A value of the wrong type.
            yield
    except Exception as error:  # A garbled row makes its decoder raise nearly anything.
        if isinstance(error, UserError) and error.code not in _ABOUT_THE_ROWS:
            raise
        raise StoreError(DAMAGED, file=backup) from error


def proofread(library: Library) -> None:
    with library.database.reading() as session:
        for table in SQLModel.metadata.tables.values():
            session.connection().execute(table.select()).all()
        for query in _BROKEN_LINKS:
            if session.connection().execute(text(query)).first():
                raise ValueError(query)
    for listed in library.sheets.search():
        library.sheets.get(listed.id)
        library.versions.of(listed.id)
    library.versions.binned()
    library.settings.starting_with("")
    library.maps()
    for header in library.battles.headers():
        _proofread_battle(library, codec.adapter(Header).validate_python(vars(header)))


def _proofread_battle(library: Library, header: Header) -> None:
    battle: Session[Any] = Session(library.battles, header.id)
    library.battles.setup(header)
    for unit_id in battle.state.units:
        battle.seat(unit_id)
    for entry in library.battles.entries(header):
        paragraph(battle.state, entry.events)
    # Check undone entries too, since redo brings them back.
    with library.database.reading() as session:
        for row in session.exec(select(EntryRow).where(EntryRow.battle_id == header.id)):
            codec.action_from(header.game, json.loads(row.action))
            codec.answers_from(json.loads(row.answers))
            codec.decode_events(header.game, row.events)
            if row.checkpoint is not None:
                codec.decode_state(header.game, row.checkpoint)
