"""A stored battle being played. Every change is on disk before it shows here."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic

from rules.ending import EndBattle
from rules.engine import Action, Adjustment, Done, Refused, Waiting, resolve
from rules.events import Event, S
from rules.questions import (
    Answer,
    Choice,
    Origin,
    Question,
    Recorded,
    Roll,
    Source,
    Value,
    answer,
    assume,
)
from rules.terms import total
from rules.zoids.attack.engagement import Engagement
from rules.zoids.bot.play import OWN_CHOICES, react
from rules.zoids.checks import PASS_OR_FAIL, Lookup, Reaction
from sheets.battles.dice import throw
from sheets.store import codec
from sheets.store.battle_store import BattleStore, Entry, Header
from sheets.store.soundness import ConflictError
from sheets.store.write_back import Ending

ENTRIES_AT_HAND = 80
PLAYERS = ""
"""The key in `Header.seats` that holds the players' teams. No unit has this id."""
_APPS_PICK = (Lookup.PICK, Origin.ROLLED)
_WHERE_IT_LANDS = (Lookup.LOCATION, Lookup.CRITICAL, Lookup.AIM, Lookup.WEAPON_HIT)


@dataclass(frozen=True)
class Seat:
    """How one unit is played: whose dice, and which reactions it is asked about."""

    typed: bool = False
    reactions: tuple[str, ...] = ()
    bot: bool = False
    """The bot plays it with the app's dice. The other fields apply once it is handed back."""
    skips_sure_checks: bool = False
    """With real dice: the app rolls the checks that only a 12 fails."""


@dataclass(frozen=True)
class Pending:
    """An action that is half done."""

    action: Action[Any]
    answers: tuple[Answer, ...] = ()
    stepwise: bool = False
    """Stop at every roll, whoever's dice they are."""
    joined: bool = False
    """It goes with the action before it, and one undo takes back both."""
    reopened: bool = False
    """It was a finished action, which cancelling restores."""
    shelved: bool = False
    """Cancelled, but kept for redo."""
    kept: tuple[Answer, ...] = ()
    """Answers given in advance, for questions not yet asked."""


def advance(
    state: S, pending: Pending, automatic: Source
) -> tuple[Done[S] | Waiting[S] | Refused, Pending]:
    """Resolve as far as known answers and `automatic` allow. Also returns the new `Pending`."""
    source = Recorded((*pending.answers, *pending.kept), automatic)
    if isinstance(outcome := resolve(state, pending.action, source), Refused):
        return outcome, pending
    kept = tuple(source.unused) if isinstance(outcome, Waiting) else ()
    return outcome, replace(pending, answers=outcome.answers, shelved=False, kept=kept)


def seats_data(seats: Mapping[str, Seat]) -> dict[str, Any]:
    return {unit: vars(s) | {"reactions": list(s.reactions)} for unit, s in seats.items()}


def _pending_text(pending: Pending | None) -> str | None:
    if pending is None:
        return None
    action, answers = codec.action_data(pending.action), codec.answers_data(pending.answers)
    kept = codec.answers_data(pending.kept)
    return codec.dumps({**vars(pending), "action": action, "answers": answers, "kept": kept})


def _pending_of(header: Header) -> Pending | None:
    if header.pending is None:
        return None
    data = json.loads(header.pending)
    action = codec.action_from(header.game, data["action"])
    answers = {key: codec.answers_from(data.get(key, ())) for key in ("answers", "kept")}
    return Pending(**{**data, "action": action, **answers})


def roller(unit_id: str, roll_name: str, action: Action[Any] | None) -> str:
    """The unit whose player makes this roll. An attacker rolls for where its hit lands."""
    if isinstance(action, Engagement) and roll_name in _WHERE_IT_LANDS:
        return action.unit
    return unit_id


def _only_a_12_fails(roll: Roll) -> bool:
    return roll.name in PASS_OR_FAIL and total(roll.terms or ()) >= 11


class Session(Generic[S]):
    header: Header
    state: S
    entries: list[Entry]
    """The latest actions, oldest first."""
    pending: Pending | None
    waiting: Waiting[S] | None
    stand_ins: frozenset[str] = frozenset()
    """Units that the bot plays for now. Never stored, so that no crash leaves it so."""

    def __init__(self, store: BattleStore, battle_id: str, random: Random | None = None) -> None:
        self.store = store
        self.random = random or Random()
        self._states: dict[int | None, S] = {}
        """Recent states by entry id, so that undo need not rebuild them."""
        self._load(store.header(battle_id))

    def reload(self) -> None:
        self._states = {}
        self._load(self.store.header(self.header.id))

    def _load(self, header: Header) -> None:
        entries = self.store.entries(header, ENTRIES_AT_HAND)
        self.state = self.store.state_after(header, entries)
        self.entries = entries
        self._take(header)
        # A half-done action that was stored under earlier rules is forced rather than lost.
        pending = _pending_of(header)
        while pending and not self.pending:
            self._wait_on(replace(pending, action=replace(pending.action, force=True)))
            pending = replace(pending, answers=pending.answers[:-1]) if pending.answers else None

    def _take(self, header: Header) -> None:
        self.header = header
        self._wait_on(_pending_of(header))

    def _wait_on(self, pending: Pending | None) -> None:
        self.pending, self.waiting = None, None
        if pending is None:
            return
        outcome = resolve(self.state, pending.action, Recorded(pending.answers))
        if isinstance(outcome, Waiting):
            self.pending = pending
            self.waiting = None if pending.shelved else outcome

    def recent_events(self) -> Iterator[Sequence[Event]]:
        """The events of each action, latest action first."""
        if self.waiting:
            yield self.waiting.events
        yield from (entry.events for entry in reversed(self.entries))

    @property
    def shown(self) -> S:
        """The state with whatever a half-done action has done so far."""
        return self.waiting.state if self.waiting else self.state

    def seat(self, unit_id: str) -> Seat:
        data = self.header.seats.get(unit_id, {})
        data = data | {"bot": True} if unit_id in self.stand_ins else data
        return Seat(**data | {"reactions": tuple(data.get("reactions", ()))})

    def set_seats(self, seats: Mapping[str, Seat]) -> None:
        changed = {**self.header.seats, **seats_data(seats)}
        self.header = self.store.save(replace(self.header, seats=changed))

    def set_players(self, teams: Iterable[str]) -> None:
        changed = {**self.header.seats, PLAYERS: sorted(teams)}
        self.header = self.store.save(replace(self.header, seats=changed))

    def rename(self, name: str) -> None:
        self.header = self.store.save(replace(self.header, name=name))

    def offered(self, choice: Choice) -> tuple[Value, ...]:
        """The options to show, leaving out units whose seats are not asked for this reaction."""
        return tuple(
            option
            for option in choice.options
            if option not in choice.reactors
            or (
                not (seat := self.seat(str(option))).bot
                and (choice.reactors[str(option)] or choice.reaction in seat.reactions)
            )
        )

    def automatic(
        self, question: Question, *, stepwise: bool = False, action: Action[S] | None = None
    ) -> Answer | None:
        """The answer that the app gives without asking anybody, if there is one."""
        seat = self.seat(roller(question.unit, question.name, action))
        if isinstance(question, Roll):
            # Choosing among two or four parts needs a die that players lack, so the app rolls.
            spared = question.faces or (seat.skips_sure_checks and _only_a_12_fails(question))
            by_hand = stepwise or (seat.typed and not seat.bot and not spared)
            return None if by_hand else throw(question, self.random)
        if question.reactors:
            bots = {key: own for key, own in question.reactors.items() if self.seat(key).bot}
            given = react(replace(question, reactors=bots)) if bots and not stepwise else None
            if given and given.value != question.default:
                return given
            return None if len(self.offered(question)) > 1 else assume(question)
        if seat.bot and (question.reaction or question.name in OWN_CHOICES) and not stepwise:
            return react(question)
        asked = question.reaction in (None, *seat.reactions)
        # Every hit offers feats of spirit, so even stepwise mode asks only if the seat opts in.
        stops = stepwise and question.reaction != Reaction.FEAT
        return None if asked or stops else assume(question)

    def start(
        self,
        action: Action[S],
        *,
        stepwise: bool = False,
        joined: bool = False,
        kept: tuple[Answer, ...] = (),
    ) -> Refused | None:
        return self._advance(Pending(action, stepwise=stepwise, joined=joined, kept=kept))

    def give(
        self, value: Value | None, *, ahead: Sequence[Answer] = (), force: bool = False
    ) -> Refused | None:
        """Answer the open question. None lets the app roll, or takes the default."""
        assert self.pending and self.waiting
        pending, given = self.pending, answer_to(self.waiting.question, value, self.random)
        action = replace(pending.action, force=True) if force else pending.action
        answers, kept = (*pending.answers, given), (*ahead, *pending.kept)
        return self._advance(replace(pending, action=action, answers=answers, kept=kept))

    def adjust(self, adjustment: Adjustment, *, force: bool = False) -> Refused | None:
        assert self.pending
        action = self.pending.action
        action = replace(action, adjust=(*action.adjust, adjustment), force=force or action.force)
        return self._advance(replace(self.pending, action=action), hold=True)

    def revise(
        self, answers: tuple[Answer, ...], kept: tuple[Answer, ...], entries_back: int = 0
    ) -> Refused | None:
        """Replay with other answers: the open action, or the one `entries_back` from the end."""
        if entries_back:
            entry, redo = self.entries[-entries_back], [*self.header.redo, self.entries[-1].id]
            joined = entry.undo_to != entry.parent
            pending = Pending(entry.action, answers, joined=joined, reopened=True, kept=kept)
            self._move_head(entry.parent, redo, pending)
        else:
            assert self.pending
            pending = replace(self.pending, answers=answers, kept=kept)
        return self._advance(pending)

    def _advance(self, pending: Pending, *, hold: bool = False) -> Refused | None:
        """Resolve as far as the answers go, and save. `hold` stops at the first open question."""

        def otherwise(question: Question) -> Answer | None:
            reaction = isinstance(question, Choice) and question.reaction is not None
            if hold and not reaction:
                return None
            return self.automatic(question, stepwise=pending.stepwise, action=pending.action)

        outcome, pending = advance(self.state, pending, otherwise)
        if isinstance(outcome, Refused):
            return outcome
        if isinstance(outcome, Done):
            last = self.entries[-1] if self.entries else None
            self.commit([(pending.action, outcome)], last, joined=pending.joined)
        else:
            self._save(pending)
        return None

    def end(self, ending: Ending) -> None:
        action = EndBattle(winner=ending.winner or None, draw=ending.winner == "")
        done = resolve(self.state, action, Recorded(()))
        if not isinstance(done, Done):  # Another window has renamed the team.
            raise ConflictError("battle_changed")
        last = self.entries[-1] if self.entries else None
        self._load(self.store.end(self.header, last, action, done, ending))

    def commit(
        self, played: list[tuple[Action[S], Done[S]]], after: Entry | None, *, joined: bool = False
    ) -> None:
        header = self.store.append(self.header, after, played, joined=joined)
        if len(played) > 1 or (after and after.id) != self.header.head:
            self._load(header)
            return
        self._keep_state()
        self.entries = [*self.entries[1 - ENTRIES_AT_HAND :], *self.store.entries(header, 1)]
        self.state = played[0][1].state
        self._take(header)

    def _keep_state(self) -> None:
        self._states[self.header.head] = self.state
        if len(self._states) > ENTRIES_AT_HAND:
            del self._states[next(iter(self._states))]

    def _save(self, pending: Pending | None) -> None:
        self._take(self.store.save(replace(self.header, pending=_pending_text(pending))))

    def _move_head(self, head: int | None, redo: list[int], pending: Pending | None = None) -> None:
        self.store.check(self.header)
        header = replace(self.header, head=head, redo=redo, pending=_pending_text(pending))
        decoded = {entry.id: entry for entry in self.entries}
        entries = [decoded.get(e.id, e) for e in self.store.entries(header, ENTRIES_AT_HAND)]
        self._keep_state()
        state = self._states.get(head) or self.store.state_after(header, entries)
        header = self.store.save(header, state)
        self.entries, self.state = entries, state
        self._take(header)

    def take_back(self) -> bool:
        """Take back one answer: of the open action, or else of the one just finished."""
        if self.pending and self.waiting:
            answers = without_last(self.pending.answers)
            if answers is None:
                self.cancel()
            else:
                self._save(replace(self.pending, answers=answers, kept=()))
            return True
        last = self.entries[-1] if self.entries else None
        if last is None or last.undo_to != last.parent:
            return False
        if (answers := without_last(last.answers)) is None:
            return False
        pending = Pending(last.action, answers, reopened=True)
        self._move_head(last.parent, [*self.header.redo, last.id], pending)
        return True

    def cancel(self) -> None:
        assert self.pending
        if self.pending.reopened:
            self._move_head(self.header.redo[-1], list(self.header.redo[:-1]))
        else:
            self._save(replace(self.pending, shelved=True))

    def undo(self) -> bool:
        if self.pending and self.waiting:
            self._save(None if self.pending.reopened else replace(self.pending, shelved=True))
        elif self.entries:
            self._move_head(self.entries[-1].undo_to, [*self.header.redo, self.entries[-1].id])
        else:
            return False
        return True

    def redo(self) -> bool:
        if self.pending and self.pending.shelved:
            self._save(replace(self.pending, shelved=False))
        elif self.header.redo and not self.waiting:
            self._move_head(self.header.redo[-1], list(self.header.redo[:-1]))
        else:
            return False
        return True


def answer_to(question: Question, value: Value | None, random: Random) -> Answer:
    if isinstance(question, Roll):
        return throw(question, random) if value is None else answer(question, value, Origin.TYPED)
    return answer(question, question.default if value is None else value, Origin.CHOSEN)


def without_last(answers: tuple[Answer, ...]) -> tuple[Answer, ...] | None:
    """The answers before the last one that was rolled or chosen; None if there is none."""
    seen = [n for n, given in enumerate(answers) if given.origin is not Origin.ASSUMED]
    # A random pick by the app is taken back together with the roll that led to it.
    while len(seen) > 1 and (answers[seen[-1]].name, answers[seen[-1]].origin) == _APPS_PICK:
        seen.pop()
    return answers[: seen[-1]] if seen else None
