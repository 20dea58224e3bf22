"""A battle as the players may see it: no hidden unit, and no number of an enemy."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.events import BOOKKEEPING, Event
from rules.zoids.state import Unit
from rules.zoids.zoid import Part
from sheets.battles.narration import UNIT_FACTS
from sheets.battles.session import Session
from sheets.wording import fold, has_wording

WEAR_WORDS = ("intact", "scratched", "holed", "wrecked")
_GM_ONLY = ("set", "set_on", "overridden", "amended", "refreshed", "rules_changed")
_PLAYERS_ONLY = ("effect_began", "effect_ended", "rolled")


def wear_word(unit: Unit, part: Part) -> str:
    harms = (True, unit.armor(part) < part.armor, unit.core(part) < part.core, unit.wrecked(part))
    return [word for word, suffered in zip(WEAR_WORDS, harms, strict=True) if suffered][-1]


def players_teams(session: Session[Any], named: Sequence[str] = ()) -> set[str]:
    """Those named; or else those with a player's pilot, or with real dice, or the first."""
    units = [unit for unit in session.shown.units.values() if not unit.hidden]
    if named:
        return {unit.team for unit in units if fold(unit.team) in map(fold, named)}
    played = [unit for unit in units if isinstance(unit, Unit) and unit.pilot.player]
    typed = [unit for unit in units if session.seat(unit.id).typed]
    likeliest = played or typed or units[:1]
    teams = {unit.team for unit in likeliest}
    # A GM who rolls real dice for everyone has not made every team the players'.
    everyone = len(teams) > 1 and teams == {unit.team for unit in units}
    return {likeliest[0].team} if everyone and not played else teams


def without_hidden(battle: Any) -> Any:
    shown = {unit_id: unit for unit_id, unit in battle.units.items() if not unit.hidden}

    def unlinked(unit: Any) -> Any:
        if not isinstance(unit, Unit):
            return unit
        seen = unit.hold and {unit.hold.holder, unit.hold.held} <= set(shown)
        unit = replace(unit, hold=unit.hold if seen else None)
        linked = unit.turn.linked_to if unit.turn.linked_to in shown else None
        return unit.with_turn(may_counter=None, linked_to=linked)

    return replace(battle, units={unit_id: unlinked(unit) for unit_id, unit in shown.items()})


def public_events(
    battle: Any, latest_first: Iterable[Sequence[Event]], teams: Collection[str]
) -> Iterator[list[Event]]:
    """What a unit did while it was hidden stays hidden after it is revealed."""
    hidden = {unit.id for unit in battle.units.values() if unit.hidden}
    for events in latest_first:
        hidden |= {event.unit for event in events if "hidden" in event.unit_changes}
        told = (_as_told(battle, event, hidden, teams) for event in events)
        yield [event for event in told if event]


def _as_told(
    battle: Any, event: Event, hidden: Collection[str], teams: Collection[str]
) -> Event | None:
    facts = event.facts
    named = {event.unit, *(facts.get(key) for key in UNIT_FACTS)}
    seen_teams = {unit.team for unit in battle.units.values() if unit.id not in hidden}
    if (
        event.kind in (BOOKKEEPING, *_GM_ONLY)
        or any(unit_id in named for unit_id in hidden)
        or ("team" in facts and facts["team"] not in seen_teams)
        or facts.get("public") is False
    ):
        return None
    if event.unit is None or battle.units[event.unit].team in teams:
        # The terms of a hit are the attacker's numbers.
        return replace(event, terms=()) if event.kind == "hit" else event
    if has_wording(f"log.veiled_{event.kind}"):
        return replace(event, kind=f"veiled_{event.kind}", terms=())
    numbers = any(isinstance(fact, int) for fact in facts.values())
    if event.kind in _PLAYERS_ONLY or (numbers and event.kind != "moves_in_place"):
        return None
    return replace(event, terms=())
