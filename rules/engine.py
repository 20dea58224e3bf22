"""Resolving an action: state, action and answers in; events, a refusal or a question out."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic

from rules.bounds import Bounds, Count, Modifier
from rules.events import BOOKKEEPING, Event, S, differences
from rules.frozen import replace
from rules.questions import Answer, Choice, Fact, Question, Roll, Source, Value
from rules.terms import Terms


@dataclass(frozen=True)
class Reason:
    """One objection to an action: a code, and the facts that its message needs."""

    code: StrEnum
    facts: Mapping[str, Fact] = field(default_factory=dict)


def because(code: StrEnum, **facts: Fact) -> Reason:
    return Reason(code, facts)


@dataclass(frozen=True)
class Adjustment:
    """The GM's labelled modifier on one roll, or on the damage that a unit takes."""

    unit: str
    roll: str
    value: Modifier = 0
    label: str = ""
    spirit: Count = 0
    nth: Annotated[int, Bounds(1, 999)] = 1
    helper: str | None = None
    """An ally who spends spirit to add 1."""


@dataclass(frozen=True, kw_only=True)
class Action(Generic[S]):
    """Something done in a battle. `do` is its name in scripts and in the store."""

    do: ClassVar[str]
    force: bool = False
    adjust: tuple[Adjustment, ...] = ()

    def faults(self, battle: S) -> Iterator[Reason]:
        """Errors in the action itself, such as an unknown name. The GM cannot override them."""
        return iter(())

    def refusals(self, battle: S) -> Iterator[Reason]:
        """Why the rules forbid it. Call only when there are no faults."""
        return iter(())

    def cautions(self, battle: S) -> Iterator[Reason]:
        """Warnings that the action is legal but would have no effect."""
        return iter(())

    def perform(self, resolution: "Resolution[S]", /) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Done(Generic[S]):
    """A finished action: the new state, its events and the answers that it used."""

    state: S
    events: tuple[Event, ...]
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Waiting(Generic[S]):
    """An action that needs one more answer. The state and events are those so far."""

    question: Question
    state: S
    events: tuple[Event, ...]
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Refused:
    """An action that was not played. `invalid` means faults, which cannot be overridden."""

    reasons: tuple[Reason, ...]
    invalid: bool = False


class _UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class RefusedError(Exception):
    def __init__(self, reasons: tuple[Reason, ...]) -> None:
        self.reasons = reasons


class Resolution(Generic[S]):
    """The working state of one action: it asks the questions and collects the events."""

    reacts: ClassVar[bool] = True
    """False if every reaction would be declined, so the rules can skip offering them."""

    def __init__(self, state: S, action: Action[S], source: Source) -> None:
        self.before = state
        self.state = state
        self.events: list[Event] = []
        self.answers: list[Answer] = []
        self.forced = action.force
        self._adjustments = action.adjust
        self._source = source
        self._checks: dict[tuple[str, str], int] = {}

    def fork(self, source: Source) -> "Resolution[S]":
        """A copy that continues with another source of answers, leaving this one unchanged."""
        other: Resolution[S] = object.__new__(type(self))
        fresh = {"events": [], "answers": [], "_source": source, "_checks": {**self._checks}}
        other.__dict__ = vars(self) | fresh
        return other

    def _ask(self, question: Question) -> Value:
        given = self._source(question)
        if given is None:
            raise _UnansweredError(question)
        self.answers.append(given)
        return given.value

    def roll(self, roll: Roll) -> int:
        return int(self._ask(roll))

    def choose(self, choice: Choice) -> Value:
        return self._ask(replace(choice, so_far=self))

    def next_check(self, unit: str, name: str) -> tuple[int, list[Adjustment]]:
        """Count this check. Returns its number and the GM's modifiers on it."""
        nth = self._checks[unit, name] = self._checks.get((unit, name), 0) + 1
        return nth, [a for a in self._adjustments if (a.unit, a.roll, a.nth) == (unit, name, nth)]

    def modifiers_to_come(self, unit: str, names: Container[str]) -> tuple[Adjustment, ...]:
        """The GM's modifiers on this unit's later checks of these names, numbered from now."""
        own = (a for a in self._adjustments if a.unit == unit and a.roll in names)
        renumbered = (replace(a, nth=a.nth - self._checks.get((unit, a.roll), 0)) for a in own)
        return tuple(a for a in renumbered if a.nth > 0)

    def refuse(self, reasons: Iterable[Reason]) -> None:
        """Stop for any of these reasons, unless the GM overrides them."""
        found = tuple(reasons)
        if found and not self.forced:
            raise RefusedError(found)
        for reason in found:
            self.note("overridden", reason=reason.code.value, **reason.facts)

    def note(
        self, kind: str, about: str | None = None, terms: Terms = (), /, **facts: Fact
    ) -> None:
        self.events.append(Event(kind, about, facts, terms))

    def update(self, changed: Any, kind: str = BOOKKEEPING, /, **facts: Fact) -> None:
        """Replace a unit with its changed copy, and record the difference as an event."""
        changes = differences(self.state.units[changed.id], changed)
        if changes or kind != BOOKKEEPING:
            self.events.append(Event(kind, changed.id, facts, unit_changes=changes))
            self.state = replace(self.state, units={**self.state.units, changed.id: changed})

    def update_battle(
        self, changed: S, kind: str = BOOKKEEPING, about: str | None = None, /, **facts: Fact
    ) -> None:
        changes = differences(self.state, changed)
        if changes or kind != BOOKKEEPING:
            self.events.append(Event(kind, about, facts, battle_changes=changes))
            self.state = changed


class Unrecorded(Resolution[S]):
    """For play that is never stored. Its events say what happened, but cannot be replayed."""

    def update(self, changed: Any, kind: str = BOOKKEEPING, /, **facts: Fact) -> None:
        if kind != BOOKKEEPING:
            self.note(kind, changed.id, **facts)
        if changed is not self.state.units.get(changed.id):
            self.state = replace(self.state, units={**self.state.units, changed.id: changed})


def objections(state: S, action: Action[S]) -> tuple[Reason, ...]:
    """The action's faults, or else its refusals, without playing it."""
    return tuple(action.faults(state)) or tuple(action.refusals(state))


def resolve(
    state: S, action: Action[S], source: Source, on: type[Resolution[S]] = Resolution
) -> Done[S] | Waiting[S] | Refused:
    """Play an action, taking each roll and choice from `source`."""
    if faults := tuple(action.faults(state)):
        return Refused(faults, invalid=True)
    resolution = on(state, action, source)
    try:
        resolution.refuse(action.refusals(state))
        action.perform(resolution)
    except _UnansweredError as stop:
        return Waiting(
            stop.question, resolution.state, tuple(resolution.events), tuple(resolution.answers)
        )
    except RefusedError as stop:
        return Refused(stop.reasons)
    return Done(resolution.state, tuple(resolution.events), tuple(resolution.answers))
