"""What the bot gets for a point of spirit, and what it holds one to be worth."""

from functools import lru_cache

from rules.zoids.bot.worth import Profile, worth
from rules.zoids.spirit import HIGH_SPIRIT
from rules.zoids.state import Battle, Unit

_LAST_POINTS = (0.22, 0.17, 0.14, 0.11, 0.09, 0.075)
"""As fractions of a kill: the last point is kept for a core check that would end the fight."""
_ANY_OTHER_POINT = 0.06
_WHEN_OUT = 0.02
"""A zoid that is striking its last blows has little to save them for."""


def price(unit: Unit, points: int) -> float:
    """What it must gain to spend these points."""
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
