"""The forms of quick damage and of the GM's corrections by hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.design.fitting import as_switched
from rules.zoids.gm.corrections import (
    PILOT_VALUES,
    SetEquipment,
    SetHold,
    SetPart,
    SetUnit,
    SetWeapon,
)
from rules.zoids.gm.joining import Capture, Remove, Surrender
from rules.zoids.gm.quick_damage import QuickDamage
from rules.zoids.state import HoldKind, Phase, Unit
from rules.zoids.turn.steps import BeginPhase
from rules.zoids.zoid import STATS, Part, Quarter
from sheets.battles.anatomy import wear_word
from sheets.battles.session import Seat
from sheets.forms import Asker, Item, ask_changes
from sheets.play.forms.free_check import ask_marked
from sheets.play.forms.seats import ask_seat
from sheets.play.forms.units import unit_items
from sheets.play.plans import Plan
from sheets.play.zoids.attack_forms import Builder
from sheets.play.zoids.targeting import Scene, ask_unit
from sheets.wording import say


def _part_items(unit: Unit) -> list[Item[Any]]:
    return [
        Item(
            part.name,
            part.name,
            say(f"wear.{wear}") if (wear := wear_word(unit, part)) != "intact" else "",
        )
        for part in unit.zoid.parts
    ]


def _ask_part(ask: Asker, unit: Unit) -> Part:
    return unit.zoid.find_part(ask.pick("part", _part_items(unit))) or unit.zoid.body


def ask_hit(ask: Asker, amount: int, unit: Unit | None) -> QuickDamage:
    """Ask where and how a hit lands. With no unit, the location is always rolled."""
    parts = [Item(None, say("form.roll_it")), *_part_items(unit)] if unit else []
    part = ask.pick("part", parts) if parts else None
    ask.rare = True
    reason = ask.text("reason", required=False)
    side = None if part else ask.word("struck_side", "quarter", [None, *Quarter])
    hit = QuickDamage(unit=unit.id if unit else "", amount=amount, part=part, side=side)
    return replace(hit, reason=reason, critical=ask.yes("critical"))


def damage_form(ask: Asker, scene: Scene) -> Plan:
    amount = ask.number("amount", 0, required=True)
    if not scene.marked:
        return [ask_hit(ask, amount, ask_unit(ask, scene))]
    units = ask_marked(ask, scene.battle, scene.marked)
    hit = ask_hit(ask, amount, None)
    return [replace(hit, unit=unit_id) for unit_id in units]


def part_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    part = _ask_part(ask, unit)
    now = {"armor": unit.armor(part), "core": unit.core(part), "wrecked": unit.wrecked(part)}
    return [SetPart(unit=unit.id, part=part.name, **ask_changes(ask, now, f"#{part.id}"))]


def weapon_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    weapon = ask.pick("weapon", [Item(weapon, weapon.name) for weapon in unit.zoid.weapons])
    now: dict[str, Any] = {} if weapon.ammo is None else {"ammo": unit.ammo(weapon)}
    now |= {"destroyed": unit.wear(weapon).destroyed, "used": weapon.id in unit.turn.used_weapons}
    return [SetWeapon(unit=unit.id, weapon=weapon.name, **ask_changes(ask, now, f"#{weapon.id}"))]


def equipment_form(ask: Asker, scene: Scene) -> Plan:
    sheet = as_switched(scene.unit)
    own = ask.pick("equipment", [Item(own, own.name) for own in sheet.modifications])
    now = {"active": own.active, "destroyed": own.id in sheet.condition.modifications}
    return [
        SetEquipment(unit=scene.unit.id, equipment=own.id, **ask_changes(ask, now, f"#{own.id}"))
    ]


def state_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    now = {"down": unit.down, "status": unit.status, "fate": unit.fate}
    return [
        SetUnit(
            unit=unit.id,
            **ask_changes(ask, {**now, "altitude": unit.altitude, "spirit_left": unit.spirit}),
        )
    ]


def turn_form(ask: Asker, scene: Scene) -> Plan:
    unit, turn = scene.unit, scene.unit.turn
    now = {"attacks_left": attacks_left(unit), "shots_left": shots_left(unit)}
    now |= {"hexes": turn.hexes, "speed": unit.speed}
    changes = ask_changes(
        ask, {**now, "blacked_out": turn.blacked_out, "g_penalty": turn.g_penalty}
    )
    if turn.options:
        changes["drop_option"] = ask.word(
            "drop_option", "option", [None, *dict.fromkeys(turn.options)]
        )
    return [SetUnit(unit=unit.id, **changes)]


def value_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    now = {stat: getattr(unit.zoid, stat) - unit.condition.losses.get(stat, 0) for stat in STATS}
    now |= {name: getattr(unit.pilot, name) for name in PILOT_VALUES}
    name = ask.pick("value", [Item(name, say(f"field.{name}"), str(now[name])) for name in now])
    return [SetUnit(unit=unit.id, stats={name: ask.number(f"new_value#{name}", max(0, now[name]))})]


def name_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    return [SetUnit(unit=unit.id, **ask_changes(ask, {"name": unit.name, "team": unit.team}))]


def hold_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    items = [Item(None, say("form.end_hold")), *unit_items(scene.battle, scene.others)]
    if (target := scene.battle.units.get(ask.pick("holds", items) or "")) is None:
        return [SetHold(unit=unit.id)]
    hold = SetHold(
        unit=unit.id, target=target.id, kind=ask.word("kind", "hold_kind", list(HoldKind))
    )
    if hold.kind is HoldKind.GRIP:
        weapons: list[Item[str | None]] = [Item(w.name, w.name) for w in unit.zoid.weapons]
        weapons.append(Item(None, say("term.unarmed")))
        hold = replace(hold, part=_ask_part(ask, target).name, weapon=ask.pick("weapon", weapons))
    return [hold]


def phase_form(ask: Asker, scene: Scene) -> Plan:
    return [BeginPhase(phase=ask.word("phase", "phase", list(Phase), scene.battle.phase))]


def remove_form(ask: Asker, scene: Scene) -> Plan:
    return [Remove(unit=ask_unit(ask, scene).id)]


CORRECTIONS: dict[str, tuple[str, Builder]] = {
    "part": ("p", part_form),
    "weapon": ("w", weapon_form),
    "equipment": ("g", equipment_form),
    "state": ("s", state_form),
    "turn": ("t", turn_form),
    "value": ("v", value_form),
    "hold": ("h", hold_form),
    "name": ("n", name_form),
    "phase": ("f", phase_form),
    "surrender": ("z", lambda _, scene: [Surrender(unit=scene.unit.id)]),
    "capture": ("q", lambda _, scene: [Capture(unit=scene.unit.id)]),
    "remove": ("x", remove_form),
}


def seat_form(ask: Asker, scene: Scene, seat_of: Callable[[str], Seat]) -> dict[str, Seat]:
    battle, unit = scene.battle, scene.unit
    seat = ask_seat(ask, battle, seat_of(unit.id))
    team = [other.id for other in battle.present if other.team == unit.team]
    chosen = team if ask.yes("whole_team") else [unit.id]
    return {key: replace(seat, bot=seat_of(key).bot) for key in chosen}


def hand_over_form(ask: Asker, scene: Scene, seat_of: Callable[[str], Seat]) -> dict[str, Seat]:
    unit = scene.unit
    ask.remarks.append(say("bot.about"))
    team = [other.id for other in scene.battle.present if other.team == unit.team]
    if scene.marked:
        chosen = ask_marked(ask, scene.battle, scene.marked)
    else:
        chosen = team if ask.yes("whole_team", True) else [unit.id]
    bot = ask.yes("bot", not seat_of(chosen[0] if scene.marked else unit.id).bot)
    return {key: replace(seat_of(key), bot=bot) for key in chosen}
