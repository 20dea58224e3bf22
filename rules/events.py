"""Events, the record of a battle. Applying one only copies values, with no rules or dice."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from rules.frozen import replace
from rules.questions import Fact
from rules.terms import Terms

EVENT_VERSION = 1
BOOKKEEPING = "bookkeeping"
"""The kind of an event that changes the state but has no line in the log."""


class State(Protocol):
    """A battle of either game: a frozen dataclass whose units are frozen dataclasses."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def units(self) -> Mapping[str, Any]: ...

    @property
    def present(self) -> list[Any]: ...

    @property
    def ended(self) -> bool: ...

    @property
    def turn(self) -> int: ...


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Event:
    kind: str
    unit: str | None = None
    facts: Mapping[str, Fact] = field(default_factory=dict)
    terms: Terms = ()
    unit_changes: Mapping[str, Any] = field(default_factory=dict)
    battle_changes: Mapping[str, Any] = field(default_factory=dict)
    version: int = EVENT_VERSION


def apply(state: S, event: Event) -> S:
    if event.battle_changes:
        state = replace(state, **event.battle_changes)
    if event.unit is not None and event.unit_changes:
        changed = replace(state.units[event.unit], **event.unit_changes)
        state = replace(state, units={**state.units, event.unit: changed})
    return state


def apply_all(state: S, events: Iterable[Event]) -> S:
    for event in events:
        state = apply(state, event)
    return state


def differences(before: Any, after: Any) -> dict[str, Any]:
    """The fields of one dataclass that differ in the other, with their new values."""
    old, new = vars(before), vars(after)
    return {
        name: new[name]
        for name in after.__dataclass_fields__
        if new[name] is not old[name] and new[name] != old[name]
    }
