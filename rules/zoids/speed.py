"""Speed limits and G-force checks, and ending scans and data links that no longer apply."""

from rules.terms import Term, listed
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.design.fitting import changes_to
from rules.zoids.geometry import band_limits, map_bearing
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex, step
from rules.zoids.modification import G_TOLERANCE
from rules.zoids.state import Option, Unit


def reach(unit: Unit, *, takes_off: bool = False) -> int:
    """The movement points that the unit has left this turn."""
    aloft = takes_off or unit.altitude > 0
    points = unit.speed + unit.pace("acceleration", aloft=aloft)
    return max(0, min(points, unit.pace("top_speed", aloft=aloft)) - unit.turn.points_spent)


def backward_reach(unit: Unit, *, takes_off: bool = False) -> int:
    acceleration = unit.pace("acceleration", aloft=takes_off or unit.altitude > 0)
    return max(0, acceleration - unit.turn.points_spent) // 2


def top_speed(unit: Unit) -> int:
    """In the air or on the ground, whichever it is now."""
    return unit.pace("top_speed", aloft=unit.altitude > 0)


def longest_jump_alone(unit: Unit) -> int:
    """It may exceed the acceleration."""
    return max(0, top_speed(unit) - unit.turn.points_spent)


def fastest_landing(unit: Unit) -> int:
    return unit.pace("top_speed", aloft=False)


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


def end_lapsed_effects(fight: Fight, unit_id: str) -> None:
    unit = fight.state.units[unit_id]
    if not unit.declared(Option.SCAN):
        fight.update(unit.with_turn(scan_bonus=0))
    if not unit.declared(Option.DATA_LINK):
        for ally in fight.state.units.values():
            fight.update(_unlinked(ally, unit_id))


def end_stretched_links(fight: Fight) -> None:
    """End data links that are out of range after movement, whenever they were declared."""
    for unit in fight.state.units.values():
        for sender_id, afar in unit.turn.links.items():
            sender = fight.state.units[sender_id]
            bearing = map_bearing(unit, sender)
            if bearing and bearing.distance > band_limits(sender)[-1 if afar else 0]:
                fight.update(
                    _unlinked(fight.state.units[unit.id], sender_id), "unlinked", other=sender_id
                )


def _unlinked(unit: Unit, sender_id: str) -> Unit:
    links = {key: afar for key, afar in unit.turn.links.items() if key != sender_id}
    linked_to = next(iter(links), None) if unit.turn.linked_to == sender_id else unit.turn.linked_to
    return unit.with_turn(links=links, linked_to=linked_to)


MAX_PENALTY = 5


def bearable_change(unit: Unit) -> int:
    tolerance = changes_to(unit, G_TOLERANCE) if unit.tuning else ()
    return unit.pilot.strength // 2 + 1 + (int(tolerance[0].now) if tolerance else 0)


def excess(unit: Unit, hexes: int) -> int:
    return max(0, abs(hexes - unit.speed) - bearable_change(unit))


def bear_change_of_speed(fight: Fight, unit_id: str, hexes: int) -> None:
    over = excess(fight.state.units[unit_id], hexes)
    penalty = min(MAX_PENALTY, over // 3)
    if over and withstands(fight, unit_id, Term("excess", -(over // 3))) and penalty:
        strained = fight.state.units[unit_id].with_turn(g_penalty=penalty)
        fight.update(strained, "strained", penalty=penalty)


def withstands(fight: Fight, unit_id: str, strain: Term) -> bool:
    """Check strength. A pilot who fails takes no action this turn, and its options lapse."""
    strength = Term("strength", fight.state.units[unit_id].pilot.strength)
    if passes(fight, unit_id, Check.G_FORCE, listed(strength, strain)):
        return True
    unit = fight.state.units[unit_id]
    kept = (Option.HOVER,) if unit.hovering else ()
    fight.update(unit.with_turn(blacked_out=True, options=kept, all_out=""), "blacked_out")
    end_lapsed_effects(fight, unit_id)
    return False
