"""Turning spreadsheet tables into sheet data, keeping each value's cell for error messages."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from itertools import count, takewhile
from typing import Any

from rules.bounds import Notes
from rules.zoids.pilot import TARGETS
from sheets.audience import says_secret
from sheets.files.limits import MAX_ITEMS, MAX_SHEETS
from sheets.files.progress import counted_to
from sheets.files.reading import shown, spellings, squash
from sheets.files.spreadsheet.arranging import upright
from sheets.files.spreadsheet.asides import (
    KEPT,
    aside_finder,
    has_only_names_and_notes,
    is_row_number,
    names_a_body_outside,
    outside_tables,
    quoted,
    text_under,
)
from sheets.files.spreadsheet.cells import from_cell, is_plain_number, stands_for_a_blank
from sheets.files.spreadsheet.grid import Block, DateText, SpreadsheetRow, blocks_in, is_title
from sheets.files.spreadsheet.layout import (
    KIND,
    NAME,
    OWNER,
    Home,
    Layout,
    SpreadsheetColumn,
    layout_of,
    references,
)
from sheets.files.spreadsheet.shorthand import SHORTHAND, Expansion
from sheets.files.spreadsheet.skill_cells import listed_skills
from sheets.kinds import KINDS
from sheets.problems import CellPlace, InputError, Place, Problem, Tabulated, UserError
from sheets.text import clean_line, grouped_number, is_hand_numbered, means_nothing, whole_number
from sheets.wording import fold, say

_Columns = dict[int, tuple[SpreadsheetColumn, str]]
_AS_ABOVE = ("〃", "同上", '"', "ditto")
_DIRECTIONS = dict.fromkeys(("expense", "debit", "spent", "out", "支出", "出金"), True)
_DIRECTIONS |= dict.fromkeys(("income", "credit", "earned", "in", "収入", "入金"), False)
"""In a ledger, a column may say which amounts are expenses."""


def gather(worksheets: Iterable[Sequence[SpreadsheetRow]], source: str) -> Tabulated:
    blocks: list[Block] = []
    left_out: list[Problem] = []
    missed_parts = False
    for rows in map(upright, worksheets):
        blocks += (found := blocks_in(rows, source))
        left_out += outside_tables(rows, found)
        missed_parts |= names_a_body_outside(rows, found)
    if not blocks:
        raise UserError("no_header", file=source)
    gatherer = _Gatherer(source, blocks)
    if sum(len(block.rows) for block in blocks if not block.header.layout.pieces) > MAX_SHEETS:
        raise InputError([Problem((), "too_many", {"most": MAX_SHEETS})], source)
    for block in blocks:
        if not block.header.has_name:
            gatherer.fail(block.header.row.place(), "no_name_column")
        elif len(blocks) > 1 and has_only_names_and_notes(block.header):
            gatherer.warn(block.header.row.place(), "skipped_list")
        elif not block.header.layout.pieces:
            gatherer.add_sheets(block)
    gatherer.add_unlisted_zoids()
    for block in blocks:
        if block.header.has_name and block.header.layout.pieces:
            gatherer.add_pieces(block)
    gatherer.expand_shorthand(may_assume_parts=not missed_parts)
    gatherer.sheets.warnings += [*left_out, *gatherer.warnings.values()]
    if gatherer.problems:
        raise InputError([*gatherer.problems.values(), *gatherer.sheets.warnings], source)
    return gatherer.sheets


class _Gatherer:
    def __init__(self, source: str, blocks: Sequence[Block]) -> None:
        self.source, self._blocks = source, blocks
        self._made: dict[int, list[int]] = {}
        """The indexes of the sheets read from each block, keyed by the block's `id()`."""
        self._languages: dict[int, str] = {}
        """For each sheet that was typed by hand, the language of its headings."""
        self.sheets = Tabulated()
        self.problems: dict[CellPlace, Problem] = {}
        self.warnings: dict[CellPlace, Problem] = {}
        self.owners = cache(self._owners)
        total = sum(len(block.rows) for block in blocks)
        self._progress = counted_to(total, "arranging", count())

    def _rows_of(self, block: Block) -> Iterator[SpreadsheetRow]:
        return (row for row, _ in zip(block.rows, self._progress, strict=False))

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
        why = aside_finder(block, columns[usual.kind], lambda name: fold(name) in self._mentioned)
        for row in self._rows_of(block):
            if self._sets_aside(block, row, why(row)):
                continue
            name = text_under(NAME.name, columns[usual.kind], row)
            is_unnumbered = not text_under("id", columns[usual.kind], row)
            if is_unnumbered and self.sheets and self.sheets[-1].get("name") == name:
                self.warn(row.place(), "name_again", value=shown(name))
            self._made.setdefault(id(block), []).append(len(self.sheets))
            given = text_under(KIND.name, columns[usual.kind], row)
            kind = kinds.get(squash(given), usual.kind)
            place, sheet = (len(self.sheets),), {"kind": kind}
            if not _is_exported(block, columns[kind], row):
                self._languages[len(self.sheets)] = (
                    "en" if block.header.row.first.isascii() else "ja"
                )
            self.sheets.append(sheet)
            self._fill(block, layout_of(kind), columns[kind], row, place, (*place, "condition"))

    def add_pieces(self, block: Block) -> None:
        layout = block.header.layout
        columns, owners = self._columns(block, layout), self.owners(layout.kind)
        at = next((at for at, (column, _) in columns.items() if column == OWNER), None)
        found = self._implied_owner(block, has_column=at is not None)
        why = aside_finder(block, columns, lambda word: fold(word) in owners)
        for row in self._rows_of(block):
            owner, aside = clean_line(text_under(OWNER.name, columns, row)), why(row)
            named = owners.get(owner) or owners.get(fold(owner), []) if owner else []
            # A blank owner cell means the same owner as the row above.
            if named or not (
                aside not in (None, KEPT)
                or not owner
                or means_nothing(owner)
                or fold(owner) in _AS_ABOVE
            ):
                found = named
            elif len(row.cells) == 1 and at is None and fold(row.first) in owners:
                found = named = owners[fold(row.first)]
            if (named and len(row.cells) == 1) or self._sets_aside(block, row, aside):
                continue
            if len(found) == 1:
                self._add_piece(block, columns, row, found[0])
                continue
            cell = row.place() if at is None else row.place(at, shown(block.header.row.cells[at]))
            if found:
                self.fail(cell, "several_owners", value=shown(owner))
            elif owner:
                self.fail(cell, "no_owner", value=shown(owner), kind=say(f"kind.{layout.kind}"))
            elif at is None:
                self.warn(
                    block.header.row.place(), "skipped_unowned", kind=say(f"kind.{layout.kind}")
                )
            else:
                self.fail(cell, "required")

    def expand_shorthand(self, *, may_assume_parts: bool) -> None:
        expansion = Expansion(self.sheets)
        for index, sheet in enumerate(self.sheets):
            kind = spellings("kind", tuple(KINDS)).get(squash(sheet["kind"]))
            if kind == "pilot":
                expansion.pilot(index)
            elif kind == "zoid":
                bare = may_assume_parts and index in self._languages and "parts" not in sheet
                expansion.zoid(index, needs_parts=bare, language=self._languages.get(index, "en"))
        for problem in expansion.problems:
            assert problem.cell
            (self.warn if problem.warning else self.fail)(
                problem.cell, problem.code, **problem.facts
            )

    def _sets_aside(self, block: Block, row: SpreadsheetRow, why: str | None) -> bool:
        if why:
            self.warn(row.place(), why, value=quoted(block.header.row, row))
        return why not in (None, KEPT)

    @cached_property
    def _mentioned(self) -> set[str]:
        """The names that other tables refer to, as evidence that a row is a sheet."""
        tables = [block for block in self._blocks if block.header.layout.pieces]
        titles = (text for b in tables for text in (b.title, b.header.row.worksheet))
        named = (
            text_under(name, columns, row)
            for block in self._blocks
            for columns in [self._columns(block, block.header.layout)]
            for row in block.rows
            for name in (OWNER.name, "pilot")
        )
        return set(map(fold, {*titles, *named})) - {""}

    def _implied_owner(self, block: Block, *, has_column: bool) -> list[int]:
        """The owner of a table whose rows name none: by its title, position or worksheet."""
        owners, worksheet = self.owners(block.header.layout.kind), block.header.row.worksheet
        everyone = {index for found in owners.values() for index in found}
        above: list[int] = []
        for other in takewhile(lambda other: other is not block, self._blocks):
            if other.header.row.worksheet == worksheet:
                above = [n for n in self._made.get(id(other), ()) if n in everyone] or above
        by_title, by_tab = (owners.get(fold(t), []) if t else [] for t in (block.title, worksheet))
        if shown_to_be := next((own for own in (by_title, above, by_tab) if len(own) == 1), None):
            return shown_to_be
        if len(everyone) == 1 and not (has_column or is_title(worksheet, block.header.layout)):
            name = shown(self.sheets[min(everyone)].get("name", ""))
            self.warn(block.header.row.place(), "assumed_owner", value=name)
        return list(everyone) if len(everyone) == 1 else []

    def add_unlisted_zoids(self) -> None:
        """If the file lists no zoids, create one per parts table, named by its title or tab."""
        if any(sheet["kind"] == "zoid" for sheet in self.sheets):
            return
        for block in self._blocks:
            header = block.header
            name, columns = block.title or header.row.worksheet, self._columns(block, header.layout)
            is_unowned = header.layout.pieces == "parts" and (OWNER, "") not in columns.values()
            if is_unowned and name and not is_title(name, header.layout):
                self._made[id(block)] = [len(self.sheets)]
                self.sheets.append({"kind": "zoid", "name": name})
                self.warn(header.row.place(), "assumed_zoid", value=shown(name))

    def _add_piece(self, block: Block, columns: _Columns, row: SpreadsheetRow, owner: int) -> None:
        layout = block.header.layout
        pieces = self.sheets[owner].setdefault(layout.pieces, [])
        place = (owner, layout.pieces, len(pieces))
        pieces.append({})
        key = text_under("id", columns, row) or text_under(NAME.name, columns, row)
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
            for word in {fold(name), fold(sheet_id), fold(f"{name} #{sheet_id}")} - {""}:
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
        headings = block.header.shown
        self.sheets.cells[record] = row.place()
        by_hand = not _is_exported(block, columns, row)
        for at in sorted(row.cells.keys() - columns.keys()):
            if not (by_hand and means_nothing(row.cells[at])):
                self._stray(block, layout, row, at, record)
        for at, (column, key) in columns.items():
            text = row.cells.get(at)
            if column is OWNER or (text is None and column.is_mapping):
                continue
            homes = {Home.CONDITION: harm, Home.SHORTHAND: (*record, SHORTHAND)}
            home = homes.get(column.home, record)
            place = (*home, column.name, key) if key else (*home, column.name)
            cell = self.sheets.cells[place] = row.place(at, headings[at])
            if column.home is Home.SHORTHAND and text is None:
                continue
            if text and is_plain_number(column, text):
                self._put(place, text, cell)
            elif isinstance(text, DateText) and not _takes_a_date(column):
                self.fail(cell, "made_a_date", value=text)
            elif (
                text
                and by_hand
                and column.name not in (NAME.name, "id")
                and stands_for_a_blank(column, text)
            ):
                if column.name == "ammo" and whole_number(text_under("range", columns, row)):
                    self.warn(cell, "zero_as_none")
            elif text and column.name == "skills" and layout.kind == "pilot" and not key:
                self._put_skills(layout, place, text, cell)
            elif text is not None and (value := from_cell(column, key, text)) is not None:
                self._put(place, value, cell)

    def _put_skills(self, layout: Layout, place: Place, text: str, cell: CellPlace) -> None:
        """Store a cell's list of skills. One that has its own column is stored in that field."""
        for name, number in () if means_nothing(text) else listed_skills(text).items():
            if not number:
                self.warn(cell, "skill_without_number", value=shown(name))
            column = layout.known.get(squash(name))
            is_own = column is not None and column.name in TARGETS
            self._put(
                (*place[:-1], column.name) if column and is_own else (*place, name),
                number or "1",
                cell,
            )

    def _put(self, place: Place, value: Any, cell: CellPlace) -> None:
        holder: Any = self.sheets
        for step in place[:-1]:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
            if not isinstance(holder, (dict, list)):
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
        if is_row_number(header, at, text):
            return
        if not heading:
            # A number here more likely comes from a stray comma than from a margin note.
            is_a_note = whole_number(text) is None and row.cells.keys() & header.cells.keys()
            tell = self.warn if is_a_note else self.fail
            tell(row.place(at), "skipped_note" if is_a_note else "no_heading", value=shown(text))
            return
        if layout.pieces == "ledger" and squash(text) in _DIRECTIONS:
            self._put((*record, SHORTHAND, "is_expense"), _DIRECTIONS[squash(text)], cell)
            return
        if layout.pieces == "ledger" and grouped_number(text) and not _has_its_amounts(block):
            self.fail(cell, "unknown_amount", value=shown(heading))
        if cell not in self.problems and cell not in self.warnings:
            self._judge_heading(block, layout, cell, heading)
        if own := layout.known.get("extra"):
            place = (*record, own.name, heading)
            self.sheets.cells[place] = row.place(at, shown(heading))
            self._put(place, from_cell(own, heading, text), cell)

    def _judge_heading(self, block: Block, layout: Layout, cell: CellPlace, heading: str) -> None:
        words = [word for word, column in layout.known.items() if not column.is_mapping]
        if says_secret(heading):
            code = "secret_column" if "extra" in layout.known else "skipped_column"
            self.warn(cell, code, value=shown(heading))
        elif near := get_close_matches(squash(heading)[:60], words, 1, 0.75):
            nearest = layout.heading(layout.known[near[0]])
            self.fail(cell, "unknown_column_near", value=shown(heading), nearest=nearest)
        elif block.header.known < 2:  # Too little to go on: this may be no header at all.
            self.fail(cell, "unknown_column", value=shown(heading))
        elif "extra" in layout.known:
            self.warn(cell, "own_column", value=shown(heading))
        else:
            self.warn(cell, "skipped_column", value=shown(heading))


def _is_exported(block: Block, columns: _Columns, row: SpreadsheetRow) -> bool:
    """Whether the row comes from our own export, so that 0 and dashes are taken literally."""
    own_id = text_under("id", columns, row)
    if block.header.is_an_exports:
        return bool(own_id) or "id" not in block.header.layout.known
    return bool(own_id) and not is_hand_numbered(own_id)


def _has_its_amounts(block: Block) -> bool:
    found = filter(None, map(block.header.layout.column_headed, block.header.row.cells.values()))
    names = {column.name for column, _ in found}
    return bool(names & {"money", "funds", "balance"}) or {"income", "expense"} <= names


def _takes_a_date(column: SpreadsheetColumn) -> bool:
    return column.is_mapping or column.hint == Notes or column.name in ("date", "description")
