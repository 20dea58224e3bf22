"""The state stored beside a sheet in play: the situation, whose dice it uses, its last rolls."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sheets.library import Library
from sheets.play.live.seating import Situation
from sheets.play.view import Outcome
from sheets.store.codec import adapter

MOST_ROLLS = 20
_PREFIX = "sheet_notes:"


@dataclass(frozen=True)
class SheetNotes:
    situation: Situation = field(default_factory=Situation)
    real_dice: bool = False
    distance: int | None = None
    """The distance of the last shot, as the default for the next."""
    rolls: tuple[Mapping[str, Outcome], ...] = ()
    """The recent results, latest first, each worded in every language."""


def read_notes(library: Library, sheet_id: str) -> SheetNotes:
    stored = library.settings.get(_PREFIX + sheet_id)
    return adapter(SheetNotes).validate_python(stored) if stored else SheetNotes()


def write_notes(library: Library, sheet_id: str, notes: SheetNotes) -> None:
    data = None if notes == SheetNotes() else adapter(SheetNotes).dump_python(notes, mode="json")
    library.settings.set(_PREFIX + sheet_id, data)


def forget_situation(library: Library, sheet_id: str) -> None:
    notes = read_notes(library, sheet_id)
    if notes.situation != Situation():
        write_notes(library, sheet_id, replace(notes, situation=Situation()))
