"""Exporting a stored battle: as a script, a log, a report or its units' sheets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sheets.battles.narration import paragraph
from sheets.battles.public import Account, account_of, as_seen, is_private, players_teams
from sheets.exports.formats import Export, sheet_exports
from sheets.exports.pages import Options, Page, unit_page
from sheets.exports.recap import chat_recap
from sheets.exports.report import html_report, markdown_report
from sheets.exports.units import with_stored_sheets
from sheets.library import Library
from sheets.problems import UserError
from sheets.scripts.writer import script_text
from sheets.store.battle_store import CHECKPOINT_EVERY, BattleStore, Header
from sheets.wording import fold, listing


def battle_script(store: BattleStore, header: Header, *, with_secrets: bool = False) -> str:
    entries = (e for e in store.entries(header) if with_secrets or not is_private(e.action))
    return script_text(header.name, store.setup(header), [(e.action, e.answers) for e in entries])


def battle_log(account: Account) -> str:
    lines = filter(None, (paragraph(account.state, events) for _, events in account.entries))
    return "\n".join([account.header.name, "", *lines]) + "\n"


def _told(
    ending: str, render: Callable[[Account], str], store: BattleStore, header: Header
) -> Export:
    return Export(
        ending,
        lambda own: render(account_of(store, header, with_secrets=own.with_secrets)).encode(),
        lambda own: ["whole_battle" if own.with_secrets else "players_view"],
    )


def _script(store: BattleStore, header: Header) -> Export:
    def content(options: Options) -> bytes:
        return battle_script(store, header, with_secrets=options.with_secrets).encode()

    def caveats(options: Options) -> list[str]:
        if not any(is_private(entry.action) for entry in store.entries(header)):
            return ["gms_file"]
        return ["whole_battle"] if options.with_secrets else ["gms_file", "private_notes"]

    return Export("toml", content, caveats)


BATTLE_FORMATS: dict[str, Callable[[BattleStore, Header], Export]] = {
    "recap": partial(_told, "txt", chat_recap),
    "report-html": partial(_told, "html", html_report),
    "report-md": partial(_told, "md", markdown_report),
    "script": _script,
    "log": partial(_told, "txt", battle_log),
}
"""All but the script are built from an `Account`. A script needs every unit, to be replayed."""


def finished_state(store: BattleStore, header: Header) -> Any:
    return store.state_after(header, store.entries(header, CHECKPOINT_EVERY))


def unit_pages(
    library: Library, header: Header, battle: Any, names: Sequence[str] = ()
) -> list[Page]:
    """Pages for the named units, with their current damage. With no names, for every unit."""
    units = battle.present
    chosen = [] if names else units
    for name in names:
        found = [unit for unit in units if name == unit.id or fold(name) == fold(unit.name)]
        if not found:
            raise UserError("no_such_unit", name=name, units=listing(unit.name for unit in units))
        chosen += found
    if not chosen:
        raise UserError("no_units_in_sight")
    return [with_stored_sheets(library, header, battle, unit_page(unit, units)) for unit in chosen]


def unit_exports(
    library: Library, header: Header, battle: Any, names: Sequence[str] = ()
) -> dict[str, Export]:
    """The exports of the units' sheets. A hidden unit counts as a secret unless it is named."""
    if names or not any(unit.hidden for unit in battle.present):
        pages = unit_pages(library, header, battle, names)
        return sheet_exports(lambda _: pages)

    def pages_for(options: Options) -> list[Page]:
        return unit_pages(library, header, battle if options.with_secrets else as_seen(battle))

    def caveats(export: Export, options: Options) -> list[str]:
        hidden = "with_hidden_units" if options.with_secrets else "hidden_units"
        return [hidden, *export.caveats(options)]

    exports = sheet_exports(pages_for)
    return {key: replace(own, caveats=partial(caveats, own)) for key, own in exports.items()}


def players_pages(library: Library, header: Header, battle: Any) -> list[Page]:
    """A page per player's unit. If any has a sheet id, only those, as they can be reimported."""
    teams, units = players_teams(header), battle.present
    pages = [
        page
        for unit, page in zip(units, unit_pages(library, header, battle), strict=True)
        if unit.team in teams or page.player
    ]
    return [page for page in pages if page.sheet.id or (page.pilot and page.pilot.id)] or pages
