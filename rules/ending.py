"""The end of a battle, in either game."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.engine import Action, Resolution


@dataclass(frozen=True, kw_only=True)
class EndBattle(Action[Any]):
    do = "end-battle"
    record: str = field(default="", compare=False)
    """The key under which the store keeps the pay, and the sheets to write to."""

    def perform(self, resolution: Resolution[Any], /) -> None:
        resolution.update_battle(replace(resolution.state, ended=True), "battle_ended")
