"""Writing an ended battle's damage and pay to its sheets, and taking them off again on undo."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sqlmodel import Session, col, delete, select

from rules.zoids.pilot import LedgerEntry, Pilot
from rules.zoids.zoid import Zoid
from sheets.files.writing import plain
from sheets.games import originals, with_condition
from sheets.kinds import Sheet
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.sheet_store import SheetStore
from sheets.store.tables import AwardRow, WriteBackRow
from sheets.store.versions import Cause


def begin_writing_back(
    database: Database, battle_id: str, sheet_ids: Iterable[str], awards: Mapping[str, LedgerEntry]
) -> None:
    with database.writing() as session:
        for table in (WriteBackRow, AwardRow):
            session.exec(delete(table).where(col(table.battle_id) == battle_id))
        for stored in filter(None, map(SheetStore(database).get, sheet_ids)):
            left = plain(stored.sheet)
            row = {"battle_id": battle_id, "sheet_id": stored.sheet.id, "before": left["condition"]}
            session.add(WriteBackRow(**row, left=left))
        for key, entry in awards.items():
            session.add(
                AwardRow(battle_id=battle_id, sheet_id=key, entry=plain(entry), given=False)
            )


def _follow_awards(
    session: Session, sheets: SheetStore, battle_id: str, *, ended: bool
) -> list[str]:
    """Returns the names of the pilots whose row could not be taken back, having been edited."""
    left_alone = []
    for row in session.exec(select(AwardRow).where(AwardRow.battle_id == battle_id)).all():
        stored, entry = sheets.get(row.sheet_id), LedgerEntry(**row.entry)
        if row.given == ended or stored is None or not isinstance(pilot := stored.sheet, Pilot):
            continue
        ledger = [*pilot.ledger, entry] if ended else list(pilot.ledger)
        if entry not in ledger:
            left_alone.append(pilot.name)
            continue
        if not ended:
            del ledger[-1 - ledger[::-1].index(entry)]
        sheets.save(replace(pilot, ledger=tuple(ledger)), stored.revision, Cause.BATTLE)
        row.given = ended
    return left_alone


def _with_the_purchases_of(now: Sheet, then: Sheet) -> Sheet:
    """`then` with the purchases and sales of `now`, so that those never block an undo."""
    if isinstance(now, Pilot) and isinstance(then, Pilot):
        return replace(then, ledger=now.ledger)
    if isinstance(now, Zoid) and isinstance(then, Zoid):
        bought = replace(then, weapons=now.weapons, modifications=now.modifications)
        # A first purchase replaces a starter pilot with a copy, which changes `pilot_id`.
        return with_condition(replace(bought, pilot_id=now.pilot_id), then.condition)
    return then


def follow_battle(database: Database, battle_id: str, battle: Any) -> list[str]:
    with database.writing() as session:
        return _follow(session, SheetStore(database), battle_id, battle)


def _follow(session: Session, sheets: SheetStore, battle_id: str, battle: Any) -> list[str]:
    """Write an ended battle's damage to its sheets, or take it off if the ending was undone.

    A sheet that has been edited since is skipped. Returns the names of those skipped.
    """
    now, left_alone = originals(battle) if battle.ended else {}, []
    for row in session.exec(select(WriteBackRow).where(WriteBackRow.battle_id == battle_id)).all():
        if (stored := sheets.get(row.sheet_id)) is None:
            continue
        sheet = stored.sheet
        before = adapter(type(sheet.condition)).validate_python(row.before)
        wanted = with_condition(sheet, now[sheet.id].condition if sheet.id in now else before)
        if wanted == sheet:
            continue
        if _with_the_purchases_of(sheet, adapter(type(sheet)).validate_python(row.left)) != sheet:
            left_alone.append(sheet.name)
        else:
            sheets.save(wanted, stored.revision, Cause.BATTLE)
            row.left = plain(wanted)
    return list(
        dict.fromkeys(left_alone + _follow_awards(session, sheets, battle_id, ended=battle.ended))
    )
