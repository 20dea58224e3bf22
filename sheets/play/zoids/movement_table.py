"""The movement phase without a map, as a table: initiative, then a row per unit's move."""

from dataclasses import dataclass, replace

from rules.zoids.movement.habits import usual_declaration, usual_hexes
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn.agenda import duty_before_moving, movement_order
from rules.zoids.turn.initiative import InitiativeMode, usual_initiative, usual_mode
from sheets.play.plans import Plan
from sheets.play.zoids.move_forms import move_with, open_declarations

INITIATIVE_ROW = ""


@dataclass
class RowChanges:
    hexes: int | None = None
    climb: int = 0
    option: int = 0
    """The chosen option, as an offset from the usual one in the list of legal options."""


class MovementTable:
    def __init__(self, battle: Battle) -> None:
        self.turn, self.mode = battle.turn, usual_mode(usual_initiative(battle).rollers(battle))
        self._changes: dict[str, RowChanges] = {}

    def open_rows(self, battle: Battle) -> list[str]:
        """Units' ids, after `INITIATIVE_ROW` while that is still to be rolled."""
        if not battle.moving or battle.turn != self.turn or battle.ended:
            return []
        waiting = [unit.id for unit in movement_order(battle) if not unit.turn.move_over]
        return (
            [INITIATIVE_ROW, *waiting] if battle.phase is Phase.INITIATIVE and waiting else waiting
        )

    def changes(self, unit_id: str) -> RowChanges:
        return self._changes.setdefault(unit_id, RowChanges())

    def switch_mode(self) -> None:
        self.mode = next(mode for mode in InitiativeMode if mode is not self.mode)

    def is_an_escape(self, battle: Battle, unit: Unit) -> bool:
        """Whether the unit's row is an escape from a hold, which has nothing to enter."""
        return bool(duty_before_moving(battle, unit)) and not unit.down

    def entered(self, battle: Battle, unit: Unit) -> tuple[Move, Declare | None]:
        changes = self.changes(unit.id)
        move = Move(
            unit=unit.id,
            hexes=usual_hexes(battle, unit) if changes.hexes is None else changes.hexes,
            altitude=unit.altitude + changes.climb if changes.climb else None,
        )
        if not changes.option and not unit.last_options:
            return move, None
        options = [None, *open_declarations(battle, move)]
        usual = options.index(usual_declaration(unit, options[1:]))
        return move, options[(usual + changes.option) % len(options)]

    def plan(self, battle: Battle, row: str) -> Plan:
        if row == INITIATIVE_ROW:
            return [replace(usual_initiative(battle), mode=self.mode)]
        unit = battle.units[row]
        duty, edited = duty_before_moving(battle, unit), self.changes(row) != RowChanges()
        if duty and not (edited and unit.down):
            return [duty]
        return move_with(*self.entered(battle, unit))
