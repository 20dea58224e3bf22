"""Picking a file to import, or a whole folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, OptionList, Static

from app.transfer.paths import folder_text, is_file, is_folder, typed_path
from app.ui.widgets.dialogs import ListDialog
from app.ui.widgets.item_list import ItemList
from sheets.files.decoding import files_under
from sheets.problems import UserError
from sheets.text import begins_with, clean_line
from sheets.wording import say

_MOST_LISTED = 300


@dataclass(frozen=True)
class _Entry:
    label: str
    path: Path
    opens: bool = False
    """A folder to look into, rather than something to import."""


def _sheet_files(folder: Path) -> list[Path]:
    try:
        return list(files_under([folder])) if is_folder(folder) else []
    except UserError:
        return []


def _files(folder: Path, endings: Sequence[str]) -> list[Path]:
    found = folder.glob("*") if is_folder(folder) else ()
    return sorted(file for file in found if file.suffix.lower() in endings)


def _folders(folder: Path) -> list[Path]:
    try:
        return sorted(p for p in folder.iterdir() if is_folder(p) and not p.name.startswith("."))
    except (OSError, ValueError):
        return []


def _entries(path: Path, only: Sequence[str]) -> list[_Entry]:
    """The entries of this folder; for any other path, those that start with its name."""
    folder, start = (path, "") if is_folder(path) else (path.parent, path.name)
    files = _files(folder, only) if only else _sheet_files(folder)
    found = [_Entry(file.name, file) for file in files if file != path]
    found += [_Entry(f"{inner.name}/", inner, opens=True) for inner in _folders(folder)]
    campaigns = [] if only else _files(folder, [".db"])
    found += [_Entry(file.name, file) for file in campaigns if file != path]
    found = [entry for entry in found if begins_with(start, entry.label)][:_MOST_LISTED]
    if is_file(path):
        return [_Entry(path.name, path), *found]
    if start:
        return found
    whole = [_Entry(say("ui.whole_folder", count=len(files)), folder)] if files and not only else []
    return [*whole, *found, _Entry(say("ui.folder_above"), folder / "..", opens=True)]


class FileDialog(ListDialog[Path]):
    def __init__(self, title: str, only: Sequence[str] = ()) -> None:
        """`only` lists the endings that it offers, in place of all that can be imported."""
        super().__init__()
        self._heading, self._only = title, only
        self._listed: list[_Entry] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall"):
            yield Static(self._heading, classes="heading")
            yield Static(
                say("ui.picture_hint" if self._only else "ui.import_hint"), classes="muted"
            )
            yield Input(placeholder=say("ui.this_folder"), compact=True, select_on_focus=False)
            yield ItemList(compact=True)

    def on_mount(self) -> None:
        self._list()

    @on(Input.Changed)
    def _list(self) -> None:
        path = typed_path(self.query_one(Input).value)
        self._listed = _entries(path, self._only)
        lines = [Text(clean_line(entry.label)) for entry in self._listed]
        self.list_lines(lines, say("ui.no_such_file", file=path.name))

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if (index := self.query_one(OptionList).highlighted) is None:
            return
        entry, field = self._listed[index], self.query_one(Input)
        if entry.opens:
            field.value = folder_text(entry.path)
            field.cursor_position = len(field.value)
        else:
            self.dismiss(entry.path)
