"""Noticing that a unit's stored sheet has been edited since the battle took its copy."""

from dataclasses import replace
from typing import Any

from rules.zoids.state import Battle
from rules.zoids.zoid import Zoid
from sheets.battles.aftermath import sheet_ids, sheets_brought
from sheets.battles.session import Session
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.starters import is_starter


def edited_sheets(library: Library, session: Session[Any]) -> dict[str, list[str]]:
    """For each unit, the names of its sheets whose design is no longer the battle's."""
    battle = session.state
    own = (library.sheets.get(key) for key in sheet_ids(battle) if not is_starter(key))
    stored = {found.sheet.id: found.sheet for found in own if found}

    def differs(copy: Sheet) -> bool:
        now: Any = stored.get(copy.id, copy)
        if isinstance(now, Zoid) and isinstance(battle, Battle):
            now = battle.rules.reading_of(now)
        return bool(replace(now, condition=copy.condition) != copy)

    found = {u.id: [s for s in sheets_brought(u) if differs(s)] for u in battle.present}
    if any(found.values()):
        # The GM's changes by hand also make a copy differ, but not the copy that it began with.
        began = session.store.setup(session.header).units.values()
        same = {s.id for unit in began for s in sheets_brought(unit) if not differs(s)}
        found = {key: [s for s in sheets if s.id not in same] for key, sheets in found.items()}
    return {key: [sheet.name for sheet in sheets] for key, sheets in found.items() if sheets}
