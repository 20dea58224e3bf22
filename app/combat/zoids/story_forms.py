"""The forms for what the rules do not cover: conditions, other pilots, and edited sheets."""

from dataclasses import replace

from app.combat.action_form import Plan
from app.combat.pick_form import ask_pilot
from app.combat.zoids.targeting import Scene, ask_unit
from app.prompts.fields import Asker, Item
from rules.zoids.checks import DAMAGE, EVERY_CHECK, Check
from rules.zoids.crew import ChangePilot, Refresh
from rules.zoids.effects import AddEffect, EndEffect
from rules.zoids.pilot import Pilot
from rules.zoids.zoid import Zoid, fitted
from sheets.differences import differences
from sheets.library import Library
from sheets.wording import say

_LIKELIEST_ROLLS = (EVERY_CHECK, Check.ATTACK.value, Check.DODGE.value, DAMAGE)


def condition_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    if unit.effects:
        endings = [Item(e.text, say("form.end_condition", text=e.text)) for e in unit.effects]
        if ended := ask.pick("condition", [Item("", say("form.new_condition")), *endings]):
            return [EndEffect(unit=unit.id, text=ended)]
    effect = AddEffect(
        unit=unit.id,
        text=ask.text("text"),
        turns=ask.number("duration", 0),
        modifier=ask.number("modifier#number", 0, -999),
    )
    ask.fields[-1].hint = ""
    if not effect.modifier:
        return [effect]
    rolls = list(dict.fromkeys([*_LIKELIEST_ROLLS, *(check.value for check in Check)]))
    return [replace(effect, roll=ask.word("applies_to", "roll", rolls))]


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
        zoid=replace(zoid, condition=fitted(unit.zoid.condition, zoid))
        if isinstance(zoid, Zoid)
        else None,
        pilot=replace(pilot, condition=unit.pilot.condition) if isinstance(pilot, Pilot) else None,
    )
    changes = differences(unit.zoid, refresh.zoid or unit.zoid)
    changes += differences(unit.pilot, refresh.pilot or unit.pilot)
    ask.remarks.append("; ".join(changes) or say("hint.sheets_unchanged"))
    return [refresh]
