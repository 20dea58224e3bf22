"""Drawing the map in ASCII, which keeps its width on every terminal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby, product
from math import ceil
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from app.ui.drawing import flow
from app.ui.panels import Segments
from app.ui.theme import Palette
from rules.zoids.map.board import Board, Terrain
from rules.zoids.map.hexes import Hex
from sheets.play.view import UnitView
from sheets.wording import language, say

PITCH = 5
GUTTER = 3
"""The room for the rows' numbers."""
_NOSES = {1: "^^  ", 2: " >  ", 3: "   >", 4: "  vv", 5: "  < ", 6: "<   "}
"""The marks in the four corners of a hex, upper ones first, that show each facing."""

Cell = tuple[str, str]
"""One character and its style."""
Tint = tuple[str, str]
"""A sign and a style, laid over a hex."""


@dataclass(frozen=True)
class Counter:
    """A unit as the map shows it."""

    label: str
    facing: int
    style: str
    altitude: int = 0
    state: str = ""


@dataclass(frozen=True)
class Picture:
    board: Board
    counters: Mapping[Hex, Sequence[Counter]] = field(default_factory=dict)
    """The first of several in one hex lies on top."""
    tint: Callable[[Hex], Tint | None] = lambda place: None
    cursor: Hex | None = None
    tints_mean: str = ""


def counters(
    units: Iterable[UnitView], selected: str | None, palette: Palette
) -> dict[Hex, list[Counter]]:
    found: dict[Hex, list[Counter]] = {}
    for unit in sorted(units, key=lambda unit: (unit.id != selected, not unit.active)):
        if where := unit.position:
            own = palette.counter(unit.team_number, lit=unit.id == selected)
            style = own if unit.active else palette.plate
            counter = Counter(unit.label, where.facing, style, where.altitude, where.sign)
            found.setdefault(where.at, []).append(counter)
    return found


def _ground(terrain: Terrain, palette: Palette) -> Tint:
    if terrain.impassable:
        return ("####", palette.wall) if terrain.blocks_sight else ("~~~~", palette.water)
    cost = f"+{terrain.cost}" if terrain.cost else "  "
    if terrain.blocks_sight:
        return f"*{cost}*", palette.woods
    return f" {cost} ", palette.rough if terrain.cost else ""


def terrain_name(terrain: Terrain) -> str:
    if terrain.impassable:
        return say("terrain.water" if terrain.is_water else "terrain.wall")
    return say(
        "terrain.woods"
        if terrain.blocks_sight
        else "terrain.rough"
        if terrain.cost
        else "terrain.clear"
    )


@lru_cache(maxsize=16)
def _legend(board: Board, palette: Palette, _language: str) -> list[Text]:
    kinds = {
        terrain_name(own): _ground(own, palette)
        for own in sorted({*board.terrain.values()}, key=_hindrance, reverse=True)
    }
    signs = (
        (sign.strip()[:2].removesuffix("+"), style, name) for name, (sign, style) in kinds.items()
    )
    return [
        Text.assemble((sign, style), (f" {name}", palette.muted))
        for sign, style, name in signs
        if sign
    ]


def map_notes(picture: Picture, width: int, palette: Palette) -> Text:
    """Who is in each hex that has several units; then the terrain's signs, as far as they fit."""
    stacks = [
        Text("+").join(Text(own.label, own.style) for own in stack)
        for stack in picture.counters.values()
        if stack[1:]
    ]
    notes = (
        [Text.assemble((f"{say('map.stacked')} ", palette.muted), Text(" ").join(stacks))]
        if stacks
        else []
    )
    notes += [Text(picture.tints_mean, palette.muted)] if picture.tints_mean else []
    rows = flow([*notes, *_legend(picture.board, palette, language())], width)
    return Text("  ").join(rows[0] if rows else ())


def _hindrance(terrain: Terrain) -> tuple[bool, bool, int]:
    return terrain.impassable, terrain.blocks_sight, terrain.cost


def _inside(picture: Picture, place: Hex, palette: Palette) -> tuple[str, str, str]:
    """A hex's interior: four characters for each of its two rows, and their style."""
    tint = picture.tint(place)
    if stack := picture.counters.get(place):
        top, nose = stack[0], _NOSES[stack[0].facing]
        height = "" if not top.altitude else str(top.altitude) if top.altitude < 10 else "!"
        marks = (height + top.state + ("+" if len(stack) > 1 else "")).ljust(2)
        lower = (
            nose[2] + marks + nose[3]
            if len(marks) < 3
            else nose[2].strip() + marks + nose[3].strip()
        )
        style = f"{top.style} {palette.marked}" if tint and tint[0] == "!" else top.style
        return nose[0] + top.label + nose[1], lower.ljust(4)[:4], style
    upper, style = _ground(picture.board[place], palette)
    if tint is None:
        return upper, "    ", style
    return upper, tint[0].center(4), tint[1] or style


@dataclass(frozen=True)
class View:
    """The part of the map that a canvas shows. Zoomed out, two characters stand for a block."""

    left: int
    top: int
    block: int = 0

    @classmethod
    def around(cls, board: Board, centre: Hex, width: int, height: int) -> "View":
        columns, rows = max(1, (width - 1) // PITCH), max(1, (height - 2) // 2)
        left = max(1, min(centre[0] - columns // 2, board.width - columns + 1))
        return cls(left, max(1, min(centre[1] - rows // 2, board.height - rows + 1)))

    @classmethod
    def with_hex_at(cls, place: Hex, x: int, y: int) -> "View":
        return cls(place[0] - max(0, x - 1) // PITCH, place[1] - (y - 1 - (place[0] % 2 == 0)) // 2)

    @classmethod
    def whole(cls, board: Board, width: int, height: int) -> "View":
        return cls(
            1, 1, max(1, ceil(2 * board.width / max(2, width)), ceil(board.height / max(1, height)))
        )

    @classmethod
    def from_afar(cls, board: Board, one: Hex, other: Hex, width: int, height: int) -> "View":
        """Zoomed out just so far that both hexes are in view, and centred between them."""
        room = max(1, width // 2), max(1, height)
        spans = [abs(a - b) + 1 for a, b in zip(one, other, strict=True)]
        block = max(ceil(span / cells) for span, cells in zip(spans, room, strict=True))
        sides = zip(one, other, spans, room, (board.width, board.height), strict=True)
        left, top = (
            max(1, min(min(a, b) - (cells * block - span) // 2, size - cells * block + 1))
            for a, b, span, cells, size in sides
        )
        return cls(left, top, block)

    def corner(self, place: Hex) -> tuple[int, int]:
        """The canvas position of the top left character inside the hex."""
        column, row = place
        return 1 + (column - self.left) * PITCH, 1 + (row - self.top) * 2 + (column % 2 == 0)

    def hex_at(self, x: int, y: int) -> Hex:
        if self.block:
            return x // 2 * self.block + self.left, y * self.block + self.top
        column = self.left + max(0, x - 1) // PITCH
        return column, self.top + (y - 1 - (column % 2 == 0)) // 2

    def holds(self, place: Hex, width: int, height: int) -> bool:
        x, y = self.corner(place)
        return 0 < x <= width - PITCH and 0 < y < height - 1

    def signposts(self, picture: Picture, width: int, height: int) -> dict[tuple[int, int], Hex]:
        """Positions on the view's edge for labelling the occupied hexes that are out of view."""
        corners = {} if self.block else {place: self.corner(place) for place in picture.counters}
        taken = [(x, y + row) for x, y in corners.values() for row in (0, 1)]
        edge = [(x, y) for x in range(width - 3) for y in (0, height - 1)]
        edge += [(x, y) for x in (0, width - 4) for y in range(height)]
        found = {}
        for place, (x, y) in corners.items():
            if 0 < x < width - 2 and 0 <= y < height:
                continue
            left, top = max(0, min(x, width - 4)), max(0, min(y, height - 1))
            for spot in sorted(edge, key=lambda spot: abs(spot[0] - left) + 2 * abs(spot[1] - top)):
                if not any(spot[1] == b and abs(spot[0] - a) < 4 for a, b in taken):
                    found[spot] = place
                    taken.append(spot)
                    break
        return found

    def seen(self, board: Board, width: int, height: int) -> Iterator[Hex]:
        for column in range(max(1, self.left), min(board.width, self.left + width // PITCH) + 1):
            for row in range(max(1, self.top - 1), min(board.height, self.top + height // 2) + 1):
                yield column, row

    def draw(self, picture: Picture, width: int, height: int, palette: Palette) -> list[Segments]:
        if self.block:
            cells = _blank(width, height)
        else:
            cells = [row[:] for row in _terrain(self, picture.board, width, height, palette)]
        paint = self._overview if self.block else self._pieces
        paint(picture, width, height, palette, partial(_write, cells))
        return [_line(tuple(row[:width])) for row in cells]

    def draw_with_coordinates(
        self, picture: Picture, width: int, height: int, palette: Palette
    ) -> list[Segments]:
        """The columns' numbers go on a line above, and the rows' in a gutter on the left."""
        board, top, ink = picture.board, "", Style.parse(palette.muted)
        if step := self.block:
            columns = {
                (c - self.left) // step * 2: c for c in range(self.left, board.width + 1, 2 * step)
            }
            rows = {(r - self.top) // step: r for r in range(self.top, board.height + 1, step)}
        else:
            columns = {self.corner((c, 1))[0] + 1: c for c in range(1, board.width + 1)}
            rows = {self.corner((1, r))[1]: r for r in range(1, board.height + 1)}
        for x, column in columns.items():
            top = top.ljust(x) + str(column) if len(top) <= x <= width - 3 else top
        lines = enumerate(self.draw(picture, width, height, palette))
        return [
            (Segment(" " * GUTTER + top.ljust(width), ink),),
            *((Segment(f"{rows.get(y, ''):>2}".ljust(GUTTER), ink), *ln) for y, ln in lines),
        ]

    def write_hex(
        self, place: Hex, inside: tuple[str, str, str], palette: Palette, write: "Write"
    ) -> None:
        (x, y), (upper, lower, own) = self.corner(place), inside
        write(x, y, upper, own or palette.grid)
        write(x, y + 1, lower.replace(" ", "_"), own or palette.grid)

    def write_sides(self, place: Hex, style: str, write: "Write") -> None:
        x, y = self.corner(place)
        for row, (before, after) in ((y, "/\\"), (y + 1, "\\/")):
            write(x - 1, row, before, style)
            write(x + 4, row, after, style)

    def _pieces(
        self, picture: Picture, width: int, height: int, palette: Palette, write: "Write"
    ) -> None:
        """Draw everything above the terrain: counters, tints, edge labels and the cursor."""
        for place in self.seen(picture.board, width, height):
            if place in picture.counters or picture.tint(place):
                self.write_hex(place, inside := _inside(picture, place, palette), palette, write)
                if inside[2] in palette.washes:
                    self.write_sides(place, inside[2], write)
        for spot, place in self.signposts(picture, width, height).items():
            top = picture.counters[place][0]
            write(*spot, f"({top.label.lower()})", top.style)
        if picture.cursor and self.holds(picture.cursor, width + PITCH, height + 2):
            x, y = self.corner(picture.cursor)
            for row in (y, y + 1):
                write(x - 1, row, "[", palette.cursor)
                write(x + 4, row, "]", palette.cursor)

    def _overview(
        self, picture: Picture, width: int, height: int, palette: Palette, write: "Write"
    ) -> None:
        def spot(place: Hex) -> tuple[int, int]:
            return (place[0] - self.left) // self.block * 2, (place[1] - self.top) // self.block

        board = picture.board
        for column in range(self.left, board.width + 1, self.block)[: width // 2]:
            for row in range(self.top, board.height + 1, self.block)[:height]:
                block = product(range(column, column + self.block), range(row, row + self.block))
                worst = max((board[place] for place in block if place in board), key=_hindrance)
                marks, style = _ground(worst, palette)
                tint = picture.tint((column, row))
                sign = marks.replace("*+", "*").strip()[:2].ljust(2) if marks.strip() else ". "
                if tint and tint[0] not in ".!" and (sign == ". " or tint[1] == palette.path):
                    sign = tint[0][:2].ljust(2)
                write(*spot((column, row)), sign, (tint and tint[1]) or style or palette.grid)
        if picture.cursor:
            write(*spot(picture.cursor), "[]", palette.cursor)
        for place, (top, *_) in reversed(list(picture.counters.items())):
            write(*spot(place), top.label, palette.cursor if place == picture.cursor else top.style)


Write = Callable[[int, int, str, str], None]


def _blank(width: int, height: int) -> list[list[Cell]]:
    return [[(" ", "")] * width for _ in range(height)]


def _write(cells: list[list[Cell]], x: int, y: int, text: str, style: str) -> None:
    if 0 <= y < len(cells) and 0 <= x < len(cells[y]):
        cells[y][x : x + len(text)] = _cells(text, style)


@lru_cache(maxsize=1024)
def _cells(text: str, style: str) -> list[Cell]:
    return [(character, style) for character in text]


@lru_cache(maxsize=8)
def _terrain(
    view: View, board: Board, width: int, height: int, palette: Palette
) -> list[list[Cell]]:
    cells, bare = _blank(width, height), Picture(board)
    write = partial(_write, cells)
    for place in view.seen(board, width, height):
        if place[1] == 1:
            x, y = view.corner(place)
            write(x, y - 1, "____", palette.grid)
        view.write_hex(place, _inside(bare, place, palette), palette, write)
        view.write_sides(place, palette.grid, write)
    return cells


@lru_cache(maxsize=256)
def _line(row: tuple[Cell, ...]) -> Segments:
    runs = groupby(row, itemgetter(1))
    return tuple(Segment("".join(map(itemgetter(0), run)), Style.parse(ink)) for ink, run in runs)
