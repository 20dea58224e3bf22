"""All of a unit's attacks on one target, or a whole squad's, with the best weapons first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.engine import Action, Resolution, objections
from rules.forecast import coming_checks
from rules.questions import Recorded
from rules.terms import total
from rules.zoids.allowance import pay
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.shooting import Shoot
from rules.zoids.melee import Melee
from rules.zoids.state import Battle, Bearing, Unit
from sheets.forms import Asker, Item
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import weapons_for
from sheets.play.zoids.targeting import Scene, ask_bearing, likely_target, target_items
from sheets.wording import listing, say

_NEAREST = ""


def is_worthwhile(battle: Battle, attack: Action[Any]) -> bool:
    """No ammunition goes on a wreck, so what is left can be turned on another target."""
    assert isinstance(attack, Attack)
    return battle.units[attack.target_ids[0]].active and not objections(battle, attack)


def _promise(battle: Battle, attack: Attack) -> float:
    checks = coming_checks(battle, attack, most=1)
    chance = checks[0].chance if checks and checks[0].unit == attack.unit else None
    return (1 if chance is None else chance) * total(attack.power(battle, attack.mark(battle)))


def _after(battle: Battle, attack: Attack) -> Battle:
    fight = Resolution(battle, attack, Recorded(()))
    attack.use_weapon(fight)
    pay(fight, attack.unit, attack.cost(battle))
    after: Battle = fight.state
    return after


def attacks_on(battle: Battle, unit: Unit, target: str, bearing: Bearing) -> Iterator[Attack]:
    """The legal attacks, by their chance to hit times their power, until it can pay for no more."""
    every = (
        kind(unit=unit.id, target=target, weapon=weapon.name or None, **vars(bearing))
        for kind in (Melee, Shoot)
        for weapon in weapons_for(kind, unit)
    )
    legal = [attack for attack in every if not objections(battle, attack)]
    for attack in sorted(legal, key=lambda attack: -_promise(battle, attack)):
        while not objections(battle, attack):
            yield attack
            if attack.is_counter(battle):
                return
            battle = _after(battle, attack)


def _likeliest(scene: Scene, unit: Unit) -> str | None:
    own = replace(scene, unit=unit, opponents=scene.opponents if unit is scene.unit else ())
    likely = [*filter(None, (likely_target(own, melee=melee) for melee in (True, False)))]
    in_reach = (key for key in likely if any(attacks_on(scene.battle, unit, key, Bearing())))
    return next(in_reach, likely[0]) if likely else None


def _volley(scene: Scene, unit: Unit, target: str | None, bearing: Bearing) -> list[Attack]:
    """It ends the unit's turn, unless the map shows something else that it could attack."""
    battle = scene.battle
    attacks = list(attacks_on(battle, unit, target, bearing)) if target else []
    for attack in attacks:
        battle = _after(battle, attack)
    others = (other.id for other in battle.enemies_of(unit) if unit.at and other.active)
    if attacks and not any(any(attacks_on(battle, unit, key, bearing)) for key in others):
        attacks[-1] = replace(attacks[-1], last=not attacks[-1].is_counter(battle))
    return attacks


def volley_form(ask: Asker, scene: Scene) -> Plan:
    battle = scene.battle
    squad = [battle.units[key] for key in scene.marked] or [scene.unit]
    scene = scene if scene.unit in squad else replace(scene, unit=squad[0], opponents=())
    leader, usual = scene.unit, _likeliest(scene, scene.unit)
    items = [item for item in target_items(scene) if item.value not in scene.marked]
    if squad[1:] and battle.board:
        items, usual = [*items, Item(_NEAREST, say("volley.nearest"))], _NEAREST
    if not items:
        return [Melee(unit=leader.id)]
    ask.watched = target = ask.pick("target", items, usual) or None
    bearing = ask_bearing(ask, leader, battle.units[target], melee=True) if target else Bearing()
    volleys = {u.id: _volley(scene, u, target or _likeliest(scene, u), bearing) for u in squad}
    if idle := [unit.name for unit in squad if not volleys[unit.id]]:
        ask.remarks.append(say("volley.cannot", names=listing(idle)))
    plan = [attack for attacks in volleys.values() for attack in attacks]
    return plan or [Melee(unit=leader.id, target=target or items[0].value, **vars(bearing))]
