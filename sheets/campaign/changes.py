"""Saving changes to a sheet and its pilot together, unless either changed since it was shown."""

from collections.abc import Sequence
from dataclasses import replace

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.starters import is_starter, own_copy
from sheets.kinds import Sheet
from sheets.store.sheet_store import SheetStore, new_id
from sheets.store.soundness import ConflictError
from sheets.store.versions import Cause


def with_own_copies(old: Sequence[Sheet], changed: Sequence[Sheet]) -> list[Sheet]:
    """Replace changed starters, which are read-only, with copies. Relinks a zoid to its pilot."""
    crew = list(changed)
    for number in reversed(range(len(crew))):
        if (sheet := crew[number]) != old[number] and is_starter(sheet.id):
            crew[number] = sheet = replace(own_copy(sheet), id=new_id())
            if isinstance(sheet, Pilot) and isinstance(zoid := crew[0], Zoid):
                crew[0] = replace(zoid, pilot=sheet.name, pilot_id=sheet.id)
    return crew


def write_changes(
    sheets: SheetStore, old: Sequence[Sheet], new: Sequence[Sheet], cause: Cause
) -> None:
    for before, after in zip(old, new, strict=True):
        if after == before:
            continue
        stored = sheets.get(after.id)
        if after.id == before.id and (stored and stored.sheet) != before:
            raise ConflictError("sheet_overtaken", name=before.name)
        sheets.save(after, stored.revision if stored else 0, cause)
