"""Target numbers as lists of labelled terms. Pass `unit.acting`, not the unit itself."""

from rules.terms import Term, Terms, divide, formula, listed
from rules.zoids.geometry import is_front, is_rear
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Bearing, HoldKind, Option, Unit
from rules.zoids.zoid import FRONT_ARCS, Part, PartKind, Weapon

MAX_SPEED_MODIFIER = 5


def speed_modifier(unit: Unit) -> int:
    return min(MAX_SPEED_MODIFIER, unit.turn.hexes // 3)


def unarmed(unit: Unit) -> Weapon:
    accuracy, power = unit.stat("mobility") // 3, unit.stat("melee_power") // 2
    return Weapon("", accuracy=accuracy, power=power, arcs=FRONT_ARCS)


def accuracy(weapon: Weapon) -> Term:
    return Term("accuracy" if weapon.name else "unarmed", weapon.accuracy, text=weapon.name)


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
    return Term("g_force", -unit.turn.g_penalty)


def struggle(unit: Unit, *modifiers: Term) -> Terms:
    return listed(struggle_base(unit), g_force(unit), *modifiers)


def brute_force(unit: Unit, *modifiers: Term) -> Terms:
    base = formula("brute_force", unit.stat("melee_power"), unit.pilot.piloting)
    return listed(base, g_force(unit), *modifiers)


def attack_modifiers(rules: RuleSet, unit: Unit, bearing: Bearing) -> list[Term]:
    """The modifiers that melee attacks and shots share. Each adds its own for being down."""
    if unit.declared(Option.WATCH_REAR):
        facing = Term("watching_rear", -is_front(bearing.arc, bearing.distance))
    else:
        facing = Term("rearward", -is_rear(rules, bearing.arc, bearing.distance))
    dogfighting = unit.declared(Option.DOGFIGHT) or bool(unit.turn.chasing)
    return [
        Term("speed", -speed_modifier(unit)),
        Term("still", int(unit.turn.hexes == 0)),
        facing,
        Term("gripped", -bool(unit.held_by(HoldKind.GRIP))),
        Term("dogfight", -dogfighting),
        g_force(unit),
    ]


def melee(rules: RuleSet, unit: Unit, weapon: Weapon, bearing: Bearing, focus: int = 0) -> Terms:
    return listed(
        melee_base(unit),
        accuracy(weapon),
        *attack_modifiers(rules, unit, bearing),
        Term("focus", min(focus, speed_modifier(unit))),
        Term("same_hex", int(bearing.distance == 0)),
        Term("down", rules.down_attack if unit.down else 0),
        all_out(unit, "power"),
    )


def shot(rules: RuleSet, unit: Unit, weapon: Weapon, bearing: Bearing, *for_range: Term) -> Terms:
    lying = Term("prone", -1) if unit.prone else Term("down", rules.down_attack * unit.down)
    return listed(
        shot_base(unit),
        accuracy(weapon),
        *attack_modifiers(rules, unit, bearing),
        *for_range,
        lying,
        Term("in_air", int(unit.in_air)),
        all_out(unit, "accuracy"),
        Term("scan", int(unit.declared(Option.SCAN))),
    )


def all_out(unit: Unit, choice: str) -> Term:
    return Term("all_out", int(unit.turn.all_out == choice))


def dodge(rules: RuleSet, unit: Unit, bearing: Bearing, *modifiers: Term) -> Terms:
    watching = unit.declared(Option.WATCH_REAR)
    from_rear = is_rear(rules, bearing.from_arc, bearing.distance)
    return listed(
        dodge_base(unit),
        Term("speed", speed_modifier(unit)),
        Term("from_rear", (-1 if watching else -3) * from_rear),
        Term("watching_rear", -3 * (watching and is_front(bearing.from_arc, bearing.distance))),
        Term("down", rules.down_dodge if unit.down else 0),
        Term("in_air", int(unit.in_air)),
        Term("full_evasion", 2 * unit.declared(Option.FULL_EVASION)),
        Term("weave", int(unit.declared(Option.WEAVE))),
        Term("all_out", -4 * unit.declared(Option.ALL_OUT_ATTACK, Option.ALL_OUT_FIRE)),
        Term("gripping", -2 * unit.holds(HoldKind.GRIP)),
        Term("gripped", -bool(unit.held_by(HoldKind.GRIP))),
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
    return Term("aim", divide(modifier, 2) if exposed else modifier)


def aim_at_weapon(weapon: Weapon, chosen: int | None) -> Term:
    usual = min(-3, max(-6, -7 + int(weapon.weight) // 2))
    return Term("aim_weapon", usual if chosen is None else chosen)


def knockdown(unit: Unit, damage: int) -> Terms:
    on_wings = unit.in_air and unit.zoid.parts_of(PartKind.WING)
    limbs = len(unit.intact(PartKind.WING if on_wings else PartKind.LEG))
    return listed(
        formula("knockdown", unit.pilot.piloting, limbs, unit.stat("mobility")),
        Term("speed", -speed_modifier(unit)),
        Term("damage", -damage),
    )


def piloting(unit: Unit) -> Terms:
    return (Term("piloting", unit.pilot.piloting),)
