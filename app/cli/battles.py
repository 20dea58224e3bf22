"""`play`, `odds`, `watch` and `serve`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.common import (
    CampaignOption,
    DbOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    db_path,
    explaining,
    given_rules,
    open_library,
    run_app,
)
from app.cli.failures import complain, write_ignoring_errors
from app.cli.terminal import work_until_stopped
from sheets.files.starters import find_starter
from sheets.files.writing import json_text
from sheets.kinds import Sheet
from sheets.problems import UserError
from sheets.wording import say

if TYPE_CHECKING:
    from sheets.library import Library
    from sheets.scripts.reader import Script

ScriptArgument = Annotated[Path, typer.Argument(help=say("cli.script"), metavar="SCRIPT")]


@contextmanager
def errors_as_json(wanted: bool) -> Iterator[None]:
    from sheets.scripts.player import StepError

    try:
        yield
    except UserError as error:
        if not wanted:
            raise
        kind, step = (error.kind, error.step) if isinstance(error, StepError) else ("invalid", None)
        typer.echo(
            json_text({"error": {"kind": kind, "step": step, "message": str(error)}}), nl=False
        )
        raise typer.Exit(1) from None


def load_script(context: typer.Context, path: Path) -> "Script":
    from sheets.scripts.reader import read_script_file

    @cache
    def stored() -> "Library | None":
        from sheets.library import Library

        if not (database := db_path(context)).exists():
            return None
        return context.with_resource(closing(Library(database, check=False)))

    @cache
    def find_sheet(name: str, kind: str) -> Sheet:
        if library := stored():
            return library.find(name, kind)
        starter = find_starter(name)
        if starter is None or starter.kind != kind:
            raise UserError("no_such_sheet", name=name)
        return starter

    return read_script_file(path, find_sheet, given_rules(context))


def play_script(
    context: typer.Context,
    path: ScriptArgument,
    as_json: JsonOption = False,
    rules: RulesOption = None,
    save: Annotated[bool, typer.Option("--save", help=say("cli.save"))] = False,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.battles.narration import paragraph
    from sheets.scripts.player import adapted_notice, play
    from sheets.scripts.result import result

    with explaining(context), errors_as_json(as_json):
        script, played = load_script(context, path), []
        for step in play(script):
            played.append(step)
            if not as_json and (line := paragraph(step.done.state, step.done.events)):
                typer.echo(line)
        if notice := adapted_notice(played):
            complain(notice)
        if save:
            with open_library(context) as library:
                steps = [(step.action, step.done) for step in played]
                library.battles.create(script.name, script.setup, played=steps)
        if as_json:
            battle = played[-1].done.state if played else script.setup
            typer.echo(json_text(result(battle, played)), nl=False)


def odds(
    context: typer.Context,
    path: ScriptArgument,
    as_json: JsonOption = False,
    rules: RulesOption = None,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.scripts.odds import odds_lines, script_odds

    with explaining(context), errors_as_json(as_json):
        battle, found = script_odds(load_script(context, path))
        typer.echo(json_text(found).rstrip() if as_json else "\n".join(odds_lines(battle, found)))


def watch(
    context: typer.Context,
    battle: Annotated[str | None, typer.Argument(help=say("cli.watched"), metavar="BATTLE")] = None,
    teams: Annotated[list[str] | None, typer.Option("--team", help=say("cli.team"))] = None,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from app.watch import WatchApp

    with explaining(context), open_library(context, read_only=True) as library:
        battle_id = library.find_battle(battle).id if battle else None
    lang_given = lang or context.obj.lang
    run_app(context, lambda own: WatchApp(own, lang_given, battle_id, teams or ()), read_only=True)


def serve(
    context: typer.Context,
    battle: Annotated[str | None, typer.Argument(help=say("cli.served"), metavar="BATTLE")] = None,
    host: Annotated[str | None, typer.Option("--host", help=say("cli.host"), metavar="H")] = None,
    port: Annotated[
        int | None, typer.Option("--port", help=say("cli.port"), metavar="N", min=0, max=65535)
    ] = None,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from app.phones import serving
    from app.phones.link import stored_link

    with explaining(context), open_library(context) as library:
        if library.database.is_a_copy:
            raise UserError("read_only", file=library.database.path)
        link = stored_link(library.settings, host, port)
        work_until_stopped(
            partial(serving.serve, library, battle, link, write_ignoring_errors, complain)
        )
