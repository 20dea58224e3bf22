"""The numbers that follow from a sheet as it is typed."""

from dataclasses import replace
from typing import Any

from app.editor.editing import Editing
from app.ui.diagram import UNKNOWN
from rules.infinity.trooper import Trooper
from rules.terms import total
from rules.zoids.design.budgets import budgets
from rules.zoids.pilot import ATTRIBUTES, Pilot, point_cost, point_total
from rules.zoids.zoid import Zoid
from sheets.battles.narration import working
from sheets.kinds import Sheet
from sheets.play.live.view import Spot, SpotGroup
from sheets.play.view import PartView
from sheets.play.zoids.unit_view import part_views
from sheets.record.growth import is_in_a_campaign, points_left_text
from sheets.record.sheet import as_unit, derived_targets
from sheets.record.trooper import damage_text
from sheets.text import money_text
from sheets.wording import say

_STAND_INS = (3, 9)


def _budgets(editing: Editing, zoid: Zoid, pilot: Pilot | None) -> list[Spot]:
    own = budgets(editing.rules, zoid, pilot or Pilot(""))
    if not is_in_a_campaign(zoid) and own.weight <= own.capacity:
        return []

    def spot(label: str, key: str, used: float, most: int) -> Spot:
        rows = (p for p in editing.problems if len(p.place) == 3 and not p.warning)
        shown = "?" if any(p.place[-1] == key for p in rows) else f"{used}/{most}"
        return Spot(
            "", say(label), shown, say("workshop.over") if used > most else "", lost=used > most
        )

    return [
        spot("workshop.points", "points", own.points, own.most_points),
        spot("field.weight", "weight", own.weight, own.capacity),
    ]


def _campaign(editing: Editing, pilot: Pilot) -> list[Spot]:
    def spot(label: str, shown: str, table: str, key: str) -> Spot:
        wrong = any(editing.is_wrong(table, n, key) for n in range(len(editing.raw[table])))
        return Spot("", say(label), "?" if wrong else shown, lost=shown.startswith("-"))

    left = spot("workshop.left", points_left_text(pilot), "abilities", "cost")
    sums = [
        spot("ledger.money", money_text(pilot.money), "ledger", "money"),
        spot("field.experience", money_text(pilot.experience), "ledger", "experience"),
    ]
    return ([left] if pilot.points is not None else []) + (sums if pilot.ledger else [])


def _figures(editing: Editing, sheet: Sheet, pilot: Pilot | None) -> SpotGroup:
    if isinstance(sheet, Zoid):
        targets = derived_targets(as_unit(sheet, pilot, editing.rules)).items()
        spots = (Spot("", say(f"derived.{n}"), str(total(t)), working(t)) for n, t in targets)
        spots = (spot for spot in (*spots, *_budgets(editing, sheet, pilot)))
        return SpotGroup(say("record.targets"), tuple(spots), "" if pilot else say("live.assumed"))
    if isinstance(sheet, Trooper):
        damages = (
            Spot(
                "",
                w.name,
                "?" if editing.is_wrong("weapons", n, "damage") else damage_text(sheet, w),
            )
            for n, w in enumerate(sheet.weapons)
        )
        return SpotGroup(say("field.damage"), tuple(spot for spot in damages if spot.label))
    costs = [(say(f"field.{name}"), point_cost(sheet, name)) for name in ATTRIBUTES]
    each = (Spot("", label, "-" if cost is None else f"{cost:+}") for label, cost in costs)
    points = point_total(sheet)
    whole = Spot("", say("ui.point_total"), "-" if points is None else str(points))
    return SpotGroup(
        say("edit.points"),
        (whole, *_campaign(editing, sheet), *each),
        say("edit.unpriced") if points is None else "",
    )


def derived(editing: Editing, pilot: Pilot | None) -> SpotGroup:
    """The derived numbers. Those that vary with an invalid field (tried at two values) show "?"."""
    sheet = editing.sheet
    wrong = [
        key for key, value in vars(sheet).items() if type(value) is int and editing.is_wrong(key)
    ]

    def supposing(value: int) -> SpotGroup:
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

    parts = enumerate(part_views(as_unit(zoid, None, editing.rules)))
    return tuple(part if is_readable(n) else replace(part, wear=UNKNOWN) for n, part in parts)
