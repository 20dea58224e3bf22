"""A roll that the GM calls for outside the rules of combat, in either game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rules.bounds import Bounds, Modifier
from rules.engine import Action, Reason, Resolution
from rules.events import S
from rules.questions import Roll
from rules.terms import Term, Terms, listed

FREE = "free"
"""The name of the roll, for its dice and modifiers."""


@dataclass(frozen=True, kw_only=True)
class AnyFreeCheck(Action[S]):
    do = "check"
    units: tuple[str, ...]
    value: str | None = None
    """The attribute or skill to roll against. Left out, the dice are only added up."""
    modifier: Modifier = 0
    count: Annotated[int, Bounds(1, 6)] | None = None
    """How many plain dice. Left out, as many as for a check."""
    reason: str = ""

    def base(self, unit: Any) -> Term | None:
        """None if the unit has no such value."""
        raise NotImplementedError

    def check(self, resolution: Resolution[S], unit_id: str, terms: Terms, /) -> None:
        raise NotImplementedError

    def plain_roll(self, unit_id: str) -> Roll:
        raise NotImplementedError

    def unknown(self, unit_id: str | None, value: str | None = None) -> Reason:
        """The reason to report for a missing unit, an unknown unit or an unknown value."""
        raise NotImplementedError

    def faults(self, battle: S) -> Iterator[Reason]:
        if not self.units:
            yield self.unknown(None)
        for unit_id in (*self.units, *(adjustment.unit for adjustment in self.adjust)):
            if unit_id not in battle.units:
                yield self.unknown(unit_id)
            elif self.value and unit_id in self.units and not self.base(battle.units[unit_id]):
                yield self.unknown(unit_id, self.value)

    def perform(self, resolution: Resolution[S], /) -> None:
        if self.reason:
            resolution.note("check_called", self.units[0], text=self.reason)
        for unit_id in dict.fromkeys(self.units):
            if self.value and (base := self.base(resolution.state.units[unit_id])):
                self.check(
                    resolution, unit_id, listed(base, Term("gm", self.modifier, text=self.reason))
                )
                continue
            roll = self.plain_roll(unit_id)
            rolled, dice = resolution.roll(roll), f"{roll.count}D{roll.sides}"
            dice += f"{self.modifier:+}" if self.modifier else ""
            resolution.note("free_roll", unit_id, dice=dice, total=rolled + self.modifier)
