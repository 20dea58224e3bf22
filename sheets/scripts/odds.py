"""The odds of a battle script's last step."""

from functools import partial
from random import Random
from typing import Any

from rules.engine import Refused, objections, resolve
from rules.folding import TooManyWaysError
from rules.infinity.exchange import Exchange
from rules.infinity.odds import FIRE_TAIL, prospects
from rules.infinity.order import Order
from rules.infinity.state import Skirmish
from rules.questions import Recorded, assume_choices
from rules.zoids.odds.prospects import FATES
from rules.zoids.odds.reckoner import Reckoner
from rules.zoids.state import Battle
from sheets.battles.dice import DIGITS, throw
from sheets.problems import UserError
from sheets.scripts.player import play, read_step, refusal_error
from sheets.scripts.reader import Script, Step
from sheets.wording import listing, say

_ONLY_IF_POSSIBLE = ("held", "shoved")


def script_odds(script: Script) -> tuple[Any, dict[str, Any]]:
    """The battle before the last step, and that step's odds, ignoring the dice given for it."""
    if not (count := len(script.steps)):
        raise UserError("no_steps")
    battle = script.setup
    for played in play(script, count - 1):
        battle = played.done.state
    step = read_step(script, count - 1)
    faults = tuple(step.action.faults(battle))
    if faults or (not step.action.force and objections(battle, step.action)):
        raise refusal_error(battle, Refused(objections(battle, step.action), bool(faults)), count)
    if isinstance(battle, Skirmish):
        return battle, _infinity_odds(battle, step)
    return battle, _zoids_odds(battle, step, count, script.seed or 0)


def _zoids_odds(battle: Battle, step: Step, number: int, seed: int) -> dict[str, Any]:
    choices = {(given.unit, given.name): given.value for given in step.answers if not given.is_roll}
    # Some refusals only come out on the way to the first roll.
    facts = Recorded((given for given in step.answers if not given.is_roll), assume_choices)
    if isinstance(outcome := resolve(battle, step.action, facts), Refused):
        raise refusal_error(battle, outcome, number)
    try:
        odds = Reckoner(battle, partial(throw, random=Random(seed)), choices).odds(step.action)
    except TooManyWaysError:
        raise UserError("too_many_ways", step=number) from None
    units = {
        unit_id: {
            **{fate: round(getattr(unit, fate), DIGITS) for fate in FATES},
            "damage": {str(n): round(chance, DIGITS) for n, chance in unit.damage.items()},
        }
        for unit_id, unit in odds.units.items()
    }
    sampled = {"samples": odds.samples, "margin": round(odds.margin, DIGITS)}
    return {"units": units, **(sampled if odds.samples else {})}


def _infinity_odds(battle: Skirmish, step: Step) -> dict[str, Any]:
    order = step.action
    exchange = order.exchange(battle) if isinstance(order, Order) else Exchange(battle, "", {})
    found = prospects(exchange)
    most = max(FIRE_TAIL, *(max(unit.wounds) for unit in found.values()))
    units = {
        unit_id: {
            "wins": round(unit.wins, DIGITS),
            "hit": round(unit.hit, DIGITS),
            "wounds": {str(n): round(unit.wounds.get(n, 0), DIGITS) for n in range(most + 1)},
            "dead": round(unit.dead, DIGITS),
        }
        for unit_id, unit in found.items()
    }
    return {"units": units}


def odds_lines(battle: Any, odds: dict[str, Any]) -> list[str]:
    lines = []
    for unit_id, chances in odds["units"].items():
        words, spreads = [], []
        for key, chance in chances.items():
            if isinstance(chance, dict):
                spread = [(int(n), p) for n, p in chance.items() if p and int(n)]
                spreads += [
                    "  " + say(f"odds.{key}", count=n, chance=f"{p:.2%}") for n, p in spread
                ]
            elif chance or key not in _ONLY_IF_POSSIBLE:
                words.append(say(f"odds.{key}", chance=f"{chance:.2%}"))
        if any(chance for chance in chances.values() if not isinstance(chance, dict)):
            lines.append(f"{battle.units[unit_id].name}: {listing(words)}")
            lines += spreads
    if "samples" in odds:
        lines.append(say("odds.sampled", count=odds["samples"], margin=f"{odds['margin']:.1%}"))
    return lines or [say("odds.nothing")]
