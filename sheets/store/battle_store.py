"""Stored battles: each has a set-up, a tree of log entries, and a head that marks the present."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlmodel import Session, select

from rules.engine import Action, Done
from rules.events import apply_all
from rules.zoids.pilot import LedgerEntry
from sheets.battles.aftermath import sheet_ids
from sheets.games import game_of
from sheets.problems import UserError
from sheets.store import codec
from sheets.store.database import Database, link_of
from sheets.store.entries import Entry as Entry
from sheets.store.headers import Header as Header
from sheets.store.headers import check_revision, read_header, read_headers, write_header
from sheets.store.sheet_store import new_id
from sheets.store.tables import BattleRow, EntryRow, SetupRow
from sheets.store.write_back import begin_writing_back, follow_battle, promise_awards

CHECKPOINT_EVERY = 32

# A key waits for these two, and plain SQL takes a third of the time.
_NEW_ENTRY = """
    INSERT INTO entry
        (battle_id, parent, undo_to, number, turn, action, answers, events, checkpoint)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
_PATH_BACK = """
    WITH RECURSIVE path(id, parent, steps) AS (
        SELECT id, parent, 1 FROM entry WHERE id = :head
        UNION ALL
        SELECT entry.id, entry.parent, steps + 1 FROM entry JOIN path ON entry.id = path.parent
        WHERE :most IS NULL OR steps < :most
    )
    SELECT entry.id, entry.parent, undo_to, number, turn, checkpoint IS NOT NULL,
           action, answers, events
    FROM entry JOIN path ON entry.id = path.id ORDER BY number
"""


def _summarised(header: Header, state: Any) -> Header:
    teams = list(dict.fromkeys(unit.team for unit in state.units.values()))
    sheets = sorted({*header.sheets, *sheet_ids(state)})
    return replace(header, turn=state.turn, teams=teams, sheets=sheets, ended=state.ended)


class BattleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def headers(
        self, limit: int | None = None, *, of_sheet: str = "", binned: bool = False
    ) -> list[Header]:
        """The battles, the one last played first."""
        return read_headers(self._database, limit, of_sheet=of_sheet, binned=binned)

    def header(self, battle_id: str) -> Header:
        if (header := read_header(self._database, battle_id)) is None:
            raise UserError("battle_gone")
        return header

    def create(
        self,
        name: str,
        setup: Any,
        seats: Mapping[str, Any] | None = None,
        played: Sequence[tuple[Action[Any], Done[Any]]] = (),
    ) -> Header:
        game = game_of(setup)
        header = _summarised(Header(new_id(), name, game.system, seats=seats or {}), setup)
        with self._database.writing() as session:
            header = _write_header(session, header)
            session.add(SetupRow(battle_id=header.id, state=codec.encode_state(game, setup)))
            return _write_entries(session, header, None, played) if played else header

    def delete(self, battle_id: str) -> None:
        """Move the battle to the bin."""
        self._set_binned(battle_id, time.time())

    def restore(self, battle_id: str) -> None:
        self._set_binned(battle_id, None)

    def _set_binned(self, battle_id: str, binned: float | None) -> None:
        with self._database.writing() as session:
            if row := session.get(BattleRow, battle_id):
                row.binned, row.revision = binned, row.revision + 1

    def erase(self, battle_id: str) -> None:
        with self._database.writing() as session:
            if (row := session.get(BattleRow, battle_id)) and row.binned:
                session.delete(row)

    def check(self, header: Header) -> None:
        """Raise ConflictError if the battle has changed since this header was read."""
        with self._database.link() as link:
            check_revision(link, header)

    def save(self, header: Header, state: Any = None) -> Header:
        """Save the header. If its head has moved, pass the state at the new head."""
        with self._database.writing() as session:
            return (
                _write_header(session, header) if state is None else _arrive(session, header, state)
            )

    def end(
        self,
        header: Header,
        after: Entry | None,
        played: tuple[Action[Any], Done[Any]],
        write_back: Sequence[str],
        awards: Mapping[str, LedgerEntry] | None = None,
    ) -> Header:
        """Store the final action and write the damage and the pay, in one transaction."""
        with self._database.writing() as session:
            begin_writing_back(session, header.id, write_back)
            promise_awards(session, header.id, awards or {})
            return _write_entries(session, header, after, [played])

    def append(
        self,
        header: Header,
        after: Entry | None,
        played: Sequence[tuple[Action[Any], Done[Any]]],
        *,
        joined: bool = False,
    ) -> Header:
        """Add the actions after that entry as one step of undo, and move the head to the last.

        With `joined`, undoing that step also undoes the entry before them.
        """
        with self._database.writing() as session:
            return _write_entries(session, header, after, played, joined=joined)

    def entries(self, header: Header, most: int | None = None) -> list[Entry]:
        """The entries that lead to the head, oldest first: all of them, or the last `most`."""
        with self._database.link() as link:
            rows = link.execute(_PATH_BACK, {"head": header.head, "most": most})
            return [Entry(header.game, *row) for row in rows]

    def setup(self, header: Header) -> Any:
        with self._database.reading() as session:
            row = session.get(SetupRow, header.id)
            if row is None:
                raise UserError("battle_gone")
            return codec.decode_state(header.game, row.state)

    def state_after(self, header: Header, entries: Sequence[Entry]) -> Any:
        """The state after these entries, which must reach back to a checkpoint or the start."""
        start = max((n for n, entry in enumerate(entries) if entry.has_checkpoint), default=None)
        if start is None:
            state = self.setup(header)
        else:
            query = select(EntryRow.checkpoint).where(EntryRow.id == entries[start].id)
            with self._database.reading() as session:
                state = codec.decode_state(header.game, session.exec(query).one() or "")
        for entry in entries[0 if start is None else start + 1 :]:
            state = apply_all(state, entry.events)
        return state


def _write_header(session: Session, header: Header) -> Header:
    check_revision(link_of(session), header)
    header = replace(header, revision=header.revision + 1, updated=time.time(), left_alone=())
    write_header(link_of(session), header)
    return header


def _write_entries(
    session: Session,
    header: Header,
    after: Entry | None,
    played: Sequence[tuple[Action[Any], Done[Any]]],
    *,
    joined: bool = False,
) -> Header:
    check_revision(link := link_of(session), header)
    parent, number, turn = (after.id, after.number, after.turn) if after else (None, 0, 1)
    undo_to: int | None = None
    head: int | None = parent
    for index, (action, done) in enumerate(played, 1):
        number += 1
        rewrites_the_past = index == len(played) and header.head != parent
        undo_to = header.head if rewrites_the_past else head
        if joined and after:
            undo_to = after.undo_to
        checkpoint = done.state.turn != turn or number % CHECKPOINT_EVERY == 0
        turn = done.state.turn
        texts = (
            codec.dumps(codec.action_data(action)),
            codec.dumps(codec.answers_data(done.answers)),
            codec.encode_events(header.game, done.events),
            codec.encode_state(header.game, done.state) if checkpoint else None,
        )
        head = link.execute(_NEW_ENTRY, (header.id, head, undo_to, number, turn, *texts)).lastrowid
    header = replace(header, head=head, redo=[], pending=None)
    return _arrive(session, header, played[-1][1].state)


def _arrive(session: Session, header: Header, state: Any) -> Header:
    written = _write_header(session, _summarised(header, state))
    if header.ended or state.ended:
        return replace(written, left_alone=follow_battle(session, header.id, state))
    return written
