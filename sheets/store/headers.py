"""Stored battles' headers, in plain SQL: neither the roster nor a key waits for SQLModel."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from sheets.store.database import Database
from sheets.store.soundness import ConflictError

if TYPE_CHECKING:
    from sheets.games import Game

_AS_JSON = ("teams", "redo", "seats", "sheets")


@dataclass(frozen=True)
class Header:
    """A stored battle's name, revision and position, without its set-up or its entries."""

    id: str
    name: str
    system: str
    revision: int = 0
    updated: float = 0
    turn: int = 1
    teams: Sequence[str] = ()
    head: int | None = None
    redo: Sequence[int] = ()
    pending: str | None = None
    seats: Mapping[str, Any] = field(default_factory=dict)
    sheets: Sequence[str] = ()
    ended: bool = False
    binned: float | None = None
    left_alone: Sequence[str] = field(default=(), compare=False)
    """Not stored: the sheets that the last write-back skipped because they had been edited."""

    @property
    def game(self) -> "Game":
        from sheets.games import GAMES

        return GAMES[self.system]


def _select(database: Database, clause: str, *values: object) -> list[Header]:
    with database.link() as link:
        rows = link.execute(f"SELECT * FROM battle WHERE {clause}", values)
        names = [column[0] for column in rows.description]
        found = [dict(zip(names, row, strict=True)) for row in rows]
    for row in found:
        row |= {name: json.loads(row[name]) for name in _AS_JSON} | {"ended": bool(row["ended"])}
    return [Header(**row) for row in found]


def read_headers(
    database: Database, limit: int | None = None, *, of_sheet: str = "", binned: bool = False
) -> list[Header]:
    """The battles, the one last played first."""
    clause = (
        "(binned IS NOT NULL) = ?1 AND (?2 = '' OR ?2 IN (SELECT value FROM json_each(sheets))) "
        "ORDER BY updated DESC LIMIT ?3"
    )
    return _select(database, clause, binned, of_sheet, -1 if limit is None else limit)


def read_header(database: Database, battle_id: str) -> Header | None:
    return next(iter(_select(database, "id = ? AND binned IS NULL", battle_id)), None)


def check_revision(link: Connection, header: Header) -> None:
    row = link.execute("SELECT revision, binned FROM battle WHERE id = ?", (header.id,)).fetchone()
    if header.revision and (row is None or row[1]):
        raise ConflictError("battle_gone")
    if row and row[0] != header.revision:
        raise ConflictError("battle_changed")


def write_header(link: Connection, header: Header) -> None:
    row = {name: value for name, value in vars(header).items() if name != "left_alone"}
    row |= {name: json.dumps(row[name]) for name in _AS_JSON}
    names, blanks = ", ".join(row), ", ".join(f":{name}" for name in row)
    put = f"INSERT INTO battle ({names}) VALUES ({blanks})"
    link.execute(f"{put} ON CONFLICT (id) DO UPDATE SET ({names}) = ({blanks})", row)
