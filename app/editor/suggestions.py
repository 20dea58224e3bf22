"""The values that the formulas give, to offer when a stock rating is edited."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.editor.editing import Editing
from app.editor.raw import Raw
from rules.zoids.design.tuning import by_formula, ratings_of
from rules.zoids.modification import PART_NUMBERS
from rules.zoids.zoid import AIR_SPEEDS, RATINGS, Trait, Zoid
from sheets.wording import listing, say


@dataclass(frozen=True)
class Suggestion:
    values: Mapping[str, int]
    parts: Mapping[tuple[int, str], int]
    """By the part's row and the name of its number."""
    text: str

    def applied(self, raw: Raw) -> Raw:
        parts = [
            part | {key: str(n) for (row, key), n in self.parts.items() if row == number}
            for number, part in enumerate(raw["parts"])
        ]
        return {**raw, **{key: str(n) for key, n in self.values.items()}, "parts": parts}


def suggestion(editing: Editing, stock: Zoid | None) -> Suggestion | None:
    """The formulas' values; or with `stock`, its values shifted by the change in the formulas."""
    zoid, formulas = editing.sheet, editing.rules.formulas
    if not isinstance(zoid, Zoid) or any(map(editing.is_wrong, RATINGS)):
        return None
    now = by_formula(formulas, ratings_of(zoid))
    if stock is None and Trait.FLYING in zoid.traits:
        now = {key: value for key, value in now.items() if key not in AIR_SPEEDS}
    before = by_formula(formulas, ratings_of(stock)) if stock else {}
    moved = [key for key in now if now[key] != before.get(key)]

    def wanted(key: str, old: object) -> int:
        if stock is None:
            return now[key]
        return int(getattr(old, key) and max(0, getattr(old, key) + now[key] - before[key]))

    values = {key: wanted(key, stock) for key in moved if key not in PART_NUMBERS}
    values = {key: n for key, n in values.items() if n != getattr(zoid, key)}
    lines = [f"{say(f'field.{key}')} {getattr(zoid, key)}→{n}" for key, n in values.items()]
    parts: dict[tuple[int, str], int] = {}
    for key in (key for key in moved if key in PART_NUMBERS):
        for row, part in enumerate(zoid.parts):
            old = stock.find_part(part.id) if stock else part
            if old and (n := wanted(key, old)) != getattr(part, key):
                parts[row, key] = n
                lines.append(f"{say(f'field.{key}')} {getattr(part, key)}→{n}")
    return Suggestion(values, parts, listing(dict.fromkeys(lines))) if lines else None
