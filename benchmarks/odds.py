"""How long the odds take to work out, in both games."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.release import python, then_and_now
from benchmarks.timing import Figure, typical
from rules.infinity.contact import linked
from rules.infinity.odds import prospects
from rules.infinity.order import Order
from rules.infinity.skills import Declaration, ShortSkill
from rules.infinity.state import Entrant, begin_skirmish
from rules.infinity.trooper import Armament, Trooper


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


def _time_of(kind: str, version: Path) -> float:
    return float(python(version, Path(__file__).with_name("one_attack.py"), kind).stdout)


def zoids_odds() -> Iterator[Figure]:
    for kind in ("bite", "shot", "crush", "pin", "ram"):
        then, now = then_and_now(partial(_time_of, kind), 5)
        yield f"Zoids odds, a {kind}", f"{now:.1f} ms, {then / now:.1f} times as quick"
