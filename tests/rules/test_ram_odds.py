"""A ram's odds against the rules, and against playing the whole ram with every roll."""

import os
from functools import partial
from random import Random

import pytest
from pytest import approx

from rules import folding
from rules.engine import Resolution
from rules.questions import assume, assume_choices
from rules.zoids.odds.prospects import add, branches, outcomes_between
from rules.zoids.odds.ram import MOST_HEXES, ram_odds
from rules.zoids.odds.reckoner import OutOfTimeError
from rules.zoids.ruleset import ArmorWear
from tests.rules.arena import Arena, read_action
from tests.rules.chances import hits, odds, reckoner

CASES, MOST_ROLLS = map(int, os.environ.get("ZOIDSHEET_RAM_CASES", "12,2").split(","))


def having_moved(arena, unit, hexes):
    arena.state.units[unit] = arena[unit].with_turn(hexes=hexes)
    return arena


def generated(random, hexes):
    """Frail and damaged zoids of any size, so that a few rolls reach every rule."""
    pick = random.choice
    rules = {"armor_wear": pick(list(ArmorWear)), "crash_per_altitude": pick((2, 8))}
    if random.random() < 0.3:
        rules["location"] = Arena().state.rules.location | {"5": ("text:Sparks",)}
    aloft = {"altitude": pick((0, 1))}
    arena = Arena("rex", rules=rules, bird=aloft)
    rammer, target = random.sample(list(arena.state.units), 2)
    for unit in (rammer, target):
        parts = [part.name for part in arena[unit].zoid.parts]
        for part in random.sample(parts, 4):
            arena.do("set-part", unit, part=part, armor=pick((0, 1, 4)), core=pick((2, 9)))
        arena.wreck(unit, *random.sample(parts[2:], pick((0, 1, 1))))
    adjust = [
        {"unit": pick((rammer, target)), "roll": roll, "value": pick((-9, 4)), "nth": pick((1, 2))}
        for roll in ("damage", "core", "knockdown", "knockdown")
        if random.random() < 0.4
    ]
    step = {"do": "ram", "unit": rammer, "target": target, "from_arc": random.randint(1, 6)}
    step |= {"outcome": "maximum" if random.random() < 0.1 else "roll", "force": True}
    ram = read_action(step | {"adjust": adjust})
    fight = Resolution(having_moved(arena, rammer, hexes).state, ram, assume_choices)
    ram.enter_attacks(fight)
    return fight, ram


def counted(fight, ram, impact):
    work = ram_odds(fight, ram, impact)
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return {key: chance for key, chance in finished.value.items() if chance}


def played_every_way(fight, ram, unit_id):
    """The whole ram, with every roll of this zoid's. The other's dice all fall one way."""

    def own(roll):
        harmless = 7 if roll.name == "location" else roll.count
        return branches(roll) if roll.unit == unit_id else [((harmless,), 1.0)]

    stage = partial(ram.on_hit, mark=ram.mark(fight.state), attack_margin=0, dodge_margin=0)
    tally = {}
    for chance, _, after in folding.ways(fight, stage, own, assume):
        add(tally, outcomes_between(fight.state, after), chance)
    return {key: chance for key, chance in tally.items() if key[0] == unit_id}


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(CASES))
def test_the_odds_equal_playing_every_roll(seed, monkeypatch):
    monkeypatch.setattr(folding, "_MOST_WAYS", 10**7)
    fight, ram = generated(Random(seed), hexes=MOST_ROLLS if seed % 8 else seed // 8 % 2)
    for impact in ram.impacts(fight.state, ram.mark(fight.state)):
        expected = played_every_way(fight, ram, impact.unit.id)
        assert counted(fight, ram, impact) == approx(expected, rel=1e-9, abs=1e-14)


@pytest.mark.parametrize("more", [17, 19, 25])
def test_the_odds_keep_a_relocated_critical_within_the_cap(more, monkeypatch):
    monkeypatch.setattr(folding, "_MOST_WAYS", 10**7)
    adjust = [{"unit": "wolf", "roll": "damage", "value": more}]
    ram = read_action({"do": "ram", "unit": "cat", "target": "wolf", "adjust": adjust})
    fight = Resolution(having_moved(Arena(), "cat", 2).state, ram, assume_choices)
    ram.enter_attacks(fight)
    impact, _ = ram.impacts(fight.state, ram.mark(fight.state))
    expected = played_every_way(fight, ram, "wolf")
    assert counted(fight, ram, impact) == approx(expected, rel=1e-9, abs=1e-14)


def test_each_hex_deals_a_quarter_of_the_rammers_core_to_both_and_half_that_to_the_larger():
    arena = Arena().move("cat", 3)
    found, hit = odds(arena, "ram", target="wolf"), hits(6, 7)
    quarter = arena["cat"].zoid.body.core // 4
    assert (found.samples, found.margin) == (0, 0)
    assert found.units["wolf"].damage == approx({3 * quarter: hit})
    assert found.units["cat"].hit == approx(hit) == approx(sum(found.units["cat"].damage.values()))
    assert max(found.units["cat"].damage) == 3 * quarter // 2


def test_a_ram_worked_out_in_slices_is_the_same():
    arena, found = Arena().move("cat", 2), None
    sliced, ram = reckoner(arena), read_action({"do": "ram", "unit": "cat", "target": "wolf"})
    while found is None:
        try:
            found = sliced.odds(ram, has_time=lambda: False)
        except OutOfTimeError:
            continue
    assert found == reckoner(arena).odds(ram)


def test_a_longer_ram_than_is_counted_is_sampled_and_says_so():
    arena = having_moved(Arena(), "cat", MOST_HEXES + 1)
    found = reckoner(arena).odds(read_action({"do": "ram", "unit": "cat", "target": "wolf"}), 20)
    hit = hits(2, 7)
    assert (found.units["wolf"].hit, found.units["cat"].hit) == approx((hit, hit))
    assert (found.samples, found.margin) == (20, approx(hit * 1.96 * (0.25 / 20) ** 0.5))
