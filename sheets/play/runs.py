"""Runs of rolls that one person makes in a row, such as a ram's locations or a Burst's d20s."""

from dataclasses import dataclass
from typing import Any

from rules.engine import resolve
from rules.infinity.exchange import SKILL
from rules.questions import Answer, Choice, Origin, Question, Recorded, Roll, answer, assume
from rules.zoids.checks import Lookup
from sheets.battles.session import Session, roller

_COME_IN_RUNS = (Lookup.LOCATION, SKILL)


@dataclass(frozen=True)
class Run:
    made: int = 0
    to_come: tuple[Roll, ...] = ()
    """The open roll, and those that are sure to follow it."""


def open_run(session: Session[Any]) -> Run:
    waiting, pending = session.waiting, session.pending
    if not (waiting and pending and isinstance(first := waiting.question, Roll)):
        return Run()
    if first.name not in _COME_IN_RUNS:
        return Run(0, (first,))
    action, coming = pending.action, list[Roll]()

    def belongs(roll: Roll | Answer) -> bool:
        same_hand = roller(roll.unit, roll.name, action) == roller(first.unit, first.name, action)
        return roll.name == first.name and same_hand

    def look_ahead(question: Question) -> Answer | None:
        if isinstance(question, Choice):
            return assume(question)
        if belongs(question):
            coming.append(question)
        elif question.name != Lookup.PICK:
            return None
        return answer(question, question.count * (question.sides + 1) // 2, Origin.ASSUMED)

    resolve(session.state, action, Recorded(waiting.answers, look_ahead))
    made = 0
    for given in reversed(waiting.answers):
        if given.is_roll and given.name != Lookup.PICK and not belongs(given):
            break
        made += belongs(given)
    return Run(made, tuple(coming))
