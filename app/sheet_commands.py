"""What can be done with a sheet, by the same keys on the roster, the sheet and the workshop.

Other screens are imported when they are opened, which takes a fifth off the start.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rich.text import Text

from app.ui.commands import Command
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Picker, PickerRow, Viewer, filtered
from rules.infinity.trooper import Trooper
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.campaign.changes import with_own_copies, write_changes
from sheets.exports.formats import FORMATS
from sheets.exports.pages import Options, page_of
from sheets.files.pictures import ENDINGS, read_picture
from sheets.kinds import Sheet
from sheets.play.live.view import crew_of
from sheets.problems import Place, UserError
from sheets.store.versions import Cause
from sheets.wording import say


@dataclass(frozen=True)
class SheetCommands:
    screen: BaseScreen
    sheet_id: Callable[[], str]
    come_back: Callable[[str | None], None]
    """Is given the sheet's id, which is a new one if a starter was changed."""
    chosen: Callable[[], list[str]] = list
    """The sheets to export or repair instead, if there are any."""

    def all(self, *in_bar: str, edit_at: Callable[[], Place] = lambda: ("name",)) -> list[Command]:
        commands = (
            ("y", "copy_card", self._copy_card),
            ("e", "edit", lambda: self._edit(self.sheet, edit_at())),
            ("R", "repair", self._repair),
            ("x", "export", self._export),
            ("g", "gear", partial(self.edit_pilots, "belongings")),
            ("L", "ledger", partial(self.edit_pilots, "ledger")),
            ("I", "picture", self._picture),
            ("h", "history", self._history),
        )
        return [Command(key, name, run, name in in_bar) for key, name, run in commands]

    @property
    def sheet(self) -> Sheet:
        if (sheet := self.screen.library.get(self.sheet_id())) is None:
            raise UserError("sheet_gone")
        return sheet

    def _edit(self, sheet: Sheet, at: Place) -> None:
        from app.editor.opening import edit_sheet

        is_own = sheet.id == self.sheet_id()
        edit_sheet(self.screen, sheet.id, lambda id: self.come_back(id if is_own else None), at)

    def edit_pilots(self, table: str) -> None:
        if not isinstance(pilot := crew_of(self.screen.library, self.sheet)[-1], Pilot):
            raise UserError("no_pilot", name=pilot.name)
        self._edit(pilot, (table, len(pilot.gear) + len(getattr(pilot, table))))

    def _repair(self) -> None:
        from app.upkeep import open_upkeep

        ids = self.chosen() or [self.sheet_id()]
        open_upkeep(self.screen, ids, closed=partial(self.come_back, None))

    def _export(self) -> None:
        from app.transfer.export import export_sheets

        library = self.screen.library
        sheets = list(filter(None, map(library.get, self.chosen()))) or [self.sheet]
        export_sheets(self.screen, [page_of(library, sheet) for sheet in sheets])

    def _copy_card(self) -> None:
        library = self.screen.library
        card = FORMATS["card"].content(
            [page_of(library, self.sheet)], Options(library.rules.current())
        )
        self.screen.app.copy_to_clipboard(card.decode())
        told = say("ui.card_copied", name=self.sheet.name)
        self.screen.app.push_screen(Viewer(Text(f"{told}\n\n{card.decode()}")))

    def _history(self) -> None:
        from app.sheet_history import history

        if (stored := self.screen.library.sheets.get(self.sheet_id())) is None:
            raise UserError("starter_has_no_history")
        history(self.screen, stored, partial(self.come_back, None))

    def _picture(self) -> None:
        from app.transfer.file_dialog import FileDialog

        screen, crew = self.screen, crew_of(self.screen.library, self.sheet)
        if isinstance(crew[0], Trooper):
            raise UserError("no_picture_for_troopers")

        def store(owner: Zoid | Pilot, picture: Callable[[], str]) -> None:
            with screen.reporting():
                changed = [replace(owner, picture=picture()) if s is owner else s for s in crew]
                new = with_own_copies(crew, changed)
                write_changes(screen.library, crew, new, Cause.EDITED)
                self.come_back(new[0].id)
                screen.tell(say("ui.picture_set", name=owner.name))

        def choose(owner: Zoid | Pilot, title: str) -> None:
            def take(file: Path | None) -> None:
                if file:
                    store(owner, partial(read_picture, file))

            screen.app.push_screen(FileDialog(title, ENDINGS), take)

        offers = list[PickerRow[Callable[[], None]]]()
        for owner in (own for own in crew if not isinstance(own, Trooper)):
            title = say(f"ui.picture_of_{owner.kind}", name=owner.name)
            offers.append(PickerRow(partial(choose, owner, title), title))
            if owner.picture:
                label = say("ui.remove_picture", name=owner.name)
                offers.append(PickerRow(partial(store, owner, str), label))
        if len(offers) == 1:
            offers[0].value()
        else:
            picker = Picker(say("about.picture"), filtered(offers))
            screen.app.push_screen(picker, lambda go_on: go_on and go_on())
