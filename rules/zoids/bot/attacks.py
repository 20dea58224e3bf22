"""The bot's choice of attack, and its estimate of what a unit could do from where it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine import RefusedError, Table, objections
from rules.frozen import replace
from rules.questions import assume_choices
from rules.terms import total
from rules.zoids import targets
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.attack import Attack
from rules.zoids.bot.worth import Profile, profile, spot, worth
from rules.zoids.charge import Charge
from rules.zoids.geometry import covers, map_bearing, sees, sensor_reach
from rules.zoids.melee import Melee
from rules.zoids.shooting import Shoot, band
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import PartKind, Tag, Weapon, WeaponKind

_WORTH_A_ROUND = 0.004
"""A weapon with little ammunition is kept back from a shot that promises less."""
_FEW_ROUNDS = 5
_TARGETS_WEIGHED = 3


class Candidate(NamedTuple):
    score: float
    attack: Attack


def arsenal(unit: Unit) -> list[Weapon]:
    """What it has not used this turn and could, bare limbs last."""
    weapons = (w for w in unit.zoid.weapons if w.id not in unit.turn.used_weapons)
    ready = [weapon for weapon in weapons if unit.acting.usable(weapon) and unit.ammo(weapon) != 0]
    return [*ready, targets.unarmed(unit.acting)]


def _bears(unit: Unit, weapon: Weapon, enemy: Unit, bearing: Bearing) -> bool:
    if not covers(weapon.arcs, bearing):
        return False
    if weapon.kind is WeaponKind.MELEE:
        return bearing.distance <= 1 and unit.altitude == enemy.altitude
    far = bearing.distance + enemy.altitude
    return weapon.range is None or far <= weapon.range // unit.hex_scale


def firepower(
    battle: Battle, unit: Unit, weapons: list[Weapon], enemy: Unit, spots: Profile
) -> float:
    """About what all its attacks of a turn would be worth, with the two standing as given."""
    bearing = map_bearing(unit, enemy)
    if not (bearing and battle.board):
        return 0
    if not (bear := [weapon for weapon in weapons if _bears(unit, weapon, enemy, bearing)]):
        return 0
    dodge = total(targets.dodge(battle.rules, enemy, bearing))
    modifier = total(targets.attack_modifiers(battle.rules, unit, bearing))
    blows, shots, far = [], [], bearing.distance + enemy.altitude
    striking = targets.melee_base(unit).value + modifier
    shooting = targets.shot_base(unit).value + modifier + band(unit, far).value
    shooting -= max(0, far - sensor_reach(unit))
    for weapon in bear:
        if weapon.kind is WeaponKind.MELEE:
            score = worth(striking + weapon.accuracy, dodge, weapon.power, spots)
            blows += [score / max(1, weapon.cost)] * (1 if weapon.name else attacks_left(unit))
        else:
            needs = shooting + weapon.accuracy - max(0, weapon.min_range // unit.hex_scale - far)
            shots.append(worth(needs, dodge, weapon.power, spots) / max(1, weapon.cost))
    if shots and not sees(battle.board, unit, enemy):
        shots = []
    shots.sort(reverse=True)
    free = shots_left(unit)
    return sum(shots[:free]) + sum(sorted(blows + shots[free:], reverse=True)[: attacks_left(unit)])


def _attacks_on(unit: Unit, enemy: Unit, weapons: list[Weapon]) -> Iterator[Attack]:
    bearing = map_bearing(unit, enemy) or Bearing()
    for weapon in weapons:
        if _bears(unit.acting, weapon, enemy.acting, bearing):
            kind = Melee if weapon.kind is WeaponKind.MELEE else Shoot
            yield kind(unit=unit.id, target=enemy.id, weapon=weapon.name or None)
            if Tag.CRUSHER_HORN in weapon.tags and unit.turn.hexes:
                yield Charge(unit=unit.id, target=enemy.id, weapon=weapon.name)


def _scored(battle: Battle, attack: Attack, spots: Profile) -> Iterator[Candidate]:
    """As it is, and aimed at each part whose loss ends the fight."""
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
    """The best of those that the rules allow."""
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
