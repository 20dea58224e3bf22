"""The movement grid: the keys and the painting of a `MovementTable`."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from app.combat.pane import Pane
from app.ui.commands import Command
from app.ui.drawing import clickable, fit, shorten, window, wrap
from app.ui.prompts.base import Key, Prompt, steps
from app.ui.prompts.line_editor import DIGITS, LineEditor
from app.ui.theme import Palette
from rules.engine import objections
from rules.zoids.movement.move import Move
from rules.zoids.movement.options import Declare
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn.agenda import movement_order
from rules.zoids.zoid import Trait
from sheets.battles.narration import explain_all
from sheets.play.access import GM
from sheets.play.zoids.move_forms import declaration_label
from sheets.play.zoids.movement_table import INITIATIVE_ROW, MovementTable
from sheets.play.zoids.offers import action_label
from sheets.play.zoids.unit_view import ranges
from sheets.problems import UserError
from sheets.text import whole_number
from sheets.wording import listing, say

_COLUMNS = {"place": 5, "unit": 17, "hexes": 8, "option": 18, "reach": 8, "safe": 13}
_ALL = "="


class MovementGrid(Prompt):
    """Enter plays one row at a time, so that each unit's checks come in movement order."""

    yields = True

    def __init__(self, host: Pane[Battle]) -> None:
        self._host, self._table = host, MovementTable(host.play.battle)
        self._editors: dict[str, LineEditor] = {}
        self._picked: str | None = None
        self._closed = False
        self._place = ""

    @property
    def title(self) -> str:
        return say("about.grid")

    def aside(self) -> str:
        return self._place

    @property
    def battle(self) -> Battle:
        return self._host.play.before_action

    @property
    def finished(self) -> bool:  # type: ignore[override]
        return self._closed or not (self._table.open_rows(self.battle) or self._host.play.waiting)

    @property
    def row(self) -> str:
        rows = self._table.open_rows(self.battle) or [INITIATIVE_ROW]
        return self._picked if self._picked in rows else rows[0]

    def _carry_out(self, row: str) -> None:
        if (editor := self._editors.get(row)) and editor.text and whole_number(editor.text) is None:
            raise UserError("wrong_number", value=editor.text, low=0, high=999)
        if row:
            self._host.select(row)
        self._host.do(action_label(Move.do), *self._table.plan(self.battle, row))

    def commands(self) -> Sequence[Command]:
        unit = self.battle.units.get(self.row)
        flies = unit is not None and Trait.FLYING in unit.zoid.traits
        return (
            Command("enter", "move" if unit else "roll", partial(self._carry_out, self.row)),
            Command("right", "option" if unit else "change", partial(self.type, Key("right"))),
            Command(_ALL, "all_as_before", self._carry_out_all),
            Command("plus", "climb", partial(self.type, Key("plus")), flies),
            Command("escape", "close", self.close),
            *steps({"up,shift+tab": -1, "down,tab": 1}, self._step),
        )

    def close(self) -> None:
        self._closed = True

    def _step(self, by: int) -> None:
        rows = self._table.open_rows(self.battle)
        self._picked = rows[(rows.index(self.row) + by) % len(rows)]

    def type(self, key: Key) -> bool:
        if (row := self.row) != INITIATIVE_ROW:
            self._host.select(row)
            return self._edit(self.battle.units[row], key)
        if switches := key.name in ("left", "right"):
            self._table.switch_mode()
        return switches

    def _carry_out_all(self) -> None:
        """Play the rows in order, stopping at the first that needs the GM."""
        while not self.finished and self._host.prompt is self:
            before = self.battle
            self._carry_out(self.row)
            if self.battle is before:
                return

    def _editor(self, unit: Unit) -> LineEditor:
        if self._table.changes(unit.id).hexes is None and unit.id not in self._editors:
            return LineEditor(str(self._table.entered(self.battle, unit)[0].hexes), DIGITS)
        return self._editors[unit.id]

    def _edit(self, unit: Unit, key: Key) -> bool:
        changes = self._table.changes(unit.id)
        if self._table.is_an_escape(self.battle, unit):
            return False
        if key.name in ("left", "right", "space"):
            changes.option += -1 if key.name == "left" else 1
        elif key.name in ("plus", "minus") and (Trait.FLYING in unit.zoid.traits or unit.altitude):
            changes.climb = max(-unit.altitude, changes.climb + (1 if key.name == "plus" else -1))
        elif (editor := self._editor(unit)).press(key):
            self._editors[unit.id], changes.hexes = editor, whole_number(editor.text)
            if not editor.text:
                del self._editors[unit.id]  # Its default comes back, to be typed over.
        else:
            return False
        return True

    def click(self, what: str) -> None:
        if what == self.row:
            self._carry_out(what)
        self._picked = what

    def _cells(self, place: int, unit: Unit, palette: Palette) -> list[str | Text]:
        battle, seen = self.battle, self._host.play.view_for(GM).unit(unit.id)
        assert seen
        label = f"{seen.label} ", f"bold {palette.team(seen.team_number)}"
        name = Text.assemble(label, shorten(unit.name, _COLUMNS["unit"] - 3))
        placed = str(place) if battle.order and battle.phase is Phase.MOVEMENT else "-"
        if unit.turn.move_over:
            options = listing(say(f"option.{option}") for option in unit.turn.options)
            return [placed, name, f" {unit.turn.hexes}", options or "-", say("grid.done"), ""]
        first = self._table.plan(battle, unit.id)[0]
        if not isinstance(first, Move | Declare):
            return [placed, name, "", action_label(first.do), "", ""]
        move, declare = self._table.entered(battle, unit)
        hexes, option = Text(f" {move.hexes}"), declaration_label(declare) if declare else "-"
        if unit.id == self.row:
            hexes = self._editor(unit).paint(6, palette)
            option = f"<{option if declare else say('word.none')}>"
        hexes.append("" if move.altitude is None else f" ↑{move.altitude}")
        return [placed, name, hexes, option, *ranges(battle, unit)]

    def _line(self, row: str | None, cells: Sequence[str | Text], width: int, style: str) -> Text:
        spare = max(0, min(20, (width - 76) // 2))
        sizes = {
            name: size + spare * (name in ("unit", "option")) for name, size in _COLUMNS.items()
        }
        fitted = (fit(cell, size) for cell, size in zip(cells, sizes.values(), strict=True))
        line = fit(
            Text.assemble(">" if row == self.row else " ", Text(" ").join(fitted)), width, style
        )
        return line if row is None else clickable(line, f"prompt:{row}")

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        battle, rows, cursor, current = self.battle, [], 0, self.row
        if battle.phase is Phase.INITIATIVE:
            mode = say(f"initiative_mode.{self._table.mode}")
            cells = ["", say("field.initiative"), "", f"<{mode}>", "", ""]
            style = palette.selected if current == INITIATIVE_ROW else ""
            rows.append(self._line(INITIATIVE_ROW, cells, width, style))
        for place, unit in enumerate(movement_order(battle), 1):
            here = unit.id == current
            style = palette.selected if here else palette.muted if unit.turn.move_over else ""
            cursor = len(rows) if here else cursor
            rows.append(self._line(unit.id, self._cells(place, unit, palette), width, style))
        titles = [say(f"grid.{column}") for column in _COLUMNS]
        why = explain_all(battle, objections(battle, self._table.plan(battle, current)[0]))
        note = wrap(
            Text(why, palette.warning) if why else Text(say("grid.hint"), palette.muted), width
        )
        shown = rows[window(len(rows), cursor, max(1, height - 1 - len(note[:2])))]
        self._place = f"{cursor + 1}/{len(rows)}" if len(shown) < len(rows) else ""
        return [self._line(None, titles, width, palette.title), *shown, *note[:2]]
