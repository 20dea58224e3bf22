"""Previewing the checks that an action will ask for, without rolling any."""

from rules.engine import Action, resolve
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
