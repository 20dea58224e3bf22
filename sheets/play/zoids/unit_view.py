"""A zoid as a viewer sees it."""

from dataclasses import replace

from rules.zoids.allowance import attacks_left, can_attack, shots_left
from rules.zoids.movement.move import immobility, without_check
from rules.zoids.pilot import Fate
from rules.zoids.speed import reach, slowest
from rules.zoids.state import Battle, Effect, HoldKind, Option, Phase, Status, Unit
from rules.zoids.zoid import Part, Weapon
from sheets.battles.anatomy import SPINE, WEAR_WORDS, part_columns, wear_word
from sheets.play.view import Gauge, PartView, Position, UnitView, WeaponView
from sheets.record.sheet import weapon_row, weapon_target
from sheets.wording import listing, say


def states(unit: Unit) -> list[str]:
    found = {
        "out": unit.status is Status.OUT,
        "withdrawn": unit.status is Status.WITHDRAWN and not (unit.surrendered or unit.captured),
        "surrendered": unit.surrendered and not unit.captured,
        "captured": unit.captured,
        "ejected": unit.fate is Fate.EJECTED,
        "dead": unit.fate is Fate.DEAD,
        "prone": unit.active and unit.prone,
        "down": unit.active and unit.down and not unit.prone,
        "blacked_out": unit.active and unit.turn.blacked_out,
        "flying": unit.altitude,
        "hidden": unit.hidden,
    }
    return [say(f"flag.{name}", altitude=unit.altitude) for name, shown in found.items() if shown]


def _hold(battle: Battle, unit: Unit) -> list[str]:
    if (hold := unit.hold) is None:
        return []
    words = ("pinning", "pinned") if hold.kind is HoldKind.PIN else ("gripping", "gripped")
    other = battle.units[hold.held if unit.holds() else hold.holder]
    return [say(f"hold.{words[not unit.holds()]}", other=other.name)]


def ranges(battle: Battle, unit: Unit) -> tuple[str, str]:
    """How far it may go, and how far with no G-force check."""
    if any(immobility(battle, unit)):
        return "0", "0"
    fewest, most = without_check(unit)
    return f"{slowest(unit)}-{reach(unit)}", f"{fewest}-{most}" if fewest <= most else "-"


def reach_text(battle: Battle, unit: Unit) -> str:
    hexes, safe = ranges(battle, unit)
    return say("card.reach", hexes=hexes, safe=safe)


def rounds_note(unit: Unit, weapon: Weapon) -> str:
    ammo = unit.ammo(weapon)
    return "" if ammo is None else f"x{ammo}"


def weapon_note(unit: Unit, weapon: Weapon) -> str:
    """The weapon's base target number, power and rounds."""
    values = say("card.weapon", target=weapon_target(unit, weapon), power=weapon.power)
    return f"{values} {rounds_note(unit, weapon)}".rstrip()


def _effect(battle: Battle, effect: Effect) -> str:
    text = effect.text + (f" {effect.modifier:+}" if effect.modifier else "")
    if effect.last_turn is None:
        return text
    return say("card.for_turns", text=text, turns=effect.last_turn - battle.turn + 1)


def _conditions(battle: Battle, unit: Unit) -> list[str]:
    turn = unit.turn
    found = [_effect(battle, effect) for effect in unit.effects]
    for own in unit.sheet.modifications:
        switched = unit.tuning.switched.get(own.id, own.active) if unit.tuning else own.active
        if own.id in unit.condition.modifications:
            found.append(say("card.equipment_destroyed", name=own.name))
        elif switched != own.active:
            found.append(
                say("card.equipment_on" if switched else "card.equipment_off", name=own.name)
            )
    if turn.g_penalty:
        found.append(f"{say('term.g_force')} -{turn.g_penalty}")
    if turn.declared_targets:
        names = (
            battle.units[key].name
            for key in dict.fromkeys(turn.declared_targets)
            if key in battle.units
        )
        found.append(say("card.declared", names=listing(names)))
    if turn.harass_cost and not (turn.moved or unit.in_air):
        found.append(f"{say('term.harassed')} +{turn.harass_cost}")
    return found + ([say("card.linked")] if turn.linked_to else [])


def _facts(battle: Battle, unit: Unit) -> list[tuple[str, str]]:
    to_move = battle.moving and not unit.turn.move_over and unit.active and not unit.down
    moves = say("card.can_move"), ranges(battle, unit)[0]
    return [
        (say("field.spirit"), f"{unit.spirit}/{unit.pilot.spirit}"),
        *((say(f"field.{stat}"), f"{-loss:+}") for stat, loss in unit.condition.losses.items()),
        moves if to_move else (say("card.moved"), str(unit.turn.hexes)),
    ]


def _weapon(unit: Unit, weapon: Weapon) -> WeaponView:
    row = weapon_row(unit, weapon)
    figures = row.hit, row.power, row.range, row.ammo
    return WeaponView(
        weapon.name, figures, weapon.id in unit.turn.used_weapons, not unit.usable(weapon)
    )


def _position(unit: Unit) -> Position | None:
    if unit.at is None or unit.status is Status.WITHDRAWN:
        return None
    signs = {"X": not unit.active, "H": unit.hold, "D": unit.down, "K": unit.turn.blacked_out}
    sign = next((sign for sign, holds in signs.items() if holds), "")
    return Position(unit.at, unit.facing, unit.altitude, sign)


def _is_done(battle: Battle, unit: Unit) -> bool:
    if battle.ended or not unit.acting.active:
        return False
    if battle.moving:
        return unit.turn.move_over
    return unit.turn.done or (battle.phase is Phase.ATTACK and not can_attack(unit))


def worst_harm(unit: Unit) -> str:
    """Of equal harms, the head's or the body's, since losing either puts it out."""

    def rank(part: Part) -> tuple[int, bool]:
        return WEAR_WORDS.index(wear_word(unit, part)), part.kind in SPINE[:2]

    worst = max(unit.zoid.parts, key=rank)
    if (wear := wear_word(unit, worst)) in WEAR_WORDS[:2]:
        is_disarmed = any(own.destroyed for own in unit.condition.weapons.values())
        return say("worst.weapon" if is_disarmed else f"worst.{wear}")
    count = sum(p.kind is worst.kind and rank(p) == rank(worst) for p in unit.zoid.parts)
    kind = say(f"part_kind.{worst.kind}")
    return say(
        f"worst.{wear}", part=say("worst.several", count=count, part=kind) if count > 1 else kind
    )


def left_to_spend(unit: Unit) -> str:
    """With no "0 shots", which would suggest that an attack cannot be spent on a shot."""
    left = {"attacks": attacks_left(unit), "shots": shots_left(unit)}
    return listing(say(f"cost.{key}", count=count) for key, count in left.items() if count)


def unit_view(battle: Battle, unit: Unit, *, exact: bool) -> UnitView:
    options = [say(f"option.{option}") for option in unit.turn.options if option != Option.PRONE]
    if unit.passive_radar:
        options.append(say("card.passive_radar"))
    view = UnitView(
        unit.id,
        unit.name,
        unit.team,
        unit.active,
        _is_done(battle, unit),
        states=(*states(unit), *_hold(battle, unit)),
        conditions=tuple(options),
        parts=part_views(unit, exact=exact),
        harm=worst_harm(unit),
        in_play=unit.active or (unit.acting.active and not battle.ended),
        facts=(("", say(f"size.{unit.zoid.size}")),),
        position=_position(unit),
    )
    if not exact:
        return view
    in_full = left_to_spend(unit) if can_attack(unit) else ""
    still_acts = unit.active and any(
        unit.acting.usable(weapon) and not unit.usable(weapon) for weapon in unit.zoid.weapons
    )
    return replace(
        view,
        notices=(say("card.counts_next_turn"),) if still_acts else (),
        pilot=unit.pilot.name,
        conditions=(*options, *_conditions(battle, unit)),
        health=Gauge(unit.core(unit.zoid.body), unit.zoid.body.core),
        to_spend=(in_full, say("board.left", count=attacks_left(unit) + shots_left(unit)))
        if in_full
        else (),
        facts=(*_facts(battle, unit), *view.facts),
        weapon_headings=tuple(
            say(f"card_column.{key}") for key in ("hit", "power", "range", "ammo")
        ),
        weapons=tuple(_weapon(unit, weapon) for weapon in unit.zoid.weapons),
    )


def _part(unit: Unit, part: Part, column: int, *, exact: bool) -> PartView:
    gripped = bool(unit.hold and unit.held_by() and unit.hold.gripped_part == part.id)
    view = PartView(part.name, part.kind.value, column, wear_word(unit, part), gripped)
    armor, core = Gauge(unit.armor(part), part.armor), Gauge(unit.core(part), part.core)
    return replace(view, armor=armor, core=core) if exact else view


def part_views(unit: Unit, *, exact: bool = True) -> tuple[PartView, ...]:
    column = {part.id: n for n, parts in enumerate(part_columns(unit.zoid)) for part in parts}
    return tuple(_part(unit, part, column[part.id], exact=exact) for part in unit.zoid.parts)
