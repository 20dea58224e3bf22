"""The form of a note. What is typed is kept as a draft until it is logged or given up."""

from typing import Any

from app.ui.prompts.kept_form import KeptForm
from rules.notes import Note
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.wording import say


def _draft_key(play: Controller[Any]) -> str:
    return f"note_draft:{play.header.id}"


def has_draft(play: Controller[Any]) -> bool:
    return bool(play.library.settings.get(_draft_key(play)))


class NoteForm(KeptForm[Note]):
    def __init__(self, play: Controller[Any]) -> None:
        super().__init__(
            play.library,
            _draft_key(play),
            say("about.note"),
            lambda ask: Note(text=ask.text("note"), public=ask.yes("public")),
            lambda note: play.submit(GM, [note]),
            outlasts_escape=False,
        )
