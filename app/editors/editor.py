"""What the editors share: checking as one types, drafts, and saving."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from app.commands import Command
from app.drawing import between, flowed
from app.editors.drafts import Draft, keep_draft
from app.editors.lines import FieldLine, FieldRows, Raw, ScrollingForm, entry, is_remove_button
from app.screen import BaseScreen
from app.widgets.canvas import Canvas
from app.widgets.choosers import Chooser
from app.widgets.dialogs import Ask
from app.widgets.notice import NoticeScreen
from sheets.files.reading import Reader
from sheets.files.sheet_reader import read_sheet, sheet_reader
from sheets.files.writing import plain
from sheets.kinds import Sheet
from sheets.problems import Problem, UserError
from sheets.store.sheet_store import Stored
from sheets.store.soundness import ConflictError
from sheets.wording import say

_DRAFT_DELAY = 0.4
_MOST_DERIVED = 4


def heading(key: str) -> Static:
    return Static(say(key), classes="heading")


def number_grid(
    raw: Raw, keys: Sequence[str], across: int = 3, label_width: int = 17
) -> Iterator[FieldLine]:
    for start in range(0, len(keys), across):
        yield FieldLine(*(entry(raw, key, 5, label_width) for key in keys[start : start + across]))


class Editor(NoticeScreen):
    """Dismisses with the sheet's id once it is saved."""

    INTRO = "intro.editor"
    AUTO_FOCUS = "Input"
    HELP_KEYS = "f1,ctrl+p"

    def commands(self) -> Sequence[Command]:
        return (
            Command("ctrl+s", "save", self.action_save),
            Command("escape", "close_editor", self.action_close_editor),
            Command("ctrl+r", "discard", self.action_discard),
            Command("enter", "next_field", self.action_next_field),
        )

    def __init__(self, stored: Stored, draft: Draft | None = None) -> None:
        super().__init__()
        self.sheet: Sheet = stored.sheet
        self._revision = draft.revision if draft else stored.revision
        self.raw: dict[str, Any] = draft.raw if draft else self.raw_of(stored.sheet)
        self._pristine: dict[str, Any] | None = {} if draft else None
        self.problems: list[Problem] = []
        self._timer: Timer | None = None
        self._settled = False
        self._unkept = False
        self._save_tried = False
        self._derived_height = 0

    def raw_of(self, sheet: Sheet) -> dict[str, Any]:
        raw: dict[str, Any] = plain(sheet)
        return raw

    def form(self) -> Iterator[Widget]:
        raise NotImplementedError

    def derived(self) -> list[tuple[str, str]]:
        """Labelled numbers that follow from the sheet as it is typed."""
        raise NotImplementedError

    def read(self, reader: Reader, raw: Raw) -> Any:
        return read_sheet(reader, raw)

    def compose(self) -> ComposeResult:
        # Cached, because a query would walk the form's hundreds of widgets at every key.
        self._banner = Canvas(self._paint_banner, id="banner")
        self._derived = Canvas(self._paint_derived, id="derived")
        form = list(self.form())
        self._lines = [widget for widget in form if isinstance(widget, FieldLine)]
        self.lists = {widget.key: widget for widget in form if isinstance(widget, FieldRows)}
        yield self._banner
        fields = ScrollingForm(*form, id="form", can_focus=False, classes="panel")
        fields.border_title = say(f"kind.{self.sheet.kind}").capitalize()
        yield fields
        yield self.notice_line()
        yield self._derived
        yield self.key_bar()

    def on_mount(self) -> None:
        self.check()
        if self._pristine is None:
            self._pristine = self.raw
        else:
            self.tell(say("ui.draft_restored"))

    def on_screen_resume(self, event: events.ScreenResume) -> None:  # type: ignore[override]
        event.refresh_styles = False  # The styles are current, and restyling is slow.

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:  # Opening sends a resize with the size unchanged.
            super()._screen_resized(size)

    def on_resize(self) -> None:
        self._show_totals()

    def _show_totals(self) -> None:
        lines = self._paint_derived(self.app.size.width, _MOST_DERIVED)
        if len(lines) != self._derived_height:
            self._derived.styles.height = self._derived_height = len(lines)
        self._derived.repaint()
        self._banner.repaint()

    def reword(self) -> None:
        self.call_next(self._rebuild)

    async def _rebuild(self) -> None:
        self._derived_height = 0
        await self.recompose()
        self.check()
        self.query(Input).first().focus()

    def _paint_banner(self, width: int, height: int) -> list[Text]:
        errors = sum(not problem.warning for problem in self.problems)
        warnings = len(self.problems) - errors
        status = Text.assemble(
            " ",
            (say("ui.error_count", count=errors) + "  " if errors else "", self.palette.bad),
            (
                say("ui.warning_count", count=warnings) + "  " if warnings else "",
                self.palette.warning,
            ),
            (say("ui.unsaved") + " " if self._changed else "", self.palette.muted),
        )
        kind = say(f"ui.{'edit' if self._revision else 'new'}_{self.sheet.kind}")
        title = Text.assemble((f" {kind}  ", self.palette.title), self.sheet.name)
        return [between(title, status, width)]

    def _paint_derived(self, width: int, height: int) -> list[Text]:
        pieces = [
            Text.assemble((f"{label} ", self.palette.title), value)
            if label
            else Text(value, self.palette.muted)
            for label, value in self.derived()
        ]
        return [Text.assemble(" ", line) for line in flowed(pieces, width - 2, height, gap=3)]

    @property
    def _changed(self) -> bool:
        return self._pristine is not None and self.raw != self._pristine

    def check(self) -> None:
        values = {key: value for line in self._lines for key, value in line.values().items()}
        self.raw = {
            **self.raw,
            **values,
            **{key: rows.values() for key, rows in self.lists.items()},
        }
        reader = sheet_reader(blank_is_default=False)
        self.sheet = self.read(reader, self.raw)
        # A blank form shows no error for its missing name.
        begun = self._changed or self._save_tried
        self.problems = [p for p in reader.problems if begun or p.code != "required"]
        holders: list[FieldLine | FieldRows] = [*self._lines, *self.lists.values()]
        for holder in holders:
            holder.show(self.problems, self.palette)
        self._show_totals()

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Chooser.Changed)
    @on(FieldRows.Changed)
    def changed(self) -> None:
        # Every Input reports its first value too. One check serves all that are queued.
        if not self._unkept:
            self._unkept = True
            self.call_later(self._check_and_keep)

    def _check_and_keep(self) -> None:
        self._unkept = False
        before = self.raw
        self.check()
        if self.raw != before:
            if self._timer:
                self._timer.stop()
            self._timer = self.set_timer(_DRAFT_DELAY, self._keep_quietly)

    def _keep(self) -> None:
        if not self._settled:
            draft = Draft(self.raw, self._revision) if self._changed else None
            keep_draft(self.library.settings, self.raw["id"], draft)

    def _keep_quietly(self) -> None:
        """Store the draft, ignoring a failed write. Saving and closing report that instead."""
        with suppress(UserError):
            self._keep()

    def on_unmount(self) -> None:
        self._keep_quietly()

    @on(Input.Submitted)
    def action_next_field(self) -> None:
        """Enter skips the Remove button, so that stepping through a row never deletes it."""
        if is_remove_button(self.focus_next()):
            self.focus_next()

    def on_key(self, event: events.Key) -> None:
        """Up and down go to the nearest control on the line above or below."""
        focused = self.focused
        if event.key not in ("up", "down") or focused is None:
            return
        if isinstance(focused, TextArea) and not (
            focused.cursor_at_first_line if event.key == "up" else focused.cursor_at_last_line
        ):
            return
        event.stop()
        chain = self.focus_chain
        index = chain.index(focused)
        beyond = chain[index + 1 :] if event.key == "down" else chain[:index][::-1]
        others = [widget for widget in beyond if widget.parent is not focused.parent]
        line = [widget for widget in others if widget.parent is others[0].parent]
        if line:
            min(
                line, key=lambda widget: abs(widget.virtual_region.x - focused.virtual_region.x)
            ).focus()

    def action_save(self) -> None:
        self._save_tried = True
        self.check()
        if any(not problem.warning for problem in self.problems):
            self.tell(say("ui.mend_errors"), error=True)
            for control in self.query(".wrong").results():
                control.focus()
                if isinstance(control, Input):
                    control.select_all()
                break
            return
        self._store(self.sheet, self._revision)

    def _store(self, sheet: Sheet, revision: int) -> None:
        with self.reporting():
            try:
                saved = self.library.sheets.save(sheet, revision)
            except ConflictError as error:
                self.app.push_screen(
                    Ask(str(error), ["cancel", "save_copy", "overwrite"]), self._settle_conflict
                )
                return
            self._tell_opener(say("ui.sheet_saved", name=saved.sheet.name))
            self._leave(saved.sheet.id)

    def _tell_opener(self, message: str) -> None:
        if isinstance(opener := self.app.screen_stack[-2], BaseScreen):
            opener.tell(message)

    def _settle_conflict(self, answer: str | None) -> None:
        if answer == "save_copy":
            self._store(replace(self.sheet, id=""), 0)
        elif answer == "overwrite":
            present = self.library.sheets.get(self.sheet.id)
            self._store(self.sheet, present.revision if present else 0)

    def _leave(self, sheet_id: str | None) -> None:
        with suppress(UserError):
            keep_draft(self.library.settings, self.raw["id"], None)
        self._settled = True
        self.dismiss(sheet_id)

    def action_close_editor(self) -> None:
        self.check()
        with self.reporting():
            self._keep()
            if self._changed:
                self._tell_opener(say("ui.draft_kept" if self._revision else "ui.new_draft_kept"))
            self._settled = True
            self.dismiss(None)

    def action_discard(self) -> None:
        def decide(answer: str | None) -> None:
            if answer == "discard":
                self._leave(None)

        if self._changed:
            self.app.push_screen(Ask(say("ui.discard_question"), ["cancel", "discard"]), decide)
        else:
            self._leave(None)
