"""How long the odds take to work out, in both games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from benchmarks.battles import duel
from benchmarks.timing import Figure, typical
from rules.infinity.contact import linked
from rules.infinity.odds import prospects
from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from rules.infinity.state import Entrant, begin_skirmish
from rules.infinity.trooper import Armament, Trooper
from rules.zoids.attack.shooting import Shoot
from rules.zoids.melee import Melee
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.pin import Pin
from rules.zoids.melee.ram import Ram
from rules.zoids.odds.reckoner import Reckoner
from sheets.battles.dice import throw


def infinity_odds() -> Iterator[Figure]:
    for ammo in ("EXP", "Fire"):
        blade = Armament("Blade", burst=6, ammo=(ammo,))
        trooper = Trooper("T", cc=23, skills={"martial-arts": 5}, weapons=(blade,))
        fight = begin_skirmish(Entrant(id=key, team=key, trooper=trooper) for key in "ab")
        aro = Declaration(skill=ShortSkill.CC_ATTACK, weapon="Blade", use={"martial-arts": 5})
        order = Order(unit="a", skill=ShortSkill.CC_ATTACK, weapon="Blade", aro={"b": aro})
        fight = linked(fight, "a", "b")
        assert [lane.dice for lane in order.exchange(fight).lanes] == [6, 6]
        time = typical(lambda: prospects(order.exchange(fight)))  # noqa: B023
        yield f"Infinity odds, Burst 6 against Burst 6, {ammo}", time


def zoids_odds() -> Iterator[Figure]:
    battle = duel("Shield Liger", "Saber Tiger")
    liger, tiger = battle.units
    moved = battle.units[liger].with_turn(hexes=4)
    battle = replace(battle, units={**battle.units, liger: moved}, board=None)
    at = {"unit": liger, "target": tiger}
    for kind, attack in {
        "bite": Melee(**at, weapon="Sabre fangs"),
        "shot": Shoot(**at, weapon="Twin beam", aim="Head"),
        "crush": Crush(**at, weapon="Sabre fangs"),
        "pin": Pin(**at),
        "ram": Ram(**at),
    }.items():
        dice = partial(throw, random=Random(1))
        yield f"Zoids odds, a {kind}", typical(lambda: Reckoner(battle, dice).odds(attack), 21)  # noqa: B023
