"""One unit in full: who it is, what state it is in, its damage and its weapons."""

from rich.cells import cell_len
from rich.text import Text

from app.combat.teams import team_style
from app.combat.zoids.diagram import diagram, legend
from app.combat.zoids.roll_call import flags
from app.drawing import between, flowed, shorten
from app.look import Palette
from rules.zoids.movement import immobility, reach, slowest, without_check
from rules.zoids.state import Battle, Effect, Option, Unit
from rules.zoids.zoid import Weapon
from sheets.exports.record import weapon_target
from sheets.wording import say


def ranges(battle: Battle, unit: Unit) -> tuple[str, str]:
    """How far it may go, and how far with no G-force check."""
    if any(immobility(battle, unit)):
        return "0", "0"
    fewest, most = without_check(unit)
    return f"{slowest(unit)}-{reach(unit)}", f"{fewest}-{most}" if fewest <= most else "-"


def reach_text(battle: Battle, unit: Unit) -> str:
    hexes, safe = ranges(battle, unit)
    return say("card.reach", hexes=hexes, safe=safe)


def effect_text(battle: Battle, effect: Effect) -> str:
    text = shorten(effect.text, 24) + (f" {effect.modifier:+}" if effect.modifier else "")
    if effect.last_turn is None:
        return text
    return say("card.for_turns", text=text, turns=effect.last_turn - battle.turn + 1)


def _facts(battle: Battle, unit: Unit, *, typed: bool | None, palette: Palette) -> list[Text]:
    turn = unit.turn
    urgent = flags(unit)
    if unit.hold:
        other = battle.units[unit.hold.held if unit.holds() else unit.hold.holder]
        urgent.append(say("card.with", other=other.name))
    urgent += [say(f"option.{option}") for option in turn.options if option != Option.PRONE]
    urgent += [effect_text(battle, effect) for effect in unit.effects]
    if turn.g_penalty:
        urgent.append(f"{say('term.g_force')} -{turn.g_penalty}")
    if turn.harass_cost and not turn.moved:
        urgent.append(f"{say('term.harassed')} +{turn.harass_cost}")
    if turn.linked_to:
        urgent.append(say("card.linked"))
    urgent += [f"{say(f'field.{stat}')} {-loss:+}" for stat, loss in unit.condition.losses.items()]
    to_move = battle.moving and not turn.move_over and unit.active and not unit.down
    plain = [
        reach_text(battle, unit) if to_move else say("card.moved", hexes=turn.hexes),
        *([] if typed is None else [say("card.typed_dice" if typed else "card.app_dice")]),
        f"{say('field.spirit')} {unit.spirit}",
        say(f"size.{unit.zoid.size}"),
    ]
    return [*(Text(f, palette.warning) for f in urgent), *(Text(f, palette.muted) for f in plain)]


def rounds_note(unit: Unit, weapon: Weapon) -> str:
    ammo = unit.ammo(weapon)
    return "" if ammo is None else f"x{ammo}"


def weapon_note(unit: Unit, weapon: Weapon) -> str:
    """Its target before the situation counts, its power, and its rounds."""
    values = say("card.weapon", target=weapon_target(unit, weapon), power=weapon.power)
    return f"{values} {rounds_note(unit, weapon)}".rstrip()


def _weapon(unit: Unit, weapon: Weapon, palette: Palette) -> Text:
    name = shorten(weapon.name, 24)
    if not unit.usable(weapon):
        return Text.assemble(
            (name, f"strike {palette.muted}"), (f" {say('flag.lost')}", palette.bad)
        )
    used = weapon.id in unit.turn.used_weapons
    note = say("flag.used") if used else weapon_note(unit.acting, weapon)
    return Text.assemble((name, palette.muted if used else ""), (f" {note}", palette.muted))


def card(
    battle: Battle, unit: Unit, width: int, height: int, palette: Palette, *, typed: bool | None
) -> list[Text]:
    key = legend(palette)
    name = shorten(unit.name, width - key.cell_len - 1)
    room = width - key.cell_len - cell_len(name) - 4
    pilot = f" / {shorten(unit.pilot.name, room)}" if room > 2 else ""
    title = Text.assemble((name, team_style(battle, unit.team, palette)), pilot)
    facts = _facts(battle, unit, typed=typed, palette=palette)
    lines = [
        between(title, Text.assemble(" ", key), width),
        *flowed(facts, width, 1 if height < 14 else 2),
    ]
    weapons = flowed([_weapon(unit, weapon, palette) for weapon in unit.zoid.weapons], width)
    if height < 14:
        body = diagram(unit, width, height - len(lines), palette)
        # What room the diagram leaves goes to the unit's state first.
        lines[1:] = flowed(facts, width, min(2, height - 1 - len(body)))
        return [*lines, *body, *weapons][:height]
    body = diagram(unit, width, height - len(lines) - 2 - min(3, len(weapons)), palette)
    return [*lines, Text(), *body, Text(), *weapons][:height]
