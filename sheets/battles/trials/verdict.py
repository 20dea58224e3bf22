"""Whether a fight is easy, fair or deadly for the players. The thresholds are our own."""

from collections.abc import Collection, Sequence
from typing import Any

from rules.zoids.state import Battle
from sheets.battles.dice import percent
from sheets.battles.trials.playing import TrialResult
from sheets.wording import say

EASY_WINS, DEADLY_WINS, DEADLY_DEATHS = 0.8, 0.35, 0.25
_DIGITS = 6


def _difficulty(wins: float, deaths: float) -> str:
    if wins < DEADLY_WINS or deaths >= DEADLY_DEATHS:
        return "deadly"
    return "easy" if wins >= EASY_WINS else "fair"


def verdict(
    battle: Battle, played: Sequence[TrialResult], players: Collection[str]
) -> dict[str, Any]:
    """Rate the fight from the decided battles. `players` defaults to the teams with a player."""
    teams = list(dict.fromkeys(unit.team for unit in battle.present))
    players = players or {unit.team for unit in battle.present if unit.pilot.player}
    teams = [team for team in teams if team in players] or teams[:1]
    theirs = {unit.id for unit in battle.present if unit.team in teams}
    decided = [outcome for outcome in played if outcome.winner is not None]
    count = max(1, len(decided))
    wins = sum(outcome.winner in teams for outcome in decided) / count
    deaths = sum(not theirs.isdisjoint(outcome.dead) for outcome in decided) / count
    return {
        "difficulty": _difficulty(wins, deaths) if 2 * len(decided) > len(played) else None,
        "teams": teams,
        "wins": round(wins, _DIGITS),
        "a_pilot_dies": round(deaths, _DIGITS),
    }


def verdict_line(found: dict[str, Any]) -> str:
    team = "+".join(found["teams"])
    if found["difficulty"] is None:
        return say("trial.no_verdict", team=team)
    figures = {"wins": percent(found["wins"]), "deaths": percent(found["a_pilot_dies"])}
    return say("trial.verdict", word=say(f"trial.{found['difficulty']}"), team=team, **figures)
