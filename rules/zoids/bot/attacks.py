"""The bot's choice of attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine import RefusedError, Table, objections
from rules.frozen import replace
from rules.questions import assume_choices
from rules.terms import total
from rules.zoids import targets
from rules.zoids.attack import Attack
from rules.zoids.bot.firepower import arsenal, bears
from rules.zoids.bot.worth import Profile, profile, spot, worth
from rules.zoids.charge import Charge
from rules.zoids.geometry import map_bearing
from rules.zoids.melee import Melee
from rules.zoids.shooting import Shoot
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import PartKind, Tag, Weapon, WeaponKind

_WORTH_A_ROUND = 0.004
"""The lowest score for which the bot fires a weapon that is short of ammunition."""
_FEW_ROUNDS = 5
_TARGETS_WEIGHED = 3


class Candidate(NamedTuple):
    score: float
    attack: Attack


def _attacks_on(unit: Unit, enemy: Unit, weapons: list[Weapon]) -> Iterator[Attack]:
    bearing = map_bearing(unit, enemy) or Bearing()
    for weapon in weapons:
        if bears(unit.acting, weapon, enemy.acting, bearing):
            kind = Melee if weapon.kind is WeaponKind.MELEE else Shoot
            yield kind(unit=unit.id, target=enemy.id, weapon=weapon.name or None)
            if Tag.CRUSHER_HORN in weapon.tags and unit.turn.hexes:
                yield Charge(unit=unit.id, target=enemy.id, weapon=weapon.name)


def _scored(battle: Battle, attack: Attack, spots: Profile) -> Iterator[Candidate]:
    """Score the attack unaimed, and aimed at each part whose loss puts the target out."""
    mark, rules = attack.mark(battle), battle.rules
    try:
        needs = total(attack.attack_terms(Table(battle, attack, assume_choices))[0])
    except RefusedError:
        return
    dodge = total(targets.dodge(rules, mark.unit, mark.bearing, attack.dodge_term(battle, mark)))
    power, cost = total(attack.power(battle, mark)), attack.cost(battle)
    price, now = max(1, cost.attacks + cost.shots), battle.units[mark.unit.id]
    yield Candidate(worth(needs, dodge, power, spots) / price, attack)
    for part in now.zoid.parts_of(PartKind.HEAD, PartKind.BODY):
        aimed = needs + targets.aim_at_part(rules, mark.unit, part, mark.bearing).value
        score = worth(aimed, dodge, power, ((spot(now, part), 1),))
        yield Candidate(score / price, replace(attack, aim=part.name))


def best_attack(battle: Battle, unit: Unit) -> Attack | None:
    """The legal attack with the highest score, if any is worth making."""
    weapons, candidates = arsenal(unit), list[Candidate]()
    enemies = [
        e for e in battle.enemies_of(unit) if e.active and unit.turn.may_counter in (None, e.id)
    ]
    enemies.sort(key=lambda enemy: (map_bearing(unit, enemy) or Bearing()).distance)
    weighed = 0
    for enemy in enemies:
        legal = [a for a in _attacks_on(unit, enemy, weapons) if not objections(battle, a)]
        if legal:
            spots = profile(battle.rules, enemy)
            candidates += [one for attack in legal for one in _scored(battle, attack, spots)]
            if (weighed := weighed + 1) == _TARGETS_WEIGHED:
                break
    for score, attack in sorted(candidates, key=lambda one: -one.score):
        rounds = unit.ammo(attack.arms(battle))
        wasteful = rounds is not None and rounds <= _FEW_ROUNDS and score < _WORTH_A_ROUND
        if not wasteful and not (attack.aim and objections(battle, attack)):
            return attack
    return None
