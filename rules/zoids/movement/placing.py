"""Putting a battle on a map, and units in their hexes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import BattleAction, UnitAction
from rules.zoids.checks import Fight
from rules.zoids.holds import end_hold_if_apart
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex, direction, distance, step
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import Arc

_FROM_THE_MIDDLE = 5
_TEAMS_AROUND = ((-1, 0), (1, 0), (0, -1), (0, 1))


def off_the_map(battle: Battle, *places: Hex) -> list[Reason]:
    if (board := battle.board) is None:
        return [because(Why.NO_MAP)]
    size = {"width": board.width, "height": board.height}
    return [because(Why.OFF_THE_MAP, place=str(list(p)), **size) for p in places if p not in board]


def _start(board: Board, number: int) -> Hex:
    if number < len(board.starts):
        return board.starts[number]
    across, down = (_FROM_THE_MIDDLE * sign for sign in _TEAMS_AROUND[number % 4])
    return (board.width + 1) // 2 + across, (board.height + 1) // 2 + down


def nearest_first(board: Board, start: Hex) -> list[Hex]:
    """The passable hexes (or all, if none is), nearest first. Ties prefer the same column."""
    places = [place for place in board if not board[place].impassable] or list(board)
    return sorted(places, key=lambda place: (distance(place, start), abs(place[0] - start[0])))


def deployed(battle: Battle) -> Battle:
    """The battle with each unplaced unit in a free hex by its team's start, facing the enemy."""
    if (board := battle.board) is None:
        units = {key: replace(unit, at=None, facing=1) for key, unit in battle.units.items()}
        return replace(battle, units=units)
    units = dict(battle.units)
    teams = list(dict.fromkeys(unit.team for unit in units.values()))
    taken = {unit.at for unit in units.values()}
    homes = cache(partial(nearest_first, board))
    for unit in battle.units.values():
        if unit.at is None or unit.at not in board:
            number = teams.index(unit.team)
            start, enemy = _start(board, number), _start(board, int(number == 0))
            at = next((place for place in homes(start) if place not in taken), homes(start)[0])
            taken.add(at)
            units[unit.id] = replace(unit, at=at, facing=direction(at, enemy))
    return replace(battle, units=units)


def pushed(battle: Battle, unit: Unit, by: Unit) -> Unit:
    """The unit moved one hex away from the shover, unless a wall or the map's edge stops it."""
    if not (battle.board and unit.at and by.at):
        return unit
    there = step(unit.at, by.facing if unit.at == by.at else direction(by.at, unit.at))
    if there not in battle.board:
        return unit
    wet = battle.board[there].is_water
    return replace(unit, at=there) if unit.altitude or wet or battle.board.is_open(there) else unit


@dataclass(frozen=True, kw_only=True)
class SetMap(BattleAction):
    """Set the battle's map, or remove it to play by numbers."""

    do = "map"
    map: Board | None = None

    def perform(self, fight: Fight) -> None:
        placed = deployed(replace(fight.state, board=self.map))
        kind = "map_changed" if self.map else "map_removed"
        fight.update_battle(replace(fight.state, board=self.map), kind)
        for unit in placed.units.values():
            fight.update(unit)


@dataclass(frozen=True, kw_only=True)
class Place(UnitAction):
    """The GM puts a unit in a hex. This does not count as a move."""

    do = "place"
    at: Hex
    facing: Arc | None = None

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        return iter(off_the_map(battle, self.at))

    def perform(self, fight: Fight) -> None:
        unit = fight.state.units[self.unit]
        placed = replace(unit, at=self.at, facing=self.facing or unit.facing)
        fight.update(placed, "placed", place=f"{self.at[0]},{self.at[1]}")
        end_hold_if_apart(fight, self.unit)
