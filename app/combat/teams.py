"""Units listed under their teams."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from app.drawing import between, clickable, fit, window
from app.look import Palette
from rules.events import State


def team_names(battle: State) -> list[str]:
    return list(dict.fromkeys(unit.team for unit in battle.units.values()))


def team_style(battle: State, team: str, palette: Palette) -> str:
    return f"bold {palette.team(team_names(battle).index(team))}"


def by_team(battle: State, unit_ids: Iterable[str]) -> list[str]:
    teams = team_names(battle)
    return sorted(unit_ids, key=lambda unit_id: teams.index(battle.units[unit_id].team))


def team_list(
    battle: State,
    statuses: Mapping[str, Text],
    selected: str | None,
    acting: str | None,
    heading: str,
    width: int,
    height: int,
    palette: Palette,
    labels: Mapping[str, str] | None = None,
) -> list[Text]:
    """`>` marks the selected unit, and `*` the one whose turn it is."""
    lines: list[Text] = []
    cursor, team = 0, None
    for unit_id in by_team(battle, statuses):
        unit, status = battle.units[unit_id], statuses[unit_id]
        if unit.team != team:
            team = unit.team
            title = Text(f" {team}", team_style(battle, team, palette))
            lines.append(between(title, Text("" if lines else f"{heading} ", palette.muted), width))
        marks = (">" if unit_id == selected else " ") + ("*" if unit_id == acting else " ")
        label = (f"{labels[unit_id]} " if labels else "", team_style(battle, unit.team, palette))
        name = fit(unit.name, max(6, width - 4 - len(label[0]) - status.cell_len))
        row = Text.assemble((marks, palette.key), label, name, " ", status)
        if unit_id == selected:
            cursor = len(lines)
        row = fit(row, width, palette.selected if unit_id == selected else "")
        lines.append(clickable(row, f"row:{unit_id}"))
    return lines[window(len(lines), cursor, height)]
