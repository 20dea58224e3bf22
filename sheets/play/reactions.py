"""Reactions that were passed over without asking, and can still be taken just after the roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from rules.events import Event
from rules.notes import Amended
from rules.questions import Answer, Origin
from rules.zoids.checks import Check, Lookup, Reaction
from rules.zoids.dodging import MAX_LEAP, leap_points
from rules.zoids.state import Unit
from sheets.battles.session import Session

_REROLL = "reroll_"


class ReactionKind(StrEnum):
    CHECK = auto()
    """A reroll of the latest check that went badly."""
    DODGE = auto()
    """A reroll of a dodge, when a later check has gone badly too."""
    LOCATION = auto()
    ACROBATIC = auto()


@dataclass(frozen=True)
class LateReaction:
    kind: ReactionKind
    unit: str
    roll: str
    answers: tuple[Answer, ...]
    """The action's answers up to the reaction, which is the last of them."""
    kept: tuple[Answer, ...]
    """The later dice, which stand if they are still needed."""
    entries_back: int
    """Which action of the log it belongs to, from the end; 0 for the half-done one."""


def _latest_with_dice(session: Session[Any]) -> tuple[int, Sequence[Answer], Sequence[Event]]:
    """The half-done action, or else the last one with dice in the last step of undo."""
    if session.waiting:
        return 0, session.waiting.answers, session.waiting.events
    for back, entry in enumerate(reversed(session.entries), 1):
        if entry.answers:
            return back, entry.answers, entry.events
        if entry.undo_to == entry.parent or isinstance(entry.action, Amended):
            break
    return 0, (), ()


def _kind(given: Answer, unit: Unit, events: Sequence[Event]) -> ReactionKind | None:
    if given.name == Reaction.ACROBATIC:
        dodged = any((event.kind, event.unit) == ("dodged", unit.id) for event in events)
        more = int(given.value) < MAX_LEAP and leap_points(unit.acting)
        return ReactionKind.ACROBATIC if more and not dodged else None
    if given.name.startswith(_REROLL) and given.origin is Origin.ASSUMED and unit.spirit:
        location = given.name == _REROLL + Lookup.LOCATION
        return ReactionKind.LOCATION if location else ReactionKind.CHECK
    return None


def late_reactions(session: Session[Any], is_players: Callable[[str], bool]) -> list[LateReaction]:
    """The latest of each kind, for the players' units."""
    back, answers, events = _latest_with_dice(session)
    found: dict[ReactionKind, LateReaction] = {}
    for index, given in reversed(list(enumerate(answers))):
        unit = session.shown.units.get(given.unit)
        kind = _kind(given, unit, events) if isinstance(unit, Unit) else None
        roll = given.name.removeprefix(_REROLL)
        if kind in found and roll == Check.DODGE:
            kind = ReactionKind.DODGE
        if kind is None or kind in found or not is_players(given.unit):
            continue
        taken = replace(given, value=int(given.value) + 1, origin=Origin.CHOSEN)
        redone = ((given.unit, given.name), (given.unit, roll))
        kept = tuple(
            later for later in answers[index + 1 :] if (later.unit, later.name) not in redone
        )
        found[kind] = LateReaction(kind, given.unit, roll, (*answers[:index], taken), kept, back)
    return [found[kind] for kind in ReactionKind if kind in found]
