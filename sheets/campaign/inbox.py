"""Importing any file or folder: sheets, maps, rule sets, catalogues and battle scripts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sheets.campaign.encounter import ENCOUNTER, add_encounter
from sheets.campaign.encounter_files import is_encounter, is_stored, read_encounter
from sheets.campaign.importing import Arrival, arrivals
from sheets.campaign.workshop.catalogue import is_catalogue, keep, read_catalogue
from sheets.files.decoding import load_as
from sheets.files.maps import MAP, board_from, is_map
from sheets.files.rule_sets import is_rule_set, read_rule_set
from sheets.files.sheet_reader import forebears_in, is_script, read_sheets
from sheets.files.writing import plain, without_defaults
from sheets.library import Library
from sheets.problems import Tabulated
from sheets.scripts.storing import as_a_battle
from sheets.store.documents import Document
from sheets.wording import listing, say

_KNOWN_AS = {"cp932": "Shift_JIS", "euc-jp": "EUC-JP"}


@dataclass(frozen=True)
class Delivery:
    """The result of opening one file for import."""

    arrivals: Sequence[Arrival] = ()
    """Sheets, not yet stored: a changed one needs a decision."""
    warnings: Sequence[str] = ()
    reports: Sequence[str] = ()
    """Messages about a map, rule set or battle in the file, once it is stored."""
    doubtful: bool = False
    """Whether anything was guessed or left out."""
    encoding: str = ""
    """The file's encoding, if it is not Unicode."""
    other: tuple[str, Callable[[], str]] | None = None
    """For a file without sheets: what it holds, and a function that stores it and reports."""

    def stored(self) -> "Delivery":
        return replace(self, reports=[self.other[1]()], other=None) if self.other else self

    def understood(self) -> list[str]:
        return [self.other[0]] if self.other else [_summary(a) for a in self.arrivals]


def look_at(library: Library, path: Path, encoding: str | None = None) -> Delivery:
    """Read the file, and store nothing yet."""
    return delivery_of(library, path, *load_as(path, encoding))


def delivery_of(library: Library, path: Path, data: Any, used: str) -> Delivery:
    delivery = _delivery(library, path, data)
    if not used or used.startswith("utf"):
        return delivery
    notice = say("imported.encoding", file=path, name=encoding_name(used))
    return replace(delivery, warnings=[notice, *delivery.warnings], doubtful=True, encoding=used)


def encoding_name(encoding: str) -> str:
    return f"{_KNOWN_AS[encoding]} ({encoding})" if encoding in _KNOWN_AS else encoding


def _delivery(library: Library, path: Path, data: Any) -> Delivery:
    if is_map(data):
        board = board_from(data, path)
        document = Document(MAP, board.name, plain(board))
        return _other(
            "map", board.name, board in library.maps(), lambda: library.documents.save(document)
        )
    if is_encounter(data):
        encounter = read_encounter(library, data, path)
        is_known = is_stored(library, encounter)
        return _other(
            ENCOUNTER, encounter.name, is_known, lambda: add_encounter(library, encounter)
        )
    if is_catalogue(data):
        pieces = read_catalogue(data, str(path))

        def store() -> str:
            return say("workshop.imported", added=keep(library, pieces), count=len(pieces))

        return Delivery(other=(say("understood.catalogue", count=len(pieces)), store))
    if is_rule_set(data):
        rules = read_rule_set(data, path)
        return _other(
            "rules", rules.name, library.rules.has(rules), lambda: library.rules.add(rules)
        )
    if not is_script(data):
        sheets, problems = read_sheets(data, str(path), library.rules.own_kinds())
        warnings = [say("imported.warning", file=path, problem=problem) for problem in problems]
        doubtful = isinstance(data, Tabulated) and bool(problems)
        with library.database.reading():
            return Delivery(
                arrivals(library, sheets, forebears_in(data)), warnings, doubtful=doubtful
            )
    return _other("battle", *as_a_battle(library, data, path))


def _other(
    kind: str, name: str, known: bool, save: Callable[[], object], notice: str = ""
) -> Delivery:
    def store() -> str:
        # A rule set may be given another name as it is saved.
        saved = name if known else getattr(save(), "name", name)
        return say("imported.unchanged" if known else "imported.added", kind=word, name=saved)

    word = say(f"kind.{kind}")
    state = say("understood.same" if known else "understood.new")
    return Delivery(
        warnings=[notice] if notice else [],
        other=(say("understood.line", kind=word, name=name, state=state), store),
    )


def _summary(arrival: Arrival) -> str:
    """The sheet's name, whether it is new, and its pieces or numbers."""
    sheet = arrival.sheet
    state = "new" if arrival.is_new else "differs" if arrival.changed else "same"
    words = {"kind": say(f"kind.{sheet.kind}"), "state": say(f"understood.{state}")}
    details = []
    for key, value in without_defaults(sheet).items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            names = listing(str(piece.get("name") or piece.get("title")) for piece in value)
            details.append(f"{say(f'field.{key}')}: {names}")
        elif key == "skills":
            details += [f"{name} {level}" for name, level in value.items()]
        elif isinstance(value, int) or key in ("player", "pilot"):
            details.append(f"{say(f'field.{key}')} {value}")
    line = say("understood.line", name=sheet.name, **words)
    return f"{line}\n  {'; '.join(details)}" if details else line
