"""The status board: one line for each unit, in words and a gauge."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import bar, between, clickable, fit, shorten, window
from app.ui.panels import Block, Segments, panel, scroll_marker, segments_of
from app.ui.theme import Palette
from sheets.play.view import BattleView, UnitView
from sheets.wording import language, say

ALWAYS_IN_SIGHT = 10
_BEFORE_THE_NAME, _LEAST_NAME, _MOST_NAME, _WORDS = 5, 12, 22, 16


def _words(unit: UnitView, palette: Palette) -> Text:
    urgent = f"bold {palette.warning if unit.active else palette.bad}"
    is_fine = unit.harm == say("worst.intact")
    words = [Text(unit.harm, palette.muted if is_fine else palette.warning)]
    words = [] if (is_fine and unit.states) or not unit.harm else words
    states = [Text(state, urgent) for state in unit.states]
    words = [*words, *states] if unit.active else [*states, *words]
    return Text(say("word.comma")).join([*words, *(Text(c, palette.note) for c in unit.conditions)])


@lru_cache(maxsize=512)
def _row(
    unit: UnitView,
    marks: str,
    left: tuple[str, ...],
    name: int,
    width: int,
    look: tuple[Palette, str],
) -> Segments:
    """What it has left to do gives way to its harm and its states."""
    palette, health, size = look[0], unit.gauge, 8 if width > 50 else 5
    line = Text.assemble(
        (marks, palette.key),
        fit(unit.label, 3, f"bold {palette.team(unit.team_number)}"),
        fit(unit.name, name, palette.muted if unit.done or not unit.active else ""),
        " ",
        bar(health.now, health.whole, size, palette) + " " if health else "",
    )
    line += _words(unit, palette) if width - line.cell_len > 6 else Text()
    ways = (*left, "")
    end = next(way for way in ways if not way or line.cell_len + cell_len(way) < width)
    line.rstrip()
    line = between(line, Text(end, palette.muted), width)
    style = palette.selected if ">" in marks else ""
    return segments_of(clickable(fit(line, width, style), f"unit:{unit.id}"), width)


def listed(view: BattleView, *, in_turn_order: bool) -> list[UnitView]:
    place = {unit_id: n for n, unit_id in enumerate(view.standing.order)} if in_turn_order else {}
    return sorted(view.units, key=lambda unit: place.get(unit.id, len(place)))


@dataclass(frozen=True)
class StatusBoard:
    view: BattleView
    palette: Palette
    selected: str | None = None
    marked: Collection[str] = ()
    in_turn_order: bool = False

    def _units(self) -> tuple[list[UnitView], list[UnitView]]:
        """Those with a line of their own, and those that share one."""
        units, chosen = (
            listed(self.view, in_turn_order=self.in_turn_order),
            (self.selected, *self.marked),
        )
        folded = [unit for unit in units if not unit.in_play and unit.id not in chosen]
        return [unit for unit in units if unit.in_play or unit.id in chosen], folded

    def height_wanted(self) -> int:
        units, folded = self._units()
        return len(units) + bool(folded) + 2

    def _line(self, unit: UnitView, name: int, width: int) -> Segments:
        standing = self.view.standing
        marks = "*" if unit.id in self.marked else "►" if unit.id == standing.up_next else " "
        marks = (">" if unit.id == self.selected else " ") + marks
        done = say("board.done" if standing.is_attacking else "board.moved")
        left = (done,) if unit.done else unit.to_spend if standing.is_attacking else ()
        return _row(unit, marks, left, name, width, (self.palette, language()))

    def _out_of_play(self, units: list[UnitView], width: int) -> Text:
        def told(with_names: bool) -> Text:
            names = (
                clickable(Text(f"{u.label} {u.name}" if with_names else u.label), f"unit:{u.id}")
                for u in units
            )
            joined = Text(say("word.comma")).join(names)
            return Text.assemble(f"  {say('board.out_of_play')} ", joined, style=self.palette.muted)

        return full if (full := told(True)).cell_len <= width else told(False)

    def paint(self, width: int, height: int) -> Block:
        palette, inner, (units, folded) = self.palette, width - 2, self._units()
        longest = max((cell_len(unit.name) for unit in units), default=0)
        room = inner - _BEFORE_THE_NAME - 7 - _WORDS
        name = min(longest, _MOST_NAME, max(_LEAST_NAME, room if inner < 50 else room - 8))
        cursor = self.selected or self.view.standing.up_next
        at = next((n for n, unit in enumerate(units) if unit.id == cursor), 0)
        count = len(units) + bool(folded)
        shown = window(count, at, height - 2)
        lines: list[Text | Segments] = [self._line(unit, name, inner) for unit in units[shown]]
        lines += [self._out_of_play(folded, inner)] if folded else []
        teams = {unit.team_number: (unit.label[:1], unit.team) for unit in self.view.units}
        legend = Text("  ").join(
            Text(f"{letter} {shorten(team, 12)}", palette.team(number))
            for number, (letter, team) in teams.items()
        )
        up_next = Text(say("board.up_next"), palette.muted) if self.view.standing.up_next else None
        return panel(
            say("board.in_order" if self.in_turn_order else "board.units"),
            lines,
            width,
            height,
            palette,
            aside=legend,
            footer=scroll_marker(shown, count, palette) or up_next,
            margin=0,
        )
