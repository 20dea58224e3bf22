"""Reading a battle script: its opening position, and each step as an action with its answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rules.engine import Action
from rules.infinity.skills import Declaration, ShortSkill
from rules.infinity.state import begin_skirmish
from rules.naming import told_apart
from rules.questions import Answer, Origin
from rules.zoids.gm.joining import begin_battle
from rules.zoids.map.board import Board
from rules.zoids.movement.placing import off_the_map
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle
from rules.zoids.zoid import PartKind
from sheets.battles.narration import explain
from sheets.files.decoding import load
from sheets.files.maps import board_from, read_board
from sheets.files.reading import INVALID, Reader, Special, hints_of, shown
from sheets.files.rule_sets import read_house_rules
from sheets.files.sheet_reader import (
    check_format,
    is_script,
    read_sheet,
    read_sheet_file,
    sheet_reader,
    value_under,
)
from sheets.files.trooper_checks import skill_levels
from sheets.files.zoid_checks import OwnKinds
from sheets.games import GAMES, INFINITY, Game
from sheets.kinds import KINDS, Sheet
from sheets.problems import InputError, Place, UserError

SheetFinder = Callable[[str, str], Sheet]
"""Finds a sheet by name or id and by kind, or raises UserError."""

_TOP_KEYS = (
    "format",
    "system",
    "name",
    "plays_in",
    "edition",
    "seed",
    "house_rules",
    "map",
    "unit",
    "step",
)
_FILE_ENDINGS = (".toml", ".json")


@dataclass(frozen=True)
class Step:
    action: Action[Any]
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Script:
    name: str
    game: Game
    setup: Any
    seed: int | None
    steps: list[Any]
    """The raw steps. Each is parsed when it is reached, so errors are reported in order."""
    specials: Mapping[type, Special]
    is_from_earlier_rules: bool = False
    """If set, a step that the current rules refuse is adapted instead of failing."""

    def step(self, index: int) -> Step:
        reader = Reader(self.specials)
        step = _read_step(reader, self.game, self.steps[index])
        if reader.failed:
            raise InputError(reader.problems)
        assert isinstance(step, Step)
        return step


def read_script_file(path: Path, find_sheet: SheetFinder, rules: RuleSet | None = None) -> Script:
    return read_script(load(path), path, find_sheet, rules)


def script_specials(
    folder: Path, find_sheet: SheetFinder, rules: RuleSet | None
) -> tuple[dict[type, Special], dict[str, PartKind]]:
    """The readers of sheets, maps and rules; and the group's kinds of part, to be filled in."""
    own_kinds: dict[str, PartKind] = {}
    specials: dict[type, Special] = {
        kind: _sheet_reference(kind.kind, folder, find_sheet, own_kinds) for kind in KINDS.values()
    }
    specials |= {RuleSet: partial(read_house_rules, base=rules), Board: _map_reference(folder)}
    return specials | {Declaration: _read_declaration}, own_kinds


def read_script(
    data: Any, path: Path, find_sheet: SheetFinder, rules: RuleSet | None = None
) -> Script:
    """Read a script from parsed data. Its own house rules are applied on top of `rules`."""
    if isinstance(data, Mapping) and not is_script(data) and value_under(data, "kind"):
        raise UserError("not_a_script", file=path)
    specials, own_kinds = script_specials(path.parent, find_sheet, rules)
    reader = Reader(specials)
    top = reader.keyed(_TOP_KEYS, data, ())
    system = top is INVALID or reader.one_of("system", GAMES, top.get("system"), ("system",))
    if top is INVALID or system is INVALID:
        raise InputError(reader.problems, str(path))
    check_format(reader, top.get("format"), ())
    name = reader.read(str, top.get("name") or path.stem, ("name",))
    seed = reader.read(int | None, top.get("seed"), ("seed",))
    steps = top.get("step", [])
    if not isinstance(steps, list):
        reader.fail(("step",), "not_a_list")
    setup = _read_setup(reader, GAMES[str(system)], top, own_kinds)
    if reader.failed:
        raise InputError(reader.problems, str(path))
    # An export has to play exactly as it was stored, namesakes and all.
    if not (is_exported := "format" in top and all(map(_is_written_out, top["unit"]))):
        setup = replace(setup, units=told_apart(setup.units.values()))
    tables = [top, *(step for step in steps if isinstance(step, Mapping))]
    is_earlier = any("edition" in table for table in tables) or (
        is_exported and top.get("plays_in") != version("zoidsheet")
    )
    return Script(name, GAMES[str(system)], setup, seed, steps, specials, is_earlier)


def _is_written_out(unit: Mapping[str, Any]) -> bool:
    sheet = unit.get("zoid") or unit.get("trooper")
    return "name" in unit and isinstance(sheet, Mapping) and "condition" in sheet


def _read_setup(
    reader: Reader, game: Game, top: Mapping[str, Any], own_kinds: dict[str, PartKind]
) -> Any:
    if game is INFINITY:
        if top.get("house_rules"):
            reader.fail(("house_rules",), "no_house_rules")
        entrants = _read_entrants(reader, game.entrant, top)
        return INVALID if reader.failed else begin_skirmish(entrants)
    rules = reader.read(RuleSet, top.get("house_rules", {}), ("house_rules",))
    own_kinds.update({} if rules is INVALID else rules.kinds)
    entrants = _read_entrants(reader, game.entrant, top)
    board = reader.read(Board | None, top.get("map"), ("map",))
    if reader.failed:
        return INVALID
    for index, entrant in enumerate(entrants):
        for reason in off_the_map(Battle(rules, board=board), entrant.at) if entrant.at else ():
            reader.fail(("unit", index, "at"), "see", cause=explain(Battle(rules), reason))
    return INVALID if reader.failed else begin_battle(rules, entrants, board)


def _map_reference(folder: Path) -> Special:
    def read(reader: Reader, raw: Any, place: Place) -> Any:
        if not isinstance(raw, str) or not _names_a_file(folder, raw):
            return read_board(reader, raw, place)
        try:
            return board_from(load(folder / raw), folder / raw)
        except UserError as error:
            return reader.fail(place, "see", cause=error)

    return read


def _read_entrants(reader: Reader, kind: Any, top: Mapping[str, Any]) -> Any:
    entrants = reader.read(tuple[kind, ...], top.get("unit", []), ("unit",))
    if reader.failed:
        return INVALID
    if not entrants:
        reader.fail(("unit",), "required")
    seen = set()
    for index, entrant in enumerate(entrants):
        if entrant.id in seen:
            reader.fail(("unit", index, "id"), "repeated", value=entrant.id)
        seen.add(entrant.id)
    return entrants


def _sheet_reference(
    kind: str, folder: Path, find_sheet: SheetFinder, own_kinds: OwnKinds
) -> Special:
    """A sheet is given as an inline table, a path relative to the script, or a name."""

    @cache
    def sheets_in(name: str) -> list[Sheet] | UserError:
        """Each file is read once, however many units name it."""
        try:
            return [s for s in read_sheet_file(folder / name, own_kinds)[0] if s.kind == kind]
        except UserError as error:
            return error

    def read(reader: Reader, raw: Any, place: Place) -> Any:
        if not isinstance(raw, str):
            inline = sheet_reader(own_kinds)
            sheet = read_sheet(inline, raw, place, kind)
            reader.problems += inline.problems
            return INVALID if inline.failed else sheet
        if not _names_a_file(folder, raw):
            try:
                return find_sheet(raw, kind)
            except UserError as error:
                return reader.fail(place, "see", cause=error)
        if isinstance(sheets := sheets_in(raw), UserError):
            return reader.fail(place, "see", cause=sheets)
        if len(sheets) != 1:
            return reader.fail(place, "not_one_sheet", file=raw, expected=kind, count=len(sheets))
        return sheets[0]

    return read


def _names_a_file(folder: Path, name: str) -> bool:
    try:
        return name.lower().endswith(_FILE_ENDINGS) or (folder / name).is_file()
    except OSError:
        return False


def _read_step(reader: Reader, game: Game, raw: Any) -> Any:
    if not isinstance(raw, Mapping):
        return reader.fail((), "not_a_table")
    do = reader.one_of("do", game.actions, value_under(raw, "do"), ("do",))
    if do is INVALID:
        return INVALID
    if do == "option" and raw.get("option") == "harass":
        do = "harass"
        raw = {"target" if key == "choice" else key: raw[key] for key in raw if key != "option"}
    table = reader.keyed(("do", "edition", "dice", "choices", *hints_of(game.actions[do])), raw, ())
    table = {key: value for key, value in table.items() if key not in ("do", "edition")}
    answers = (
        *_read_answers(reader, table.pop("dice", {}), "dice", Origin.TYPED),
        *_read_answers(reader, table.pop("choices", {}), "choices", Origin.CHOSEN),
    )
    kind = game.actions[do]
    loose = issubclass(kind, Declaration)
    return Step(reader.record(kind, _loosened(table) if loose else table, ()), answers)


def _loosened(declared: Mapping[str, Any]) -> dict[str, Any]:
    skill = declared.get("skill")
    hacks = isinstance(skill, str) and skill.casefold().startswith("hack")
    use = skill_levels(declared.get("use"))
    return {**declared, "skill": ShortSkill.HACKING if hacks else skill, "use": use}


def _read_declaration(reader: Reader, raw: Any, place: Place) -> Any:
    table = reader.keyed(hints_of(Declaration), raw, place)
    return table if table is INVALID else reader.record(Declaration, _loosened(table), place)


def _read_answers(reader: Reader, raw: Any, key: str, origin: Origin) -> list[Answer]:
    if not isinstance(raw, Mapping):
        reader.fail((key,), "not_a_table")
        return []
    answers = []
    for unit, by_name in raw.items():
        if not isinstance(by_name, Mapping):
            reader.fail((key,), "answers_need_unit", value=shown(unit))
            continue
        for name, given in by_name.items():
            for value in given if isinstance(given, list) else [given]:
                if origin is Origin.CHOSEN and isinstance(value, bool | str):
                    value = int(value) if isinstance(value, bool) else value
                else:
                    value = reader.read(int, value, (key, unit, name))
                answers.append(Answer(unit, name, value, origin))
    return answers
