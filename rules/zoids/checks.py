"""Checks, contests and rolls on tables, with the GM's modifiers and the pilots' spirit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from rules.engine import Reason, Resolution, because
from rules.frozen import replace
from rules.questions import Choice, Fact, Roll, totals
from rules.terms import Term, Terms, total
from rules.zoids.design.fitting import explained
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.state import Battle, Unit

Fight = Resolution[Battle]

DAMAGE = "damage"
"""The roll name for a GM's modifier on damage rather than on a check."""
EVERY_CHECK = "all"


class Check(StrEnum):
    INITIATIVE = auto()
    G_FORCE = auto()
    STAND = auto()
    BLOCK = auto()
    SEARCH = auto()
    DOGFIGHT = auto()
    ATTACK = auto()
    DODGE = auto()
    CORE = auto()
    KNOCKDOWN = auto()
    GRAB = auto()
    PIN = auto()
    GRIP = auto()
    ESCAPE = auto()
    SHOVE = auto()
    FREE = auto()


CONTESTS = frozenset({Check.BLOCK, Check.GRAB, Check.PIN, Check.GRIP, Check.ESCAPE, Check.SHOVE})
PASS_OR_FAIL = frozenset({Check.G_FORCE, Check.STAND, Check.CORE, Check.KNOCKDOWN})
"""The checks whose margin has no effect."""


class Lookup(StrEnum):
    LOCATION = auto()
    CRITICAL = auto()
    PICK = auto()
    AIM = auto()
    WEAPON_HIT = auto()
    CORE_DAMAGE = auto()


class Reaction(StrEnum):
    SPIRIT = auto()
    ACROBATIC = auto()
    BLOCK = auto()
    FEAT = auto()
    """Any use of spirit other than rerolling one's own bad roll."""


@dataclass(frozen=True)
class Result:
    target: int
    roll: int
    two_succeeds: bool = True

    @property
    def margin(self) -> int:
        return self.target - self.roll

    @property
    def double_one(self) -> bool:
        return self.roll == 2 and self.two_succeeds

    @property
    def passed(self) -> bool:
        return self.double_one or (self.roll != 12 and self.margin >= 0)

    @property
    def rank(self) -> tuple[int, int]:
        """In a contest a 2 beats every other roll, and a 12 loses to every other."""
        return {2: (1, 0), 12: (-1, 0)}.get(self.roll, (0, self.margin))


def adjusted(fight: Fight, unit_id: str, name: str, terms: Terms) -> tuple[int, Terms]:
    """Add the GM's modifiers and conditions, and any spirit spent beforehand."""
    for effect in fight.state.units[unit_id].effects:
        if effect.modifier and effect.roll in (name, EVERY_CHECK if name != DAMAGE else name):
            terms += (Term("gm", effect.modifier, text=effect.text),)
    nth, adjustments = fight.next_check(unit_id, name)
    for adjustment in adjustments:
        if adjustment.value:
            terms += (Term("gm", adjustment.value, text=adjustment.label),)
        if adjustment.spirit and name != DAMAGE:
            spend_spirit(fight, unit_id, adjustment.spirit * fight.state.rules.spirit_bonus)
            terms += (Term("spirit", adjustment.spirit),)
    helpers = [a.helper for a in adjustments if a.helper and name != DAMAGE]
    for number, helper in enumerate(fight.state.units[key] for key in helpers):
        fight.refuse(help_refusals(fight.state.units[unit_id], helper, helpers[:number]))
        spend_spirit(fight, helper.id, fight.state.rules.spirit_help)
        terms += (Term("helped", 1),)
    return nth, terms


def help_refusals(unit: Unit, helper: Unit, helping: Sequence[str] = ()) -> Iterator[Reason]:
    yield from barred(helper.acting, "help")
    if helper.team != unit.team or helper.id == unit.id:
        yield because(Why.NOT_AN_ALLY, target=helper.id)
    if helper.id in helping:
        yield because(Why.HELPS_ONCE, unit=helper.id)


def prepare(fight: Fight, unit_id: str, name: Check, terms: Terms, **facts: Fact) -> Roll:
    terms = explained(fight.state.units[unit_id], terms, str(facts.get("part", "")))
    nth, terms = adjusted(fight, unit_id, name, terms)
    return Roll(unit_id, name.value, terms=terms, nth=nth, facts=facts)


def throw(
    fight: Fight, roll: Roll, *, two_succeeds: bool = True, contested: bool = False
) -> Result:
    terms = roll.terms or ()
    result = Result(total(terms), fight.roll(roll), two_succeeds)
    facts = {"check": roll.name, "roll": result.roll, "needs": result.target, **roll.facts}
    kind = "contested" if contested else "passed" if result.passed else "failed"
    fight.note(kind, roll.unit, terms, margin=result.margin, **facts)
    return result


def check(
    fight: Fight,
    roll: Roll,
    *,
    two_succeeds: bool = True,
    good_enough: Callable[[Result], bool] = lambda result: result.passed,
) -> Result:
    target = total(roll.terms or ())
    roll = replace(roll, succeeds=lambda rolled: good_enough(Result(target, rolled, two_succeeds)))
    result = throw(fight, roll, two_succeeds=two_succeeds)
    while not good_enough(result) and rerolls(fight, roll.unit, roll.name):
        result = throw(fight, roll, two_succeeds=two_succeeds)
    return result


def passes(fight: Fight, unit_id: str, name: Check, terms: Terms, **facts: Fact) -> bool:
    return check(fight, prepare(fight, unit_id, name, terms, **facts)).passed


@lru_cache(maxsize=4096)
def _chance_to_beat(needs: int, rolled: int, rival_needs: int) -> float:
    rank = Result(needs, rolled).rank
    return sum(p for other, p in totals(2, 6) if rank > Result(rival_needs, other).rank)


def contest(
    fight: Fight, name: Check, challenger: tuple[str, Terms], resister: tuple[str, Terms]
) -> bool:
    """Whether the challenger wins. A tie goes to the one who resists the change."""
    rolls = [prepare(fight, unit_id, name, terms) for unit_id, terms in (challenger, resister)]
    needs = [total(roll.terms or ()) for roll in rolls]
    rolled = [0, 0]

    def challenger_wins(first: int, second: int) -> float:
        if not second:
            return _chance_to_beat(needs[0], first, needs[1])
        return Result(needs[0], first).rank > Result(needs[1], second).rank

    def roll_for(side: int) -> None:
        def succeeds(own: int) -> float:
            return 1 - challenger_wins(rolled[0], own) if side else challenger_wins(own, rolled[1])

        theirs = rolled[1 - side]
        to_beat = needs[1 - side] - theirs if theirs else None
        roll = replace(rolls[side], succeeds=succeeds, rival_to_roll=not theirs, to_beat=to_beat)
        rolled[side] = throw(fight, roll, contested=True).roll

    roll_for(0)
    roll_for(1)
    while True:
        won = bool(challenger_wins(*rolled))
        if not rerolls(fight, rolls[won].unit, name):
            return won
        roll_for(won)


def look_up(fight: Fight, roll: Roll) -> int:
    rolled = fight.roll(roll)
    fight.note("rolled", roll.unit, check=roll.name, roll=rolled)
    return rolled


def rerolls(fight: Fight, unit_id: str, name: str, **facts: Fact) -> bool:
    """Offer a reroll for spirit. With a `target`, the roll is that enemy's."""
    left, cost = fight.state.units[unit_id].spirit, fight.state.rules.spirit_reroll
    if left < cost or not fight.reacts:
        return False
    reaction = Reaction.FEAT if facts.keys() & {"target", "dodged"} else Reaction.SPIRIT
    facts = {"check": str(name), "left": left, "cost": cost, **facts}
    if not fight.choose(Choice(unit_id, f"reroll_{name}", (0, 1), 0, reaction, facts)):
        return False
    spend_spirit(fight, unit_id, cost)
    return True


def lack_of_spirit(unit: Unit, points: int) -> Iterator[Reason]:
    if points > unit.spirit:
        yield because(Why.NO_SPIRIT, unit=unit.id, left=unit.spirit)


def spend_spirit(fight: Fight, unit_id: str, points: int) -> None:
    unit = fight.state.units[unit_id]
    fight.refuse(lack_of_spirit(unit, points))
    left = max(0, unit.spirit - points)
    fight.update(replace(unit, spirit=left), "spirit_spent", points=points, left=left)
