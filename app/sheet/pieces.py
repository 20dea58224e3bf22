"""The lines of each panel of a sheet."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import between, clickable, fit, flowed, shorten, wrap
from app.ui.spots import spot
from app.ui.theme import Palette
from sheets.play.live.view import SheetView, Spot, SpotGroup
from sheets.record.blocks import Block, Passage, Values

_LEAST_NAME, _MOST_NAME, _MOST_FIGURE, _LONGEST_LABEL = 14, 30, 22, 24
_NUMBER_COLUMNS, _LEAST_CELL = 4, 10
_FIGURE = re.compile(r"[-+]?[0-9,.]+")


def boxes(value: Spot, width: int, palette: Palette) -> Text:
    """A box for each point, if they fit. A click on one spends it, or gives it back."""
    now, size = value.now or 0, 2 if 2 * value.most <= width else 1
    if not value.boxes or value.most > width:
        return Text()

    def box(number: int) -> Text:
        sign, style = ("■", palette.good) if number < now else ("□", palette.muted)
        left = number if number < now else number + 1
        return clickable(Text.assemble((sign.ljust(size), style)), f"set:{left}:{value.key}")

    return Text().join(map(box, range(value.most)))


def _labelled(value: Spot, palette: Palette) -> Text:
    urgent = value.lost or (value.words and value.now)
    figure = value.value, palette.bad if urgent else "bold"
    return spot(Text.assemble((f" {value.label} ", palette.muted), figure, " "), value.key)


def state_lines(state: SpotGroup, width: int, palette: Palette) -> list[Text]:
    stocks = [_labelled(value, palette) for value in state.spots if value.boxes]
    lines = [
        Text.assemble(label, boxes(value, width - label.cell_len, palette))
        for label, value in zip(stocks, (v for v in state.spots if v.boxes), strict=True)
    ]
    return [
        *lines,
        *flowed([_labelled(v, palette) for v in state.spots if not v.boxes], width, gap=0),
    ]


def _tiles(items: Sequence[tuple[str, str]], width: int, palette: Palette) -> list[list[Text]]:
    """Labels and figures in as many even columns as fit."""
    figure = max(cell_len(value) for _, value in items)
    label = min(_LONGEST_LABEL, max(cell_len(name) for name, _ in items))
    across = max(1, min(len(items), 5, width // (label + figure + 4)))
    across = -(-len(items) // -(-len(items) // across))  # Even out the rows.
    size = min(width // across, label + figure + 8)

    def tile(name: str, value: str) -> Text:
        left = Text.assemble((" " + shorten(name, size - cell_len(value) - 4), palette.muted))
        return between(left, Text.assemble((value, "bold"), "  "), size)

    tiles = [tile(*item) for item in items]
    return [tiles[start : start + across] for start in range(0, len(tiles), across)]


def check_lines(group: SpotGroup, width: int, palette: Palette) -> list[Text]:
    rows, spots = (
        _tiles([(s.label, s.value) for s in group.spots], width, palette),
        iter(group.spots),
    )
    return [
        Text().join(spot(t, s.key) if s.rolls else t for t, s in zip(row, spots, strict=False))
        for row in rows
    ]


def weapon_lines(view: SheetView, width: int, palette: Palette) -> list[Text]:
    """The heading, and a line for each weapon. If room is short, the last columns are dropped."""
    rows = [view.weapon_headings, *(weapon.figures for weapon in view.weapons)]
    columns = enumerate(zip(*rows, strict=True))
    sizes = {n: min(_MOST_FIGURE, max(map(cell_len, c))) + 1 for n, c in columns if any(c[1:])}
    longest = min(_MOST_NAME, max(cell_len(weapon.label) for weapon in view.weapons) + 3)
    while len(sizes) > 1:
        needs = _LEAST_NAME if max(sizes) < _NUMBER_COLUMNS else longest + len(sizes)
        if width - 1 - sum(sizes.values()) >= needs:
            break
        sizes.popitem()
    gap = 1 if width - sum(sizes.values()) - longest > len(sizes) else 0
    name = min(longest + 2, width - 1 - sum(sizes.values()) - gap * len(sizes))

    def cell(number: int, text: str, style: str) -> Text:
        size = sizes[number] + gap
        if number < _NUMBER_COLUMNS:
            return fit(text, size, style or ("bold" if number == 0 else ""), "right")
        return fit(Text("  " + text if gap else " " + text), size, palette.muted)

    def line(label: Text, figures: Sequence[str], style: str) -> Text:
        cells = (cell(number, figures[number], style) for number in sizes)
        return fit(Text.assemble(fit(label, name, style), *cells), width)

    def weapon_line(weapon: Spot) -> Text:
        mark = ("× ", palette.bad) if weapon.lost else ""
        label = Text.assemble(" ", mark, (weapon.label, "strike" if weapon.lost else ""))
        return spot(line(label, weapon.figures, palette.muted * weapon.lost), weapon.key)

    heading = line(Text(), view.weapon_headings, palette.muted)
    return [heading, *map(weapon_line, view.weapons)]


def block_lines(block: Block, width: int, palette: Palette) -> list[Text]:
    def wrapped(text: Text) -> list[Text]:
        return [Text.assemble(" ", line) for line in wrap(text, max(2, width - 2))]

    if isinstance(block, Passage):
        return wrapped(Text(block.text))
    if isinstance(block, Values):
        if all(cell_len(value) < 8 and "\n" not in value for _, value in block.items):
            return [Text().join(row) for row in _tiles(block.items, width, palette)]
        pairs = (Text.assemble((f"{name} ", palette.muted), value) for name, value in block.items)
        return [line for pair in pairs for line in wrapped(pair)]
    used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
    rows = [[row[n].replace("\n", " ") for n in used] for row in (block.columns, *block.rows)]
    sizes = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    while sum(sizes) > width and max(sizes) > _LEAST_CELL:
        sizes[sizes.index(max(sizes))] -= 1

    def line(row: Sequence[str], style: str) -> Text:
        cells = (
            fit(cell, size - 2, style, "right" if _FIGURE.fullmatch(cell) else "left")
            for cell, size in zip(row, sizes, strict=True)
        )
        return Text.assemble(" ", Text("  ").join(cells))

    return [line(row, "" if number else palette.muted) for number, row in enumerate(rows)]
