"""Chances worked out from the rules, and the reckoner's figures to hold against them."""

from functools import partial
from itertools import product
from random import Random

from rules.zoids.odds.reckoner import Reckoner
from sheets.battles.dice import throw
from tests.rules.arena import read_action

TWO_DICE = [sum(dice) for dice in product(range(1, 7), repeat=2)]


def reckoner(arena):
    return Reckoner(arena.state, partial(throw, random=Random(1)))


def odds(arena, do, unit="cat", **keys):
    return reckoner(arena).odds(read_action({"do": do, "unit": unit, **keys}), samples=300)


def beats(needs, rival_needs):
    """A 2 beats all else, a 12 loses to all else, and a tie goes to the one who resists."""

    def rank(target, rolled):
        return 99 if rolled == 2 else -99 if rolled == 12 else target - rolled

    return share(lambda own, other: rank(needs, own) > rank(rival_needs, other))


def hits(needs, dodge):
    def lands(attack, dodged):
        better = attack == 2 or dodged > dodge or needs - attack > dodge - dodged
        return attack <= needs and dodged != 2 and better

    return share(lands)


def share(test):
    """Of all pairs of 2D6 rolls."""
    return sum(test(*pair) for pair in product(TWO_DICE, repeat=2)) / 36**2
