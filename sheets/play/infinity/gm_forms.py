"""The forms of base contact, of a free check, and of the GM's corrections by hand."""

from collections.abc import Sequence
from dataclasses import replace

from rules.infinity.actions import SetTrooper
from rules.infinity.contact import Contact, Separate
from rules.infinity.free_check import ROLLED_ON, FreeCheck
from rules.infinity.state import Skirmish, Unit
from sheets.forms import Asker, Item, ask_changes
from sheets.play.forms.free_check import ask_free_check, ask_marked
from sheets.play.forms.units import unit_items
from sheets.play.plans import Plan
from sheets.problems import UserError
from sheets.wording import say


def contact_form(ask: Asker, battle: Skirmish, unit: Unit) -> Plan:
    others = [u for u in battle.present if u.team != unit.team and not u.gone]
    others += [other for other in battle.touching(unit.id) if other not in others]
    if not others:
        raise UserError("no_enemy")
    items = [
        replace(item, note=say("n3.parts" if item.value in unit.contacts else "n3.touches"))
        for item in unit_items(battle, others)
    ]
    target = ask.pick("target", items)
    return [(Separate if target in unit.contacts else Contact)(unit=unit.id, target=target)]


def state_form(ask: Asker, battle: Skirmish, units: Sequence[str]) -> Plan:
    """Edit the marked troopers. Values changed from the first one's are set on them all."""
    first = battle.units[units[0]]
    if len(units) > 1:
        ask_marked(ask, battle, units)
    now = {"wounds": max(0, first.wounds), "killed": first.killed}
    changes = ask_changes(
        ask, {**now, "isolated": first.isolated, "immobilized": first.immobilized}
    )
    return [SetTrooper(unit=unit_id, **changes) for unit_id in units]


def wounds_form(ask: Asker, battle: Skirmish, units: Sequence[str]) -> Plan:
    if len(units) > 1:
        ask_marked(ask, battle, units)
    lost, reason = ask.number("wounds_lost", 1, 1, 20), ask.text("reason", required=False)
    left = {unit_id: max(-1, battle.units[unit_id].wounds - lost) for unit_id in units}
    return [SetTrooper(unit=key, wounds=wounds, reason=reason) for key, wounds in left.items()]


def name_form(ask: Asker, unit: Unit) -> Plan:
    return [SetTrooper(unit=unit.id, **ask_changes(ask, {"name": unit.name, "team": unit.team}))]


def check_form(ask: Asker, battle: Skirmish, units: Sequence[str]) -> Plan:
    trooper, alone = battle.units[units[0]].trooper, len(units) == 1
    values = [
        Item(name, say(f"field.{name}"), str(getattr(trooper, name)) if alone else "")
        for name in ROLLED_ON
    ]
    return ask_free_check(ask, battle, FreeCheck, units, values)
