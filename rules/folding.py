"""Enumerating the outcomes of one stage of an action, each with its probability."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rules.engine import Resolution
from rules.events import S
from rules.questions import Answer, Choice, Origin, Question, Roll, answer

T = TypeVar("T")
Branch = tuple[tuple[int, ...], float]
"""The totals of one or more rolls in a row, and the probability of the outcomes they represent."""
Branching = Callable[[Roll], Sequence[Branch]]

_MOST_WAYS, _MOST_ROLLS = 3000, 40


class TooManyWaysError(Exception):
    pass


class _Walk:
    """An answer source: replays given totals, then takes each first branch and lists the rest."""

    def __init__(
        self, begun: Branch, branching: Branching, choose: Callable[[Choice], Answer]
    ) -> None:
        self.totals, self.chance = begun
        self.others: list[Branch] = []
        self._branching, self._choose, self._used = branching, choose, 0

    def __call__(self, question: Question) -> Answer:
        if isinstance(question, Choice):
            return self._choose(question)
        if self._used == len(self.totals):
            if self._used > _MOST_ROLLS:
                raise TooManyWaysError
            (self.totals, self.chance), *others = (
                (self.totals + more, self.chance * chance)
                for more, chance in self._branching(question)
                if chance
            )
            self.others += others
        self._used += 1
        return answer(question, self.totals[self._used - 1], Origin.ROLLED)


def ways(
    resolution: Resolution[S],
    stage: Callable[[Resolution[S]], T],
    branching: Branching,
    choose: Callable[[Choice], Answer],
) -> Iterator[tuple[float, T, Resolution[S]]]:
    """Play the stage once per outcome. Yields (probability, result, resolution afterwards)."""
    unwalked: list[Branch] = [((), 1.0)]
    for _ in range(_MOST_WAYS):
        walk = _Walk(unwalked.pop(), branching, choose)
        result = stage(fork := resolution.fork(walk))
        unwalked += walk.others
        yield walk.chance, result, fork
        if not unwalked:
            return
    raise TooManyWaysError
