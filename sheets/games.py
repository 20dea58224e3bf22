"""What the store, the scripts and the log need to know about each game."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, NamedTuple

from rules.engine import Action
from rules.infinity import state as n3
from rules.infinity.state import trooper_as_it_stands
from rules.zoids.gm import joining
from rules.zoids.gm.joining import pilot_as_it_stands
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import Zoid, fitted
from sheets.kinds import Sheet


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


def every_unit(battle: Any) -> list[Any]:
    """Removed units and reinforcements too."""
    return [*battle.units.values(), *getattr(battle, "reserves", ())]


def winner_of(battle: Any) -> str | None:
    """As the GM ended it, or else the last team standing. "" is a draw, and None undecided."""
    standing = {unit.team for unit in every_unit(battle) if unit.active and not unit.removed}
    is_open = len(standing) > 1 or len({unit.team for unit in battle.units.values()}) < 2
    found: str | None = battle.winner if battle.ended else None
    return next(iter(standing), "") if found is None and not is_open else found


def sheets_brought(unit: Any) -> tuple[Sheet, ...]:
    """The unit's copies of its sheets, with the damage that they joined the battle with."""
    return (unit.sheet, unit.pilot) if isinstance(unit, Unit) else (unit.trooper,)


class Stint(NamedTuple):
    """A sheet's time in one unit."""

    brought: Sheet
    condition: Any
    """As the battle has left it."""
    unit: Any
    is_over: bool


def stints(battle: Any) -> Iterator[Stint]:
    for former in getattr(battle, "former_pilots", ()):
        yield Stint(former.pilot, former.condition, battle.units[former.unit], True)
    for unit in battle.units.values():
        if isinstance(unit, Unit):
            yield Stint(unit.sheet, unit.condition, unit, unit.removed)
            yield Stint(unit.pilot, pilot_as_it_stands(unit).condition, unit, unit.removed)
        else:
            yield Stint(unit.trooper, trooper_as_it_stands(unit).condition, unit, unit.removed)


def sheet_ids(battle: Any) -> set[str]:
    present = (sheet for unit in battle.units.values() for sheet in sheets_brought(unit))
    former = (own.pilot for own in getattr(battle, "former_pilots", ()))
    return {sheet.id for sheet in (*present, *former) if sheet.id}


def originals(battle: Any) -> dict[str, Stint]:
    """The last stint of each sheet, by id. A sheet that several units still use is left out."""
    in_order = sorted(stints(battle), key=lambda stint: not stint.is_over)
    copies = Counter(stint.brought.id for stint in in_order if not stint.is_over)
    return {s.brought.id: s for s in in_order if s.brought.id and copies[s.brought.id] < 2}


def with_condition(sheet: Sheet, condition: Any) -> Sheet:
    """The sheet with this damage, fitted to its design, which may have been edited since."""
    kept: Any = fitted(condition, sheet) if isinstance(sheet, Zoid) else condition
    return replace(sheet, condition=kept)
