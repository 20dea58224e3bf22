"""A free check: a Normal Roll on an attribute, or plain d20s."""

from dataclasses import dataclass

from rules.engine import Reason, because
from rules.free_check import FREE, AnyFreeCheck
from rules.infinity import rolls
from rules.infinity.contact import Fight
from rules.infinity.reasons import Why
from rules.infinity.state import Skirmish, Unit
from rules.questions import Roll
from rules.terms import Term, Terms, total

ROLLED_ON = ("wip", "ph", "cc", "bs")


@dataclass(frozen=True, kw_only=True)
class FreeCheck(AnyFreeCheck[Skirmish]):
    def base(self, unit: Unit) -> Term | None:
        name = (self.value or "").casefold()
        return Term(name, getattr(unit.trooper, name)) if name in ROLLED_ON else None

    def check(self, fight: Fight, unit_id: str, terms: Terms, /) -> None:
        _, adjustments = fight.next_check(unit_id, FREE)
        terms = rolls.modified(*terms, *(Term("gm", a.value, text=a.label) for a in adjustments))
        needs, facts = total(terms), {"against": terms[0].label}
        roll = Roll(unit_id, FREE, 1, 20, terms, facts=facts, succeeds=lambda die: die <= needs)
        rolled = fight.roll(roll)
        kind, margin = "passed" if rolled <= needs else "failed", needs - rolled
        fight.note(
            kind, unit_id, terms, check=FREE, roll=rolled, needs=needs, margin=margin, **facts
        )

    def plain_roll(self, unit_id: str) -> Roll:
        return Roll(unit_id, FREE, self.count or 1, 20)

    def unknown(self, unit_id: str | None, value: str | None = None) -> Reason:
        if value:
            return because(Why.LACKS_VALUE, unit=unit_id or "", name=value)
        return because(Why.UNKNOWN_UNIT, name=unit_id) if unit_id else because(Why.NO_UNITS)
