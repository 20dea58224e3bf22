"""The export dialog."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from app.transfer.paths import names_folder, typed_path, working_folder
from app.ui.prompts.dialog import FormScreen
from app.ui.prompts.form import Form
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Ask
from sheets.exports.battle import BATTLE_FORMATS, finished_state, players_pages, unit_exports
from sheets.exports.formats import Export, file_name, sheet_exports
from sheets.exports.pages import Options, Page, Paper
from sheets.files.saving import FileInTheWayError, portable_name, save_files
from sheets.forms import Asker, Item
from sheets.problems import UserError
from sheets.store.battle_store import Header
from sheets.text import slug, unused
from sheets.wording import LANGUAGES, language, say, speaking

_PRINTED, _FOR_CHAT, _RARE = ("pdf", "html"), ("recap", "card"), ("report-md", "script", "log")
_RECENT = "export_formats"
"""The setting listing used formats, latest first, so sheets and battles each recall their own."""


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


def export_file(screen: BaseScreen, name: str, format_key: str, export: Export) -> None:
    _open(screen, [Subject(name, name, {format_key: export})], Options())


def _open(screen: BaseScreen, subjects: Sequence[Subject], options: Options) -> None:
    options = replace(options, remember=screen.library.exchanges.remember)
    screen.app.push_screen(_Exporting(screen, subjects, options).dialog)


def export_battle(screen: BaseScreen, header: Header, selected: str | None = None) -> None:
    library = screen.library
    battle = finished_state(library.battles, header)
    units = sorted(battle.present, key=lambda unit: unit.id != selected)
    subjects = [
        Subject(
            say("ui.as_it_stands", name=u.name),
            u.name,
            unit_exports(library, header, battle, [u.id]),
        )
        for u in units
    ]
    formats = {key: make(library.battles, header) for key, make in BATTLE_FORMATS.items()}
    whole = [Subject(say("ui.whole_battle"), header.name, formats)]
    if units:
        everyone = unit_exports(library, header, battle)
        whole.append(Subject(say("ui.all_units"), f"{header.name} units", everyone))
    if units and (pages := players_pages(library, header, battle)):
        files = [_sheets_subject("", f"{page.player} {page.sheet.name}", [page]) for page in pages]
        whole.append(
            Subject(say("ui.each_unit"), header.name, sheet_exports(lambda _: pages), files)
        )
    first = 1 if selected and not header.ended else 0
    subjects[first:first] = whole
    _open(screen, subjects, Options(getattr(battle, "rules", library.rules.current())))


@dataclass(frozen=True)
class _Choices:
    subject: Subject
    format: str
    language: str
    options: Options
    files: dict[Path, Subject]
    """Empty for the clipboard."""


def _ask_options(ask: Asker, export: Export, options: Options, *, printed: bool) -> Options:
    if printed:
        paper = ask.word("paper", "paper", list(Paper), options.paper)
        options = replace(options, paper=paper, reference=ask.yes("reference"))
    try:
        notices = [
            export.notice(replace(options, with_secrets=w), say("secrets.box"))
            for w in (False, True)
        ]
    except UserError:  # Saving will say what is wrong.
        notices = ["", " "]
    box = [Item(False, say("secrets.without")), Item(True, say("secrets.with"))]
    with_secrets = notices[0] != notices[1] and ask.pick("secrets", box)
    ask.remarks += filter(None, [notices[with_secrets]])
    return replace(options, with_secrets=with_secrets)


def _ask_files(ask: Asker, subject: Subject, ending: str) -> dict[Path, Subject]:
    """Ask for the output path. A typed name's extension follows the chosen format."""
    suggested = portable_name(file_name(subject.name, ending))
    if subject.apart:
        folder = typed_path(ask.text("file", suggested.removesuffix(f".{ending}") + "/"))
        stems: dict[str, Subject] = {}
        for own in subject.apart:
            stems[unused(portable_name(slug(own.name, "sheet")), stems)] = own
        return {folder / f"{stem}.{ending}": own for stem, own in stems.items()}
    typed, was = ask.entered.get("file", ""), ask.entered.get("file.ending", ending)
    if was != ending and typed.endswith(f".{was}"):
        ask.entered["file"] = typed.removesuffix(was) + ending
    ask.entered["file.ending"] = ending
    typed = ask.text("file", suggested, required=False, most=4096) or suggested
    return {typed_path(typed) / suggested if names_folder(typed) else typed_path(typed): subject}


class _Exporting:
    def __init__(self, screen: BaseScreen, subjects: Sequence[Subject], options: Options) -> None:
        self._screen, self._subjects, self._options = screen, subjects, options
        self._recent: list[str] = screen.library.settings.get(_RECENT) or []
        self._form = Form(say("about.export"), self._ask, self._export)
        self.dialog = FormScreen(self._form)

    def _ask(self, ask: Asker) -> _Choices:
        subjects = [Item(number, own.label) for number, own in enumerate(self._subjects)]
        subject = self._subjects[ask.pick("what", subjects) if subjects[1:] else 0]
        # A battle opens on its recap, whatever was used last.
        usual = next((key for key in ("recap", *self._recent) if key in subject.formats), None)
        formats = [Item(own, say(f"format.{own}"), is_rare=own in _RARE) for own in subject.formats]
        key = ask.pick("format", formats, usual)
        export, code = subject.formats[key], ask.word("language", "language", LANGUAGES, language())
        options = _ask_options(ask, export, self._options, printed=key in _PRINTED)
        to_file = (
            ask.word(
                "destination",
                "destination",
                ["file", "clipboard"],
                "clipboard" if key in _FOR_CHAT else "file",
            )
            == "file"
        )
        files = _ask_files(ask, subject, export.ending) if to_file else {}
        ask.remarks += [say("ui.folder_is", folder=working_folder() or "?")] if files else []
        return _Choices(subject, key, code, options, files)

    def _export(self, chosen: _Choices, *, overwrite: bool = False) -> None:
        def content(subject: Subject) -> bytes:
            with speaking(chosen.language):
                return subject.formats[chosen.format].content(chosen.options)

        try:
            if chosen.files:
                save_files(
                    {at: content(own) for at, own in chosen.files.items()}, overwrite=overwrite
                )
            else:
                text = b"\n".join(map(content, chosen.subject.apart or [chosen.subject])).decode()
                self._screen.app.copy_to_clipboard(text)
        except UnicodeDecodeError:
            raise UserError("not_for_clipboard") from None
        except FileInTheWayError as error:
            question = Ask(say("ui.overwrite_question", **error.facts), ["cancel", "overwrite"])
            self._screen.app.push_screen(question, partial(self._overwrite_if, chosen))
            raise
        self._finish(chosen)

    def _overwrite_if(self, chosen: _Choices, answer: str | None) -> None:
        self.dialog.message = None
        if answer == "overwrite":
            with self.dialog.reporting():
                self._export(chosen, overwrite=True)
                self._form.finished = True
            self.dialog.call_later(self.dialog.close_if_finished)

    def _finish(self, chosen: _Choices) -> None:
        with suppress(UserError):  # A database that cannot be written can still be exported.
            recent = dict.fromkeys([chosen.format, *self._recent])
            self._screen.library.settings.set(_RECENT, list(recent))
        if saved := next(iter(chosen.files), None):
            saved = (working_folder() or Path()) / (saved.parent if chosen.subject.apart else saved)
        self._screen.tell(say("ui.exported", file=saved) if saved else say("ui.copied"))
