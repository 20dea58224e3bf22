"""The workshop's panels: what the zoid has, its budgets, and its changed numbers."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text

from app.ui.blocks import block_lines
from app.ui.drawing import clickable, fit, gauge, wrap
from app.ui.theme import Palette
from rules.zoids.design.budgets import budgets
from rules.zoids.modification import Modification
from rules.zoids.zoid import COMBAT_VALUES, RATINGS, Zoid
from sheets.battles.narration import working
from sheets.campaign.workshop.bench import Bench, warnings_of
from sheets.campaign.workshop.catalogue import Fitting, effect_of
from sheets.record.blocks import Block, has_content
from sheets.record.growth import changed_rows, state_text
from sheets.record.sheet import as_unit, stat_values, weapons_grid
from sheets.text import money_text
from sheets.wording import say

_VALUES = {"combat_values": COMBAT_VALUES, "ratings": RATINGS}
_FIGURES = (5, 6, 9)
_LEAST_EFFECT, _MOST_NAME = 14, 28


def state_of(zoid: Zoid, piece: Fitting) -> str:
    if isinstance(piece, Modification):
        return state_text(zoid, piece)
    return say("workshop.stowed") if piece.stowed else ""


def item_lines(
    zoid: Zoid,
    pieces: Sequence[Fitting],
    cursor: int,
    width: int,
    palette: Palette,
    click: str = "row",
) -> list[Text]:
    """The heading, and a line for each piece."""
    names = [f"{piece.name} {state_of(zoid, piece)}".strip() for piece in pieces]
    room = width - 2 - sum(_FIGURES)
    name = min(_MOST_NAME, max(map(cell_len, names), default=0) + 2)
    effect = room - name if room - name >= _LEAST_EFFECT else 0

    def line(mark: str, label: Text, about: str, figures: Sequence[str], style: str) -> Text:
        numbers = (fit(n, size, style, "right") for n, size in zip(figures, _FIGURES, strict=True))
        return Text.assemble(
            mark,
            fit(label, room - effect),
            fit(about, effect, palette.muted) if effect else "",
            *numbers,
            " ",
        )

    def piece_line(number: int, piece: Fitting) -> Text:
        state, here = state_of(zoid, piece), number == cursor
        label = Text.assemble((f"{state} " if state else "", palette.warning), piece.name)
        figures = getattr(piece, "points", 0), piece.weight, piece.price
        shown = [f"{figure:,}" if figure else "" for figure in figures]
        own = line(
            ">" if here else " ", label, effect_of(piece), shown, palette.muted * bool(state)
        )
        return clickable(fit(own, width, palette.selected * here), f"{click}:{number}")

    titles = [say(f"workshop.column_{key}") for key in ("points", "weight", "price")]
    heading = line(" ", Text(), say("field.changes"), titles, palette.muted)
    return [heading, *(piece_line(number, piece) for number, piece in enumerate(pieces))]


def budget_lines(bench: Bench, width: int, palette: Palette) -> list[Text]:
    own = budgets(bench.rules, bench.zoid, as_unit(bench.zoid, bench.pilot).pilot)
    labels = [say("workshop.points"), say("field.weight"), say("ledger.money")]
    size = max(map(cell_len, labels)) + 1

    def budget(label: str, used: float, most: int) -> Text:
        figure = fit(f"{used}/{most}", 9, palette.bad if used > most else "bold")
        size_of_bar = max(0, width - size - 9)
        full = palette.wreck if used > most else palette.core
        shown = gauge("", round(10 * used), 10 * most, size_of_bar, full, palette.plate)
        return Text.assemble(fit(label, size, palette.muted), figure, shown)

    money = money_text(bench.pilot.money) if bench.pilot else say("live.no_pilot")
    warnings = (
        Text(f"? {w}", palette.warning) for w in warnings_of(bench.rules, bench.zoid, bench.pilot)
    )
    return [
        budget(labels[0], own.points, own.most_points),
        *wrap(Text(f"{own.most_points} = {working(own.allowed)}", palette.muted), width),
        budget(labels[1], own.weight, own.capacity),
        Text.assemble(fit(labels[2], size, palette.muted), (money, "bold")),
        *(line for warning in warnings for line in wrap(warning, width)),
    ]


def changed_lines(bench: Bench, width: int, palette: Palette) -> list[Text]:
    lines: list[Text] = []
    for what, stock, now, sources in changed_rows(as_unit(bench.zoid, None, bench.rules)):
        line = Text.assemble(f"{what} ", (f"{stock} → ", palette.muted), (now, palette.key))
        line.append(f"  {sources}", palette.muted)
        first, *rest = wrap(line, width - 1)
        lines += [first, *(Text.assemble(" ", more) for more in rest)]
    return lines or wrap(Text(say("workshop.all_stock"), palette.muted), width)


def figure_lines(bench: Bench, width: int, palette: Palette) -> list[Text]:
    """The zoid's numbers, as its sheet has them."""
    unit = as_unit(bench.zoid, bench.pilot, bench.rules)
    weapons = replace(weapons_grid(unit), spare=(8, 7, 4, 1))
    values = (stat_values(unit, f"record.{name}", keys) for name, keys in _VALUES.items())
    blocks: list[Block] = [weapons, *values]
    return [
        line
        for block in filter(has_content, blocks)
        for line in (*block_lines(block, width, palette), Text())
    ]
