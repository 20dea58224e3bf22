"""Stored sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from sqlalchemy import literal, or_, union_all
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, select

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.writing import plain
from sheets.kinds import KINDS, Sheet, person_of
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.soundness import ConflictError
from sheets.store.tables import (
    AbilityRow,
    ArmamentRow,
    LedgerRow,
    ModificationRow,
    PartRow,
    PilotRow,
    SheetRow,
    TrooperRow,
    WeaponRow,
    ZoidRow,
)
from sheets.store.versions import Cause, keep_version, last_revision
from sheets.text import search_key, sort_key
from sheets.wording import catalogue, fold

_TABLES: dict[str, type[SheetRow]] = {
    Zoid.kind: ZoidRow,
    Pilot.kind: PilotRow,
    Trooper.kind: TrooperRow,
}
_PIECES: dict[str, dict[str, Any]] = {
    Zoid.kind: {"parts": PartRow, "weapons": WeaponRow, "modifications": ModificationRow},
    Pilot.kind: {"abilities": AbilityRow, "ledger": LedgerRow},
    Trooper.kind: {"weapons": ArmamentRow},
}
_UNHARMED = {kind: plain(sheet("").condition) for kind, sheet in KINDS.items()}


@dataclass(frozen=True)
class Listed:
    kind: str
    id: str
    name: str
    person: str = field(default="", compare=False)
    """A zoid's pilot, or the player of a pilot or a trooper."""
    damaged: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Stored:
    sheet: Sheet
    revision: int


def new_id() -> str:
    return uuid4().hex[:12]


class SheetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def search(
        self, query: str = "", kind: str | None = None, limit: int | None = None
    ) -> list[Listed]:
        """Every word must be in the name, the kind, or the name of the pilot or the player."""
        words = search_key(query).split()
        return self._listed(lambda table: list(_holding(table, words)), kind, limit)

    def named(self, name: str, kind: str | None = None) -> list[Listed]:
        """The sheets of exactly this name; failing that, those that differ in case or width."""
        alike = self._listed(lambda table: [table.folded_name == fold(name)], kind, None)
        return [listed for listed in alike if listed.name == name] or alike

    def _listed(self, conditions: Any, kind: str | None, limit: int | None) -> list[Listed]:
        selects = (
            select_columns(
                literal(name).label("kind"),
                col(table.id),
                col(table.name),
                getattr(table, "pilot" if table is ZoidRow else "player"),
                col(table.condition),
                col(table.sort_name),
            ).where(*conditions(table))
            for name, table in _TABLES.items()
            if kind in (None, name)
        )
        query = union_all(*selects).order_by("sort_name", "id").limit(limit)
        with self._database.reading() as session:
            rows = session.connection().execute(query)
            return [
                Listed(kind, key, name, person, condition != _UNHARMED[kind])
                for kind, key, name, person, condition, _ in rows
            ]

    def get(self, sheet_id: str) -> Stored | None:
        with self._database.reading() as session:
            return read_sheet(session, sheet_id)

    def save(self, sheet: Sheet, revision: int = 0, cause: Cause = Cause.EDITED) -> Stored:
        return self.save_all([Stored(sheet, revision)], cause)[0]

    def save_all(self, sheets: Sequence[Stored], cause: Cause = Cause.EDITED) -> list[Stored]:
        """Save in one transaction. Each needs the revision that it was read at, or 0 if new."""
        with self._database.writing() as session:
            return [write_sheet(session, s.sheet, s.revision, cause) for s in sheets]

    def delete(self, sheet_id: str) -> None:
        """Move the sheet to the bin."""
        with self._database.writing() as session:
            if row := _find_row(session, sheet_id):
                keep_version(session, _sheet_of(session, row), row.revision, Cause.DELETED)
                session.delete(row)


def _holding(table: type[SheetRow], words: Sequence[str]) -> Iterator[Any]:
    kind = search_key(" ".join(catalogue()[f"kind.{table.__tablename__}"].values()))
    for word in (word for word in words if word not in kind):
        ways = [col(table.keywords).contains(word, autoescape=True)]
        if table is ZoidRow:
            found = col(PilotRow.keywords).contains(word, autoescape=True)
            by_name = col(ZoidRow.pilot).in_(select(PilotRow.name).where(found))
            ways.append(col(ZoidRow.pilot_id).in_(select(PilotRow.id).where(found)))
            ways.append(by_name & (col(ZoidRow.pilot_id) == ""))
        yield or_(*ways)


def read_sheet(session: Session, sheet_id: str) -> Stored | None:
    row = _find_row(session, sheet_id)
    return Stored(_sheet_of(session, row), row.revision) if row else None


def _find_row(session: Session, sheet_id: str) -> SheetRow | None:
    rows = (session.get(table, sheet_id) for table in _TABLES.values())
    return next(filter(None, rows), None)


def _sheet_of(session: Session, row: SheetRow) -> Sheet:
    data, kind = row.model_dump(), str(row.__tablename__)
    for key, table in _PIECES.get(kind, {}).items():
        query = select(table).where(getattr(table, f"{kind}_id") == row.id).order_by(table.position)
        data[key] = [
            {k: getattr(piece, k) for k in table.model_fields} for piece in session.exec(query)
        ]
    sheet: Sheet = adapter(KINDS[kind]).validate_python(data)
    return sheet


def _keywords(name: str, person: str) -> str:
    return search_key(f"{name} {person}")


def write_sheet(session: Session, sheet: Sheet, revision: int, cause: Cause) -> Stored:
    sheet = replace(sheet, id=sheet.id or new_id())
    present = _find_row(session, sheet.id)
    if (present.revision if present else 0) != revision:
        raise ConflictError("sheet_changed", name=sheet.name)
    if present is None:
        # A sheet restored from the bin must not reuse an earlier revision.
        revision = last_revision(session, sheet.id)
    elif (old := _sheet_of(session, present)) != sheet:
        keep_version(session, old, revision, cause)
    data = {**plain(sheet, in_full=True), "condition": plain(sheet.condition)}
    searchable: dict[str, Any] = {
        "folded_name": fold(sheet.name),
        "sort_name": sort_key(sheet.name),
        "keywords": _keywords(sheet.name, person_of(sheet)),
    }
    data |= {key: None for key, value in vars(sheet).items() if value is None}
    session.merge(_TABLES[sheet.kind](**data, **searchable, revision=revision + 1))
    session.flush()
    owner = f"{sheet.kind}_id"
    for key, table in _PIECES.get(sheet.kind, {}).items():
        session.exec(delete(table).where(getattr(table, owner) == sheet.id))
        pieces = ({**piece, owner: sheet.id, "position": n} for n, piece in enumerate(data[key]))
        session.add_all(table(**piece) for piece in pieces)
    if isinstance(sheet, Pilot):
        for zoid in session.exec(select(ZoidRow).where(ZoidRow.pilot_id == sheet.id)):
            zoid.pilot, zoid.keywords = sheet.name, _keywords(zoid.name, sheet.name)
    return Stored(sheet, revision + 1)
