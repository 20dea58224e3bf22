"""What a seat is: a player's character, or else one unit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.campaign.party import MOST_IN_A_PARTY
from sheets.files.starters import is_starter
from sheets.games import sheets_brought
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.controller import Controller
from sheets.text import unused


def player_named_on(unit: Any) -> str:
    return str(getattr(sheets_brought(unit)[-1], "player", ""))


def teams_with_players(play: Controller[Any]) -> set[str]:
    named = (unit.team for unit in play.seen.present if player_named_on(unit))
    return {*play.players_teams, *named}


def is_a_character(key: str) -> bool:
    return "/" not in key


def seat_keys(play: Controller[Any], battle: Any) -> dict[str, str]:
    """By unit, the key of its seat. How long the seat lasts follows from the key.

    A character's is the id of its pilot or trooper. Another unit on a players' team has
    `/unit`, which serves for its namesake in a later battle. An enemy has `battle/unit`.
    """
    teams, keys = teams_with_players(play), dict[str, str]()
    for unit in sorted(battle.units.values(), key=lambda own: (own.removed, own.team not in teams)):
        person = sheets_brought(unit)[-1].id
        if not (unit.team in teams or player_named_on(unit)):
            keys[unit.id] = f"{play.header.id}/{unit.id}"
        elif person and not is_starter(person) and person not in keys.values():
            keys[unit.id] = person
        else:
            keys[unit.id] = f"/{unit.id}"
    return keys


@dataclass(frozen=True)
class Character:
    name: str
    """The person's, numbered if another has the same."""
    person: Pilot | Trooper
    zoids: tuple[Zoid, ...]

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return (*self.zoids, self.person)


def characters(library: Library, also: Iterable[str] = ()) -> dict[str, Character]:
    """The party and those with these keys, by key."""
    found: dict[str, Character] = {}
    with library.database.reading():
        party = (row.id for row in library.sheets.party(MOST_IN_A_PARTY) if row.kind != Zoid.kind)
        for key in dict.fromkeys([*party, *sorted(filter(is_a_character, also))]):
            if isinstance(person := library.get(key), Pilot | Trooper):
                ids = library.sheets.flown_by(person) if isinstance(person, Pilot) else ()
                zoids = (zoid for zoid in map(library.get, ids) if isinstance(zoid, Zoid))
                name = unused(person.name, {own.name for own in found.values()}, " ")
                found[key] = Character(name, person, tuple(zoids))
    return found
