"""The bot's choice of a movement option, made straight after its move."""

from collections.abc import Iterator

from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.bot.fighters import Fighter, fighter
from rules.zoids.bot.firepower import (
    closing_in,
    counter_volley,
    facing_it,
    may_yet_move,
    threats_to,
    volley,
)
from rules.zoids.bot.stances import changed
from rules.zoids.map.hexes import distance
from rules.zoids.movement.options import CHOICES, Declare
from rules.zoids.speed import top_speed
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.zoid import Trait

_WORTH_DECLARING = 0.04
_DEFENSIVE_TURNS = 12
"""From this turn on the bot ignores risk, so that two zoids cannot both defend for ever."""
_ENEMIES_WEIGHED = 3
_RISK = 0.55
"""The weight of harm taken, relative to harm dealt.

At 0.9 the bot wins no more often, and duels take a sixth longer.
"""


def _open_to(own: Fighter, *, close: bool) -> Iterator[tuple[Option, str | None]]:
    """The options worth scoring. The engine checks later whether each is legal."""
    unit = own.unit
    if close:
        for choice in CHOICES[Option.ALL_OUT_ATTACK]:
            yield Option.ALL_OUT_ATTACK, choice
        yield Option.WATCH_REAR, None
    if not unit.turn.hexes:
        for choice in CHOICES[Option.ALL_OUT_FIRE]:
            yield Option.ALL_OUT_FIRE, choice
        yield Option.GUARD, None
    slow = unit.turn.hexes <= top_speed(unit) // 2
    yield Option.FULL_EVASION if slow else Option.WEAVE, None
    if Trait.HOVER in unit.zoid.traits and not (unit.altitude or unit.down):
        yield Option.HOVER, None


def _outlooks(battle: Battle, own: Fighter, enemy: Fighter) -> list[Fighter]:
    """Where the enemy may be when the attacks begin."""
    if not may_yet_move(battle, enemy.unit):
        return [enemy]
    return [facing_it(enemy, own.at), *filter(None, [closing_in(enemy, own)])]


def ranked_options(battle: Battle, unit: Unit) -> Iterator[Declare]:
    """The options that would do better than none, best first. Some may not be legal."""
    if unit.turn.options or unit.turn.blacked_out or not unit.at:
        return
    own = fighter(battle.rules, unit)
    threats = sorted(threats_to(battle, unit), key=lambda pair: distance(own.at, pair[0].at))
    enemies = [(_outlooks(battle, own, enemy), odds) for enemy, odds in threats[:_ENEMIES_WEIGHED]]
    risk = _RISK if battle.turn < _DEFENSIVE_TURNS else 0

    def score(posed: Fighter) -> float:
        dealt = taken = 0.0
        for outlooks, odds in enemies:
            # Assume that an enemy that has yet to move picks the position best for it.
            _, to_it, from_it = min([exchange(posed, enemy) for enemy in outlooks])
            dealt, taken = max(dealt, to_it), taken + odds * from_it
        return dealt - risk * taken

    def exchange(posed: Fighter, enemy: Fighter) -> tuple[float, float, float]:
        dealt, taken = volley(battle, posed, enemy), volley(battle, enemy, posed)
        return dealt - taken, dealt, taken

    def countering() -> float:
        """What it gains over attacking, against an enemy that has moved and will attack it."""
        (enemy, *others), odds = enemies[0]
        if others or enemy.unit.declared(Option.COUNTER):
            return 0
        survives = 1 - volley(battle, enemy, own) / 2
        return odds * survives * counter_volley(battle, own, enemy) - volley(battle, own, enemy)

    plain, found = score(own) + _WORTH_DECLARING, []
    close = bool(threats) and distance(own.at, threats[0][0].at) <= 1
    for option, choice in _open_to(own, close=close):
        hovering = option is Option.HOVER
        stance = changed(own.stance, options=(option,), all_out=choice or "", hovering=hovering)
        if (value := score(own.taking(stance))) > plain:
            found.append((value, option, choice))
    if close and risk and len(own.kit.weapons) > attacks_left(unit) + shots_left(unit) + 1:
        found += [(v, Option.COUNTER, None) for v in [score(own) + countering()] if v > plain]
    for _, option, choice in sorted(found, key=lambda one: -one[0]):
        yield Declare(unit=unit.id, option=option, choice=choice)
