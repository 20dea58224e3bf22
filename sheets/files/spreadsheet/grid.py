"""The cells of a file, and the tables among them, found by their header rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sheets.files.limits import MAX_SHEETS
from sheets.files.reading import shown, spellings, squash
from sheets.files.spreadsheet.cells import holds_number, unguarded
from sheets.files.spreadsheet.layout import NAME, OWNER, Home, Layout, layout_of, layouts
from sheets.problems import CellPlace, UserError
from sheets.text import means_nothing, whole_number

MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 3_000_000
MAX_TABLES = 1_000
TITLE_ROWS = 30
"""How many rows are searched for the first header."""


class DateText(str):
    """A cell that the spreadsheet holds as a date, in ISO form."""


@dataclass(frozen=True)
class SpreadsheetRow:
    """One row read from a worksheet or a CSV file."""

    worksheet: str
    number: int
    cells: Mapping[int, str]
    """The cells that are not blank, by column number from 0."""
    origins: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """For a row made from a form: the row and the column where each cell really is."""
    is_header: bool = False
    """Whether the surrounding rows have already shown this row to be a header."""

    def place(self, column: int | None = None, heading: str = "") -> CellPlace:
        if self.origins:
            row, at = self.origins.get(-1 if column is None else column, (self.number, None))
            return CellPlace(self.worksheet, row, at, heading)
        return CellPlace(self.worksheet, self.number, column, heading)

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()), "")


@dataclass
class Budget:
    """Counts rows and cells as a file is read, and refuses one that has too many."""

    source: str
    rows: int = 0
    cells: int = 0

    def rows_of(self, worksheet: str, lines: Iterable[Sequence[str]]) -> Iterator[SpreadsheetRow]:
        for number, line in enumerate(lines, 1):
            self.cells += len(line) + 1
            if self.cells <= MAX_CELLS and not any(line):
                continue
            self._check(0)
            if cells := {at: _tidy(text) for at, text in enumerate(line) if text and text.strip()}:
                self.rows += 1
                self._check(max(cells))
                yield SpreadsheetRow(worksheet, number, cells)

    def _check(self, column: int) -> None:
        if self.rows > MAX_ROWS or self.cells > MAX_CELLS or column >= MAX_COLUMNS:
            raise UserError(
                "too_many_cells",
                file=self.source,
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
                cells=MAX_CELLS,
            )


def _tidy(text: str) -> str:
    return text if isinstance(text, DateText) else unguarded(text.strip())


@dataclass(frozen=True)
class HeaderRow:
    row: SpreadsheetRow
    layout: Layout
    known: int
    """How many of its cells are columns of that layout."""
    has_name: bool

    @cached_property
    def shown(self) -> dict[int, str]:
        """Its cells, as a message quotes them."""
        return {at: shown(text) for at, text in self.row.cells.items()}

    @cached_property
    def is_an_exports(self) -> bool:
        """Whether the header has nearly every column, as one exported by any release does."""
        found = {own[0] for own in map(self.layout.column_headed, self.row.cells.values()) if own}
        usual = [column in found for column in self.layout.columns if not column.is_mapping]
        return sum(usual) >= 0.8 * len(usual)


@dataclass(frozen=True)
class Block:
    header: HeaderRow
    rows: list[SpreadsheetRow] = field(default_factory=list)
    title: str = ""


def as_header(row: SpreadsheetRow) -> HeaderRow:
    """The row as the header of the table that it fits best."""

    def fitted(layout: Layout) -> HeaderRow:
        found = list(filter(None, map(layout.column_headed, row.cells.values())))
        if layout == layout_of("zoid") and not _is_a_row_for_each_zoid(row):
            found = [(column, key) for column, key in found if column.home is not Home.SHORTHAND]
        names = {(column.name, column.home, key) for column, key in found}
        has_name = (layout.naming.name, NAME.home, "") in names
        if layout.pieces == "ledger":
            has_name = has_name or layout.is_a_ledger_by(row.cells.values())
        return HeaderRow(row, layout, len(names), has_name)

    def rank(header: HeaderRow) -> tuple[object, ...]:
        layout = header.layout
        titled = is_title(row.worksheet, layout)
        return header.known, header.has_name, titled, layout.kind == "pilot", not layout.pieces

    # A user's own column in a table of sheets may match a heading of an optional table.
    headers = [fitted(layout) for layout in layouts()]
    return max((h for h in headers if not h.layout.is_optional or _names_its_table(h)), key=rank)


def _is_a_row_for_each_zoid(row: SpreadsheetRow) -> bool:
    """Whether the header is for one zoid per row, rather than for parts or weapons."""
    words = set(map(squash, row.cells.values()))
    of_pieces = layout_of("zoid", "parts").known | layout_of("zoid", "weapons").known

    def has(table: str, name: str) -> bool:
        return not words.isdisjoint(spellings(table, (name,)))

    has_its_own = any(map(layout_of("zoid").column_headed, words - of_pieces.keys()))
    is_the_only_name = has("row_of", "zoid") and not has("field", "name") and has("field", "armor")
    return (has_its_own or is_the_only_name) and not has("row_of", "part")


def _names_its_table(header: HeaderRow) -> bool:
    layout, words = header.layout, set(map(squash, header.row.cells.values()))
    if layout.pieces == "ledger" and layout.is_a_ledger_by(header.row.cells.values()):
        return True
    owned = not words.isdisjoint(spellings("row_of", (layout.kind,)))
    named = not words.isdisjoint(spellings("row_of", (layout.noun,)))
    return header.has_name and (owned or named or is_title(header.row.worksheet, layout))


def is_title(text: str, layout: Layout) -> bool:
    return squash(text) in spellings("worksheet", (f"{layout.kind}_{layout.pieces or 'sheets'}",))


def first_header(rows: Sequence[SpreadsheetRow]) -> HeaderRow | None:
    """Find the first header. A row with one known heading may be a title, so look below it."""
    headers = [as_header(row) for row in rows[:TITLE_ROWS]]
    for index, header in enumerate(headers):
        below = headers[index + 1 : index + 4]
        if header.known > 1 or header.row.is_header:
            return header
        if header.has_name and not any(other.known > 1 or other.has_name for other in below):
            return header
    return None


def later_header(row: SpreadsheetRow, *, apart: bool = False) -> HeaderRow | None:
    """The row as a further header, by a stricter test since a pilot may be called "Dodge"."""
    if row.is_header:
        return as_header(row)
    words = row.cells.values()
    if len(words) < 2 or any(whole_number(word) is not None for word in words):
        return None
    if not (any(squash(word) in NAMING for word in words) or _LEDGER.is_a_ledger_by(words)):
        return None
    header = as_header(row)
    fits = header.known * 2 > len(words) or (apart and header.known > 1)
    return header if header.has_name and fits else None


NAMING = {
    word for layout in layouts() for word, column in layout.known.items() if column in (NAME, OWNER)
}
_LEDGER = layout_of("pilot", "ledger")
LABELS = {word for layout in layouts() for word in layout.known}


def blocks_in(rows: Sequence[SpreadsheetRow], source: str) -> list[Block]:
    """The tables of one worksheet, without their titles and comment rows."""
    rows = [row for row in rows if not _is_comment(row)]
    first = first_header(rows)
    if first is None:
        return []
    start = rows.index(first.row)
    blocks = [Block(first, title=_as_title(rows[start - 1]) if start else "")]
    above, is_foreign = first.row, False
    for row in rows[start + 1 :]:
        after_a_gap, before, above = row.number > above.number + 1, above, row
        if header := later_header(row, apart=after_a_gap):
            is_foreign = False
            _drop_title(blocks[-1], header)
            blocks.append(Block(header, title=_as_title(before)))
            if len(blocks) > MAX_TABLES:
                raise UserError("too_many_tables", file=source, most=MAX_TABLES)
            continue
        if after_a_gap or len(before.cells) == 1:
            is_foreign = _heads_another_table(blocks[-1].header, row) or (
                is_foreign and not after_a_gap
            )
        if not is_foreign:
            blocks[-1].rows.append(row)
            if len(blocks[-1].rows) > MAX_SHEETS + 1 and not blocks[-1].header.layout.pieces:
                break  # Already too many, even if one is a row of totals.
    return blocks


def _heads_another_table(header: HeaderRow, row: SpreadsheetRow) -> bool:
    """Whether the row looks like a new header: only words, even in numeric or unheaded columns."""
    if len(row.cells) < 2 or any(char.isdigit() for text in row.cells.values() for char in text):
        return False

    def is_out_of_place(at: int) -> bool:
        heading = header.row.cells.get(at)
        found = header.layout.column_headed(heading) if heading else None
        return not means_nothing(row.cells[at]) and (
            holds_number(found[0]) if found else not heading
        )

    names_a_column = any(squash(text) in LABELS for text in row.cells.values())
    return sum(map(is_out_of_place, row.cells)) + names_a_column > 1


def _as_title(row: SpreadsheetRow) -> str:
    return row.first if len(row.cells) == 1 else ""


def _is_comment(row: SpreadsheetRow) -> bool:
    return len(row.cells) == 1 and next(iter(row.cells.values())).startswith(("#", "```"))


def _drop_title(block: Block, following: HeaderRow) -> None:
    """A lone cell before a header is its title, if it is set apart from the rows above."""
    *_, above, last = block.header.row, block.header.row, *block.rows
    if block.rows and len(last.cells) == 1:
        (text,) = last.cells.values()
        if last.number > above.number + 1 or is_title(text, following.layout):
            block.rows.pop()
