"""Default moves and options: last turn's, as far as the rules still allow them."""

from collections.abc import Sequence

from rules.zoids.movement.blocking import MAX_BLOCKERS_MOVE
from rules.zoids.movement.move import immobility
from rules.zoids.movement.options import Declare
from rules.zoids.speed import reach, slowest
from rules.zoids.state import Battle, Option, Unit


def usual_hexes(battle: Battle, unit: Unit) -> int:
    if any(immobility(battle, unit)) or unit.turn.move_over or unit.declared(Option.ALL_OUT_FIRE):
        return 0
    most = reach(unit) // (1 if unit.in_air else 1 + unit.turn.harass_cost)
    if unit.declared(Option.BLOCK):
        most = min(most, MAX_BLOCKERS_MOVE)
    return max(slowest(unit), min(unit.speed, most))


def usual_declaration(unit: Unit, legal: Sequence[Declare | None]) -> Declare | None:
    """Last turn's option if it is still legal, except going prone and withdrawing."""
    again = set(unit.last_options) - {Option.PRONE, Option.WITHDRAW}
    same = (d for d in legal if d and d.option in again and d.choice in (None, unit.last_all_out))
    return next(same, None)
