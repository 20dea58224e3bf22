"""What is wrong with some input, in a form that either language can put into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sheets.wording import say

Place = tuple[str | int, ...]
"""Keys and list positions, from the top of a file down to one value."""


@dataclass(frozen=True)
class Problem:
    place: Place
    code: str
    facts: Mapping[str, object] = field(default_factory=dict)
    warning: bool = False

    @property
    def message(self) -> str:
        return say(f"problem.{self.code}", **self.facts)

    def __str__(self) -> str:
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.place)
        where = "".join(steps).removeprefix(".")
        return f"{where}: {self.message}" if where else self.message


class UserError(Exception):
    """Something that the user can put right. Its text names the cause."""

    def __init__(self, code: str, /, **facts: object) -> None:
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        return say(f"error.{self.code}", **self.facts)


class InputError(UserError):
    """All the problems of one file or step at once."""

    MOST_SHOWN = 30

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        super().__init__("input")
        self.problems = [problem for problem in problems if not problem.warning]
        self.source = source

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        lines = [f"{prefix}{problem}" for problem in self.problems[: self.MOST_SHOWN]]
        if (more := len(self.problems) - self.MOST_SHOWN) > 0:
            lines.append(say("error.more_problems", count=more))
        return "\n".join(lines)
