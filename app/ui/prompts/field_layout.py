"""A form's fields in aligned columns, and those that have a row as a table."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import between, clickable, fit, window
from app.ui.theme import Palette
from sheets.forms import Field

_LEAST_COLUMN, _LONGEST_ROW_LABEL, _WIDEST_CELL = 36, 22, 34
_Line = tuple[Text, list[int]]
"""With the numbers of the fields on it."""


class FieldCell(NamedTuple):
    field: Field
    number: int
    value: Callable[[int], Text]
    """Paints it within a width."""


def _target(cell: FieldCell, text: Text) -> Text:
    return clickable(text, f"prompt:field:{cell.number}")


def _column(cells: Sequence[FieldCell], focus: int, width: int, palette: Palette) -> list[Text]:
    labels = min(max((cell_len(cell.field.label) for cell in cells), default=0), width // 2) + 1
    return [
        _target(
            cell,
            Text.assemble(
                fit(
                    cell.field.label,
                    labels - 1,
                    palette.key if cell.number == focus else palette.muted,
                ),
                " ",
                cell.value(width - labels),
            ),
        )
        for cell in cells
    ]


def _aligned(
    cells: Sequence[FieldCell], focus: int, width: int, room: int, palette: Palette
) -> list[_Line]:
    """One below another, or in as many columns as it takes for them all to show."""
    across = max(1, min(-(-len(cells) // room), width // _LEAST_COLUMN))
    down, size = -(-len(cells) // across), width // across
    groups = [cells[start : start + down] for start in range(0, len(cells), down)]
    columns = [_column(group, focus, size - (across > 1), palette) for group in groups]
    return [
        (
            Text().join(fit(own[n], size) for own in columns if own[n:]),
            [group[n].number for group in groups if group[n:]],
        )
        for n in range(down)
    ]


def _table(cells: Sequence[FieldCell], width: int, palette: Palette) -> list[_Line]:
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell.field.row)]
    headings = list(dict.fromkeys(c.field.label for c in sorted(cells, key=_place_in(rows))))
    first = (
        min(max(cell_len(row[0].field.row.partition("\n")[0]) for row in rows), _LONGEST_ROW_LABEL)
        + 1
    )
    widest = {
        heading: max(
            cell_len(heading) + 1,
            *(cell_len(c.field.shown) + 3 for c in cells if c.field.label == heading),
        )
        for heading in headings
    }
    sizes = {heading: min(max(8, size), _WIDEST_CELL) + 1 for heading, size in widest.items()}
    while first + sum(sizes.values()) > width and max(sizes.values()) > 10:
        sizes[max(sizes, key=sizes.__getitem__)] -= 1
    top = Text.assemble(
        " " * first, *(fit(f" {h}", n) for h, n in sizes.items()), style=palette.muted
    )
    lines: list[_Line] = [(top, [])]
    for row in rows:
        own = {cell.field.label: cell for cell in row}
        values = (
            _target(own[h], fit(own[h].value(n - 1), n)) if h in own else " " * n
            for h, n in sizes.items()
        )
        name = fit(row[0].field.row.partition("\n")[0], first - 1)
        lines.append((Text.assemble(name, " ", *values), [cell.number for cell in row]))
    return lines


def _place_in(rows: Sequence[Sequence[FieldCell]]) -> Callable[[FieldCell], int]:
    """The fullest row's cells come first, so that it gives the order of the columns."""
    fullest = {cell.number for cell in max(rows, key=len)}
    return lambda cell: cell.number not in fullest


def field_lines(
    cells: Sequence[FieldCell], focus: int, width: int, room: int, palette: Palette
) -> list[Text]:
    lines: list[_Line] = []
    for is_a_table, run in groupby(cells, lambda cell: bool(cell.field.row)):
        own = list(run)
        lines += (
            _table(own, width, palette)
            if is_a_table
            else _aligned(own, focus, width, room, palette)
        )
    at = next((n for n, (_, numbers) in enumerate(lines) if focus in numbers), 0)
    shown = window(len(lines), at, room)
    texts = [text for text, _ in lines[shown]]
    for index, arrow, beyond in ((0, "↑", shown.start), (-1, "↓", len(lines) - shown.stop)):
        if beyond > 0:
            texts[index] = between(texts[index], Text(f" {arrow}{beyond}", palette.key), width)
    return texts
