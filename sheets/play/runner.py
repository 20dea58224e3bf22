"""Carrying plans out, one action after another, in the present or in an amendment.

A runner trusts its caller. The controller does the checking.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Generic

from rules.engine import Action, Adjustment, Refused
from rules.events import S
from rules.questions import Answer, Value
from sheets.battles.amendment import Amendment
from sheets.battles.session import Pending, Session
from sheets.play.plans import Objection, Plan, Wanted, acting_unit
from sheets.play.reactions import LateReaction
from sheets.store.battle_store import Entry

Attempt = Callable[[bool], Refused | None]
"""Advances an action. The argument says whether the GM overrides the rules."""


class Runner(Generic[S]):
    def __init__(self, session: Session[S]) -> None:
        self.session = session
        self.objection: Objection | None = None
        self.finished: list[Action[S]] = []
        """The actions completed since the controller last emptied this."""
        self._rest: Plan = ()
        self._held_up: Plan = ()
        """The actions that the objection keeps from being played."""
        self._stepwise = False
        self._still_wanted: Wanted | None = None
        self._replayed: Sequence[Entry | Pending] = ()
        """The actions that a late reaction rewound. They are replayed with the same dice."""
        self._retry: Callable[[], None] = lambda: None

    def play(
        self,
        plan: Plan,
        *,
        stepwise: bool = False,
        joined: bool = False,
        only: Wanted | None = None,
    ) -> None:
        first, *rest = plan
        self._stepwise, self._still_wanted = stepwise, only
        kept = next((entry.answers for entry in self._replayed if entry.action is first), ())

        def start(force: bool) -> Refused | None:
            action = replace(first, force=True) if force else first
            return self.session.start(action, stepwise=stepwise, joined=joined, kept=kept)

        self._attempt(first, start, rest)

    def give(self, value: Value | None, ahead: Sequence[Answer] = ()) -> None:
        self._resume(lambda force: self.session.give(value, ahead=ahead, force=force))

    def adjust(self, adjustment: Adjustment) -> None:
        self._resume(lambda force: self.session.adjust(adjustment, force=force))

    def react(self, reaction: LateReaction) -> None:
        def revise(force: bool) -> Refused | None:
            return self.session.revise(reaction.answers, reaction.kept, reaction.entries_back)

        if back := reaction.entries_back:
            half_done = self.session.pending if self.session.waiting else None
            self._replayed = [*self.session.entries[-back:], *filter(None, [half_done])]
            action, *rest = (entry.action for entry in self._replayed)
            rest += self._held_up if self.objection else self._rest
            self._attempt(action, revise, rest)
        else:
            self._resume(revise)

    def settle(self, *, override: bool) -> None:
        self.objection = None
        if override:
            self._retry()

    def forget_plan(self) -> None:
        self.objection, self._rest = None, ()

    def _resume(self, attempt: Attempt) -> None:
        assert self.session.pending
        self._attempt(self.session.pending.action, attempt, self._rest)

    def _attempt(
        self, action: Action[S], attempt: Attempt, rest: Plan, *, force: bool = False
    ) -> None:
        refused = attempt(force)
        self.objection, self._rest = None, rest
        if refused:
            self._held_up = [action, *rest]
            self._object(refused, lambda: self._attempt(action, attempt, rest, force=True))
        elif self.session.waiting is None:
            self.finished.append(action)
            self._rest = ()
            if only := self._still_wanted:
                rest = list(dropwhile(lambda later: not only(self.session.state, later), rest))
            if rest:
                self.play(rest, stepwise=self._stepwise, joined=True, only=only)
            else:
                self._after_plan()

    def _object(self, refused: Refused, retry: Callable[[], None]) -> None:
        unit = acting_unit(self._held_up[0])
        self.objection = Objection(refused.reasons, not refused.invalid, unit=unit)
        self._retry = retry

    def _after_plan(self) -> None:
        pass


class AmendmentRunner(Runner[S]):
    """After the change, the later actions play again by themselves as far as they can."""

    session: Amendment[S]

    def edit(self, action: Action[S], answers: Sequence[Answer]) -> None:
        past = self.session
        self._attempt(
            action, lambda force: past.override(action) if force else past.edit(action, answers), ()
        )

    def delete(self) -> None:
        self.session.delete()
        self._after_plan()

    def settle(self, *, override: bool) -> None:
        super().settle(override=override)
        if not override and self.session.current:
            self.delete()
        elif not override and self.session.waiting is None:
            self._after_plan()

    def _object(self, refused: Refused, retry: Callable[[], None]) -> None:
        line = self.session.current.number if self.session.current else None
        self.objection, self._retry = Objection(refused.reasons, not refused.invalid, line), retry

    def _after_plan(self) -> None:
        past = self.session
        if (refused := past.replay()) and past.current:
            action = past.current.action
            self._object(
                refused, lambda: self._attempt(action, lambda _: past.override(action), ())
            )
