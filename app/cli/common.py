"""The options and the error handling that every subcommand has."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.failures import reporting
from app.cli.terminal import has_terminal, run_until_stopped
from sheets.files.saving import guarding
from sheets.problems import UserError
from sheets.store.location import database_path, last_opened
from sheets.wording import LANGUAGES, locale_language, say, set_language, speaking

if TYPE_CHECKING:
    from app.shell import Unopened, ZoidsheetApp
    from rules.zoids.ruleset import RuleSet
    from sheets.library import Library


class Language(StrEnum):
    EN = "en"
    JA = "ja"


# Set the language now, because the help texts below are translated at import time.
set_language(
    named if (named := os.environ.get("ZOIDSHEET_LANG", "")) in LANGUAGES else locale_language()
)

DbOption = Annotated[Path | None, typer.Option("--db", help=say("cli.db"), show_default=False)]
LanguageOption = Annotated[
    Language | None, typer.Option("--lang", envvar="ZOIDSHEET_LANG", help=say("cli.lang"))
]
RulesOption = Annotated[Path | None, typer.Option("--rules", help=say("cli.rules"), metavar="FILE")]
CampaignOption = Annotated[
    str | None, typer.Option("--campaign", help=say("cli.campaign"), metavar="NAME")
]
JsonOption = Annotated[bool, typer.Option("--json", help=say("cli.json"))]


@dataclass
class CommonOptions:
    """These may stand before the subcommand or after it."""

    db: Path | None
    lang: str | None
    rules: Path | None
    campaign: str | None


def _named_file(context: typer.Context) -> Path | None:
    named: Path | None = Path(given) if (given := context.params.get("db")) else context.obj.db
    return named


def first_file(context: typer.Context) -> Path:
    return database_path(_named_file(context))


def campaign_name(context: typer.Context) -> str | None:
    given = context.params.get("campaign")
    name: str | None = context.obj.campaign if given is None else given
    return name


def db_path(context: typer.Context) -> Path:
    """The screens follow the campaign last opened. Other commands do not, so that scripts hold."""
    command = context.command.name if context.parent else ""
    if (name := campaign_name(context)) is not None:
        from sheets.campaign.campaigns import Campaigns

        path = Campaigns(first_file(context)).find(name, make=command in ("", "import")).file
    else:
        follows = command in ("", "watch", "serve")
        path = last_opened(_named_file(context)) if follows else first_file(context)
    context.with_resource(guarding(path))
    return path


@contextmanager
def explaining(context: typer.Context) -> Iterator[None]:
    """Use the chosen language, and report a failure as a message, not a traceback."""
    with speaking(context.params.get("lang") or context.obj.lang), reporting():
        yield


def given_rules(context: typer.Context) -> "RuleSet | None":
    from sheets.files.rule_sets import read_rules_file

    path = context.params.get("rules") or context.obj.rules
    return read_rules_file(Path(path)) if path else None


@contextmanager
def open_library(context: typer.Context, *, read_only: bool = False) -> "Iterator[Library]":
    from sheets.library import Library

    rules = given_rules(context)
    with closing(Library(db_path(context), read_only=read_only)) as library:
        library.rules.given = rules
        yield library


def run_app(
    context: typer.Context, make: "Callable[[Unopened], ZoidsheetApp]", *, read_only: bool = False
) -> None:
    from app.shell import Unopened

    def opened() -> "Library":
        library = context.with_resource(open_library(context, read_only=read_only))
        # With a temporary copy, nothing could be saved and the players' screen would not update.
        if library.database.is_a_copy:
            raise UserError("read_only", file=library.database.path)
        return library

    with explaining(context):
        if not has_terminal():
            opened()
            raise UserError("no_terminal")
        is_named = _named_file(context) or os.environ.get("ZOIDSHEET_DB")
        app = make(Unopened(first_file(context), opened, not (read_only or is_named)))
    # Outside `explaining`, which would stop the app from changing its language.
    run_until_stopped(app)
    if app.failure:
        with explaining(context):
            raise app.failure
    raise typer.Exit(app.return_code or 0)
