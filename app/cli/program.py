"""The subcommands, gathered. Each imports the store only if it needs it: that is slow."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from app import tuning
from app.cli import backups, battles, sheets, trials
from app.cli.common import DbOption, LanguageOption, Options, RulesOption, run_app
from sheets.wording import say

if TYPE_CHECKING:
    from sheets.library import Library


def _root(
    context: typer.Context,
    db: DbOption = None,
    lang: LanguageOption = None,
    rules: RulesOption = None,
    version: Annotated[bool, typer.Option("--version", help=say("cli.version"))] = False,
) -> None:
    context.obj = Options(db, lang, rules)
    if version:
        from importlib.metadata import version as installed

        typer.echo(f"zoidsheet {installed('zoidsheet')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from app.shell import ZoidsheetApp

        def make(library: "Library") -> ZoidsheetApp:
            app = ZoidsheetApp(library, lang)
            app.once_started = tuning.for_playing
            return app

        run_app(context, make)


cli = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True, help=say("cli.about"))(_root)
_COMMANDS: dict[str, Callable[..., None]] = {
    "list": sheets.list_sheets,
    "import": sheets.import_files,
    "export": sheets.export,
    "play": battles.play_script,
    "odds": battles.odds,
    "simulate": trials.simulate,
    "watch": battles.watch,
    "serve": battles.serve,
    "backup": backups.backup,
    "restore": backups.restore,
}
for name, command in _COMMANDS.items():
    cli.command(name, help=say(f"cli.{name}"))(command)
