"""The export dialog."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from app.editors.lines import Cell, Line, entry
from app.page import Page
from app.transfer.paths import is_folder, typed_path
from app.widgets.choosers import Chooser, Cycler
from app.widgets.dialogs import Ask, Dialog
from rules.zoids.state import Unit
from sheets.exports import formats
from sheets.exports.battle import BATTLE_FORMATS
from sheets.exports.formats import FORMATS, file_name, unit_page
from sheets.files.saving import FileInTheWayError, save_file
from sheets.problems import UserError
from sheets.store.battle_store import Header
from sheets.wording import LANGUAGES, language, say, speaking

_LABELS = 10


@dataclass(frozen=True)
class Subject:
    """Something that can be exported: for each format, its extension and how to make it."""

    label: str
    name: str
    formats: Mapping[str, tuple[str, Callable[[], bytes]]]


def _sheets_subject(label: str, name: str, pages: Sequence[formats.Page]) -> Subject:
    return Subject(
        label, name, {key: (f.extension, partial(f.content, pages)) for key, f in FORMATS.items()}
    )


def export_sheets(page: Page, pages: Sequence[formats.Page]) -> None:
    several = len(pages) > 1
    name = say("ui.sheet_count", count=len(pages)) if several else pages[0].sheet.name
    subjects = [_sheets_subject(name, name, pages)]
    if any(exported.pilot for exported in pages):
        paired = [replace(exported, with_pilot=True) for exported in pages]
        subjects.insert(0, _sheets_subject(say("ui.with_pilot", name=name), name, paired))
    page.app.push_screen(ExportDialog(subjects), lambda done: page.tell(done) if done else None)


def export_battle(page: Page, header: Header, units: Sequence[Unit], selected: Unit | None) -> None:
    def whole(render: Callable[..., str]) -> bytes:
        return render(page.library.battles, header).encode()

    subjects = [
        _sheets_subject(say("ui.as_it_stands", name=unit.name), unit.name, [unit_page(unit, units)])
        for unit in sorted(units, key=lambda unit: selected is None or unit.id != selected.id)
    ]
    renders = {
        key: (extension, partial(whole, render))
        for key, (extension, render) in BATTLE_FORMATS.items()
    }
    shared = [Subject(say("ui.whole_battle"), header.name, renders)]
    if units:
        everyone = [unit_page(unit, units) for unit in units]
        shared.append(_sheets_subject(say("ui.all_units"), f"{header.name} units", everyone))
    first = 1 if selected else 0
    subjects[first:first] = shared
    page.app.push_screen(ExportDialog(subjects), lambda done: page.tell(done) if done else None)


class ExportDialog(Dialog[str]):
    """Dismisses with a line that says what was done."""

    KEYS = "ui.export_keys"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, subjects: Sequence[Subject]) -> None:
        super().__init__()
        self._subjects = subjects
        self._what = Cycler(
            [(str(n), subject.label) for n, subject in enumerate(subjects)], "0", 57
        )
        self._format = Cycler([], "", 57)
        self._language = Cycler(
            [(code, say(f"language.{code}")) for code in LANGUAGES], language(), 57
        )
        self._file = entry({}, "file", "1fr", _LABELS, say("form.file"))
        self._suggested = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(say("about.export"), classes="heading")
            for key, control in (
                ("what", self._what),
                ("format", self._format),
                ("language", self._language),
            ):
                yield Line(Cell(key, control, _LABELS, say(f"form.{key}")))
            yield Line(self._file)
            yield Static(Text(say("ui.folder_is", folder=Path.cwd())), classes="muted", id="folder")
            yield Static(classes="error", id="problem")
            with Horizontal(classes="buttons"):
                for name in ("save", "copy", "cancel"):
                    yield Button(say(f"button.{name}"), name=name, compact=True)

    @property
    def _subject(self) -> Subject:
        return self._subjects[int(self._what.value)]

    def on_mount(self) -> None:
        self._suggest()
        self._what.can_focus = len(self._subjects) > 1
        self.set_focus(self._what if self._what.can_focus else self._format)

    @on(Chooser.Changed)
    def _suggest(self) -> None:
        """Follow the choices with the file's name; of a typed name, only with its extension."""
        known = self._subject.formats
        self._format.offer([(key, say(f"format.{key}")) for key in known], self._format.value)
        file = self.query_one(Input)
        suggested = file_name(self._subject.name, known[self._format.value][0])
        if file.value == self._suggested:
            file.value = suggested
        elif file.value.endswith(extension := Path(self._suggested).suffix):
            file.value = file.value.removesuffix(extension) + Path(suggested).suffix
        self._suggested = suggested

    def _content(self) -> bytes:
        with speaking(self._language.value):
            return self._subject.formats[self._format.value][1]()

    @on(Input.Changed)
    def _forget_problem(self) -> None:
        self.query_one("#problem", Static).update()

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.action_save()

    def action_save(self, *, overwrite: bool = False) -> None:
        typed = self.query_one(Input).value.strip() or self._suggested
        path = typed_path(typed)
        try:
            path = path / self._suggested if typed.endswith("/") or is_folder(path) else path
            save_file(path, self._content(), overwrite=overwrite)
        except FileInTheWayError:
            question = Ask(say("ui.overwrite_question", file=path), ["cancel", "overwrite"])
            self.app.push_screen(
                question, lambda answer: self._overwrite() if answer == "overwrite" else None
            )
        except UserError as error:
            self.query_one("#problem", Static).update(Text(str(error)))
        else:
            self.dismiss(say("ui.exported", file=path.absolute()))

    def _overwrite(self) -> None:
        self.call_later(self.action_save, overwrite=True)

    def _copy(self) -> None:
        try:
            self.app.copy_to_clipboard(self._content().decode())
        except (UnicodeDecodeError, UserError) as error:
            message = str(error) if isinstance(error, UserError) else say("ui.not_for_clipboard")
            self.query_one("#problem", Static).update(Text(message))
        else:
            self.dismiss(say("ui.copied"))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "save":
            self.action_save()
        elif event.button.name == "copy":
            self._copy()
        else:
            self.dismiss(None)
