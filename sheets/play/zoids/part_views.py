"""A zoid's parts as a diagram shows them."""

from dataclasses import replace

from rules.zoids.state import Unit
from rules.zoids.zoid import Part
from sheets.anatomy import part_columns, wear_word
from sheets.play.view import Gauge, PartView


def _part(unit: Unit, part: Part, column: int, *, exact: bool) -> PartView:
    gripped = bool(unit.hold and unit.held_by() and unit.hold.gripped_part == part.id)
    view = PartView(part.name, part.kind.value, column, wear_word(unit, part), gripped)
    armor, core = Gauge(unit.armor(part), part.armor), Gauge(unit.core(part), part.core)
    return replace(view, armor=armor, core=core) if exact else view


def part_views(unit: Unit, *, exact: bool = True) -> tuple[PartView, ...]:
    column = {part.id: n for n, parts in enumerate(part_columns(unit.zoid)) for part in parts}
    return tuple(_part(unit, part, column[part.id], exact=exact) for part in unit.zoid.parts)
