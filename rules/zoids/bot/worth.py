"""A cheap score for an attack. It only ranks choices; `rules.zoids.odds` has the true figures."""

from collections import defaultdict
from functools import cache, lru_cache

from rules.frozen import by_identity
from rules.questions import totals
from rules.zoids.attack.damage import LOWEST_CORE_TARGET, guard_armor, protection
from rules.zoids.attack.dodging import avoids
from rules.zoids.attack.location import parts_for
from rules.zoids.checks import Lookup, Result
from rules.zoids.ruleset import CRITICAL, RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import Condition, Part, PartKind, Zoid

Spot = tuple[int, int, float]
"""A place to be hit: its protection, its core, and what wrecking it is worth."""
Profile = tuple[tuple[Spot, float], ...]
"""The spots of a zoid, each with the chance that a hit lands there."""

VITAL = (PartKind.HEAD, PartKind.BODY)
_PRIZE = {PartKind.HEAD: 1.0, PartKind.BODY: 1.0, PartKind.TAIL: 0.05}
_LIMB_PRIZE = 0.3
_WEARING_DOWN = 0.6
"""The score for stripping a spot's armor and core, as a fraction of that for wrecking it."""
_CRITICAL: Spot = (0, 0, 0.5)
_FEWEST_POINTS = 6
"""A floor on a zoid's remaining points: even a badly damaged one takes about one more hit."""
_HEAD_IS_HARDER = 2


def prize(part: Part) -> float:
    return _PRIZE.get(part.kind, _LIMB_PRIZE)


def spot(unit: Unit, part: Part) -> Spot:
    if unit.wrecked(part):
        return 0, unit.core(unit.zoid.body), 1.0
    return protection(unit, part), unit.core(part), prize(part)


@by_identity
def shares(rules: RuleSet, zoid: Zoid) -> list[tuple[Part | None, float]]:
    """The chance that a hit lands on each part. None means a critical."""
    table, found = rules.table(Lookup.LOCATION, zoid, None), defaultdict[Part | None, float](float)
    for rolled, chance in totals(2, 6):
        results = table[str(rolled)]
        parts = [None] if CRITICAL in results else parts_for(zoid, results) or [zoid.body]
        for part in parts:
            found[part] += chance / len(parts)
    return list(found.items())


@by_identity
def _profiles(rules: RuleSet, zoid: Zoid, condition: Condition) -> dict[int, Profile]:
    return {}


def profile(rules: RuleSet, unit: Unit) -> Profile:
    known, guard = _profiles(rules, unit.zoid, unit.condition), guard_armor(unit)
    if guard not in known:
        spots, damaged = defaultdict[Spot, float](float), unit.condition.parts
        for part, chance in shares(rules, unit.zoid):
            if part is None:
                spots[protection(unit, unit.zoid.body), *_CRITICAL[1:]] += chance
            elif part.id in damaged:
                spots[spot(unit, part)] += chance
            else:
                spots[guard + part.armor, part.core, prize(part)] += chance
        known[guard] = tuple(spots.items())
    return known[guard]


@by_identity
def _points_left(zoid: Zoid, condition: Condition) -> int:
    def left(part: Part) -> int:
        lost = condition.parts.get(part.id)
        points = part.armor + part.core - (lost.armor_lost + lost.core_lost if lost else 0)
        points = max(_FEWEST_POINTS, points - LOWEST_CORE_TARGET)
        return points * (_HEAD_IS_HARDER if part.kind is PartKind.HEAD else 1)

    return min(map(left, zoid.parts_of(*VITAL)))


def kill_fraction_per_damage(unit: Unit, hide: int = 0) -> float:
    """The fraction of a kill that one point of damage is worth, not counting `hide` armor."""
    return 1 / max(_FEWEST_POINTS, _points_left(unit.zoid, unit.condition) - hide)


@cache
def chance_to_pass(needs: int) -> float:
    return sum(chance for rolled, chance in totals(2, 6) if Result(needs, rolled).passed)


@lru_cache(maxsize=1024)
def chance_to_win(needs: int, rivals: int) -> float:
    """The challenger's chance of winning a contest."""
    rolls = totals(2, 6)
    ranks = [(Result(rivals, rolled).rank, share) for rolled, share in rolls]
    return sum(
        p * share for own, p in rolls for rank, share in ranks if Result(needs, own).rank > rank
    )


@lru_cache(maxsize=4096)
def _bonuses(needs: int, dodge: int) -> tuple[tuple[int, float], ...]:
    """The chance of a hit, by how far the attack's margin exceeds the dodge's."""
    found: dict[int, float] = defaultdict(float)
    dodges = [(Result(dodge, dodged), share) for dodged, share in totals(2, 6)]
    for rolled, chance in totals(2, 6):
        attack = Result(needs, rolled)
        for against, share in dodges if attack.passed else ():
            if not avoids(attack, against):
                found[max(0, attack.margin - against.margin * against.passed)] += chance * share
    return tuple(found.items())


def chance_to_hit(needs: int, dodge: int) -> float:
    return sum(chance for _, chance in _bonuses(needs, dodge))


@lru_cache(maxsize=65536)
def _damages(needs: int, dodge: int, power: int) -> tuple[tuple[int, float], ...]:
    power = max(0, power)
    return tuple((power + min(bonus, power), chance) for bonus, chance in _bonuses(needs, dodge))


@lru_cache(maxsize=65536)
def mean_damage(needs: int, dodge: int, power: int, soaked: int = 0) -> float:
    return sum(chance * max(0, damage - soaked) for damage, chance in _damages(needs, dodge, power))


@lru_cache(maxsize=65536)
def harm(damage: int, target: Spot) -> float:
    """The value of one hit there, as a fraction of a kill."""
    armor, core, prize = target
    fails = 1 - chance_to_pass(max(LOWEST_CORE_TARGET, core - (damage - armor)))
    wrecks = 0 if damage <= armor else fails if core else 1
    worn = min(1, damage / max(1, armor + core)) if core else 0
    return prize * (wrecks + (1 - wrecks) * _WEARING_DOWN * worn)


@lru_cache(maxsize=1 << 15)
def harm_anywhere(damage: int, spots: Profile) -> float:
    return sum(chance * harm(damage, where) for where, chance in spots)


@lru_cache(maxsize=1 << 17)
def worth_on(needs: int, dodge: int, power: int, target: Spot) -> float:
    return sum([chance * harm(damage, target) for damage, chance in _damages(needs, dodge, power)])


@lru_cache(maxsize=1 << 15)
def worth(needs: int, dodge: int, power: int, spots: Profile) -> float:
    """The estimated value of an attack, as a fraction of a kill."""
    return sum([chance * worth_on(needs, dodge, power, where) for where, chance in spots])
