"""The panels of an encounter's editor."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from app.encounter.summary import people_of, pick_name, pick_notes
from app.hexmap.drawing import Counter, Picture, View
from app.ui.drawing import clickable, fit, window, wrap
from app.ui.panels import Block, panel, scroll_marker
from app.ui.theme import Palette
from rules.zoids.state import Battle
from sheets.battles.public import map_labels, team_names
from sheets.campaign.encounter import Encounter, opening_position
from sheets.games import ZOIDS
from sheets.wording import listing, say


def lineup_panel(
    encounter: Encounter, cursor: int, outer: int, height: int, palette: Palette
) -> Block:
    width, teams = outer - 2, list(dict.fromkeys(pick.team for pick in encounter.picks))
    sizes = [min(width, 120) * share // 100 for share in (11, 26, 24)]

    def row(mark: str, cells: Sequence[str], style: str) -> Text:
        fitted = (fit(cell, size - 1) for cell, size in zip(cells, sizes, strict=False))
        return fit(Text.assemble(mark, Text(" ").join(fitted), " ", cells[-1]), width, style)

    rows = []
    for number, pick in enumerate(encounter.picks):
        cells, here = (
            (pick.team, pick_name(pick), people_of(pick), listing(pick_notes(pick))),
            number == cursor,
        )
        line = row("> " if here else "  ", cells, palette.selected if here else "")
        line.stylize(palette.team(teams.index(pick.team)), 2, 1 + sizes[0])
        rows.append(clickable(line, f"row:{number}"))
    keys = (
        ("form.zoid", "form.pilot")
        if encounter.system == ZOIDS.system
        else ("form.trooper", "field.player")
    )
    heading = row("  ", [say("field.team"), *map(say, keys), ""], palette.muted)
    shown = window(len(rows), cursor, height - 3)
    lines = [heading, *rows[shown]] if rows else wrap(Text(f" {say('intro.encounter')}"), width)
    marker = scroll_marker(shown, len(rows), palette)
    return panel(say("ui.lineup"), lines, outer, height, palette, footer=marker, margin=0)


def notes_panel(
    title: str, texts: Sequence[Text], width: int, height: int, palette: Palette
) -> Block:
    lines = [line for text in texts for line in wrap(text, width - 4)]
    marker = scroll_marker(slice(0, height - 2), len(lines), palette)
    return panel(title, lines, width, height, palette, footer=marker)


def placing_picture(encounter: Encounter, row: int, palette: Palette) -> Picture:
    """Where the other rows' units will start."""
    assert encounter.board
    counters = {}
    if others := encounter.picks[:row] + encounter.picks[row + 1 :]:
        battle, _ = opening_position(replace(encounter, picks=others))
        assert isinstance(battle, Battle)
        labels, teams = map_labels(battle), team_names(battle)
        for unit in (unit for unit in battle.present if unit.at):
            style = palette.counter(teams.index(unit.team), lit=False)
            counters[unit.at or (0, 0)] = [Counter(labels[unit.id], unit.facing, style)]
    return Picture(encounter.board, counters)


def opening_map(encounter: Encounter, width: int, height: int, palette: Palette) -> Block:
    """Nothing, unless there is room for all of it."""
    if not (board := encounter.board) or height <= board.height or width < 2 * board.width:
        return []
    picture = placing_picture(encounter, len(encounter.picks), palette)
    return View.whole(board, width, height).draw(picture, width, height, palette)
