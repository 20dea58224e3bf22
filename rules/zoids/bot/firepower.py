"""The bot's estimate of what a unit could do from where it stands."""

from rules.terms import total
from rules.zoids import targets
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.bot.worth import Profile, worth
from rules.zoids.geometry import covers, map_bearing, sees, sensor_reach
from rules.zoids.shooting import band
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import Weapon, WeaponKind


def arsenal(unit: Unit) -> list[Weapon]:
    """The weapons that it can still use this turn, with the unarmed attack last."""
    weapons = (w for w in unit.zoid.weapons if w.id not in unit.turn.used_weapons)
    ready = [weapon for weapon in weapons if unit.acting.usable(weapon) and unit.ammo(weapon) != 0]
    return [*ready, targets.unarmed(unit.acting)]


def bears(unit: Unit, weapon: Weapon, enemy: Unit, bearing: Bearing) -> bool:
    if not covers(weapon.arcs, bearing):
        return False
    if weapon.kind is WeaponKind.MELEE:
        return bearing.distance <= 1 and unit.altitude == enemy.altitude
    far = bearing.distance + enemy.altitude
    return weapon.range is None or far <= weapon.range // unit.hex_scale


def firepower(
    battle: Battle, unit: Unit, weapons: list[Weapon], enemy: Unit, spots: Profile
) -> float:
    """The estimated score of all its attacks on this enemy in one turn, from these positions."""
    bearing = map_bearing(unit, enemy)
    if not (bearing and battle.board):
        return 0
    if not (bear := [weapon for weapon in weapons if bears(unit, weapon, enemy, bearing)]):
        return 0
    dodge = total(targets.dodge(battle.rules, enemy, bearing))
    modifier = total(targets.attack_modifiers(battle.rules, unit, bearing))
    blows, shots = [], []
    far = bearing.distance + battle.rules.height_counted(unit.altitude, enemy.altitude)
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
