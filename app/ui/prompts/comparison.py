"""A pick's choices as a table, with their figures under headings."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.text import Text

from app.ui.drawing import between, clickable, fit, shorten, window
from app.ui.theme import Palette
from sheets.forms import Field, Item

_FIGURE, _GAP, _LEAST_NAME, _MOST_NAME = 5, 2, 18, 32


def comparison(
    field: Field,
    headings: Sequence[str],
    figures: Callable[[Item[object]], Sequence[str]],
    width: int,
    most: int,
    palette: Palette,
) -> list[Text]:
    """The headings and at most `most` rows. `figures` is called only for the visible choices."""
    items, numbers = field.items, _FIGURE * len(headings)
    across = max(1, min(len(items), (width + _GAP) // (_LEAST_NAME + numbers + _GAP)))
    longest = max(cell_len(f"1 {item.label} {item.brief}") for item in items)
    size = min((width + _GAP) // across - _GAP, min(longest, _MOST_NAME) + numbers)

    def columns(words: Sequence[str], style: str) -> Text:
        return fit(Text().join(fit(word, _FIGURE, style, "right") for word in words), numbers)

    def cell(number: int) -> Text:
        item, hotkey = items[number], field.hotkey(number)
        note = f" {item.brief}" if item.brief else ""
        label = shorten(item.label, size - numbers - cell_len(hotkey + note))
        style = f"{palette.muted} strike" if item.greyed else ""
        name = Text.assemble((hotkey, palette.key), (label, style), (note, palette.muted))
        line = between(name, columns(figures(item), palette.good), size)
        chosen = palette.selected if number == field.index else ""
        return clickable(fit(line, size, chosen), f"prompt:item:{number}")

    rows = [range(n, min(n + across, len(items))) for n in range(0, len(items), across)]
    shown = rows[window(len(rows), field.index // across, most)]
    place = f"{field.index + 1}/{len(items)}" if len(shown) < len(rows) else ""
    heads = [
        between(Text("" if n else place, palette.muted), columns(headings, palette.muted), size)
        for n in range(across)
    ]
    gap = Text(" " * _GAP)
    return [gap.join(heads), *(gap.join(map(cell, row)) for row in shown)]
