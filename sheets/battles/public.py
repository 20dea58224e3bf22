"""A battle as the players may see it: no hidden unit, and no number of an enemy."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from rules.engine import Action
from rules.events import BOOKKEEPING, Event
from rules.notes import Note
from rules.zoids.pilot import LedgerEntry
from rules.zoids.state import Unit
from sheets.battles.narration import ATTACK_KINDS, UNIT_FACTS
from sheets.battles.session import PLAYERS
from sheets.games import sheets_brought
from sheets.store.battle_store import BattleStore, Header
from sheets.wording import fold, has_wording

_GM_ONLY = (
    "set",
    "set_on",
    "overridden",
    "amended",
    "refreshed",
    "placed",
    "table_says",
    "rules_changed",
)
_SHOW_THE_ATTACKER = ("hit", "n3_saved", "n3_unsaved")
_CONTESTS = ("contested", "won_initiative", "resisted")
_COPY = re.compile(r"(?: ([0-9]{1,4}))?")
_NAME_ONE_UNIT = ("may_counter", "linked_to", "shoves", "pushed_by")
_BY_UNIT = ("links", "taking_aim", "passed")
_SHOTS = ("shoot", "shoot_unarmed")
_PLAYERS_ONLY = ("effect_began", "effect_ended", "rolled", "harmed_by", "check_called")


@dataclass(frozen=True)
class Account:
    """A stored battle's finished actions, filtered for one audience."""

    header: Header
    setup: Any
    state: Any
    entries: Sequence[tuple[int, Sequence[Event]]]
    """For each action, the turn that it left the battle in, and its events."""
    exact: Collection[str]
    """The teams whose numbers it may show."""
    awards: Mapping[str, LedgerEntry]


def account_of(store: BattleStore, header: Header, *, with_secrets: bool) -> Account:
    """The battle's `Account`. Without secrets, it has only what the players' screen shows."""
    setup, entries = store.setup(header), store.entries(header)
    state, turns = store.state_after(header, entries), [entry.turn for entry in entries]
    events: Sequence[Sequence[Event]] = [entry.events for entry in entries]
    teams = {unit.team for unit in state.units.values()}
    if not with_secrets:
        teams = players_teams(header)
        events = [*public_events(state, reversed(events), teams)][::-1]
        state = as_seen(state)
        setup = replace(setup, units={k: u for k, u in setup.units.items() if k in state.units})
    awards = ending.awards if (ending := store.ending(header)) else {}
    return Account(header, setup, state, list(zip(turns, events, strict=True)), teams, awards)


def is_private(action: Action[Any]) -> bool:
    return isinstance(action, Note) and not action.public


def players_teams(header: Header, named: Sequence[str] = ()) -> set[str]:
    """The teams in `named`, else those stored with the battle, else the first team."""
    if named:
        return {team for team in header.teams if fold(team) in map(fold, named)}
    return set(header.seats.get(PLAYERS, header.teams[:1]))


def public_names(battle: Any) -> dict[str, str]:
    """The visible units' names. Copies are renumbered from 1, so no gap reveals a hidden one."""
    names, copies = {}, defaultdict[str, list[tuple[int, str]]](list)
    for unit in battle.units.values():
        if not unit.hidden:
            names[unit.id], stem = unit.name, sheets_brought(unit)[0].name
            if unit.name.startswith(stem) and (found := _COPY.fullmatch(unit.name, len(stem))):
                copies[stem].append((int(found[1] or 1), unit.id))
    for stem, numbered in copies.items():
        for place, (number, unit_id) in enumerate(sorted(numbered), 1):
            if len(numbered) == 1 or number != place:
                names[unit_id] = f"{stem} {place}" if len(numbered) > 1 else stem
    return names


def without_hidden(battle: Any) -> Any:
    shown = {unit_id: unit for unit_id, unit in battle.units.items() if not unit.hidden}

    def unlinked(unit: Any) -> Any:
        if not isinstance(unit, Unit):
            return replace(unit, contacts=tuple(c for c in unit.contacts if c in shown))
        seen = unit.hold and {unit.hold.holder, unit.hold.held} <= set(shown)
        unit = replace(unit, hold=unit.hold if seen else None)
        turn = vars(unit.turn)
        return unit.with_turn(
            **{key: turn[key] if turn[key] in shown else None for key in _NAME_ONE_UNIT},
            **{key: {u: v for u, v in turn[key].items() if u in shown} for key in _BY_UNIT},
        )

    seen = replace(battle, units={unit_id: unlinked(unit) for unit_id, unit in shown.items()})
    return replace(seen, reserves=()) if getattr(seen, "reserves", ()) else seen


def unveiled(battle: Any, own: Collection[str]) -> Any:
    """With these units shown, as they are to their own player."""
    shown = {key: replace(battle.units[key], hidden=False) for key in own if key in battle.units}
    return replace(battle, units={**battle.units, **shown}) if shown else battle


def as_seen(battle: Any, own: Collection[str] = ()) -> Any:
    """Without the hidden units, except one's `own`, and with the rest under their public names."""
    battle = unveiled(battle, own)
    seen, names = without_hidden(battle), public_names(battle)
    return replace(seen, units={key: replace(u, name=names[key]) for key, u in seen.units.items()})


def is_unseen(battle: Any, events: Sequence[Event]) -> bool:
    """Whether these events of one action concern hidden units, and no other."""
    units = [battle.units[event.unit] for event in events if event.unit]
    return bool(units) and all(unit.hidden for unit in units)


def _has_a_hidden_rival(battle: Any, events: Sequence[Event], hidden: Collection[str]) -> bool:
    """Whether a contest has a hidden side. For initiative: if under two teams are visible."""
    if any(e.kind == "moves_in_place" or e.facts.get("check") == "initiative" for e in events):
        teams = {unit.team for unit in battle.units.values() if unit.id not in hidden}
        return len(teams) < 2
    return any(event.unit in hidden for event in events)


def public_events(
    battle: Any,
    latest_first: Iterable[Sequence[Event]],
    teams: Collection[str],
    own: Collection[str] = (),
) -> Iterator[list[Event]]:
    """What a unit did while it was hidden stays hidden after it is revealed."""
    hidden = {unit.id for unit in battle.units.values() if unit.hidden}
    for events in latest_first:
        hidden |= {event.unit for event in events if "hidden" in event.unit_changes}
        hidden.difference_update(own)
        if _has_a_hidden_rival(battle, events, hidden):
            # Showing one side of a contest would reveal the hidden opponent.
            events = [event for event in events if event.kind not in _CONTESTS]
        told = (_as_told(battle, event, hidden, teams) for event in events)
        # The order of movement is numbered anew, or a gap in it would be a hidden unit.
        places = count(1)
        yield [
            replace(e, facts={"place": next(places)}) if e.kind == "moves_in_place" else e
            for e in told
            if e
        ]


def _as_told(
    battle: Any, event: Event, hidden: Collection[str], teams: Collection[str]
) -> Event | None:
    facts = event.facts
    named = {event.unit, *(facts.get(key) for key in UNIT_FACTS)}
    seen_teams = {unit.team for unit in battle.units.values() if unit.id not in hidden}
    target = facts.get("target")
    if event.kind in ATTACK_KINDS and event.unit in hidden and target not in hidden:
        kind = "unseen_shot" if event.kind in _SHOTS else "unseen_attack"
        return Event(kind, facts={"target": facts["target"]})
    if (
        event.kind in (BOOKKEEPING, *_GM_ONLY)
        or any(unit_id in named for unit_id in hidden)
        or ("team" in facts and facts["team"] not in seen_teams)
        or facts.get("public") is False
    ):
        return None
    if event.unit is None or battle.units[event.unit].team in teams:
        return replace(event, terms=()) if event.kind in _SHOW_THE_ATTACKER else event
    if has_wording(f"log.veiled_{event.kind}"):
        return replace(event, kind=f"veiled_{event.kind}", terms=())
    numbers = any(isinstance(fact, int) for fact in facts.values())
    if event.kind in _PLAYERS_ONLY or (numbers and event.kind != "moves_in_place"):
        return None
    return replace(event, terms=())


_SIGNS = "123456789abcdefghijklmnopqrstuvwxyz"


def team_names(battle: Any) -> list[str]:
    return list(dict.fromkeys(unit.team for unit in battle.units.values()))


def map_labels(battle: Any) -> dict[str, str]:
    """Each unit's map label: a letter for the team and a character for the unit, as in B2."""
    teams = team_names(battle)
    letters = [team[:1].upper() for team in teams]
    if len(set(letters)) < len(teams) or not all(c.isascii() and c.isalpha() for c in letters):
        letters = [chr(ord("A") + number % 26) for number in range(len(teams))]
    found: dict[str, str] = {}
    # Hidden units come last, so that the GM and the players mean the same unit by a label.
    units = sorted(battle.units.values(), key=lambda u: (u.hidden, getattr(u, "appeared", 0)))
    for team, letter in zip(teams, letters, strict=True):
        own = (unit.id for unit in units if unit.team == team)
        found |= {unit_id: letter + _SIGNS[n % len(_SIGNS)] for n, unit_id in enumerate(own)}
    return found
