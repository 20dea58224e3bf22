"""The damage diagram: a zoid's parts laid out like its body, head up."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import clickable, fit, gauge
from app.ui.spots import spot
from app.ui.theme import Palette
from rules.zoids.zoid import PartKind
from sheets.battles.anatomy import spine_order
from sheets.play.view import Gauge, PartView, UnitView
from sheets.wording import say

UNKNOWN = "unknown"
"""The wear of a part whose numbers cannot be read."""
_WIDEST_CELL, _BRIEF_GAUGES = 19, 6
_LAYOUTS = ((2, 1, True), (2, 0, True), (2, 0, False), (1, 0, True), (1, 0, False))
"""The lines of a part, the gap between parts, and whether the limbs flank only the body."""


def _gauges(part: PartView, number: int, width: int, palette: Palette) -> Text:
    def word(long: str, short: str) -> str:
        return long if cell_len(long) <= width else short

    if part.wear == "wrecked":
        shown = word(say("flag.wrecked"), say("wear.wrecked_short"))
        return spot(fit(shown, width, palette.wreck, "center"), f"core:{number}")
    if part.wear == UNKNOWN:
        return fit("?", width, palette.spent, "center")
    if part.armor is None or part.core is None:
        style = {"intact": palette.core, "scratched": palette.armor, "holed": palette.spent}
        shown = word(say(f"wear.{part.wear}"), say(f"wear.{part.wear}_short"))
        return fit(shown, width, style[part.wear], "center")

    def half(value: Gauge, size: int, full: str) -> Text:
        label = f"{value.now}/{value.whole}" if size > 5 else f"{value.now:>3}"
        return gauge(label, value.now, value.whole, size, full, palette.spent)

    return Text.assemble(
        spot(half(part.armor, width // 2, palette.armor), f"armor:{number}"),
        spot(half(part.core, width - width // 2, palette.core), f"core:{number}"),
    )


def _cell(unit: UnitView, part: PartView, width: int, height: int, palette: Palette) -> list[Text]:
    """Where a name does not fit, all parts of that kind show the kind instead."""
    size, grip = width if height > 1 else width - _BRIEF_GAUGES, "><" if part.gripped else ""
    alike = (other.name for other in unit.parts if other.kind == part.kind)
    fits = max(map(cell_len, alike)) + len(grip) <= size + 2 * (height > 1)
    name = grip + (part.name if fits else say(f"part_kind.{part.kind}").capitalize())
    number = unit.parts.index(part)
    plate = palette.wreck if part.wear == "wrecked" else palette.plate
    if height == 1:
        lines = [
            Text.assemble(fit(name, size, plate), _gauges(part, number, _BRIEF_GAUGES, palette))
        ]
    else:
        blank, above = fit("", width, plate), (height - 2) // 2
        own = fit(name, width, plate, "center"), _gauges(part, number, width, palette)
        lines = [*[blank] * above, *own, *[blank] * (height - 2 - above)]
    if unit.id:
        return [clickable(line, f"part:{number}:{unit.id}") for line in lines]
    # In the sheet view (no unit id), the gauges keep their own click targets.
    return [clickable(line, f"plate:{number}", under=True) for line in lines]


def _stack(cells: list[list[Text]], gap: int, width: int) -> list[Text]:
    between = [fit("", width)] * gap
    return [line for cell in cells for line in (*between, *cell)][gap:]


def _columns(unit: UnitView) -> list[list[PartView]]:
    left, spine, right = ([part for part in unit.parts if part.column == n] for n in range(3))
    return [left, sorted(spine, key=lambda part: spine_order(part.kind)), right]


def _stretch(columns: Sequence[Sequence[PartView]], *, spread: bool) -> tuple[int, int]:
    """The body's index in the spine, and the extra rows that it needs to match the limbs."""
    left, spine, right = columns
    bodies = [number for number, part in enumerate(spine) if part.kind == PartKind.BODY]
    flanked = len(bodies) if spread else len(spine)
    return (bodies or [0])[0], max(0, max(len(left), len(right)) - flanked)


def _draw(
    unit: UnitView, width: int, palette: Palette, tall: int, gap: int, *, spread: bool
) -> list[Text]:
    left, spine, right = columns = _columns(unit)
    size, pitch = min(_WIDEST_CELL, (width - 2) // 3), tall + gap
    body, stretch = _stretch(columns, spread=spread)
    heights = [tall + stretch * pitch * (number == body) for number in range(len(spine))]
    cells = [_cell(unit, p, size, h, palette) for p, h in zip(spine, heights, strict=True)]
    middle, above = _stack(cells, gap, size), [fit("", size)] * (body * pitch * spread)
    sides = [
        above + _stack([_cell(unit, p, size, tall, palette) for p in parts], gap, size)
        for parts in (left, right)
    ]
    lines, blank = [], fit("", size)
    for row in range(max(map(len, (middle, *sides)))):
        on_left, centre, on_right = (
            c[row] if row < len(c) else blank for c in (sides[0], middle, sides[1])
        )
        joint = (row - len(above)) % pitch == 0
        joints = [
            ("═" if joint and limb.plain.strip() else " ", palette.border)
            for limb in (on_left, on_right)
        ]
        line = Text.assemble(on_left, joints[0], centre, joints[1], on_right)
        lines.append(fit(line, width, align="center"))
    return lines


def _fits(unit: UnitView, height: int, layout: tuple[int, int, bool]) -> bool:
    (tall, gap, spread), columns = layout, _columns(unit)
    rows = len(columns[1]) + _stretch(columns, spread=spread)[1]
    return rows * (tall + gap) - gap <= height


@lru_cache(maxsize=32)
def sheet_diagram(
    parts: tuple[PartView, ...], width: int, height: int, palette: Palette
) -> list[Text]:
    """The largest layout that fits, or else the smallest, uncut. Its gauges are selectable."""
    unit = UnitView("", "", "", True, parts=parts)
    tall, gap, spread = next(filter(partial(_fits, unit, height), _LAYOUTS), _LAYOUTS[-1])
    return _draw(unit, width, palette, tall, gap, spread=spread) if parts else []


def diagram(unit: UnitView, width: int, height: int, palette: Palette) -> list[Text]:
    """Nothing, unless each part can have its name above its numbers."""
    fitting = (own for own in _LAYOUTS if own[0] > 1 and unit.parts and _fits(unit, height, own))
    for tall, gap, spread in fitting:
        return _draw(unit, width, palette, tall, gap, spread=spread)
    return []


def legend(palette: Palette) -> Text:
    return Text.assemble(
        (f" {say('flag.armor')} ", palette.armor), (f" {say('flag.core')} ", palette.core)
    )
