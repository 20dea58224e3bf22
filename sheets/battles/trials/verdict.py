"""How hard a fight is for the players. The thresholds are our own."""

from collections.abc import Collection, Sequence
from math import sqrt
from statistics import fmean, pstdev
from typing import Any

from rules.zoids.odds.reckoner import Z_95
from rules.zoids.state import Battle
from sheets.battles.dice import percent
from sheets.battles.trials.playing import TrialResult
from sheets.text import money_text
from sheets.wording import say

FEWEST_BATTLES, ENOUGH_BATTLES = 20, 100
"""Between the two, there is a verdict only if both ends of every margin give the same."""
_DIGITS = 6


def _difficulty(wins: float, lost: float, deaths: float) -> str:
    if wins < 0.35 or deaths >= 0.25:
        return "deadly"
    if wins < 0.6 or lost >= 0.45:
        return "hard"
    return "easy" if wins >= 0.8 and lost < 0.2 else "fair"


def interval(share: float, among: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds at 0% too."""
    spread = Z_95**2 / among
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return centre - half, centre + half


def verdict(
    battle: Battle, played: Sequence[TrialResult], players: Collection[str]
) -> dict[str, Any]:
    """Rate the fight from the decided battles. `players` defaults to the teams with a player."""
    units = [*battle.in_action, *battle.reserves]
    teams = list(dict.fromkeys(unit.team for unit in units))
    players = players or {unit.team for unit in units if unit.pilot.player}
    teams = [team for team in teams if team in players] or teams[:1]
    theirs = {unit.id for unit in units if unit.team in teams}
    decided = [outcome for outcome in played if outcome.winner is not None]
    count = max(1, len(decided))
    wins = sum(outcome.winner in teams for outcome in decided) / count
    deaths = sum(not theirs.isdisjoint(outcome.dead) for outcome in decided) / count
    losses = [len(theirs.intersection(outcome.out)) / len(theirs) for outcome in decided] or [0]
    bill = sum(outcome.repairs.get(key, 0) for outcome in decided for key in theirs) / count
    lost, margin = fmean(losses), Z_95 * pstdev(losses) / sqrt(count)
    (few_wins, many_wins), (few_die, many_die) = interval(wins, count), interval(deaths, count)
    worst, best = (
        _difficulty(few_wins, lost + margin, many_die),
        _difficulty(many_wins, lost - margin, few_die),
    )
    is_decided = 2 * len(decided) > len(played)
    is_sure = count >= ENOUGH_BATTLES or (count >= FEWEST_BATTLES and worst == best)
    return {
        "difficulty": _difficulty(wins, lost, deaths) if is_decided and is_sure else None,
        "needs_more_battles": is_decided and not is_sure,
        "teams": teams,
        "wins": round(wins, _DIGITS),
        "a_pilot_dies": round(deaths, _DIGITS),
        "zoids": len(theirs),
        "zoids_lost": round(lost * len(theirs), _DIGITS),
        "repairs": round(bill),
    }


def verdict_line(found: dict[str, Any]) -> str:
    team = "+".join(found["teams"])
    if found["difficulty"] is None:
        return say(
            "trial.too_few" if found["needs_more_battles"] else "trial.no_verdict", team=team
        )
    return say(
        "trial.verdict",
        word=say(f"trial.{found['difficulty']}"),
        team=team,
        wins=percent(found["wins"]),
        lost=f"{found['zoids_lost']:.1f}",
        zoids=found["zoids"],
        deaths=percent(found["a_pilot_dies"]),
        bill=money_text(round(found["repairs"], -2)),
    )
