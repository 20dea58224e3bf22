"""Telling which stored sheet, and which of its rows, a file means when it lacks their ids."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.cells import TABLES
from sheets.files.starters import is_starter
from sheets.games import with_condition
from sheets.ids import content_ids, subject_of
from sheets.kinds import Sheet, is_damaged
from sheets.store.sheet_store import SheetStore
from sheets.text import is_hand_numbered, unused


def without_borrowed_ids(store: SheetStore, sheets: Sequence[Sheet]) -> list[Sheet]:
    """Clear the ids that belong to another sheet: a starter's, or a reused hand-numbered one."""
    holders: dict[str, Sheet] = {}

    def is_borrowed(sheet: Sheet) -> bool:
        if not is_hand_numbered(sheet.id):
            return is_starter(sheet.id)
        stored = store.get(sheet.id)
        if not stored and store.named(sheet.name, sheet.kind):
            holders.setdefault(sheet.id, sheet)
            return True
        holder = holders.setdefault(sheet.id, stored.sheet if stored else sheet)
        return (holder.kind, holder.name) != (sheet.kind, sheet.name)

    own = [replace(sheet, id="") if is_borrowed(sheet) else sheet for sheet in sheets]
    pilots = {
        old.id: old.name
        for old, new in zip(sheets, own, strict=True)
        if isinstance(old, Pilot) and old.id in holders and not new.id
    }
    return [
        replace(sheet, pilot_id="", pilot=pilots[sheet.pilot_id])
        if isinstance(sheet, Zoid) and sheet.pilot_id in pilots
        else sheet
        for sheet in own
    ]


def _name(row: Any) -> object:
    return row.name if hasattr(row, "name") else (row.date, row.title)


def _matched_ids(
    known: Sequence[Any], rows: Sequence[Any], settled: Container[str], *, by_id: bool
) -> dict[str, str]:
    """For each row's id, that of its stored row, or else one that no stored row has."""
    taken = {row.id for row in known}
    ids = {row.id: row.id for row in rows if by_id and row.id in taken}
    is_a_pilots = bool(rows) and not hasattr(rows[0], "kind")
    # Two purchases of one day may share a title. With ids of their own they are two.
    unnumbered = (
        set(content_ids(rows))
        if is_a_pilots
        else {row.id for row in rows if not (by_id and subject_of(row.id))}
    )
    likenesses: list[Callable[[Any], object]] = [lambda row: row, _name] if is_a_pilots else [_name]
    for likeness in likenesses:
        free, claimed = defaultdict[object, list[str]](list), set(ids.values())
        for row in (row for row in known if row.id not in claimed):
            free[likeness(row)].append(row.id)
        for row in (
            row
            for row in rows
            if row.id not in ids and row.id in unnumbered and row.id not in settled
        ):
            if alike := free[likeness(row)]:
                ids[row.id] = alike.pop(0)
    for row in (row for row in rows if row.id not in ids):
        taken.add(ids.setdefault(row.id, unused(row.id, taken)))
    return ids


def with_ids_of(known: Sheet, sheet: Sheet, base: Sheet | None) -> Sheet:
    """The file's sheet with the stored one's ids. With no id and no damage, it has its damage."""
    changes, wear = dict[str, Any](id=known.id), dict[str, Any]()
    for table in (table for table in TABLES if hasattr(sheet, table)):
        rows, by_id = getattr(sheet, table), bool(sheet.id) or isinstance(sheet, Pilot)
        in_base = {row.id for row in getattr(base, table, ()) if by_id}
        ids = _matched_ids(getattr(known, table), rows, in_base, by_id=by_id)
        changes[table] = tuple(replace(row, id=ids[row.id]) for row in rows)
        if hasattr(sheet.condition, table):
            wear[table] = {ids[key]: own for key, own in getattr(sheet.condition, table).items()}
    if isinstance(known, Zoid) and isinstance(sheet, Zoid) and known.pilot == sheet.pilot:
        changes["pilot_id"] = sheet.pilot_id or known.pilot_id
    condition = (
        replace(sheet.condition, **wear) if sheet.id or is_damaged(sheet) else known.condition
    )
    return with_condition(replace(sheet, **changes), condition)
