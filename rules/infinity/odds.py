"""The exact odds of an order. Successes are counted by rank, so no set of dice is enumerated."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import comb, prod

from rules.infinity import rolls
from rules.infinity.ammunition import Save
from rules.infinity.exchange import Exchange, Lane
from rules.infinity.skills import ATTACKS, ShortSkill
from rules.infinity.state import Health

FIRE_TAIL = 10
"""Fire can wound without limit, so this count means "this many or more"."""

Harm = tuple[bool, int, bool]
"""Whether it was hit, the wounds, and whether it was killed outright."""
Spread = Mapping[Harm, float]
_UNTOUCHED: Spread = {(False, 0, False): 1.0}


@dataclass(frozen=True)
class Prospects:
    wins: float
    """The chance of at least one uncancelled success. A Dodge must beat every attack."""
    hit: float
    wounds: Mapping[int, float]
    dead: float


def _together(one: Spread, other: Spread, cap: int) -> Spread:
    both: dict[Harm, float] = defaultdict(float)
    for (hit, wounds, killed), chance in one.items():
        for (hit_too, more, killed_too), other_chance in other.items():
            harm = hit or hit_too, min(cap, wounds + more), killed or killed_too
            both[harm] += chance * other_chance
    return both


def _mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    mix: dict[Harm, float] = defaultdict(float)
    for weight, spread in parts:
        for harm, chance in spread.items() if weight else ():
            mix[harm] += weight * chance
    return mix


def _one_save(save: Save, cap: int, *, failed: bool) -> Spread:
    fails = save.failing_faces / 20
    going = 1.0 if failed else fails
    spread: dict[Harm, float] = defaultdict(float, {(True, 0, False): 1 - going})
    wounds = save.wounds
    while save.burns and wounds < cap:
        spread[True, wounds, save.kills] += going * (1 - fails)
        going, wounds = going * fails, wounds + save.wounds
    spread[True, min(cap, wounds), save.kills] += going
    return spread


def _one_hit(saves: Sequence[Save], cap: int, *, critical: bool) -> Spread:
    spread = _UNTOUCHED
    for number, save in enumerate(saves):
        spread = _together(spread, _one_save(save, cap, failed=critical and number == 0), cap)
    return spread


def _ranks(lane: Lane) -> Counter[int]:
    return Counter(rolls.rank(die, lane.target) for die in rolls.FACES)


def _best_of(lane: Lane | None, die: int | None) -> dict[int, float]:
    """The chance of each best rank. `die` is the one die of a Dodge, where that is known."""
    if lane is None:
        return {rolls.FAILED: 1.0}
    if die is not None and lane.defensive:
        return {rolls.rank(die, lane.target): 1.0}
    chances, below = {}, 0
    for rank, faces in sorted(_ranks(lane).items()):
        chances[rank] = ((below + faces) ** lane.dice - below**lane.dice) / 20**lane.dice
        below += faces
    return chances


def _standing(lane: Lane, against: Mapping[int, float]) -> dict[tuple[int, int], float]:
    """The chance of each number of uncancelled criticals and ordinary successes."""
    counts: dict[tuple[int, int], float] = defaultdict(float)
    ranks, dice = _ranks(lane), lane.dice
    for best, chance in against.items():
        good = {rank: faces for rank, faces in ranks.items() if rolls.stands(rank, best)}
        critical = good.pop(rolls.CRITICAL, 0)
        ordinary = sum(good.values())
        for crits in range(dice + 1):
            for hits in range(dice - crits + 1):
                ways = comb(dice, crits) * comb(dice - crits, hits) * critical**crits
                ways *= ordinary**hits * (20 - critical - ordinary) ** (dice - crits - hits)
                counts[crits, hits] += chance * ways / 20**dice
    return counts


def _repeated(spread: Spread, times: int, cap: int) -> list[Spread]:
    powers = [_UNTOUCHED]
    for _ in range(times):
        powers.append(_together(powers[-1], spread, cap))
    return powers


def _from_lane(exchange: Exchange, lane: Lane, unit_id: str, cap: int, die: int | None) -> Spread:
    saves = exchange.saves(lane, unit_id)
    ordinary = _one_hit(saves, cap, critical=False)
    if lane.other != unit_id:
        strays = sum(map(lane.strays, rolls.FACES)) / 20 if lane.target >= 1 else 0
        each = _mixed([(strays, ordinary), (1 - strays, _UNTOUCHED)])
        return _repeated(each, lane.dice, cap)[-1]
    counts = _standing(lane, _best_of(exchange.opposite(lane), die))
    hits = _repeated(ordinary, lane.dice, cap)
    criticals = _repeated(_one_hit(saves, cap, critical=True), lane.dice, cap)
    by_criticals = (
        _together(first, _mixed((counts.get((n, k), 0), h) for k, h in enumerate(hits)), cap)
        for n, first in enumerate(criticals)
    )
    return _mixed((1, spread) for spread in by_criticals)


def _shared_dice(exchange: Exchange, unit_id: str) -> Sequence[int | None]:
    """The Dodge die's values to enumerate, if several attacks depend on that die; else [None]."""
    own = [lane for lane in exchange.lanes if lane.unit == unit_id and lane.defensive]
    return rolls.FACES if len(own) > 1 else [None]


def _harm(exchange: Exchange, unit_id: str) -> Spread:
    lanes = [
        lane
        for lane in exchange.lanes
        if lane.skill in ATTACKS and unit_id in (lane.other, *lane.endangered[:1])
    ]
    burns = any(save.burns for lane in lanes for save in exchange.saves(lane, unit_id))
    cap = max(FIRE_TAIL, exchange.battle.units[unit_id].wounds + 1) if burns else 10**6

    def given(die: int | None) -> Spread:
        spread = _UNTOUCHED
        for lane in lanes:
            spread = _together(spread, _from_lane(exchange, lane, unit_id, cap, die), cap)
        return spread

    dice = _shared_dice(exchange, unit_id)
    return _mixed((1 / len(dice), given(die)) for die in dice)


def _wins(exchange: Exchange, unit_id: str) -> float:
    own = [lane for lane in exchange.lanes if lane.unit == unit_id]

    def each(die: int | None) -> Iterator[float]:
        for lane in own:
            against = _best_of(exchange.opposite(lane), None).items()
            mine = _best_of(lane, die).items()
            yield sum(p * q for a, p in mine for b, q in against if rolls.stands(a, b))

    if own and own[0].defensive:
        return sum(prod(each(die)) for die in rolls.FACES) / 20
    return 1 - prod(1 - chance for chance in each(None))


def prospects(exchange: Exchange) -> dict[str, Prospects]:
    """Each trooper's odds. A stray shot counts against the first ally that it might hit."""
    finished = [
        target
        for unit_id, declared in exchange.declared.items()
        if declared.skill is ShortSkill.COUP_DE_GRACE
        for target in exchange.targets(unit_id)
    ]
    found = {}
    for unit in exchange.battle.units.values():
        wounds: dict[int, float] = defaultdict(float)
        hit = dead = 0.0
        for (struck, suffered, killed), chance in _harm(exchange, unit.id).items():
            wounds[suffered] += chance
            hit += chance * struck
            dead += chance * (killed or suffered > unit.wounds or unit.id in finished)
        dead *= unit.health is not Health.DEAD
        found[unit.id] = Prospects(_wins(exchange, unit.id), hit, dict(wounds), dead)
    return found
