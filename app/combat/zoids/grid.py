"""The movement grid: initiative, then every unit's hexes and option. Enter means as last turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from app.combat.action_form import Plan
from app.combat.log import LogTail
from app.combat.teams import team_style
from app.combat.zoids.action_menu import deed_label
from app.combat.zoids.card import ranges
from app.combat.zoids.move_forms import declaration_label, move_with, open_declarations
from app.combat.zoids.roll_call import flags
from app.drawing import clickable, fit, shorten, window, wrap
from app.look import Palette
from app.page import Command
from app.prompts.base import Key, Prompt
from rules.engine import objections
from rules.zoids.agenda import duty_before_moving, movement_order
from rules.zoids.habits import usual_declaration, usual_hexes
from rules.zoids.initiative import Initiative, InitiativeMode, usual_mode
from rules.zoids.movement import Move
from rules.zoids.options import Declare
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.zoid import Trait
from sheets.battles.narration import explain_all
from sheets.text import narrow
from sheets.wording import listing, say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

_COLUMNS = {"place": 5, "unit": 20, "hexes": 7, "option": 23, "reach": 8, "safe": 9}
_INITIATIVE_ROW = ""


@dataclass
class Typed:
    """What the GM has changed in one row."""

    hexes: str = ""
    climb: int = 0
    option: int = 0
    """Steps from the usual option through the legal ones."""


class MovementGrid(Prompt):
    """A row is carried out when Enter is pressed on it, so its checks come in their turn."""

    tall = True
    yields = True

    def __init__(self, pane: "ZoidsPane") -> None:
        self._pane = pane
        self._turn = pane.battle.turn
        self._typed: dict[str, Typed] = {}
        self._mode = usual_mode(pane.battle)
        self._picked: str | None = None
        self._closed = False

    @property
    def battle(self) -> Battle:
        return self._pane.session.state

    @property
    def finished(self) -> bool:  # type: ignore[override]
        over = not self._open_rows() or self.battle.turn != self._turn
        return self._closed or (over and not self._pane.session.waiting)

    def _open_rows(self) -> list[str]:
        battle = self.battle
        waiting = [unit.id for unit in movement_order(battle) if not unit.turn.move_over]
        first = [_INITIATIVE_ROW] if battle.phase is Phase.INITIATIVE and waiting else []
        return [*first, *waiting] if battle.moving else []

    @property
    def row(self) -> str:
        rows = self._open_rows() or [_INITIATIVE_ROW]
        return self._picked if self._picked in rows else rows[0]

    def _entered(self, unit: Unit) -> tuple[Move, Declare | None]:
        typed = self._typed.get(unit.id, Typed())
        move = Move(
            unit=unit.id,
            hexes=int(typed.hexes) if typed.hexes else usual_hexes(self.battle, unit),
            altitude=unit.altitude + typed.climb if typed.climb else None,
        )
        if not typed.option and not unit.last_options:
            return move, None
        options = [None, *open_declarations(self.battle, move)]
        usual = options.index(usual_declaration(unit, options[1:]))
        return move, options[(usual + typed.option) % len(options)]

    def _plan(self, row: str) -> Plan:
        if row == _INITIATIVE_ROW:
            return [Initiative(mode=self._mode)]
        unit = self.battle.units[row]
        duty = duty_before_moving(self.battle, unit)
        edited = self._typed.get(row, Typed()) != Typed()
        return [duty] if duty and not (edited and unit.down) else move_with(*self._entered(unit))

    def _carry_out(self, row: str) -> None:
        plan = self._plan(row)
        self._pane.select(row or self._pane.selected or "")
        self._pane.propose(deed_label("move"), lambda ask: plan)

    def press(self, key: Key) -> bool:
        row, rows = self.row, self._open_rows()
        if key.name == "escape":
            self._closed = True
        elif key.name == "enter":
            self._carry_out(row)
        elif key.name == "a":
            self._carry_out_all()
        elif key.name in ("up", "down", "tab", "shift+tab"):
            step = 1 if key.name in ("down", "tab") else -1
            self._picked = rows[(rows.index(row) + step) % len(rows)]
        elif row == _INITIATIVE_ROW and key.name in ("left", "right"):
            self._mode = next(mode for mode in InitiativeMode if mode is not self._mode)
        elif row != _INITIATIVE_ROW:
            self._pane.select(row)
            return self._edit(self.battle.units[row], self._typed.setdefault(row, Typed()), key)
        else:
            return False
        return True

    def _carry_out_all(self) -> None:
        """Up to the first row that needs the GM."""
        for _ in range(3 * len(self._open_rows())):
            before = self.battle
            if self.finished or self._pane.prompt is not self:
                return
            self._carry_out(self.row)
            if self.battle is before:
                return

    def _edit(self, unit: Unit, typed: Typed, key: Key) -> bool:
        digit = narrow(key.text)
        if duty_before_moving(self.battle, unit) and not unit.down:
            return False  # The row is its escape, which has nothing to enter.
        if digit.isascii() and digit.isdigit():
            typed.hexes = (typed.hexes + digit)[:3]
        elif key.name == "backspace":
            typed.hexes = typed.hexes[:-1]
        elif key.name in ("left", "right", "space"):
            typed.option += -1 if key.name == "left" else 1
        elif key.name in ("plus", "minus") and (Trait.FLYING in unit.zoid.traits or unit.altitude):
            typed.climb = max(-unit.altitude, typed.climb + (1 if key.name == "plus" else -1))
        else:
            return False
        return True

    def click(self, what: str) -> None:
        if what == self.row:
            self._carry_out(what)
        self._picked = what

    def hints(self) -> Sequence[Command]:
        unit = self.battle.units.get(self.row)
        if unit is None:
            return Command("enter", "roll"), Command("right", "change"), Command("escape", "close")
        flies = [Command("plus", "climb")] if Trait.FLYING in unit.zoid.traits else []
        usual = Command("enter", "move"), Command("right", "option"), Command("a", "all_as_before")
        return [*usual, *flies, Command("escape", "close")]

    def _cells(self, place: int, unit: Unit) -> list[str]:
        states = "".join(f" {flag}" for flag in flags(unit))
        name = shorten(unit.name, max(8, _COLUMNS["unit"] - cell_len(states))) + states
        placed = str(place) if self.battle.order and self.battle.phase is Phase.MOVEMENT else "-"
        if unit.turn.move_over:
            options = listing(say(f"option.{option}") for option in unit.turn.options)
            return [placed, name, str(unit.turn.hexes), options or "-", say("grid.done"), ""]
        first = self._plan(unit.id)[0]
        if not isinstance(first, Move | Declare):
            return [placed, name, "", deed_label(first.do), "", ""]
        move, declare = self._entered(unit)
        hexes = f"{move.hexes}" + ("" if move.altitude is None else f" ^{move.altitude}")
        option = declaration_label(declare) if declare else "-"
        if unit.id == self.row:
            hexes, option = f"[{hexes}]", f"<{option if declare else say('word.none')}>"
        return [placed, name, hexes, option, *ranges(self.battle, unit)]

    def _line(self, row: str | None, cells: Sequence[str], width: int, style: str) -> Text:
        sizes = {**_COLUMNS, "unit": _COLUMNS["unit"] + max(0, min(20, width - 78))}
        fitted = (fit(cell, size) for cell, size in zip(cells, sizes.values(), strict=True))
        line = Text.assemble(">" if row == self.row else " ", Text(" ").join(fitted))
        return fit(line, width, style)

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        battle, rows, cursor = self.battle, [], 0
        if battle.phase is Phase.INITIATIVE:
            mode = say(f"initiative_mode.{self._mode}")
            cells = ["", say("field.initiative"), "", f"<{mode}>", "", ""]
            style = palette.selected if self.row == _INITIATIVE_ROW else ""
            rows.append(clickable(self._line(_INITIATIVE_ROW, cells, width, style), "prompt:"))
        for place, unit in enumerate(movement_order(battle), 1):
            here = unit.id == self.row
            style = palette.selected if here else palette.muted if unit.turn.move_over else ""
            line = self._line(unit.id, self._cells(place, unit), width, style)
            line.stylize(team_style(battle, unit.team, palette), 1, 7 + len(unit.name))
            cursor = len(rows) if here else cursor
            rows.append(clickable(line, f"prompt:{unit.id}"))
        titles = [say(f"grid.{column}") for column in _COLUMNS]
        why = explain_all(battle, objections(battle, self._plan(self.row)[0]))
        note = Text(why, palette.warning) if why else Text(say("grid.hint"), palette.muted)
        lines = [
            self._line(None, titles, width, palette.title),
            *rows[window(len(rows), cursor, height - 4)],
            *wrap(note, width)[:2],
            Text("_" * width, palette.rule),
        ]
        events = self._pane.session.recent_events()
        return [*lines, *LogTail().lines(battle, events, width, height - len(lines), palette)]
