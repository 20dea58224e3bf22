"""Finding a table's rows of totals, by their labels and by their arithmetic."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from sheets.files.spreadsheet.grid import Block, SpreadsheetRow
from sheets.files.spreadsheet.layout import OWNER, SpreadsheetColumn
from sheets.text import grouped_number, in_tenths, means_nothing
from sheets.wording import fold

Columns = Mapping[int, tuple[SpreadsheetColumn, str]]
_AMOUNTS = "money|xp|exp|experience|points|costs?|spent|income|expenses?|weight|price|load|so far"
_TOTAL = re.compile(
    r"sum|mean|median|avg\.?|m(in|ax)imum|remaining|max\w* (load|weight)|計|残り|最[大小]値?|中央値"
    rf"|(grand |sub-?)?totals?( \(.*\)| ({_AMOUNTS}))?"
    r"|(\w+ ){0,2}averages?( \(.*\)| \w+)?|.{0,12}(合計|小計|総計|平均)(値|額|金額|重量|\(.*\))?"
)
# These may also name a real row, such as "Total overhaul" or an opening balance.
_SAYS_TOTAL = re.compile(r"\b(sub-?)?totals?\b|合計|小計|総額|累計")
_SAYS_BALANCE = re.compile(
    r"\b(sum|balance|net|funds|left|forward)\b|残高|残金|残額|所持金|差引|収支|繰越"
)
_TITLES = ("title", "description")
_NET = -1
"""In place of a column: income less expenses."""


@dataclass(frozen=True)
class _Line:
    row: SpreadsheetRow
    owner: str
    name: str
    words: list[str]
    numbers: dict[int, int]
    """In tenths, by column."""


def _label(text: str) -> str:
    return fold(text[:60]).strip(" :【】[]<>*")


def _tenths(text: str) -> int | None:
    number = grouped_number(text)
    found = in_tenths(text) if number is None else number
    return None if found is None else round(found * 10)


def _line(
    block: Block, columns: Columns, row: SpreadsheetRow, is_owner: Callable[[str], bool]
) -> _Line:
    texts, words, numbers = dict[str, str](), [], {}
    first = min(block.header.row.cells)
    for at, text in row.cells.items():
        column = columns[at][0] if at in columns else None
        texts.setdefault(column.name if column else "", text)
        if (column is None or column.is_number) and (number := _tenths(text)) is not None:
            if column.name != "balance" if column else at > first:
                numbers[at] = number
        elif not (means_nothing(text) or (column == OWNER and is_owner(text))):
            words.append(_label(text))
    names = {column.name for column, _ in columns.values()}
    naming = (
        block.header.layout.naming.name,
        "description",
        *(["date"] if names.isdisjoint(_TITLES) else []),
    )
    name = next(
        (texts[key] for key in naming if key in texts and not means_nothing(texts[key])), ""
    )
    return _Line(row, texts.get(OWNER.name, ""), name, words, numbers)


class _Sums:
    """The running sums of some rows."""

    def __init__(self, columns: Columns) -> None:
        self._signs = {
            at: -1 if column.name == "expense" else 1
            for at, (column, _) in columns.items()
            if column.name in ("income", "expense")
        }
        self._known, self.of = columns.keys(), Counter[int]()
        self.all_named = True

    def add(self, line: _Line) -> None:
        self.of.update(line.numbers)
        self.of[_NET] += sum(s * abs(line.numbers.get(at, 0)) for at, s in self._signs.items())
        self.all_named &= bool(line.name)

    def include_one_of(self, line: _Line) -> bool:
        return any(number and number in self.of.values() for number in line.numbers.values())

    def equal(self, line: _Line) -> bool:
        own = {at: number for at, number in line.numbers.items() if at in self._known}
        return any(own.values()) and all(
            number == self.of[at] or (at in self._signs and number == self.of[_NET])
            for at, number in own.items()
        )


def totals_in(
    block: Block, columns: Columns, is_owner: Callable[[str], bool]
) -> Iterator[tuple[SpreadsheetRow, bool]]:
    """Yield (row, True) for each total, and (row, False) for one that is only labelled so."""
    if len(block.rows) < 2 or all(_has_an_id(block, columns, row) for row in block.rows):
        return
    lines = [_line(block, columns, row, is_owner) for row in block.rows]
    above, of_owner, since_total, below, whole = (_Sums(columns) for _ in range(5))
    for line in lines:
        whole.add(line)
    for line in lines[1:]:
        below.add(line)
    owner = ""
    for line in lines:
        if is_owner(line.owner) and line.owner != owner:
            owner, of_owner = line.owner, _Sums(columns)
        if _has_an_id(block, columns, line.row) or is_owner(line.name):
            verdict = None
        else:
            groups = [below] if line is lines[0] else [above, of_owner, since_total]
            # An export of format 2, whose ledger has no ids, names the owner in every row.
            is_exported = block.header.is_an_exports and is_owner(line.owner)
            verdict = _is_a_total(line, groups, whole, line is lines[0], is_exported)
        if verdict is not None:
            yield line.row, verdict
        if verdict:
            since_total = _Sums(columns)
        for sums in () if verdict else (above, of_owner, since_total):
            sums.add(line)


def _has_an_id(block: Block, columns: Columns, row: SpreadsheetRow) -> bool:
    ids = (row.cells.get(at, "") for at, (column, _) in columns.items() if column.name == "id")
    is_export = block.header.is_an_exports
    return any(text and (is_export or not _TOTAL.fullmatch(_label(text))) for text in ids)


def _is_a_total(
    line: _Line, groups: list[_Sums], whole: _Sums, is_first: bool, is_exported: bool
) -> bool | None:
    """Whether the line totals one of `groups`. False: only labelled so. None: an ordinary row."""
    labels = [*line.words[:1], _label(line.name)] if line.name else line.words
    if any(map(_TOTAL.fullmatch, labels)):
        return not is_exported or any(sums.equal(line) for sums in groups)
    if is_exported:
        return None
    has_a_sum = any(sums.include_one_of(line) for sums in groups)
    if any(map(_SAYS_TOTAL.search, labels)):
        return has_a_sum or any(n and 2 * n == whole.of[at] for at, n in line.numbers.items())
    if any(map(_SAYS_BALANCE.search, labels)):
        return (has_a_sum and not is_first) or None
    # An unnamed row counts as a total only if the rows that it sums all have names.
    stands_out = any(sums.equal(line) and sums.all_named for sums in groups)
    return (stands_out and not line.name and not (is_first and line.words)) or None
