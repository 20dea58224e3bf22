"""The players' characters."""

from dataclasses import dataclass

from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.battles.lineup import AnyPick, Pick, TrooperPick
from sheets.games import ZOIDS
from sheets.kinds import Sheet, is_damaged
from sheets.library import Library
from sheets.record.sheet import as_unit
from sheets.wording import say

MOST_IN_A_PARTY = 200
"""In sheets: more than a table of phones can seat, with their zoids."""


@dataclass(frozen=True)
class Member:
    person: Pilot | Trooper
    zoid: Zoid | None = None

    @property
    def sheet(self) -> Sheet:
        return self.zoid or self.person


def party(library: Library, most: int = MOST_IN_A_PARTY) -> list[Member]:
    """Each pilot who has a player, once for each of their zoids; and each such trooper."""
    with library.database.reading():
        sheets = [library.get(row.id) for row in library.sheets.party(most)]
        zoids = [zoid for zoid in sheets if isinstance(zoid, Zoid)]
        found = [Member(pilot, zoid) for zoid in zoids if (pilot := library.usual_pilot(zoid))]
    seated = {member.person.id for member in found}
    found += [Member(s) for s in sheets if isinstance(s, Pilot | Trooper) and s.id not in seated]
    return sorted(found, key=lambda member: member.person.name)


def fitness(sheet: Sheet) -> str:
    """A key under `fitness` in the wording: ready, worn, out or dead."""
    if isinstance(sheet, Zoid) and as_unit(sheet, None).disabled:
        return "out"
    if getattr(sheet.condition, "fate", "") == "dead" or getattr(sheet.condition, "dead", False):
        return "dead"
    return "worn" if is_damaged(sheet) else "ready"


def party_picks(library: Library, system: str, team: str = "") -> list[AnyPick]:
    """A pilot with several zoids brings the fittest."""
    team, picks = team or say("starter.blue"), dict[str, AnyPick]()
    for member in sorted(party(library), key=lambda own: fitness(own.sheet) == "out"):
        person = member.person
        if isinstance(person, Trooper) and system != ZOIDS.system:
            picks[person.id] = TrooperPick(team, person, typed=True)
        elif isinstance(person, Pilot) and member.zoid and system == ZOIDS.system:
            picks.setdefault(person.id, Pick(team, member.zoid, person, typed=True))
    return list(picks.values())
