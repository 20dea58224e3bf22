"""Ending a scan or a data link in mid-turn: cancelled, out of range, or its sender gone."""

from rules.zoids.checks import Fight
from rules.zoids.geometry import band_limits, map_bearing
from rules.zoids.state import Option, Unit


def end_lapsed_effects(fight: Fight, unit_id: str) -> None:
    unit = fight.state.units[unit_id]
    if not unit.declared(Option.SCAN):
        fight.update(unit.with_turn(scan_bonus=0))
    if not unit.declared(Option.DATA_LINK):
        for ally in fight.state.units.values():
            fight.update(_unlinked(ally, unit_id))


def end_stretched_links(fight: Fight) -> None:
    """A link counts by where the two end their moves, whenever it was declared."""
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
