"""Stored battles: each has a set-up, a tree of log entries, and a head that marks the present."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlalchemy import String, bindparam
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, cast, col, insert, select, text, update

from rules.bounds import Notes, Price
from rules.ending import EndBattle
from rules.engine import Action, Done
from rules.events import Event, apply_all
from rules.questions import Answer
from sheets.games import GAMES, Game, game_of, sheet_ids, winner_of
from sheets.ids import new_id
from sheets.problems import UserError
from sheets.store import codec
from sheets.store.database import Database
from sheets.store.soundness import ConflictError
from sheets.store.tables import BattleRow, EntryRow, SetupRow
from sheets.store.write_back import Ending, WriteBack

CHECKPOINT_EVERY = 32

_PATH_BACK = text("""
    WITH RECURSIVE path(id, parent, steps) AS (
        SELECT id, parent, 1 FROM entry WHERE id = :head
        UNION ALL
        SELECT entry.id, entry.parent, steps + 1 FROM entry JOIN path ON entry.id = path.parent
        WHERE :most IS NULL OR steps < :most
    )
    SELECT entry.id, entry.parent, undo_to, number, turn, checkpoint IS NOT NULL,
           action, answers, events
    FROM entry JOIN path ON entry.id = path.id ORDER BY number
""")
# Built once: these run on a key press, and building a statement is slower than running it.
_NEW_ENTRY = insert(EntryRow)
_UPDATE = update(BattleRow).where(
    col(BattleRow.id) == bindparam("battle"), col(BattleRow.revision) == bindparam("read_at")
)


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
    began: float = 0
    winner: str | None = None
    encounter: str = ""
    left_alone: Sequence[str] = field(default=(), compare=False)
    """Not stored: the sheets that the last write-back skipped because they had been edited."""

    @property
    def game(self) -> Game:
        return GAMES[self.system]


@dataclass(frozen=True)
class Briefing:
    """What the GM wrote for a battle beforehand."""

    objective: str = ""
    read_aloud: Notes = ""
    private_notes: Notes = ""
    money: Price = 0
    experience: Price = 0
    """With the money, the reward for each player."""


@dataclass(frozen=True)
class Entry:
    """One action in the log. Its texts are decoded only when they are needed."""

    game: Game
    id: int
    parent: int | None
    undo_to: int | None
    number: int
    turn: int
    has_checkpoint: bool
    action_text: str
    answers_text: str
    events_text: str

    @cached_property
    def action(self) -> Action[Any]:
        return codec.action_from(self.game, json.loads(self.action_text))

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        return codec.answers_from(json.loads(self.answers_text))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return codec.decode_events(self.game, self.events_text)


def _columns(source: Header | BattleRow) -> dict[str, Any]:
    return {name: getattr(source, name) for name in BattleRow.model_fields}


def _summarised(header: Header, state: Any) -> Header:
    teams = list(dict.fromkeys(unit.team for unit in state.units.values()))
    sheets = sorted({*header.sheets, *sheet_ids(state)})
    header = replace(header, ended=state.ended, winner=winner_of(state) if state.ended else None)
    return replace(header, turn=state.turn, teams=teams, sheets=sheets)


class BattleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def headers(
        self, limit: int | None = None, *, of_sheet: str = "", binned: bool = False
    ) -> list[Header]:
        """The battles, the one last played first."""
        query = select(BattleRow).where(col(BattleRow.binned).is_not(None) == binned)
        if of_sheet:
            ids = cast(BattleRow.sheets, String)
            query = query.where(ids.contains(json.dumps(of_sheet), autoescape=True))
        with self._database.reading() as session:
            rows = session.exec(query.order_by(col(BattleRow.updated).desc()).limit(limit))
            return [Header(**_columns(row)) for row in rows]

    def header(self, battle_id: str) -> Header:
        with self._database.reading() as session:
            row = session.get(BattleRow, battle_id, populate_existing=True)
            if row is None or row.binned:
                raise UserError("battle_gone")
            return Header(**_columns(row))

    def create(
        self,
        name: str,
        setup: Any,
        seats: Mapping[str, Any] | None = None,
        played: Sequence[tuple[Action[Any], Done[Any]]] = (),
        briefing: Briefing | None = None,
        encounter: str = "",
    ) -> Header:
        game = game_of(setup)
        header = _summarised(Header(new_id(), name, game.system, seats=seats or {}), setup)
        with self._database.writing() as session:
            header = replace(
                header, revision=1, updated=time.time(), began=time.time(), encounter=encounter
            )
            session.add(BattleRow(**_columns(header)))
            session.flush()
            state, told = codec.encode_state(game, setup), vars(briefing or Briefing())
            session.add(SetupRow(battle_id=header.id, state=state, briefing=told))
            return self.append(header, None, played) if played else header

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
        with self._database.reading() as session:
            row = session.get(BattleRow, header.id, populate_existing=True)
            if row is None or row.binned:
                raise ConflictError("battle_gone")
            if row.revision != header.revision:
                raise ConflictError("battle_changed")

    def write_back(self, header: Header) -> WriteBack:
        return WriteBack(self._database, header.id)

    def save(self, header: Header, state: Any = None, new: Ending | None = None) -> Header:
        """Save the header. If its head has moved, pass the state at the new head."""
        saved = header if state is None else _summarised(header, state)
        saved = replace(saved, revision=header.revision + 1, updated=time.time(), left_alone=())
        values = {**_columns(saved), "battle": header.id, "read_at": header.revision}
        with self._database.writing() as session:
            if not session.connection().execute(_UPDATE, values).rowcount:
                self.check(header)
            if state is not None and (header.ended or state.ended):
                kept = self.write_back(header).follow(
                    state, new or self.ending(saved), is_new=bool(new)
                )
                return replace(saved, left_alone=kept)
        return saved

    def ending(self, header: Header) -> Ending | None:
        """The pay and the sheets of the end that the battle stands at."""
        for most in (CHECKPOINT_EVERY, None) if header.ended else ():
            for entry in reversed(self.entries(header, most)):
                if isinstance(entry.action, EndBattle):
                    return self.write_back(header).ending(entry.action.record)
        return None

    def end(
        self,
        header: Header,
        after: Entry | None,
        action: EndBattle,
        done: Done[Any],
        ending: Ending,
    ) -> Header:
        """Store the final action and write the damage and the pay, in one transaction."""
        with self._database.writing() as session:
            self.check(header)
            action = replace(action, record=self.write_back(header).keep(ending))
            head = _write_entries(session, header, after, [(action, done)])
            return self.save(replace(header, head=head, redo=[], pending=None), done.state, ending)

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
            try:
                head = _write_entries(session, header, after, played, joined=joined)
            except IntegrityError:
                raise ConflictError("battle_gone") from None
            return self.save(replace(header, head=head, redo=[], pending=None), played[-1][1].state)

    def entries(self, header: Header, most: int | None = None) -> list[Entry]:
        """The entries that lead to the head, oldest first: all of them, or the last `most`."""
        with self._database.reading() as session:
            rows = session.connection().execute(_PATH_BACK, {"head": header.head, "most": most})
            return [Entry(header.game, *row) for row in rows]

    def setup(self, header: Header) -> Any:
        with self._database.reading() as session:
            row = session.get(SetupRow, header.id)
            if row is None:
                raise UserError("battle_gone")
            return codec.decode_state(header.game, row.state)

    def briefing(self, header: Header) -> Briefing:
        with self._database.reading() as session:
            query = select(SetupRow.briefing).where(SetupRow.battle_id == header.id)
            return Briefing(**session.exec(query).first() or {})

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


def _write_entries(
    session: Session,
    header: Header,
    after: Entry | None,
    played: Sequence[tuple[Action[Any], Done[Any]]],
    *,
    joined: bool = False,
) -> int | None:
    """Returns the id of the last."""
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
        row = {
            "battle_id": header.id,
            "parent": head,
            "undo_to": undo_to,
            "number": number,
            "turn": turn,
            "action": codec.dumps(codec.action_data(action)),
            "answers": codec.dumps(codec.answers_data(done.answers)),
            "events": codec.encode_events(header.game, done.events),
            "checkpoint": codec.encode_state(header.game, done.state) if checkpoint else None,
        }
        head = session.connection().execute(_NEW_ENTRY, row).lastrowid
    return head
