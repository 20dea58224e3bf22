"""Active or passive radar. It reaches past any map, so it is only shown, for the GM to rule on."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason
from rules.frozen import replace
from rules.zoids.action import UnitAction
from rules.zoids.checks import Fight
from rules.zoids.state import Battle


@dataclass(frozen=True, kw_only=True)
class Radar(UnitAction):
    do = "radar"
    passive: bool = True

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        return self.state_refusals(battle)

    def perform(self, fight: Fight) -> None:
        unit = replace(fight.state.units[self.unit], passive_radar=self.passive)
        fight.update(unit, "radar_passive" if self.passive else "radar_active")
