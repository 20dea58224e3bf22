"""`list`, `import` and `export`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.cells import set_cell_size

from app.cli.common import (
    CampaignOption,
    DbOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    campaign_name,
    explaining,
    first_file,
    open_library,
)
from app.cli.failures import complain
from app.cli.progress import progress_bar
from sheets.exports.formats import FORMATS, file_name, sheet_exports
from sheets.exports.pages import Options, Page, Paper, page_of
from sheets.files.decoding import files_under, load_as
from sheets.files.saving import portable_name, save_file
from sheets.files.writing import json_text
from sheets.problems import UserError
from sheets.store.location import is_a_database
from sheets.wording import listing, say

if TYPE_CHECKING:
    from sheets.campaign.inbox import Delivery
    from sheets.library import Library


def list_sheets(
    context: typer.Context,
    as_json: JsonOption = False,
    starters: Annotated[bool, typer.Option("--starters", help=say("cli.starters"))] = False,
    battles: Annotated[bool, typer.Option("--battles", help=say("cli.battles"))] = False,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    with explaining(context), open_library(context) as library:
        if battles:
            rows = [
                {"kind": "battle", "id": h.id, "name": h.name} for h in library.battles.headers()
            ]
        else:
            found = library.search() if starters else library.sheets.search()
            rows = [{"kind": s.kind, "id": s.id, "name": s.name} for s in found]
        if as_json:
            typer.echo(json_text(rows), nl=False)
            return
        width = max((len(row["id"]) for row in rows), default=0)
        for row in rows:
            kind = set_cell_size(say(f"kind.{row['kind']}"), 11)
            typer.echo(f"{row['id']:<{width}}  {kind} {row['name']}")
        if not rows:
            complain(say("error.no_battles" if battles else "cli.no_sheets"))


def import_files(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(help=say("cli.files"), metavar="FILE...")],
    replace_changed: Annotated[bool, typer.Option("--replace", help=say("cli.replace"))] = False,
    keep_both: Annotated[bool, typer.Option("--keep-both", help=say("cli.keep_both"))] = False,
    rules: RulesOption = None,
    skip: Annotated[bool, typer.Option("--skip", help=say("cli.skip"))] = False,
    merge: Annotated[bool, typer.Option("--merge", "--damage-only", help=say("cli.merge"))] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help=say("cli.dry_run"))] = False,
    encoding: Annotated[
        str | None, typer.Option("--encoding", help=say("cli.encoding"), metavar="NAME")
    ] = None,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    flags = {"replace": replace_changed, "keep-both": keep_both, "skip": skip, "merge": merge}
    decisions = [name for name, given in flags.items() if given]
    errors: list[UserError] = []
    with explaining(context):
        if len(decisions) > 1:
            raise typer.BadParameter(say("cli.one_decision"))
        # Opened only once a file has been read, so that nonsense is refused at once.
        opened = cache(lambda: context.with_resource(open_library(context)))

        def take(path: Path) -> None:
            if is_a_database(path):
                _add_campaign(context, path, dry_run=dry_run)
                return
            with progress_bar():
                loaded = load_as(path, encoding)
                from sheets.campaign.inbox import delivery_of

                delivery = delivery_of(opened(), path, *loaded)
            if dry_run:
                lines = *delivery.understood(), *delivery.warnings
                typer.echo("\n".join([*lines, say("understood.not_stored")]))
            else:
                _store(opened(), path, delivery.stored(), next(iter(decisions), None))

        for given in files:
            with _going_on(errors):
                for path in files_under([given]):
                    with _going_on(errors):
                        take(path)
    raise typer.Exit(1 if errors else 0)


def _add_campaign(context: typer.Context, path: Path, *, dry_run: bool) -> None:
    from sheets.campaign.campaigns import Campaigns

    if dry_run:
        typer.echo(f"{say('campaign.in_the_file', file=path)}\n{say('understood.not_stored')}")
    else:
        added = Campaigns(first_file(context)).add(path, campaign_name(context))
        typer.echo(say("campaign.added", name=added.name))


@contextmanager
def _going_on(errors: list[UserError]) -> Iterator[None]:
    """Report and collect a user error, so that one bad file does not stop the import."""
    try:
        yield
    except UserError as error:
        complain(error)
        errors.append(error)


def _store(library: "Library", path: Path, delivery: "Delivery", decision: str | None) -> None:
    from sheets.campaign.importing import Decision, can_wait, copies_in, store_arrivals
    from sheets.differences import conflict_lines
    from sheets.merging import merge_all

    found = delivery.arrivals
    if decision is None and (changed := [a for a in found if a.changed and not a.is_new]):
        lines = [f"  {a.sheet.name}: {line}" for a in changed for line in a.differences()]
        raise UserError("differs", file=path, changes="\n".join(lines))
    conflicts = merge_all(copies_in(library, found)).conflicts if decision == "merge" else []
    if not all(map(can_wait, conflicts)):
        raise UserError("conflicts", file=path, lines=conflict_lines(conflicts))
    kept, undecided = {c.key: False for c in conflicts}, {c.copies.mine.id for c in conflicts}
    with progress_bar():
        reports = store_arrivals(library, found, Decision(decision or "skip"), kept, undecided)
    for warning in delivery.warnings:
        complain(warning)
    if lines := [*reports, *delivery.reports]:
        typer.echo("\n".join(lines))
    if conflicts:
        typer.echo(f"{say('merge.kept', file=path)}\n{conflict_lines(conflicts)}")


def export(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(help=say("cli.names"), metavar="NAME...")
    ] = None,
    format_name: Annotated[
        str | None, typer.Option("--format", "-f", help=say("cli.format", formats=listing(FORMATS)))
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=say("cli.output"))] = None,
    with_pilot: Annotated[bool, typer.Option("--with-pilot", help=say("cli.with_pilot"))] = False,
    battle: Annotated[str | None, typer.Option("--battle", help=say("cli.battle"))] = None,
    paper: Annotated[
        Paper, typer.Option("--paper", help=say("cli.paper"), case_sensitive=False)
    ] = Paper.A4,
    reference: Annotated[bool, typer.Option("--reference", help=say("cli.reference"))] = False,
    with_secrets: Annotated[
        bool, typer.Option("--with-secrets", help=say("cli.with_secrets"))
    ] = False,
    catalogue: Annotated[bool, typer.Option("--catalogue", help=say("cli.catalogue"))] = False,
    encounter: Annotated[
        str | None, typer.Option("--encounter", help=say("cli.encounter"), metavar="NAME")
    ] = None,
    rules: RulesOption = None,
    force: Annotated[bool, typer.Option("--force", help=say("cli.force"))] = False,
    db: DbOption = None,
    campaign: CampaignOption = None,
    lang: LanguageOption = None,
) -> None:
    from sheets.exports.battle import BATTLE_FORMATS, finished_state, unit_exports

    with explaining(context):
        if catalogue:
            from sheets.campaign.workshop.catalogue import catalogue_text

            with open_library(context) as library:
                _deliver(catalogue_text(library).encode(), output, force)
            return
        if encounter:
            _export_encounter(context, encounter, Options(with_secrets=with_secrets), output, force)
            return
        known = [*FORMATS, *(BATTLE_FORMATS if battle else ())]
        if format_name is None or (format_name := format_name.lower()) not in known:
            raise typer.BadParameter(
                say("cli.format", formats=listing(known)), param_hint="--format"
            )
        if not names and not battle:
            raise typer.BadParameter(say("cli.names"), param_hint="NAME")
        with open_library(context) as library:
            options = Options(
                library.rules.current(), paper, reference, with_secrets, library.exchanges.remember
            )
            if not battle:
                pages = _pages(library, names or [], with_pilot)
                chosen, name = sheet_exports(lambda _: pages)[format_name], pages[0].sheet.name
            elif format_name in BATTLE_FORMATS:
                chosen = BATTLE_FORMATS[format_name](library.battles, library.find_battle(battle))
            else:
                header = library.find_battle(battle)
                state, name = finished_state(library.battles, header), header.name
                options = replace(options, rules=getattr(state, "rules", options.rules))
                chosen = unit_exports(library, header, state, names or ())[format_name]
            content, notice = chosen.content(options), chosen.notice(options, "--with-secrets")
        if output is None and (form := FORMATS.get(format_name)) and form.binary:
            output = Path(portable_name(file_name(name, form.extension)))
            complain(say("cli.writing", file=output))
        _deliver(content, output, force)
        if notice:
            complain(notice)


def _export_encounter(
    context: typer.Context, name: str, options: Options, output: Path | None, force: bool
) -> None:
    from sheets.campaign.encounter import find_encounter
    from sheets.campaign.encounter_files import encounter_export

    with open_library(context) as library:
        if (encounter := find_encounter(library, name)) is None:
            raise UserError("no_such_encounter", name=name)
    chosen = encounter_export(encounter)
    _deliver(chosen.content(options), output, force)
    complain(chosen.notice(options, "--with-secrets"))


def _deliver(content: bytes, output: Path | None, force: bool) -> None:
    if output is None or str(output) == "-":
        sys.stdout.buffer.write(content)
    else:
        save_file(output, content, overwrite=force)


def _pages(library: "Library", names: Sequence[str], with_pilot: bool) -> list[Page]:
    sheets = [library.find(name) for name in names]
    return [page_of(library, sheet, with_pilot=with_pilot) for sheet in sheets]
