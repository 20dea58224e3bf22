"""Ending a scan or a data link when a blackout or the GM cancels its option in mid-turn."""

from rules.zoids.checks import Fight
from rules.zoids.state import Option


def end_lapsed_effects(fight: Fight, unit_id: str) -> None:
    unit = fight.state.units[unit_id]
    if not unit.declared(Option.SCAN):
        fight.update(unit.with_turn(scan_bonus=0))
    if not unit.declared(Option.DATA_LINK):
        for ally in fight.state.units.values():
            if ally.turn.linked_to == unit_id:
                fight.update(ally.with_turn(linked_to=None))
