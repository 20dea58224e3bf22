"""Exporting a stored battle: as a script, a log, a report or its units' sheets."""

from collections.abc import Sequence

from rules.zoids.state import Battle
from sheets.battles.narration import paragraph
from sheets.exports.pages import Options, Page, unit_page
from sheets.exports.report import html_report, markdown_report
from sheets.problems import UserError
from sheets.scripts.writer import script_text
from sheets.store.battle_store import CHECKPOINT_EVERY, BattleStore, Header
from sheets.wording import fold, listing


def battle_script(store: BattleStore, header: Header) -> str:
    steps = [(entry.action, entry.answers) for entry in store.entries(header)]
    return script_text(header.name, store.setup(header), steps)


def battle_log(store: BattleStore, header: Header) -> str:
    entries = store.entries(header)
    state = store.state_after(header, entries)
    lines = filter(None, (paragraph(state, entry.events) for entry in entries))
    return "\n".join([header.name, "", *lines]) + "\n"


def unit_pages(store: BattleStore, header: Header, names: Sequence[str] = ()) -> list[Page]:
    """Pages for the named units, with their current damage. With no names, for every unit."""
    units = store.state_after(header, store.entries(header, CHECKPOINT_EVERY)).present
    chosen = [] if names else units
    for name in names:
        found = [unit for unit in units if name == unit.id or fold(name) == fold(unit.name)]
        if not found:
            raise UserError("no_such_unit", name=name, units=listing(unit.name for unit in units))
        chosen += found
    return [unit_page(unit, units) for unit in chosen]


def battle_options(store: BattleStore, header: Header) -> Options:
    """Export options that use the battle's own rules."""
    state = store.state_after(header, store.entries(header, CHECKPOINT_EVERY))
    return Options(state.rules) if isinstance(state, Battle) else Options()


BATTLE_FORMATS = {
    "report-html": ("html", html_report),
    "report-md": ("md", markdown_report),
    "script": ("toml", battle_script),
    "log": ("txt", battle_log),
}
