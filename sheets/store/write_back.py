"""Writing an ended battle's damage to its sheets, and taking it off again on undo."""

from collections.abc import Iterable
from typing import Any

from sqlmodel import Session, col, delete, select

from sheets.battles.aftermath import originals, with_condition
from sheets.files.writing import plain
from sheets.store.codec import adapter
from sheets.store.sheet_store import read_sheet, write_sheet
from sheets.store.tables import WriteBackRow
from sheets.store.versions import Cause


def begin_writing_back(session: Session, battle_id: str, sheet_ids: Iterable[str]) -> None:
    session.exec(delete(WriteBackRow).where(col(WriteBackRow.battle_id) == battle_id))
    for stored in filter(None, (read_sheet(session, sheet_id) for sheet_id in sheet_ids)):
        left = plain(stored.sheet)
        row = {"battle_id": battle_id, "sheet_id": stored.sheet.id, "before": left["condition"]}
        session.add(WriteBackRow(**row, left=left))


def follow_battle(session: Session, battle_id: str, battle: Any) -> list[str]:
    """Write an ended battle's damage to its sheets, or take it off if the ending was undone.

    A sheet that has been edited since is skipped. Returns the names of those skipped.
    """
    now, left_alone = originals(battle) if battle.ended else {}, []
    for row in session.exec(select(WriteBackRow).where(WriteBackRow.battle_id == battle_id)).all():
        if (stored := read_sheet(session, row.sheet_id)) is None:
            continue
        sheet = stored.sheet
        before = adapter(type(sheet.condition)).validate_python(row.before)
        wanted = with_condition(sheet, now[sheet.id].condition if sheet.id in now else before)
        if wanted == sheet:
            continue
        if adapter(type(sheet)).validate_python(row.left) != sheet:
            left_alone.append(sheet.name)
        else:
            write_sheet(session, wanted, stored.revision, Cause.BATTLE)
            row.left = plain(wanted)
    return left_alone
