"""The damage diagram: a zoid's parts laid out like its body, head up."""

from rich.text import Text

from app.drawing import fit, gauge, shorten
from app.look import Palette
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartKind
from sheets.anatomy import part_columns
from sheets.battles.public import wear_word
from sheets.wording import say

_WIDEST_CELL = 21


def _gauges(unit: Unit, part: Part, width: int, palette: Palette, *, brief: bool = False) -> Text:
    if unit.wrecked(part):
        return fit(say("flag.wrecked"), width, palette.wreck, "center")
    if palette.veiled:
        word = wear_word(unit, part)
        style = {"intact": palette.core, "scratched": palette.armor, "holed": palette.spent}[word]
        return fit(say(f"wear.{word}"), width, style, "center")

    def bar(now: int, whole: int, size: int, full: str) -> Text:
        return gauge(str(now) if brief else f"{now}/{whole}", now, whole, size, full, palette.spent)

    return Text.assemble(
        bar(unit.armor(part), part.armor, width // 2, palette.armor),
        bar(unit.core(part), part.core, width - width // 2, palette.core),
    )


def _cell(unit: Unit, part: Part, width: int, height: int, palette: Palette) -> list[Text]:
    gripped = unit.hold is not None and unit.held_by() and unit.hold.gripped_part == part.id
    plate = palette.wreck if unit.wrecked(part) else palette.plate
    size = width if height > 1 else width - 7
    name = f"><{shorten(part.name, size - 2)}" if gripped else part.name
    if height == 1:
        return [Text.assemble(fit(name, size, plate), _gauges(unit, part, 7, palette, brief=True))]
    lines = [fit(name, width, plate, "center"), _gauges(unit, part, width, palette)]
    above = (height - 2) // 2
    return [fit("", width, plate)] * above + lines + [fit("", width, plate)] * (height - 2 - above)


def _stack(cells: list[list[Text]], gap: int, width: int) -> list[Text]:
    return [line for cell in cells for line in (*[fit("", width)] * gap, *cell)][gap:]


def _draw(
    unit: Unit, width: int, palette: Palette, tall: int, gap: int, *, spread: bool
) -> list[Text]:
    """Spread out, the limbs flank only the body; otherwise they run from head to tail."""
    left, spine, right = part_columns(unit.zoid)
    size, pitch = min(_WIDEST_CELL, (width - 2) // 3), tall + gap
    limb_rows = max(len(left), len(right))
    bodies = [number for number, part in enumerate(spine) if part.kind is PartKind.BODY]
    stretch = max(0, limb_rows - (len(bodies) if spread else len(spine))) * pitch
    heights = [tall + stretch * (bodies[:1] == [number]) for number in range(len(spine))]
    middle = _stack(
        [_cell(unit, p, size, h, palette) for p, h in zip(spine, heights, strict=True)], gap, size
    )
    above = [fit("", size)] * (bodies[0] * pitch if spread and bodies else 0)
    sides = [
        above + _stack([_cell(unit, p, size, tall, palette) for p in ps], gap, size)
        for ps in (left, right)
    ]
    lines = []
    for row in range(max(map(len, (middle, *sides)))):
        on_left, centre, on_right = (
            c[row] if row < len(c) else fit("", size) for c in (sides[0], middle, sides[1])
        )
        joint = (row - len(above)) % pitch == 0
        joints = [
            ("=" if joint and limb.plain.strip() else " ", palette.muted)
            for limb in (on_left, on_right)
        ]
        lines.append(
            fit(
                Text.assemble(on_left, joints[0], centre, joints[1], on_right),
                width,
                align="center",
            )
        )
    return lines


def diagram(unit: Unit, width: int, height: int, palette: Palette) -> list[Text]:
    """The roomiest layout that fits."""
    for tall, gap, spread in (
        (2, 1, True),
        (2, 0, True),
        (2, 0, False),
        (1, 0, True),
        (1, 0, False),
    ):
        lines = _draw(unit, width, palette, tall, gap, spread=spread)
        if len(lines) <= height:
            return lines
    return [*lines[: height - 1], Text(say("ui.more_parts"), palette.muted)]


def legend(palette: Palette) -> Text:
    return Text.assemble(
        (f" {say('flag.armor')} ", palette.armor), (f" {say('flag.core')} ", palette.core)
    )
