"""The editor's pages, and where its cursor is: on a field, on a row, or on a field of a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from app.editor.controls import Control, ControlKind
from app.editor.editing import Editing
from app.ui.prompts.line_editor import LineEditor
from app.ui.prompts.prose_editor import ProseEditor
from sheets.problems import Place
from sheets.record.sections import SECTIONS, Section


@dataclass(frozen=True)
class EditorPage:
    """Sections of single fields share a page. A table or a passage has its own."""

    sections: tuple[Section, ...]

    @property
    def table(self) -> Section | None:
        return self.sections[0] if self.sections[0].columns else None

    @property
    def keys(self) -> list[str]:
        """The fields of the sheet that it edits."""
        return [key for section in self.sections for key in section.fields or (section.name,)]


def _pages(kind: str) -> list[EditorPage]:
    edited = (section for section in SECTIONS[kind] if section.fields or section.columns)
    runs = groupby(edited, lambda section: "" if len(section.fields) > 1 else section.name)
    return [EditorPage(tuple(run)) for _, run in runs]


class Cursor:
    def __init__(self, editing: Editing) -> None:
        self._editing, self.pages = editing, _pages(editing.kind)
        self._left_at: dict[EditorPage, Place] = {}
        self.go_to(("name",))

    @property
    def page(self) -> EditorPage:
        return next(page for page in self.pages if self.place[0] in page.keys)

    @property
    def row(self) -> int | None:
        return int(self.place[1]) if len(self.place) > 1 else None

    @property
    def key(self) -> str | None:
        """The field that keys are typed into. None while rows are being chosen."""
        return None if self.page.table and len(self.place) < 3 else str(self.place[-1])

    @property
    def control(self) -> Control | None:
        if (key := self.key) is None:
            return None
        section = self.page.table or next(s for s in self.page.sections if key in s.fields)
        return self._editing.control(section, key)

    @property
    def fields(self) -> Sequence[str]:
        """The fields of the open row, or of the page."""
        return self.page.table.columns if self.page.table else self.page.keys

    def go_to(self, place: Place) -> None:
        """Move to the place, or to the nearest valid one if it is too deep or no longer exists."""
        self.place: Place = place[:1]
        if (table := self.page.table) and (count := len(self._editing.raw[table.name])):
            row = place[1] if len(place) > 1 and isinstance(place[1], int) else 0
            column = (key for key in place[2:3] if key in table.columns and row < count)
            self.place = (table.name, max(0, min(row, count - 1)), *column)
        self.tick = 0
        self.editor: LineEditor | None = None
        self._editing.stop_typing()
        if (control := self.control) and control.way in (
            ControlKind.TEXT,
            ControlKind.NUMBER,
            ControlKind.PROSE,
        ):
            text, in_a_row = self._editing.value(self.place), self.row is not None
            self.editor = (
                ProseEditor(text, in_a_row)
                if control.way is ControlKind.PROSE
                else LineEditor(text)
            )

    def go_to_field(self, key: str) -> None:
        self.go_to((*self.place[:2], key) if self.page.table else (key,))

    def turn_page(
        self, step: int, *, to_its_end: bool = False, back_to_its_place: bool = False
    ) -> None:
        page = self.pages[(self.pages.index(self.page) + step) % len(self.pages)]
        last_row = len(self._editing.raw[page.table.name]) if page.table else 0
        self._left_at[self.page] = self.place[:2]
        usual = self._left_at.get(page, (page.keys[0],)) if back_to_its_place else (page.keys[0],)
        self.go_to((page.keys[-1], last_row) if to_its_end else usual)
        self._open_an_answer()

    def _open_an_answer(self) -> None:
        """A profile is filled in like a form: its headings are there already."""
        if self.place[0] == "profile" and self.row is not None:
            self.go_to(("profile", self.row, "value"))

    def step(self, step: int) -> None:
        """Move to the next or previous field. Moving past a row's last field closes the row."""
        at = self.fields.index(self.key) + step if self.key else -1
        if 0 <= at < len(self.fields):
            self.go_to_field(self.fields[at])
        elif self.key and self.row is not None:
            is_last = self.row + 1 == len(self._editing.raw[str(self.place[0])])
            self.go_to((self.place[0], self.row + max(0, step)))
            if step > 0 and not is_last:
                self._open_an_answer()
        else:
            self.turn_page(step, to_its_end=step < 0)

    def step_row(self, step: int) -> None:
        """Move up or down a row, staying in the same column, as in a spreadsheet."""
        row = (self.row or 0) + step
        if 0 <= row < len(self._editing.raw[str(self.place[0])]):
            self.go_to((self.place[0], row, *self.place[2:]))
        elif self.key is None:
            self.turn_page(step, to_its_end=step < 0)
