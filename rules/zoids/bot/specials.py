"""What a ram, a sweep or a shove is worth to the bot, as a fraction of a kill."""

from functools import lru_cache
from itertools import combinations
from math import comb

from rules.engine import objections
from rules.frozen import by_identity
from rules.terms import total
from rules.zoids import targets
from rules.zoids.bot.fighters import Fighter, fighter
from rules.zoids.bot.firepower import AttackChances
from rules.zoids.bot.worth import (
    Spot,
    chance_to_hit,
    chance_to_pass,
    chance_to_win,
    harm,
    harm_anywhere,
    shares,
    spot,
    worth,
)
from rules.zoids.geometry import adjacent
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import distance
from rules.zoids.melee.ram import Impact, Ram
from rules.zoids.melee.shove import SIZE_BONUS
from rules.zoids.melee.sweep import Sweep
from rules.zoids.movement.placing import pushed
from rules.zoids.state import Battle, Unit

_A_FALL, _A_FRIEND_FREED = 0.2, 0.3
_OWN_HARM = 0.8
"""The weight of the harm that a ram does to the rammer."""


def _toppling(unit: Unit, damage: int) -> float:
    if unit.down:
        return 0
    return _A_FALL * (1 - chance_to_pass(total(targets.knockdown(unit.acting, damage))))


@lru_cache(maxsize=1 << 14)
def _pile(damages: tuple[int, ...], share: float, where: Spot) -> float:
    """The harm to one part, on which each location roll falls with this chance."""
    rolls = len(damages)
    return sum(
        comb(rolls, n) * share**n * (1 - share) ** (rolls - n) * harm(damage, where)
        for n, damage in enumerate(damages, 1)
    )


def _impact(battle: Battle, impact: Impact, hexes: int, core: int) -> float:
    unit = battle.units[impact.unit.id]

    def damage(rolls: int) -> int:
        return min(core + 5, rolls * (core // 4) >> impact.halvings)

    if impact.in_one_place:
        return harm_anywhere(damage(hexes), fighter(battle.rules, unit).spots())
    damages = tuple(map(damage, range(1, hexes + 1)))
    parts = shares(battle.rules, unit.zoid)
    return sum(_pile(damages, share, spot(unit, part)) for part, share in parts if part)


def ram_worth(battle: Battle, own: Fighter, enemy: Fighter, chances: AttackChances) -> float:
    """A zoid that has been put out this turn has nothing left to lose by it."""
    unit, ram = own.unit, Ram(unit=own.unit.id, target=enemy.unit.id)
    hexes, core = min(unit.turn.hexes, 30), unit.zoid.body.core
    needs = own.kit.melee + (chances.melee or 0) + ram.arms(battle).accuracy
    theirs, recoil = ram.impacts(battle, ram.mark(battle))
    gain = _impact(battle, theirs, hexes, core)
    gain -= _OWN_HARM * _impact(battle, recoil, hexes, core) * unit.active
    return chance_to_hit(needs, chances.dodge) * gain


def best_sweep(battle: Battle, own: Fighter) -> tuple[float, Sweep] | None:
    unit, found, tails = own.unit, [], own.kit.tails
    beside = [e.id for e in battle.enemies_of(unit) if e.active and adjacent(unit, e)]
    for named in (own for count in (1, 2, 3) for own in combinations(beside[:6], count)):
        sweep = Sweep(unit=unit.id, targets=named, weapon=tails[0].name)
        if objections(battle, sweep):
            continue
        marks, score = sweep.marks(battle), 0.0
        needs = total(targets.melee(battle.rules, unit.acting, tails[0], marks[0].bearing)) - 2
        for mark in marks:
            other, power = battle.units[mark.unit.id], tails[0].power
            dodge = total(targets.dodge(battle.rules, mark.unit, mark.bearing))
            hurt = worth(needs, dodge, power, fighter(battle.rules, other).spots())
            hurt += chance_to_hit(needs, dodge) * _toppling(other, power)
            score += -hurt if other.team == unit.team else hurt * other.active
        found.append((score, sweep))
    return max(found, key=lambda pair: pair[0], default=None)


@by_identity
def _has_water(board: Board) -> bool:
    return any(board[place].is_water for place in board)


def shove_worth(battle: Battle, own: Fighter, enemy: Fighter, chances: AttackChances) -> float:
    """It pays into water, where the enemy falls, and off a friend whom the enemy holds."""
    unit, target, board = own.unit, enemy.unit, battle.board
    if not (target.hold or (board and _has_water(board))):
        return 0
    there = pushed(battle, target, unit).at
    if not (board and there) or there == target.at or target.turn.shoves or target.altitude:
        return 0
    gain = 2 * _A_FALL * (board[there].is_water and not target.down)
    if target.hold and target.holds() and (held := battle.units[target.hold.held]).at:
        gain += _A_FRIEND_FREED * (held.team == unit.team and distance(there, held.at) > 1)
    if not gain:
        return 0
    steps = unit.zoid.size.steps_above(target.zoid.size)
    pushing = total(targets.brute_force(unit.acting)) + SIZE_BONUS * (steps > 0)
    bracing = total(targets.brute_force(target.acting)) + SIZE_BONUS * (steps < 0)
    needs = own.kit.melee + (chances.melee or 0) + targets.unarmed(unit.acting).accuracy
    return gain * chance_to_hit(needs, chances.dodge) * chance_to_win(pushing, bracing)
