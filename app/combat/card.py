"""One unit in full: its damage diagram, its weapons as a table, and its other numbers."""

from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from app.ui.diagram import diagram, legend
from app.ui.drawing import clickable, fit, flowed, wrap
from app.ui.panels import Block, panel
from app.ui.theme import Palette
from sheets.play.view import UnitView, WeaponView
from sheets.wording import language, say

_LEAST_DIAGRAM, _LEAST_WEAPON_NAME, _ROOMY = 4, 11, 17


def _weapon_table(unit: UnitView, width: int, height: int, palette: Palette) -> list[Text]:
    """The weapon table. If cut to fit, ammunition and the weapons that use it are dropped last."""
    if not unit.weapons or height < 2:
        return []
    rows = [unit.weapon_headings, *(weapon.figures for weapon in unit.weapons)]
    sizes = {n: max(map(cell_len, column)) + 1 for n, column in enumerate(zip(*rows, strict=True))}
    while len(sizes) > 1 and width - sum(sizes.values()) < _LEAST_WEAPON_NAME:
        del sizes[list(sizes)[-2]]
    name_width = min(30, width - sum(sizes.values()))

    def row(name: Text, cells: tuple[str, ...], style: str) -> Text:
        figures = (fit(cells[n], size, style, "right") for n, size in sizes.items())
        return Text.assemble(fit(name, name_width, style), *figures)

    def weapon_row(weapon: WeaponView) -> Text:
        mark = Text("× " if weapon.lost else "✓ " if weapon.used else "", palette.bad * weapon.lost)
        style = palette.muted if weapon.lost or weapon.used else ""
        line = row(
            Text.assemble(mark, (weapon.name, "strike" if weapon.lost else "")),
            weapon.figures,
            style,
        )
        return clickable(line, f"weapon:{unit.weapons.index(weapon)}:{unit.id}")

    heading = row(Text(say("card_column.weapon")), unit.weapon_headings, palette.muted)
    shown = list(unit.weapons)
    if len(shown) >= height:
        kept = sorted(shown, key=lambda weapon: not weapon.figures[-1])[: height - 1]
        more = Text(say("card.more_weapons", count=len(shown) - len(kept)))
        heading = row(more, unit.weapon_headings, palette.muted)
        shown = [weapon for weapon in shown if weapon in kept]
    return [heading, *map(weapon_row, shown)]


def _facts(unit: UnitView, palette: Palette) -> list[Text]:
    return [
        Text.assemble((f"{label} ", palette.muted), value) if label else Text(value, palette.muted)
        for label, value in unit.facts
    ]


def _lines(unit: UnitView, width: int, height: int, palette: Palette) -> list[Text]:
    urgent = palette.warning if unit.active else palette.bad
    states = [Text(state, f"bold {urgent}") for state in unit.states]
    states += [Text(condition, palette.note) for condition in unit.conditions]
    notices = [line for n in unit.notices for line in wrap(Text(n, palette.note), width)]
    roomy, least = height >= _ROOMY, _LEAST_DIAGRAM * bool(unit.parts)
    # The status board also shows the states, so they are dropped first when room is short.
    top = [*notices[: 3 + roomy], *(flowed(states, width, 2) if roomy else ())]
    wrapped = [line for fact in _facts(unit, palette) for line in wrap(fact, width)]
    foot = flowed(wrapped, width, 3) if roomy or not unit.parts else []
    room = height - len(top) - len(foot) - 2 * roomy
    weapons = _weapon_table(unit, width, room - least, palette)
    body = diagram(unit, width, room - len(weapons), palette)
    if not foot and (spare := room - len(weapons) - len(body)) > 0:
        foot = flowed(wrapped, width, spare)
    gap = [Text()] if height - len(top) - len(foot) - len(body) - len(weapons) >= 2 else []
    blocks = [block for block in ([*top, *body], weapons, foot) if block]
    return [line for block in blocks for line in (*gap, *block)][len(gap) :]


@lru_cache(maxsize=64)
def _card(unit: UnitView, width: int, height: int, palette: Palette, _language: str) -> Block:
    margin = int(width > 40)
    title = Text.assemble(
        (f"{unit.label} {unit.name}", f"bold {palette.team(unit.team_number)}"),
        (f" · {unit.pilot}" if unit.pilot else "", palette.muted),
    )
    lines = _lines(unit, width - 2 - 2 * margin, height - 2, palette)
    # A small card may have no line left for its facts, so the first goes on the border.
    first = _facts(unit, palette)[:1] if height - 2 < _ROOMY else []
    footer = Text("  ").join([*first, legend(palette)]) if unit.armor else None
    return panel(title, lines, width, height, palette, footer=footer, margin=margin)


def card(unit: UnitView, palette: Palette, width: int, height: int) -> Block:
    return _card(unit, width, height, palette, language())
