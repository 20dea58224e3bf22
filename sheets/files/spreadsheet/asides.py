"""What a spreadsheet holds besides its records. Every filled cell is either used or reported."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from rules.zoids.zoid import PartKind
from sheets.files.reading import shown, spellings, squash
from sheets.files.spreadsheet.grid import NAMING, Block, Header, SpreadsheetRow, is_title
from sheets.files.spreadsheet.layout import OWNER, Column
from sheets.problems import CellPlace, Problem
from sheets.text import means_nothing
from sheets.wording import fold

Columns = Mapping[int, tuple[Column, str]]
ROW_NUMBERS = ("", "#", "no", "no.", "番号")
_TOTALS = re.compile(
    r"sum|mean|median|avg\.?|m(in|ax)imum|remaining|max\w* (load|weight)|計|残り|最[大小]値?|中央値"
    r"|(grand |sub-?)?(totals?|averages?)( \(.*\)| \w+)?|\w+( \w+)? (sub-?)?(total|average)"
    r"|.{0,12}(合計|小計|総計|平均)(値|重量|\(.*\))?"
)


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
    """Tells why a row of this table is no record: the code of its warning, or else None."""
    header, layout = block.header.row, block.header.layout
    owner_at = next((at for at, (column, _) in columns.items() if column == OWNER), None)

    first = min(header.cells)

    def own_cells(row: SpreadsheetRow) -> list[str]:
        return [
            text
            for at, text in row.cells.items()
            if at != owner_at and (at > first or not is_row_number(header, at, text))
        ]

    has_full_rows = any(len(own_cells(row)) > 1 for row in block.rows)

    def why(row: SpreadsheetRow) -> str | None:
        name, own = text_under(layout.naming.name, columns, row), own_cells(row)
        if len(block.rows) < 2 or text_under("id", columns, row) or (layout.is_newer and name):
            return None
        words = (word for word in {row.first, name} if not is_owner(word))
        if any(_TOTALS.fullmatch(fold(word[:60]).rstrip(":")) for word in words):
            return "skipped_totals"
        if name and not name.isalpha() and all(map(means_nothing, own)):
            return "skipped_row"
        if len(own) > 1 or (own and not name and own[0].isdigit()):
            return None
        if not name:
            return "skipped_row"
        is_a_part = layout.pieces == "parts" and squash(name) in spellings(
            "part_kind", tuple(PartKind)
        )
        return "skipped_name" if has_full_rows and not (is_a_part or is_owner(name)) else None

    return why


def lists_anything(header: Header) -> bool:
    """Whether it has only names and notes, as a list of places or of rules would."""
    found = filter(None, map(header.layout.column_headed, header.row.cells.values()))
    says_what = is_title(header.row.worksheet, header.layout) or any(
        squash(text) in NAMING and squash(text) not in spellings("field", ("name",))
        for text in header.row.cells.values()
    )
    is_plain = {column.name for column, _ in found} <= {"name", "notes"}
    return is_plain and not (says_what or header.layout.pieces or not header.row.worksheet)


def outside_tables(rows: Sequence[SpreadsheetRow], blocks: Sequence[Block]) -> Iterator[Problem]:
    """A warning for each run of a worksheet's rows that no table holds."""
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
    held = {id(row) for block in blocks for row in (block.header.row, *block.rows)}
    for is_held, found in groupby(rows, key=lambda row: id(row) in held):
        if not is_held:
            first, *more = found
            facts = {"value": shown(first.first), "last": str((first, *more)[-1].number)}
            code = "skipped_rows" if more else "skipped_row"
            yield Problem((), code, facts, warning=True, cell=first.place())
