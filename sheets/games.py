"""What the store, the scripts and the log need to know about each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from rules.engine import Action
from rules.infinity import state as n3
from rules.zoids import joining
from rules.zoids.state import Battle, Unit


@dataclass(frozen=True, eq=False)
class Game:
    system: str
    battle: type
    unit: type
    entrant: type
    """The class that describes a unit in a script's set-up."""
    entrant_of: Callable[[Any], Any]

    @property
    def actions(self) -> Mapping[str, type[Action[Any]]]:
        """The game's actions by name, imported on first use so that the app starts sooner."""
        found: dict[str, type[Action[Any]]] = import_module(f"rules.{self.system}.actions").ACTIONS
        return found


ZOIDS = Game("zoids", Battle, Unit, joining.Entrant, joining.entrant_of)
INFINITY = Game("infinity", n3.Skirmish, n3.Unit, n3.Entrant, n3.entrant_of)
GAMES = {game.system: game for game in (ZOIDS, INFINITY)}


def game_of(battle: object) -> Game:
    return next(game for game in GAMES.values() if isinstance(battle, game.battle))
