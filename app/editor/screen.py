"""The editor of any sheet: its keys, its draft, and saving."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text

from app.editor.controls import ControlKind
from app.editor.derived import points_left
from app.editor.drafts import Draft, DraftKeeper, resumed
from app.editor.editing import Editing
from app.editor.raw import TYPED_OVER, raw_of, without_blank_rows
from app.editor.suggestions import Suggestion, suggestion
from app.editor.typing_into import choose, toggle, type_into
from app.editor.view import EditorView
from app.ui.commands import REMOVE, Command, KeyHint
from app.ui.drawing import between
from app.ui.prompts.base import Key
from app.ui.prompts.conflicts import settling
from app.ui.screen import BaseScreen
from app.ui.spots import neighbour
from app.ui.steps import steps
from app.ui.widgets.dialogs import Ask, Picker, PickerRow
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid
from sheets.campaign.changes import Choices, write_changes
from sheets.campaign.ledger import with_gear_paid_for
from sheets.games import with_condition
from sheets.kinds import Sheet
from sheets.library import Library, listed_note
from sheets.problems import Place, Problem, UserError
from sheets.record.sections import Section
from sheets.store.sheet_store import Stored
from sheets.store.versions import Cause
from sheets.wording import say

_MOST_PILOTS = 100
_ROW_COMMANDS = ("add_row", "copy_row", "delete_row", "row_up")


class Editor(EditorView):
    """Dismisses with the sheet's id once it is saved."""

    INTRO = "intro.editor"
    WHEEL_STEPS = True
    HELP_KEYS = "ctrl+l,f1,ctrl+p,question_mark"

    def commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        return (
            Command("ctrl+s", "next_step" if self._step_name else "save", self.action_save),
            Command("escape", "close_editor", self.action_close),
            Command(
                "pagedown",
                "next_section",
                partial(self.cursor.turn_page, 1, back_to_its_place=True),
            ),
            hidden(
                "pageup",
                "previous_section",
                partial(self.cursor.turn_page, -1, back_to_its_place=True),
            ),
            Command(
                "ctrl+z,u", "undo", partial(self._step, self.editing.undo, "live.nothing_to_undo")
            ),
            Command(
                "ctrl+y,r", "redo", partial(self._step, self.editing.redo, "live.nothing_to_redo")
            ),
            Command("ctrl+r", "discard", self.action_discard),
            hidden("ctrl+t", "take_formulas", self.action_take_formulas),
            hidden("a", "add_row", self.action_add_row),
            hidden("c", "copy_row", self.action_copy_row),
            hidden(REMOVE, "delete_row", self.action_delete_row),
            hidden("K,shift+up", "row_up", partial(self.action_move_row, -1)),
            hidden("J,shift+down", "row_down", partial(self.action_move_row, 1)),
        )

    def __init__(
        self, library: Library, stored: Stored, draft: Draft | None = None, step: str = ""
    ) -> None:
        self._pristine, self._step_name = raw_of(stored.sheet), step
        if isinstance(stored.sheet, Zoid) and not stored.sheet.name:
            self._pristine[TYPED_OVER] = []
        fresh = stored.sheet, Draft(self._pristine, stored.revision)
        self._base, self._began = resumed(library, stored, draft) if draft else fresh
        super().__init__(Editing(library, self._began.raw))
        self._keeper, self._kept = DraftKeeper(library, draft), self.editing.raw
        from_nothing = not stored.sheet.name
        self._stock = stored.sheet if isinstance(stored.sheet, Zoid) and not from_nothing else None
        self.size_flown = (
            library.size_flown_by(self._base) if isinstance(self._base, Pilot) else None
        )
        self._resumed, self._save_tried = draft is not None, False

    def on_mount(self) -> None:
        self._find_pilot()
        if self._resumed:
            self.tell(say("ui.draft_restored"))

    def _find_pilot(self) -> None:
        sheet = self.editing.sheet
        self.pilot = self.library.usual_pilot(sheet) if isinstance(sheet, Zoid) else None

    @property
    def _changed(self) -> bool:
        return without_blank_rows(self.editing.raw) != self._pristine

    @property
    def problems(self) -> Sequence[Problem]:
        """The problems to show. A required field that is still being typed is not one yet."""

        def is_due(problem: Problem) -> bool:
            typing_there = problem.place == self.cursor.place or not self._changed
            return self._save_tried or problem.code != "required" or not typing_there

        return list(filter(is_due, self.editing.problems))

    @property
    def sheet_to_save(self) -> Sheet:
        sheet = with_condition(self.editing.sheet, self._base.condition)
        if isinstance(sheet, Pilot) and isinstance(self._base, Pilot):
            return with_gear_paid_for(self._base, sheet, self.editing.rules)
        return sheet

    def offer(self) -> str:
        on_its_page = self.cursor.page == self.cursor.pages[0]
        offered = suggestion(self.editing, self._stock) if on_its_page else None
        usual = say("edit.follows") if TYPED_OVER in self.editing.raw and on_its_page else ""
        return say("edit.formulas_give", values=offered.text) if offered else usual

    def action_take_formulas(self) -> None:
        def take(offered: Suggestion) -> None:
            self.editing.change(offered.applied(self.editing.raw), self.cursor.place)
            self.cursor.go_to(self.cursor.place)
            self._settle()

        if offered := suggestion(self.editing, self._stock):
            take(offered)
        elif outright := suggestion(self.editing, None):
            question = say("edit.formulas_question", values=outright.text)
            self._ask(question, {"replace": partial(take, outright)})
        else:
            raise UserError("formulas_agree")

    def paint_banner(self, width: int) -> Text:
        problems, palette = self.problems, self.palette
        errors = sum(not problem.warning for problem in problems)
        warnings = len(problems) - errors
        status = Text.assemble(
            (f" {say('ui.error_count', count=errors)} " if errors else "", palette.bad),
            (f" {say('ui.warning_count', count=warnings)} " if warnings else "", palette.warning),
            (
                f" {say('ui.unsaved')} " if self._changed and not self._step_name else "",
                palette.muted,
            ),
            points_left(self.editing, self.pilot, self.size_flown, palette),
        )
        kind = say(f"ui.{'edit' if self._began.revision else 'new'}_{self.editing.kind}")
        title = Text.assemble((f" {kind}  ", palette.title), self.editing.sheet.name)
        return between(steps(self._step_name, palette) if self._step_name else title, status, width)

    def bar_hints(self) -> Sequence[KeyHint]:
        save, close, *others = super().bar_hints()
        if self.cursor.key is None:
            rows = [command for command in self.own_commands if command.name in _ROW_COMMANDS]
            return [save, KeyHint("enter", "edit"), *rows, *others[:2], close, *others[2:]]
        close = close if self.cursor.row is None else KeyHint("escape", "close_row")
        return [save, close, *others]

    # Every input handler ends by saving the draft, so that nothing typed can be lost.

    def press(self, key: Key) -> None:
        self.message = None
        if not (type_into(self.editing, self.cursor, key) or self._moves(key)):
            super().press(key)
        self._settle()

    def clicked(self, kind: str, what: str) -> None:
        commands = (c for c in (*self.own_commands, *self.common_commands) if c.key == what)
        if kind == "key" and what != "escape" and (command := next(commands, None)):
            self.run_command(command)  # Sent as a key, it would be typed into the field.
        else:
            super().clicked(kind, what)
        self._settle()

    def run_command(self, command: Command | None) -> None:
        super().run_command(command)
        self._settle()

    def _settle(self) -> None:
        if self.cursor.key is None or self.cursor.row is None:
            before = self.editing.raw
            self.editing.drop_blank_rows()
            if self.editing.raw is not before:
                self.cursor.go_to(self.cursor.place)
        self.save_draft()
        self.repaint()

    def save_draft(self) -> str:
        if self.editing.raw is not self._kept:
            try:
                self._keeper.keep(
                    replace(self._began, raw=self.editing.raw) if self._changed else None
                )
                self._kept, self.warning = self.editing.raw, ""
            except UserError as error:
                self.warning = say("edit.unkept", cause=error)
        return self.warning if self._changed else ""

    def _moves(self, key: Key) -> bool:
        cursor, control = self.cursor, self.cursor.control
        if (
            control
            and control.way is ControlKind.PILOT
            and (key.name == "enter" or (key.text and key.name != "question_mark"))
        ):
            self._pick_pilot(key.text.strip())
        elif key.name == "enter" and control is None and cursor.row is not None:
            cursor.go_to_field(cursor.fields[cursor.place[0] == "profile"])
        elif key.name in ("enter", "tab", "shift+tab"):
            cursor.step(-1 if key.name == "shift+tab" else 1)
        elif key.name in ("up", "down"):
            self._step_a_line(key.name)
        elif key.name in ("left", "right") and control is None:
            cursor.turn_page(1 if key.name == "right" else -1)
        elif key.name in ("home", "end") and control is None:
            cursor.go_to(
                (cursor.place[0], len(self.editing.raw[str(cursor.place[0])]) * (key.name == "end"))
            )
        elif key.name == "escape" and control and cursor.row is not None:
            cursor.go_to(cursor.place[:2])
        else:
            return False
        return True

    def _step_a_line(self, arrow: str) -> None:
        cursor, step = self.cursor, 1 if arrow == "down" else -1
        if cursor.key in self.places and (other := neighbour(self.places, cursor.key or "", arrow)):
            cursor.go_to_field(other)
        elif cursor.page.table:
            cursor.step_row(step)
        else:
            cursor.turn_page(step, to_its_end=step < 0)

    def clicked_on(self, kind: str, what: str) -> None:
        cursor, (number, _, key) = self.cursor, what.partition(":")
        if kind == "page":
            cursor.go_to((what,))
        elif kind == "add":
            self.action_add_row()
        elif kind == "cell" and cursor.page.table:
            opens = cursor.key is not None or cursor.row == int(number)
            cursor.go_to((cursor.place[0], int(number), *([key] if opens else [])))
        elif kind == "caret" and cursor.editor:
            cursor.editor.caret = min(int(what), len(cursor.editor.text))
        elif kind == "spot" and number in ("armor", "core") and key:
            cursor.go_to(("parts", int(key), number))
        elif kind in ("spot", "tick") and (key or what) in cursor.fields:
            self._click_field(key or what, int(number) if kind == "tick" else None)

    def _click_field(self, key: str, tick: int | None) -> None:
        was_here = self.cursor.key == key
        self.cursor.go_to_field(key)
        if (control := self.cursor.control) is None:
            return
        if tick is not None:
            toggle(self.editing, self.cursor, control, tick)
        elif control.way is ControlKind.CHOICE and was_here:
            choose(self.editing, self.cursor, control, 1)
        elif control.way is ControlKind.PILOT:
            self._pick_pilot("")

    def _pick_pilot(self, typed: str) -> None:
        def pilots(query: str) -> list[PickerRow[str]]:
            found = self.library.search(query, Pilot.kind, _MOST_PILOTS)
            offers = [PickerRow(row.id, row.name, listed_note(row)) for row in found]
            return offers if query else [*offers, PickerRow("", say("word.none"))]

        def take(pilot_id: str | None) -> None:
            if pilot_id is not None:
                pilot = self.library.get(pilot_id)
                chosen = {"pilot": pilot.name if pilot else "", "pilot_id": pilot_id}
                self.editing.change({**self.editing.raw, **chosen}, ("pilot",))
                self._find_pilot()
                self.cursor.step(1)
                self._settle()

        self.app.push_screen(Picker(say("field.pilot"), pilots, typed=typed), take)

    def _step(self, step: Callable[[], Place | None], if_none: str) -> None:
        if (place := step()) is None:
            self.tell(say(if_none))
            return
        self.cursor.go_to(place)
        self._find_pilot()

    def _table(self) -> Section:
        if (table := self.cursor.page.table) is None:
            raise UserError("not_in_a_table")
        return table

    def _row(self) -> tuple[Section, int]:
        if self.cursor.row is None:
            raise UserError("not_in_a_table")
        return self._table(), self.cursor.row

    def action_add_row(self) -> None:
        table = self._table()
        at = len(self.editing.raw[table.name])
        self.editing.add_row(table, at)
        self.cursor.go_to((table.name, at, table.columns[0]))

    def action_copy_row(self) -> None:
        table, row = self._row()
        self.editing.copy_row(table, row)
        self.cursor.go_to((table.name, row + 1, table.columns[0]))

    def action_delete_row(self) -> None:
        table, row = self._row()
        name = self.editing.row_name(table, row)
        self.editing.delete_row(table, row)
        self.cursor.go_to((table.name, row))
        self.tell(say("edit.deleted", name=name))

    def action_move_row(self, step: int) -> None:
        table, row = self._row()
        if 0 <= row + step < len(self.editing.raw[table.name]):
            self.editing.move_row(table, row, row + step)
            self.cursor.go_to((table.name, row + step, *self.cursor.place[2:]))

    def action_save(self) -> None:
        self._save_tried = True
        self.editing.drop_blank_rows()
        self.cursor.go_to(self.cursor.place)
        if errors := [problem for problem in self.editing.problems if not problem.warning]:
            self.cursor.go_to(errors[0].place)
            self.tell(say("ui.mend_errors"), error=True)
            return
        sheet = self.sheet_to_save

        def store(choices: Choices) -> None:
            with self.library.database.writing():
                if self.library.sheets.get(sheet.id) is None:
                    # It is new, or was deleted meanwhile and comes back from the bin.
                    binned = self.library.sheets.latest(sheet.id)
                    self.library.sheets.save(binned.sheet if binned else sheet)
                write_changes(
                    self.library, [replace(self._base, id=sheet.id)], [sheet], Cause.EDITED, choices
                )

        def stored() -> None:
            self._drop_draft()
            self._leave(sheet.id, say("ui.sheet_saved", name=sheet.name))

        settling(self, ("merge.stored", "merge.edited"), store, stored)

    def _ask(self, question: str, ways: dict[str, Callable[[], None]]) -> None:
        def decide(answer: str | None) -> None:
            with self.reporting():
                if answer in ways:
                    ways[answer]()

        self.app.push_screen(Ask(question, ["cancel", *ways]), decide)

    def _drop_draft(self) -> None:
        with suppress(UserError):
            self._keeper.keep(None)

    def _leave(self, sheet_id: str | None, message: str = "") -> None:
        self._kept = self.editing.raw
        if message and isinstance(opener := self.app.screen_stack[-2], BaseScreen):
            opener.tell(message)
        self.dismiss(sheet_id)

    def action_close(self) -> None:
        if cause := self.save_draft():
            self._ask(cause, {"discard": partial(self._leave, None)})
        else:
            kept = "ui.draft_kept" if self._began.revision else "ui.new_draft_kept"
            self._leave(None, say(kept) if self._changed else "")

    def action_discard(self) -> None:
        def discard() -> None:
            if self._resumed or self._changed:
                self._drop_draft()
            self._leave(None)

        self._ask(say("ui.discard_question"), {"discard": discard}) if self._changed else discard()
