"""How far a zoid may move this turn, and how far a flyer must."""

from rules.zoids.board import Board
from rules.zoids.hexes import Hex, step
from rules.zoids.state import Unit


def reach(unit: Unit) -> int:
    """The movement points that it has left this turn."""
    points = min(unit.speed + unit.stat("acceleration"), unit.stat("top_speed"))
    return max(0, points - unit.turn.points_spent)


def backward_reach(unit: Unit) -> int:
    return unit.stat("acceleration") // 2


def slowest(unit: Unit) -> int:
    """The fewest hexes that it may move. A flyer brakes by at most its acceleration."""
    return min(reach(unit), max(0, unit.speed - unit.stat("acceleration"))) if unit.altitude else 0


def must_fly_on(unit: Unit) -> bool:
    return not unit.turn.moved and slowest(unit) > 0


def straight_on(board: Board | None, unit: Unit) -> tuple[Hex, ...]:
    """The path of its slowest move dead ahead, as far as the map goes."""
    if not (board and unit.at):
        return ()
    ahead = (step(unit.at, unit.facing, hexes) for hexes in range(1, slowest(unit) + 1))
    return tuple(place for place in ahead if place in board)
