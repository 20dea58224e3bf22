"""One unit in full: its damage diagram, its weapons as a table, and its other numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from app.ui.diagram import diagram, legend
from app.ui.drawing import clickable, fit, flowed, wrap
from app.ui.panels import Block, panel
from app.ui.theme import Palette
from sheets.play.view import UnitView, WeaponView
from sheets.wording import language, say

_LEAST_WEAPON_NAME = 11


def _part_table(unit: UnitView, width: int, height: int, palette: Palette) -> list[Text]:
    """For where the diagram does not fit. If this does not either, intact limbs share a line."""
    styles = {"intact": "", "scratched": palette.warning, "holed": palette.holed}
    size = min(8, width // 4)

    def cells(first: str, rest: Sequence[str], style: str) -> Text:
        figures = (fit(own, 2 * size // len(rest), style, "right") for own in rest)
        return Text.assemble(fit(first, min(20, width - 2 * size)), *figures)

    lines = [
        cells("", [say(f"flag.{key}").capitalize() for key in ("armor", "core")], palette.muted)
    ]
    is_short = len(unit.parts) >= height
    plain = [p for p in unit.parts if p.wear == "intact" and p.kind not in ("head", "body")]
    folded = plain if is_short and plain[1:] else []
    for number, part in enumerate(unit.parts):
        if part in folded:
            continue
        gauges = [f"{own.now}/{own.whole}" for own in (part.armor, part.core) if own]
        shown = gauges if gauges and part.wear in styles else [say(f"wear.{part.wear}")]
        line = cells(part.name, shown, styles.get(part.wear, palette.bad))
        lines.append(clickable(line, f"part:{number}:{unit.id}"))
    lines += [Text(say("card.intact", count=len(folded)), palette.muted)] if folded else []
    return lines if unit.health else lines[1:]


def _weapon_table(unit: UnitView, width: int, palette: Palette) -> list[Text]:
    if not unit.weapons:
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
        state = "card.lost" if weapon.lost else "card.used" if weapon.used else ""
        mark = Text(f"{say(state)} " if state else "", palette.bad * weapon.lost)
        style = palette.muted if weapon.lost or weapon.used else ""
        line = row(
            Text.assemble(mark, (weapon.name, "strike" if weapon.lost else "")),
            weapon.figures,
            style,
        )
        return clickable(line, f"weapon:{unit.weapons.index(weapon)}:{unit.id}")

    heading = row(Text(say("card_column.weapon")), unit.weapon_headings, palette.muted)
    # Ammunition changes in play, so those rows are the last to be cut off.
    return [heading, *map(weapon_row, sorted(unit.weapons, key=lambda w: "/" not in w.figures[-1]))]


def _facts(unit: UnitView, palette: Palette) -> list[Text]:
    return [
        Text.assemble((f"{label} ", palette.muted), value) if label else Text(value, palette.muted)
        for label, value in unit.facts
    ]


def _lines(
    unit: UnitView, width: int, height: int, palette: Palette
) -> tuple[list[Text], Text | None]:
    """The most needed first; and the diagram's legend."""

    def spread(pieces: Iterable[Text]) -> list[Text]:
        return flowed([line for piece in pieces for line in wrap(piece, width)], width)

    urgent = f"bold {palette.warning if unit.active else palette.bad}"
    top = [line for notice in unit.notices for line in wrap(Text(notice, palette.note), width)][:4]
    states = [Text(state, urgent) for state in unit.states]
    top += spread([*states, *(Text(own, palette.note) for own in unit.conditions)])
    weapons, facts = _weapon_table(unit, width, palette), spread(_facts(unit, palette))
    room = height - len(top) - len(weapons) - len(facts)
    body = diagram(unit, width, room - 2, palette)
    key = legend(palette) if body and unit.health else None
    body = body or (_part_table(unit, width, room, palette) if unit.parts else [])
    blocks = [block for block in ([*top, *body], facts, weapons) if block]
    gap = [Text()] if sum(map(len, blocks)) + len(blocks) - 1 <= height else []
    return [line for block in blocks for line in (*gap, *block)][len(gap) :], key


@lru_cache(maxsize=64)
def _card(
    unit: UnitView, role: str, width: int, height: int, palette: Palette, _language: str
) -> Block:
    margin = int(width > 40)
    title = Text.assemble(
        (role, palette.muted),
        (f"{unit.label} {unit.name}", f"bold {palette.team(unit.team_number)}"),
        (f" · {unit.pilot}" if unit.pilot else "", palette.muted),
    )
    lines, footer = _lines(unit, width - 2 - 2 * margin, height - 2, palette)
    if (more := len(lines) - height + 2) > 0:
        footer = Text(say("card.more", count=more), palette.muted)
    return panel(title, lines, width, height, palette, footer=footer, margin=margin)


def card(
    unit: UnitView, palette: Palette, width: int, height: int, *, is_target: bool = False
) -> Block:
    return _card(
        unit, f"{say('form.target')}: " if is_target else "", width, height, palette, language()
    )
