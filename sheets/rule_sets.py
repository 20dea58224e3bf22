"""The default rule set, and house rules laid over it."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from rules.zoids.ruleset import CRITICAL, WEAPON, RuleSet
from rules.zoids.zoid import STATS, PartKind
from sheets.files.reading import INVALID, Reader, hints_of
from sheets.problems import InputError, Place

TWO_DICE = tuple(str(total) for total in range(2, 13))
ONE_DIE = tuple(str(face) for face in range(1, 7))


@cache
def _default_data() -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath("rules/zoids.toml").read_text(encoding="utf-8"))


@cache
def default_rules() -> RuleSet:
    reader = Reader()
    rules: RuleSet = read_house_rules(reader, {}, ())
    if reader.failed:
        raise InputError(reader.problems)
    return rules


def read_house_rules(reader: Reader, raw: Any, place: Place) -> Any:
    """What is not given keeps its default; a table may give only the rows that differ."""
    given = reader.keyed(hints_of(RuleSet), raw, place)
    if given is INVALID:
        return INVALID
    merged = dict(_default_data())
    for key, value in given.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = {**merged[key], **value} if both_tables else value
    rules = reader.record(RuleSet, merged, place)
    if rules is not INVALID:
        _check_tables(reader, rules, place)
    return rules


def _check_tables(reader: Reader, rules: RuleSet, place: Place) -> None:
    def only(known: Iterable[str], words: Iterable[str], code: str, *where: str) -> None:
        spelt = {word: word for word in known}
        for word in words:
            if word not in spelt:
                reader.unknown((*place, *where), code, word, spelt)

    only(PartKind, rules.aim, "unknown_key", "aim")
    for name, table, special in (
        ("location", rules.location, CRITICAL),
        ("critical", rules.critical, WEAPON),
    ):
        only(TWO_DICE, table, "unknown_key", name)
        for roll, results in table.items():
            only((*PartKind, special), results, "unknown_value", name, roll)
    only(PartKind, rules.core_damage, "unknown_key", "core_damage")
    for kind, rows in rules.core_damage.items():
        only(ONE_DIE, rows, "unknown_key", "core_damage", kind)
        for roll, losses in rows.items():
            only(STATS, losses, "unknown_key", "core_damage", kind, roll)
