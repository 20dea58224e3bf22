"""The earlier versions of sheets. A deleted sheet's last version is its entry in the bin."""

import time
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlmodel import Session, col, delete, func, select

from sheets.files.writing import plain
from sheets.kinds import KINDS, Sheet
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.tables import PilotRow, TrooperRow, VersionRow, ZoidRow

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


def keep_version(session: Session, sheet: Sheet, revision: int, cause: Cause) -> None:
    if cause is Cause.MARKED:
        own = select(VersionRow).where(VersionRow.sheet_id == sheet.id)
        last = session.exec(own.order_by(col(VersionRow.id).desc()).limit(1)).first()
        if last and last.cause == cause and time.time() - last.until < _MARKING_SECONDS:
            return
    session.add(
        VersionRow(
            sheet_id=sheet.id,
            kind=sheet.kind,
            name=sheet.name,
            cause=cause.value,
            revision=revision,
            until=time.time(),
            data=plain(sheet),
        )
    )


def last_revision(session: Session, sheet_id: str) -> int:
    query = select(func.max(VersionRow.revision)).where(VersionRow.sheet_id == sheet_id)
    return session.exec(query).one() or 0


def _version(row: VersionRow) -> Version:
    return Version(adapter(KINDS[row.kind]).validate_python(row.data), row.until, Cause(row.cause))


class VersionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, sheet_id: str) -> list[Version]:
        """The earlier versions of a sheet, newest first."""
        query = select(VersionRow).where(VersionRow.sheet_id == sheet_id)
        with self._database.reading() as session:
            return [
                _version(row) for row in session.exec(query.order_by(col(VersionRow.id).desc()))
            ]

    def binned(self) -> list[Version]:
        last = select(func.max(VersionRow.id)).group_by(VersionRow.sheet_id)
        query = select(VersionRow).where(col(VersionRow.id).in_(last))
        for table in (ZoidRow, PilotRow, TrooperRow):
            query = query.where(col(VersionRow.sheet_id).not_in(select(table.id)))
        with self._database.reading() as session:
            return [_version(row) for row in session.exec(query)]

    def erase(self, sheet_id: str) -> None:
        with self._database.writing() as session:
            session.exec(delete(VersionRow).where(col(VersionRow.sheet_id) == sheet_id))
