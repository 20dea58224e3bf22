"""The value that the bot puts on spirit points, and how many it spends on damage."""

from functools import lru_cache

from rules.zoids.bot.worth import Profile, worth
from rules.zoids.spirit import HIGH_SPIRIT
from rules.zoids.state import Battle, Unit

_LAST_POINTS = (0.22, 0.17, 0.14, 0.11, 0.09, 0.075)
"""The value of the last few points, as fractions of a kill. The last may save a core check."""
_ANY_OTHER_POINT = 0.06
_WHEN_OUT = 0.02
"""The value of a point to a zoid that is already out and is making its last attacks."""


def price(unit: Unit, points: int) -> float:
    """The least gain for which the unit would spend this many spirit points."""
    return _of_points(unit.spirit, points) if unit.active else _WHEN_OUT * points


@lru_cache(maxsize=1024)
def _of_points(left: int, points: int) -> float:
    spent = range(max(0, left - points), left)
    return sum(_LAST_POINTS[n] if n < len(_LAST_POINTS) else _ANY_OTHER_POINT for n in spent)


def boost_for(
    battle: Battle, unit: Unit, needs: int, dodge: int, power: int, spots: Profile
) -> int:
    """The points of spirit that are worth adding to this attack's damage."""
    each = battle.rules.spirit_boost
    if unit.pilot.spirit < HIGH_SPIRIT or unit.spirit < each:
        return 0

    def net(boost: int) -> float:
        return worth(needs, dodge, power + (boost and 1 + boost), spots) - price(unit, boost * each)

    return max(range(min(3, unit.spirit // each) + 1), key=net)
