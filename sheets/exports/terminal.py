"""A record sheet for a terminal: the roster's preview, and the plain-text export."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from sheets.record.blocks import Grid, Passage, Record, Values

TEXT_WIDTH = 100
_GAP = 2


def _in_columns(rows: Sequence[Sequence[tuple[str, str]]]) -> Text:
    """Align styled cells that are known to fit. A Rich table takes several times as long."""
    columns = zip_longest(*rows, fillvalue=("", ""))
    widths = [max(cell_len(words) for words, _ in column) + _GAP for column in columns]
    text = Text(no_wrap=True, overflow="crop")
    for row in rows:
        for (words, style), width in zip(row, widths, strict=False):
            text.append(words, style).append(" " * (width - cell_len(words)))
        text.append("\n")
    text.right_crop()
    return text


@dataclass(frozen=True)
class RecordView:
    record: Record
    accent: str = "bold"
    muted: str = "dim"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.record.title, self.accent)
        yield Text(self.record.subtitle, self.muted)
        for block in self.record.blocks:
            yield Text()
            yield Text(block.title, self.accent)
            if isinstance(block, Passage):
                yield Text(block.text)
            elif isinstance(block, Values):
                yield from self._values(block, options.max_width)
            else:
                yield from self._grid(block, options.max_width)

    def _values(self, block: Values, width: int) -> Iterator[RenderableType]:
        widest = sum(max(cell_len(item[side]) for item in block.items) for side in (0, 1))
        across = max(1, min(5, (width + _GAP) // (widest + 2 * _GAP)))
        cells = [
            cell for label, value in block.items for cell in ((label, self.muted), (value, ""))
        ]
        rows = [cells[start : start + 2 * across] for start in range(0, len(cells), 2 * across)]
        if widest + _GAP <= width and not any("\n" in words for words, _ in cells):
            yield _in_columns(rows)
            return
        table = Table.grid(*(Column(overflow="fold") for _ in rows[0]), padding=(0, _GAP))
        for row in rows:
            table.add_row(*(Text(*cell) for cell in row))
        yield table

    def _grid(self, block: Grid, width: int) -> Iterator[RenderableType]:
        used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
        rows = [[row[n] for n in used] for row in (block.columns, *block.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= width:
            yield _in_columns(
                [[(c, "" if n else self.muted) for c in r] for n, r in enumerate(rows)]
            )
            return
        for row in rows[1:]:
            yield Text(row[0], "bold")
            yield from self._wrapped(list(zip(rows[0][1:], row[1:], strict=True)), width)

    def _wrapped(self, cells: list[tuple[str, str]], width: int) -> Iterator[Text]:
        """A row too wide for a table, as label and value pairs under its name."""
        line = Text()
        for label, value in cells:
            if value in ("", "-"):
                continue
            pair = Text.assemble(" " * _GAP, (f"{label} ", self.muted), value)
            if line and line.cell_len + pair.cell_len > width:
                yield line
                line = Text()
            line.append_text(pair)
        yield line


def to_text(records: Sequence[Record]) -> str:
    pages = []
    for record in records:
        page = StringIO()
        Console(file=page, width=TEXT_WIDTH, color_system=None, force_terminal=False).print(
            RecordView(record)
        )
        pages.append("\n".join(line.rstrip() for line in page.getvalue().splitlines()) + "\n")
    return f"\n{'-' * TEXT_WIDTH}\n\n".join(pages)
