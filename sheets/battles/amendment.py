"""Changing an earlier action, and playing the later ones again with the dice that they had."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine import Action, Done, Refused, resolve
from rules.events import Event, S
from rules.notes import Amended
from rules.questions import Answer, Recorded
from sheets.battles.differences import battle_differences
from sheets.battles.narration import paragraph
from sheets.battles.session import ENTRIES_AT_HAND, Pending, Seat, Session
from sheets.store.battle_store import Entry


@dataclass(frozen=True)
class Rewritten:
    """A log line that the amendment changed. `old` is empty if added, and `new` if removed."""

    number: int
    old: str
    new: str


class Amendment(Session[S]):
    """The battle as it stood before one action. Nothing is stored until it is accepted.

    Start with `edit`, `delete`, or, to insert, with any action. Then `replay` until it is `done`.
    """

    def __init__(self, real: Session[S], entries: Sequence[Entry], index: int) -> None:
        self.real, self.store, self.random, self.header = real, real.store, real.random, real.header
        self.line = index + 1
        self.entries = list(entries[:index][-ENTRIES_AT_HAND:])
        self.state = self.store.state_after(self.header, entries[:index])
        self.pending, self.waiting = None, None
        self.begun = False
        self.played: list[tuple[Action[S], Done[S]]] = []
        self.rewritten: list[Rewritten] = []
        self._ahead = deque(entries[index:])
        self._answers: Sequence[Answer] = ()
        self.current: Entry | None = None
        """The old action that is being played again."""

    @property
    def done(self) -> bool:
        return self.begun and not self._ahead and self.current is None

    def edit(self, action: Action[S], answers: Sequence[Answer]) -> Refused | None:
        self.begun, self.current, self._answers = True, self._ahead.popleft(), answers
        return self.start(action, kept=tuple(answers))

    def delete(self) -> None:
        """Leave out the action that is being played again, or else the next one."""
        gone = self.current or self._ahead.popleft()
        self.rewritten.append(Rewritten(gone.number, paragraph(self.real.state, gone.events), ""))
        self.begun, self.current, self._answers = True, None, ()
        self._wait_on(None)

    def replay(self) -> Refused | None:
        """Go on until a roll is missing, an action is refused, or none is left."""
        while self.begun and self._ahead and self.current is None:
            following = self._ahead[0]
            if refused := self.edit(following.action, following.answers):
                return refused
        return None

    def override(self, action: Action[S]) -> Refused | None:
        return self.start(replace(action, force=True), kept=tuple(self._answers))

    def set_seats(self, seats: Mapping[str, Seat]) -> None:
        self.real.set_seats(seats)
        self.header = self.real.header

    def set_players(self, teams: Iterable[str]) -> None:
        self.real.set_players(teams)
        self.header = self.real.header

    def rename(self, name: str) -> None:
        self.real.rename(name)
        self.header = self.real.header

    def _save(self, pending: Pending | None) -> None:
        self._wait_on(pending)

    def commit(
        self, played: list[tuple[Action[S], Done[S]]], after: Entry | None, *, joined: bool = False
    ) -> None:
        done, was = played[-1][1], self.current
        named = replace(done.state, units={**done.state.units, **self.real.state.units})
        old = paragraph(self.real.state, was.events) if was else ""
        if (new := paragraph(named, done.events)) != old:
            self.rewritten.append(Rewritten(was.number if was else self.line, old, new))
        self.played += played
        self.begun, self.state, self.current, self._answers = True, done.state, None, ()
        self._wait_on(None)

    def recent_events(self) -> Iterator[Sequence[Event]]:
        if self.waiting:
            yield self.waiting.events
        yield from (done.events for _, done in reversed(self.played))
        yield from (entry.events for entry in reversed(self.entries))

    def differences(self) -> list[str]:
        return battle_differences(self.real.state, self.state)

    def accept(self) -> None:
        assert self.done
        closing: Action[S] = Amended(line=self.line)
        marked = resolve(self.state, closing, Recorded(()))
        assert isinstance(marked, Done)
        self.real.commit(
            [*self.played, (closing, marked)], self.entries[-1] if self.entries else None
        )
