"""Reading a rule set's formulas and prices."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.zoids.formulas import DEFAULT_PRICES, PLUS, ItemPrice
from rules.zoids.modification import CAPACITY, PART_NUMBERS
from rules.zoids.zoid import COMBAT_VALUES, RATINGS
from sheets.files.reading import INVALID, Reader, hints_of, is_blank, shown
from sheets.problems import Place
from sheets.text import narrow

FORMULA_VALUES = (*COMBAT_VALUES, *PART_NUMBERS, CAPACITY)
_WEIGHT = re.compile(r"[+-]?\d{1,3}(\.\d{1,4}|/0*[1-9]\d{0,3})?", re.ASCII)


def _table(reader: Reader, names: Any, raw: Any, place: Place) -> dict[str, Any]:
    table = reader.keyed(names, raw, place)
    return {} if table is INVALID else dict(table)


def _formula(reader: Reader, raw: Any, place: Place) -> dict[str, int | str]:
    formula: dict[str, int | str] = {}
    for key, given in _table(reader, (*RATINGS, PLUS), raw, place).items():
        text = (
            "0" if is_blank(given) else narrow(str(given)).replace("\u2044", "/").replace(" ", "")
        )
        if not _WEIGHT.fullmatch(text):
            reader.fail((*place, key), "not_a_fraction", value=shown(given))
        elif weight := Fraction(text):
            formula[key] = weight.numerator if weight.denominator == 1 else str(weight)
    return formula


def workshop_tables(
    reader: Reader, given: Mapping[str, Any], base: Mapping[str, Any], place: Place
) -> dict[str, Any]:
    """Read formulas and prices. A formula replaces the base one; a price may be partial."""
    formulas = _table(reader, FORMULA_VALUES, given.get("formulas", {}), (*place, "formulas"))
    prices = _table(reader, DEFAULT_PRICES, given.get("prices", {}), (*place, "prices"))
    return {
        "formulas": {k: _formula(reader, f, (*place, "formulas", k)) for k, f in formulas.items()},
        "prices": {
            key: base["prices"][key]
            | _table(reader, hints_of(ItemPrice), own, (*place, "prices", key))
            for key, own in prices.items()
        },
    }
