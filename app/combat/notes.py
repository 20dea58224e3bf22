"""The form of a note. What is typed is kept as a draft until it is logged or given up."""

from contextlib import suppress
from typing import Any

from app.ui.prompts.form import Form
from rules.notes import Note
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.problems import UserError
from sheets.wording import say


def _draft_key(play: Controller[Any]) -> str:
    return f"note_draft:{play.header.id}"


def has_draft(play: Controller[Any]) -> bool:
    return bool(play.library.settings.get(_draft_key(play)))


class NoteForm(Form[Note]):
    def __init__(self, play: Controller[Any]) -> None:
        self._play = play
        draft = play.library.settings.get(_draft_key(play))
        super().__init__(say("about.note"), self._ask, self._log, draft, lambda: self._keep(None))
        self.on_edit = lambda: self._keep(self.entered if self.entered.get("note") else None)
        self.keep_typing()

    @staticmethod
    def _ask(ask: Asker) -> Note:
        return Note(text=ask.text("note"), public=ask.yes("public"))

    def _keep(self, draft: dict[str, Any] | None) -> None:
        # Do not interrupt typing for a disk error. Logging the note will report it.
        with suppress(UserError):
            self._play.library.settings.set(_draft_key(self._play), draft)

    def _log(self, note: Note) -> None:
        self._play.submit(GM, [note])
        self._keep(None)
