"""The status board: one row for each unit, with all that the GM needs at a glance."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import bar, clickable, fit, flow, shorten, window, wrap
from app.ui.panels import Block, Segments, panel, scroll_marker, segments_of
from app.ui.theme import Palette
from rules.zoids.zoid import PartKind
from sheets.play.view import BattleView, PartView, UnitView
from sheets.wording import say

_LETTERS = {kind.value: kind.name[0] for kind in PartKind}
_MOST_PARTS_WIDTH, _LEAST_NAME, _MOST_NAME, _BAR = 13, 9, 22, 6
_MARKS, _LABEL, _USUAL_NAME, _STATES = 2, 3, 13, 12


def wear_style(wear: str, palette: Palette) -> str:
    styles = {"intact": palette.muted, "scratched": palette.warning, "holed": palette.holed}
    return styles.get(wear, palette.wreck)


@lru_cache(maxsize=256)
def _parts(unit: UnitView, palette: Palette) -> Text:
    """A capital is intact, a small letter has lost armor, ! has lost core, and x is wrecked."""

    def sign(part: PartView) -> tuple[str, str]:
        letter = _LETTERS[part.kind]
        signs = {"intact": letter, "scratched": letter.lower(), "holed": "!", "wrecked": "x"}
        return signs[part.wear], wear_style(part.wear, palette)

    ordered = sorted(unit.parts, key=lambda part: list(_LETTERS).index(part.kind))
    kinds = groupby(ordered, lambda part: part.kind)
    return Text(" ").join(Text.assemble(*map(sign, alike)) for _, alike in kinds)


def _numbers(unit: UnitView) -> str:
    if unit.health is None:
        return ""
    health = unit.health
    return f"{unit.armor.now}│{health.now:<2}" if unit.armor else f"{health.now}/{health.whole}"


@dataclass(frozen=True)
class _Columns:
    name: int
    parts: int
    bar: int
    numbers: int
    to_spend: int
    width: int


@lru_cache(maxsize=8)
def _columns(units: tuple[UnitView, ...], width: int, palette: Palette) -> _Columns:
    def widest(sizes: list[int], most: int = 99) -> int:
        """The column's width including the gap after it; 0 if no unit has a value there."""
        return size + 1 if (size := max((n for n in sizes if n <= most), default=0)) else 0

    parts = widest([len(_parts(unit, palette)) for unit in units], _MOST_PARTS_WIDTH)
    numbers = widest([len(_numbers(unit)) for unit in units])
    to_spend = widest([len(unit.to_spend) for unit in units])
    wanted = min(_MOST_NAME, widest([cell_len(unit.name) for unit in units]))
    room = width - _MARKS - _LABEL - parts - numbers - to_spend
    gauge = _BAR + 1 if numbers and room - min(wanted, _USUAL_NAME) - _STATES > _BAR else 0
    name = min(wanted, max(min(_USUAL_NAME, room), room - gauge - _STATES, _LEAST_NAME))
    return _Columns(name, parts, gauge, numbers, to_spend, width)


@lru_cache(maxsize=512)
def _row(
    unit: UnitView, marks: str, selected: bool, columns: _Columns, palette: Palette
) -> tuple[Segments, ...]:
    """States that do not fit beside the numbers go on further lines."""
    parts, health = _parts(unit, palette), unit.health
    resting = unit.done or not unit.active
    line = Text.assemble(
        (marks, palette.good if unit.done and "►" not in marks else palette.key),
        fit(unit.label, _LABEL, f"bold {palette.team(unit.team_number)}"),
        fit(shorten(unit.name, columns.name - 1), columns.name, palette.muted if resting else ""),
        fit(parts if len(parts) < columns.parts else Text(), columns.parts),
        fit(bar(health.now, health.whole, _BAR, palette) if health else Text(), columns.bar),
        fit(f"{_numbers(unit)} ", columns.numbers, align="right"),
        fit(unit.to_spend, columns.to_spend, palette.muted if resting else ""),
    )
    urgent = palette.warning if unit.active else palette.bad
    extras = [parts] if len(parts) >= columns.parts and parts else []
    extras += [Text(state, f"bold {urgent}") for state in unit.states]
    extras += [Text(condition, palette.note) for condition in unit.conditions]
    while extras and line.cell_len + extras[0].cell_len <= columns.width:
        line.append_text(Text.assemble(extras.pop(0), " "))
    line.rstrip()
    indent = " " * (_MARKS + _LABEL)
    room = columns.width - len(indent)
    more = flow([part for extra in extras for part in wrap(extra, room)], room)
    lines = [line, *(Text.assemble(indent, Text("  ").join(row)) for row in more)]
    style = palette.selected if selected else ""
    return tuple(
        segments_of(clickable(fit(line, columns.width, style), f"unit:{unit.id}"), columns.width)
        for line in lines
    )


def _heading(columns: _Columns, view: BattleView, palette: Palette) -> Text:
    body = "board.body" if any(unit.armor for unit in view.units) else "profile.w"
    return Text.assemble(
        " " * (_MARKS + _LABEL + columns.name),
        fit(say("board.parts"), columns.parts),
        fit(f"{say(body)} ", columns.bar + columns.numbers, align="right"),
        say("board.to_spend") if columns.to_spend else "",
        style=palette.muted,
    )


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

    def _lines(self, width: int) -> tuple[list[Segments], int, _Columns]:
        columns, up_next = (
            _columns(self.view.units, width, self.palette),
            self.view.standing.up_next,
        )
        lines, cursor = list[Segments](), 0
        for unit in listed(self.view, in_turn_order=self.in_turn_order):
            here = unit.id == self.selected
            first = "*" if unit.id in self.marked else ">" if here else " "
            second = "►" if unit.id == up_next else "✓" if unit.done else " "
            cursor = len(lines) if unit.id == (self.selected or up_next) else cursor
            lines += _row(unit, first + second, here, columns, self.palette)
        return lines, cursor, columns

    def height_wanted(self, width: int) -> int:
        return len(self._lines(width - 2)[0]) + 3

    def paint(self, width: int, height: int) -> Block:
        palette = self.palette
        lines, cursor, columns = self._lines(width - 2)
        shown = window(len(lines), cursor, height - 2)
        heading = [_heading(columns, self.view, palette)] if 0 < len(lines) < height - 2 else []
        teams = {unit.team_number: (unit.label[:1], unit.team) for unit in self.view.units}
        legend = Text("  ").join(
            Text(f"{letter} {shorten(team, 12)}", palette.team(number))
            for number, (letter, team) in teams.items()
        )
        return panel(
            say("board.in_order" if self.in_turn_order else "board.units"),
            [*heading, *lines[shown]],
            width,
            height,
            palette,
            aside=legend,
            footer=scroll_marker(shown, len(lines), palette),
            margin=0,
        )
