"""The lines of each panel of a sheet."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from app.ui.blocks import tiles
from app.ui.drawing import clickable, fit, flowed
from app.ui.spots import spot
from app.ui.theme import Palette
from sheets.play.live.view import SheetView, Spot, SpotGroup
from sheets.wording import say

_LEAST_NAME, _MOST_NAME, _MOST_FIGURE = 14, 30, 22
_NUMBER_COLUMNS = 4


def boxes(value: Spot, width: int, palette: Palette) -> Text:
    """A box for each point, if they fit. A click on one spends it, or gives it back."""
    now, size = value.now or 0, 2 if 2 * value.most <= width else 1
    if not value.boxes or value.most > width:
        return Text()

    def box(number: int) -> Text:
        sign, style = ("■", palette.good) if number < now else ("□", palette.muted)
        left = number if number < now else number + 1
        return clickable(Text.assemble((sign.ljust(size), style)), f"set:{left}:{value.key}")

    return Text().join(map(box, range(value.most)))


def _labelled(value: Spot, palette: Palette) -> Text:
    urgent = (
        value.lost or (value.words and value.now) or (value.boxes and value.most and not value.now)
    )
    label = " " if value.key == "down:" else f" {value.label} "  # Its value says it all.
    figure = value.value, palette.bad if urgent else "bold"
    return spot(Text.assemble((label, palette.muted), figure, " "), value.key)


def state_lines(state: SpotGroup, width: int, palette: Palette) -> list[Text]:
    first = [value for value in state.spots if value.key.startswith(("spirit", "wounds"))]
    lines = [
        Text.assemble(label := _labelled(own, palette), boxes(own, width - label.cell_len, palette))
        for own in first
    ]
    return [
        *lines,
        *flowed([_labelled(v, palette) for v in state.spots if v not in first], width, gap=0),
    ]


def check_lines(group: SpotGroup, width: int, palette: Palette) -> list[Text]:
    rows, spots = (
        tiles([(s.label, s.value) for s in group.spots], width, palette),
        iter(group.spots),
    )
    return [
        Text().join(spot(t, s.key) if s.rolls else t for t, s in zip(row, spots, strict=False))
        for row in rows
    ]


def weapon_lines(view: SheetView, width: int, palette: Palette) -> list[Text]:
    """The heading, and a line for each weapon. If room is short, the last columns are dropped."""
    rows = [view.weapon_headings, *(weapon.figures for weapon in view.weapons)]
    columns = enumerate(zip(*rows, strict=True))
    sizes = {n: min(_MOST_FIGURE, max(map(cell_len, c))) + 1 for n, c in columns if any(c[1:])}
    longest = min(_MOST_NAME, max(cell_len(own.label) + 8 * own.used for own in view.weapons) + 3)
    while len(sizes) > 1:
        needs = _LEAST_NAME if max(sizes) < _NUMBER_COLUMNS else longest + len(sizes)
        if width - 1 - sum(sizes.values()) >= needs:
            break
        sizes.popitem()
    gap = 1 if width - sum(sizes.values()) - longest > len(sizes) else 0
    name = min(longest + 2, width - 1 - sum(sizes.values()) - gap * len(sizes))

    def cell(number: int, text: str, style: str) -> Text:
        size = sizes[number] + gap
        if number < _NUMBER_COLUMNS:
            return fit(text, size, style or ("bold" if number == 0 else ""), "right")
        return fit(Text("  " + text if gap else " " + text), size, palette.muted)

    def line(label: Text, figures: Sequence[str], style: str) -> Text:
        cells = (cell(number, figures[number], style) for number in sizes)
        return fit(Text.assemble(fit(label, name, style), *cells), width)

    def weapon_line(weapon: Spot) -> Text:
        mark = ("× ", palette.bad) if weapon.lost else f"{say('card.used')} " * weapon.used
        label = Text.assemble(" ", mark, (weapon.label, "strike" if weapon.lost else ""))
        return spot(line(label, weapon.figures, palette.muted * weapon.lost), weapon.key)

    heading = line(Text(), view.weapon_headings, palette.muted)
    return [heading, *map(weapon_line, view.weapons)]
