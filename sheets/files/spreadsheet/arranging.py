"""Rearranging forms, transposed tables and side-by-side tables into plain stacked tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from sheets.files.limits import MAX_ITEMS
from sheets.files.reading import squash
from sheets.files.spreadsheet.grid import LABELS, NAMING, SpreadsheetRow, as_header, later_header

Rows = Sequence[SpreadsheetRow]


def upright(rows: Rows) -> list[SpreadsheetRow]:
    arranged: list[SpreadsheetRow] = []
    index = 0
    while index < len(rows):
        found = _side_by_side(rows, index) or _form(rows, index) if _opens(rows, index) else None
        taken, made = found or (1, [rows[index]])
        arranged += made
        index += taken
    return arranged


def _opens(rows: Rows, index: int) -> bool:
    """Whether a table could start here: at the top, after a gap, or under a title."""
    return index < 2 or _after_a_gap(rows, index) or len(rows[index - 1].cells) == 1


def _after_a_gap(rows: Rows, index: int) -> bool:
    return rows[index].number > rows[index - 1].number + 1


def _label(text: str) -> str:
    """The text as a normalised heading if it is a known one, or else ""."""
    word = squash(text).partition(":")[0].rstrip("*")
    return word if word in LABELS else ""


def _within(row: SpreadsheetRow, columns: range) -> SpreadsheetRow:
    return replace(row, cells={at: text for at, text in row.cells.items() if at in columns})


def _side_by_side(rows: Rows, start: int) -> tuple[int, list[SpreadsheetRow]] | None:
    """Split two tables or forms that stand side by side, starting at this row.

    They are separated by an empty column, and end where that column is no longer empty.
    """
    top = rows[start]
    edges = [
        at for at, text in top.cells.items() if at - 1 not in top.cells and _label(text) in NAMING
    ]
    if not (edges := [at for at in edges if at > min(top.cells)]):
        return None
    spans = range(edges[0]), range(edges[0], 2**20)
    sides = [_within(top, span) for span in spans]
    is_one_header = as_header(top).known == len(top.cells)
    if is_one_header or not all(_label(side.first) and len(side.cells) > 1 for side in sides):
        return None
    last = min(len(rows), start + MAX_ITEMS)
    end = next((n for n in range(start, last) if edges[0] - 1 in rows[n].cells), last)
    parts = ([_within(row, span) for row in rows[start:end]] for span in spans)
    return end - start, [row for part in parts for row in upright([r for r in part if r.cells])]


def _is_a_caption(row: SpreadsheetRow) -> bool:
    """Whether the row's first cell is neither a known label nor followed by a value."""
    return not _label(row.first) and min(row.cells, default=0) + 1 not in row.cells


def _with_a_corner(rows: Rows, start: int) -> SpreadsheetRow:
    """The top row, with a "name" label added if a transposed table leaves that corner empty."""
    top, below = rows[start], rows[start + 1 : start + 3]
    labels = [_label(row.first) for row in below]
    if (
        len(below) < 2
        or not all(labels)
        or NAMING & {*labels}
        or any(map(_label, top.cells.values()))
    ):
        return top
    corner = min(below[0].cells)
    return (
        replace(top, cells=dict(sorted({**top.cells, corner: "name"}.items())))
        if corner + 1 in top.cells
        else top
    )


def _extent(rows: Rows, start: int) -> Rows:
    """The rows of the form at `start`. It spans gaps, and ends at a table or a second name."""
    names = {_label(rows[start].first)}
    for end in range(start + 1, min(len(rows), start + MAX_ITEMS)):
        label, apart = _label(rows[end].first), _opens(rows, end)
        renames = label in NAMING and (label in names or (apart and bool(names & NAMING)))
        is_foreign = apart and not label and not _is_a_caption(rows[end])
        if renames or is_foreign or later_header(rows[end]):
            return rows[start:end]
        names.add(label)
    return rows[start : start + MAX_ITEMS]


def _label_columns(rows: Rows) -> Iterator[int]:
    cells = sorted((at, bool(_label(text))) for row in rows for at, text in row.cells.items())
    last = -2
    for at, column in groupby(cells, key=lambda cell: cell[0]):
        labels = [is_label for _, is_label in column]
        if at > last + 1 and 2 * sum(labels) >= len(labels):
            yield (last := at)


def _form(rows: Rows, start: int) -> tuple[int, list[SpreadsheetRow]] | None:
    """Transpose a form (labels down a column, a value per sheet beside each) into rows."""
    top = _with_a_corner(rows, start)
    if len(top.cells) < 2 or not _label(top.first) or later_header(top):
        return None
    extent = [top, *_extent(rows, start)[1:]]
    lines = [row for row in extent if not _is_a_caption(row)]
    columns = list(_label_columns(lines))
    if len(lines) < 2 or min(top.cells) not in columns:
        return None
    # Keyed by column offset from the label: 0 holds the labels, the rest each sheet's values.
    found: dict[int, dict[int, tuple[str, tuple[int, int]]]] = {}
    for number, row in enumerate(lines):
        for at, text in row.cells.items():
            which = max((n for n, column in enumerate(columns) if column <= at), default=0)
            field = number * len(columns) + which
            found.setdefault(at - columns[which], {})[field] = text, (row.number, at)
    made = [
        SpreadsheetRow(
            top.worksheet,
            top.number,
            {field: text for field, (text, _) in cells.items()},
            {field: origin for field, (_, origin) in cells.items()},
            is_header=not offset,
        )
        for offset, cells in sorted(found.items())
    ]
    header = as_header(made[0])
    reads_better = header.known > as_header(top).known and 2 * header.known > len(made[0].cells)
    if not (made[0].is_header and header.has_name and reads_better):
        return None
    # Reduce each caption to one cell, so that it cannot be read as a sheet.
    captions = (replace(row, cells={-1: row.first}) for row in extent if _is_a_caption(row))
    return len(extent), [*made, *captions]
