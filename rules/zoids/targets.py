"""Target numbers as lists of labelled terms. Pass `unit.acting`, not the unit itself."""

from functools import lru_cache

from rules.terms import Term, Terms, divide, formula, listed, term
from rules.zoids.geometry import is_front, is_rear
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Bearing, HoldKind, Option, Unit
from rules.zoids.zoid import FRONT_ARCS, Part, PartKind, Weapon

MAX_SPEED_MODIFIER = 5


def speed_modifier(unit: Unit) -> int:
    return min(MAX_SPEED_MODIFIER, unit.turn.hexes // 3)


def unarmed(unit: Unit) -> Weapon:
    return _unarmed(unit.stat("mobility"), unit.stat("melee_power"))


@lru_cache(maxsize=256)
def _unarmed(mobility: int, melee_power: int) -> Weapon:
    return Weapon("", accuracy=mobility // 3, power=melee_power // 2, arcs=FRONT_ARCS)


def accuracy(weapon: Weapon) -> Term:
    return term("accuracy" if weapon.name else "unarmed", weapon.accuracy, text=weapon.name)


def melee_base(unit: Unit) -> Term:
    return formula("attack", unit.stat("attack"), unit.pilot.piloting, divisor=2)


def shot_base(unit: Unit) -> Term:
    return formula("shooting", unit.stat("shooting"), unit.pilot.gunnery, divisor=2)


def dodge_base(unit: Unit) -> Term:
    return formula("dodge", unit.stat("evasion"), unit.pilot.dodge, divisor=2)


def struggle_base(unit: Unit) -> Term:
    values = unit.stat("mobility"), unit.stat("melee_power"), unit.pilot.piloting
    return formula("struggle", *values, divisor=2)


def g_force(unit: Unit) -> Term:
    return term("g_force", -unit.turn.g_penalty)


def struggle(unit: Unit, *modifiers: Term) -> Terms:
    return listed(struggle_base(unit), g_force(unit), *modifiers)


def brute_force(unit: Unit, *modifiers: Term) -> Terms:
    base = formula("brute_force", unit.stat("melee_power"), unit.pilot.piloting)
    return listed(base, g_force(unit), *modifiers)


def attack_modifiers(rules: RuleSet, unit: Unit, bearing: Bearing) -> list[Term]:
    """The modifiers that melee attacks and shots share. Each adds its own for being down."""
    if unit.declared(Option.WATCH_REAR):
        facing = term("watching_rear", -is_front(bearing.arc, bearing.distance))
    else:
        facing = term("rearward", -is_rear(rules, bearing.arc, bearing.distance))
    dogfighting = unit.declared(Option.DOGFIGHT) or bool(unit.turn.chasing)
    return [
        term("speed", -speed_modifier(unit)),
        term("still", int(unit.turn.hexes == 0)),
        facing,
        term("gripped", -bool(unit.held_by(HoldKind.GRIP))),
        term("dogfight", -dogfighting),
        g_force(unit),
    ]


def melee(rules: RuleSet, unit: Unit, weapon: Weapon, bearing: Bearing, focus: int = 0) -> Terms:
    return listed(
        melee_base(unit),
        accuracy(weapon),
        *attack_modifiers(rules, unit, bearing),
        term("focus", min(focus, speed_modifier(unit))),
        term("same_hex", int(bearing.distance == 0)),
        term("down", rules.down_attack if unit.down else 0),
        all_out(unit, "power"),
    )


def shot(rules: RuleSet, unit: Unit, weapon: Weapon, bearing: Bearing, *for_range: Term) -> Terms:
    lying = term("prone", -1) if unit.prone else term("down", rules.down_attack * unit.down)
    return listed(
        shot_base(unit),
        accuracy(weapon),
        *attack_modifiers(rules, unit, bearing),
        *for_range,
        lying,
        term("in_air", int(unit.in_air)),
        all_out(unit, "accuracy"),
        term("scan", int(unit.declared(Option.SCAN))),
    )


def all_out(unit: Unit, choice: str) -> Term:
    return term("all_out", int(unit.turn.all_out == choice))


def dodge(rules: RuleSet, unit: Unit, bearing: Bearing, *modifiers: Term) -> Terms:
    watching = unit.declared(Option.WATCH_REAR)
    from_rear = is_rear(rules, bearing.from_arc, bearing.distance)
    return listed(
        dodge_base(unit),
        term("speed", speed_modifier(unit)),
        term("from_rear", (-1 if watching else -3) * from_rear),
        term("watching_rear", -3 * (watching and is_front(bearing.from_arc, bearing.distance))),
        term("down", rules.down_dodge if unit.down else 0),
        term("in_air", int(unit.in_air)),
        term("full_evasion", 2 * unit.declared(Option.FULL_EVASION)),
        term("weave", int(unit.declared(Option.WEAVE))),
        term("all_out", -4 * unit.declared(Option.ALL_OUT_ATTACK, Option.ALL_OUT_FIRE)),
        term("gripping", -2 * unit.holds(HoldKind.GRIP)),
        term("gripped", -bool(unit.held_by(HoldKind.GRIP))),
        g_force(unit),
        *modifiers,
    )


def aim_at_part(rules: RuleSet, target: Unit, part: Part, bearing: Bearing) -> Term:
    modifier = rules.aim_modifier(part)
    exposed = (
        target.prone
        or target.holds()
        or target.declared(Option.ALL_OUT_ATTACK, Option.ALL_OUT_FIRE)
        or (target.declared(Option.WATCH_REAR) and is_front(bearing.from_arc, bearing.distance))
    )
    return term("aim", divide(modifier, 2) if exposed else modifier)


def aim_at_weapon(weapon: Weapon, chosen: int | None) -> Term:
    usual = min(-3, max(-6, -7 + int(weapon.weight) // 2))
    return term("aim_weapon", usual if chosen is None else chosen)


def knockdown(unit: Unit, damage: int) -> Terms:
    on_wings = unit.in_air and unit.zoid.parts_of(PartKind.WING)
    limbs = len(unit.intact(PartKind.WING if on_wings else PartKind.LEG))
    return listed(
        formula("knockdown", unit.pilot.piloting, limbs, unit.stat("mobility")),
        term("speed", -speed_modifier(unit)),
        term("damage", -damage),
    )


def piloting(unit: Unit) -> Terms:
    return (term("piloting", unit.pilot.piloting),)
