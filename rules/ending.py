"""The end of a battle, in either game."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from rules.engine import Action, Reason, Resolution, because


class Why(StrEnum):
    UNKNOWN_TEAM = auto()


@dataclass(frozen=True, kw_only=True)
class EndBattle(Action[Any]):
    do = "end-battle"
    winner: str | None = None
    draw: bool = False
    record: str = field(default="", compare=False)
    """The key under which the store keeps the pay, and the sheets to write to."""

    def faults(self, battle: Any) -> Iterator[Reason]:
        if self.winner and all(unit.team != self.winner for unit in battle.units.values()):
            yield because(Why.UNKNOWN_TEAM, name=self.winner)

    def perform(self, resolution: Resolution[Any], /) -> None:
        winner = "" if self.draw else self.winner or None
        resolution.update_battle(
            replace(resolution.state, ended=True, winner=winner), "battle_ended"
        )
