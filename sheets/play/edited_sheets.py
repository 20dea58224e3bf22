"""Noticing that a unit's stored sheet has been edited or marked since the battle took its copy."""

from dataclasses import replace
from typing import Any

from rules.zoids.pilot import Pilot
from rules.zoids.state import Battle
from rules.zoids.zoid import Zoid
from sheets.battles.session import Session
from sheets.files.starters import is_starter
from sheets.games import sheet_ids, sheets_brought, with_condition
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.wording import listing, say


def _stored(library: Library, battle: Any) -> dict[str, Sheet]:
    own = (library.sheets.get(key) for key in sheet_ids(battle) if not is_starter(key))
    return {found.sheet.id: found.sheet for found in own if found}


def edited_sheets(library: Library, session: Session[Any]) -> dict[str, list[str]]:
    """For each unit, the names of its sheets whose design is no longer the battle's."""
    battle = session.state
    stored = _stored(library, battle)

    def differs(copy: Sheet) -> bool:
        now: Any = stored.get(copy.id, copy)
        if isinstance(now, Zoid) and isinstance(battle, Battle):
            now = battle.rules.reading_of(now)
        if isinstance(now, Pilot) and isinstance(copy, Pilot):
            now = replace(now, ledger=copy.ledger)  # No rule of combat reads it.
        return bool(replace(now, condition=copy.condition) != copy)

    found = {u.id: [s for s in sheets_brought(u) if differs(s)] for u in battle.present}
    if any(found.values()):
        # GM corrections also make a copy differ, so check the set-up's copy too.
        began = session.store.setup(session.header).units.values()
        same = {s.id for unit in began for s in sheets_brought(unit) if not differs(s)}
        found = {key: [s for s in sheets if s.id not in same] for key, sheets in found.items()}
    return {key: [sheet.name for sheet in sheets] for key, sheets in found.items() if sheets}


def marked_sheets(library: Library, battle: Any) -> dict[str, list[str]]:
    """For each unit, the names of its sheets whose damage has changed outside this battle."""
    stored = {} if battle.ended else _stored(library, battle)

    def differs(copy: Sheet) -> bool:
        now = stored.get(copy.id)
        return now is not None and with_condition(now, copy.condition) != now

    found = {u.id: [s.name for s in sheets_brought(u) if differs(s)] for u in battle.present}
    return {key: names for key, names in found.items() if names}


SheetChanges = dict[str, dict[str, list[str]]]
"""The names of the changed sheets, by unit and then by the wording of the kind of change."""


def sheet_changes(library: Library, session: Session[Any]) -> SheetChanges:
    changes: SheetChanges = {}
    for key, found in (
        ("card.marked", marked_sheets(library, session.state)),
        ("card.edited", edited_sheets(library, session)),
    ):
        for unit_id, names in found.items():
            changes.setdefault(unit_id, {})[key] = names
    return changes


def change_notices(changes: SheetChanges) -> dict[str, str]:
    return {
        unit_id: say("word.space").join(say(key, names=listing(n)) for key, n in kinds.items())
        for unit_id, kinds in changes.items()
    }
