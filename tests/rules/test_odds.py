"""The folded odds against figures worked out by hand, and against playing every roll."""

import os
from collections import defaultdict
from itertools import product
from random import Random

import pytest
from pytest import approx

from rules.engine import Done, Waiting, objections, resolve
from rules.forecast import coming_checks
from rules.questions import Choice, Origin, answer, assume
from rules.zoids.odds.reckoner import OutOfTimeError, Reckoner
from rules.zoids.ruleset import ArmorWear, KnockdownOn
from tests.rules.arena import CLAW, Arena, gripped, pinned, read_action
from tests.rules.chances import beats, hits, odds, reckoner

CASES, MOST_SEQUENCES = map(int, os.environ.get("ZOIDSHEET_ODDS_CASES", "8,2000").split(","))
FATES = ("hit", "wrecked", "down", "out", "held")


def giving(totals):
    left = list(totals)

    def source(question):
        if isinstance(question, Choice):
            return assume(question)
        return answer(question, left.pop(0), Origin.TYPED) if left else None

    return source


def endings(battle, action, totals=(), chance=1.0):
    """Every sequence of totals, with nothing merged."""
    outcome = resolve(battle, action, giving(totals))
    if not isinstance(outcome, Waiting):
        yield chance, outcome
        return
    roll = outcome.question
    faces = [sum(dice) for dice in product(range(1, roll.sides + 1), repeat=roll.count)]
    for total in set(faces):
        share = faces.count(total) / len(faces)
        yield from endings(battle, action, (*totals, total), chance * share)


def played_out(battle, action):
    found = defaultdict(float)
    for chance, done in endings(battle, action):
        assert isinstance(done, Done)
        for key, was in battle.units.items():
            now = done.state.units[key]
            hits = [e.facts["damage"] for e in done.events if (e.kind, e.unit) == ("hit", key)]
            fates = {
                "hit": hits,
                sum(hits): hits,
                "wrecked": any(now.wrecked(p) and not was.wrecked(p) for p in was.zoid.parts),
                "down": now.down and not was.down,
                "out": was.active and not now.active,
                "held": now.held_by() and not was.held_by(),
            }
            for fate in filter(fates.get, fates):
                found[key, fate] += chance
    return found


def folded(battle, action):
    found = Reckoner(battle, None).odds(action)
    assert found.samples == 0
    return {
        (key, fate): chance
        for key, unit in found.units.items()
        for fate, chance in ({f: getattr(unit, f) for f in FATES} | unit.damage).items()
        if chance
    }


def generated(random):
    """Either the attack is aimed or the target cannot dodge, which keeps the sequences few."""
    pick, aimed = random.choice, random.random() < 0.4
    rules = {
        "armor_wear": pick(list(ArmorWear)),
        "knockdown_on": KnockdownOn.LEGS if aimed else pick(list(KnockdownOn)),
        "core_damage_table": random.random() < 0.15,
    }
    target = pick(("wolf", "rex", "bird"))
    arena = Arena("rex", "bird", rules=rules, bird={"team": "red", "altitude": pick((0, 1))})
    parts = [part.name for part in arena[target].zoid.parts]
    for part in random.sample(parts, 3):
        arena.do("set-part", target, part=part, armor=pick((0, 3, 20)), core=pick((2, 9)))
    arena.wreck(target, *random.sample(parts[2:], pick((0, 1))))
    if not aimed:
        arena.do("set", target, blacked_out=True)
    attacker, do, weapon = ("wolf", "shoot", "Gun")
    if target == "wolf" or (not arena[target].altitude and random.random() < 0.6):
        attacker, do, weapon = "cat", "melee", pick(("Claw", "Fang"))
    step = {"do": do, "unit": attacker, "target": target, "weapon": weapon}
    step |= {"from_arc": random.randint(1, 6), **({"aim": pick(parts[:2])} if aimed else {})}
    needs = sum(term.value for term in coming_checks(arena.state, read_action(step))[0].terms)
    step["adjust"] = [{"unit": attacker, "roll": "attack", "value": pick((2, 3)) - needs}]
    return arena.state, read_action(step)


def sequences(battle, action, random, probes=25):
    """About how many there are, from the width of the tree along random hits."""

    def probe():
        totals, count = [2], 2
        while isinstance(outcome := resolve(battle, action, giving(totals)), Waiting):
            roll = outcome.question
            faces = range(roll.count, roll.count * roll.sides + 1)
            totals, count = [*totals, random.choice(faces)], count * len(faces)
        return count

    return sum(probe() for _ in range(probes)) / probes


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(CASES))
def test_the_odds_equal_playing_every_roll(seed):
    random = Random(seed)
    battle, action = generated(random)
    while sequences(battle, action, random) > MOST_SEQUENCES:
        battle, action = generated(random)
    assert not objections(battle, action)
    assert folded(battle, action) == approx(played_out(battle, action))


def test_so_do_those_of_a_squeeze_and_of_a_grip_at_the_end_of_the_turn():
    for arena, step in (
        (pinned(), {"do": "squeeze", "unit": "cat", "target": "wolf"}),
        (gripped(), {"do": "end-turn"}),
    ):
        action = read_action(step)
        assert folded(arena.state, action) == approx(played_out(arena.state, action))


def test_a_claw_hits_as_the_rules_say_and_its_damage_adds_up():
    wolf = odds(Arena(), "melee", **CLAW).units["wolf"]
    assert wolf.hit == approx(hits(10, 7)) == approx(sum(wolf.damage.values()))
    assert list(wolf.damage) == list(range(7, 15))


def test_a_pin_is_two_contests_and_a_shove_a_hit_and_one():
    assert odds(Arena(), "pin", target="wolf").units["wolf"].held == approx(
        beats(13, 10) * beats(20, 15)
    )
    wolf = odds(Arena(), "shove", target="wolf").units["wolf"]
    assert (wolf.hit, wolf.shoved) == approx((hits(11, 7), hits(11, 7) * beats(25, 15)))


def test_a_crush_holds_a_limb_that_it_strikes_and_leaves_whole():
    arena = Arena().then("set-part", "wolf", part="Left foreleg", armor=99)
    wolf = odds(arena, "crush", target="wolf", weapon="Fang", aim="Left foreleg").units["wolf"]
    assert wolf.held == approx(wolf.hit * beats(8, 7))


def test_each_target_of_a_sweep_has_its_own_odds():
    arena = Arena("rex", "kit")
    both = odds(arena, "sweep", "rex", weapon="Tail", targets=["cat", "kit"]).units
    alone = odds(arena, "sweep", "rex", weapon="Tail", targets=["cat"]).units
    assert both["cat"] == both["kit"] == alone["cat"]
    assert both["cat"].down > 0 == alone["kit"].hit


def test_a_pilot_who_may_black_out_while_braking_hits_less():
    # From 7 hexes to 0 is 2 over what strength 8 bears: a check of 8, which 26 of 36 pass.
    wolf = odds(Arena(cat={"speed": 7}), "melee", **CLAW).units["wolf"]
    assert wolf.hit == approx(26 / 36 * hits(10, 7))


def test_what_is_kept_between_actions_and_between_slices_changes_nothing():
    arena, shared = Arena(), reckoner(Arena())
    for keys in (
        {},
        {"weapon": "Fang"},
        {"aim": "Head"},
        {"from_arc": 4},
        {"do": "crush", "weapon": "Fang"},
    ):
        action, found = read_action({"do": "melee", "unit": "cat", **CLAW, **keys}), None
        while found is None:
            try:
                found = shared.odds(action, has_time=lambda: False)
            except OutOfTimeError:
                continue
        assert found == reckoner(arena).odds(action)


def test_a_check_and_each_side_of_a_contest_know_their_chance():
    pin = read_action({"do": "pin", "unit": "cat", "target": "wolf"})
    assert resolve(Arena().state, pin, giving([])).question.chance == approx(beats(13, 10))
    # The cat's 9 leaves a margin of 4, which the wolf equals with a 6 or less.
    assert resolve(Arena().state, pin, giving([9])).question.chance == approx(15 / 36)
    claw = read_action({"do": "melee", "unit": "cat", **CLAW})
    assert resolve(Arena().state, claw, giving([])).question.chance == approx(33 / 36)
    # Against a margin of 3, a dodge of 7 needs a 4 or less.
    assert resolve(Arena().state, claw, giving([7])).question.chance == approx(6 / 36)


def test_a_pinner_that_leaps_has_let_go_and_so_can_be_gripped():
    arena = pinned("rex").then("set-part", "cat", part="Left foreleg", armor=99)
    keys = {"target": "cat", "weapon": "Fang", "aim": "Left foreleg", "acrobatic": 1}
    cat = odds(arena, "crush", "rex", **keys).units["cat"]
    assert cat.held == approx(cat.hit * beats(7, 8))
    assert cat.held > 0


@pytest.mark.parametrize("roll", ["dodge", "core", "knockdown"])
def test_spirit_counts_only_as_far_as_the_pilot_has_it(roll):
    arena = Arena().then("set", "wolf", spirit_left=1)

    def spending(points):
        adjust = [{"unit": "wolf", "roll": roll, "spirit": points}]
        return odds(arena, "melee", **CLAW, adjust=adjust)

    assert spending(3) == spending(1) != spending(0)
