"""Arranging a sheet's panels: in two columns on its own screen, and in one on the roster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from rich.text import Text

from app.sheet import pieces
from app.ui.blocks import block_lines
from app.ui.diagram import legend, sheet_diagram
from app.ui.drawing import between, fit, window, wrap
from app.ui.panels import Block, beside, panel, scroll_marker
from app.ui.spots import Extent, extents, target_lines, with_cursor
from app.ui.theme import Palette
from app.ui.thumbnail import thumbnail
from sheets.play.live.view import SheetView
from sheets.wording import say

_WHOLE = 999
_PREVIEW_DIAGRAM, _LEAST_LINES, _TALLEST_PICTURE = 10, 2, 8


@dataclass(frozen=True)
class SheetPanel:
    title: str
    lines: Callable[[int, int], Sequence[Text]]
    """Paints the lines for a width and a height. Any extra lines scroll."""
    aside: Text | None = None
    optional: bool = False
    """Shown only in the room that the others leave."""
    pinned: int = 0
    """How many of its first lines do not scroll."""
    fills: bool = False
    """It takes the room that the others leave."""


def _pictures(pictures: Sequence[str], width: int, height: int) -> list[Text]:
    size = width // len(pictures) - 1
    each = [thumbnail(picture, size, min(height, _TALLEST_PICTURE)) for picture in pictures]
    rows = zip_longest(*each, fillvalue=Text())
    return [
        Text().join(
            Text(" ") + fit(line, own[0].cell_len) for line, own in zip(row, each, strict=True)
        )
        for row in rows
    ]


def sheet_panels(view: SheetView, palette: Palette) -> tuple[list[SheetPanel], list[SheetPanel]]:
    """The panels of the left column, and those of the right."""

    def simple(
        title: str, paint: Callable[..., list[Text]], of: object, aside: str = ""
    ) -> SheetPanel:
        corner = Text(aside, palette.muted) if aside else None
        return SheetPanel(title, lambda width, _: paint(of, width, palette), corner)

    checks = [simple(group.title, pieces.check_lines, group, group.aside) for group in view.checks]
    right = [simple(view.state.title, pieces.state_lines, view.state, view.state.aside)]
    left = [*checks]
    if targets := view.targets:
        diagram = partial(sheet_diagram, view.parts, palette=palette)
        left = [SheetPanel(say("print.damage"), diagram, legend(palette))]
        right.append(simple(targets.title, target_lines, targets.spots, targets.aside))
        own = [simple(b.title, block_lines, b) for b in [view.abilities] if b]
        right += [replace(group, optional=True) for group in (*own, *checks)]
    if view.weapons:
        weapons = simple(say("field.weapons"), pieces.weapon_lines, view, view.weapons_aside)
        left.append(replace(weapons, pinned=1))
    if view.pictures:
        pictures = partial(_pictures, view.pictures)
        left.append(SheetPanel(say("field.picture"), pictures, optional=True))
    details = (simple(block.title, block_lines, block) for block in view.details)
    (left if view.targets else right).extend(replace(own, optional=True) for own in details)
    return left, right


def _heights(panels: Sequence[SheetPanel], width: int, room: int) -> list[int]:
    """Each panel's height with its border, or 0 if it is left out."""
    least = _LEAST_LINES + 2
    wanted = [least + 2 if p.fills else len(p.lines(width, _WHOLE)) + 2 for p in panels]
    heights = [0 if p.optional else high for p, high in zip(panels, wanted, strict=True)]
    while sum(heights) > room:
        tallest = max(
            range(len(heights)),
            key=lambda n: (heights[n] > least and panels[n].fills, heights[n], n),
        )
        if heights[tallest] <= least - 1:
            tallest = max(n for n, high in enumerate(heights) if high)
            heights[tallest] = 1
        heights[tallest] -= 1
    for number, own in enumerate(panels):
        if own.pinned == 0 and not own.fills and heights[number]:
            # A diagram has only a few sizes, so free the height that it does not use.
            heights[number] = min(heights[number], len(own.lines(width, heights[number] - 2)) + 2)
    for optional in (False, True):
        for number, own in enumerate(panels):
            spare = room - sum(heights)
            if optional and own.optional and spare >= min(wanted[number], least):
                heights[number] = min(wanted[number], spare)
            elif not optional and own.pinned and heights[number]:
                heights[number] = min(wanted[number], heights[number] + spare)
    shown = [number for number, high in enumerate(heights) if high]
    heights[next((n for n in shown if panels[n].fills), shown[-1])] += room - sum(heights)
    return heights


@dataclass(frozen=True)
class Arranged:
    block: Block
    places: dict[str, Extent]
    firsts: list[str]
    """The first spot of each panel that has any."""


def _column(
    panels: Sequence[SheetPanel], x: int, width: int, room: int, key: str | None, palette: Palette
) -> Arranged:
    column, y = Arranged([], {}, []), 0
    for own, height in zip(panels, _heights(panels, width - 2, room), strict=True):
        if not height:
            continue
        lines = own.lines(width - 2, height - 2)
        found = extents(lines, x, y)
        column.places.update(found)
        column.firsts.extend(list(found)[:1])
        at = found[key].y - y - own.pinned if key in found else 0
        count = len(lines) - own.pinned
        shown = window(count, at, max(1, height - 2 - own.pinned))
        visible = [*lines[: own.pinned * (height > 3)], *lines[own.pinned :][shown]]
        lit = [with_cursor(line, key, palette) for line in visible]
        marker = scroll_marker(shown, count, palette)
        column.block.extend(
            panel(own.title, lit, width, height, palette, aside=own.aside, footer=marker, margin=0)
        )
        y += max(height, len(lines) + 2)
    return column


def arrange(
    columns: tuple[Sequence[SheetPanel], Sequence[SheetPanel]],
    width: int,
    height: int,
    key: str | None,
    palette: Palette,
) -> Arranged:
    split = width * 56 // 100
    left = _column(columns[0], 0, split, height, key, palette)
    right = _column(columns[1], split, width - split, height, key, palette)
    block = beside(left.block, right.block)
    return Arranged(block, left.places | right.places, left.firsts + right.firsts)


def small_form(view: SheetView, width: int, palette: Palette) -> list[Text]:
    """The whole sheet in one column, to scroll through."""
    left, right = sheet_panels(view, palette)
    lines = [Text(f" {view.title}", "bold"), Text(f" {view.subtitle}", palette.muted)]
    if view.notice:
        notice = wrap(Text(view.notice, palette.warning), max(2, width - 2))
        lines += [Text.assemble(" ", line) for line in notice]
    for own in sorted(
        [*left, *right], key=lambda own: (own.title != say("field.picture"), own.optional)
    ):
        title, aside = Text.assemble((f" {own.title} ", palette.title)), own.aside or Text()
        rule = "─" * max(0, width - title.cell_len - aside.cell_len - 1)
        heading = between(Text.assemble(title, (rule, palette.border)), aside, width)
        lines += [heading, *own.lines(width, _PREVIEW_DIAGRAM), Text()]
    return lines
