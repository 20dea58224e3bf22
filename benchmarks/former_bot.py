"""The released version's bot, playing on this version's engine."""

import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from random import Random
from types import ModuleType

import rules.zoids.bot
from benchmarks.release import released
from rules.engine import Action
from rules.questions import Answer, Choice
from rules.zoids.agenda import phase_step
from rules.zoids.bot.play import due_from, react
from rules.zoids.state import Battle
from sheets.trials.playing import Outcome, outcome_of, steps


@cache
def former_bot() -> ModuleType:
    """Its modules have the same names as ours, so ours step aside while it loads."""
    package, prefix = rules.zoids.bot, "rules.zoids.bot."
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(prefix)}
    attributes = dict(vars(package))
    package.__path__ = [str(released() / "rules" / "zoids" / "bot")]
    try:
        return import_module(f"{prefix}play")
    finally:
        vars(package).update(attributes)
        sys.modules.update(ours)


def against_the_former(battle: Battle, team: str, random: Random) -> Outcome:
    """The bot plays this team, and the former bot the rest."""
    former = former_bot()
    ours = [unit.id for unit in battle.present if unit.team == team]
    theirs = [unit.id for unit in battle.present if unit.team != team]

    def propose(now: Battle) -> Iterator[Action[Battle]]:
        yield due_from(now, ours) or former.due_from(now, theirs) or phase_step(now)

    def choose(choice: Choice) -> Answer:
        return (react if choice.unit in ours else former.react)(choice)

    return outcome_of(battle, steps(battle, random, propose=propose, choose=choose))
