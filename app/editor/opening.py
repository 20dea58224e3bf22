"""Opening an editor: on a stored sheet, a starter, a body plan or a draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from app.editor.drafts import Draft, drafts
from app.editor.screen import Editor
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Picker, PickerRow, filtered
from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import BODY_PLANS
from sheets.campaign.ledger import with_starting_money
from sheets.files.starters import body_plan, is_starter, own_copy, starters
from sheets.ids import new_id
from sheets.kinds import KINDS, Sheet
from sheets.problems import Place
from sheets.store.sheet_store import Stored
from sheets.wording import say

Saved = Callable[[str | None], None]


def _open(
    screen: BaseScreen, stored: Stored, draft: Draft | None, saved: Saved, at: Place = ("name",)
) -> None:
    editor = Editor(screen.library, stored, draft)
    editor.cursor.go_to(at)
    screen.app.push_screen(editor, saved)


def _open_copy(screen: BaseScreen, sheet: Sheet, saved: Saved, at: Place = ("name",)) -> None:
    if isinstance(sheet, Pilot):
        sheet = with_starting_money(sheet, screen.library.rules.current())
    _open(screen, Stored(replace(own_copy(sheet), id=new_id()), 0), None, saved, at)


def edit_sheet(screen: BaseScreen, sheet_id: str, saved: Saved, at: Place = ("name",)) -> None:
    """Open the sheet's editor, on its latest draft if it has any. A starter is edited as a copy."""
    if is_starter(sheet_id) and (starter := screen.library.get(sheet_id)):
        _open_copy(screen, starter, saved, at)
    elif stored := screen.library.sheets.get(sheet_id):
        own = (draft for draft in drafts(screen.library) if draft.sheet_id == sheet_id)
        _open(screen, stored, next(own, None), saved, at)


def new_sheet(screen: BaseScreen, saved: Saved) -> None:
    def copy(sheet: Sheet) -> Callable[[], None]:
        return partial(_open_copy, screen, sheet, saved)

    offers: list[PickerRow[Callable[[], None]]] = []
    for draft in drafts(screen.library):
        if screen.library.sheets.get(draft.sheet_id) is None:
            blank = Stored(KINDS[draft.raw["kind"]](""), 0)
            resume = partial(_open, screen, blank, replace(draft, revision=0), saved)
            offers.append(
                PickerRow(
                    resume,
                    draft.raw["name"] or say(f"kind.{blank.sheet.kind}"),
                    say("ui.unfinished"),
                )
            )
    offers.append(PickerRow(copy(Pilot("")), say("ui.blank_pilot")))
    for plan in map(body_plan, BODY_PLANS):
        offers.append(PickerRow(copy(replace(plan, name="")), say("ui.zoid_plan", plan=plan.name)))
    offers += [
        PickerRow(copy(s), s.name, f"{say(f'kind.{s.kind}')}, {say('ui.starter')}")
        for s in starters()
    ]
    offers.append(PickerRow(copy(Trooper("")), say("ui.blank_trooper")))
    screen.app.push_screen(
        Picker(say("ui.new_sheet"), filtered(offers)), lambda start: start and start()
    )
