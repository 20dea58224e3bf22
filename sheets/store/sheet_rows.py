"""A sheet to and from its rows, in plain SQL. Each field has the column of its name."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from sqlite3 import Connection
from typing import Any, get_args, get_origin

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.reading import hints_of
from sheets.files.writing import plain
from sheets.kinds import KINDS, Sheet, person_of
from sheets.store.adapters import adapter
from sheets.text import search_key, sort_key
from sheets.wording import fold

PIECES = {
    Zoid.kind: {"parts": "part", "weapons": "weapon", "modifications": "modification"},
    Pilot.kind: {"abilities": "ability", "ledger": "ledger"},
    Trooper.kind: {"weapons": "armament"},
}
"""By kind of sheet, the fields that are lists of rows, and the table of each."""

_FIND = " UNION ALL ".join(f"SELECT '{k}', revision FROM {k} WHERE id = :id" for k in KINDS)


@dataclass(frozen=True)
class Stored:
    sheet: Sheet
    revision: int


class Columns:
    """The columns that hold the fields of a sheet, or of one of its lists."""

    def __init__(self, hints: Mapping[str, Any]) -> None:
        self.names = tuple(hints)
        self.as_json = [name for name, hint in hints.items() if _is_json(hint)]
        self.sql = ", ".join(f'"{name}"' for name in hints)

    def values(self, record: object) -> list[Any]:
        values = {name: getattr(record, name) for name in self.names}
        for name in self.as_json:
            values[name] = json.dumps(plain(values[name]))
        return list(values.values())

    def data(self, row: tuple[Any, ...]) -> dict[str, Any]:
        data = dict(zip(self.names, row, strict=True))
        for name in self.as_json:
            # SQLite turns JSON that is a bare number into that number.
            data[name] = json.loads(str(data[name]))
        return data


def _is_json(hint: Any) -> bool:
    is_number_or_text = get_args(hint)[1:] == (str,)
    return get_origin(hint) in (tuple, Mapping) or is_dataclass(hint) or is_number_or_text


@cache
def columns_of(kind: str, pieces: str = "") -> Columns:
    hints = hints_of(KINDS[kind])
    if pieces:
        return Columns(hints_of(get_args(hints[pieces])[0]))
    return Columns({name: hint for name, hint in hints.items() if name not in PIECES[kind]})


def read_rows(link: Connection, sheet_id: str) -> Stored | None:
    if not (found := link.execute(_FIND, {"id": sheet_id}).fetchall()):
        return None
    kind, revision = found[0]
    columns = columns_of(kind)
    (row,) = link.execute(f"SELECT {columns.sql} FROM {kind} WHERE id = ?", (sheet_id,))
    data = columns.data(row)
    for key, table in PIECES[kind].items():
        columns = columns_of(kind, key)
        query = f"SELECT {columns.sql} FROM {table} WHERE {kind}_id = ? ORDER BY position"
        data[key] = [columns.data(row) for row in link.execute(query, (sheet_id,))]
    return Stored(adapter(KINDS[kind]).validate_python(data), revision)


def delete_rows(link: Connection, sheet: Sheet) -> None:
    """The rows of its lists follow, by their foreign keys."""
    link.execute(f"DELETE FROM {sheet.kind} WHERE id = ?", (sheet.id,))


def insert_rows(link: Connection, sheet: Sheet, revision: int) -> None:
    kind, name = sheet.kind, sheet.name
    columns = columns_of(kind)
    own = [revision, fold(name), sort_key(name), keywords(name, person_of(sheet))]
    names = f"revision, folded_name, sort_name, keywords, {columns.sql}"
    _insert(link, kind, names, [own + columns.values(sheet)])
    for key, table in PIECES[kind].items():
        columns = columns_of(kind, key)
        rows = [[sheet.id, n, *columns.values(own)] for n, own in enumerate(getattr(sheet, key))]
        _insert(link, table, f"{kind}_id, position, {columns.sql}", rows)


def _insert(link: Connection, table: str, names: str, rows: list[list[Any]]) -> None:
    if rows:
        blanks = ", ".join("?" * len(rows[0]))
        link.executemany(f"INSERT INTO {table} ({names}) VALUES ({blanks})", rows)


def keywords(name: str, person: str) -> str:
    return search_key(f"{name} {person}")
