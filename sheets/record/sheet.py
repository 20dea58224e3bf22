"""The content of a record sheet, in words, for any format to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.infinity.trooper import Trooper
from rules.terms import Terms, total
from rules.zoids import targets
from rules.zoids.design.fitting import changes_to, fitted_with
from rules.zoids.formulas import DEFAULT_FORMULAS
from rules.zoids.pilot import ATTRIBUTES, Fate, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import (
    AIR_SPEEDS,
    COMBAT_VALUES,
    GROUND_SPEEDS,
    RATINGS,
    Part,
    Size,
    Trait,
    Weapon,
    WeaponKind,
    Zoid,
)
from sheets.battles.narration import working
from sheets.files.rule_sets import default_rules
from sheets.kinds import Sheet
from sheets.record.blocks import Block, Grid, Record, Values, out_of, section_blocks
from sheets.record.growth import pilot_sections, points_text, zoid_sections
from sheets.record.trooper import trooper_record
from sheets.wording import listing, say


def as_unit(zoid: Zoid, pilot: Pilot | None, rules: RuleSet | None = None) -> Unit:
    """The zoid and its pilot as a `Unit`, so that the engine can compute their numbers."""
    unit = Unit("", zoid.name, "", zoid, pilot or Pilot(""), condition=zoid.condition)
    return fitted_with(unit, zoid, rules.formulas if rules else DEFAULT_FORMULAS)


def derived_targets(unit: Unit) -> dict[str, Terms]:
    return {
        "attack": (targets.melee_base(unit),),
        "shooting": (targets.shot_base(unit),),
        "dodge": (targets.dodge_base(unit),),
        "struggle": (targets.struggle_base(unit),),
        "knockdown": targets.knockdown(unit, 0),
    }


def starred(unit: Unit, text: str, *numbers: str, of: str = "") -> str:
    """With a star if modifications have changed one of these numbers."""
    return f"{text}*" if changes_to(unit, *numbers, of=of) else text


def weapon_target(unit: Unit, weapon: Weapon) -> int:
    base = targets.shot_base if weapon.kind is WeaponKind.RANGED else targets.melee_base
    return base(unit).value + weapon.accuracy


def arcs_text(arcs: Sequence[int]) -> str:
    return say("record.all_arcs") if len(arcs) == 6 else ",".join(map(str, arcs)) or "-"


def range_text(weapon: Weapon) -> str:
    if weapon.kind is WeaponKind.MELEE:
        return say("weapon_kind.melee")
    most = say("record.any_range") if weapon.range is None else str(weapon.range)
    return f"{weapon.min_range}-{most}" if weapon.min_range else most


def part_kind_text(part: Part) -> str:
    kind = part.own_kind or say(f"part_kind.{part.kind}")
    return say("record.sided", side=say(f"side.{part.side}"), kind=kind) if part.side else kind


def weapon_remarks(unit: Unit, weapon: Weapon) -> str:
    remarks = [say(f"tag.{tag}") for tag in weapon.tags]
    if weapon.cost != 1:
        remarks.append(say("record.costs", cost=weapon.cost))
    if not unit.usable(weapon):
        remarks.insert(
            0, say("record.destroyed" if unit.wear(weapon).destroyed else "record.unusable")
        )
    return listing(remarks)


def zoid_subtitle(zoid: Zoid, pilot: Pilot | None) -> str:
    words = [say(f"size.{zoid.size}"), *(say(f"trait.{trait}") for trait in zoid.traits)]
    words += [say("workshop.level", level=zoid.level)] if zoid.level else []
    if name := pilot.name if pilot else zoid.pilot:
        words.append(say("record.flown_by", name=name))
    if as_unit(zoid, pilot).disabled:
        words.append(say("status.out"))
    return listing(words)


def _columns(*keys: str) -> list[str]:
    return [say(f"field.{key}") for key in keys]


def parts_grid(unit: Unit) -> Grid:
    rows = [
        (
            part.name,
            part_kind_text(part),
            starred(unit, out_of(unit.armor(part), part.armor), "armor", of=part.name),
            starred(unit, out_of(unit.core(part), part.core), "core", of=part.name),
            say("field.wrecked") if unit.wrecked(part) else "",
        )
        for part in unit.zoid.parts
    ]
    return Grid(say("field.parts"), _columns("name", "kind", "armor", "core", "condition"), rows)


@dataclass(frozen=True)
class WeaponFigures:
    """A weapon's figures, as every medium shows them. A star marks what modifications changed."""

    name: str
    part: str
    hit: str
    """The base target number, before situational modifiers."""
    accuracy: str
    power: str
    arcs: str
    range: str
    ammo: str
    weight: str
    remarks: str


def weapon_row(unit: Unit, weapon: Weapon) -> WeaponFigures:
    return WeaponFigures(
        weapon.name or say("print.unarmed"),
        weapon.part,
        str(weapon_target(unit.acting, weapon)),
        f"({weapon.accuracy:+})",
        starred(unit, str(weapon.power), "power", of=weapon.name),
        arcs_text(weapon.arcs),
        starred(unit, range_text(weapon), "range", "min_range", of=weapon.name),
        "" if weapon.ammo is None else f"{unit.ammo(weapon)}/{weapon.ammo}",
        str(weapon.weight) if weapon.name else "",
        weapon_remarks(unit, weapon) if weapon.name else "",
    )


def weapons_grid(unit: Unit) -> Grid:
    rows = [
        (
            r.name,
            r.part,
            f"{r.hit} {r.accuracy}",
            r.power,
            r.arcs,
            r.range,
            r.ammo or "-",
            r.weight,
            r.remarks,
        )
        for r in (weapon_row(unit, weapon) for weapon in unit.zoid.weapons)
    ]
    columns = [*_columns("name", "part"), say("record.to_hit")]
    columns += _columns("power", "arcs", "range", "ammo", "weight", "tags")
    return Grid(say("field.weapons"), columns, rows)


def ground_values(unit: Unit) -> dict[str, int]:
    """A flyer's, by their keys."""
    speeds = zip(GROUND_SPEEDS, AIR_SPEEDS, strict=True) if Trait.FLYING in unit.zoid.traits else ()
    return {key: unit.pace(name, aloft=False) for key, name in speeds}


def stat_values(unit: Unit, title: str, names: Sequence[str]) -> Values:
    items = [
        (say(f"field.{n}"), starred(unit, out_of(unit.stat(n), getattr(unit.zoid, n)), n))
        for n in names
    ]
    on_foot = ground_values(unit) if "top_speed" in names else {}
    return Values(say(title), [*items, *((say(f"field.{k}"), str(n)) for k, n in on_foot.items())])


def target_values(unit: Unit, *, piloted: bool) -> Values:
    items = [
        (say(f"derived.{name}"), f"{total(terms)} = {working(terms)}")
        for name, terms in derived_targets(unit).items()
    ]
    return Values(say("record.targets" if piloted else "record.targets_unpiloted"), items)


def _zoid_record(zoid: Zoid, pilot: Pilot | None, rules: RuleSet) -> Record:
    unit = as_unit(zoid, pilot, rules)
    special: dict[str, Block | None] = {
        **zoid_sections(unit, rules),
        "ratings": stat_values(unit, "record.ratings", RATINGS),
        "combat_values": stat_values(unit, "record.combat_values", COMBAT_VALUES),
        "targets": target_values(unit, piloted=pilot is not None),
        "parts": parts_grid(unit),
        "weapons": weapons_grid(unit),
    }
    return Record(zoid.name, zoid_subtitle(zoid, pilot), [*section_blocks(zoid, special).values()])


def fate_text(pilot: Pilot) -> str:
    return "" if pilot.condition.fate is Fate.ABOARD else say(f"fate.{pilot.condition.fate}")


def _pilot_record(pilot: Pilot, rules: RuleSet, size: Size | None) -> Record:
    shown = {name: str(getattr(pilot, name)) for name in ATTRIBUTES}
    shown["spirit"] = out_of(pilot.spirit_left, pilot.spirit)
    words = [say("kind.pilot")]
    words += [say("workshop.level", level=pilot.level)] if pilot.level else []
    if pilot.player:
        words.append(say("record.played_by", name=pilot.player))
    words += filter(None, [points_text(rules, pilot, size), fate_text(pilot)])
    attributes = Values(
        say("record.attributes"),
        [(say(f"field.{name}"), value) for name, value in shown.items()],
    )
    blocks = section_blocks(pilot, {"attributes": attributes, **pilot_sections(pilot)})
    return Record(pilot.name, listing(words), list(blocks.values()))


def record_of(
    sheet: Sheet, pilot: Pilot | None = None, rules: RuleSet | None = None, size: Size | None = None
) -> Record:
    """`pilot` is a zoid's pilot, and `size` that of a pilot's zoid."""
    if isinstance(sheet, Trooper):
        return trooper_record(sheet)
    if isinstance(sheet, Zoid):
        return _zoid_record(sheet, pilot, rules or default_rules())
    return _pilot_record(sheet, rules or default_rules(), size)
