"""`campaigns`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.common import (
    CampaignOption,
    DbOption,
    JsonOption,
    LanguageOption,
    db_path,
    explaining,
    first_file,
)
from sheets.files.writing import json_text
from sheets.problems import UserError
from sheets.store.backups import Backups, copy_database
from sheets.wording import say


def campaigns(
    context: typer.Context,
    as_json: JsonOption = False,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.campaign.campaigns import Campaigns

    with explaining(context):
        known = Campaigns(first_file(context)).all()
        if as_json:
            rows = [{"name": c.name, "file": str(c.file), "put_away": c.is_put_away} for c in known]
            typer.echo(json_text(rows), nl=False)
            return
        for own in known:
            typer.echo(
                "  ".join(
                    [own.name, str(own.file), *([say("group.put_away")] if own.is_put_away else [])]
                )
            )


def backup(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help=say("cli.backup_file"), metavar="FILE")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help=say("cli.list_backups"))] = False,
    force: Annotated[bool, typer.Option("--force", help=say("cli.force"))] = False,
    db: DbOption = None,
    campaign: CampaignOption = None,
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
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.campaign import restoring

    with explaining(context):
        kept = restoring.restore(file, db_path(context))
        typer.echo(say("cli.restored", file=file))
        if kept:
            typer.echo(say("cli.kept", file=kept))
