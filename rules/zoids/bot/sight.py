"""What the bot may know."""

from rules.frozen import replace
from rules.zoids.state import Battle, Status, Unit


def as_seen_by(unit: Unit, battle: Battle) -> Battle:
    """The battle with the other teams' hidden units off the field."""
    unseen = [other for other in battle.units.values() if other.hidden and other.team != unit.team]
    if not unseen:
        return battle
    gone = {u.id: replace(u, status=Status.WITHDRAWN, opening=None, at=None) for u in unseen}
    return replace(battle, units={**battle.units, **gone})
