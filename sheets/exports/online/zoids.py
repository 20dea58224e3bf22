"""The pieces of ZOIDSRPG. Every check is `2D6<=target`, with targets from the engine."""

from dataclasses import replace

from rules.terms import total
from rules.zoids import targets
from rules.zoids.attack.damage import LOWEST_CORE_TARGET
from rules.zoids.geometry import band_limits
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import (
    COMBAT_VALUES,
    RATINGS,
    Part,
    PartKind,
    Size,
    Tag,
    Trait,
    Weapon,
    WeaponKind,
    Zoid,
)
from sheets.exports.online.piece import Piece, detailed, shortened
from sheets.files.rule_sets import default_rules
from sheets.record.blocks import Grid
from sheets.record.growth import effect_text, state_text
from sheets.record.rule_tables import core_damage_tables, location_tables
from sheets.record.sheet import (
    arcs_text,
    as_unit,
    ground_values,
    range_text,
    weapon_remarks,
    zoid_subtitle,
)
from sheets.wording import listing, say

_MOVING = "-{speed}+{still}"
_VITAL = (PartKind.HEAD, PartKind.BODY)
_SQUARES = {Size.LARGE: 2, Size.HUGE: 3}


def _check(piece: Piece, key: tuple[str, ...], target: str, label: str = "") -> None:
    piece.roll(key, f"2D6<={target}+{{modifier}}", label or say(f"online.{key[0]}"))


def _signed(number: int) -> str:
    return f"{number:+}" if number else ""


def _leaves_the_ground(zoid: Zoid) -> bool:
    return Trait.FLYING in zoid.traits or Trait.HOVER in zoid.traits


def _air_bonus(unit: Unit) -> str:
    return "+{in_air}" * _leaves_the_ground(unit.zoid)


def _add_spirit(piece: Piece, pilot: Pilot) -> None:
    piece.add(
        "spirit_left", say("online.in_play"), say("field.spirit"), pilot.spirit_left, pilot.spirit
    )


def _add_pilot_values(piece: Piece, pilot: Pilot, names: tuple[str, ...]) -> None:
    for name in names:
        label = say("online.full_spirit") if name == "spirit" else say(f"field.{name}")
        piece.add(name, say("kind.pilot"), label, getattr(pilot, name))


def _add_own_checks(piece: Piece, pilot: Pilot, names: tuple[str, ...]) -> None:
    """Add the checks that the pilot makes without a zoid."""
    piece.heading("pilot")
    for name in names:
        what = say("online.pilots", what=say(f"field.{name}"))
        _check(piece, ("value", name), f"{{{name}}}", what)
    for number, (name, value) in enumerate(pilot.skills.items()):
        piece.add(f"skill{number}", say("field.skills"), shortened(name), value)
        _check(piece, ("skill", name), f"{{skill{number}}}", say("online.pilots", what=name))
    piece.notes += [listing([*pilot.gear, *(own.name for own in pilot.belongings)]), pilot.notes]


def pilot_piece(pilot: Pilot) -> Piece:
    piece = Piece(pilot.name, pilot.initiative)
    _add_spirit(piece, pilot)
    piece.add_counter("modifier")
    _add_pilot_values(piece, pilot, (*ATTRIBUTES, *TARGETS))
    piece.notes.append(pilot.player and say("record.played_by", name=pilot.player))
    piece.heading("common")
    _check(piece, ("initiative",), "{initiative}")
    _check(piece, ("team_initiative",), "{command}")
    piece.spend("spirit_left")
    _add_own_checks(piece, pilot, (*ATTRIBUTES, *TARGETS))
    return piece


def _add_part(piece: Piece, unit: Unit, part: Part) -> None:
    number, name, group = unit.zoid.parts.index(part), shortened(part.name), say("field.parts")
    piece.add(f"armor{number}", group, say("online.armor", name=name), unit.armor(part), part.armor)
    piece.add(f"core{number}", group, say("online.core", name=name), unit.core(part), part.core)


def _add_gauges(piece: Piece, unit: Unit) -> None:
    """Add the gauges, most important first, as CCFOLIA's board shows only eight."""
    zoid = unit.zoid
    for part in zoid.parts_of(*_VITAL):
        _add_part(piece, unit, part)
    _add_spirit(piece, unit.pilot)
    piece.add_counter("speed", targets.MAX_SPEED_MODIFIER)
    piece.add_counter("still", 1, now=1)
    piece.add_counter("modifier")
    piece.add_counter("damage")
    if _leaves_the_ground(zoid):
        piece.add_counter("in_air", 1)
    for part in zoid.parts:
        if part.kind not in _VITAL:
            _add_part(piece, unit, part)
    for number, weapon in enumerate(zoid.weapons):
        if weapon.ammo is not None:
            label, left = say("online.ammo", name=shortened(weapon.name)), unit.ammo(weapon) or 0
            piece.add(f"ammo{number}", say("field.weapons"), label, left, weapon.ammo)


def _add_targets(piece: Piece, unit: Unit) -> None:
    """Add the targets as values, so that a player who changes one changes each line that has it."""
    found = {
        "melee": targets.melee_base(unit).value,
        "shot": targets.shot_base(unit).value,
        "dodge": targets.dodge_base(unit).value,
        "struggle": targets.struggle_base(unit).value,
        "knockdown": total(targets.knockdown(unit, 0)),
    }
    if _leaves_the_ground(unit.zoid):
        found["air"] = total(targets.knockdown(replace(unit, altitude=1), 0))
    for name, target in found.items():
        piece.add(f"{name}_target", say("record.targets"), say(f"palette_target.{name}"), target)


def _weapon_label(unit: Unit, weapon: Weapon, name: str) -> str:
    return detailed(name, [say("online.power", power=weapon.power), weapon_remarks(unit, weapon)])


def _melee(accuracy: int) -> str:
    return "{melee_target}" + _signed(accuracy) + _MOVING


def _add_attacks(piece: Piece, unit: Unit) -> None:
    piece.heading("melee")
    for weapon in unit.zoid.weapons:
        if weapon.kind is WeaponKind.MELEE:
            label = _weapon_label(unit, weapon, weapon.name)
            _check(piece, ("melee", weapon.id), _melee(weapon.accuracy), label)
            _add_spending(piece, unit, weapon)
    bare = targets.unarmed(unit)
    label = detailed(say("online.unarmed"), [say("online.power", power=bare.power)])
    _check(piece, ("unarmed",), _melee(bare.accuracy), label)
    guns = [weapon for weapon in unit.zoid.weapons if weapon.kind is WeaponKind.RANGED]
    if guns:
        near, middle, _ = band_limits(unit)
        piece.heading("shooting", modifier=piece.label("modifier"), near=near, middle=middle)
    for gun in guns:
        target = "{shot_target}" + _signed(gun.accuracy) + _MOVING + _air_bonus(unit)
        _check(piece, ("shoot", gun.id), target, _weapon_label(unit, gun, gun.name))
        _add_spending(piece, unit, gun)


def _add_spending(piece: Piece, unit: Unit, weapon: Weapon) -> None:
    if weapon.ammo is not None:
        piece.spend(f"ammo{unit.zoid.weapons.index(weapon)}")


def _add_checks_when_hit(piece: Piece, unit: Unit) -> None:
    piece.heading("hit")
    for number, part in enumerate(unit.zoid.parts):
        if not unit.wrecked(part) and unit.core(part) > LOWEST_CORE_TARGET:
            label = say("online.core_check", name=part.name)
            _check(piece, ("core", part.id), f"{{core{number}}}", label)
    # BCDice has no max(), so the lowest target has a line of its own.
    label = say("online.low_core", lowest=LOWEST_CORE_TARGET)
    _check(piece, ("low_core",), str(LOWEST_CORE_TARGET), label)
    _check(piece, ("knockdown",), "{knockdown_target}-{speed}-{damage}", say("derived.knockdown"))
    if _leaves_the_ground(unit.zoid):
        _check(piece, ("knockdown_in_air",), "{air_target}-{speed}-{damage}")
    _check(piece, ("stand",), "{piloting}")


def _add_rarer_checks(piece: Piece, unit: Unit) -> None:
    piece.heading("other")
    for weapon in unit.zoid.weapons:
        if weapon.kind is WeaponKind.MELEE and Tag.SMASH_TAIL in weapon.tags:
            label = _weapon_label(unit, weapon, say("online.sweep", name=weapon.name))
            _check(piece, ("sweep", weapon.id), _melee(weapon.accuracy - 2), label)
    checks = {
        "ram": _melee(targets.unarmed(unit).accuracy - 3),
        "struggle": "{struggle_target}",
        "brute_force": "{melee_power}+{piloting}",
        "grip": "{melee_target}",
        "resist_grip": "{dodge_target}",
        "team_initiative": "{command}",
        "g_force": "{strength}",
        "scan": "{search}" + _signed(unit.stat("sensors") // 2),
    }
    if Trait.FLYING in unit.zoid.traits:
        checks["dogfight"] = "{air_target}-{speed}"
    for name, target in checks.items():
        _check(piece, (name,), target)


def _add_tables(piece: Piece, rules: RuleSet, zoid: Zoid) -> None:
    def tables(of: RuleSet) -> list[Grid]:
        return [*location_tables(of, zoid), *core_damage_tables(of, zoid)]

    ours = tables(default_rules())
    piece.heading("tables")
    for table in tables(rules):
        # A line reaches the chat without its heading, so each says whose table it is.
        whose = "online.our_table" if table in ours else "online.group_table"
        piece.add_tables([replace(table, title=say(whose, title=table.title))])


def _weapon_note(unit: Unit, weapon: Weapon) -> str:
    details = (
        unit.zoid.mount(weapon).name,
        say("online.power", power=weapon.power),
        say("online.arcs", arcs=arcs_text(weapon.arcs)),
        say("online.reach", range=range_text(weapon)),
        weapon_remarks(unit, weapon),
    )
    return detailed(weapon.name, details)


def zoid_piece(zoid: Zoid, pilot: Pilot | None, rules: RuleSet, *, with_pilot: bool) -> Piece:
    """A zoid's piece. Without `with_pilot`, it has only the pilot values that its rolls use."""
    unit = as_unit(zoid, pilot, rules)
    with_pilot = with_pilot and pilot is not None
    piece = Piece(zoid.name, unit.pilot.initiative, _SQUARES.get(zoid.size, 1))
    _add_gauges(piece, unit)
    _add_targets(piece, unit)
    for group, names in (("record.combat_values", COMBAT_VALUES), ("record.ratings", RATINGS)):
        for name in names:
            piece.add(name, say(group), say(f"field.{name}"), unit.stat(name))
    for name, value in ground_values(unit).items():
        piece.add(name, say("record.combat_values"), say(f"field.{name}"), value)
    _add_pilot_values(piece, unit.pilot, (*TARGETS, *(ATTRIBUTES if with_pilot else ["strength"])))

    near, middle, far = band_limits(unit)
    wrecked = listing(part.name for part in zoid.parts if unit.wrecked(part))
    counters = {key: piece.label(key) for key in ("speed", "still", "damage", "modifier")}
    piece.notes += [
        zoid_subtitle(zoid, pilot),
        "" if pilot else say("record.targets_unpiloted"),
        wrecked and detailed(say("field.wrecked"), [wrecked]),
        *(_weapon_note(unit, weapon) for weapon in unit.zoid.weapons),
        *(
            detailed(own.name, [effect_text(own), state_text(zoid, own)])
            for own in zoid.modifications
        ),
        say("online.bands", near=near, middle=middle, far=far),
        say("online.zoid_help", **counters),
        say("online.air_help", in_air=piece.label("in_air")) if _leaves_the_ground(zoid) else "",
        say("online.targets_help"),
        zoid.notes,
    ]

    piece.heading("common")
    _check(piece, ("initiative",), "{initiative}")
    _check(piece, ("dodge",), "{dodge_target}+{speed}" + _air_bonus(unit), say("derived.dodge"))
    piece.spend("spirit_left")
    _add_attacks(piece, unit)
    _add_checks_when_hit(piece, unit)
    _add_tables(piece, rules, zoid)
    _add_rarer_checks(piece, unit)
    if with_pilot:
        _add_own_checks(piece, unit.pilot, (*ATTRIBUTES, "piloting", "search"))
    return piece
