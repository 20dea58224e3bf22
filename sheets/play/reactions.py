"""Reactions that were passed over without asking, and can still be taken just after the roll."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from rules.events import Event
from rules.notes import Amended
from rules.questions import Answer, Origin
from rules.zoids.attack.dodging import MAX_LEAP, leap_points
from rules.zoids.checks import Check, Lookup, Reaction
from rules.zoids.ruleset import RuleSet
from rules.zoids.spirit import Feat, cost_of
from rules.zoids.state import Battle
from sheets.battles.public import is_unseen, unveiled
from sheets.battles.session import Session
from sheets.wording import say

_REROLL = "reroll_"


class ReactionKind(StrEnum):
    CHECK = auto()
    """A reroll of the latest check that went badly."""
    DODGE = auto()
    """A reroll of a dodge, when a later check has gone badly too."""
    LOCATION = auto()
    ACROBATIC = auto()
    HARDEN = auto()
    SHRUG_OFF = auto()
    COVER = auto()
    SEIZE = auto()


_ONE_IN_ALL = (ReactionKind.CHECK, ReactionKind.DODGE, ReactionKind.ACROBATIC)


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


def _latest_step(
    session: Session[Any], own_hidden: Collection[str] | None
) -> Iterator[tuple[int, Sequence[Answer], Sequence[Event]]]:
    """The actions of the last step of undo, the latest or the half-done one first.

    Later actions by hidden units are skipped, or the reaction's disappearance would reveal them.
    """
    battle, waiting = unveiled(session.shown, own_hidden or ()), session.waiting
    if waiting and not (
        own_hidden is not None
        and is_unseen(battle, (*waiting.events, Event("", waiting.question.unit)))
    ):
        yield 0, waiting.answers, waiting.events
        if not (session.pending and session.pending.joined):
            return
    for back, entry in enumerate(reversed(session.entries), 1):
        if not is_unseen(battle, entry.events):
            yield back, entry.answers, entry.events
            if entry.undo_to == entry.parent or isinstance(entry.action, Amended):
                return


def kind_of(given: Answer, battle: Battle, events: Sequence[Event]) -> ReactionKind | None:
    unit, declined = battle.units[given.unit], given.origin is Origin.ASSUMED
    if given.name == Reaction.ACROBATIC:
        dodged = any((event.kind, event.unit) == ("dodged", unit.id) for event in events)
        more = int(given.value) < MAX_LEAP and leap_points(unit.acting)
        return ReactionKind.ACROBATIC if more and not dodged else None
    if given.name in list(Feat):
        again = declined or (given.name == Feat.HARDEN and given.value)
        affordable = unit.spirit >= cost_of(battle.rules, Feat(given.name))
        again = again and not (given.name == Feat.SHRUG_OFF and unit.shrugged_off)
        return ReactionKind(given.name) if again and affordable else None
    if given.name.startswith(_REROLL) and declined and unit.spirit >= battle.rules.spirit_reroll:
        location = given.name == _REROLL + Lookup.LOCATION
        return ReactionKind.LOCATION if location else ReactionKind.CHECK
    return None


def with_reaction_taken(answers: Sequence[Answer], index: int) -> tuple[tuple[Answer, ...], ...]:
    """The answers up to the reaction, now accepted, and the later answers that can be reused."""
    given = answers[index]
    taken = replace(given, value=int(given.value) + 1, origin=Origin.CHOSEN)
    roll = given.name.removeprefix(_REROLL)
    rolled_by = next((a.unit for a in answers[index::-1] if a.name == roll), given.unit)
    redone = (given.unit, given.name), (rolled_by, roll), (rolled_by, given.name)
    kept = (later for later in answers[index + 1 :] if (later.unit, later.name) not in redone)
    return (*answers[:index], taken), tuple(kept)


def late_reactions(
    session: Session[Any],
    is_players: Callable[[str], bool],
    own_hidden: Collection[str] | None = None,
) -> list[LateReaction]:
    """The players' open reactions: the latest per kind, and per unit for feats and locations.

    `own_hidden` is None for the GM. For a player, it has those of their own units that are hidden.
    """
    found: dict[tuple[ReactionKind, str], LateReaction] = {}
    if not isinstance(battle := session.shown, Battle):
        return []
    for back, answers, events in _latest_step(session, own_hidden):
        for index, given in reversed(list(enumerate(answers))):
            kind, roll = kind_of(given, battle, events), given.name.removeprefix(_REROLL)
            if (kind, "") in found and roll == Check.DODGE:
                kind = ReactionKind.DODGE
            if kind is None or not is_players(given.unit):
                continue
            if (key := (kind, "" if kind in _ONE_IN_ALL else given.unit)) not in found:
                taken, kept = with_reaction_taken(answers, index)
                found[key] = LateReaction(kind, given.unit, roll, taken, kept, back)
    units, kinds = list(battle.units), list(ReactionKind)
    return sorted(found.values(), key=lambda r: (units.index(r.unit), kinds.index(r.kind)))


def reaction_label(kind: ReactionKind, roll: str, rules: RuleSet) -> str:
    if kind in map(str, Feat):
        return say("late.priced", what=say(f"late.{kind}"), cost=cost_of(rules, Feat(kind)))
    what = say(f"late.{kind}", check=say(f"roll.{roll.removeprefix(_REROLL)}"))
    is_free = kind is ReactionKind.ACROBATIC
    return what if is_free else say("late.priced", what=what, cost=rules.spirit_reroll)
