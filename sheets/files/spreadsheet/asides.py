"""Finding the cells that are not records, so that every filled cell is either used or reported."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rules.zoids.zoid import PartKind
from sheets.audience import says_secret
from sheets.files.reading import shown, spellings, squash
from sheets.files.spreadsheet.grid import NAMING, Block, HeaderRow, SpreadsheetRow, is_title
from sheets.files.spreadsheet.layout import OWNER
from sheets.files.spreadsheet.totals import Columns, totals_in
from sheets.problems import CellPlace, Problem
from sheets.text import means_nothing
from sheets.wording import fold, listing

ROW_NUMBERS = ("", "#", "no", "no.", "番号")
KEPT = "not_a_total"
"""The only warning whose row is still imported."""


def text_under(name: str, columns: Columns, row: SpreadsheetRow) -> str:
    for at, (column, _) in columns.items():
        if column.name == name:
            return row.cells.get(at, "")
    return ""


def is_row_number(header: SpreadsheetRow, at: int, text: str) -> bool:
    return (
        text.isdigit() and at <= min(header.cells) and fold(header.cells.get(at, "")) in ROW_NUMBERS
    )


def aside_finder(
    block: Block, columns: Columns, is_owner: Callable[[str], bool]
) -> Callable[[SpreadsheetRow], str | None]:
    """A function that returns a warning code for a row that is not a record, or else None."""
    header, layout = block.header.row, block.header.layout
    owner_at = next((at for at, (column, _) in columns.items() if column == OWNER), None)

    first = min(header.cells)

    def own_cells(row: SpreadsheetRow) -> list[str]:
        return [
            text
            for at, text in row.cells.items()
            if at != owner_at and (at > first or not is_row_number(header, at, text))
        ]

    totals = {id(row): is_one for row, is_one in totals_in(block, columns, is_owner)}
    has_full_rows = any(len(own_cells(row)) > 1 for row in block.rows)

    def why(row: SpreadsheetRow) -> str | None:
        name, own = text_under(layout.naming.name, columns, row), own_cells(row)
        if id(row) in totals:
            return "skipped_totals" if totals[id(row)] else KEPT
        if len(block.rows) < 2 or text_under("id", columns, row):
            return None
        if all(map(means_nothing, own)) and not name.isalpha():
            return "skipped_row"
        has_an_amount = any(at in row.cells for at, (own, _) in columns.items() if own.is_number)
        if (layout.is_optional and name) or (layout.pieces == "ledger" and has_an_amount):
            return None
        if len(own) > 1 or (own and not name and own[0].isdigit()):
            return None
        if not name:
            return "skipped_row"
        is_a_part = layout.pieces == "parts" and squash(name) in spellings(
            "part_kind", tuple(PartKind)
        )
        return "skipped_name" if has_full_rows and not (is_a_part or is_owner(name)) else None

    return why


def quoted(header: SpreadsheetRow, row: SpreadsheetRow) -> str:
    """The row's text for quoting in a message, without its secret columns."""
    public = (text for at, text in row.cells.items() if not says_secret(header.cells.get(at, "")))
    return shown(listing(public))


def has_only_names_and_notes(header: HeaderRow) -> bool:
    """Whether the table has only names and notes, and so may list places or rules, not sheets."""
    found = filter(None, map(header.layout.column_headed, header.row.cells.values()))
    says_what = is_title(header.row.worksheet, header.layout) or any(
        squash(text) in NAMING and squash(text) not in spellings("field", ("name",))
        for text in header.row.cells.values()
    )
    is_plain = {column.name for column, _ in found} <= {"name", "notes"}
    return is_plain and not (says_what or header.layout.pieces or not header.row.worksheet)


def _held(blocks: Sequence[Block]) -> set[int]:
    return {id(row) for block in blocks for row in (block.header.row, *block.rows)}


def names_a_body_outside(rows: Sequence[SpreadsheetRow], blocks: Sequence[Block]) -> bool:
    """Whether there seems to be a table of parts that was not understood."""
    held, body = _held(blocks), spellings("part_kind", (PartKind.BODY,))
    outside = (text for row in rows if id(row) not in held for text in row.cells.values())
    return any(squash(text) in body for text in outside)


def outside_tables(rows: Sequence[SpreadsheetRow], blocks: Sequence[Block]) -> Iterator[Problem]:
    """A warning for each run of a worksheet's rows that belong to no table."""
    if rows and not blocks:
        facts = {"value": shown(rows[0].worksheet)}
        yield Problem(
            (),
            "skipped_worksheet",
            facts,
            warning=True,
            cell=CellPlace(rows[0].worksheet, rows[0].number),
        )
        return
    held = _held(blocks)
    for is_held, found in groupby(rows, key=lambda row: id(row) in held):
        if not is_held:
            first, *more = found
            facts = {"value": shown(first.first), "last": str((first, *more)[-1].number)}
            code = "skipped_rows" if more else "skipped_row"
            yield Problem((), code, facts, warning=True, cell=first.place())
