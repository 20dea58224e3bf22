"""Panels that several kinds of sheet have."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.exports.layout.model import (
    Cell,
    Column,
    Figure,
    Glossary,
    Matrix,
    Panel,
    PanelContent,
    PrintedRow,
    PrintedTable,
    RollTable,
    Writing,
)
from sheets.files.rule_sets import ONE_DIE, default_rules
from sheets.record.blocks import Block, Grid, Passage, Values
from sheets.record.rule_tables import core_damage_results, core_damage_tables, location_tables, runs
from sheets.wording import say

_NARROW, _WIDEST_SHARE = 10, 50
_STRIP_WIDTH = 132
"""The width of a strip across the page, in half-width characters."""


def figures(items: Iterable[Sequence[str]]) -> list[Figure]:
    return [Figure(label, " ".join(rest)) for label, *rest in items]


def _is_brief(block: Values) -> bool:
    """Whether it reads well in two columns, where an item may wrap once."""
    return len(block.items) > 2 and all(cell_len(a + b) < _STRIP_WIDTH for a, b in block.items)


def plain_panel(block: Block) -> Panel:
    if isinstance(block, Passage):
        return Panel(block.title, [Writing(block.text)])
    if isinstance(block, Values):
        return Panel(block.title, [Glossary(figures(block.items), 2 if _is_brief(block) else 1)])
    used = [n for n in range(len(block.columns)) if any(row[n] for row in block.rows)]
    widest = {n: max(cell_len(row[n]) for row in block.rows) for n in used}
    # Columns of words share the spare width, however short the words. Dates and figures do not.
    wordy = {say(f"field.{key}") for key in ("name", "title", "notes")}
    wide = [n for n in used if widest[n] > _NARROW or block.columns[n] in wordy] or used[:1]
    shares = {n: min(max(widest[n], _NARROW), _WIDEST_SHARE) * (n in wide) for n in used}
    columns = [Column(block.columns[n], shares[n]) for n in used]
    lines = [PrintedRow([Cell(row[n]) for n in used]) for row in block.rows]
    return Panel(block.title, [PrintedTable(columns, lines)])


def lookup(table: Grid) -> RollTable:
    items = figures(table.rows)
    widest = max((cell_len(item.value) for item in items), default=0)
    return RollTable(table.title, table.columns[0], items, widest * len(items) <= _STRIP_WIDTH)


def _core_damage(rules: RuleSet, zoid: Zoid) -> list[Matrix]:
    results = core_damage_results(rules, zoid)
    if not results:
        return []
    rolls, columns = zip(*runs(zip(ONE_DIE, *results.values(), strict=True)), strict=True)
    rows = list(zip(results, *columns, strict=True))
    return [Matrix(say("table.core_damages"), "1D6", rolls, rows)]


def tables_panel(rules: RuleSet, zoid: Zoid | None = None) -> Panel:
    """The tables for one zoid, or every table if no zoid is given."""

    def tables(of: RuleSet) -> list[PanelContent]:
        grids = location_tables(of, zoid) + ([] if zoid else core_damage_tables(of))
        lookups = (lookup(table) for table in grids if table.rows)
        return [*lookups, *(_core_damage(of, zoid) if zoid else ())]

    shown, ours = tables(rules), tables(default_rules())
    unchanged = all(table in ours for table in shown)
    whose = say("print.our_tables" if unchanged else "print.group_tables")
    return Panel(say("print.tables"), shown, whose)
