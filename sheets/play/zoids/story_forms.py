"""The forms for what the rules leave to the GM: conditions, checks, pilots, edited sheets."""

from dataclasses import replace

from rules.zoids.checks import DAMAGE, EVERY_CHECK, Check
from rules.zoids.gm.crew import ChangePilot, Refresh
from rules.zoids.gm.effects import AddEffect, EndEffect
from rules.zoids.gm.free_check import FreeCheck
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.zoid import Zoid, fitted
from sheets.differences import differences
from sheets.forms import Asker, Item
from sheets.library import Library
from sheets.play.forms.free_check import ask_free_check, ask_marked
from sheets.play.forms.lineup import ask_pilot
from sheets.play.plans import Plan
from sheets.play.zoids.targeting import Scene, ask_unit
from sheets.wording import say

_LIKELIEST_ROLLS = (EVERY_CHECK, Check.ATTACK.value, Check.DODGE.value, DAMAGE)


def condition_form(ask: Asker, scene: Scene) -> Plan:
    marked = ask_marked(ask, scene.battle, scene.marked) if scene.marked else [scene.unit.id]
    had = {key: [effect.text for effect in scene.battle.units[key].effects] for key in marked}
    if texts := list(dict.fromkeys(text for own in had.values() for text in own)):
        endings = [Item(text, say("form.end_condition", text=text)) for text in texts]
        if ended := ask.pick("condition", [Item("", say("form.new_condition")), *endings]):
            return [EndEffect(unit=key, text=ended) for key in marked if ended in had[key]]
    effect = AddEffect(
        unit="",
        text=ask.text("text"),
        turns=ask.number("duration", 0),
        modifier=ask.number("modifier#number", 0, -999),
    )
    ask.fields[-1].hint = ""
    if effect.modifier:
        rolls = list(dict.fromkeys([*_LIKELIEST_ROLLS, *(check.value for check in Check)]))
        effect = replace(effect, roll=ask.word("applies_to", "roll", rolls))
    return [replace(effect, unit=key) for key in marked]


def pilot_form(ask: Asker, scene: Scene, library: Library) -> Plan:
    unit = scene.unit
    items = [Item(other.id, other.name, other.pilot.name) for other in scene.others]
    items.sort(key=lambda item: scene.battle.units[item.value].team != unit.team)
    if other := ask.pick("trade_with", [*items, Item("", say("form.from_roster"))]):
        ask.watched = other
        return [ChangePilot(unit=unit.id, target=other)]
    return [ChangePilot(unit=unit.id, pilot=ask_pilot(ask, library, None))]


def refresh_form(ask: Asker, scene: Scene, library: Library) -> Plan:
    unit = ask_unit(ask, scene)
    stored = [library.sheets.get(sheet.id) for sheet in (unit.zoid, unit.pilot)]
    zoid, pilot = (found.sheet if found else None for found in stored)
    refresh = Refresh(
        unit=unit.id,
        zoid=replace(zoid, condition=fitted(unit.sheet.condition, zoid))
        if isinstance(zoid, Zoid)
        else None,
        pilot=replace(pilot, condition=unit.pilot.condition) if isinstance(pilot, Pilot) else None,
    )
    changes = differences(unit.sheet, refresh.zoid or unit.sheet)
    changes += differences(unit.pilot, refresh.pilot or unit.pilot)
    ask.remarks.append("; ".join(changes) or say("hint.sheets_unchanged"))
    return [refresh]


def check_form(ask: Asker, scene: Scene) -> Plan:
    """The form for a free check. It offers a custom skill only if every pilot has it."""
    units = scene.marked or [scene.unit.id]
    pilots = [scene.battle.units[unit_id].pilot for unit_id in units]

    def item(name: str, label: str, value: int) -> Item[str]:
        return Item(name, label, str(value) if len(units) == 1 else "")

    values = [item(n, say(f"field.{n}"), getattr(pilots[0], n)) for n in (*ATTRIBUTES, *TARGETS)]
    values += [
        item(name, name, value)
        for name, value in pilots[0].skills.items()
        if all(name in pilot.skills for pilot in pilots)
    ]
    return ask_free_check(ask, scene.battle, FreeCheck, units, values)
