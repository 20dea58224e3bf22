"""Opening an editor: on a stored sheet, a starter or a draft."""

from collections.abc import Callable
from dataclasses import replace

from app.editor.drafts import Draft, drafts
from app.editor.screen import Editor
from app.ui.screen import BaseScreen
from rules.zoids.pilot import Pilot
from sheets.campaign.ledger import with_starting_money
from sheets.files.starters import is_starter, own_copy
from sheets.ids import new_id
from sheets.kinds import Sheet
from sheets.problems import Place
from sheets.store.sheet_store import Stored

Saved = Callable[[str | None], None]


def open_editor(
    screen: BaseScreen,
    stored: Stored,
    draft: Draft | None,
    saved: Saved,
    at: Place = ("name",),
    step: str = "",
) -> None:
    editor = Editor(screen.library, stored, draft, step)
    editor.cursor.go_to(at)
    screen.app.push_screen(editor, saved)


def as_new(screen: BaseScreen, sheet: Sheet) -> Stored:
    if isinstance(sheet, Pilot):
        sheet = with_starting_money(sheet, screen.library.rules.current())
    return Stored(replace(own_copy(sheet), id=new_id()), 0)


def edit_sheet(screen: BaseScreen, sheet_id: str, saved: Saved, at: Place = ("name",)) -> None:
    """Open the sheet's editor, on its latest draft if it has any. A starter is edited as a copy."""
    if is_starter(sheet_id) and (starter := screen.library.get(sheet_id)):
        open_editor(screen, as_new(screen, starter), None, saved, at)
    elif stored := screen.library.sheets.get(sheet_id):
        own = (draft for draft in drafts(screen.library) if draft.sheet_id == sheet_id)
        open_editor(screen, stored, next(own, None), saved, at)
