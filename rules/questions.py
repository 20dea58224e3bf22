"""The rolls and choices that an action asks for, and the answers to them."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from itertools import product
from typing import Any, Protocol

from rules.terms import Terms

Fact = int | str | bool
Value = int | str


@cache
def totals(count: int, sides: int) -> tuple[tuple[int, float], ...]:
    """Each total of these dice, with its chance."""
    ways = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    return tuple((rolled, number / sides**count) for rolled, number in ways.items())


@dataclass(frozen=True)
class Roll:
    unit: str
    name: str
    count: int = 2
    sides: int = 6
    terms: Terms | None = None
    """The target number. A roll on a table has none."""
    nth: int = 1
    """Which of this unit's checks of this name it is. A reroll keeps the number."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    faces: tuple[str, ...] = ()
    """The name for each face, when the roll picks one of several things."""
    row: Callable[[int], Hashable] | None = field(default=None, compare=False)
    """For a roll on a table: the row for a total, so that the odds can merge equal rows."""
    succeeds: Callable[[int], float] | None = field(default=None, compare=False)
    """The chance of success, given the total. It is 0 or 1 unless a rival has still to roll."""
    rival_to_roll: bool = field(default=False, compare=False)
    to_beat: int | None = field(default=None, compare=False)
    """What a rival has rolled already: a margin, or in Infinity the value of the best die."""

    @property
    def chance(self) -> float | None:
        if self.succeeds is None:
            return None
        return sum(p * self.succeeds(rolled) for rolled, p in totals(self.count, self.sides))

    def accepts(self, value: Value) -> bool:
        return isinstance(value, int) and self.count <= value <= self.count * self.sides


class SoFar(Protocol):
    """An action under way: the state that it has reached, and its events."""

    state: Any
    events: list[Any]


@dataclass(frozen=True)
class Choice:
    unit: str
    name: str
    options: tuple[Value, ...]
    default: Value
    reaction: str | None = None
    """The reaction on offer, which the default declines. None for a question to the GM."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    reactors: Mapping[str, bool] = field(default_factory=dict)
    """When the options are units that may react: whether each has declared the reaction."""
    so_far: SoFar | None = field(default=None, compare=False, repr=False)
    """The action so far, for the bot to decide by. Valid only until the choice is answered."""

    def accepts(self, value: Value) -> bool:
        return value in self.options


Question = Roll | Choice


class Origin(StrEnum):
    ROLLED = auto()
    TYPED = auto()
    CHOSEN = auto()
    ASSUMED = auto()


@dataclass(frozen=True)
class Answer:
    unit: str
    name: str
    value: Value
    origin: Origin

    @property
    def is_roll(self) -> bool:
        return self.origin in (Origin.ROLLED, Origin.TYPED)


Source = Callable[[Question], Answer | None]
"""Answers a question, or returns None to make the action wait."""


def answer(question: Question, value: Value, origin: Origin) -> Answer:
    return Answer(question.unit, question.name, value, origin)


def assume(choice: Choice) -> Answer:
    return answer(choice, choice.default, Origin.ASSUMED)


def assume_choices(question: Question) -> Answer | None:
    """A source that takes each choice's default, and stops at the first roll."""
    return assume(question) if isinstance(question, Choice) else None


class Recorded:
    """A source that replays earlier answers, matched by unit, name and occurrence."""

    def __init__(self, answers: Iterable[Answer], otherwise: Source | None = None) -> None:
        self._queues: dict[tuple[str, str], deque[Answer]] = defaultdict(deque)
        for recorded in answers:
            self._queues[recorded.unit, recorded.name].append(recorded)
        self._otherwise = otherwise
        self.misfits: list[tuple[Question, Answer]] = []

    def __call__(self, question: Question) -> Answer | None:
        queue = self._queues[question.unit, question.name]
        if queue:
            recorded = queue.popleft()
            if question.accepts(recorded.value):
                return recorded
            self.misfits.append((question, recorded))
        return self._otherwise(question) if self._otherwise else None

    @property
    def unused(self) -> list[Answer]:
        return [left for queue in self._queues.values() for left in queue]
