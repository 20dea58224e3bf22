"""Bringing sheets into the library: which are new, and how the changed ones merge."""

import time
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.frozen import replace
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.audience import keeping_secrets
from sheets.campaign.changes import Choices, merged_by
from sheets.campaign.matching import with_ids_of, without_borrowed_ids
from sheets.campaign.workshop import refit
from sheets.cells import ITEM_TABLES
from sheets.differences import differences, summary
from sheets.files.progress import counted
from sheets.games import with_condition
from sheets.ids import are_identical, item_id, new_id
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.merging import ABSENT, Conflict, Copies, merge_all
from sheets.problems import UserError
from sheets.store.exchanges import lineage_of
from sheets.store.sheet_store import Stored
from sheets.store.versions import Cause
from sheets.wording import fold, listing, say


class Decision(StrEnum):
    MERGE = "merge"
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"
    SKIP = "skip"


@dataclass(frozen=True)
class Arrival:
    """A sheet being imported."""

    sheet: Sheet
    lineage: Sequence[str] = ()
    known: Stored | None = None
    """The stored sheet that it matches. One in the bin has revision 0."""
    base: Sheet | None = None

    @cached_property
    def changed(self) -> bool:
        return self.known is not None and not are_identical(self.known.sheet, self.whole)

    @cached_property
    def whole(self) -> Sheet:
        return keeping_secrets(self.known.sheet, self.sheet) if self.known else self.sheet

    @property
    def is_new(self) -> bool:
        return not (self.known and self.known.revision)

    def differences(self) -> list[str]:
        return differences(self.known.sheet, self.whole) if self.known else []


def arrivals(
    library: Library, sheets: Sequence[Sheet], forebears: Sequence[Sequence[str]] = ()
) -> list[Arrival]:
    """Match a file's sheets with the stored ones: by id, or without one by kind and name."""
    matches: list[tuple[Sheet, Arrival]] = []
    seen: dict[tuple[str, ...], list[Sheet]] = {}
    for number, sheet in enumerate(
        counted("comparing", without_borrowed_ids(library.sheets, sheets))
    ):
        twins = seen.setdefault((sheet.id,) if sheet.id else (sheet.kind, sheet.name), [])
        if sheet in twins:
            continue
        if twins and sheet.id:
            raise UserError("repeated_id", name=sheet.name, id=sheet.id)
        twins.append(sheet)
        matches.append((sheet, _match(library, sheet, forebears[number] if forebears else ())))
    # A stored sheet matches only one in the file: the one with its id, or else an equal one.
    claimed = {a.sheet.id for sheet, a in matches if sheet.id or (a.known and not a.changed)}
    found = []
    for sheet, arrival in matches:
        is_another = not sheet.id and arrival.changed and arrival.sheet.id in claimed
        found.append(Arrival(sheet) if is_another else arrival)
        claimed.add(arrival.sheet.id)
    return found


def _match(library: Library, sheet: Sheet, listed: Sequence[str]) -> Arrival:
    lineage = lineage_of(sheet, listed) if sheet.id or listed else []

    def matched(known: Stored) -> Arrival:
        if known.sheet.kind != sheet.kind:
            raise UserError("repeated_id", name=sheet.name, id=sheet.id)
        base = (
            library.exchanges.base(replace(sheet, id=known.sheet.id), lineage) if listed else None
        )
        is_as_exported = base and list(listed) == lineage
        own = sheet if is_as_exported else with_ids_of(known.sheet, sheet, base)
        if not listed and lineage and library.exchanges.base(own, lineage):
            base = own  # A hand-written file that was taken in before.
        return Arrival(own, lineage, known, base)

    store = library.sheets
    if sheet.id:
        return matched(known) if (known := store.latest(sheet.id)) else Arrival(sheet, lineage)
    namesakes = filter(None, (store.get(s.id) for s in store.named(sheet.name, sheet.kind)))
    if len(candidates := list(map(matched, namesakes))) < 2:
        return candidates[0] if candidates else Arrival(sheet)
    return min(candidates, key=lambda arrival: len(arrival.differences()))


def _without_a_base(
    library: Library, mine: Sheet, theirs: Sheet, items: Sequence[Conflict]
) -> Copies:
    """Its condition and its new ledger rows are taken. What else differs is left to decide."""
    mine = (
        with_condition(mine, theirs.condition)
        if not isinstance(mine, Zoid)
        else _worn_as(mine, theirs)
    )
    if isinstance(mine, Pilot) and isinstance(theirs, Pilot):
        own, arrived = ({row.id for row in pilot.ledger} for pilot in (mine, theirs))
        earlier = (version.sheet for version in library.versions.of(mine.id) if arrived - own)
        deleted = {row.id for pilot in earlier for row in getattr(pilot, "ledger", ())} - own
        bought = any(item.mine is ABSENT for item in items)
        gone = [fold(item.mine["name"]) for item in items if item.theirs is ABSENT]
        # Money that goes with an item is decided along with it.
        new = [
            row
            for row in theirs.ledger
            if row.id not in own
            and row.id not in deleted
            and not (bought if row.money < 0 else any(name in fold(row.title) for name in gone))
        ]
        kept = [row for row in mine.ledger if row.id not in arrived]
        mine = replace(mine, ledger=(*mine.ledger, *new))
        order = {row.id: number for number, row in enumerate(mine.ledger)}
        rows = sorted((*theirs.ledger, *kept), key=lambda row: order.get(row.id, len(order)))
        theirs = replace(theirs, ledger=tuple(rows))
    return Copies(None, mine, theirs)


def _worn_as(mine: Zoid, theirs: Any) -> Sheet:
    """A piece that the file lacks keeps its own wear."""
    wear = {
        table: getattr(theirs.condition, table)
        | {
            key: own
            for key, own in getattr(mine.condition, table).items()
            if key not in {piece.id for piece in getattr(theirs, table)}
        }
        for table in ("parts", *ITEM_TABLES)
    }
    return with_condition(mine, replace(theirs.condition, **wear))


def _zoids_that_took_items(library: Library, known: Sequence[Copies]) -> Iterator[Copies]:
    """Those that the file lacks. An item that was moved to one still shares its price's fate."""
    given_away = {
        item_id(mine.id, piece.id)
        for base, mine, _ in known
        if isinstance(base, Zoid) and isinstance(mine, Zoid)
        for piece in refit.pieces(base)
        if not refit.find(mine, piece)
    }
    for key in sorted(library.sheets.owners_of(given_away) - {own.mine.id for own in known}):
        zoid, earlier = library.get(key), [version.sheet for version in library.versions.of(key)]
        assert isinstance(zoid, Zoid)
        before = zoid
        for piece in (piece for piece in refit.pieces(zoid) if piece.id in given_away):
            # A duplicate of the zoid has had an item with that id from its start.
            if any(isinstance(own, Zoid) and not refit.find(own, piece) for own in earlier):
                before = refit.removed(before, piece)
        if before != zoid:
            yield Copies(before, zoid, before)


def copies_in(library: Library, found: Sequence[Arrival]) -> list[Copies]:
    """For each of a file's sheets that is known here, what there is to merge; then for others."""
    known = [
        Copies(a.base, a.known.sheet, keeping_secrets(a.base or a.known.sheet, a.sheet))
        for a in found
        if a.known
    ]
    zoids = [copies for copies in known if not copies.base and isinstance(copies.mine, Zoid)]
    items = [c for c in merge_all(zoids).conflicts if c.path[0] in ITEM_TABLES and not c.path[2:]]
    copies = [own if own.base else _without_a_base(library, *own[1:], items) for own in known]
    return [*copies, *_zoids_that_took_items(library, known)]


def can_wait(conflict: Conflict) -> bool:
    """In a file with no base, a difference that is no money can stay as it is stored."""
    is_money = conflict.path[0] == "ledger" and conflict.path[2:] in (
        (),
        ("money",),
        ("experience",),
    )
    return conflict.copies.base is None and not is_money


def store_arrivals(
    library: Library,
    found: Sequence[Arrival],
    decision: Decision,
    choices: Choices | None = None,
    undecided: Container[str] = (),
) -> list[str]:
    """Store a file's sheets in one transaction, and say what became of each.

    A version with `undecided` differences, by sheet, is no base: they would pass as our changes.
    """
    writes, renamed, reports, when = list[Stored](), {}, [], time.time()
    merges = decision is Decision.MERGE
    merged = (
        {s.id: s for s in merged_by(copies_in(library, found), choices or {})} if merges else {}
    )
    with library.database.writing():
        for arrival in found:
            sheet, known = merged.get(arrival.sheet.id, arrival.whole), arrival.known
            is_taken = merges or decision is Decision.REPLACE or not arrival.changed
            if known is None or arrival.is_new:
                writes.append(Stored(sheet, 0))
                if known and not merges:
                    library.exchanges.forget(sheet.id)
            elif is_taken and not are_identical(sheet, known.sheet):
                writes.append(Stored(sheet, known.revision))
            elif not is_taken and decision is Decision.KEEP_BOTH:
                renamed[sheet.id] = new_id()
                writes.append(Stored(replace(sheet, id=renamed[sheet.id]), 0))
            if (is_taken or arrival.is_new) and arrival.lineage and sheet.id not in undecided:
                library.exchanges.receive(arrival.sheet, arrival.lineage, when)
            reports.append(_report(arrival, sheet, decision))
        for key in sorted(merged.keys() - {arrival.sheet.id for arrival in found}):
            if (other := library.sheets.get(key)) and other.sheet != merged[key]:
                writes.append(Stored(merged[key], other.revision))
                reports.append(_report(Arrival(merged[key], (), other), merged[key], decision))
        for index, write in enumerate(writes):
            if isinstance(zoid := write.sheet, Zoid) and zoid.pilot_id in renamed:
                writes[index] = replace(write, sheet=replace(zoid, pilot_id=renamed[zoid.pilot_id]))
        library.sheets.save_all(writes, Cause.IMPORTED, when)
    return reports


def _report(arrival: Arrival, sheet: Sheet, decision: Decision) -> str:
    words = {"kind": say(f"kind.{sheet.kind}"), "name": sheet.name}
    if arrival.known is None or arrival.is_new or not arrival.changed:
        return say("imported.added" if arrival.is_new else "imported.unchanged", **words)
    old = arrival.known.sheet
    if decision is Decision.REPLACE and old.name != sheet.name:
        return say("imported.renamed", old=old.name, **words)
    if decision is not Decision.MERGE:
        return say(f"imported.{decision}", **words)
    if old == sheet:
        return say("imported.older", **words)
    rows = [f"  {line}" for line in differences(old, sheet) if line.startswith(say("field.ledger"))]
    changes = listing(phrase.rstrip(".。") for phrase in summary(old, sheet))
    return "\n".join([say("imported.merge", changes=changes, **words), *rows])
