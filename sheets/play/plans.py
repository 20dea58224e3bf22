"""Plans of several actions, and what can be told about one before it is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine import Action, Reason
from rules.events import State
from rules.forecast import coming_checks
from rules.questions import Roll

Plan = Sequence[Action[Any]]
"""An action, and any that follow it at once, such as the option declared after a move."""
Wanted = Callable[[Any, Action[Any]], bool]
"""Whether a later action of a plan is still worth playing, in the battle as it then stands."""


@dataclass(frozen=True)
class Preview:
    objections: tuple[Reason, ...]
    possible: bool
    """It makes sense in this battle, so the GM can override any objections."""
    checks: Sequence[Roll] = ()
    cautions: tuple[Reason, ...] = ()


def preview(battle: State, action: Action[Any]) -> Preview:
    if faults := tuple(action.faults(battle)):
        return Preview(faults, possible=False)
    if refusals := tuple(action.refusals(battle)):
        return Preview(refusals, possible=True)
    return Preview((), True, coming_checks(battle, action), tuple(action.cautions(battle)))


@dataclass(frozen=True)
class Objection:
    """A refusal that came up part of the way through a plan, for the GM to settle."""

    reasons: tuple[Reason, ...]
    may_override: bool
    line: int | None = None
    """During an amendment: the line of the log that has become illegal."""
    unit: str | None = None
    """Whose action it is."""


def acting_unit(action: Action[Any]) -> str | None:
    """None for an action of the whole battle, such as ending the turn."""
    unit: str | None = vars(action).get("unit")
    return unit
