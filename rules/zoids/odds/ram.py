"""The exact odds of what a ram does to one of its two zoids. Their dice are independent.

The location rolls are distributed one part at a time, in the order in which the parts are struck,
and branches that reach the same state are merged. The criticals strike last, and may hit a part
that is already damaged. So each branch is followed once with no part remembered, and once for
each part as the one that the criticals will hit.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import cache
from math import comb

from rules.zoids.checks import Fight
from rules.zoids.melee.ram import Impact, Ram, RamOutcome
from rules.zoids.odds.prospects import Tally
from rules.zoids.odds.ram_blows import Blows, Modifiers, PartState, RamProgress
from rules.zoids.zoid import Part

MOST_HEXES = 50
"""The work grows with the square of the rolls, so beyond this many hexes sampling is faster."""
_ROUNDING = 1e-18

Work = Generator[None, None, Tally]
"""A calculation that yields so that the caller can pause it."""
Remembered = tuple[PartState | None, int]
"""A part, or None for the body, and its room under the cap."""
Spread = dict[tuple[Remembered | None, int], float]
"""Chances, keyed by the part remembered for the criticals and the location rolls left."""
Courses = dict[RamProgress, Spread]


def _courses() -> Courses:
    return defaultdict(lambda: defaultdict(float))


class _Piles:
    """The distribution of a ram's location rolls over the parts."""

    def __init__(self, blows: Blows, ram: Ram, impact: Impact, hexes: int) -> None:
        self._everywhere = ram.outcome is RamOutcome.MAXIMUM
        self.rolls, self.worth = (1, hexes) if impact.in_one_place else (hexes, 1)
        """The number of location rolls, and the hexes that each counts for."""
        self._shares: dict[str | None, float] = {}
        rest = blows.places[None]
        for part in reversed(blows.unit.zoid.parts):
            rest += (chance := blows.places[part])
            self._shares[part.id] = chance and chance / rest
        self._shares[None] = max(0.0, round(1 - rest, 12))
        self.on = cache(self._on)
        if self._everywhere:
            self.rolls = 0

    def _on(self, part_id: str | None, left: int) -> list[tuple[int, int, float]]:
        """Each (rolls on this part, rolls left, chance). A None part means left to the GM."""
        if self._everywhere:
            return [(int(part_id is not None), 0, 1.0)]
        share = self._shares[part_id]
        chances = (comb(left, n) * share**n * (1 - share) ** (left - n) for n in range(left + 1))
        return [(n, left - n, chance) for n, chance in enumerate(chances) if chance]


def ram_odds(fight: Fight, ram: Ram, impact: Impact) -> Work:
    blows = Blows(fight, ram, impact)
    piles = _Piles(blows, ram, impact, ram.actor(fight.state).turn.hexes)
    courses = _courses()
    for _, left, chance in piles.on(None, piles.rolls):
        courses[blows.start][None, left] = chance
    for part in blows.unit.zoid.parts:
        before, courses = courses, _courses()
        for course, spread in before.items():
            _strike_part(blows, piles, part, course, spread, courses)
            yield
    ends: dict[RamProgress, float] = defaultdict(float)
    for course, spread in courses.items():
        for chance, end in _strike_criticals(blows, piles, course, spread):
            ends[end] += chance
        yield
    tally = yield from _damage(blows, piles)
    for (machine, modifiers, steady, _), chance in ends.items():
        fallen = blows.ending(machine, modifiers) if steady < 1 else []
        for share, last in ((steady, machine), *((p * (1 - steady), m) for p, m in fallen)):
            for fate in last.fates:
                tally[impact.unit.id, fate] = tally.get((impact.unit.id, fate), 0) + chance * share
        yield
    return tally


def _strike_part(
    blows: Blows, piles: _Piles, part: Part, course: RamProgress, spread: Spread, courses: Courses
) -> None:
    """Add to `courses` the successors of `course`, for each number of rolls on this part."""
    piece = blows.piece(blows.unit, part)
    arms = not piece.is_body and blows.carries_a_weapon(part)
    piece = course.machine.body if piece.is_body else piece

    def onward(
        chance: float, after: RamProgress, now: PartState, taken: int
    ) -> tuple[float, Spread, Remembered]:
        armed = after.armed or (arms and not now.damage.wrecked)
        return (
            chance,
            courses[after._replace(armed=armed)],
            (None if now.is_body else now, blows.room(taken)),
        )

    def ways_on(rolls: int) -> list[tuple[float, Spread, Remembered]]:
        if not rolls:
            return [onward(1.0, course, piece, 0)]
        damage, modifiers = blows.damage(rolls * piles.worth, course.modifiers)
        struck = blows.strike(course._replace(modifiers=modifiers), piece, damage)
        return [onward(*way, damage) for way in struck]

    known: dict[int, list[tuple[float, Spread, Remembered]]] = {}
    for (remembered, left), so_far in spread.items():
        may_remember = remembered is None
        for rolls, rest, share in piles.on(part.id, left):
            if remembered and not rest:
                continue
            if rolls not in known:
                known[rolls] = ways_on(rolls)
            for chance, onto, now in known[rolls]:
                onto[remembered, rest] += so_far * share * chance
                if may_remember and rest:
                    onto[now, rest] += so_far * share * chance


def _strike_criticals(
    blows: Blows, piles: _Piles, course: RamProgress, spread: Spread
) -> Iterator[tuple[float, RamProgress]]:
    """The rolls that fell on no part are criticals."""
    body = course.machine.body
    armed = course.armed or (not body.damage.wrecked and blows.carries_a_weapon(body.part))
    alike: dict[tuple[Remembered | None, int, Modifiers], float] = defaultdict(float)
    for (remembered, left), chance in spread.items():
        if left:
            alike[remembered, *blows.damage(left * piles.worth, course.modifiers)] += chance
        else:
            yield chance, course
    for (remembered, damage, modifiers), so_far in alike.items():
        critical, places = blows.criticals(armed, damage)
        dealt = RamProgress(course.machine, modifiers, course.steady)
        if remembered is None:
            yield so_far * places[None], dealt._replace(steady=blows.shaken(dealt, damage))
            continue
        piece, room = remembered[0] or body, damage if critical else remembered[1]
        if (share := places[piece.part.id]) and damage and not room:
            yield so_far * share, dealt
        elif share:
            for chance, after, _ in blows.strike(dealt, piece, min(damage, room), critical):
                yield so_far * share * chance, after


def _damage(blows: Blows, piles: _Piles) -> Work:
    """The chance of each damage total. It depends only on how the rolls are distributed.

    A branch with a `room` is one in which the criticals, if they move, go to a part near its cap.
    """
    Total = tuple[int, int | None, Modifiers, int | None]
    totals: dict[Total, float] = {
        (left, None, blows.start.modifiers, None): chance
        for _, left, chance in piles.on(None, piles.rolls)
    }
    for part in blows.unit.zoid.parts:
        before, totals = totals, defaultdict(float)
        for (left, amount, modifiers, room), so_far in before.items():
            for rolls, rest, chance in piles.on(part.id, left):
                if not rolls:
                    totals[rest, amount, modifiers, room] += so_far * chance
                    continue
                taken, to_come = blows.damage(rolls * piles.worth, modifiers)
                onward = rest, (amount or 0) + taken, to_come
                totals[*onward, room] += so_far * chance
                if room is None and rest and blows.room(taken) < blows.room(0):
                    totals[*onward, blows.room(taken)] += so_far * chance * blows.relocated[part.id]
            yield
    tally: Tally = defaultdict(float)
    for (left, amount, modifiers, room), chance in totals.items():
        last = blows.damage(left * piles.worth, modifiers)[0] if left else 0
        whole, is_critical = (amount or 0) + last, blows.criticals(True, last)[0]
        if room is None and (left or amount is not None):
            tally[blows.unit.id, whole] += chance
            tally[blows.unit.id, "hit"] += chance
        elif room is not None and not is_critical and last > room:
            tally[blows.unit.id, whole] -= chance
            tally[blows.unit.id, whole - last + room] += chance
    return {key: chance for key, chance in tally.items() if chance > _ROUNDING}
