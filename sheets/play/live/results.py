"""A roll or a hit on a sheet, worded to be read out."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.engine import Action
from rules.events import Event
from rules.infinity import rolls
from rules.infinity.state import Skirmish
from sheets.battles.narration import Sentence, Tone, in_words, sentence, working
from sheets.play.outcomes import outcome_of
from sheets.play.view import Outcome
from sheets.wording import LANGUAGES, say, speaking

_CHECKS = {"passed": Tone.ACTION, "failed": Tone.HARM, "contested": Tone.ACTION}
_HITS = ("hit", "n3_saved", "n3_unsaved", "n3_wounded")
_ALSO_TOLD = ("dodge_too_weak", "spirit_spent", "fell", "crashed")


def _subject(battle: Any, action: Action[Any], check: Event, events: Sequence[Event]) -> str:
    """The weapon, or else the name of the check."""
    weapons = (event.facts["weapon"] for event in events if "weapon" in event.facts)
    named = str(next(weapons, "") or vars(action).get("reason", ""))
    usual = str(in_words(battle, check.facts)["check"])
    usual = say("derived.struggle") if check.kind == "contested" else usual
    return named or usual[:1].upper() + usual[1:]


def _normal_roll(what: str, check: Event) -> Sentence:
    """Infinity has no margin: a Face to Face roll compares the dice's values."""
    die, needs = int(check.facts["roll"]), int(check.facts["needs"])
    keys = {rolls.FAILED: "live.failed", rolls.CRITICAL: "live.n3_critical"}
    key = keys.get(rolls.rank(die, needs), "live.n3_passed")
    text = say(key, what=what, needs=needs, roll=die, value=rolls.value(die, needs))
    return Sentence(text, tone=_CHECKS[check.kind])


def _sentences(battle: Any, action: Action[Any], events: Sequence[Event]) -> Iterator[Sentence]:
    for event in events:
        if event.kind in _CHECKS and isinstance(battle, Skirmish):
            yield _normal_roll(_subject(battle, action, event, events), event)
        elif event.kind in _CHECKS:
            what, rolled = _subject(battle, action, event, events), event.facts["roll"]
            extreme = event.kind == "contested" and rolled in (2, 12)
            key = f"live.contested_{rolled}" if extreme else f"live.{event.kind}"
            yield Sentence(say(key, what=what, **event.facts), tone=_CHECKS[event.kind])
        elif event.kind == "hit":
            yield Sentence(say("live.damage", **event.facts))
        elif event.kind in _ALSO_TOLD:
            yield Sentence(sentence(battle, event).text)


def _outcome(battle: Any, action: Action[Any], events: Sequence[Event]) -> Outcome:
    """A check that comes before any hit is the player's own roll. Otherwise it is a hit taken."""
    check = next((event for event in events if event.kind in (*_CHECKS, *_HITS)), None)
    if check and check.kind in _CHECKS:
        return Outcome((tuple(_sentences(battle, action, events)),), working(check.terms))
    told = outcome_of(battle, events, events, lambda _: True)
    assert told
    return told


def in_every_language(
    battle: Any, action: Action[Any], events: Sequence[Event]
) -> dict[str, Outcome]:
    told = {}
    for code in LANGUAGES:
        with speaking(code):
            told[code] = _outcome(battle, action, events)
    return told
