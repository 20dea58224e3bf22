"""Bringing sheets into the library: which are new, which are known, and which have changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.frozen import replace
from rules.infinity.trooper import Trooper
from rules.zoids.pilot import LedgerEntry, Pilot
from rules.zoids.zoid import Condition, Zoid, fitted
from sheets.audience import keeping_secrets
from sheets.battles.differences import differences
from sheets.files.progress import counted
from sheets.files.starters import is_starter
from sheets.games import with_condition
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.store.sheet_store import SheetStore, Stored, new_id
from sheets.store.versions import Cause
from sheets.text import is_hand_numbered, unused
from sheets.wording import say


class Decision(StrEnum):
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"
    SKIP = "skip"
    DAMAGE_ONLY = "damage-only"


@dataclass(frozen=True)
class Arrival:
    """A sheet being imported, with its match in the library and what to do about it."""

    sheet: Sheet
    known: Stored | None = None
    """The stored sheet that it matches, if any."""
    decision: Decision | None = None

    @cached_property
    def changed(self) -> bool:
        return self.known is not None and self.known.sheet != self.sheet

    @property
    def with_its_damage(self) -> Sheet:
        """The stored sheet with only the file's damage, ammunition, spirit and new ledger rows."""
        known, condition = self.known.sheet if self.known else self.sheet, self.sheet.condition
        if isinstance(known, Zoid) and isinstance(self.sheet, Zoid):
            condition = _carried_over(self.sheet, known)
        if isinstance(known, Pilot) and isinstance(self.sheet, Pilot):
            known = replace(known, ledger=(*known.ledger, *_new_rows(known, self.sheet)))
        return with_condition(known, condition)

    @property
    def outcome(self) -> str:
        if self.known is None:
            return "added"
        return str(self.decision or Decision.SKIP) if self.changed else "unchanged"

    def report(self) -> str:
        kind = say(f"kind.{self.sheet.kind}")
        kept = (
            self.known.sheet if self.known and self.outcome == Decision.DAMAGE_ONLY else self.sheet
        )
        if self.known and self.outcome == Decision.REPLACE and self.known.sheet.name != kept.name:
            return say("imported.renamed", kind=kind, old=self.known.sheet.name, name=kept.name)
        return say(f"imported.{self.outcome}", kind=kind, name=kept.name)


def arrivals(store: SheetStore, sheets: Sequence[Sheet]) -> list[Arrival]:
    """Match a file's sheets with the stored ones: by id, or without one by kind and name."""
    matches: list[tuple[Sheet, Arrival]] = []
    seen: dict[tuple[str, ...], list[Sheet]] = {}
    for sheet in counted("comparing", _without_borrowed_ids(store, sheets)):
        twins = seen.setdefault((sheet.id,) if sheet.id else (sheet.kind, sheet.name), [])
        if sheet in twins:
            continue
        if twins and sheet.id:
            raise UserError("repeated_id", name=sheet.name, id=sheet.id)
        twins.append(sheet)
        matches.append((sheet, _match(store, sheet)))
    # A stored sheet matches only one in the file: the one with its id, or else an equal one.
    claimed = {a.sheet.id for sheet, a in matches if sheet.id or (a.known and not a.changed)}
    found = []
    for sheet, arrival in matches:
        is_another = not sheet.id and arrival.changed and arrival.sheet.id in claimed
        found.append(Arrival(sheet) if is_another else arrival)
        claimed.add(arrival.sheet.id)
    return found


def _without_borrowed_ids(store: SheetStore, sheets: Sequence[Sheet]) -> list[Sheet]:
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


def _match(store: SheetStore, sheet: Sheet) -> Arrival:
    if sheet.id:
        known = store.get(sheet.id)
        if known and known.sheet.kind != sheet.kind:
            raise UserError("repeated_id", name=sheet.name, id=sheet.id)
        return Arrival(keeping_secrets(known.sheet, sheet) if known else sheet, known)
    namesakes = filter(None, (store.get(s.id) for s in store.named(sheet.name, sheet.kind)))
    candidates = [
        Arrival(keeping_secrets(known.sheet, _with_ids_of(known.sheet, sheet)), known)
        for known in namesakes
    ]
    if len(candidates) < 2:
        return candidates[0] if candidates else Arrival(sheet)
    return min(candidates, key=lambda arrival: len(changes(arrival)) if arrival.changed else 0)


def _with_ids_of(known: Sheet, sheet: Sheet) -> Sheet:
    """Give an imported sheet the stored one's ids, and its damage if the import has none."""
    if isinstance(known, Trooper) and isinstance(sheet, Trooper):
        ids = _matched_ids(known.weapons, sheet.weapons)
        sheet = replace(sheet, weapons=tuple(replace(w, id=ids[w.id]) for w in sheet.weapons))
    if not (isinstance(known, Zoid) and isinstance(sheet, Zoid)):
        untouched = sheet.condition == type(sheet.condition)()
        condition: Any = known.condition if untouched else sheet.condition
        return replace(sheet, id=known.id, condition=condition)
    part_ids, weapon_ids = (
        _matched_ids(known.parts, sheet.parts),
        _matched_ids(known.weapons, sheet.weapons),
    )
    fitting_ids = _matched_ids(known.modifications, sheet.modifications)
    zoid = replace(
        sheet,
        id=known.id,
        pilot_id=sheet.pilot_id or (known.pilot_id if known.pilot == sheet.pilot else ""),
        parts=tuple(replace(part, id=part_ids[part.id]) for part in sheet.parts),
        weapons=tuple(replace(weapon, id=weapon_ids[weapon.id]) for weapon in sheet.weapons),
        modifications=tuple(replace(m, id=fitting_ids[m.id]) for m in sheet.modifications),
    )
    own = Condition(
        {part_ids[key]: damage for key, damage in sheet.condition.parts.items()},
        {weapon_ids[key]: wear for key, wear in sheet.condition.weapons.items()},
        sheet.condition.losses,
        {fitting_ids[key]: wear for key, wear in sheet.condition.modifications.items()},
    )
    return replace(zoid, condition=fitted(known.condition, zoid) if own == Condition() else own)


def _carried_over(source: Zoid, onto: Zoid) -> Condition:
    """The source's damage, on the parts and weapons with the same id, or else the same name."""

    def moved(entries: Mapping[str, Any], old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
        old_ids = {piece.id for piece in old}
        remade = {piece.name: piece.id for piece in new if piece.id not in old_ids}
        new_ids = {piece.id for piece in new}
        ids = {p.id: p.id if p.id in new_ids else remade.get(p.name, p.id) for p in old}
        return {ids[key]: entry for key, entry in entries.items()}

    return Condition(
        moved(source.condition.parts, source.parts, onto.parts),
        moved(source.condition.weapons, source.weapons, onto.weapons),
        source.condition.losses,
        moved(source.condition.modifications, source.modifications, onto.modifications),
    )


def _matched_ids(known: Sequence[Any], arriving: Sequence[Any]) -> dict[str, str]:
    unmatched, taken, ids = list(known), {piece.id for piece in known}, {}
    for piece in arriving:
        if namesake := next((other for other in unmatched if other.name == piece.name), None):
            unmatched.remove(namesake)
        ids[piece.id] = namesake.id if namesake else unused(piece.id, taken)
        taken.add(ids[piece.id])
    return ids


def store_arrivals(store: SheetStore, decided: Sequence[Arrival]) -> None:
    """Store the imports in one transaction. A changed sheet with no decision is skipped."""
    writes, renamed = [], {}
    for arrival in decided:
        sheet, known = arrival.sheet, arrival.known
        if known is None:
            writes.append(Stored(sheet, 0))
        elif arrival.outcome == Decision.REPLACE:
            writes.append(Stored(sheet, known.revision))
        elif arrival.outcome == Decision.DAMAGE_ONLY:
            writes.append(Stored(arrival.with_its_damage, known.revision))
        elif arrival.outcome == Decision.KEEP_BOTH:
            renamed[sheet.id] = new_id()
            writes.append(Stored(replace(sheet, id=renamed[sheet.id]), 0))
    for index, write in enumerate(writes):
        if isinstance(zoid := write.sheet, Zoid) and zoid.pilot_id in renamed:
            writes[index] = replace(write, sheet=replace(zoid, pilot_id=renamed[zoid.pilot_id]))
    store.save_all(writes, Cause.IMPORTED)


def _new_rows(known: Pilot, arrived: Pilot) -> list[LedgerEntry]:
    """The imported ledger rows that match no stored row, exactly or else by date and title."""
    unmatched, rest = list(known.ledger), list[LedgerEntry]()
    for entry in arrived.ledger:
        (unmatched.remove if entry in unmatched else rest.append)(entry)
    for edited in unmatched:
        if alike := [e for e in rest if (e.date, e.title) == (edited.date, edited.title)]:
            rest.remove(alike[0])
    return rest


def changes(arrival: Arrival) -> list[str]:
    return differences(arrival.known.sheet, arrival.sheet) if arrival.known else []
