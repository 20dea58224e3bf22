"""The forms of the attacks and the special actions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import objections
from rules.zoids import targets
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.declared_attacks import DeclareAttacks
from rules.zoids.attack.shooting import Shoot, TakeAim
from rules.zoids.geometry import band_limits
from rules.zoids.melee import Melee
from rules.zoids.melee.charge import Charge
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.pin import Pin, Squeeze
from rules.zoids.melee.ram import Ram, RamOutcome, is_fast_flyer
from rules.zoids.melee.shove import Shove
from rules.zoids.melee.sweep import Sweep
from rules.zoids.movement.dogfight import Chase
from rules.zoids.movement.harass import Harass
from rules.zoids.spirit import great_feat_refusals
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.turn.morale import Encourage, spirit_spent
from rules.zoids.zoid import Part, PartKind, Tag, Weapon, WeaponKind
from sheets.battles.anatomy import WEAR_WORDS, wear_word
from sheets.forms import Asker, Item
from sheets.play.forms.units import unit_items
from sheets.play.plans import Plan
from sheets.play.zoids.targeting import (
    Scene,
    ask_bearing,
    ask_more_targets,
    ask_target,
    default_bearing,
    likely_target,
)
from sheets.play.zoids.unit_view import rounds_note, weapon_note
from sheets.wording import say

Builder = Callable[[Asker, Scene], Plan]
_NEEDED_TAG: dict[type[Attack], Tag] = {Charge: Tag.CRUSHER_HORN, Sweep: Tag.SMASH_TAIL}
_LEGS_LISTED = 2
_MOST_DECLARED = 8


def weapons_for(kind: type[Attack], unit: Unit) -> list[Weapon]:
    wanted = WeaponKind.RANGED if kind is Shoot else WeaponKind.MELEE
    weapons = [weapon for weapon in unit.zoid.weapons if weapon.kind is wanted]
    if kind in _NEEDED_TAG:
        weapons = [weapon for weapon in weapons if _NEEDED_TAG[kind] in weapon.tags] or weapons
    bare = kind in (Melee, Crush) or not weapons
    return [*weapons, targets.unarmed(unit.acting)] if bare else weapons


def _ask_weapon(ask: Asker, scene: Scene, weapons: list[Weapon], action: Any) -> str | None:
    """The default is the hardest-hitting weapon that the action is legal with."""
    items = [
        Item(
            weapon.name or None,
            weapon.name or say("term.unarmed"),
            weapon_note(scene.unit.acting, weapon),
            greyed=bool(objections(scene.battle, replace(action, weapon=weapon.name or None))),
            brief=rounds_note(scene.unit.acting, weapon),
        )
        for weapon in weapons
    ]
    ranked = zip(items, weapons, strict=True)
    best, _ = max(ranked, key=lambda pair: (not pair[0].greyed, pair[1].power + pair[1].accuracy))
    chosen = ask.pick("weapon", items, best.value)
    power = weapons[(field := ask.fields[-1]).index].power
    field.hint, field.note = say("hint.weapon_used"), say("form.power", power=power)
    return chosen


def _placed(ask: Asker, scene: Scene, target: Unit, *, melee: bool) -> dict[str, Any]:
    """The bearing entered so far, read ahead because its fields come later in the form."""
    return vars(ask_bearing(Asker(ask.entered), scene.unit, target, melee=melee))


def usual_attack(kind: type[Attack], scene: Scene) -> Attack | None:
    """The form's default attack, if legal. Faster than building the form."""
    battle, unit, melee = scene.battle, scene.unit, kind is not Shoot
    if (target := likely_target(scene, melee=melee)) is None:
        return None
    placed = _placed(Asker(), scene, battle.units[target], melee=melee)
    weapons = sorted(weapons_for(kind, unit), key=lambda weapon: -weapon.power - weapon.accuracy)
    attacks = (kind(unit=unit.id, target=target, weapon=w.name or None, **placed) for w in weapons)
    return next((attack for attack in attacks if not any(attack.refusals(battle))), None)


def _grouped_legs(target: Unit, *, veiled: bool = False) -> tuple[list[Part], Part | None]:
    """The legs to list as one item, if there are many, and the weakest as the default."""
    legs = [part for part in target.zoid.parts if part.kind is PartKind.LEG]
    legs = legs if len(legs) > _LEGS_LISTED else []

    def strength(leg: Part) -> tuple[bool, int]:
        left = target.armor(leg) + target.core(leg)
        return target.wrecked(leg), -WEAR_WORDS.index(wear_word(target, leg)) if veiled else left

    weakest = min(legs, key=strength, default=None)
    return legs, weakest


def aim_entries(target: Unit, piece: Part | Weapon) -> dict[str, Any]:
    """What to enter in an attack's form to aim at this."""
    if isinstance(piece, Weapon):
        return {"aim": {"aim_weapon": piece.name}}
    legs, weakest = _grouped_legs(target)
    listed = weakest if weakest and piece in legs else piece
    return {"aim": {"aim": listed.name}, "leg": {"aim": piece.name}}


def _with_aim(ask: Asker, scene: Scene, attack: Attack, target: Unit) -> Attack:
    if not attack.may_aim(scene.battle):
        return attack

    def aim(label: str, **keys: Any) -> Item[dict[str, Any]]:
        terms = replace(attack, **keys).aim_terms(scene.battle)
        modifier = f"{sum(term.value for term in terms):+}" if terms else ""
        return Item(keys, label, modifier, brief=modifier)

    legs, weakest = _grouped_legs(target, veiled=scene.veiled)
    items = [aim(say("form.anywhere"))]
    items += [
        aim(say("form.a_leg") if part is weakest else part.name, aim=part.name)
        for part in target.zoid.parts
        if part is weakest or part not in legs
    ]
    items += [
        aim(w.name, aim_weapon=w.name) for w in target.zoid.weapons if target.acting.usable(w)
    ]
    keys = ask.pick("aim", items)
    if weakest and keys.get("aim") == weakest.name:
        keys = ask.pick("leg", [aim(leg.name, aim=leg.name) for leg in legs], keys)
    attack = replace(attack, **keys)
    if attack.aim_weapon:
        usual = attack.aim_terms(scene.battle)[0].value
        chosen = ask.number("aim_modifier", usual, -99, 0)
        attack = replace(attack, aim_modifier=None if chosen == usual else chosen)
    return attack


def attack_form(kind: type[Attack], *, passing: bool = False, focus: int = 0) -> Builder:
    def build(ask: Asker, scene: Scene) -> Plan:
        battle, unit, melee = scene.battle, scene.unit, kind is not Shoot
        target = ask_target(ask, scene, likely_target(scene, melee=melee))
        if target is None:
            return [kind(unit=unit.id)]
        placed = _placed(ask, scene, target, melee=melee)
        attack = kind(unit=unit.id, target=target.id, passing=passing, focus=focus, **placed)
        if kind not in (Ram, Shove):
            attack = replace(
                attack, weapon=_ask_weapon(ask, scene, weapons_for(kind, unit), attack)
            )
        ask_bearing(ask, unit, target, melee=melee)
        if attack.strikes_an_area(battle):
            more = ask_more_targets(ask, scene, target, melee=melee)
            attack = replace(attack, targets=tuple(more), bearings=more)
        ask.rare = True
        attack = _with_aim(ask, scene, attack, target)
        attack = _with_extras(ask, scene, attack, target)
        return [replace(attack, boost=ask_boost(ask, battle, attack))]

    return build


def _with_extras(ask: Asker, scene: Scene, attack: Attack, target: Unit) -> Attack:
    unit = scene.unit.acting
    if isinstance(attack, Shoot):
        hexes = attack.bearing_of(unit, target).distance
        if added := scene.battle.rules.height_counted(unit.altitude, target.acting.altitude):
            ask.remarks.append(
                say("hint.altitude_added", hexes=hexes, added=added, total=hexes + added)
            )
        near, middle, far = band_limits(unit)
        ask.remarks.append(say("hint.bands", near=near, middle=middle, far=far))
        return attack if unit.at else replace(attack, in_sight=ask.yes("in_sight", True))
    if isinstance(attack, Ram):
        if is_fast_flyer(unit):
            return replace(attack, outcome=ask.word("outcome", "ram_outcome", list(RamOutcome)))
    elif attack.focus or targets.speed_modifier(unit):
        attack = replace(attack, focus=ask.number("focus", attack.focus, 0, 99))
        ask.fields[-1].is_rare = not attack.focus
    if attack.focus > targets.speed_modifier(unit):
        ask.remarks.append(say("hint.focus_wasted", modifier=targets.speed_modifier(unit)))
    return attack


def pin_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    if (target := ask_target(ask, scene, likely_target(scene, melee=True))) is None:
        return [Pin(unit=unit.id)]
    return [Pin(unit=unit.id, target=target.id, **vars(ask_bearing(ask, unit, target, melee=True)))]


def squeeze_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    if (target := ask_target(ask, scene, likely_target(scene, melee=True))) is None:
        return [Squeeze(unit=unit.id)]
    return [
        Squeeze(unit=unit.id, target=target.id, **vars(default_bearing(unit, target, melee=True)))
    ]


def take_aim_form(ask: Asker, scene: Scene) -> Plan:
    if (target := ask_target(ask, scene, likely_target(scene, melee=False))) is None:
        return [Shoot(unit=scene.unit.id)]
    return [
        TakeAim(unit=scene.unit.id, target=target.id, shots=ask.number("shots_spent", 1, 1, 99))
    ]


def declaration_form(ask: Asker, scene: Scene) -> Plan:
    """A target for each attack and shot, each the same as the one before until it is changed."""
    unit = scene.unit
    items = unit_items(scene.battle, (other for other in scene.others if other.acting.active))
    items.append(Item(None, say("word.nobody")))
    named = [likely_target(scene, melee=True)]
    for number in range(1, 1 + min(_MOST_DECLARED, attacks_left(unit) + shots_left(unit))):
        label = say("form.nth_attack", number=number)
        named.append(ask.pick(f"target#{number}", items, named[-1], label))
    named += named[-1:] * (1 + attacks_left(unit) + shots_left(unit) - len(named))
    return [DeclareAttacks(unit=unit.id, targets=tuple(filter(None, named[1:])))]


def harass_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    moving = (u for u in scene.battle.enemies_of(unit) if not u.turn.move_over or u.holds())
    if (target := ask_target(ask, scene, next((u.id for u in moving), None))) is None:
        return [Shoot(unit=unit.id)]
    harass = Harass(unit=unit.id, target=target.id, **_placed(ask, scene, target, melee=False))
    weapons = [*unit.zoid.weapons, targets.unarmed(unit)]
    harass = replace(harass, weapon=_ask_weapon(ask, scene, weapons, harass))
    ask_bearing(ask, unit, target, melee=False)
    if Tag.MISSILE in harass.attack(scene.battle).arms(scene.battle).tags:
        harass = replace(harass, rounds=ask.number("rounds", 1, 1))
    return [harass]


def chase_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    evading = (u.id for u in scene.battle.enemies_of(unit) if u.declared(Option.DOGFIGHT))
    if (target := ask_target(ask, scene, next(evading, None))) is None:
        return [Shoot(unit=unit.id)]
    known = default_bearing(unit, target, melee=False).distance
    distance = known if unit.at else ask.number("distance", known)
    return [Chase(unit=unit.id, target=target.id, distance=distance)]


def ask_boost(ask: Asker, battle: Battle, attack: Attack) -> int:
    """Ask how much spirit to add to the damage, if the pilot is able to."""
    unit, each = battle.units[attack.unit], battle.rules.spirit_boost
    if not attack.lands_one_blow or any(great_feat_refusals(unit, each)):
        return 0
    if boost := ask.number("boost", 0, 0, unit.spirit // each):
        ask.remarks.append(say("hint.boosted", damage=1 + boost, cost=boost * each))
    return boost


def encourage_form(ask: Asker, scene: Scene) -> Plan:
    unit = scene.unit
    if not (allies := scene.battle.allies_of(unit)):
        return [Encourage(unit=unit.id, target=unit.id)]
    items = [
        replace(item, note=f"{ally.spirit}/{ally.pilot.spirit}")
        for item, ally in zip(unit_items(scene.battle, allies), allies, strict=True)
    ]
    ask.watched = ask.pick("ally", items, max(allies, key=spirit_spent).id)
    step = Encourage(unit=unit.id, target=ask.watched, points=ask.number("points_given", 1, 1, 99))
    ask.remarks.append(
        say("hint.spirit_cost", cost=step.spirit_cost(scene.battle), left=unit.spirit)
    )
    return [step]
