"""A record's blocks, as lines."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import between, fit, shorten, wrap
from app.ui.theme import Palette
from sheets.record.blocks import Block, Passage, Values

_LONGEST_LABEL, _LEAST_CELL, _USUAL_CELL = 24, 10, 22
_FIGURE = re.compile(r"[-+]?[0-9,.]+")


def tiles(items: Sequence[tuple[str, str]], width: int, palette: Palette) -> list[list[Text]]:
    """Labels and figures in as many even columns as fit."""
    figure = max(cell_len(value) for _, value in items)
    label = min(_LONGEST_LABEL, max(cell_len(name) for name, _ in items))
    across = max(1, min(len(items), 5, width // (label + figure + 4)))
    across = -(-len(items) // -(-len(items) // across))  # Even out the rows.
    size = min(width // across, label + figure + 8)

    def tile(name: str, value: str) -> Text:
        left = Text.assemble((" " + shorten(name, size - cell_len(value) - 4), palette.muted))
        return between(left, Text.assemble((value, "bold"), "  "), size)

    each = [tile(*item) for item in items]
    return [each[start : start + across] for start in range(0, len(each), across)]


def block_lines(block: Block, width: int, palette: Palette) -> list[Text]:
    def wrapped(text: Text) -> list[Text]:
        return [Text.assemble(" ", line) for line in wrap(text, max(2, width - 2))]

    if isinstance(block, Passage):
        return wrapped(Text(block.text))
    if isinstance(block, Values):
        if all(0 < cell_len(value) < 8 and "\n" not in value for _, value in block.items):
            return [Text().join(row) for row in tiles(block.items, width, palette)]
        pairs = (Text.assemble((f"{name} ", palette.muted), value) for name, value in block.items)
        return [line for pair in pairs for line in wrapped(pair)]
    used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
    spare = [n for n in block.spare if n in used]
    while True:
        rows = [[row[n].replace("\n", " ") for n in used] for row in (block.columns, *block.rows)]
        sizes = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
        if sum(min(size, _USUAL_CELL) for size in sizes) <= width or not spare:
            break
        used.remove(spare.pop(0))
    while sum(sizes) > width and max(sizes) > _LEAST_CELL:
        sizes[sizes.index(max(sizes))] -= 1

    def line(row: Sequence[str], style: str) -> Text:
        cells = (
            fit(cell, size - 2, style, "right" if _FIGURE.fullmatch(cell) else "left")
            for cell, size in zip(row, sizes, strict=True)
        )
        return Text.assemble(" ", Text("  ").join(cells))

    return [line(row, "" if number else palette.muted) for number, row in enumerate(rows)]
