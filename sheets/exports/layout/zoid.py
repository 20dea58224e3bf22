"""A zoid's record sheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from rules.terms import total
from rules.zoids import targets
from rules.zoids.attack.shooting import band
from rules.zoids.geometry import band_limits
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import AltitudeDistance, RuleSet
from rules.zoids.speed import bearable_change
from rules.zoids.state import Bearing, Unit
from rules.zoids.zoid import COMBAT_VALUES, RATINGS, Part, Trait, Weapon, WeaponKind, Zoid
from sheets.battles.anatomy import SPINE, part_columns
from sheets.battles.narration import working
from sheets.exports.layout.cards import pilot_panel
from sheets.exports.layout.model import (
    Body,
    Cell,
    Column,
    Figure,
    Leaf,
    Ledger,
    Panel,
    Plate,
    PrintedRow,
    PrintedTable,
    Spread,
    Stretch,
    Tiles,
    Track,
    WeaponMark,
    Writing,
    boxes,
)
from sheets.exports.layout.panels import figures, plain_panel, tables_panel
from sheets.record import sheet as record
from sheets.record.blocks import Values, other_blocks
from sheets.record.growth import changed_rows, zoid_sections
from sheets.wording import listing, say

_LAST_SINGLE_HEX = 15
_FURTHER_MARKS = 10
_LAST_ALTITUDE = 15
_LAID_OUT = ("ratings", "combat_values", "targets", "parts", "weapons")


def _targets(unit: Unit, *, piloted: bool) -> Panel:
    items = [
        Figure(say(f"derived.{name}"), str(total(terms)), working(terms))
        for name, terms in record.derived_targets(unit).items()
    ]
    remark = say("print.roll_under" if piloted else "print.unpiloted")
    return Panel(say("record.targets"), [Tiles(items, large=True)], remark)


def _plate(unit: Unit, part: Part) -> Plate:
    gauges = [
        boxes(say("flag.armor"), unit.armor(part), part.armor),
        boxes(say("flag.core"), unit.core(part), part.core, round=True),
    ]
    return Plate(part.name, say("flag.wrecked") if unit.wrecked(part) else "", gauges)


def _body(unit: Unit) -> Body:
    left, spine, right = part_columns(unit.zoid)
    head, trunk = ([_plate(unit, p) for p in spine if p.kind is kind] for kind in SPINE[:2])
    tail = [_plate(unit, part) for part in spine if part.kind not in SPINE[:2]]
    limbs = zip_longest([_plate(unit, p) for p in left], [_plate(unit, p) for p in right])
    return Body(head, trunk, tail, list(limbs), say("field.arcs"))


def _values(unit: Unit, title: str, names: Sequence[str]) -> Panel:
    values = record.stat_values(unit, title, names)
    return Panel(values.title, [Ledger(figures(values.items))])


def _weapon_line(unit: Unit, weapon: Weapon) -> PrintedRow:
    rounds = None if weapon.ammo is None else boxes("", unit.ammo(weapon) or 0, weapon.ammo)
    row = record.weapon_row(unit, weapon)
    cells = [
        Cell(row.name, row.remarks),
        Cell(row.part),
        Cell(row.hit, row.accuracy, strong=True),
        Cell(row.power, strong=True),
        Cell(row.arcs, arcs=weapon.arcs),
        Cell(row.range),
        Cell(row.weight),
        Cell(boxes=rounds),
    ]
    return PrintedRow(cells, struck=bool(weapon.name) and not unit.usable(weapon))


def _range_bands(unit: Unit) -> str:
    bands = [(band(unit, most), most) for most in sorted(set(band_limits(unit)))]
    return listing(
        say("print.band", band=say(f"term.{term.label}"), most=most, modifier=term.value)
        for term, most in bands
    )


def _weapons(unit: Unit) -> Panel:
    weapons = unit.zoid.weapons
    columns = [
        Column(say("field.name"), 1.7),
        Column(say("field.part"), 1),
        Column(say("record.to_hit")),
        *(Column(say(f"field.{key}")) for key in ("power", "arcs", "range", "weight")),
        Column(say("field.ammo"), 1.7),
    ]
    lines = [_weapon_line(unit, weapon) for weapon in (*weapons, targets.unarmed(unit))]
    shoots = any(weapon.kind is WeaponKind.RANGED for weapon in weapons)
    return Panel(
        say("field.weapons"), [PrintedTable(columns, lines)], _range_bands(unit) if shoots else ""
    )


def speed_marks(top: int) -> list[int]:
    """The speeds on the track: each one up to 15, then round numbers if room is short."""
    single = min(top, _LAST_SINGLE_HEX)
    step = next(s for s in (1, 5, 10, 20, 50, 100, top) if top - single <= s * _FURTHER_MARKS)
    return sorted({*range(single + 1), *range(0, top, step), top})


def _speed(rules: RuleSet, unit: Unit) -> Panel:
    def modifiers(hexes: int) -> list[str]:
        moved = unit.with_turn(hexes=hexes)
        attack = sum(term.value for term in targets.attack_modifiers(rules, moved, Bearing()))
        return [f"{value:+}" if value else "0" for value in (attack, targets.speed_modifier(moved))]

    reach = unit.stat("top_speed")
    stretches = [
        Stretch([WeaponMark(str(hexes), hexes > reach) for hexes in speeds], shared)
        for shared, speeds in groupby(speed_marks(max(reach, unit.zoid.top_speed)), modifiers)
    ]
    labels = [say("print.hexes_moved"), say("print.own_attacks"), say("print.own_dodge")]
    remark = say(
        "print.speed_key", acceleration=unit.stat("acceleration"), change=bearable_change(unit)
    )
    return Panel(say("print.speed"), [Track(labels, stretches)], remark)


def _flight(rules: RuleSet, unit: Unit) -> list[Panel]:
    flies = Trait.FLYING in unit.zoid.traits
    if not flies and Trait.HOVER not in unit.zoid.traits:
        return []
    aloft = replace(unit, altitude=1)
    bonus = total(targets.dodge(rules, aloft, Bearing())) - total(
        targets.dodge(rules, unit, Bearing())
    )
    words = [say("print.in_air", bonus=bonus, knockdown=total(targets.knockdown(aloft, 0)))]
    if not flies:
        return [Panel(say("print.hovering"), [Writing(words[0])])]
    by_gap = rules.altitude_distance is AltitudeDistance.DIFFERENCE
    words.append(say("print.altitude_gap" if by_gap else "print.altitude_adds"))
    words.append(say("print.crash", damage=rules.crash_per_altitude))
    marks = [WeaponMark(str(height), lost=False) for height in range(_LAST_ALTITUDE + 1)]
    track = Track([say("field.altitude")], [Stretch(marks, [])])
    return [Panel(say("print.flight"), [track, Writing(" ".join(words))])]


def zoid_leaf(rules: RuleSet, zoid: Zoid, pilot: Pilot | None, *, with_pilot: bool) -> Leaf:
    unit = record.as_unit(zoid, pilot, rules)
    values = [
        _values(unit, "record.combat_values", COMBAT_VALUES),
        _values(unit, "record.ratings", RATINGS),
    ]
    changed = [(what, f"{stock} → {now}  {why}") for what, stock, now, why in changed_rows(unit)]
    worded = zoid_sections(unit, rules) | {
        "changed": Values(say("workshop.changed_title"), changed)
    }
    sections: list[Panel | Spread] = [
        _targets(unit, piloted=pilot is not None),
        Spread(Panel(say("print.damage"), [_body(unit)], say("print.damage_key")), values),
        _weapons(unit),
        _speed(rules, unit),
        *_flight(rules, unit),
        tables_panel(rules, zoid),
        *([pilot_panel(pilot, rules, zoid.size)] if pilot and with_pilot else []),
        *map(plain_panel, other_blocks(zoid, *_LAID_OUT, worded=worded)),
    ]
    subtitle = record.zoid_subtitle(zoid, pilot)
    kind = say("print.zoid_sheet")
    return Leaf(kind, zoid.name, subtitle, sections, ruled=True, picture=zoid.picture)
