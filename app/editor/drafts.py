"""Unsaved editor contents, kept across restarts. Each window writes only a draft of its own."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sheets.library import Library
from sheets.store.sheet_store import new_id

_PREFIX = "draft:"


@dataclass(frozen=True)
class Draft:
    raw: dict[str, Any]
    revision: int
    """The revision of the stored sheet that the draft began from; 0 for a new sheet."""
    design: str = ""
    """A digest of that sheet without its damage, since marks alone are no conflict."""
    written: float = 0
    key: str = field(default="", compare=False)

    @property
    def sheet_id(self) -> str:
        return str(self.raw.get("id", self.key))


def drafts(library: Library) -> list[Draft]:
    """The stored drafts, latest first."""
    found = library.settings.starting_with(_PREFIX).items()
    return sorted((Draft(**{**data, "key": key}) for key, data in found), key=lambda d: -d.written)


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
            if resumed := self._resumed:
                stored = self._library.settings.get(_PREFIX + resumed.key)
                if stored and Draft(**stored) == resumed:
                    self._library.settings.set(_PREFIX + resumed.key, None)
