"""Which totals of a roll the odds must tell apart, and the chance of each group of them."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from rules.folding import Branch
from rules.frozen import replace
from rules.questions import Roll, totals
from rules.terms import total
from rules.zoids.checks import CONTESTS, PASS_OR_FAIL, Lookup, Result


@lru_cache(maxsize=256)
def _chance_to_pass(needs: int) -> float:
    return sum(chance for rolled, chance in totals(2, 6) if Result(needs, rolled).passed)


def branches(roll: Roll) -> Sequence[Branch]:
    if roll.name == Lookup.CORE_DAMAGE:
        # Core damage lowers only values that the rest of the action never reads.
        return [((1,), 1.0)]
    # Nothing reads these margins, so a 2 stands for every success and a 12 for every failure.
    if roll.name in PASS_OR_FAIL:
        chance = _chance_to_pass(total(roll.terms or ()))
        return [((2,), chance), ((12,), 1 - chance)]
    if roll.name in CONTESTS:
        chance = round(roll.chance or 0, 15)
        return [((2, 12), chance), ((12, 2), 1 - chance)]
    alike: dict[Hashable, Branch] = {}
    for rolled, chance in totals(roll.count, roll.sides):
        first, so_far = alike.get(key := roll.row(rolled) if roll.row else rolled, ((rolled,), 0.0))
        alike[key] = first, so_far + chance
    return list(alike.values())


def every_total(result: Result) -> list[tuple[Result, float]]:
    """The same check with each total of the dice, and its chance."""
    return [(replace(result, roll=rolled), chance) for rolled, chance in totals(2, 6)]
