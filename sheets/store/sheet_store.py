"""Stored sheets."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from sqlite3 import Connection
from uuid import uuid4

from rules.frozen import replace
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.writing import check_readable, plain
from sheets.kinds import KINDS, Sheet
from sheets.progress import counted
from sheets.store import search_index
from sheets.store.database import Database, Transaction, link_of
from sheets.store.sheet_rows import Stored as Stored
from sheets.store.sheet_rows import delete_rows, insert_rows, keywords, read_rows
from sheets.store.soundness import ConflictError
from sheets.store.versions import Cause, keep_version, last_revision
from sheets.text import search_key
from sheets.wording import fold, translations

_UNHARMED = {kind: plain(sheet("").condition) for kind, sheet in KINDS.items()}
_LISTING = {
    kind: f"SELECT '{kind}', id, name, {'pilot' if sheet is Zoid else 'player'}, condition, "
    f"sort_name FROM {kind}"
    for kind, sheet in KINDS.items()
}


@dataclass(frozen=True)
class Listed:
    kind: str
    id: str
    name: str
    person: str = field(default="", compare=False)
    """A zoid's pilot, or the player of a pilot or a trooper."""
    damaged: bool = field(default=False, compare=False)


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
        wanted = {own: _besides_its_kind(words, own) for own in KINDS if kind in (None, own)}
        if not any(wanted.values()):
            return self._in_order(kind, limit=limit)
        with self._database.link() as link:
            return [
                listed
                for own, key in list(islice(search_index.matching(link, wanted), limit))
                for listed in _listed(link.execute(f"{_LISTING[own]} WHERE id = ?", (key,)))
            ]

    def named(self, name: str, kind: str | None = None) -> list[Listed]:
        """The sheets of exactly this name; failing that, those that differ in case or width."""
        alike = self._in_order(kind, folded_name=fold(name))
        return [listed for listed in alike if listed.name == name] or alike

    def _in_order(
        self, kind: str | None, *, folded_name: str | None = None, limit: int | None = None
    ) -> list[Listed]:
        where = "" if folded_name is None else "WHERE folded_name = :name"
        selects = (f"{_LISTING[own]} {where}" for own in KINDS if kind in (None, own))
        query = f"{' UNION ALL '.join(selects)} ORDER BY sort_name, id LIMIT :most"
        values = {"name": folded_name, "most": -1 if limit is None else limit}
        with self._database.link() as link:
            return _listed(link.execute(query, values))

    def get(self, sheet_id: str) -> Stored | None:
        with self._database.link() as link:
            return read_rows(link, sheet_id)

    def save(self, sheet: Sheet, revision: int = 0, cause: Cause = Cause.EDITED) -> Stored:
        return self.save_all([Stored(sheet, revision)], cause)[0]

    def save_all(self, sheets: Sequence[Stored], cause: Cause = Cause.EDITED) -> list[Stored]:
        """Save in one transaction. Each needs the revision that it was read at, or 0 if new."""
        with self._database.link(writing=True) as link:
            return _write_all(link, counted("storing", sheets), cause)

    def delete(self, sheet_id: str) -> None:
        """Move the sheet to the bin."""
        with self._database.link(writing=True) as link:
            if present := read_rows(link, sheet_id):
                keep_version(link, present.sheet, present.revision, Cause.DELETED)
                delete_rows(link, present.sheet)
                search_index.refresh(link, _found_through(link, [present.sheet]))


def _besides_its_kind(words: Sequence[str], kind: str) -> list[str]:
    labels = search_key(" ".join(translations(f"kind.{kind}").values()))
    return [word for word in words if word not in labels]


def _listed(rows: Iterable[tuple[str, ...]]) -> list[Listed]:
    return [
        Listed(kind, key, name, person, json.loads(condition) != _UNHARMED[kind])
        for kind, key, name, person, condition, _ in rows
    ]


def read_sheet(session: Transaction, sheet_id: str) -> Stored | None:
    return read_rows(link_of(session), sheet_id)


def write_sheet(session: Transaction, sheet: Sheet, revision: int, cause: Cause) -> Stored:
    return _write_all(link_of(session), [Stored(sheet, revision)], cause)[0]


def _write_all(link: Connection, sheets: Iterable[Stored], cause: Cause) -> list[Stored]:
    saved, replaced = [], []
    for given in sheets:
        sheet = given.sheet if given.sheet.id else replace(given.sheet, id=new_id())
        check_readable(sheet)
        present = read_rows(link, sheet.id)
        if (present.revision if present else 0) != given.revision:
            raise ConflictError("sheet_changed", name=sheet.name)
        if present:
            if present.sheet != sheet:
                keep_version(link, present.sheet, present.revision, cause)
            delete_rows(link, present.sheet)
            replaced.append(present.sheet)
        # A sheet restored from the bin must not reuse an earlier revision.
        revision = (present.revision if present else last_revision(link, sheet.id)) + 1
        insert_rows(link, sheet, revision)
        if isinstance(sheet, Pilot):
            _rename_on_zoids(link, sheet)
        saved.append(Stored(sheet, revision))
    search_index.refresh(link, _found_through(link, [*replaced, *(s.sheet for s in saved)]))
    return saved


def _rename_on_zoids(link: Connection, pilot: Pilot) -> None:
    behind = "SELECT id, name FROM zoid WHERE pilot_id = ? AND pilot != ?"
    for key, name in link.execute(behind, (pilot.id, pilot.name)).fetchall():
        values = pilot.name, keywords(name, pilot.name), key
        link.execute("UPDATE zoid SET pilot = ?, keywords = ? WHERE id = ?", values)


def _found_through(link: Connection, sheets: Sequence[Sheet]) -> list[str]:
    """Their ids, and those of the zoids that a search finds by these pilots."""
    query = "SELECT id FROM zoid WHERE pilot_id = ? UNION SELECT id FROM zoid WHERE pilot = ?"
    pilots = {(sheet.id, sheet.name) for sheet in sheets if isinstance(sheet, Pilot)}
    zoids = (key for pilot in pilots for (key,) in link.execute(query, pilot))
    return [*(sheet.id for sheet in sheets), *zoids]
