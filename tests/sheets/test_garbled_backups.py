"""A backup whose pages are sound but whose rows are not replaces nothing."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sheets.campaign.restoring import restore
from sheets.problems import UserError
from tests.sheets.freeze import FROZEN
from tests.sheets.samples import sample

BACKUP = Path("night.db")


@pytest.mark.parametrize(
    ("frozen", "harm"),
    [
        ("0004", "UPDATE zoid SET reaction = 'quick'"),
        ("0004", "UPDATE battle SET turn = 'late'"),
        ("0004", "UPDATE entry SET action = '{}' WHERE id = (SELECT max(id) FROM entry)"),
        ("0004", "UPDATE entry SET parent = id"),
        ("0004", "DELETE FROM setup"),
        ("0004", "DROP TABLE setting"),
        ("0003", "UPDATE setup SET state = '{'"),
        ("0004", "UPDATE sqlite_master SET sql = 'CREATE ' || x'ae' WHERE name = 'zoid'"),
    ],
)
def test_a_garbled_backup_is_refused_by_its_name(library, frozen, harm):
    library.sheets.save(sample("bird"))
    BACKUP.write_bytes((FROZEN / f"{frozen}.db").read_bytes())
    with closing(sqlite3.connect(BACKUP)) as link:
        link.executescript(f"PRAGMA writable_schema = ON; {harm}")
    with pytest.raises(UserError, match=r"^night\.db is damaged"):
        restore(BACKUP, library.database.path)
    assert [listed.name for listed in library.sheets.search()] == [sample("bird").name]


@pytest.mark.parametrize("backup", sorted(FROZEN.glob("*.db")), ids=lambda path: path.stem)
def test_every_frozen_database_restores(library, backup):
    restore(backup, library.database.path)
    assert len(library.battles.headers()) == (2 if "campaign" in backup.name else 1)
