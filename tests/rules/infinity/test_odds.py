"""The counted odds equal what comes of playing every run of dice through the engine."""

from collections import Counter, defaultdict

import pytest

from rules.engine import Done, resolve
from rules.infinity.odds import prospects
from rules.questions import Origin, Recorded, answer
from rules.terms import total
from tests.rules.infinity.skirmish import BS, CC, DODGE, Skirmish, blade

MASTER = {"cc": 23, "skills": {"martial-arts": 4}}
CASES = {
    "burst 2 with DA": (
        Skirmish(a={"cc": 4, **blade("DA", burst=2)}, b={"cc": 3}),
        {**CC, "aro": {"b": CC}},
    ),
    "over 20": (
        Skirmish(a={**MASTER, **blade("Shock")}, b={"cc": 21, **blade("T2")}),
        {**CC, "use": {"martial-arts": 3}, "aro": {"b": CC}},
    ),
    "one dodge, two attacks": (
        Skirmish("ab ae", a={"ph": 5}, b={"cc": 3}, e={"cc": 4, "skills": {"i-kohl": 1}}),
        {**DODGE, "aro": {"b": CC, "e": {**CC, "use": {"i-kohl": 1}}}},
    ),
    "a stray shot": (Skirmish("cb"), {**BS, "target": "b"}),
    "fire": (
        Skirmish(a={"cc": 5, **blade("Fire")}, b={"ph": 4, "wounds": 2}),
        {**CC, "aro": {"b": DODGE}},
    ),
}


def endings(state, order, answers=(), chance=1.0):
    outcome = resolve(state, order, Recorded(answers))
    if isinstance(outcome, Done):
        yield chance, outcome
        return
    roll = outcome.question
    # All that matters of a save is whether it passes, and one miss in close combat is like another.
    needs = total(roll.terms)
    if roll.name == "save":
        faces = Counter(1 + 19 * (die > needs) for die in range(1, 21))
    else:
        faces = Counter(
            die if die <= needs or order.weapon == "Rifle" else 20 for die in range(1, 21)
        )
    for die, count in faces.items():
        given = (*answers, answer(roll, die, Origin.TYPED))
        yield from endings(state, order, given, chance * count / 20)


@pytest.mark.parametrize("name", CASES)
def test_the_odds_equal_exhaustive_play(name):
    fight, keys = CASES[name]
    order = fight.action(**keys)
    played = defaultdict(float)
    for chance, done in endings(fight.state, order):
        struck = {e.facts["target"] for e in done.events if e.kind in ("n3_hits", "n3_critical")}
        struck |= {event.unit for event in done.events if event.kind == "n3_stray_hit"}
        for key, unit in done.state.units.items():
            played[key, "hit"] += chance * (key in struck)
            played[key, "dead"] += chance * (unit.health == "dead")
            played[key, fight[key].wounds - unit.wounds] += chance
    for key, odds in prospects(order.exchange(fight.state)).items():
        assert (odds.hit, odds.dead) == pytest.approx((played[key, "hit"], played[key, "dead"]))
        # In play Fire stops at death, so only the wounds short of that are compared.
        for wounds in range(fight[key].wounds + 1 if name == "fire" else 8):
            assert odds.wounds.get(wounds, 0) == pytest.approx(played[key, wounds]), (key, wounds)
        assert sum(odds.wounds.values()) == pytest.approx(1)


def test_who_wins():
    fight = Skirmish()
    odds = prospects(fight.action(**CC, aro={"b": DODGE}).exchange(fight.state))
    # The dodge needs 10: a critical, or a 1 to 9 over a lower success or one of the 7 failures.
    assert odds["b"].wins == pytest.approx((19 + sum(7 + n - 1 for n in range(1, 10))) / 400)
    assert odds["a"].wins == pytest.approx(odds["b"].hit)
