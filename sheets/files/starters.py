"""The starter sheets and body plans in `data/`. They are read-only, and never stored."""

from dataclasses import is_dataclass, replace
from functools import cache
from typing import Any, TypeVar

from rules.infinity.trooper import Trooper
from rules.zoids.design.tuning import from_formulas
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.files.built_in import built_in
from sheets.files.sheet_reader import read_sheets
from sheets.kinds import Sheet
from sheets.text import matches
from sheets.wording import LANGUAGES, fold, language, say, speaking

AnySheet = TypeVar("AnySheet", bound=Sheet)
STARTER_PREFIX = "starter-"
_NAMING = ("name", "part", "weapon", "pilot", "title")
_NOTES = {
    "hayate": "starter.tuned_notes",
    "shield-liger": "starter.liger_notes",
    Trooper.kind: "starter.trooper_notes",
}


def _translated(sheet: Sheet, code: str) -> Sheet:
    """The sheet with its names in this language. Its ids stay the same."""
    if code != "ja":
        return sheet
    japanese = built_in("japanese-names.toml")

    def translated(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(translated, value))
        if isinstance(value, dict):
            return {key: japanese.get(item, item) for key, item in value.items()}
        if not is_dataclass(value):
            return value
        own = vars(value)
        names = {key: japanese[own[key]] for key in _NAMING if own.get(key)}
        inner = {key: translated(own[key]) for key in own if isinstance(own[key], tuple | dict)}
        return type(value)(**own | names | inner)  # type: ignore[misc]

    found: Sheet = translated(sheet)
    return found


@cache
def _starters(code: str) -> tuple[Sheet, ...]:
    sheets = []
    for name in built_in("starters/index.toml")["sheets"]:
        (sheet,), _ = read_sheets(built_in(f"starters/{name}.toml"), name)
        with speaking(code):
            notes = say(_NOTES.get(name) or _NOTES.get(sheet.kind, "starter.notes"))
        sheets.append(replace(_translated(sheet, code), id=STARTER_PREFIX + name, notes=notes))
    return tuple(sheets)


def starters() -> tuple[Sheet, ...]:
    return _starters(language())


def is_starter(sheet_id: str) -> bool:
    return sheet_id.startswith(STARTER_PREFIX)


def starters_matching(query: str) -> list[Sheet]:
    """The starters that match the query, by their names in either language."""
    if not query.strip():
        return list(starters())
    names = (
        " ".join(s.name for s in same) for same in zip(*map(_starters, LANGUAGES), strict=True)
    )
    found = zip(starters(), names, strict=True)
    return [sheet for sheet, name in found if matches(query, f"{name} {sheet.kind}")]


def own_copy(sheet: AnySheet) -> AnySheet:
    """A copy of the sheet with no id. A starter's notes describe the starter, so are dropped."""
    return replace(sheet, id="", notes="" if is_starter(sheet.id) else sheet.notes)


def find_starter(key: str) -> Sheet | None:
    for code in (language(), *LANGUAGES):
        for sheet in _starters(code):
            if fold(key) in (sheet.id, fold(sheet.name)):
                return sheet
    return None


def body_plan(name: str, rules: RuleSet) -> Zoid:
    (sheet,), _ = read_sheets(built_in(f"body_plans/{name}.toml"), name)
    plan = _translated(sheet, language())
    assert isinstance(plan, Zoid)
    return from_formulas(rules, plan)


def generic_pilot() -> Pilot:
    return Pilot(say("starter.generic_pilot"), id=f"{STARTER_PREFIX}generic")
