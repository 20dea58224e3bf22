"""A sheet as nested mappings in which every value has a stable path, for merging and comparing."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rules.zoids.pilot import Fate
from rules.zoids.zoid import PartKind, Zoid
from sheets.ids import with_row_ids
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.text import unused

Cells = dict[Any, Any]
ITEM_TABLES = ("weapons", "modifications")
TABLES = ("parts", *ITEM_TABLES, "abilities", "belongings", "ledger")
_LINKS = (("weapons", "part"), ("modifications", "part"), ("modifications", "weapon"))
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _wear(data: Cells, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _wear(value, (*path, key))
        elif value and (key, value) != ("fate", Fate.ABOARD):
            yield (*path, key), value


def cells_of(sheet: Sheet) -> Cells:
    """Rows are keyed by id and name each other by id. The condition is flat, and has no zeros."""
    cells: Cells = to_jsonable_python(with_row_ids(sheet))
    cells["condition"] = dict(_wear(cells["condition"]))
    for table in cells.keys() & TABLES:
        cells[table] = {row["id"] or row["name"]: row for row in cells[table]}
    if isinstance(sheet, Zoid):
        # The id is the link. The name only labels it, unless there is no id.
        pilot_id = cells.pop("pilot_id")
        cells["pilot"] = pilot_id, "" if pilot_id else cells["pilot"]
        for table, link in _LINKS:
            ids = {row["name"]: key for key, row in cells[f"{link}s"].items()}
            for row in cells[table].values():
                row[link] = ids.get(row[link], row[link])
    return cells


def sheet_from(cells: Cells, *copies: Sheet) -> Sheet:
    """`copies` are those that the cells came from."""
    data = {**cells, "condition": {}}
    for (*tables, key), value in cells["condition"].items():
        holder = data["condition"]
        for table in tables:
            holder = holder.setdefault(table, {})
        holder[key] = value
    for table in cells.keys() & TABLES:
        data[table] = [dict(row) for row in cells[table].values()]
    for table in cells.keys() & ("parts", "weapons"):
        _name_apart(data[table])
    if zoids := [copy for copy in copies if isinstance(copy, Zoid)]:
        data["pilot_id"], name = cells["pilot"]
        labels = (zoid.pilot for zoid in zoids if zoid.pilot_id == data["pilot_id"] != "")
        data["pilot"] = min(labels, default=name)
        _link_by_name(data)
    sheet: Sheet = _adapter(type(copies[0])).validate_python(data)
    return sheet


def _name_apart(rows: list[Cells]) -> None:
    """Each side may have added a "Cannon"."""
    taken, seen = {row["name"] for row in rows}, set()
    for row in rows:
        if row["name"] in seen:
            row["name"] = unused(row["name"][:196], taken, " ")
            taken.add(row["name"])
        seen.add(row["name"])


def _link_by_name(zoid: Cells) -> None:
    """What was put on a part that the other side removed goes on the body."""
    body = next((part["name"] for part in zoid["parts"] if part["kind"] == PartKind.BODY), None)
    if body is None and zoid["parts"]:
        raise UserError("merged_without_a_body", name=zoid["name"])
    weapons = {"", *(row["id"] or row["name"] for row in zoid["weapons"])}
    zoid["modifications"] = [row for row in zoid["modifications"] if row["weapon"] in weapons]
    for table, link in _LINKS:
        names = {row["id"] or row["name"]: row["name"] for row in zoid[f"{link}s"]}
        for row in zoid[table]:
            row[link] = row[link] and names.get(row[link], body or "")
