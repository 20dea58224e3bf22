"""The text for what a roll needs: the totals that succeed, and how they were calculated."""

from dataclasses import dataclass

from rules.questions import Roll, totals
from rules.terms import total
from sheets.battles.narration import equation
from sheets.wording import say


@dataclass(frozen=True)
class Goal:
    needs: int
    """The target number. Against a roll already made, the highest total that beats it."""
    text: str
    working: str


def _in_words(winning: list[int], roll: Roll) -> str:
    least, most = roll.count, roll.count * roll.sides
    if not winning or len(winning) > most - least:
        return say("goal.any" if winning else "goal.none")
    low, high = min(winning), max(winning)
    if low == high:
        return say("goal.exactly", needs=low)
    if low == least or high == most:
        return say("goal.or_less", needs=high) if low == least else say("goal.or_more", needs=low)
    return say("goal.between", low=low, high=high)


def goal_of(roll: Roll) -> Goal | None:
    """None for a roll on a table."""
    if roll.terms is None:
        return None
    target, working = total(roll.terms), equation(roll.terms)
    if roll.succeeds is None or roll.rival_to_roll:
        return Goal(target, say(f"goal.contest_d{roll.sides}", needs=target), working)
    winning = [n for n, _ in totals(roll.count, roll.sides) if roll.succeeds(n)]
    if roll.to_beat is None:
        return Goal(target, _in_words(winning, roll), working)
    working = say(f"goal.against_d{roll.sides}", working=working, rival=roll.to_beat)
    return Goal(max(winning, default=0), _in_words(winning, roll), working)
