"""The formulas that derive combat values from ratings, and the prices of the book's items."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules.bounds import Count, Price, Weight
from rules.zoids.zoid import AIR_SPEEDS, GROUND_SPEEDS, Zoid

PLUS = "plus"
Formula = Mapping[str, int | str]
"""Each rating's weight, such as 1 or "1/2", and a constant under `plus`."""
Formulas = Mapping[str, Formula]

BOOKS_FORMULAS = ("shooting",)
DEFAULT_FORMULAS: Formulas = {
    "shooting": {"shooting_rating": 1, "sensors": "1/2", "reaction": "1/3"},
    "attack": {"melee_rating": 1, "mobility": "1/2", "reaction": "1/3"},
    "evasion": {"mobility": "3/2", "reaction": "1/3"},
    "melee_power": {"melee_rating": 1, "output": 1},
    "attacks": {"reaction": "1/2", PLUS: 1},
    "acceleration": {"mobility": "1/2", "output": "1/2", PLUS: 1},
    "top_speed": {"mobility": 1, "output": 1, PLUS: 2},
    "jump": {"mobility": "1/2"},
    "sensor_range": {"sensors": 3},
    "armor": {"armor_rating": "3/2", PLUS: 4},
    "capacity": {"load": 5},
}


@dataclass(frozen=True)
class ItemPrice:
    points: Count = 0
    price: Price = 0
    weight: Weight = 0


BOOKS_PRICES: Mapping[str, ItemPrice] = {
    "recoilless-gun": ItemPrice(2, 5000),
    "wire-guided-missile": ItemPrice(1, 50),
    "gun-vehicle": ItemPrice(2, 1500),
    "transforming": ItemPrice(5, 10_000),
    "ecm": ItemPrice(4, 5000, 1),
    "eccm": ItemPrice(3, 5000, 1),
}
DEFAULT_PRICES = {**BOOKS_PRICES, "shock-absorber": ItemPrice(2, 3000)}
"""The book's price of a shock absorber is not known, so that one is ours."""


def value_by(formula: Formula, ratings: Mapping[str, int]) -> int:
    """Evaluate the formula in exact fractions, rounding down only at the end."""
    return floor(
        sum(Fraction(w) * (1 if key == PLUS else ratings[key]) for key, w in formula.items())
    )


def ground_speeds(zoid: Zoid, formulas: Formulas) -> tuple[int, ...]:
    """A flyer's acceleration and top speed on foot."""

    def speed(air: str, ground: str) -> int:
        if (given := getattr(zoid, ground)) is not None:
            return int(given)
        return max(0, min(value_by(formulas.get(air, {}), vars(zoid)), int(getattr(zoid, air))))

    return tuple(map(speed, AIR_SPEEDS, GROUND_SPEEDS))
