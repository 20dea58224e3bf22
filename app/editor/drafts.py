"""Unsaved editor contents, kept across restarts. Each window writes only a draft of its own."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from app.editor.raw import as_typed, raw_of, read_raw, without_blank_rows
from sheets.games import with_condition
from sheets.ids import new_id
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.merging import Copies, merge_all
from sheets.store.sheet_store import Stored

_PREFIX = "draft:"


@dataclass(frozen=True)
class Draft:
    raw: dict[str, Any]
    revision: int
    """The revision of the stored sheet that the draft began from; 0 for a new sheet."""
    written: float = 0
    key: str = field(default="", compare=False)

    @property
    def sheet_id(self) -> str:
        return str(self.raw.get("id", self.key))


def _draft(key: str, data: dict[str, Any]) -> Draft:
    return Draft(data["raw"], data["revision"], data.get("written", 0), key)


def resumed(library: Library, stored: Stored, draft: Draft) -> tuple[Sheet, Draft]:
    """The draft with what has been stored since, where that merges cleanly; and its base."""
    base = library.versions.at(draft.sheet_id, draft.revision) if draft.revision else None
    if base is None:
        return stored.sheet, draft
    edited, problems = read_raw(without_blank_rows(as_typed(draft.raw)))
    if all(problem.warning for problem in problems):
        merged = merge_all([Copies(base, stored.sheet, with_condition(edited, base.condition))])
        if not merged.conflicts:
            return stored.sheet, replace(
                draft, raw=raw_of(merged.sheets[0]), revision=stored.revision
            )
    return base, draft


def drafts(library: Library) -> list[Draft]:
    """The stored drafts, latest first."""
    found = library.settings.starting_with(_PREFIX).items()
    return sorted((_draft(key, data) for key, data in found), key=lambda d: -d.written)


def drop_drafts(library: Library, sheet_id: str) -> None:
    for draft in drafts(library):
        if draft.sheet_id == sheet_id:
            library.settings.set(_PREFIX + draft.key, None)


class DraftKeeper:
    def __init__(self, library: Library, resumed: Draft | None) -> None:
        self._library, self._resumed, self._key = library, resumed, new_id()

    def keep(self, draft: Draft | None) -> None:
        """Store the draft, and delete the resumed one unless another window has changed that."""
        with self._library.database.writing():
            data = draft and asdict(replace(draft, written=time.time()))
            self._library.settings.set(_PREFIX + self._key, data)
            if old := self._resumed:
                stored = self._library.settings.get(_PREFIX + old.key)
                if stored and _draft(old.key, stored) == old:
                    self._library.settings.set(_PREFIX + old.key, None)
