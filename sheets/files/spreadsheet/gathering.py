"""Turning spreadsheet tables into sheet data, keeping each value's cell for error messages."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any

from rules.bounds import Notes
from sheets.files.limits import MAX_SHEETS
from sheets.files.reading import MAX_ITEMS, shown, spellings, squash
from sheets.files.spreadsheet.cells import from_cell
from sheets.files.spreadsheet.grid import Block, DateText, SpreadsheetRow, blocks_in
from sheets.files.spreadsheet.layout import (
    KIND,
    NAME,
    OWNER,
    Column,
    Home,
    Layout,
    layout_of,
    references,
)
from sheets.kinds import KINDS
from sheets.problems import CellPlace, InputError, Place, Problem, Tabulated, UserError
from sheets.text import clean_line
from sheets.wording import fold, say

_Columns = dict[int, tuple[Column, str]]
_ROW_NUMBERS = ("", "#", "no", "no.", "番号")
_TOTALS = ("total", "totals", "sum", "average", "合計", "計", "平均")
_ID = Column("id")


def gather(worksheets: Iterable[Sequence[SpreadsheetRow]], source: str) -> Tabulated:
    blocks = [block for rows in worksheets for block in blocks_in(rows, source)]
    if not blocks:
        raise UserError("no_header", file=source)
    gatherer = _Gatherer(source)
    if sum(len(block.rows) for block in blocks if not block.header.layout.pieces) > MAX_SHEETS:
        raise InputError([Problem((), "too_many", {"most": MAX_SHEETS})], source)
    for block in sorted(blocks, key=lambda block: bool(block.header.layout.pieces)):
        if not block.header.has_name:
            gatherer.fail(block.header.row.place(), "no_name_column")
        elif block.header.layout.pieces:
            gatherer.add_pieces(block)
        else:
            gatherer.add_sheets(block)
    if gatherer.problems:
        raise InputError(gatherer.problems.values(), source)
    gatherer.sheets.warnings += gatherer.warnings.values()
    return gatherer.sheets


class _Gatherer:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sheets = Tabulated()
        self.problems: dict[CellPlace, Problem] = {}
        self.warnings: dict[CellPlace, Problem] = {}
        self.owners = cache(self._owners)

    def warn(self, cell: CellPlace, code: str, **facts: object) -> None:
        self.warnings[cell] = Problem((), code, facts, warning=True, cell=cell)

    def fail(self, cell: CellPlace, code: str, **facts: object) -> None:
        self.problems[cell] = Problem((), code, facts, cell=cell)
        if len(self.problems) > MAX_ITEMS:
            raise InputError(self.problems.values(), self.source)

    def add_sheets(self, block: Block) -> None:
        """Add a sheet for each row. A `kind` column lets one table mix kinds of sheet."""
        usual, kinds = block.header.layout, spellings("kind", tuple(KINDS))
        columns = {kind: self._columns(block, layout_of(kind)) for kind in KINDS}
        for row in self._rows(block, columns[usual.kind]):
            given = _text_under(KIND, columns[usual.kind], row)
            kind = kinds.get(squash(given), usual.kind)
            place, sheet = (len(self.sheets),), {"kind": kind}
            self.sheets.append(sheet)
            self._fill(block, layout_of(kind), columns[kind], row, place, (*place, "condition"))

    def add_pieces(self, block: Block) -> None:
        layout = block.header.layout
        columns, owners = self._columns(block, layout), self.owners(layout.kind)
        everyone = {index for found in owners.values() for index in found}
        found = list(everyone) if len(everyone) == 1 else []
        at = next((at for at, (column, _) in columns.items() if column == OWNER), None)
        for row in self._rows(block, columns):
            # A blank cell, like a merged one, means the same as above.
            if owner := clean_line(_text_under(OWNER, columns, row)):
                found = owners.get(owner) or owners.get(fold(owner), [])
            if len(found) == 1:
                self._add_piece(block, columns, row, found[0])
                continue
            cell = row.place() if at is None else row.place(at, shown(block.header.row.cells[at]))
            if found:
                self.fail(cell, "several_owners", value=shown(owner))
            elif owner:
                self.fail(cell, "no_owner", value=shown(owner), kind=say(f"kind.{layout.kind}"))
            else:
                self.fail(cell, "required")

    def _add_piece(self, block: Block, columns: _Columns, row: SpreadsheetRow, owner: int) -> None:
        layout = block.header.layout
        pieces = self.sheets[owner].setdefault(layout.pieces, [])
        place = (owner, layout.pieces, len(pieces))
        pieces.append({})
        key = _text_under(_ID, columns, row) or _text_under(NAME, columns, row)
        harm = (owner, "condition", layout.pieces, clean_line(key))
        self._fill(block, layout, columns, row, place, harm)

    def _owners(self, kind: str) -> dict[str, list[int]]:
        """The sheets of a kind, by every name or id that a row may use. An exact name wins."""
        named = {
            index: (clean_line(sheet.get("name", "")), clean_line(sheet.get("id", "")))
            for index, sheet in enumerate(self.sheets)
            if sheet["kind"] == kind or squash(sheet["kind"]) in spellings("kind", (kind,))
        }
        loose: dict[str, list[int]] = {}
        for index, (name, sheet_id) in named.items():
            for word in {fold(name), fold(sheet_id), fold(f"{name} #{sheet_id}")}:
                loose.setdefault(word, []).append(index)
        exact = zip(references(list(named.values())), named, strict=True)
        return loose | {reference: [index] for reference, index in exact}

    def _columns(self, block: Block, layout: Layout) -> _Columns:
        header, columns = block.header.row, {}
        first: dict[tuple[str, str], int] = {}
        for at, heading in header.cells.items():
            if found := layout.column_headed(heading):
                columns[at] = found
                is_repeat = first.setdefault((found[0].name, found[1]), at) != at
                if is_repeat and layout == block.header.layout:
                    self.fail(header.place(at), "repeated_key", value=shown(heading))
        return columns

    def _fill(
        self,
        block: Block,
        layout: Layout,
        columns: _Columns,
        row: SpreadsheetRow,
        record: Place,
        harm: Place,
    ) -> None:
        headings = block.header.row.cells
        self.sheets.cells[record] = row.place()
        for at in sorted(row.cells.keys() - columns.keys()):
            self._stray(block, layout, row, at, record)
        for at, (column, key) in columns.items():
            text = row.cells.get(at)
            if column == OWNER or (text is None and column.is_mapping):
                continue
            home = harm if column.home is Home.CONDITION else record
            place = (*home, column.name, key) if key else (*home, column.name)
            cell = self.sheets.cells[place] = row.place(at, shown(headings[at]))
            if isinstance(text, DateText) and not _takes_a_date(column):
                self.fail(cell, "made_a_date", value=text)
            elif text is not None and (value := from_cell(column, key, text)) is not None:
                self._put(place, value, cell)

    def _put(self, place: Place, value: Any, cell: CellPlace) -> None:
        holder: Any = self.sheets
        for step in place[:-1]:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
            if not isinstance(holder, dict | list):
                return self.fail(cell, "repeated_key", value=step)
        if isinstance(value, dict) and isinstance(earlier := holder.get(place[-1]), dict):
            value = earlier | value
        holder[place[-1]] = value
        return None

    def _stray(
        self, block: Block, layout: Layout, row: SpreadsheetRow, at: int, record: Place
    ) -> None:
        """Handle a value under no known heading: a row number, a typo or the user's own column."""
        header, text = block.header.row, row.cells[at]
        heading, cell = header.cells.get(at, ""), header.place(at)
        if at <= min(header.cells) and fold(heading) in _ROW_NUMBERS and text.isdigit():
            return
        if not heading:
            self.fail(row.place(at), "no_heading", value=shown(text))
            return
        if cell not in self.problems and cell not in self.warnings:
            self._judge_heading(block, layout, cell, heading)
        if own := layout.known.get("extra"):
            place = (*record, own.name, heading)
            self.sheets.cells[place] = row.place(at, shown(heading))
            self._put(place, from_cell(own, heading, text), cell)

    def _judge_heading(self, block: Block, layout: Layout, cell: CellPlace, heading: str) -> None:
        words = [word for word, column in layout.known.items() if not column.is_mapping]
        if near := get_close_matches(squash(heading)[:60], words, 1, 0.75):
            nearest = layout.heading(layout.known[near[0]])
            self.fail(cell, "unknown_column_near", value=shown(heading), nearest=nearest)
        elif block.header.known < 2:  # Too little to go on: this may be no header at all.
            self.fail(cell, "unknown_column", value=shown(heading))
        elif "extra" in layout.known:
            self.warn(cell, "own_column", value=shown(heading))
        else:
            self.warn(cell, "skipped_column", value=shown(heading))

    def _rows(self, block: Block, columns: _Columns) -> Sequence[SpreadsheetRow]:
        """The table's rows, without any final row of totals."""
        if len(block.rows) > 1 and not _text_under(_ID, columns, last := block.rows[-1]):
            word = next(iter(last.cells.values()))
            layout = block.header.layout
            is_an_owner = layout.pieces and word in self.owners(layout.kind)
            if fold(word).rstrip(":") in _TOTALS and not is_an_owner:
                self.warn(last.place(), "skipped_totals")
                return block.rows[:-1]
        return block.rows


def _takes_a_date(column: Column) -> bool:
    return column.is_mapping or column.hint == Notes or column.name == "date"


def _text_under(wanted: Column, columns: _Columns, row: SpreadsheetRow) -> str:
    found = (row.cells.get(at, "") for at, (c, _) in columns.items() if c.name == wanted.name)
    return next(found, "")
