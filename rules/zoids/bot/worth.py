"""A cheap score for an attack. It only ranks choices; `rules.zoids.odds` has the true figures."""

from collections import defaultdict
from functools import lru_cache

from rules.questions import totals
from rules.zoids.checks import Lookup, Result
from rules.zoids.damage import LOWEST_CORE_TARGET, protection
from rules.zoids.dodging import avoids
from rules.zoids.location import parts_for
from rules.zoids.ruleset import CRITICAL, RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartKind

Spot = tuple[int, int, float]
"""A place to be hit: its protection, its core, and what wrecking it is worth."""
Profile = tuple[tuple[Spot, float], ...]
"""The spots of a zoid, each with the chance that a hit lands there."""

_PRIZE = {PartKind.HEAD: 1.0, PartKind.BODY: 1.0, PartKind.TAIL: 0.05}
_LIMB_PRIZE = 0.3
_WEARING_DOWN = 0.6
"""The score for stripping a spot's armor and core, as a fraction of that for wrecking it."""
_CRITICAL: Spot = (0, 0, 0.5)


def spot(unit: Unit, part: Part) -> Spot:
    if unit.wrecked(part):
        return 0, unit.core(unit.zoid.body), 1.0
    return protection(unit, part), unit.core(part), _PRIZE.get(part.kind, _LIMB_PRIZE)


def profile(rules: RuleSet, unit: Unit) -> Profile:
    table, zoid = rules.table(Lookup.LOCATION, unit.zoid, None), unit.zoid
    rows: dict[tuple[str, ...], float] = defaultdict(float)
    for rolled, chance in totals(2, 6):
        rows[table[str(rolled)]] += chance
    spots: dict[Spot, float] = defaultdict(float)
    for results, chance in rows.items():
        if CRITICAL in results:
            spots[protection(unit, zoid.body), *_CRITICAL[1:]] += chance
            continue
        for part in (parts := parts_for(zoid, results) or [zoid.body]):
            spots[spot(unit, part)] += chance / len(parts)
    return tuple(spots.items())


@lru_cache(maxsize=4096)
def _bonuses(needs: int, dodge: int) -> tuple[tuple[int, float], ...]:
    """The chance of a hit, by how far the attack's margin exceeds the dodge's."""
    found: dict[int, float] = defaultdict(float)
    for rolled, chance in totals(2, 6):
        attack = Result(needs, rolled)
        for dodged, share in totals(2, 6) if attack.passed else ():
            if not avoids(attack, against := Result(dodge, dodged)):
                found[max(0, attack.margin - against.margin * against.passed)] += chance * share
    return tuple(found.items())


@lru_cache(maxsize=65536)
def _harm(damage: int, target: Spot) -> float:
    armor, core, prize = target
    needs = max(LOWEST_CORE_TARGET, core - (damage - armor))
    fails = sum(p for rolled, p in totals(2, 6) if not Result(needs, rolled).passed)
    wrecks = 0 if damage <= armor else fails if core else 1
    worn = min(1, damage / max(1, armor + core)) if core else 0
    return prize * (wrecks + (1 - wrecks) * _WEARING_DOWN * worn)


@lru_cache(maxsize=65536)
def _on_spot(needs: int, dodge: int, power: int, target: Spot) -> float:
    hits = _bonuses(needs, dodge)
    return sum(chance * _harm(power + min(bonus, power), target) for bonus, chance in hits)


def worth(needs: int, dodge: int, power: int, spots: Profile) -> float:
    """The estimated value of an attack, as a fraction of a kill."""
    return sum(chance * _on_spot(needs, dodge, max(0, power), where) for where, chance in spots)
