"""Importing any file or folder: sheets, maps, rule sets, catalogues and battle scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.engine import Action, Done
from sheets.files.decoding import load, os_cause
from sheets.files.sheet_reader import read_sheets
from sheets.files.writing import plain
from sheets.importing import Arrival, arrivals
from sheets.library import Library
from sheets.maps import MAP, board_from, is_map
from sheets.problems import UserError
from sheets.rule_sets import is_rule_set, read_rule_set
from sheets.scripts.player import StepError, play
from sheets.scripts.reader import Script, is_script, read_script
from sheets.scripts.writer import script_text
from sheets.store.battle_store import BattleStore
from sheets.store.documents import Document
from sheets.wording import say
from sheets.workshop.catalogue import is_catalogue, keep, read_catalogue

EXTENSIONS = (".toml", ".json", ".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Delivery:
    """The result of opening one file for import."""

    arrivals: Sequence[Arrival] = ()
    """Sheets, not yet stored: a changed one needs a decision."""
    warnings: Sequence[str] = ()
    reports: Sequence[str] = ()
    """Messages about a map, rule set or battle in the file, which is stored at once."""


def files_under(paths: Sequence[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the importable files directly in it."""
    for path in paths:
        try:
            inside = sorted(path.iterdir()) if path.is_dir() else None
        except OSError as error:
            raise UserError("unreadable", file=path, cause=os_cause(error)) from None
        if inside is None:
            yield path
        elif found := [
            f for f in inside if f.suffix.lower() in EXTENSIONS and f.name[0] not in ".~"
        ]:
            yield from found
        else:
            raise UserError("empty_folder", file=path)


def open_file(library: Library, path: Path) -> Delivery:
    data = load(path)
    if is_map(data):
        board = board_from(data, path)
        known = board in library.maps()
        if not known:
            library.documents.save(Document(MAP, board.name, plain(board)))
        return _stored("map", board.name, known=known)
    if is_catalogue(data):
        pieces = read_catalogue(data, str(path))
        added = keep(library, pieces)
        return Delivery(reports=[say("workshop.imported", added=added, count=len(pieces))])
    if is_rule_set(data):
        rules = read_rule_set(data, path)
        known = library.rules.has(rules)
        name = rules.name if known else library.rules.add(rules).name
        return _stored("rules", name, known=known)
    if not is_script(data):
        sheets, problems = read_sheets(data, str(path), library.rules.own_kinds())
        warnings = [say("imported.warning", file=path, problem=problem) for problem in problems]
        return Delivery(arrivals(library.sheets, sheets), warnings)
    script = read_script(data, path, library.find)
    try:
        played = [(step.action, step.done) for step in play(script)]
    except StepError as error:
        raise UserError("in_file", file=path, cause=error) from None
    known = _is_stored(library.battles, script, played)
    if not known:
        library.battles.create(script.name, script.setup, played=played)
    return _stored("battle", script.name, known=known)


def _stored(kind: str, name: str, *, known: bool) -> Delivery:
    report = "imported.unchanged" if known else "imported.added"
    return Delivery(reports=[say(report, kind=say(f"kind.{kind}"), name=name)])


def _is_stored(
    store: BattleStore, script: Script, played: Sequence[tuple[Action[Any], Done[Any]]]
) -> bool:
    """Whether a stored battle has this name, this set-up and exactly these events."""
    events = [done.events for _, done in played]
    return any(
        script_text("", store.setup(header), ()) == script_text("", script.setup, ())
        and [entry.events for entry in store.entries(header)] == events
        for header in store.headers()
        if header.name == script.name
    )
