"""Storing changes to sheets together, merged with whatever has been stored meanwhile."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.files.starters import is_starter, own_copy
from sheets.ids import are_identical, new_id
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.merging import Conflict, Copies, merge_all
from sheets.store.sheet_store import Stored
from sheets.store.soundness import ConflictError
from sheets.store.versions import Cause, Version

Choices = Mapping[str, bool]
"""By a conflict's key, whether to take the other side's value."""


class UnsettledError(ConflictError):
    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__("sheet_overtaken", name=conflicts[0].copies.mine.name)
        self.conflicts = conflicts


def merged_by(sheets: Sequence[Copies], choices: Choices) -> list[Sheet]:
    merged = merge_all(sheets, lambda conflict: choices.get(conflict.key, False))
    if any(conflict.key not in choices for conflict in merged.conflicts):
        raise UnsettledError(merged.conflicts)
    return merged.sheets


def with_own_copies(old: Sequence[Sheet], changed: Sequence[Sheet]) -> list[Sheet]:
    """A starter cannot be written on, so a change makes a copy. A zoid follows its pilot's."""
    crew = list(changed)
    for number in reversed(range(len(crew))):
        if (sheet := crew[number]) != old[number] and is_starter(sheet.id):
            crew[number] = sheet = replace(own_copy(sheet), id=new_id())
            if isinstance(sheet, Pilot) and isinstance(zoid := crew[0], Zoid):
                crew[0] = replace(zoid, pilot=sheet.name, pilot_id=sheet.id)
    return crew


def write_changes(
    library: Library,
    old: Sequence[Sheet],
    new: Sequence[Sheet],
    cause: Cause,
    choices: Choices | None = None,
) -> None:
    """A sheet whose id has changed is a new one."""
    with library.database.writing():
        added, stored, copies = list[Stored](), list[Stored](), []
        for before, after in zip(old, new, strict=True):
            if after.id != before.id:
                added.append(Stored(after, 0))
            elif present := library.sheets.get(after.id):
                stored.append(present)
                copies.append(Copies(before, present.sheet, after))
            elif after != before:
                raise ConflictError("sheet_gone")
        merged = zip(stored, merged_by(copies, choices or {}), strict=True)
        changed = [
            replace(own, sheet=sheet)
            for own, sheet in merged
            if not are_identical(sheet, own.sheet)
        ]
        library.sheets.save_all([*added, *changed], cause)


def change_at(library: Library, when: float) -> list[tuple[Sheet, Sheet]]:
    """Each sheet that changed at this moment, before and after."""
    pairs = []
    for version in library.versions.replaced_at(when):
        later = [own.sheet for own in library.versions.of(version.sheet.id) if own.until > when]
        if after := later[-1] if later else library.get(version.sheet.id):
            pairs.append((version.sheet, after))
    return pairs


def undo_change(library: Library, when: float, choices: Choices | None = None) -> None:
    """On every sheet that it touched, so that an item and its price go back together."""
    with library.database.writing():
        before, after = zip(*change_at(library, when), strict=True)
        write_changes(library, after, before, Cause.RESTORED, choices)
        for sheet in before:
            library.exchanges.forget(sheet.id, when, when)


def restore_version(library: Library, version: Version, revision: int) -> None:
    with library.database.writing():
        library.sheets.save(version.sheet, revision, Cause.RESTORED)
        library.exchanges.forget(version.sheet.id, version.until)
