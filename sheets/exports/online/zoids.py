"""The pieces of ZOIDSRPG. The formulas are those of `rules.zoids.targets`, in BCDice's syntax."""

from rules.zoids.damage import LOWEST_CORE_TARGET
from rules.zoids.geometry import band_limits
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.shooting import FAR, MIDDLE, NEAR
from rules.zoids.state import Unit
from rules.zoids.targets import MAX_SPEED_MODIFIER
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
from sheets.exports.campaign import effect_text, state_text
from sheets.exports.online.piece import Piece, detailed, shortened
from sheets.exports.record import arcs_text, range_text, seated, weapon_remarks, zoid_subtitle
from sheets.exports.rule_tables import core_damage_tables, location_tables
from sheets.wording import listing, say

_SPEED = "{hexes}/3F"
# The last term is 1 for a zoid that stands still, and otherwise 0.
_MOVING = "-" + _SPEED + "+1/({hexes}+1)F"
_MELEE = "({attack}+{piloting})/2F"
_SHOT = "({shooting}+{gunnery})/2F"
_DODGE = "({evasion}+{dodge})/2F"
_UNARMED = _MELEE + "+{mobility}/3F"
_BANDS = {NEAR: "+1", MIDDLE: "", FAR: "-1"}
_VITAL = (PartKind.HEAD, PartKind.BODY)
_SQUARES = {Size.LARGE: 2, Size.HUGE: 3}


def _check(piece: Piece, key: tuple[str, ...], target: str, what: str) -> None:
    piece.roll(key, f"2D6<={target}+{{modifier}}", say("online.check", what=what))


def _margin(piece: Piece, key: tuple[str, ...], target: str, label: str) -> None:
    """Add a roll for which BCDice prints the margin: the target minus the dice."""
    piece.roll(key, f"{target}+{{modifier}}-2D6>=0", label)


def _opposed(piece: Piece, key: tuple[str, ...], target: str, what: str) -> None:
    _margin(piece, key, target, say("online.check", what=what))


def _contest(piece: Piece, name: str, target: str) -> None:
    _margin(piece, (name,), target, say("online.contest", what=say(f"online.{name}")))


def _at_least(lowest: int, value: str) -> str:
    """A formula for max(lowest, value), made with a division because BCDice has no max()."""
    return f"{lowest}+({value}-{lowest})*(({value}+{1000 - lowest})/1000F)"


def _add_spirit(piece: Piece, pilot: Pilot) -> None:
    piece.add(
        "spirit_left", say("online.in_play"), say("field.spirit"), pilot.spirit_left, pilot.spirit
    )


def _add_pilot_values(piece: Piece, pilot: Pilot, names: tuple[str, ...]) -> None:
    for name in names:
        label = say("online.full_spirit") if name == "spirit" else say(f"field.{name}")
        piece.add(name, say("kind.pilot"), label, getattr(pilot, name))


def _add_initiative(piece: Piece) -> None:
    _margin(piece, ("initiative",), "{initiative}", say("online.initiative"))
    _contest(piece, "team_initiative", "{command}")


def _add_own_checks(piece: Piece, pilot: Pilot) -> None:
    """Add the checks that the pilot makes without a zoid."""
    for name in (*ATTRIBUTES, *TARGETS):
        what = say("online.pilots", what=say(f"field.{name}"))
        _check(piece, ("value", name), f"{{{name}}}", what)
    for number, (name, value) in enumerate(pilot.skills.items()):
        piece.add(f"skill{number}", say("field.skills"), shortened(name), value)
        _check(piece, ("skill", name), f"{{skill{number}}}", say("online.pilots", what=name))
    piece.notes += [listing(pilot.gear), pilot.notes]


def pilot_piece(pilot: Pilot) -> Piece:
    piece = Piece(pilot.name, pilot.initiative)
    _add_spirit(piece, pilot)
    piece.add_counter("modifier")
    _add_pilot_values(piece, pilot, (*ATTRIBUTES, *TARGETS))
    piece.notes.append(pilot.player and say("record.played_by", name=pilot.player))
    _add_initiative(piece)
    _add_own_checks(piece, pilot)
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
    piece.add_counter("hexes", 3 * MAX_SPEED_MODIFIER)
    piece.add_counter("modifier")
    piece.add_counter("damage")
    for part in zoid.parts:
        if part.kind not in _VITAL:
            _add_part(piece, unit, part)
    for key, kind in (("legs", PartKind.LEG), ("wings", PartKind.WING)):
        if limbs := zoid.parts_of(kind):
            intact = len(unit.intact(kind))
            piece.add(key, say("online.in_play"), say(f"online.{key}"), intact, len(limbs))
    for number, weapon in enumerate(zoid.weapons):
        if weapon.ammo is not None:
            label, left = say("online.ammo", name=shortened(weapon.name)), unit.ammo(weapon) or 0
            piece.add(f"ammo{number}", say("field.weapons"), label, left, weapon.ammo)


def _add_weapon(piece: Piece, unit: Unit, weapon: Weapon) -> None:
    details = say("online.power", power=weapon.power), weapon_remarks(unit, weapon)
    rest = f"{weapon.accuracy:+}{_MOVING}"
    if weapon.kind is WeaponKind.RANGED:
        for band, modifier in _BANDS.items():
            what = say("online.shot", name=weapon.name, band=say(f"term.{band}"))
            key = "shoot", weapon.id, band
            _opposed(piece, key, _SHOT + rest + modifier, detailed(what, details))
        return
    _opposed(piece, ("melee", weapon.id), _MELEE + rest, detailed(weapon.name, details))
    if Tag.SMASH_TAIL in weapon.tags:
        what = detailed(say("online.sweep", name=weapon.name), details)
        _opposed(piece, ("sweep", weapon.id), _MELEE + rest + "-2", what)


def _add_attacks(piece: Piece, unit: Unit) -> None:
    for weapon in unit.zoid.weapons:
        _add_weapon(piece, unit, weapon)
    power = say("online.half_power", value=say("field.melee_power"))
    _opposed(piece, ("unarmed",), _UNARMED + _MOVING, detailed(say("online.unarmed"), [power]))
    _opposed(piece, ("ram",), f"{_UNARMED}-3{_MOVING}", say("online.ram"))
    _contest(piece, "struggle", "({mobility}+{melee_power}+{piloting})/2F")
    _contest(piece, "brute_force", "{melee_power}+{piloting}")
    _contest(piece, "grip", _MELEE)
    _contest(piece, "resist_grip", _DODGE)


def _add_checks(piece: Piece, unit: Unit) -> None:
    zoid, balance = unit.zoid, "{piloting}+{mobility}-" + _SPEED
    on_foot = balance + "+{legs}" * bool(zoid.parts_of(PartKind.LEG))
    _check(piece, ("knockdown",), on_foot + "-{damage}", say("derived.knockdown"))
    checks = {"stand": "{piloting}", "g_force": "{strength}", "scan": "{search}+{sensors}/2F"}
    aloft = balance + "+{wings}" if zoid.parts_of(PartKind.WING) else on_foot
    if aloft != on_foot:
        checks["knockdown_in_air"] = aloft + "-{damage}"
    if Trait.FLYING in zoid.traits:
        checks["dogfight"] = aloft
    for name, target in checks.items():
        _check(piece, (name,), target, say(f"online.{name}"))
    for number, part in enumerate(zoid.parts):
        if not unit.wrecked(part):
            target = _at_least(LOWEST_CORE_TARGET, f"{{core{number}}}")
            _check(piece, ("core", part.id), target, say("online.core_check", name=part.name))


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
    unit = seated(zoid, pilot, rules)
    with_pilot = with_pilot and pilot is not None
    piece = Piece(zoid.name, unit.pilot.initiative, _SQUARES.get(zoid.size, 1))
    _add_gauges(piece, unit)
    for group, names in (("record.combat_values", COMBAT_VALUES), ("record.ratings", RATINGS)):
        for name in names:
            piece.add(name, say(group), say(f"field.{name}"), unit.stat(name))
    _add_pilot_values(piece, unit.pilot, (*TARGETS, *(ATTRIBUTES if with_pilot else ["strength"])))

    near, middle, far = band_limits(unit)
    wrecked = listing(part.name for part in zoid.parts if unit.wrecked(part))
    counters = {key: piece.label(key) for key in ("hexes", "damage", "modifier")}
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
        zoid.notes,
    ]

    _add_initiative(piece)
    _opposed(piece, ("dodge",), f"{_DODGE}+{_SPEED}", say("derived.dodge"))
    _add_attacks(piece, unit)
    _add_checks(piece, unit)
    if with_pilot:
        _add_own_checks(piece, unit.pilot)
    piece.add_tables([*location_tables(rules, zoid), *core_damage_tables(rules)])
    return piece
