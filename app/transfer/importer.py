"""Importing from the app: picking files, deciding about changed sheets, and the report."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, OptionList, Static

from app.page import Page
from app.transfer.paths import is_folder, typed_path
from app.widgets.dialogs import Ask, Dialog
from sheets.importing import Arrival, Decision, changes, store_arrivals
from sheets.inbox import EXTENSIONS, files_under, open_file
from sheets.problems import UserError
from sheets.wording import say

_MOST_LISTED = 300


def _contents(folder: Path) -> Iterator[Path]:
    try:
        inside = sorted(folder.iterdir())
    except (OSError, ValueError):
        return
    yield folder / ".."
    for wants_folders in (True, False):
        for path in inside:
            wanted = is_folder(path) if wants_folders else path.suffix.lower() in EXTENSIONS
            if wanted and not path.name.startswith("."):
                yield path


class FileDialog(Dialog[Path]):
    """A file or a whole folder, typed or picked."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title
        self._listed: list[Path] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall"):
            yield Static(self._heading, classes="heading")
            yield Static(say("ui.import_hint"), classes="muted")
            yield Input(placeholder=say("ui.this_folder"), compact=True, select_on_focus=False)
            yield OptionList(compact=True)
            with Horizontal(classes="buttons"):
                yield Button(say("button.import"), name="import", compact=True)
                yield Button(say("button.cancel"), name="cancel", compact=True)

    @property
    def _path(self) -> Path:
        return typed_path(self.query_one(Input).value)

    def on_mount(self) -> None:
        self._list()

    @on(Input.Changed)
    def _list(self) -> None:
        path = self._path
        folder, start = (path, "") if is_folder(path) else (path.parent, path.name)
        self._listed = [p for p in _contents(folder) if p.name.startswith(start)][:_MOST_LISTED]
        options = self.query_one(OptionList)
        options.set_options(Text(p.name + "/" * is_folder(p)) for p in self._listed)
        options.highlighted = 0 if self._listed else None

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        path = self._listed[event.option_index]
        if is_folder(path):
            self.query_one(Input).value = str(path.resolve())
        else:
            self.dismiss(path)

    @on(Input.Submitted)
    def _submit(self) -> None:
        self.dismiss(self._path)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(self._path if event.button.name == "import" else None)


def import_files(page: Page, finished: Callable[[], None]) -> None:
    def start(path: Path | None) -> None:
        if path is not None:
            with page.reporting():
                page.run_worker(_import(page, list(files_under([path])), finished))

    page.app.push_screen(FileDialog(say("about.import")), start)


async def _decide(page: Page, arrival: Arrival) -> Arrival:
    if not arrival.changed:
        return arrival
    question = say("ui.differs_question", name=arrival.sheet.name)
    answers = [Decision.SKIP, Decision.KEEP_BOTH, Decision.REPLACE]
    answer = await page.app.push_screen_wait(Ask(question, answers, "\n".join(changes(arrival))))
    return replace(arrival, decision=Decision(answer or Decision.SKIP))


async def _import(page: Page, paths: Iterable[Path], finished: Callable[[], None]) -> None:
    report = []
    for path in paths:
        try:
            delivery = open_file(page.library, path)
            decided = [await _decide(page, arrival) for arrival in delivery.arrivals]
            store_arrivals(page.library.sheets, decided)
        except UserError as error:
            report.append(Text(str(error), page.palette.bad))
            continue
        report += [Text(line) for line in (*(a.report() for a in decided), *delivery.reports)]
        report += [Text(warning, page.palette.warning) for warning in delivery.warnings]
    finished()
    await page.app.push_screen_wait(
        Ask(say("ui.import_report"), ["close"], Text("\n").join(report))
    )
