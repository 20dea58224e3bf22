"""The end of a battle, in either game."""

from dataclasses import dataclass, replace
from typing import Any

from rules.engine import Action, Table


@dataclass(frozen=True, kw_only=True)
class EndBattle(Action[Any]):
    do = "end-battle"

    def perform(self, table: Table[Any], /) -> None:
        table.update_battle(replace(table.state, ended=True), "battle_ended")
