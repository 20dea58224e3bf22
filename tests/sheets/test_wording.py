"""No text is missing in either language."""

import ast
import tomllib
from collections import Counter
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

from rules.infinity.reasons import Why as N3Why
from rules.infinity.skills import ShortSkill
from rules.infinity.trooper import Armament, Trooper
from rules.zoids.checks import Check, Lookup
from rules.zoids.geometry import PositionQuestion
from rules.zoids.modification import Modification
from rules.zoids.pilot import Ability, Fate, LedgerEntry, Pilot
from rules.zoids.reasons import Why
from rules.zoids.ruleset import ArmorWear, KnockdownOn
from rules.zoids.state import Option, Phase, Status
from rules.zoids.zoid import Part, PartKind, Side, Size, Tag, Trait, Weapon, WeaponKind, Zoid
from sheets.campaign.importing import Decision
from sheets.files.reading import hints_of
from sheets.kinds import KINDS
from sheets.wording import LANGUAGES, catalogue, locale_language, say

ROOT = Path(__file__).parents[2]

WORDED = [
    ("why", Why),
    ("why", N3Why),
    ("short_skill", ShortSkill),
    ("option", Option),
    ("roll", [*Check, *Lookup]),
    ("ask", PositionQuestion),
    ("phase", Phase),
    ("status", Status),
    ("fate", Fate),
    ("size", Size),
    ("trait", Trait),
    ("part_kind", PartKind),
    ("side", Side),
    ("weapon_kind", WeaponKind),
    ("tag", Tag),
    ("armor_wear", ArmorWear),
    ("knockdown_on", KnockdownOn),
    ("imported", Decision),
    ("kind", KINDS),
    (
        "field",
        [
            name
            for cls in (
                Pilot,
                Zoid,
                Part,
                Weapon,
                Trooper,
                Armament,
                Modification,
                Ability,
                LedgerEntry,
            )
            for name in hints_of(cls)
        ],
    ),
]
ERRORS = ("UserError", "StoreError", "ConflictError")


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def literal_uses():
    """Each key written out in a call, with where it is and the values that it is given."""
    for path in (path for top in ("app", "sheets") for path in (ROOT / top).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name == "say" or name in ERRORS:
                prefix, argument = "" if name == "say" else "error.", call.args[0]
            elif name in ("fail", "warn") and len(call.args) == 2:
                prefix, argument = "problem.", call.args[1]
            else:
                continue
            for key in literals(argument):
                given = {keyword.arg for keyword in call.keywords}
                yield f"{path.relative_to(ROOT)}:{call.lineno}", prefix + key, given


def test_every_entry_has_both_languages():
    assert [key for key, texts in catalogue().items() if set(texts) != set(LANGUAGES)] == []
    blank = [key for key, texts in catalogue().items() if not all(texts.values())]
    assert blank == ["word.space"]


def test_both_languages_have_the_same_placeholders():
    differing = [
        key
        for key, texts in catalogue().items()
        if placeholders(texts["en"]) != placeholders(texts["ja"])
    ]
    assert differing == []


def test_no_key_is_in_two_files():
    keys = Counter(
        f"{table}.{key}"
        for file in files("data").joinpath("wording").iterdir()
        for table, texts in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key in texts
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_in_the_code_exists_and_is_given_its_values():
    uses = list(literal_uses())
    assert len(uses) > 100
    assert [(where, key) for where, key, _ in uses if key not in catalogue()] == []
    short = [
        (where, key)
        for where, key, given in uses
        if None not in given and not placeholders(catalogue()[key]["en"]) <= given
    ]
    assert short == []


@pytest.mark.parametrize(("table", "members"), WORDED, ids=[table for table, _ in WORDED])
def test_every_member_has_its_text(table, members):
    assert [member for member in members if f"{table}.{member}" not in catalogue()] == []


def test_english_counts():
    assert say("log.moved", unit="Cat", hexes=1) == "Cat moves 1 hex."
    assert say("log.moved", unit="Cat", hexes=3) == "Cat moves 3 hexes."


@pytest.mark.parametrize(("name", "code"), [("ja_JP.UTF-8", "ja"), ("fr_FR", "en"), ("C", "en")])
def test_the_locale_chooses_the_language(monkeypatch, name, code):
    monkeypatch.setenv("LANG", name)
    assert locale_language() == code
