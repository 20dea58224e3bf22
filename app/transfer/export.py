"""The export dialog."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from app.screen import BaseScreen
from app.transfer.format_list import FormatList
from app.transfer.paths import names_folder, typed_path, working_folder
from app.widgets.cycler import Cycler
from app.widgets.dialogs import Ask, Dialog
from sheets.exports.battle import BATTLE_FORMATS, finished_state, players_pages, unit_exports
from sheets.exports.formats import Export, file_name, sheet_exports
from sheets.exports.pages import Options, Page, Paper
from sheets.files.saving import FileInTheWayError, portable_name, save_files
from sheets.problems import UserError
from sheets.store.battle_store import Header
from sheets.store.settings import Settings
from sheets.text import slug, unused
from sheets.wording import LANGUAGES, language, say, speaking

_PRINTED = ("pdf", "html")
_RECENT = "export_formats"
"""The setting that lists the formats used, latest first: sheets and battles each have a last."""


@dataclass(frozen=True)
class Subject:
    """Something that can be exported, in each of its formats."""

    label: str
    name: str
    formats: Mapping[str, Export]
    apart: Sequence["Subject"] = ()
    """If not empty, each of these is saved as a separate file, in one folder."""


def _sheets_subject(label: str, name: str, pages: Sequence[Page]) -> Subject:
    return Subject(label, name, sheet_exports(lambda _: pages))


def export_sheets(screen: BaseScreen, pages: Sequence[Page]) -> None:
    several = len(pages) > 1
    name = say("ui.sheet_count", count=len(pages)) if several else pages[0].sheet.name
    subjects = [_sheets_subject(name, name, pages)]
    if any(exported.pilot for exported in pages):
        paired = [replace(exported, with_pilot=True) for exported in pages]
        subjects.insert(0, _sheets_subject(say("ui.with_pilot", name=name), name, paired))
    _open(screen, subjects, Options(screen.library.rules.current()))


def export_file(screen: BaseScreen, name: str, format_key: str, extension: str, text: str) -> None:
    _open(
        screen,
        [Subject(name, name, {format_key: Export(extension, lambda _: text.encode())})],
        Options(),
    )


def _open(screen: BaseScreen, subjects: Sequence[Subject], options: Options) -> None:
    dialog = ExportDialog(subjects, options, screen.library.settings)
    screen.app.push_screen(dialog, lambda done: screen.tell(done) if done else None)


def export_battle(screen: BaseScreen, header: Header, selected: str | None = None) -> None:
    library = screen.library
    battle = finished_state(library.battles, header)
    units = sorted(battle.present, key=lambda unit: unit.id != selected)
    subjects = [
        Subject(say("ui.as_it_stands", name=u.name), u.name, unit_exports(library, battle, [u.id]))
        for u in units
    ]
    formats = {key: make(library.battles, header) for key, make in BATTLE_FORMATS.items()}
    whole = [Subject(say("ui.whole_battle"), header.name, formats)]
    if units:
        everyone = unit_exports(library, battle)
        whole.append(Subject(say("ui.all_units"), f"{header.name} units", everyone))
    if units and (pages := players_pages(library, header, battle)):
        files = [_sheets_subject("", f"{page.player} {page.sheet.name}", [page]) for page in pages]
        whole.append(
            Subject(say("ui.each_unit"), header.name, sheet_exports(lambda _: pages), files)
        )
    first = 1 if selected else 0
    subjects[first:first] = whole
    _open(screen, subjects, Options(getattr(battle, "rules", library.rules.current())))


def _with_ending(typed: str, old: str, new: str) -> str:
    for ending in (old, old.rpartition(".")[2]):
        if typed.endswith(f".{ending}"):
            return typed.removesuffix(f".{ending}") + (new and f".{new}")
    return typed


class ExportDialog(Dialog[str]):
    """Dismisses with a line that says what was done."""

    KEYS = "ui.export_keys"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, subjects: Sequence[Subject], options: Options, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._recent: list[str] = settings.get(_RECENT) or []
        self._options = options
        self._paper = Cycler([(paper, say(f"paper.{paper}")) for paper in Paper], options.paper)
        self._reference = Cycler([("", say("word.no")), ("yes", say("ui.with_reference"))], "")
        self._secrets = Cycler([("", say("secrets.without")), ("yes", say("secrets.with"))], "")
        self._subjects = subjects
        self._what = Cycler([(str(n), subject.label) for n, subject in enumerate(subjects)], "0")
        self._format = FormatList([], "")
        self._language = Cycler([(code, say(f"language.{code}")) for code in LANGUAGES], language())
        self._suggested = self._ending = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(say("about.export"), classes="heading")
            for key, control in (
                ("what", self._what),
                ("format", self._format),
                ("language", self._language),
                ("paper", self._paper),
                ("reference", self._reference),
                ("secrets", self._secrets),
                ("file", Input(compact=True)),
            ):
                line = Horizontal(Static(say(f"form.{key}")), control, classes="field")
                if control is self._format:
                    line.styles.height = "auto"
                yield line.set_class(control in (self._paper, self._reference), "printing")
            yield Static(classes="warning", id="secrets")
            folder = say("ui.folder_is", folder=working_folder() or "?")
            yield Static(Text(folder), classes="muted", id="folder")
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

    @on(Cycler.Changed)
    def _suggest(self) -> None:
        """Update the file name to match the choices. A typed name changes only its ending."""
        known = self._subject.formats
        wanted = next((key for key in (self._format.value, *self._recent) if key in known), "")
        self._format.offer([(key, say(f"format.{key}")) for key in known], wanted)
        self.query(".printing").set(display=self._format.value in _PRINTED)
        self._tell_of_secrets(known[self._format.value])
        file = self.query_one(Input)
        ending = known[self._format.value].ending
        suggested = portable_name(file_name(self._subject.name, ending))
        if self._subject.apart:
            suggested, ending = suggested.removesuffix(f".{ending}") + "/", ""
        if file.value == self._suggested:
            file.value = suggested
        elif self._ending and ending != self._ending:
            file.value = _with_ending(file.value, self._ending, ending)
        self._suggested, self._ending = suggested, ending

    def _tell_of_secrets(self, export: Export) -> None:
        """The box is there only where it makes a difference."""
        notices = set[str]()
        for with_secrets in (not self._secrets.value, bool(self._secrets.value)):
            notice = ""
            with suppress(UserError):  # Saving will say what is wrong.
                options = replace(self._options, with_secrets=with_secrets)
                notice = export.notice(options, say("secrets.box"))
            notices.add(notice)
        assert self._secrets.parent
        self._secrets.parent.display = len(notices) > 1
        self.query_one("#secrets", Static).update(Text(notice))
        self.query_one("#secrets").display = bool(notice)

    def _finish(self, message: str) -> None:
        used = self._format.value
        with suppress(UserError):  # A database that cannot be written can still be exported.
            self._settings.set(_RECENT, [used, *(key for key in self._recent if key != used)])
        self.dismiss(message)

    def _content(self, subject: Subject) -> bytes:
        paper, reference = Paper(self._paper.value), bool(self._reference.value)
        options = Options(self._options.rules, paper, reference, bool(self._secrets.value))
        with speaking(self._language.value):
            return subject.formats[self._format.value].content(options)

    def _files(self, typed: str) -> dict[Path, Subject]:
        path = typed_path(typed)
        if not self._subject.apart:
            in_folder = names_folder(typed)
            return {path / self._suggested if in_folder else path: self._subject}
        stems: dict[str, Subject] = {}
        for subject in self._subject.apart:
            stems[unused(portable_name(slug(subject.name, "sheet")), stems)] = subject
        extension = self._subject.formats[self._format.value].ending
        return {path / f"{stem}.{extension}": subject for stem, subject in stems.items()}

    @on(Input.Changed)
    def _forget_problem(self) -> None:
        if (problem := self.query_one("#problem", Static)).content:
            problem.update()  # It lays the dialog out again, which is too slow for every key.

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.action_save()

    def action_save(self, *, overwrite: bool = False) -> None:
        typed = self.query_one(Input).value.strip() or self._suggested
        files = self._files(typed)
        try:
            contents = {path: self._content(subject) for path, subject in files.items()}
            save_files(contents, overwrite=overwrite)
        except FileInTheWayError as error:
            question = Ask(say("ui.overwrite_question", **error.facts), ["cancel", "overwrite"])
            self.app.push_screen(
                question, lambda answer: self._overwrite() if answer == "overwrite" else None
            )
        except UserError as error:
            self.query_one("#problem", Static).update(Text(str(error)))
        else:
            saved = typed_path(typed) if self._subject.apart else next(iter(files))
            self._finish(say("ui.exported", file=(working_folder() or Path()) / saved))

    def _overwrite(self) -> None:
        self.call_later(self.action_save, overwrite=True)

    def _copy(self) -> None:
        try:
            subjects = self._subject.apart or [self._subject]
            self.app.copy_to_clipboard(b"\n".join(map(self._content, subjects)).decode())
        except (UnicodeDecodeError, UserError) as error:
            message = str(error) if isinstance(error, UserError) else say("ui.not_for_clipboard")
            self.query_one("#problem", Static).update(Text(message))
        else:
            self._finish(say("ui.copied"))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.name == "save":
            self.action_save()
        elif event.button.name == "copy":
            self._copy()
        else:
            self.dismiss(None)
