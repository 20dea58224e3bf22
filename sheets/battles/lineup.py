"""Turns the sheets that the GM picked into units with unique names and ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Annotated, Any

from rules.bounds import Bounds, Count
from rules.infinity import state as n3
from rules.infinity.trooper import Trooper
from rules.naming import distinct_names
from rules.zoids.gm.joining import Entrant
from rules.zoids.map.hexes import Hex
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Arc, Zoid
from sheets.battles.session import Seat
from sheets.text import slug, unused
from sheets.wording import translations

MOST_COPIES = 99
CopyCount = Annotated[int, Bounds(1, MOST_COPIES)]
HARASS = "harass"
"""A reaction that a seat can ask for. On a map, it is offered along each enemy's path."""
PLAYER_SEAT = Seat(typed=True, skips_sure_checks=True)


@dataclass(frozen=True)
class Pick:
    team: str
    zoid: Zoid
    pilot: Pilot
    count: CopyCount = 1
    typed: bool = False
    speed: Count = 0
    altitude: Count = 0
    hidden: bool = False
    at: Hex | None = None
    facing: Arc = 1
    bot: bool = False
    arrives: Annotated[int, Bounds(1, 999)] = 1

    @property
    def sheet(self) -> Zoid:
        return self.zoid

    def entrant(self, unit_id: str, name: str) -> Entrant:
        placed: dict[str, Any] = {
            key: getattr(self, key) for key in ("speed", "altitude", "at", "facing", "arrives")
        }
        return Entrant(
            id=unit_id,
            team=self.team,
            zoid=self.zoid,
            pilot=self.pilot,
            name=name,
            hidden=self.hidden,
            **placed,
        )


@dataclass(frozen=True)
class TrooperPick:
    team: str
    trooper: Trooper
    count: CopyCount = 1
    typed: bool = False
    hidden: bool = False

    @property
    def sheet(self) -> Trooper:
        return self.trooper

    def entrant(self, unit_id: str, name: str) -> n3.Entrant:
        return n3.Entrant(
            id=unit_id, team=self.team, trooper=self.trooper, name=name, hidden=self.hidden
        )


AnyPick = Pick | TrooperPick


def distinct_ids(names: Sequence[str], present: Iterable[str]) -> list[str]:
    taken, ids = set(present), []
    for name in names:
        ids.append(unused(slug(name, "unit"), taken))
        taken.add(ids[-1])
    return ids


def line_up(
    picks: Sequence[AnyPick], present: Sequence[Any] = ()
) -> tuple[list[Any], dict[str, Seat]]:
    copies = [pick for pick in picks for _ in range(pick.count)]
    # Hidden and later copies are numbered last, so that no gap in the numbers reveals them.
    copies.sort(key=_secrecy)
    names = [unit.name for unit in present]
    for _, alike in groupby(copies, _secrecy):
        names += distinct_names([pick.sheet.name for pick in alike], names)
    names = names[len(present) :]
    ids = distinct_ids(names, (unit.id for unit in present))
    entrants, seats = [], {}
    for pick, name, unit_id in zip(copies, names, ids, strict=True):
        entrants.append(pick.entrant(unit_id, name))
        seats[unit_id] = replace(
            PLAYER_SEAT if pick.typed else Seat(), bot=getattr(pick, "bot", False)
        )
    return entrants, seats


def _secrecy(pick: AnyPick) -> tuple[int, bool]:
    return getattr(pick, "arrives", 1), pick.hidden


def player_of(pick: AnyPick) -> str:
    return (pick.pilot if isinstance(pick, Pick) else pick.trooper).player


def players_side(picks: Sequence[AnyPick]) -> list[str]:
    """Teams with a player's sheet; else with real dice, unless all are; else Blue or the first."""
    teams = list(dict.fromkeys(pick.team for pick in picks))
    played, typed = {p.team for p in picks if player_of(p)}, {p.team for p in picks if p.typed}
    blue = [team for team in teams if team in translations("starter.blue").values()]
    return sorted(played or (typed if typed and typed != {*teams} else blue or teams[:1]))
