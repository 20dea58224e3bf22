"""The odds of a battle script's last step."""

from typing import Any

from rules.engine import Refused, objections
from rules.infinity.exchange import Exchange
from rules.infinity.odds import FIRE_TAIL, prospects
from rules.infinity.order import Order
from rules.infinity.state import Skirmish
from sheets.problems import UserError
from sheets.scripts.player import play, read_step, refusal_error
from sheets.scripts.reader import Script, Step
from sheets.wording import listing, say

_DIGITS = 12


def script_odds(script: Script) -> tuple[Any, dict[str, Any]]:
    """The battle before the last step, and that step's odds. Its own dice are left aside."""
    if not (count := len(script.steps)):
        raise UserError("no_steps")
    battle = script.setup
    for played in play(script, count - 1):
        battle = played.done.state
    step = read_step(script, count - 1)
    faults = tuple(step.action.faults(battle))
    if faults or (not step.action.force and objections(battle, step.action)):
        raise refusal_error(battle, Refused(objections(battle, step.action), bool(faults)), count)
    if not isinstance(battle, Skirmish):
        raise UserError("no_odds")
    return battle, _infinity_odds(battle, step)


def _infinity_odds(battle: Skirmish, step: Step) -> dict[str, Any]:
    order = step.action
    exchange = order.exchange(battle) if isinstance(order, Order) else Exchange(battle, "", {})
    found = prospects(exchange)
    most = max(FIRE_TAIL, *(max(unit.wounds) for unit in found.values()))
    units = {
        unit_id: {
            "wins": round(unit.wins, _DIGITS),
            "hit": round(unit.hit, _DIGITS),
            "wounds": {str(n): round(unit.wounds.get(n, 0), _DIGITS) for n in range(most + 1)},
            "dead": round(unit.dead, _DIGITS),
        }
        for unit_id, unit in found.items()
    }
    return {"units": units}


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    chance = round(chance, _DIGITS)
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def odds_lines(battle: Any, odds: dict[str, Any]) -> list[str]:
    lines = []
    for unit_id, chances in odds["units"].items():
        words = []
        for key, chance in chances.items():
            if isinstance(chance, dict):
                spread = [(int(n), p) for n, p in chance.items() if p and int(n)]
                words += [say(f"odds.{key}", count=n, chance=f"{p:.2%}") for n, p in spread]
            else:
                words.append(say(f"odds.{key}", chance=f"{chance:.2%}"))
        lines.append(f"{battle.units[unit_id].name}: {listing(words)}")
    return lines
