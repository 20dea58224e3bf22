"""The dodge against an attack, acrobatic or not, and whether the attack then hits."""

from collections.abc import Iterator

from rules.engine import Reason, because
from rules.frozen import replace
from rules.questions import Choice
from rules.terms import Term
from rules.zoids import targets
from rules.zoids.checks import Check, Fight, Reaction, Result, check, prepare
from rules.zoids.holds import let_go
from rules.zoids.reasons import Why
from rules.zoids.state import Bearing, HoldKind, Unit

MAX_LEAP = 3


def leap_points(unit: Unit) -> int:
    """The jump points that an acrobatic dodge may spend now."""
    if unit.down or unit.held_by(HoldKind.PIN) or unit.turn.blacked_out:
        return 0
    return max(0, min(MAX_LEAP, unit.stat("jump") - unit.turn.jumped - unit.turn.leaps))


def may_dodge(unit: Unit) -> bool:
    return not unit.turn.blacked_out and not (unit.hold and unit.hold.kind is HoldKind.PIN)


def dodge_refusals(unit: Unit) -> Iterator[Reason]:
    if not may_dodge(unit):
        yield because(Why.CANNOT_DODGE, unit=unit.id)


def avoids(attack: Result, dodge: Result) -> bool:
    if dodge.double_one:
        return True
    return not attack.double_one and dodge.passed and dodge.margin >= attack.margin


def roll_dodge(
    fight: Fight, unit_id: str, bearing: Bearing, attack: Result, leap: int | None, extra: Term
) -> Result | None:
    """None if it may not dodge."""
    leap = _leap(fight, unit_id, leap, attack)
    unit = fight.state.units[unit_id].acting
    if not may_dodge(unit):
        fight.note("cannot_dodge", unit_id)
        return None
    terms = targets.dodge(fight.state.rules, unit, bearing, extra, Term("acrobatic", leap))
    roll = replace(prepare(fight, unit_id, Check.DODGE, terms), to_beat=attack.margin)
    return check(fight, roll, good_enough=lambda result: avoids(attack, result))


def dodge_margin(attack: Result, dodge: Result | None) -> int | None:
    """None if the attack is avoided; otherwise the dodge's margin, which is 0 for a failure."""
    if dodge and avoids(attack, dodge):
        return None
    return dodge.margin if dodge and dodge.passed else 0


def margin_against(fight: Fight, unit_id: str, attack: Result, dodge: Result | None) -> int | None:
    if (margin := dodge_margin(attack, dodge)) is None:
        fight.note("dodged", unit_id)
    return margin


def _leap(fight: Fight, unit_id: str, points: int | None, attack: Result) -> int:
    unit = fight.state.units[unit_id]
    if points is None:
        if not (most := leap_points(unit.acting)):
            return 0
        options, facts = tuple(range(most + 1)), {"margin": attack.margin}
        points = int(
            fight.choose(Choice(unit_id, "acrobatic", options, 0, Reaction.ACROBATIC, facts))
        )
    if points:
        fight.update(unit.with_turn(leaps=unit.turn.leaps + points), "leapt", points=points)
        if unit.holds(HoldKind.PIN) or unit.acting.holds(HoldKind.PIN):
            let_go(fight, unit_id)
    return points
