"""The forms of a sheet in play: its rolls, and taking a hit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import Action, Adjustment
from rules.forecast import coming_checks
from rules.infinity import ammunition
from rules.infinity import free_check as n3
from rules.infinity.solo import SoloBurst, SoloHit
from rules.infinity.trooper import Trooper
from rules.zoids.attack.dodging import leap_points
from rules.zoids.checks import Check
from rules.zoids.geometry import band_limits
from rules.zoids.gm.corrections import SetUnit
from rules.zoids.gm.free_check import FreeCheck
from rules.zoids.gm.solo import SoloDodge, SoloKnockdown, SoloMelee, SoloShot, SoloStruggle
from rules.zoids.zoid import STATS, WeaponKind, Zoid
from sheets.battles.dice import percent
from sheets.battles.goals import goal_of
from sheets.battles.narration import explain_all
from sheets.forms import Asker, Item
from sheets.play.live.notes import SheetNotes
from sheets.play.live.seating import ME, STAND_IN
from sheets.play.live.sheet import LiveSheet, SheetChange
from sheets.play.plans import preview
from sheets.play.zoids.attack_forms import ask_boost
from sheets.play.zoids.gm_forms import ask_hit
from sheets.problems import UserError
from sheets.text import whole_number
from sheets.wording import say

SheetForm = Callable[[Asker, LiveSheet, str], SheetChange]
"""A form for a live sheet. The last argument names the chosen weapon or skill, or is blank."""
_REAR = 4


def _ask_hexes(ask: Asker, live: LiveSheet) -> SheetNotes:
    situation = live.notes.situation
    hexes = ask.number("hexes#sheet", situation.hexes, label=say("live.hexes"))
    return replace(live.notes, situation=replace(situation, hexes=hexes))


def _ask_dice(ask: Asker, notes: SheetNotes) -> SheetNotes:
    dice = [Item(False, say("card.app_dice")), Item(True, say("card.typed_dice"))]
    return replace(notes, real_dice=ask.pick("dice", dice, notes.real_dice))


def _rolled(
    ask: Asker, live: LiveSheet, action: Action[Any], roll: str, notes: SheetNotes
) -> SheetChange:
    """Add the fields common to all rolls, and show the target number or the refusal."""
    modifier = ask.number("modifier#number", 0, -99, 99)
    ask.fields[-1].hint = ""
    left = vars(live.battle.units[ME]).get("spirit", 0)
    spirit = ask.number("with_spirit", 0, 0, left, label=say("live.spirit")) if left else 0
    nths = range(1, vars(action).get("burst", 1) + 1)
    adjust = (Adjustment(ME, roll, modifier, say("live.modifier"), spirit, nth) for nth in nths)
    action, notes = replace(action, adjust=tuple(adjust)), _ask_dice(ask, notes)
    battle = live.battle_in(notes.situation)
    if objections := preview(battle, action).objections:
        reasons = explain_all(battle, objections)
        action = replace(action, force=ask.yes("anyway"))
        if not action.force:
            ask.reject(reasons)
            ask.remarks.append(reasons)
    for check in coming_checks(battle, action)[:1]:
        if goal := goal_of(check):
            chance = check.chance
            odds = "" if chance is None else say("chance.succeeds", chance=percent(chance))
            ask.remarks.append(f"{goal.text}  {goal.working}  {odds}")
    return SheetChange(action, notes, logged=True)


def _attack(ask: Asker, live: LiveSheet, which: str, kinds: tuple[WeaponKind, ...]) -> SheetChange:
    unit = live.battle.units[ME]
    own = [weapon for weapon in unit.zoid.weapons if weapon.kind in kinds]
    items: list[Item[Any]] = [Item(w, w.name, greyed=not unit.usable(w)) for w in own]
    if WeaponKind.MELEE in kinds:
        items.append(Item(None, say("print.unarmed")))
    if not items:
        raise UserError("no_guns", name=unit.name)
    weapon = unit.zoid.weapons[int(which)] if which else ask.pick("weapon", items)
    notes, name = _ask_hexes(ask, live), weapon and weapon.name
    if weapon is None or weapon.kind is WeaponKind.MELEE:
        melee = SoloMelee(unit=ME, target=STAND_IN, weapon=name, arc=_arc(weapon))
        melee = replace(melee, boost=ask_boost(ask, live.battle, melee))
        return _rolled(ask, live, melee, Check.ATTACK, notes)
    middle = min(band_limits(unit)[1], (weapon.range or 999) // unit.hex_scale)
    usual = middle if notes.distance is None else notes.distance
    distance = ask.number("range#sheet", usual, label=say("form.position"))
    shot = SoloShot(unit=ME, target=STAND_IN, weapon=name, distance=distance, arc=_arc(weapon))
    shot = replace(shot, boost=ask_boost(ask, live.battle, shot))
    return _rolled(ask, live, shot, Check.ATTACK, replace(notes, distance=distance))


def _arc(weapon: Any) -> int:
    """The assumed arc of the enemy: the weapon's arc that is nearest to straight ahead."""
    return min(weapon.arcs if weapon else (), key=lambda arc: min(arc - 1, 7 - arc), default=1)


def _weapon(ask: Asker, live: LiveSheet, which: str) -> SheetChange:
    if not isinstance(live.sheet, Trooper):
        return _attack(ask, live, which, tuple(WeaponKind))
    weapon = live.sheet.weapons[int(which)]
    burst = ask.number("burst", weapon.burst, 1, 12)
    shots = SoloBurst(units=(ME,), value=weapon.kind.value, burst=burst, reason=weapon.name)
    return _rolled(ask, live, shots, Check.FREE, live.notes)


def _dodge(ask: Asker, live: LiveSheet, _: str) -> SheetChange:
    margin = ask.number("attack_margin", 0, 0, 99)
    notes, most = _ask_hexes(ask, live), leap_points(live.battle.units[ME])
    from_arc = _REAR if ask.yes("from_behind") else 1
    leap = ask.number("leap", 0, 0, most) if most else 0
    dodge = SoloDodge(unit=ME, from_arc=from_arc, acrobatic=leap, attack_margin=margin)
    return _rolled(ask, live, dodge, Check.DODGE, notes)


def _struggle(ask: Asker, live: LiveSheet, _: str) -> SheetChange:
    turns = ask.number("turns_held", 1, 0, 99) if live.battle.units[ME].held_by() else 0
    typed = ask.text("rival_margin", required=False)
    if (margin := whole_number(typed)) is None and typed:
        ask.reject(say("problem.not_a_number", value=typed))
    resists = margin is not None and ask.yes("resists", bool(live.battle.units[ME].holds()))
    struggle = SoloStruggle(unit=ME, turns_held=turns, rival_margin=margin, resists=resists)
    return _rolled(ask, live, struggle, Check.ESCAPE, live.notes)


def _knockdown(ask: Asker, live: LiveSheet, _: str) -> SheetChange:
    check = SoloKnockdown(unit=ME, damage=ask.number("amount", 0))
    return _rolled(ask, live, check, Check.KNOCKDOWN, _ask_hexes(ask, live))


def _check(ask: Asker, live: LiveSheet, which: str) -> SheetChange:
    spots = [spot for group in live.view.checks for spot in group.spots if spot.rolls]
    if not spots:
        raise UserError("no_pilot", name=live.sheet.name)
    items = [Item(spot.key.partition(":")[2], spot.label, spot.value) for spot in spots]
    kind = n3.FreeCheck if isinstance(live.sheet, Trooper) else FreeCheck
    check = kind(units=(ME,), value=which or ask.pick("against", items))
    return _rolled(ask, live, check, Check.FREE, live.notes)


def _hit(ask: Asker, live: LiveSheet, which: str) -> SheetChange:
    unit, hit = live.battle.units[ME], Action[Any]()
    if isinstance(live.sheet, Zoid):
        if which:
            ask.entered.setdefault("part", unit.zoid.parts[int(which)].name)
        hit = ask_hit(ask, ask.number("amount", 0, required=True), unit)
    elif isinstance(live.sheet, Trooper):
        damage = ask.number("damage", 0, 0, 99, required=True)
        kinds = [Item(kind, kind) for kind in ammunition.KINDS]
        first = ask.pick("ammunition", kinds)
        second = ask.pick("and_ammunition", [Item("", say("word.none")), *kinds[1:]])
        ammo = "+".join(filter(None, (first, second)))
        hit = SoloHit(unit=ME, damage=damage, ammo=ammo, critical=ask.yes("critical"))
    else:
        raise UserError("no_damage_for_pilots")
    return SheetChange(hit, _ask_dice(ask, live.notes), logged=True)


def _core_damage(ask: Asker, live: LiveSheet, _: str) -> SheetChange:
    if not isinstance(live.sheet, Zoid):
        raise UserError("zoids_only")
    zoid = live.battle.units[ME].zoid
    stat = ask.word("value", "field", STATS, "acceleration")
    whole, lost = getattr(zoid, stat), zoid.condition.losses.get(stat, 0)
    loss = ask.number(f"losses#{stat}", min(whole, lost + 1), 0, whole, label=say("live.lost"))
    return SheetChange(SetUnit(unit=ME, stats={stat: whole - loss}))


FORMS: dict[str, SheetForm] = {
    "weapon": _weapon,
    "attack": lambda ask, live, _: _attack(ask, live, "", (WeaponKind.MELEE,)),
    "shooting": lambda ask, live, _: _attack(ask, live, "", (WeaponKind.RANGED,)),
    "dodge": _dodge,
    "struggle": _struggle,
    "knockdown": _knockdown,
    "check": _check,
    "initiative": lambda ask, live, _: _check(ask, live, "initiative"),
    "hit": _hit,
    "core_damage": _core_damage,
}
"""The forms, keyed by the kind in a spot's key. Two of them have no spot."""
