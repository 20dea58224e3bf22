"""Damage that the GM deals outright."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.bounds import Count
from rules.engine import Reason
from rules.terms import Term
from rules.zoids.action import UnitAction, unknown_part
from rules.zoids.attack.blow import Blow, deal, land
from rules.zoids.checks import Fight
from rules.zoids.state import Battle
from rules.zoids.zoid import Quarter


@dataclass(frozen=True, kw_only=True)
class QuickDamage(UnitAction):
    do = "damage"
    amount: Count
    part: str | None = None
    """Left out, the location is rolled."""
    side: Quarter | None = None
    critical: bool = False
    reason: str = ""

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        return unknown_part(battle.units[self.unit], self.part)

    def perform(self, fight: Fight) -> None:
        part = fight.state.units[self.unit].zoid.find_part(self.part) if self.part else None
        if self.reason:
            fight.note("harmed_by", self.unit, text=self.reason)
        damage = deal(fight, self.unit, (Term("gm", self.amount),))
        land(fight, Blow(self.unit, damage, self.side, struck=part, critical=self.critical))
