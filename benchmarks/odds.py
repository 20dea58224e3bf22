"""How long the odds take to work out, in both games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from benchmarks.battles import duel
from benchmarks.timing import Figure, typical
from rules.engine import Action
from rules.infinity.contact import linked
from rules.infinity.odds import prospects
from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from rules.infinity.state import Entrant, begin_skirmish
from rules.infinity.trooper import Armament, Trooper
from rules.zoids.crush import Crush
from rules.zoids.melee import Melee
from rules.zoids.odds import SAMPLES, Reckoner
from rules.zoids.pin import Pin
from rules.zoids.prospects import Odds
from rules.zoids.ram import Ram
from rules.zoids.shooting import Shoot
from rules.zoids.state import Battle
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
    at: dict[str, Any] = {"unit": liger, "target": tiger}
    attacks = {
        "a bite": Melee(**at, weapon="Sabre fangs"),
        "a shot aimed at the head": Shoot(**at, weapon="Twin beam", aim="Head"),
        "a crush": Crush(**at, weapon="Sabre fangs"),
        "a pin": Pin(**at),
    }

    def reckon(action: Action[Battle]) -> Odds:
        return Reckoner(battle, partial(throw, random=Random(1))).odds(action)

    for name, attack in attacks.items():
        yield f"Zoids odds, {name}, nothing cached", typical(partial(reckon, attack))
    yield f"Zoids odds, a ram of 4 hexes, {SAMPLES} samples", typical(partial(reckon, Ram(**at)), 1)
