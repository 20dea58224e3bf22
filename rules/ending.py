"""The end of a battle, in either game."""

from dataclasses import dataclass, replace
from typing import Any

from rules.engine import Action, Resolution


@dataclass(frozen=True, kw_only=True)
class EndBattle(Action[Any]):
    do = "end-battle"

    def perform(self, resolution: Resolution[Any], /) -> None:
        resolution.update_battle(replace(resolution.state, ended=True), "battle_ended")
