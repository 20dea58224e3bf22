"""The bot's estimate of what a unit could do from where it stands."""

from functools import lru_cache
from typing import NamedTuple

from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.bot.fighters import Arm, Fighter, fighter, kit_of
from rules.zoids.bot.worth import Profile, mean_damage, worth
from rules.zoids.map.hexes import Hex, arc, direction, distance, step
from rules.zoids.movement.move import immobility, without_check
from rules.zoids.state import Battle, Unit
from rules.zoids.zoid import Weapon

_UNAIMED = 0.62
"""How much of an unaimed attack's damage counts towards a kill."""
_SHARE_OF_OTHERS = 0.3
"""How likely an enemy is to attack a unit that is not the nearest to it."""


class AttackChances(NamedTuple):
    """One fighter's chances against another. A modifier is None if it cannot attack that way."""

    arms: tuple[Arm, ...]
    melee: int | None
    shot: int | None
    dodge: int
    unseen: int
    """Added to the dodge of a shot."""
    body_aim: int
    power: int
    """Added to the power of a melee attack."""


_Chances = tuple[tuple[Arm, ...], int | None, int | None, int, int, int, int]


def arsenal(unit: Unit) -> list[Weapon]:
    """The weapons that it can still use this turn, with the unarmed attack last."""
    weapons = kit_of(unit.acting).weapons
    return [w for w in weapons if not w.name or w.id not in unit.turn.used_weapons]


@lru_cache(maxsize=1 << 15)
def _arcs(at: Hex, facing: int, other: Hex, others_facing: int) -> tuple[int, int, int]:
    if at == other:
        return 0, 0, 0
    return distance(at, other), arc(at, facing, other), arc(other, others_facing, at)


def _opening(battle: Battle, one: Fighter, other: Fighter) -> _Chances | None:
    """The fields of `AttackChances` as a plain tuple, since `volley` seldom needs the names."""
    away, ahead, behind = _arcs(one.at, one.facing, other.at, other.facing)
    aloft = one.altitude or other.altitude
    far = away + battle.rules.height_counted(one.altitude, other.altitude) if aloft else away
    if not (arms := one.kit.arms(ahead, far, away <= 1 and one.altitude == other.altitude)):
        return None
    back = away + battle.rules.height_counted(other.altitude, one.altitude) if aloft else away
    own, theirs, board = one.stance, other.stance, battle.board
    shoots = own.shoots and (away <= 1 or aloft or not board or board.in_sight(one.at, other.at))
    # Count half the defender's jump points, as they are spread over a turn's attacks.
    dodge = other.kit.dodge + theirs.dodge[behind] + (other.leaps + 1) // 2
    return (
        arms,
        own.melee[ahead] if own.strikes else None,
        own.shot[ahead] if shoots else None,
        dodge,
        -2 * (back > other.kit.sensors),
        theirs.body_aim[behind],
        own.power,
    )


def opening(battle: Battle, one: Fighter, other: Fighter) -> AttackChances | None:
    chances = _opening(battle, one, other)
    return chances and AttackChances._make(chances)


def numbers(chances: AttackChances, arm: Arm) -> tuple[int, int, int] | None:
    """The attack and dodge target numbers and the power; None if the attack is impossible."""
    if arm.is_gun:
        if chances.shot is None:
            return None
        return arm.needs + chances.shot, chances.dodge + chances.unseen, arm.power
    if chances.melee is None:
        return None
    return arm.needs + chances.melee, chances.dodge, arm.power + chances.power


def _best_use(scored: list[tuple[float, Arm]], attacks: int, shots: int) -> tuple[float, int]:
    """The total score of the best affordable attacks, and how many attacks and shots remain."""
    found = 0.0
    for score, arm in sorted(scored, key=lambda pair: -pair[0] / (pair[1].cost or 1)):
        in_shots = min(shots, arm.cost) if arm.is_gun else 0
        if arm.cost - in_shots <= attacks:
            # Only the unarmed attack can be repeated.
            times = 1 if arm.name else attacks
            found += score * times
            attacks, shots = attacks - (arm.cost - in_shots) * times, shots - in_shots
    return found, attacks + shots


@lru_cache(maxsize=1 << 16)
def _volley(fields: _Chances, attacks: int, shots: int, soaked: int, aim_cap: int) -> float:
    chances = AttackChances._make(fields)

    def points(arm: Arm, needs: int, dodge: int, power: int) -> float:
        aimed = mean_damage(needs + chances.body_aim, dodge, power, soaked) if arm.aimable else 0
        return max(aimed, _UNAIMED * mean_damage(needs, dodge, power, soaked))

    able = [(arm, found) for arm in chances.arms if (found := numbers(chances, arm))]
    dealt, spare = _best_use([(points(arm, *found), arm) for arm, found in able], attacks, shots)
    aiming = (
        points(arm, needs + min(spare, aim_cap), dodge, power) - points(arm, needs, dodge, power)
        for arm, (needs, dodge, power) in able
        if spare and arm.is_gun
    )
    return dealt + max(aiming, default=0)


def volley(battle: Battle, one: Fighter, other: Fighter) -> float:
    """The expected harm to `other` from one turn of `one`'s attacks, as a fraction of a kill."""
    if (chances := _opening(battle, one, other)) is None:
        return 0
    attacks, shots, _ = one.kit.allowed(one.stance)
    soaked = other.hide + other.kit.allowed(other.stance)[2]
    share = (
        _volley(chances, attacks, shots, soaked, battle.rules.taking_aim_cap)
        * other.kill_fraction_per_damage
    )
    # Diminishing returns: damage beyond a kill is wasted.
    return share / (1 + share / 2)


def counter_volley(battle: Battle, one: Fighter, other: Fighter) -> float:
    """Like `volley`, if `one` only strikes back: once for each of the other's attacks."""
    coming, chances = _opening(battle, other, one), _opening(battle, one, other)
    if not (coming and chances and (coming[1] is not None or coming[2] is not None)):
        return 0
    attacks, shots, _ = other.kit.allowed(other.stance)
    times = min(attacks + shots, len(coming[0]) + attacks * (not coming[0][-1].name))
    arms = tuple(arm for arm in chances[0] if arm.name and arm.cost <= 1)
    share = _volley((arms, *chances[1:]), times, 0, other.hide, 0) * other.kill_fraction_per_damage
    return share / (1 + share / 2)


def firepower(
    battle: Battle, unit: Unit, weapons: list[Weapon], enemy: Unit, spots: Profile
) -> float:
    """The estimated score of the unit's remaining attacks, with these weapons, on this enemy."""
    chances = opening(battle, fighter(battle.rules, unit), fighter(battle.rules, enemy))
    if not (chances and battle.board):
        return 0
    arms = (arm for arm in chances.arms if any(arm.id == weapon.id for weapon in weapons))
    scored = [(worth(*found, spots), arm) for arm in arms if (found := numbers(chances, arm))]
    return _best_use(scored, attacks_left(unit), shots_left(unit))[0]


def may_yet_move(battle: Battle, unit: Unit) -> bool:
    if not battle.moving or unit.turn.move_over:
        return False
    return not (unit.down or unit.hold) or not any(immobility(battle, unit))


def facing_it(enemy: Fighter, at: Hex) -> Fighter:
    """The enemy, turned on the spot towards that hex."""
    if at == enemy.at or (facing := direction(enemy.at, at)) == enemy.facing:
        return enemy
    return enemy.placed(enemy.at, facing, enemy.altitude, enemy.stance.pose.hexes)


def closing_in(enemy: Fighter, prey: Fighter) -> Fighter | None:
    """The enemy moved next to `prey`, behind it if it has the points. None if it cannot safely."""
    away, most = distance(enemy.at, prey.at), without_check(enemy.unit)[1]
    if away - 1 > most or (prey.altitude and not enemy.altitude):
        return None
    behind = away + 3 <= most or away < enemy.kit.jump
    facing = prey.facing if behind or not away else direction(enemy.at, prey.at)
    return enemy.placed(step(prey.at, facing, -1), facing, prey.altitude, away + 2 * behind - 1)


def threats_to(battle: Battle, unit: Unit) -> list[tuple[Fighter, float]]:
    """The unit's enemies, each with the likelihood that it attacks this unit."""
    places = [ally.at for ally in battle.allies_of(unit) if ally.at]
    threats = []
    for enemy in battle.enemies_of(unit):
        if enemy.at and unit.at:
            away = distance(enemy.at, unit.at)
            nearer = sum(distance(enemy.at, place) < away for place in places)
            threats.append((fighter(battle.rules, enemy), _SHARE_OF_OTHERS**nearer))
    return threats
