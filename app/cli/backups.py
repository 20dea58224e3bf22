"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.common import DbOption, LanguageOption, db_path, explaining
from sheets.problems import UserError
from sheets.store.backups import Backups, copy_database
from sheets.wording import say


def backup(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help=say("cli.backup_file"), metavar="FILE")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help=say("cli.list_backups"))] = False,
    force: Annotated[bool, typer.Option("--force", help=say("cli.force"))] = False,
    db: DbOption = None,
    lang: LanguageOption = None,
) -> None:
    with explaining(context):
        database = db_path(context)
        if listing:
            typer.echo("\n".join(map(str, Backups(database).listed())) or say("cli.no_backups"))
            return
        if not database.is_file():
            raise UserError("no_such_file", file=database)
        if file:
            copy_database(database, file, overwrite=force)
        typer.echo(say("cli.backed_up", file=file or Backups(database).make("by-hand")))


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help=say("cli.restore_file"), metavar="FILE")],
    db: DbOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.campaign import restoring

    with explaining(context):
        kept = restoring.restore(file, db_path(context))
        typer.echo(say("cli.restored", file=file))
        if kept:
            typer.echo(say("cli.kept", file=kept))
