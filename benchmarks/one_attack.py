"""Prints the milliseconds that one attack's odds take. It runs on the release as well."""

import sys
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.battles import duel
from rules.zoids.crush import Crush
from rules.zoids.melee import Melee
from rules.zoids.odds import Reckoner
from rules.zoids.pin import Pin
from rules.zoids.ram import Ram
from rules.zoids.shooting import Shoot
from sheets.battles.dice import throw

if __name__ == "__main__":
    battle = duel("Shield Liger", "Saber Tiger")
    liger, tiger = battle.units
    moved = battle.units[liger].with_turn(hexes=4)
    battle = replace(battle, units={**battle.units, liger: moved}, board=None)
    at: dict[str, Any] = {"unit": liger, "target": tiger}
    attack = {
        "bite": Melee(**at, weapon="Sabre fangs"),
        "shot": Shoot(**at, weapon="Twin beam", aim="Head"),
        "crush": Crush(**at, weapon="Sabre fangs"),
        "pin": Pin(**at),
        "ram": Ram(**at),
    }[sys.argv[1]]
    times = list[float]()
    while len(times) < 3 or sum(times) < 1:
        start = perf_counter()
        Reckoner(battle, partial(throw, random=Random(1))).odds(attack)
        times.append(perf_counter() - start)
    print(1000 * median(times))
