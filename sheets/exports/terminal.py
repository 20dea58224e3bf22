"""A record sheet for a terminal: the roster's preview, and the plain-text export."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from sheets.exports.blocks import Grid, Passage, Record, Values

TEXT_WIDTH = 100
_GAP = 2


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
                yield self._values(block, options.max_width)
            else:
                yield from self._grid(block, options.max_width)

    def _values(self, block: Values, width: int) -> Table:
        widest = sum(max(cell_len(item[side]) for item in block.items) for side in (0, 1))
        across = max(1, min(5, (width + _GAP) // (widest + 2 * _GAP)))
        table = Table.grid(padding=(0, _GAP))
        for _ in range(across):
            table.add_column(overflow="fold")
            table.add_column(overflow="fold")
        for start in range(0, len(block.items), across):
            row = block.items[start : start + across]
            table.add_row(
                *(cell for label, value in row for cell in (Text(label, self.muted), Text(value)))
            )
        return table

    def _grid(self, block: Grid, width: int) -> Iterator[RenderableType]:
        used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
        rows = [[row[n] for n in used] for row in (block.columns, *block.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= width:
            table = Table.grid(padding=(0, _GAP))
            table.add_row(*(Text(title, self.muted) for title in rows[0]))
            for row in rows[1:]:
                table.add_row(*map(Text, row))
            yield table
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
