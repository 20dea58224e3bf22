"""One trooper's half of an exchange, for a player who has only their own sheet."""

from dataclasses import dataclass

from rules.bounds import Count
from rules.infinity.ammunition import saves_against
from rules.infinity.contact import Fight, TrooperAction
from rules.infinity.free_check import FreeCheck
from rules.infinity.wounds import suffer_hit
from rules.terms import Term, Terms


@dataclass(frozen=True, kw_only=True)
class SoloBurst(FreeCheck):
    burst: Count = 1

    def check(self, fight: Fight, unit_id: str, terms: Terms, /) -> None:
        for _ in range(self.burst):
            super().check(fight, unit_id, terms)


@dataclass(frozen=True, kw_only=True)
class SoloHit(TrooperAction):
    damage: Count
    ammo: str = "N"
    critical: bool = False

    def perform(self, fight: Fight) -> None:
        trooper = fight.state.units[self.unit].trooper
        saves = saves_against(self.ammo, (Term("damage", self.damage),), trooper)
        suffer_hit(fight, self.unit, saves, critical=self.critical)
