"""Stored sheets."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import sqlalchemy
from pydantic_core import to_jsonable_python
from sqlalchemy import bindparam, inspect, literal, union_all
from sqlmodel import Session, col, delete, func, insert, or_, select

from rules.frozen import replace
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Size
from sheets.files.progress import counted
from sheets.files.reading import hints_of
from sheets.files.writing import check_readable
from sheets.ids import are_identical, new_id, with_row_ids
from sheets.kinds import KINDS, Sheet, person_of
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.soundness import ConflictError
from sheets.store.tables import (
    SHEET_ROWS,
    ModificationRow,
    PilotRow,
    TrooperRow,
    WeaponRow,
    ZoidRow,
)
from sheets.store.versions import Cause, VersionStore
from sheets.text import search_key, sort_key
from sheets.wording import fold, translations

_AT_A_TIME = 500
_MOST_WORDS = 20


@dataclass(frozen=True)
class Stored:
    sheet: Sheet
    revision: int


@dataclass(frozen=True)
class Listed:
    kind: str
    id: str
    name: str
    person: str = field(default="", compare=False)
    """A zoid's pilot, or the player of a pilot or a trooper."""
    damaged: bool = field(default=False, compare=False)


class SheetStore:
    def __init__(self, database: Database) -> None:
        self._database, self._versions = database, VersionStore(database)

    def search(
        self, query: str = "", kind: str | None = None, limit: int | None = None
    ) -> list[Listed]:
        """Every word must be in the name, the kind, or the name of the pilot or the player."""
        words = list(dict.fromkeys(search_key(query).split()))[:_MOST_WORDS]
        wanted = {own: _besides_its_kind(words, own) for own in KINDS if kind in (None, own)}
        values = {f"{own}{n}": word for own in wanted for n, word in enumerate(wanted[own])}
        query_for = _search(tuple((own, len(words)) for own, words in wanted.items()))
        return self._listed(query_for, **values, most=-1 if limit is None else limit)

    def named(self, name: str, kind: str | None = None) -> list[Listed]:
        """The sheets of exactly this name; failing that, those that differ in case or width."""
        alike = self._listed(_named(kind), name=fold(name))
        return [listed for listed in alike if listed.name == name] or alike

    def party(self, most: int) -> list[Listed]:
        """The sheets that name a player, and the zoids of those pilots."""
        return self._listed(_party(), most=most)

    def flown_by(self, pilot: Pilot) -> dict[str, Size]:
        """The sizes of the pilot's zoids, by id."""
        by_name = (col(ZoidRow.pilot_id) == "") & (col(ZoidRow.pilot) == pilot.name)
        own = by_name | (col(ZoidRow.pilot_id) == (pilot.id or None))
        with self._database.reading() as session:
            rows = session.exec(select(ZoidRow.id, ZoidRow.size).where(own).order_by(ZoidRow.name))
            return {key: Size(size) for key, size in rows}

    def owners_of(self, item_ids: Collection[str]) -> set[str]:
        """The ids of the zoids that have a weapon or a modification with one of these ids."""
        tables: tuple[Any, ...] = WeaponRow, ModificationRow
        queries = (select(own.zoid_id).where(col(own.id).in_(item_ids)) for own in tables)
        with self._database.reading() as session:
            return {key for query in queries for key in session.exec(query)}

    def _listed(self, query: Any, **values: object) -> list[Listed]:
        with self._database.reading() as session:
            return [
                Listed(kind, key, name, person, _is_damaged(kind, condition))
                for kind, key, name, person, condition, _ in session.connection().execute(
                    query, values
                )
            ]

    def get(self, sheet_id: str) -> Stored | None:
        with self._database.reading() as session:
            for (kind,) in session.connection().execute(_kind_by_id(), {"id": sheet_id}).all():
                row = session.get_one(SHEET_ROWS[kind], sheet_id)
                data = {name: getattr(row, name) for name in hints_of(KINDS[kind])}
                data |= {name: list(map(vars, data[name])) for name in _lists(kind)}
                return Stored(adapter(KINDS[kind]).validate_python(data), row.revision)
        return None

    def latest(self, sheet_id: str) -> Stored | None:
        """The stored sheet, or else the one in the bin, which saving brings back."""
        with self._database.reading():
            if found := self.get(sheet_id):
                return found
            return next((Stored(v.sheet, 0) for v in self._versions.of(sheet_id, 1)), None)

    def save(self, sheet: Sheet, revision: int = 0, cause: Cause = Cause.EDITED) -> Stored:
        return self.save_all([Stored(sheet, revision)], cause)[0]

    def save_all(
        self, sheets: Sequence[Stored], cause: Cause = Cause.EDITED, when: float = 0
    ) -> list[Stored]:
        """Save in one transaction. Each needs the revision that it was read at, or 0 if new."""
        saved, when = list[Stored](), when or time.time()
        with self._database.writing() as session:
            remaining = iter(counted("storing", sheets))
            while some := list(islice(remaining, _AT_A_TIME)):
                saved += self._write(session, some, cause, when)
            _label_zoids(session, [s.sheet.id for s in saved])
        return saved

    def _write(
        self, session: Session, sheets: Sequence[Stored], cause: Cause, when: float
    ) -> list[Stored]:
        ids = [given.sheet.id for given in sheets if given.sheet.id]
        # A sheet restored from the bin must not reuse an earlier revision.
        earlier, saved = self._versions.last_revisions(ids), dict[str, Stored]()
        for given in sheets:
            sheet = with_row_ids(replace(given.sheet, id=given.sheet.id or new_id()))
            check_readable(sheet)
            present = self.get(sheet.id) if given.sheet.id else None
            if (present.revision if present else 0) != given.revision or sheet.id in saved:
                raise ConflictError("sheet_changed", name=sheet.name)
            if present and not are_identical(present.sheet, sheet):
                self._versions.keep(present.sheet, present.revision, cause, when)
            if present and present.sheet.name != sheet.name:
                self._link_zoids(session, present.sheet)
            if present:
                _delete(session, present.sheet)
            saved[sheet.id] = Stored(sheet, (given.revision or earlier.get(sheet.id, 0)) + 1)
        by_table = defaultdict[Any, list[dict[str, Any]]](list)
        for table, values in (row for stored in saved.values() for row in _rows(stored)):
            by_table[table].append(values)
        for table, rows in by_table.items():
            session.connection().execute(insert(table), rows)
        session.flush()
        session.expire_all()
        return list(saved.values())

    def delete(self, sheet_id: str) -> None:
        """Move the sheet to the bin."""
        with self._database.writing() as session:
            if present := self.get(sheet_id):
                self._versions.keep(present.sheet, present.revision, Cause.DELETED)
                self._link_zoids(session, present.sheet)
                _delete(session, present.sheet)

    def _link_zoids(self, session: Session, sheet: Sheet) -> None:
        """Zoids that only name this pilot get its id, before a namesake can take its place."""
        if isinstance(sheet, Pilot) and len(self.named(sheet.name, Pilot.kind)) == 1:
            unlinked = select(ZoidRow).where(ZoidRow.pilot_id == "", ZoidRow.pilot != "")
            for zoid in session.exec(unlinked).all():
                if fold(zoid.pilot) == fold(sheet.name):
                    zoid.pilot_id = sheet.id
            session.flush()


@cache
def _lists(kind: str) -> dict[str, Any]:
    """The sheet's fields that are lists of rows, each with its table."""
    return {
        own.key: own.mapper.class_ for own in inspect(SHEET_ROWS[kind], raiseerr=True).relationships
    }


def _rows(stored: Stored) -> Iterator[tuple[Any, dict[str, Any]]]:
    sheet, data = stored.sheet, to_jsonable_python(stored.sheet)
    lists = {name: data.pop(name) for name in _lists(sheet.kind)}
    keys = {"folded_name": fold(sheet.name), "sort_name": sort_key(sheet.name)}
    keys["keywords"] = search_key(f"{sheet.name} {person_of(sheet)}")
    yield SHEET_ROWS[sheet.kind], {**data, **keys, "revision": stored.revision}
    for name, table in _lists(sheet.kind).items():
        for position, row in enumerate(lists[name]):
            yield table, {**row, f"{sheet.kind}_id": sheet.id, "position": position}


def _delete(session: Session, sheet: Sheet) -> None:
    table = SHEET_ROWS[sheet.kind]
    session.exec(delete(table).where(col(table.id) == sheet.id))


def _label_zoids(session: Session, saved: Sequence[str]) -> None:
    """A zoid's link to its pilot is the id, and the name follows it."""
    behind = select(ZoidRow, PilotRow.name).join(PilotRow, col(PilotRow.id) == ZoidRow.pilot_id)
    wanted = (
        col(PilotRow.id).in_(saved) | col(ZoidRow.id).in_(saved),
        ZoidRow.pilot != PilotRow.name,
    )
    for zoid, name in session.exec(behind.where(*wanted)).all():
        zoid.pilot, zoid.keywords = name, search_key(f"{zoid.name} {name}")


def _is_damaged(kind: str, condition: dict[str, Any]) -> bool:
    of_its_kind = hints_of(KINDS[kind])["condition"]
    return bool(adapter(of_its_kind).validate_python(condition) != of_its_kind())


def _besides_its_kind(words: Sequence[str], kind: str) -> list[str]:
    labels = search_key(" ".join(translations(f"kind.{kind}").values()))
    return [word for word in words if word not in labels]


# Building a statement takes longer than running it, so these are built once.


@cache
def _kind_by_id() -> Any:
    return union_all(
        *(select(literal(k)).where(t.id == bindparam("id")) for k, t in SHEET_ROWS.items())
    )


def _listing(conditions: dict[str, list[Any]]) -> Any:
    def of_kind(kind: str) -> Any:
        table: Any = SHEET_ROWS[kind]
        person: Any = table.pilot if table is ZoidRow else table.player
        columns = (
            table.id.label("id"),
            table.name,
            person,
            table.condition,
            table.sort_name.label("sort_name"),
        )
        return sqlalchemy.select(literal(kind), *columns).where(*conditions[kind])

    return union_all(*map(of_kind, conditions)).order_by("sort_name", "id")


@cache
def _named(kind: str | None) -> Any:
    tables = {own: table for own, table in SHEET_ROWS.items() if kind in (None, own)}
    return _listing({own: [t.folded_name == bindparam("name")] for own, t in tables.items()})


@cache
def _party() -> Any:
    played = PilotRow.player != ""
    by_name = (col(ZoidRow.pilot_id) == "") & col(ZoidRow.pilot).in_(
        select(PilotRow.name).where(played)
    )
    zoids = by_name | col(ZoidRow.pilot_id).in_(select(PilotRow.id).where(played))
    conditions: dict[str, Any] = {
        "zoid": [zoids],
        "pilot": [played],
        "trooper": [TrooperRow.player != ""],
    }
    return _listing(conditions).limit(bindparam("most"))


@cache
def _search(words_by_kind: tuple[tuple[str, int], ...]) -> Any:
    def has(kind: str, number: int) -> Any:
        word: Any = bindparam(f"{kind}{number}")
        own, pilots = (func.instr(t.keywords, word) > 0 for t in (SHEET_ROWS[kind], PilotRow))
        if SHEET_ROWS[kind] is not ZoidRow:
            return own
        by_name = col(ZoidRow.pilot).in_(select(PilotRow.name).where(pilots))
        by_id = col(ZoidRow.pilot_id).in_(select(PilotRow.id).where(pilots))
        return or_(own, by_id, (col(ZoidRow.pilot_id) == "") & by_name)

    conditions = {kind: [has(kind, n) for n in range(count)] for kind, count in words_by_kind}
    return _listing(conditions).limit(bindparam("most"))
