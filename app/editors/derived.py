"""The numbers that follow from a sheet as it is typed."""

from dataclasses import replace
from typing import Any

from app.diagram import UNKNOWN
from app.editors.editing import Editing
from rules.infinity.trooper import Trooper
from rules.terms import total
from rules.zoids.pilot import ATTRIBUTES, Pilot, point_cost, point_total
from rules.zoids.zoid import Zoid
from sheets.battles.narration import working
from sheets.exports.record import derived_targets, seated
from sheets.exports.trooper_record import damage_text
from sheets.kinds import Sheet
from sheets.live.view import Group, Spot
from sheets.play.view import PartView
from sheets.play.zoids.part_views import part_views
from sheets.wording import say

_STAND_INS = (3, 9)


def _figures(editing: Editing, sheet: Sheet, pilot: Pilot | None) -> Group:
    if isinstance(sheet, Zoid):
        targets = derived_targets(seated(sheet, pilot)).items()
        spots = (Spot("", say(f"derived.{n}"), str(total(t)), working(t)) for n, t in targets)
        return Group(say("record.targets"), tuple(spots), "" if pilot else say("live.assumed"))
    if isinstance(sheet, Trooper):
        damages = (
            Spot(
                "",
                w.name,
                "?" if editing.is_wrong("weapons", n, "damage") else damage_text(sheet, w),
            )
            for n, w in enumerate(sheet.weapons)
        )
        return Group(say("field.damage"), tuple(spot for spot in damages if spot.label))
    costs = [(say(f"field.{name}"), point_cost(sheet, name)) for name in ATTRIBUTES]
    each = (Spot("", label, "-" if cost is None else f"{cost:+}") for label, cost in costs)
    points = point_total(sheet)
    whole = Spot("", say("ui.point_total"), "-" if points is None else str(points))
    return Group(say("edit.points"), (whole, *each), say("edit.unpriced") * (points is None))


def derived(editing: Editing, pilot: Pilot | None) -> Group:
    """A number that depends on a field with an error is "?", found by trying two values there."""
    sheet = editing.sheet
    wrong = [
        key for key, value in vars(sheet).items() if type(value) is int and editing.is_wrong(key)
    ]

    def supposing(value: int) -> Group:
        stand_ins: dict[str, Any] = dict.fromkeys(wrong, value)
        return _figures(editing, replace(sheet, **stand_ins), pilot)

    low, high = map(supposing, _STAND_INS)
    pairs = zip(low.spots, high.spots, strict=True)
    return replace(low, spots=tuple(a if a == b else Spot("", a.label, "?") for a, b in pairs))


def diagram_parts(editing: Editing) -> tuple[PartView, ...]:
    if not isinstance(zoid := editing.sheet, Zoid):
        return ()

    def is_readable(number: int) -> bool:
        return not any(editing.is_wrong("parts", number, key) for key in ("armor", "core"))

    parts = enumerate(part_views(seated(zoid, None)))
    return tuple(part if is_readable(n) else replace(part, wear=UNKNOWN) for n, part in parts)
