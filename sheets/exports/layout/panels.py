"""Panels that several kinds of sheet have."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.exports.blocks import Block, Grid, Passage, Values, closing_blocks, has_content
from sheets.exports.layout.model import (
    Cell,
    Column,
    Figure,
    Glossary,
    Lookup,
    Panel,
    PrintedRow,
    PrintedTable,
    Writing,
)
from sheets.exports.rule_tables import core_damage_tables, location_tables
from sheets.rule_sets import default_rules
from sheets.wording import say

_NARROW, _WIDEST_SHARE = 10, 50
_STRIP_WIDTH = 132
"""In half-width characters."""


def figures(items: Iterable[Sequence[str]]) -> list[Figure]:
    return [Figure(label, " ".join(rest)) for label, *rest in items]


def _is_brief(block: Values) -> bool:
    return len(block.items) > 2 and all(cell_len(a + b) < _STRIP_WIDTH // 2 for a, b in block.items)


def plain_panel(block: Block) -> Panel:
    if isinstance(block, Passage):
        return Panel(block.title, [Writing(block.text)])
    if isinstance(block, Values):
        return Panel(block.title, [Glossary(figures(block.items), 2 if _is_brief(block) else 1)])
    used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
    widest = {n: max(cell_len(row[n]) for row in block.rows) for n in used}
    shares = {
        n: min(size, _WIDEST_SHARE) * (size > _NARROW or n == used[0]) for n, size in widest.items()
    }
    columns = [Column(block.columns[n], shares[n]) for n in used]
    lines = [PrintedRow([Cell(row[n]) for n in used]) for row in block.rows]
    return Panel(block.title, [PrintedTable(columns, lines)])


def closing_panels(notes: str, extra: Mapping[str, Any]) -> list[Panel]:
    return [plain_panel(block) for block in closing_blocks(notes, extra) if has_content(block)]


def lookup(table: Grid) -> Lookup:
    items = figures(table.rows)
    widest = max((cell_len(item.value) for item in items), default=0)
    return Lookup(table.title, table.columns[0], items, widest * len(items) <= _STRIP_WIDTH)


def tables_panel(rules: RuleSet, zoid: Zoid | None = None) -> Panel:
    """The hit-location tables for one zoid, or every table if no zoid is given."""

    def tables(of: RuleSet) -> list[Grid]:
        return location_tables(of, zoid) + ([] if zoid else core_damage_tables(of))

    shown, ours = tables(rules), tables(default_rules())
    unchanged = all(table in ours for table in shown)
    whose = say("print.our_tables" if unchanged else "print.group_tables")
    return Panel(say("print.tables"), [lookup(table) for table in shown if table.rows], whose)
