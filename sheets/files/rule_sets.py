"""Rule sets: the default one, house rules laid over it, and the file that a group shares."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomli_w

from rules.zoids.formulas import DEFAULT_FORMULAS, DEFAULT_PRICES
from rules.zoids.ruleset import (
    CRITICAL,
    NAMED_PART,
    TEXT,
    WEAPON,
    CoreDamageTable,
    LocationTable,
    RuleSet,
    Variant,
)
from rules.zoids.zoid import BODY_PLANS, STATS, PartKind
from sheets.files.decoding import load
from sheets.files.formula_checks import workshop_tables
from sheets.files.limits import FORMAT
from sheets.files.reading import INVALID, Reader, hints_of, spellings, squash
from sheets.files.sheet_reader import check_format, value_under
from sheets.files.writing import plain
from sheets.problems import InputError, Place, UserError

RULES = "rules"
"""The kind of a rule set, as a file and as a stored document."""
TWO_DICE = tuple(str(total) for total in range(2, 13))
ONE_DIE = tuple(str(face) for face in range(1, 7))
TABLES = {"location": CRITICAL, "critical": WEAPON}
"""Each 2D6 table's name, with the special result allowed only in that table."""
WORDS = TEXT.rstrip(":")
_WORKSHOP_TABLES = {"formulas": DEFAULT_FORMULAS, "prices": DEFAULT_PRICES}


@cache
def _default_data() -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath("rules/zoids.toml").read_text(encoding="utf-8"))


@cache
def default_rules() -> RuleSet:
    return rules_from({})


def rules_from(raw: Any, source: str = "") -> RuleSet:
    reader = Reader()
    rules: RuleSet = read_house_rules(reader, raw, ())
    if reader.failed:
        raise InputError(reader.problems, source)
    return rules


def is_rule_set(data: Any) -> bool:
    return isinstance(data, Mapping) and squash(str(value_under(data, "kind"))) == RULES


def read_rule_set(data: Any, path: Path) -> RuleSet:
    if not isinstance(data, Mapping) or not (is_rule_set(data) or "kind" not in data):
        raise UserError("not_a_rule_set", file=path)
    reader = Reader()
    table = reader.keyed(("kind", "format", *hints_of(RuleSet)), data, ())
    table.pop("kind", None)
    check_format(reader, table.pop("format", None), ())
    if reader.failed:
        raise InputError(reader.problems, str(path))
    return rules_from({**table, "name": table.get("name") or path.stem}, str(path))


def read_rules_file(path: Path) -> RuleSet:
    return read_rule_set(load(path), path)


def rules_text(rules: RuleSet) -> str:
    return tomli_w.dumps({"kind": RULES, "format": FORMAT, "name": rules.name, **plain(rules)})


def read_house_rules(reader: Reader, raw: Any, place: Place, base: RuleSet | None = None) -> Any:
    """Read house rules as changes to `base`. A table may give only the rows that differ."""
    given = reader.keyed(hints_of(RuleSet), raw, place)
    if given is INVALID:
        return INVALID
    merged = plain(base) if base else _default_data() | plain(_WORKSHOP_TABLES)
    given |= workshop_tables(reader, given, merged, place)
    for key, value in given.items():
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = {**merged[key], **value} if both_tables else value
    rules = reader.record(RuleSet, merged, place)
    return rules if rules is INVALID else _Checker(reader, rules.kinds).rules(rules, place)


class _Checker:
    """Checks a rule set for missing or unknown entries, and normalises their spelling."""

    def __init__(self, reader: Reader, own_kinds: Iterable[str]) -> None:
        self._reader = reader
        self._kinds = spellings("part_kind", tuple(PartKind)) | {squash(k): k for k in own_kinds}

    def _word(self, word: str, known: Mapping[str, str], place: Place, code: str) -> str:
        if squash(word) not in known:
            self._reader.unknown(place, code, word, known)
        return str(known.get(squash(word), word))

    def _key(self, word: str, known: Mapping[str, str], place: Place) -> str:
        return self._word(word, known, place, "unknown_key")

    def rules(self, rules: RuleSet, place: Place) -> RuleSet:
        taken = {*spellings("part_kind", tuple(PartKind)), CRITICAL, WEAPON}
        for kind in rules.kinds:
            if squash(kind) in taken or ":" in kind or "," in kind:
                self._reader.fail((*place, "kinds", kind), "bad_own_kind", value=kind)
        aim = {self._key(kind, self._kinds, (*place, "aim")): n for kind, n in rules.aim.items()}
        variants = tuple(
            self._variant(variant, rules.variants[:number], (*place, "variants", number))
            for number, variant in enumerate(rules.variants)
        )
        return replace(rules, aim=aim, variants=variants, **self._tables(rules, place))

    def _variant(self, variant: Variant, earlier: Iterable[Variant], place: Place) -> Variant:
        plan = spellings("plan", BODY_PLANS).get(squash(variant.plan), variant.plan)
        if not plan and not variant.side:
            self._reader.fail(place, "variant_of_nothing")
        if any((squash(e.plan), e.side) == (squash(variant.plan), variant.side) for e in earlier):
            self._reader.fail(place, "repeated", value=f"{plan} {variant.side or ''}".strip())
        return replace(variant, plan=plan, **self._tables(variant, place))

    def _tables(self, holder: RuleSet | Variant, place: Place) -> dict[str, Any]:
        tables: dict[str, Any] = {
            name: self._table(getattr(holder, name), name, (*place, name))
            for name in TABLES
            if getattr(holder, name)
        }
        return tables | {"core_damage": self._core(holder.core_damage, (*place, "core_damage"))}

    def _table(self, table: LocationTable, name: str, place: Place) -> LocationTable:
        known = self._kinds | spellings("table_result", (TABLES[name],))
        for roll in table:
            self._key(roll, {total: total for total in TWO_DICE}, place)
        for roll in TWO_DICE:
            if not table.get(roll):
                self._reader.fail((*place, roll), "row_missing")
        return {
            roll: tuple(self._result(result, known, (*place, roll)) for result in results)
            for roll, results in table.items()
        }

    def _result(self, result: str, known: Mapping[str, str], place: Place) -> str:
        head, colon, rest = result.replace("\uff1a", ":", 1).partition(":")
        if (prefix := squash(head) + colon) in (NAMED_PART, TEXT) and rest.strip():
            return prefix + rest.strip()
        return self._word(result, known, place, "unknown_value")

    def _core(self, table: CoreDamageTable, place: Place) -> CoreDamageTable:
        faces = {face: face for face in ONE_DIE}
        return {
            self._key(kind, self._kinds, place): {
                self._key(face, faces, (*place, kind)): self._losses(row, (*place, kind, face))
                for face, row in rows.items()
            }
            for kind, rows in table.items()
        }

    def _losses(self, row: Mapping[str, int | str], place: Place) -> dict[str, int | str]:
        losses: dict[str, int | str] = {}
        for word, amount in row.items():
            key = self._key(word, spellings("field", (*STATS, WORDS)), place)
            if key != WORDS and isinstance(amount, str):
                self._reader.fail(place, "not_a_number", value=amount)
            losses[key] = str(amount) if key == WORDS else amount
        return losses
