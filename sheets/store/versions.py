"""The earlier versions of sheets. A deleted sheet's last version is its entry in the bin."""

import json
import time
from dataclasses import dataclass
from enum import StrEnum, auto

from sheets.files.writing import plain
from sheets.kinds import KINDS, Sheet
from sheets.store.adapters import adapter
from sheets.store.database import Database, Transaction, link_of

_MARKING_SECONDS = 3600
"""Marks made on a sheet within this time share one version, so that they do not bury the rest."""


class Cause(StrEnum):
    """Why a version was replaced."""

    EDITED = auto()
    IMPORTED = auto()
    BATTLE = auto()
    REPAIRED = auto()
    RESTORED = auto()
    DELETED = auto()
    MARKED = auto()
    WORKSHOP = auto()


@dataclass(frozen=True)
class Version:
    sheet: Sheet
    until: float
    cause: Cause


def keep_version(session: Transaction, sheet: Sheet, revision: int, cause: Cause) -> None:
    link = link_of(session)
    if cause is Cause.MARKED:
        latest = "SELECT cause, until FROM version WHERE sheet_id = ? ORDER BY id DESC LIMIT 1"
        for why, until in link.execute(latest, (sheet.id,)).fetchall():
            if why == cause and time.time() - until < _MARKING_SECONDS:
                return
    link.execute(
        "INSERT INTO version (sheet_id, kind, name, cause, revision, until, data) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (sheet.id, sheet.kind, sheet.name, cause, revision, time.time(), json.dumps(plain(sheet))),
    )


def last_revision(session: Transaction, sheet_id: str) -> int:
    query = "SELECT max(revision) FROM version WHERE sheet_id = ?"
    return link_of(session).execute(query, (sheet_id,)).fetchone()[0] or 0


class VersionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, sheet_id: str) -> list[Version]:
        """The earlier versions of a sheet, newest first."""
        return self._where("sheet_id = ? ORDER BY id DESC", sheet_id)

    def binned(self) -> list[Version]:
        gone = " AND ".join(f"sheet_id NOT IN (SELECT id FROM {kind})" for kind in KINDS)
        return self._where(f"id IN (SELECT max(id) FROM version GROUP BY sheet_id) AND {gone}")

    def _where(self, condition: str, *values: str) -> list[Version]:
        query = f"SELECT kind, data, until, cause FROM version WHERE {condition}"
        with self._database.link() as link:
            return [
                Version(adapter(KINDS[kind]).validate_python(json.loads(data)), until, Cause(cause))
                for kind, data, until, cause in link.execute(query, values)
            ]

    def erase(self, sheet_id: str) -> None:
        with self._database.link(writing=True) as link:
            link.execute("DELETE FROM version WHERE sheet_id = ?", (sheet_id,))
