"""The subcommands, gathered. Only the one that is asked for is imported."""

from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from app.cli.common import (
    CampaignOption,
    CommonOptions,
    DbOption,
    LanguageOption,
    RulesOption,
    run_app,
)
from sheets.wording import say

_COMMANDS = {
    "list": "app.cli.sheets:list_sheets",
    "import": "app.cli.sheets:import_files",
    "export": "app.cli.sheets:export",
    "play": "app.cli.battles:play_script",
    "odds": "app.cli.battles:odds",
    "simulate": "app.cli.trials:simulate",
    "watch": "app.cli.battles:watch",
    "serve": "app.cli.battles:serve",
    "campaigns": "app.cli.backups:campaigns",
    "backup": "app.cli.backups:backup",
    "restore": "app.cli.backups:restore",
}


def _root(
    context: typer.Context,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
    rules: RulesOption = None,
    version: Annotated[bool, typer.Option("--version", help=say("cli.version"))] = False,
) -> None:
    context.obj = CommonOptions(db, lang, rules, campaign)
    if version:
        from importlib.metadata import version as installed

        typer.echo(f"zoidsheet {installed('zoidsheet')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from app.shell import ZoidsheetApp

        run_app(context, lambda library: ZoidsheetApp(library, lang))


class _Subcommands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # The names alone are enough to list them, and to suggest one for a misspelling.
        self.commands = dict.fromkeys(_COMMANDS)  # type: ignore[assignment]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        alone.command(cmd_name, help=say(f"cli.{cmd_name}"))(resolve_name(_COMMANDS[cmd_name]))
        return typer.main.get_command(alone)


cli = typer.Typer(cls=_Subcommands, pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True, help=say("cli.about"))(_root)
