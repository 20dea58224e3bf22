"""What a pin or a grip is worth to the bot, and when it lets go."""

from rules.terms import total
from rules.zoids import targets
from rules.zoids.allowance import attacks_allowed
from rules.zoids.bot.fighters import Fighter, fighter
from rules.zoids.bot.firepower import threats_to, volley
from rules.zoids.bot.stances import changed
from rules.zoids.bot.worth import chance_to_win, harm, harm_anywhere, spot
from rules.zoids.holds import escape_bonus
from rules.zoids.state import Battle, HoldKind, Unit
from rules.zoids.zoid import Part, WeaponKind

_DENIED = 0.6
"""The weight of the harm that a hold prevents, relative to the harm that it deals."""
_WORTH_TRYING = 0.15
"""The bot ignores a hold whose chance of succeeding and lasting is below this."""


def _lasts(holder: Fighter, held: Fighter) -> float:
    """The chance that a new hold outlasts the first try at escaping."""
    own, theirs = (targets.struggle_base(one.kit.unit).value for one in (holder, held))
    return 1 - chance_to_win(theirs + escape_bonus(1).value, own)


def _in_a_pin(one: Fighter, *, holds: bool) -> Fighter:
    return one.taking(changed(one.stance, hold=HoldKind.PIN, holds=holds, hexes=0))


def _free(one: Fighter) -> Fighter:
    return one.taking(changed(one.stance, hold=None, holds=False))


def _turn_of_pinning(battle: Battle, own: Fighter, enemy: Fighter) -> float:
    """How much better a turn goes with the enemy pinned than with both free."""
    pinner, pinned = _in_a_pin(own, holds=True), _in_a_pin(enemy, holds=False)
    own, enemy, spots = _free(own), _free(enemy), enemy.spots()
    powers = sorted(w.power for w in own.kit.weapons if w.kind is WeaponKind.MELEE)
    blows = sum(harm_anywhere(power, spots) for power in powers[::-1][: attacks_allowed(own.unit)])
    gain = max(blows, volley(battle, pinner, pinned)) - volley(battle, own, enemy)
    for ally in (fighter(battle.rules, unit) for unit in battle.allies_of(own.unit)):
        gain += volley(battle, ally, pinned) - volley(battle, ally, enemy)
    for other, odds in threats_to(battle, own.unit):
        is_held = other.unit.id == enemy.unit.id
        before, after = (enemy, pinned) if is_held else (other, other)
        gain += _DENIED * odds * (volley(battle, before, own) - volley(battle, after, pinner))
    return gain


def pin_worth(battle: Battle, own: Fighter, enemy: Fighter) -> float:
    if (chance := _lasts(own, enemy)) < _WORTH_TRYING:
        return 0
    for terms in (targets.struggle, targets.brute_force):
        chance *= chance_to_win(total(terms(own.kit.unit)), total(terms(enemy.kit.unit)))
    return chance * _turn_of_pinning(battle, own, enemy) if chance >= _WORTH_TRYING else 0


def grip_worth(own: Fighter, enemy: Fighter, power: int, part: Part) -> float:
    """The value of trying to grip a part that a weapon of this power has just hit."""
    if (chance := _lasts(own, enemy)) < _WORTH_TRYING:
        return 0
    chance *= chance_to_win(own.kit.melee, enemy.kit.dodge)
    crushing = power + own.kit.unit.stat("output") // 2
    where = spot(enemy.unit, part)
    return chance * (harm(power + crushing, where) - harm(power, where))


def should_let_go(battle: Battle, unit: Unit) -> bool:
    """Whether to release a pin. A pinner cannot dodge, which may cost more than the pin gains."""
    if not (unit.hold and unit.holds(HoldKind.PIN)):
        return False
    own, held = (fighter(battle.rules, one) for one in (unit, battle.units[unit.hold.held]))
    return _turn_of_pinning(battle, own, held) < 0
