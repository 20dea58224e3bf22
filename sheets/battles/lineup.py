"""Turns the sheets that the GM picked into units with unique names and ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.infinity import state as n3
from rules.infinity.trooper import Trooper
from rules.naming import distinct_names
from rules.zoids.gm.joining import Entrant
from rules.zoids.map.hexes import Hex
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.battles.session import Seat
from sheets.text import slug, unused

HARASS = "harass"
"""A reaction that a seat can ask for. On a map, it is offered along each enemy's path."""
PLAYER_SEAT = Seat(typed=True, skips_sure_checks=True)


@dataclass(frozen=True)
class Pick:
    team: str
    zoid: Zoid
    pilot: Pilot
    count: int = 1
    typed: bool = False
    speed: int = 0
    altitude: int = 0
    hidden: bool = False
    at: Hex | None = None
    facing: int = 1

    @property
    def sheet(self) -> Zoid:
        return self.zoid

    def entrant(self, unit_id: str, name: str) -> Entrant:
        placed: dict[str, Any] = {
            key: getattr(self, key) for key in ("speed", "altitude", "at", "facing")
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
    count: int = 1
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
    # Number hidden copies last, so that no gap in the numbers reveals them.
    copies.sort(key=lambda pick: pick.hidden)
    names = [unit.name for unit in present]
    for hidden in (False, True):
        names += distinct_names([p.sheet.name for p in copies if p.hidden is hidden], names)
    names = names[len(present) :]
    ids = distinct_ids(names, (unit.id for unit in present))
    entrants, seats = [], {}
    for pick, name, unit_id in zip(copies, names, ids, strict=True):
        entrants.append(pick.entrant(unit_id, name))
        seats[unit_id] = PLAYER_SEAT if pick.typed else Seat()
    return entrants, seats
