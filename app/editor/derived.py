"""The numbers that follow from a sheet as it is typed."""

from dataclasses import replace
from typing import Any

from rich.text import Text

from app.editor.editing import Editing
from app.ui.diagram import UNKNOWN
from app.ui.theme import Palette
from rules.infinity.trooper import Trooper
from rules.terms import total
from rules.zoids.design.budgets import budgets, points_spent
from rules.zoids.pilot import ATTRIBUTES, Pilot
from rules.zoids.zoid import Size, Zoid
from sheets.battles.narration import working
from sheets.kinds import Sheet
from sheets.play.live.view import Spot, SpotGroup
from sheets.play.view import PartView
from sheets.play.zoids.unit_view import part_views
from sheets.record.growth import is_in_a_campaign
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


def _is_wrong(editing: Editing, table: str, key: str) -> bool:
    return any(editing.is_wrong(table, n, key) for n in range(len(editing.raw[table])))


def points_left(editing: Editing, pilot: Pilot | None, size: Size | None, palette: Palette) -> Text:
    """Of the pilot who is being edited, or of the zoid's."""
    sheet = editing.sheet
    pilot, size = (pilot, sheet.size) if isinstance(sheet, Zoid) else (pilot, size)
    pilot = sheet if isinstance(sheet, Pilot) else pilot
    if not pilot or pilot.points is None:
        return Text()
    spent = points_spent(editing.rules, pilot, size)
    is_known = spent is not None and not (
        pilot is sheet
        and (any(map(editing.is_wrong, ATTRIBUTES)) or _is_wrong(editing, "skills", "cost"))
    )
    left = pilot.points - total(spent or ())
    words = say("edit.points_left", left=left if is_known else "?", points=pilot.points)
    return Text(f" {words} ", palette.bad if is_known and left < 0 else palette.key)


def _pilots(editing: Editing, pilot: Pilot, size: Size | None) -> SpotGroup:
    def spot(label: str, shown: str, *fed_by: tuple[str, str], note: str = "") -> Spot:
        if any(_is_wrong(editing, *column) for column in fed_by):
            return Spot("", say(label), "?")
        return Spot("", say(label), shown, note, lost=shown.startswith("-") and not note)

    spent, cost = points_spent(editing.rules, pilot, size), ("skills", "cost")
    spots = [Spot("", say("ui.point_total"), "-")]
    if spent is not None:
        spots = [spot("ui.point_total", str(total(spent)), cost, note=working(spent) or "0")]
    if pilot.ledger:
        money = ("ledger", "money"), ("belongings", "price")
        spots.append(spot("ledger.money", money_text(pilot.money), *money))
        spots.append(
            spot("field.experience", money_text(pilot.experience), ("ledger", "experience"))
        )
    if weight := round(sum(own.weight for own in pilot.belongings), 1):
        spots.append(spot("field.weight", f"{weight:g}", ("belongings", "weight")))
    return SpotGroup(
        say("edit.points"), tuple(spots), say("edit.unpriced") if spent is None else ""
    )


def _figures(editing: Editing, sheet: Sheet, pilot: Pilot | None, size: Size | None) -> SpotGroup:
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
    return _pilots(editing, sheet, size)


def derived(editing: Editing, sheet: Sheet, pilot: Pilot | None, size: Size | None) -> SpotGroup:
    """The derived numbers. Those that vary with an invalid field (tried at two values) show "?"."""
    wrong = [
        key for key, value in vars(sheet).items() if type(value) is int and editing.is_wrong(key)
    ]

    def supposing(value: int) -> SpotGroup:
        stand_ins: dict[str, Any] = dict.fromkeys(wrong, value)
        return _figures(editing, replace(sheet, **stand_ins), pilot, size)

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
