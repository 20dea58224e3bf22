"""The earlier versions of sheets. A deleted sheet's last version is its entry in the bin."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from sqlmodel import col, delete, func, select
from sqlmodel.sql.expression import SelectOfScalar

from sheets.files.writing import plain
from sheets.ids import with_row_ids
from sheets.kinds import KINDS, Sheet
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.tables import SHEET_ROWS, ExchangeRow, VersionRow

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


class VersionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, sheet: Sheet, revision: int, cause: Cause, when: float = 0) -> None:
        """Sheets that change together are given the same time."""
        with self._database.writing() as session:
            if cause is Cause.MARKED:
                latest = session.exec(_newest_first(sheet.id).limit(1)).first()
                if (
                    latest
                    and latest.cause == cause
                    and time.time() - latest.until < _MARKING_SECONDS
                ):
                    return
            named: dict[str, Any] = {"sheet_id": sheet.id, "kind": sheet.kind, "name": sheet.name}
            data, now = plain(sheet), when or time.time()
            session.add(VersionRow(**named, cause=cause, revision=revision, until=now, data=data))

    def of(self, sheet_id: str, most: int | None = None) -> list[Version]:
        """The earlier versions of a sheet, newest first."""
        return self._read(_newest_first(sheet_id).limit(most))

    def at(self, sheet_id: str, revision: int) -> Sheet | None:
        """The design that the sheet had at this revision, unless it has it still."""
        since = select(VersionRow).where(
            VersionRow.sheet_id == sheet_id, VersionRow.revision >= revision
        )
        return next(
            (v.sheet for v in self._read(since.order_by(col(VersionRow.id)).limit(1))), None
        )

    def replaced_at(self, when: float) -> list[Version]:
        return self._read(select(VersionRow).where(VersionRow.until == when))

    def binned(self) -> list[Version]:
        last = select(func.max(VersionRow.id)).group_by(VersionRow.sheet_id)
        gone = (col(VersionRow.sheet_id).not_in(select(row.id)) for row in SHEET_ROWS.values())
        return self._read(select(VersionRow).where(col(VersionRow.id).in_(last), *gone))

    def _read(self, query: SelectOfScalar[VersionRow]) -> list[Version]:
        with self._database.reading() as session:
            return [
                Version(
                    with_row_ids(adapter(KINDS[row.kind]).validate_python(row.data)),
                    row.until,
                    Cause(row.cause),
                )
                for row in session.exec(query)
            ]

    def last_revisions(self, sheet_ids: Iterable[str]) -> dict[str, int]:
        query = select(VersionRow.sheet_id, func.max(VersionRow.revision))
        query = query.where(col(VersionRow.sheet_id).in_(sheet_ids)).group_by(VersionRow.sheet_id)
        with self._database.reading() as session:
            return dict(session.exec(query).all())

    def erase(self, sheet_id: str) -> None:
        with self._database.writing() as session:
            for table in (VersionRow, ExchangeRow):
                session.exec(delete(table).where(col(table.sheet_id) == sheet_id))


def _newest_first(sheet_id: str) -> SelectOfScalar[VersionRow]:
    query = select(VersionRow).where(VersionRow.sheet_id == sheet_id)
    return query.order_by(col(VersionRow.id).desc())
