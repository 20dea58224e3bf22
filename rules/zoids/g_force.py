"""G-force: the check that a sharp change of speed forces on the pilot."""

from rules.terms import Term, listed
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.fitting import changes_to
from rules.zoids.lapsing import end_lapsed_effects
from rules.zoids.modification import G_TOLERANCE
from rules.zoids.state import Option, Unit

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
