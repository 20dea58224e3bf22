"""Previewing the checks that an action will ask for, without rolling any."""

from collections.abc import Sequence

from rules.engine import Action, Done, Reason, Refused, resolve
from rules.events import S
from rules.questions import Answer, Choice, Origin, Question, Roll, answer, assume


def coming_checks(battle: S, action: Action[S], most: int = 2) -> list[Roll]:
    """The first checks, supposing that each succeeds: an attack and its dodge, or a contest."""
    checks: list[Roll] = []

    def succeed(question: Question) -> Answer | None:
        if isinstance(question, Choice):
            return assume(question)
        if question.terms is None:
            return None
        checks.append(question)
        return answer(question, question.count, Origin.ASSUMED) if len(checks) < most else None

    resolve(battle, action, succeed)
    return checks


def coming_refusals(battle: S, plan: Sequence[Action[S]]) -> tuple[Reason, ...]:
    """What would refuse one of these actions, even part of the way in, if every check passed."""

    def succeed(question: Question) -> Answer | None:
        if isinstance(question, Choice):
            return assume(question)
        return None if question.terms is None else answer(question, question.count, Origin.ASSUMED)

    def until_a_roll(question: Question) -> Answer | None:
        return assume(question) if isinstance(question, Choice) else None

    for action in plan:
        outcome = resolve(battle, action, until_a_roll if action is plan[-1] else succeed)
        if not isinstance(outcome, Done):
            return tuple(outcome.reasons) if isinstance(outcome, Refused) else ()
        battle = outcome.state
    return ()
