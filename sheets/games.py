"""What the store, the scripts and the log need to know about each game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.engine import Action
from rules.zoids import actions, state


@dataclass(frozen=True, eq=False)
class Game:
    system: str
    battle: type
    unit: type
    actions: Mapping[str, type[Action[Any]]]


ZOIDS = Game("zoids", state.Battle, state.Unit, actions.ACTIONS)
GAMES = {game.system: game for game in (ZOIDS,)}


def game_of(battle: object) -> Game:
    return next(game for game in GAMES.values() if isinstance(battle, game.battle))
