"""A unit's page, with what its stored sheets have gained since the battle took its copies."""

from dataclasses import replace
from typing import Any

from sheets.exports.pages import Page
from sheets.games import originals
from sheets.library import Library
from sheets.merging import merge, take_theirs
from sheets.store.battle_store import Header


def with_stored_sheets(library: Library, header: Header, battle: Any, page: Page) -> Page:
    """A battle's copies lack what was paid, bought and repaired since they joined it."""
    fought, write_back = originals(battle), library.battles.write_back(header)

    def merged(copy: Any) -> Any:
        if not (copy and copy.id in fought and (stored := library.sheets.get(copy.id))):
            return copy
        return merge(*write_back.damage(stored.sheet, fought[copy.id]), take_theirs)

    sheet, pilot, aboard = merged(page.sheet), merged(page.pilot), page.pilot
    if pilot and aboard:
        sheet = replace(sheet, pilot=pilot.name, pilot_id=pilot.id)
        aboard = replace(aboard, ledger=pilot.ledger, secret_notes=pilot.secret_notes)
    return replace(page, pilot=aboard, going_home=Page(sheet, pilot, page.with_pilot))
