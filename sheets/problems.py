"""Errors and warnings about input, kept as codes so that either language can show them."""

import errno
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sheets.text import clean_line
from sheets.wording import has_wording, listing, say

Place = tuple[str | int, ...]
"""Keys and list positions, from the top of a file down to one value."""


class CellPlace(NamedTuple):
    """A row or a cell, as a spreadsheet numbers it. A CSV file's worksheet has no name."""

    worksheet: str
    row: int
    column: int | None = None
    """The column's index, where 0 is column A."""
    heading: str = ""

    def __str__(self) -> str:
        steps = [say("cell.worksheet", name=clean_line(self.worksheet))] if self.worksheet else []
        steps.append(say("cell.row", row=self.row))
        if self.column is not None:
            column = say("cell.column", column=_letters(self.column))
            steps.append(f"{column} ({self.heading})" if self.heading else column)
        return listing(steps)


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Problem:
    place: Place
    code: str
    facts: Mapping[str, object] = field(default_factory=dict)
    warning: bool = False
    cell: CellPlace | None = None

    @property
    def message(self) -> str:
        return say(f"problem.{self.code}", **self.facts)

    def __str__(self) -> str:
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.place)
        where = self.cell or "".join(steps).removeprefix(".")
        return f"{where}: {self.message}" if where else self.message


class Tabulated(list[dict[str, Any]]):
    """Sheet data read from a spreadsheet, with the cell that each value came from."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: dict[Place, CellPlace] = {}
        self.warnings: list[Problem] = []

    def cell_of(self, place: Place) -> CellPlace | None:
        """The cell of this value, or else of the nearest record that contains it."""
        holders = (place[:length] for length in range(len(place), 0, -1))
        return next((self.cells[holder] for holder in holders if holder in self.cells), None)


def located(problems: list[Problem], data: object) -> list[Problem]:
    """For spreadsheet data, add each problem's cell and the spreadsheet's own warnings."""
    if not isinstance(data, Tabulated):
        return problems
    return [*data.warnings, *(replace(p, cell=data.cell_of(p.place)) for p in problems)]


class UserError(Exception):
    """An error that the user can fix. Its text names the cause."""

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
        problems = list(problems)
        self.problems = [problem for problem in problems if not problem.warning]
        self.left_out = [problem for problem in problems if problem.code.startswith("skipped_")]
        """Rows that were not read, which may be why something is missing."""
        self.source = source

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        lines = [f"{prefix}{problem}" for problem in self.problems[: self.MOST_SHOWN]]
        if (more := len(self.problems) - self.MOST_SHOWN) > 0:
            lines.append(say("error.more_problems", count=more))
        lines += [f"{prefix}{problem}" for problem in self.left_out[: self.MOST_SHOWN]]
        return "\n".join(lines)


def os_cause(error: Exception) -> str:
    key = f"errno.{errno.errorcode.get(getattr(error, 'errno', 0))}"
    return say(key) if has_wording(key) else getattr(error, "strerror", None) or str(error)
