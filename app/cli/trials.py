"""`simulate`."""

import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.battles import errors_as_json, load_script
from app.cli.common import (
    CampaignOption,
    DbOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    explaining,
    given_rules,
    open_library,
)
from app.cli.failures import complain
from sheets.battles.trials.playing import MOST_BATTLES, MOST_TURNS, USUAL_BATTLES
from sheets.files.writing import json_text
from sheets.problems import UserError
from sheets.wording import say

if TYPE_CHECKING:
    from rules.zoids.state import Battle
    from sheets.battles.trials.playing import TrialResult

_INTERRUPTED = 130


def _option(name: str, **limits: Any) -> Any:
    return typer.Option(f"--{name}", help=say(f"cli.trial_{name}"), **limits)


def _position(context: typer.Context, source: str) -> tuple[Any, int | None, list[str]]:
    """The state to simulate from, the seed (of a script) and the players' teams (of a battle)."""
    if Path(source).suffix.lower() in (".toml", ".json") or Path(source).is_file():
        from sheets.scripts.player import play

        script = load_script(context, Path(source))
        played = list(play(script))
        return played[-1].done.state if played else script.setup, script.seed, []

    from sheets.battles.lineup import players_side
    from sheets.battles.session import PLAYERS
    from sheets.campaign.encounter import find_encounter, opening_position
    from sheets.exports.battle import finished_state

    with open_library(context) as library:
        if encounter := find_encounter(library, source):
            rules = given_rules(context) or encounter.rules
            return (
                opening_position(replace(encounter, rules=rules))[0],
                None,
                players_side(encounter.picks),
            )
        header = library.find_battle(source)
        return finished_state(library.battles, header), None, header.seats.get(PLAYERS, [])


def _watched(
    battle: "Battle", count: int, seed: int, turns: int, jobs: int | None
) -> "list[TrialResult]":
    """Play the trials with a progress bar. Ctrl+C stops early and keeps the finished ones."""
    from rich.console import Console
    from rich.progress import track

    from sheets.battles.trials.playing import outcomes

    played, console = [], Console(stderr=True)
    with suppress(KeyboardInterrupt), closing(outcomes(battle, count, seed, turns, jobs)) as coming:
        hidden = not sys.stderr.isatty()
        title = say("trial.under_way")
        for outcome in track(coming, title, count, console=console, transient=True, disable=hidden):
            played.append(outcome)
    return played


def simulate(
    context: typer.Context,
    source: Annotated[str, typer.Argument(help=say("cli.trial_source"), metavar="SOURCE")],
    battles: Annotated[int, _option("battles", min=1, max=MOST_BATTLES)] = USUAL_BATTLES,
    seed: Annotated[int | None, _option("seed")] = None,
    jobs: Annotated[int | None, _option("jobs", min=1, max=256)] = None,
    turns: Annotated[int, _option("turns", min=1, max=999)] = MOST_TURNS,
    as_json: JsonOption = False,
    rules: RulesOption = None,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from rules.zoids.state import Battle
    from sheets.battles.trials.report import report, summary
    from sheets.battles.trials.verdict import verdict_line

    with explaining(context), errors_as_json(as_json):
        battle, own_seed, players = _position(context, source)
        if not isinstance(battle, Battle):
            raise UserError("trial_zoids_only")
        seed = next(given for given in (seed, own_seed, 1) if given is not None)
        played = _watched(battle, battles, seed, turns, jobs)
        found = summary(battle, played, seed, players) if played else None
        if found and as_json:
            typer.echo(json_text(found), nl=False)
        elif found:
            sections = ["\n".join((title, *lines)) for title, lines in report(found)]
            typer.echo("\n\n".join((*sections, verdict_line(found["verdict"]))))
        if len(played) < battles:
            complain(say("trial.stopped", done=len(played), count=battles))
            raise typer.Exit(_INTERRUPTED)
