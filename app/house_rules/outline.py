"""A rule set as the lines of its editor, each with its value, its source and its form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial, reduce
from typing import Any

from rules.zoids.formulas import BOOKS_FORMULAS, BOOKS_PRICES, PLUS
from rules.zoids.ruleset import TEXT, AltitudeDistance, ArmorWear, KnockdownOn, RuleSet
from rules.zoids.zoid import RATINGS, PartKind
from sheets.campaign.ledger import MOST_MONEY
from sheets.files.formula_checks import FORMULA_VALUES
from sheets.files.reading import wording_table
from sheets.files.rule_sets import ONE_DIE, TABLES, TWO_DICE, WORDS, default_rules
from sheets.files.writing import plain
from sheets.forms import Asker
from sheets.problems import Place
from sheets.record.rule_tables import losses_text, result_text, variant_title, worded
from sheets.text import narrow
from sheets.wording import listing, say

Raw = dict[str, Any]
_WORDED = {
    "armor_wear": ArmorWear,
    "knockdown_on": KnockdownOn,
    "altitude_distance": AltitudeDistance,
}
_BOOKS_OPTIONS = ("core_damage_table", "large_hexes", "declare_attacks")
_SETTINGS = [f.name for f in fields(RuleSet) if f.name not in ("name", "variants")]
_SPIRIT = [key for key in _SETTINGS if key.startswith("spirit_")]
_WORKSHOP = _SETTINGS[_SETTINGS.index("base_points") :]
_BOOKS_NUMBERS = {
    *(("formulas", key) for key in BOOKS_FORMULAS),
    *(("prices", key) for key in BOOKS_PRICES),
    *((key,) for key in ("base_points", "raise_by_one", "raise_by_two")),
    *((key,) for key in ("levels_per_bonus", "starting_money")),
    *((f"force_{size}",) for size in ("small", "medium", "large")),
    *((key,) for key in ("spirit_boost", "spirit_flee_slower", "spirit_encourage")),
}
_BOOKS_OWN = ("speed", "rear", "damage", "core", "knockdown", "points")


@dataclass(frozen=True)
class OutlineEntry:
    label: str
    value: str = ""
    whose: str = ""
    place: Place = ()
    ask: Callable[[Asker], Any] | None = None
    """None for a heading, and for what cannot be changed."""
    heading: bool = False


def value_at(raw: Any, place: Place) -> Any:
    def inside(holder: Any, step: str | int) -> Any:
        return holder.get(step) if isinstance(holder, Mapping) else holder and holder[step]

    return reduce(inside, place, raw)


def _items(text: str) -> list[str]:
    return [
        item.strip()
        for item in text.replace("、", ",").replace("\uff0c", ",").split(",")
        if item.strip()
    ]


def _ask_results(ask: Asker, results: Sequence[str]) -> list[str]:
    places = [
        worded("table_result", worded("part_kind", r)) for r in results if not r.startswith(TEXT)
    ]
    words = " ".join(r.removeprefix(TEXT) for r in results if r.startswith(TEXT))
    typed = _items(ask.text("results", ", ".join(places), required=False))
    words = ask.text("gm_text", words, required=False, most=190)
    return [*typed, *([TEXT + words] if words else [])]


def _ask_losses(ask: Asker, losses: Mapping[str, Any]) -> Raw:
    now = [f"{worded('field', stat)} -{amount}" for stat, amount in losses.items() if stat != WORDS]
    row: Raw = {}
    for item in _items(narrow(ask.text("losses", ", ".join(now), required=False))):
        stat = item.rstrip("0123456789")
        row[stat.rstrip(" -")] = int(item.removeprefix(stat)[:4] or 1)
    words = ask.text("gm_text", losses.get(WORDS, ""), required=False)
    return row | ({WORDS: words} if words else {})


def _ask_setting(ask: Asker, key: str, value: Any) -> Any:
    if key in _WORDED:
        return str(ask.word(key, key, list(_WORDED[key]), value))
    if isinstance(value, list):
        return ask.text(key, ", ".join(map(str, value)), required=False)
    return (
        ask.yes(key, value)
        if isinstance(value, bool)
        else ask.number("value", value, -999, MOST_MONEY)
    )


def _ask_formula(ask: Asker, formula: Mapping[str, Any]) -> Raw:
    typed = {
        key: ask.text(key, str(formula.get(key, "")), required=False) for key in (*RATINGS, PLUS)
    }
    ask.remarks.append(say("rules.formula_hint"))
    return {key: weight for key, weight in {**formula, **typed}.items() if weight}


def _formula_text(formula: Mapping[str, Any]) -> str:
    def term(key: str, weight: object) -> str:
        label = say(f"field.{key}")
        return str(weight) if key == PLUS else label if weight == 1 else f"{label} x{weight}"

    return " + ".join(term(*item) for item in formula.items()) or "-"


def _ask_price(ask: Asker, now: Mapping[str, Any]) -> Raw:
    return {key: ask.text(key, str(value)) for key, value in now.items()}


def _setting_text(key: str, value: Any) -> str:
    if key in _WORDED:
        return say(f"{wording_table(_WORDED[key])}.{value}")
    if isinstance(value, bool):
        return say("word.yes" if value else "word.no")
    return listing(value) if isinstance(value, list) else str(value)


class Outline:
    def __init__(self, raw: Raw) -> None:
        self._raw, self._default = raw, plain(default_rules())

    def _row(
        self, label: str, value: str, place: Place, ask: Callable[[Asker], Any]
    ) -> OutlineEntry:
        own, usual = value_at(self._raw, place), value_at(self._default, place)
        whose = "ours" if (own or None) == (usual or None) and place[0] != "variants" else "yours"
        if whose == "ours" and place in _BOOKS_NUMBERS:
            whose = "book_number"
        return OutlineEntry(
            label, value, "option" if place[0] in _BOOKS_OPTIONS else whose, place, ask
        )

    def rows(self) -> Iterator[OutlineEntry]:
        raw = self._raw
        yield OutlineEntry(say("rules.switches"), heading=True)
        for key in _SETTINGS:
            if key not in (*_SPIRIT, *_WORKSHOP) and not isinstance(raw[key], Mapping):
                yield self._setting(key)
        yield from self._kinds()
        yield from self._tables(raw, ())
        for number, variant in enumerate(raw["variants"]):
            yield from self._tables(variant, ("variants", number))
        yield OutlineEntry(say("rules.spirit"), heading=True)
        yield from map(self._setting, _SPIRIT)
        yield from self._workshop()
        yield OutlineEntry(say("rules.books_own"), heading=True)
        for key in _BOOKS_OWN:
            yield OutlineEntry(say(f"books_own.{key}"), say(f"books_own.{key}_is"), "book")

    def _setting(self, key: str) -> OutlineEntry:
        ask = partial(_ask_setting, key=key, value=self._raw[key])
        return self._row(say(f"field.{key}"), _setting_text(key, self._raw[key]), (key,), ask)

    def _workshop(self) -> Iterator[OutlineEntry]:
        yield OutlineEntry(say("rules.formulas"), heading=True)
        for key in FORMULA_VALUES:
            formula = self._raw["formulas"].get(key, {})
            ask = partial(_ask_formula, formula=formula)
            yield self._row(say(f"field.{key}"), _formula_text(formula), ("formulas", key), ask)
        yield OutlineEntry(say("rules.budgets"), heading=True)
        yield from map(self._setting, _WORKSHOP)
        yield OutlineEntry(say("rules.prices"), heading=True)
        for key, own in self._raw["prices"].items():
            shown = say("rules.price", **{**own, "price": f"{own['price']:,}"})
            yield self._row(
                say(f"field.{key}"), shown, ("prices", key), partial(_ask_price, now=own)
            )

    def _kinds(self) -> Iterator[OutlineEntry]:
        raw = self._raw
        yield OutlineEntry(say("rules.kinds"), heading=True)
        for kind, counts_as in raw["kinds"].items():
            label = say("rules.counts_as", kind=say(f"part_kind.{counts_as}"))
            yield self._row(kind, label, ("kinds", kind), partial(ask_counts_as, now=counts_as))
        for kind in (*map(str, PartKind), *raw["kinds"]):
            value = raw["aim"].get(kind, raw["aim"][raw["kinds"].get(kind, kind)])
            label = say("rules.aim_at", kind=worded("part_kind", kind))
            yield self._row(
                label, f"{value:+}", ("aim", kind), partial(_ask_setting, key="", value=value)
            )

    def _tables(self, holder: Raw, place: Place) -> Iterator[OutlineEntry]:
        def title(text: str, *where: str) -> OutlineEntry:
            named = variant_title(text, holder.get("plan", ""), holder.get("side"))
            return OutlineEntry(named, place=(*place, *where), heading=True)

        for name in (name for name in TABLES if holder.get(name)):
            yield title(say(f"table.{name}"), name)
            for roll in TWO_DICE:
                results = holder[name].get(roll, [])
                ask = partial(_ask_results, results=results)
                yield self._row(f"2D6: {roll}", result_text(results), (*place, name, roll), ask)
        for kind, rows in holder.get("core_damage", {}).items():
            yield title(
                say("table.core_damage", kind=worded("part_kind", kind)), "core_damage", kind
            )
            for face in ONE_DIE:
                losses, where = rows.get(face, {}), (*place, "core_damage", kind, face)
                yield self._row(
                    f"1D6: {face}", losses_text(losses), where, partial(_ask_losses, losses=losses)
                )


def ask_counts_as(ask: Asker, now: str = PartKind.LEG) -> str:
    return str(ask.word("counts_as", "part_kind", list(PartKind), now))
