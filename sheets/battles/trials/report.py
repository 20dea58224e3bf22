"""Win rates and losses over many simulated battles."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import median
from typing import Any

from rich.cells import cell_len

from rules.zoids.state import Battle
from sheets.battles.dice import percent
from sheets.battles.trials.playing import TrialResult
from sheets.battles.trials.verdict import interval, verdict
from sheets.wording import say

_DIGITS = 6


def rate(count: int, among: int) -> dict[str, float]:
    low, high = interval(share := count / among, among)
    return {"rate": round(share, _DIGITS), "margin": round(max(share - low, high - share), _DIGITS)}


def summary(
    battle: Battle, played: Sequence[TrialResult], seed: int, players: Collection[str] = ()
) -> dict[str, Any]:
    count, winners = len(played), Counter(outcome.winner for outcome in played)
    lengths = Counter(outcome.turns for outcome in played)
    return {
        "battles": count,
        "seed": seed,
        "verdict": verdict(battle, played, players),
        "wins": {
            unit.team: rate(winners[unit.team], count)
            for unit in (*battle.in_action, *battle.reserves)
        },
        "nobody_left": rate(winners[""], count),
        "undecided": rate(winners[None], count),
        "median_turns": median(outcome.turns for outcome in played),
        "turns": {str(turns): lengths[turns] for turns in sorted(lengths)},
        "units": {
            unit.id: {
                "name": unit.name,
                "pilot": unit.pilot.name,
                "out": rate(sum(unit.id in outcome.out for outcome in played), count),
                "leaves": rate(sum(unit.id in outcome.left for outcome in played), count),
                "pilot_dies": rate(sum(unit.id in outcome.dead for outcome in played), count),
            }
            for unit in (*battle.in_action, *battle.reserves)
        },
    }


def _figure(found: dict[str, float]) -> str:
    return f"{percent(found['rate']):>4} +/-{found['margin']:.0%}"


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - cell_len(cell))

    return ["  " + "  ".join(map(padded, row, widths)).rstrip() for row in rows]


def report(found: dict[str, Any]) -> list[tuple[str, list[str]]]:
    """A summary as text: a list of headings, each with its lines."""
    wins = [(team, _figure(figure)) for team, figure in found["wins"].items()]
    others = (key for key in ("nobody_left", "undecided") if found[key]["rate"])
    wins += [(say(f"trial.{key}"), _figure(found[key])) for key in others]
    anybody_leaves = any(unit.get("leaves", {}).get("rate") for unit in found["units"].values())
    fates = ["out", "pilot_dies", *(["leaves"] if anybody_leaves else [])]
    units = [("", "", *(say(f"trial.{fate}") for fate in fates))]
    units += [
        (unit["name"], unit["pilot"], *(_figure(unit[fate]) for fate in fates))
        for unit in found["units"].values()
    ]
    length = say("trial.length", median=f"{found['median_turns']:g}")
    return [
        (say("trial.wins", count=found["battles"]), _table(wins)),
        (say("trial.losses"), _table(units)),
        (length, []),
    ]
