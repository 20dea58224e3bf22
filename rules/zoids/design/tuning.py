"""A stock zoid with its modifications added, and where each difference comes from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.frozen import replace
from rules.terms import Changed
from rules.zoids.formulas import Formulas, value_by
from rules.zoids.modification import (
    CAPACITY,
    G_TOLERANCE,
    PART_NUMBERS,
    RANGE_PERCENT,
    WEAPON_NUMBERS,
    Modification,
)
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import (
    AIR_SPEEDS,
    COMBAT_VALUES,
    GROUND_SPEEDS,
    RATINGS,
    Part,
    PartKind,
    Size,
    Trait,
    Weapon,
    Zoid,
)


def is_stock(zoid: Zoid) -> bool:
    return not zoid.modifications and not any(weapon.stowed for weapon in zoid.weapons)


def working_modifications(zoid: Zoid) -> list[Modification]:
    """Those that count: active, not destroyed, and not on a stowed weapon."""
    wear, stowed = zoid.condition.modifications, {w.name for w in zoid.weapons if w.stowed}
    return [
        own
        for own in zoid.modifications
        if own.active
        and own.weapon not in stowed
        and not (own.id in wear and wear[own.id].destroyed)
    ]


def _sum(stock: int | float, *more: int | float, lowest: int = 0) -> Any:
    """Weights have one decimal, and a whole one stays an int."""
    tenths = max(10 * lowest, sum(round(10 * amount) for amount in (stock, *more)))
    return tenths / 10 if tenths % 10 else tenths // 10


class _Tuner:
    def __init__(self, stock: Zoid, formulas: Formulas) -> None:
        self._formulas, self._working = formulas, working_modifications(stock)
        self.changed: list[Changed] = []
        self._before = {name: getattr(stock, name) for name in RATINGS}
        self.ratings: dict[str, int] = {}
        self.ratings = {name: self.value(name, old) for name, old in self._before.items()}

    def value(self, number: str, stock: Any, piece: Part | Weapon | None = None) -> Any:
        """Add the change from ratings (unless the stock value is 0), then direct changes."""
        if stock is None:
            return None
        formula = (
            self._formulas.get(number.removeprefix("ground_"), {})
            if stock or number == CAPACITY
            else {}
        )
        carried = (
            value_by(formula, self.ratings) - value_by(formula, self._before) if formula else 0
        )
        direct = [own for own in self._working if _adds(own, number, stock) and _is_on(own, piece)]
        amounts = (_adds(own, number, stock) for own in direct)
        now = _sum(stock, carried, *amounts, lowest=-99 if number == "accuracy" else 0)
        if now != stock:
            feeding = [r for r in formula if carried and self.ratings.get(r) != self._before.get(r)]
            sources = (
                m.name for m in self._working if m in direct or any(map(m.changes.get, feeding))
            )
            self.changed.append(
                Changed(number, stock, now, tuple(sources), piece.name if piece else "")
            )
        return now

    def piece(self, piece: Any, numbers: Sequence[str]) -> Any:
        return replace(
            piece, **{key: self.value(key, getattr(piece, key), piece) for key in numbers}
        )


def _adds(modification: Modification, number: str, stock: int | float) -> int | float:
    percent = modification.changes.get(RANGE_PERCENT, 0) if number == "range" else 0
    return modification.changes.get(number, 0) + stock * percent // 100


def _is_on(modification: Modification, piece: Part | Weapon | None) -> bool:
    if isinstance(piece, Weapon):
        return modification.weapon == piece.name
    return piece is None or modification.part in ("", piece.name)


def ratings_of(zoid: Zoid) -> dict[str, int]:
    return {name: getattr(zoid, name) for name in RATINGS}


def tuned(stock: Zoid, formulas: Formulas) -> tuple[Zoid, tuple[Changed, ...]]:
    """The zoid with modifications applied and stowed weapons removed, and the changed numbers."""
    if is_stock(stock):
        return stock, ()
    tuner = _Tuner(stock, formulas)
    values = {
        name: tuner.value(name, getattr(stock, name)) for name in (*COMBAT_VALUES, *GROUND_SPEEDS)
    }
    tuner.value(CAPACITY, value_by(formulas.get(CAPACITY, {}), ratings_of(stock)))
    tuner.value(G_TOLERANCE, 0)
    numbers: dict[str, Any] = {
        "parts": tuple(tuner.piece(part, PART_NUMBERS) for part in stock.parts),
        "weapons": tuple(tuner.piece(w, WEAPON_NUMBERS) for w in stock.weapons if not w.stowed),
    }
    numbers |= tuner.ratings | values
    return replace(stock, **numbers), tuple(tuner.changed)


def load_carried(stock: Zoid, formulas: Formulas) -> int | float:
    weights: Iterator[int | float] = (w.weight for w in tuned(stock, formulas)[0].weapons)
    total: int | float = _sum(0, *weights, *(own.weight for own in working_modifications(stock)))
    return total


def capacity(stock: Zoid, formulas: Formulas) -> int:
    """The load capacity. A sheet has no stock value for it, so it starts from the formula."""
    direct = sum(int(own.changes.get(CAPACITY, 0)) for own in working_modifications(stock))
    ratings = ratings_of(tuned(stock, formulas)[0])
    return max(0, value_by(formulas.get(CAPACITY, {}), ratings) + direct)


def by_formula(formulas: Formulas, ratings: Mapping[str, int]) -> dict[str, int]:
    """The combat values that the formulas give for these ratings."""
    values = {name: value_by(formula, ratings) for name, formula in formulas.items()}
    return {name: max(0, value) for name, value in values.items() if name != CAPACITY}


def _part_numbers(
    rules: RuleSet, ratings: Mapping[str, int], size: Size, kind: PartKind
) -> dict[str, Any]:
    """The armor and core of a new zoid's part. The shares of the body's core are ours."""
    quarters = {PartKind.BODY: 4, PartKind.TAIL: 2}.get(kind, 3)
    numbers = {"core": rules.for_size("core", size) * quarters // 4}
    numbers |= by_formula(rules.formulas, ratings)
    return {name: numbers[name] for name in PART_NUMBERS if name in numbers}


def from_formulas(rules: RuleSet, zoid: Zoid) -> Zoid:
    """With the values that its ratings and size give. They give no speeds for the air."""
    ratings = ratings_of(zoid)
    values: dict[str, Any] = by_formula(rules.formulas, ratings)
    in_the_air = AIR_SPEEDS if Trait.FLYING in zoid.traits else ()
    return replace(
        zoid,
        **{name: values[name] for name in COMBAT_VALUES if name in values.keys() - in_the_air},
        parts=tuple(
            replace(part, **_part_numbers(rules, ratings, zoid.size, part.kind))
            for part in zoid.parts
        ),
    )
