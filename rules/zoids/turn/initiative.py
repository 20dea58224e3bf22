"""Initiative: the order in which units move."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby

from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term
from rules.zoids.action import BattleAction, enter_movement
from rules.zoids.checks import Check, Fight, Result, prepare, rerolls, throw
from rules.zoids.reasons import Why
from rules.zoids.spirit import seizes
from rules.zoids.state import Battle, Phase, Unit


class InitiativeMode(StrEnum):
    EACH = auto()
    TEAMS = auto()


def usual_mode(units: list[Unit]) -> InitiativeMode:
    """The default mode: by teams if there are several and one of them has several units."""
    by_teams = 1 < len({unit.team for unit in units}) < len(units)
    return InitiativeMode.TEAMS if by_teams else InitiativeMode.EACH


@dataclass(frozen=True, kw_only=True)
class Initiative(BattleAction):
    do = "initiative"
    mode: InitiativeMode | None = None
    hidden_last: bool = False
    """Hidden units do not roll, and move last, so that the order says nothing of them."""

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        if battle.phase is not Phase.INITIATIVE:
            yield because(Why.INITIATIVE_IS_OVER)

    def rollers(self, battle: Battle) -> list[Unit]:
        return [unit for unit in battle.in_action if not (self.hidden_last and unit.hidden)]

    def perform(self, fight: Fight) -> None:
        units = self.rollers(fight.state)
        by_teams = (self.mode or usual_mode(units)) is InitiativeMode.TEAMS
        order = [unit.id for unit in (_by_teams if by_teams else _each_for_itself)(fight, units)]
        order += [unit.id for unit in fight.state.in_action if unit.id not in order]
        fight.update_battle(replace(fight.state, order=tuple(order)))
        for place, unit_id in enumerate(order, 1):
            fight.note("moves_in_place", unit_id, place=place)
        enter_movement(fight)


def usual_initiative(battle: Battle) -> Initiative:
    return Initiative(hidden_last=any(unit.hidden for unit in battle.in_action))


def _roll_all(fight: Fight, units: list[Unit], skill: str) -> dict[str, Result]:
    """Roll for each unit. The one with the worst result may spend spirit to reroll."""
    rolls, results = {}, {}
    for unit in units:
        terms = (Term(skill, getattr(unit.pilot, skill)),)
        rolls[unit.id] = prepare(fight, unit.id, Check.INITIATIVE, terms)
        results[unit.id] = throw(fight, rolls[unit.id], contested=True)
    while len(results) > 1:
        worst = min(results, key=lambda unit_id: results[unit_id].rank)
        if not rerolls(fight, worst, Check.INITIATIVE):
            break
        results[worst] = throw(fight, rolls[worst], contested=True)
    return results


def _each_for_itself(fight: Fight, units: list[Unit]) -> list[Unit]:
    seizers = [unit for unit in units if seizes(fight, unit.id)]
    rest = [unit for unit in units if unit not in seizers]
    if not seizers:
        return _by_rolling(fight, units)
    groups = (_by_rolling(fight, group) if group[1:] else group for group in (rest, seizers))
    return [unit for group in groups for unit in group]


def _by_rolling(fight: Fight, units: list[Unit]) -> list[Unit]:
    results = _roll_all(fight, units, "initiative")
    return sorted(units, key=lambda unit: (results[unit.id].margin, unit.pilot.initiative))


def _ranked(fight: Fight, commanders: list[Unit]) -> list[Unit]:
    """The commanders from loser to winner. Those who tie roll again among themselves."""
    if len(commanders) < 2:
        return commanders
    results = _roll_all(fight, commanders, "command")

    def rank(unit: Unit) -> tuple[int, int]:
        return results[unit.id].rank

    ties = [list(tied) for _, tied in groupby(sorted(commanders, key=rank), rank)]
    return [unit for tied in ties for unit in _ranked(fight, tied)]


def _by_teams(fight: Fight, units: list[Unit]) -> list[Unit]:
    teams: dict[str, list[Unit]] = {}
    for unit in units:
        teams.setdefault(unit.team, []).append(unit)
    if not teams:
        return []
    best = [max(team, key=lambda unit: unit.pilot.command) for team in teams.values()]
    ranked = [
        sorted(teams[commander.team], key=lambda unit: unit.pilot.initiative)
        for commander in _ranked(fight, best)
    ]
    fight.note("won_initiative", team=ranked[-1][0].team)
    # Counting rounds from the end moves a larger team's extra units first, and the winner last.
    rounds = range(max(map(len, ranked)), 0, -1)
    order = [team[-back] for back in rounds for team in ranked if len(team) >= back]
    first = ranked[0][0]
    return [first, *(unit for unit in order if unit is not first)]
