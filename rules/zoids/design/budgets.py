"""A pilot's points, and a zoid's modification points, weight and level bonuses.

Budgets warn, and never forbid.
"""

import re
from collections import Counter
from dataclasses import dataclass
from unicodedata import normalize

from rules.terms import Term, Terms, listed, total
from rules.zoids.design.tuning import capacity, load_carried
from rules.zoids.pilot import Pilot, point_total
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import RATINGS, Size, Zoid

_MODIFICATION_SKILL = re.compile(r"(zoids?|ゾイド)?(modifications?|改造)(zoids?|ゾイド)?")


def modification_skill(pilot: Pilot) -> int:
    """The pilot's modification skill: the level of that ability, or else the skill's number."""

    def is_it(name: str) -> bool:
        letters = re.sub(r"[\W_]", "", normalize("NFKC", name).casefold())
        return bool(_MODIFICATION_SKILL.fullmatch(letters))

    levels = [*((own.name, own.level) for own in pilot.abilities), *pilot.skills.items()]
    return next((level for name, level in levels if is_it(name)), 0)


def points_spent(rules: RuleSet, pilot: Pilot, size: Size | None) -> Terms | None:
    """`size` is that of the pilot's zoid. None if the book has no price for an attribute."""
    if (attributes := point_total(pilot)) is None:
        return None
    return listed(
        Term("attributes", attributes),
        Term("skills", sum(own.cost for own in pilot.abilities)),
        Term("zoid_size", rules.for_size("points", size) if size else 0),
    )


@dataclass(frozen=True)
class Budgets:
    points: int
    allowed: Terms
    weight: int | float
    capacity: int
    bonuses: int
    bonuses_earned: int
    raised_twice: tuple[str, ...]
    """The ratings that more than one level bonus has raised."""

    @property
    def most_points(self) -> int:
        return total(self.allowed)


def bonus_ratings(zoid: Zoid) -> Counter[str]:
    return Counter(key for own in zoid.modifications if own.level for key in own.changes)


def budgets(rules: RuleSet, zoid: Zoid, pilot: Pilot) -> Budgets:
    allowed = listed(
        Term("pilot_intellect", pilot.intellect),
        Term("base_points", rules.base_points),
        Term("modification_skill", modification_skill(pilot)),
        Term("zoid_level", zoid.level),
    )
    raised = bonus_ratings(zoid)
    return Budgets(
        sum(own.points for own in zoid.modifications),
        allowed,
        load_carried(zoid, rules.formulas),
        capacity(zoid, rules.formulas),
        sum(bool(own.level) for own in zoid.modifications),
        zoid.level // rules.levels_per_bonus,
        tuple(rating for rating in RATINGS if raised[rating] > 1),
    )


def raising_cost(rules: RuleSet, by: int) -> int | None:
    """The points for raising a rating by so much in all. None where the book has no price."""
    return {0: 0, 1: rules.raise_by_one, 2: rules.raise_by_two}.get(by)


def repair_bill(rules: RuleSet, unit: Unit) -> int:
    """By the rule set's price for each point and round. What was destroyed costs its own price."""
    harm, zoid = unit.condition, unit.sheet
    armor = sum(part.armor - unit.armor(part) for part in unit.zoid.parts)
    core = sum(part.core - unit.core(part) for part in unit.zoid.parts)
    rounds = sum(wear.rounds_spent for wear in harm.weapons.values())
    lost = sum(weapon.price for weapon in zoid.weapons if unit.wear(weapon).destroyed)
    lost += sum(own.price for own in zoid.modifications if own.id in harm.modifications)
    return (
        armor * rules.repair_armor + core * rules.repair_core + rounds * rules.repair_round + lost
    )
