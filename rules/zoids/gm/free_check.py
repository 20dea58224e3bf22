"""A free check: 2D6 against any attribute or skill of a pilot, or plain six-sided dice."""

from dataclasses import dataclass

from rules.engine import Reason, because
from rules.free_check import FREE, AnyFreeCheck
from rules.questions import Roll
from rules.terms import Term, Terms
from rules.zoids.checks import Check, Fight, check, prepare
from rules.zoids.pilot import ATTRIBUTES, TARGETS
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Unit


@dataclass(frozen=True, kw_only=True)
class FreeCheck(AnyFreeCheck[Battle]):
    def base(self, unit: Unit) -> Term | None:
        name, skills = self.value or "", unit.pilot.skills
        if name in ATTRIBUTES + TARGETS:
            return Term(f"pilot_{name}", getattr(unit.pilot, name))
        return Term("gm", skills[name], text=name) if name in skills else None

    def check(self, fight: Fight, unit_id: str, terms: Terms, /) -> None:
        check(fight, prepare(fight, unit_id, Check.FREE, terms, against=self.value or ""))

    def plain_roll(self, unit_id: str) -> Roll:
        return Roll(unit_id, FREE, self.count or 2)

    def unknown(self, unit_id: str | None, value: str | None = None) -> Reason:
        if value:
            return because(Why.LACKS_VALUE, unit=unit_id or "", name=value)
        return because(Why.UNKNOWN_UNIT, name=unit_id) if unit_id else because(Why.NO_UNITS)
