"""What a sheet in play shows: plain, worded values, with a key for each selectable one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.infinity import state as n3
from rules.infinity.free_check import ROLLED_ON
from rules.terms import Terms, total
from rules.zoids import targets
from rules.zoids.action import unable
from rules.zoids.allowance import attacks_left, shots_left
from rules.zoids.attack.attack import reuse_refusals, weapon_refusals
from rules.zoids.attack.dodging import dodge_refusals
from rules.zoids.attack.engagement import melee_refusals
from rules.zoids.design.fitting import changes_to, explained
from rules.zoids.modification import WEAPON_NUMBERS
from rules.zoids.pilot import ATTRIBUTES, TARGETS, Fate, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle, Bearing, Unit
from rules.zoids.zoid import AIR_SPEEDS, COMBAT_VALUES, RATINGS, Trait, Weapon, WeaponKind, Zoid
from sheets.audience import shared
from sheets.battles.narration import changed_text, explain_all, modifiers_text, working
from sheets.files.rule_sets import default_rules
from sheets.files.starters import is_starter
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.live.seating import HOLDS, ME, Situation, battle_of
from sheets.play.view import PartView
from sheets.play.zoids.unit_view import part_views
from sheets.record import sheet as record
from sheets.record import trooper as trooper_record
from sheets.record.blocks import Block, Passage, Values, has_content, other_blocks
from sheets.record.growth import pilot_sections, skill_rows, zoid_sections
from sheets.text import money_text
from sheets.wording import listing, say

_HIGHEST = 999


@dataclass(frozen=True)
class Spot:
    """One value on the sheet. Its key has the form `kind:which`."""

    key: str
    label: str
    value: str = ""
    note: str = ""
    now: int | None = None
    """The current value, from 0 to `most`, if the player can mark it."""
    most: int = 0
    boxes: bool = False
    """Whether it is drawn as tick boxes, as on paper."""
    words: tuple[str, ...] = ()
    """For a choice, the word for each number."""
    rolls: bool = False
    lost: bool = False
    used: bool = False
    brief: str = ""
    """A shorter note, with its first term reduced to a number."""
    forbidden: bool = False
    """Whether the rules forbid the roll. `note` says why; it can still be rolled."""
    figures: tuple[str, ...] = ()
    """For a weapon, its figures in the order of the view's `weapon_headings`."""


@dataclass(frozen=True)
class SpotGroup:
    title: str
    spots: tuple[Spot, ...]
    aside: str = ""


@dataclass(frozen=True)
class SheetView:
    title: str
    subtitle: str
    state: SpotGroup
    """What changes in play, other than parts and weapons."""
    checks: tuple[SpotGroup, ...]
    """The pilot's or the trooper's own numbers."""
    details: tuple[Block, ...]
    targets: SpotGroup | None = None
    parts: tuple[PartView, ...] = ()
    part_spots: tuple[Spot, ...] = ()
    weapon_headings: tuple[str, ...] = ()
    """The weapon table's headings, most important first."""
    weapons: tuple[Spot, ...] = ()
    notice: str = ""
    weapons_aside: str = ""
    """What the situation adds to every weapon's hit number."""
    abilities: Block | None = None
    pictures: tuple[str, ...] = ()

    @property
    def spots(self) -> dict[str, Spot]:
        groups = filter(None, (self.state, self.targets, *self.checks))
        grouped = (spot for group in groups for spot in group.spots)
        return {spot.key: spot for spot in (*self.part_spots, *self.weapons, *grouped)}


def _stock(key: str, label: str, now: int, whole: int) -> Spot:
    return Spot(key, label, f"{now}/{whole}", now=now, most=max(now, whole), boxes=True)


def _choice(key: str, label: str, now: int, words: Sequence[str]) -> Spot:
    return Spot(key, label, words[now], now=now, most=len(words) - 1, words=tuple(words))


def _switch(key: str, label: str, on: bool) -> Spot:
    return _choice(key, label, int(on), (say("word.no"), say("word.yes")))


def _count(key: str, label: str, now: int) -> Spot:
    return Spot(key, label, str(now), now=now, most=_HIGHEST)


def _target(key: str, label: str, terms: Terms) -> Spot:
    brief = f"= {terms[0].value} {modifiers_text(terms[1:])}"
    return Spot(
        key,
        label,
        str(total(terms)),
        working(terms),
        rolls=True,
        brief=brief if len(terms) > 1 else "",
    )


def _part_spots(unit: Unit) -> tuple[Spot, ...]:
    def spot(number: int, kind: str, now: int, whole: int) -> Spot:
        part = unit.zoid.parts[number]
        label = say("live.of_part", part=part.name, what=say(f"flag.{kind}"))
        note = listing(map(changed_text, changes_to(unit, kind, of=part.name)))
        own = _stock(f"{kind}:{number}", label, now, whole)
        return replace(own, lost=unit.wrecked(part), note=note)

    return tuple(
        spot(number, *gauge)
        for number, part in enumerate(unit.zoid.parts)
        for gauge in (("armor", unit.armor(part), part.armor), ("core", unit.core(part), part.core))
    )


def _attack_terms(rules: RuleSet, unit: Unit, weapon: Weapon) -> Terms:
    terms = targets.shot if weapon.kind is WeaponKind.RANGED else targets.melee
    return explained(unit, terms(rules, unit, weapon, Bearing()))


def _against(unit: Unit, weapon: Weapon | None) -> str:
    """Why the rules forbid an attack with this weapon, or a dodge if `weapon` is None."""
    reasons = list(unable(unit))
    if weapon is None:
        reasons += dodge_refusals(unit)
    else:
        reasons += melee_refusals(unit) if weapon.kind is WeaponKind.MELEE else ()
        reasons += weapon_refusals(unit, weapon) if weapon.name else ()
    return explain_all(Battle(default_rules(), {ME: unit}), reasons)


def _forbidden(spot: Spot, reasons: str) -> Spot:
    return (
        replace(spot, value="-", note=reasons, brief=say("live.forbidden"), forbidden=True)
        if reasons
        else spot
    )


def _weapon(rules: RuleSet, unit: Unit, number: int, weapon: Weapon) -> Spot:
    ammo = unit.ammo(weapon)
    spot = _target(f"weapon:{number}", weapon.name, _attack_terms(rules, unit, weapon))
    others = changes_to(unit, *(key for key in WEAPON_NUMBERS if key != "accuracy"), of=weapon.name)
    spot = replace(spot, note=" ".join([spot.note, *(f"[{changed_text(c)}]" for c in others)]))
    spot = _forbidden(spot, _against(unit, weapon))
    row = record.weapon_row(unit, weapon)
    hit = spot.value if spot.forbidden else row.hit
    figures = hit, row.power, row.range, row.ammo, row.arcs, row.part, row.remarks
    spot = replace(spot, figures=figures, lost=not unit.usable(weapon))
    if used := explain_all(Battle(rules, {ME: unit}), reuse_refusals(unit, weapon)):
        spot = replace(spot, note=used, forbidden=True, used=True)
    return replace(spot, now=ammo, most=max(ammo or 0, weapon.ammo or 0), boxes=ammo is not None)


def _targets(rules: RuleSet, unit: Unit, *, piloted: bool) -> SpotGroup:
    terms = {
        "attack": targets.melee(rules, unit, Weapon(""), Bearing()),
        "shooting": targets.shot(rules, unit, Weapon(""), Bearing()),
        "dodge": targets.dodge(rules, unit, Bearing()),
        "struggle": targets.struggle(unit),
        "knockdown": targets.knockdown(unit, 0),
    }
    guns = Weapon("", WeaponKind.RANGED)
    reasons = {
        "attack": _against(unit, Weapon("")),
        "shooting": _against(unit, guns),
        "dodge": _against(unit, None),
    }
    spots = (
        _forbidden(
            _target(f"{name}:", say(f"derived.{name}"), explained(unit, own)), reasons.get(name, "")
        )
        for name, own in terms.items()
    )
    return SpotGroup(say("record.targets"), tuple(spots), "" if piloted else say("live.assumed"))


def _pilot_state(pilot: Pilot, *, with_fate: bool) -> list[Spot]:
    fates, fate = [say(f"fate.{fate}") for fate in Fate], list(Fate).index(pilot.condition.fate)
    spirit = _stock("spirit:", say("field.spirit"), pilot.spirit_left, pilot.spirit)
    return [
        spirit,
        *([_choice("fate:", say("live.fate"), fate, fates)] if with_fate or fate > 0 else []),
    ]


def _money(pilot: Pilot) -> Spot:
    return Spot("ledger:", say("ledger.money"), money_text(pilot.money), lost=pilot.money < 0)


def _zoid_state(unit: Unit, pilot: Pilot | None, situation: Situation) -> SpotGroup:
    holds, hold = [say(f"live.{name}") for name in HOLDS], situation.hold
    to_spend = {"attacks": attacks_left(unit), "shots": shots_left(unit)}
    spots = [
        *(_pilot_state(pilot, with_fate=False) if pilot else ()),
        *(
            _stock(f"{key}:", say(f"live.{key}"), left, unit.stat(key))
            for key, left in to_spend.items()
        ),
        _count("hexes:", say("live.hexes"), unit.turn.hexes),
        _choice("down:", say("field.down"), unit.down, (say("live.upright"), say("live.is_down"))),
        _choice("hold:", say("live.hold"), list(HOLDS).index(hold), holds),
    ]
    if Trait.FLYING in unit.zoid.traits or unit.altitude:
        spots.append(_count("altitude:", say("field.altitude"), unit.altitude))
    for stat, loss in unit.condition.losses.items():
        whole = getattr(unit.zoid, stat)
        left = _stock(f"stat:{stat}", say(f"field.{stat}"), max(0, whole - loss), whole)
        spots.append(replace(left, value=f"{-loss:+}", boxes=False, lost=True))
    each_turn = {name: unit.pace(name, aloft=unit.altitude > 0) for name in AIR_SPEEDS}
    each_turn["sensor_range"] = unit.stat("sensor_range")
    if situation.has_shrugged:
        spots.append(_switch("shrugged:", say("live.shrugged"), on=True))
    spots += [
        Spot(f"value:{n}", say(f"live.{n}"), str(each_turn[n]), say(f"field.{n}"))
        for n in each_turn
    ]
    if pilot:
        label = say("field.initiative")
        spots.append(Spot("initiative:", label, str(pilot.initiative), rolls=True))
    title = pilot.name if pilot else say("live.no_pilot")
    return SpotGroup(title, tuple(spots), pilot.player if pilot else "")


def _checks(pilot: Pilot) -> tuple[SpotGroup, ...]:
    def own(names: Sequence[str]) -> list[Spot]:
        return [
            Spot(f"check:{n}", say(f"field.{n}"), str(getattr(pilot, n)), rolls=True) for n in names
        ]

    named = (name for name in pilot.skills if name not in ATTRIBUTES + TARGETS)
    skills = [Spot(f"check:{name}", name, str(pilot.skills[name]), rolls=True) for name in named]
    return (
        SpotGroup(say("record.attributes"), tuple(own(ATTRIBUTES))),
        SpotGroup(say("live.skills"), (*own(TARGETS), *skills)),
    )


def _abilities(pilot: Pilot) -> Block | None:
    rows = (row for row in skill_rows(pilot) if row.target is None or row.level or row.notes)
    named = [(f"{row.name} {row.level or ''}".strip(), row.notes) for row in rows]
    return Values(say("field.abilities_and_skills"), named) if named else None


def _zoid_view(battle: Any, zoid: Zoid, pilot: Pilot | None, situation: Situation) -> SheetView:
    unit: Unit = battle.units[ME]
    values = (
        record.stat_values(unit, "record.combat_values", COMBAT_VALUES),
        record.stat_values(unit, "record.ratings", RATINGS),
    )
    laid_out = "ratings", "combat_values", "targets", "parts", "weapons"
    terms = modifiers_text(targets.attack_modifiers(battle.rules, unit, Bearing()))
    others = other_blocks(zoid, *laid_out, worded=zoid_sections(unit, battle.rules))
    others.sort(key=lambda block: block.title != say("workshop.changed_title"))
    headings = [say(f"card_column.{key}") for key in ("hit", "power", "range", "ammo")]
    return SheetView(
        zoid.name,
        record.zoid_subtitle(zoid, pilot),
        _zoid_state(unit, pilot, situation),
        _checks(pilot) if pilot else (),
        (*others[: bool(unit.tuning)], *values, *others[bool(unit.tuning) :]),
        _targets(battle.rules, unit, piloted=pilot is not None),
        part_views(unit),
        _part_spots(unit),
        (*headings, *(say(f"field.{key}") for key in ("arcs", "part", "tags"))),
        tuple(_weapon(battle.rules, unit, n, w) for n, w in enumerate(unit.zoid.weapons)),
        weapons_aside=say("live.hit_now", terms=terms) if terms else "",
        abilities=_abilities(pilot) if pilot else None,
    )


def _pilot_view(pilot: Pilot, subtitle: str) -> SheetView:
    return SheetView(
        pilot.name,
        subtitle,
        SpotGroup(say("field.condition"), (*_pilot_state(pilot, with_fate=True), _money(pilot))),
        _checks(pilot),
        tuple(other_blocks(pilot, "attributes", "targets", worded=pilot_sections(pilot))),
    )


def _trooper_view(unit: n3.Unit) -> SheetView:
    trooper = n3.trooper_as_it_stands(unit)
    label = say("field.structure" if trooper.structure else "field.wounds")
    state = (
        _stock("wounds:", label, max(0, unit.wounds), trooper.wounds),
        _switch("killed:", say("status.dead").capitalize(), unit.health is n3.Health.DEAD),
    )
    rolled = {say(f"profile.{name}"): name for name in ROLLED_ON}
    profile = tuple(
        Spot(f"check:{rolled.get(label, label)}", label, value, rolls=label in rolled)
        for label, value in trooper_record.profile(trooper)
    )
    weapons = []
    for number, weapon in enumerate(trooper.weapons):
        needs, damage = (
            str(getattr(trooper, weapon.kind)),
            trooper_record.damage_text(trooper, weapon),
        )
        figures = needs, str(weapon.burst), damage, listing(weapon.ammo)
        note = say(f"profile.{weapon.kind}")
        weapons.append(
            Spot(f"weapon:{number}", weapon.name, needs, note, rolls=True, figures=figures)
        )
    skills = Passage(say("record.skills"), trooper_record.skills_text(trooper))
    others = other_blocks(trooper, "profile", "skill_levels", "skills", "weapons")
    unconscious = say("flag.unconscious") if unit.health is n3.Health.UNCONSCIOUS else ""
    return SheetView(
        trooper.name,
        trooper_record.trooper_record(trooper).subtitle,
        SpotGroup(say("field.condition"), state, unconscious),
        (SpotGroup(say("record.profile"), profile),),
        tuple(filter(has_content, (skills, *others))),
        weapon_headings=tuple(
            say(f"card_column.{key}") for key in ("hit", "burst", "damage", "ammo_kind")
        ),
        weapons=tuple(weapons),
    )


def crew_of(library: Library, sheet: Sheet) -> tuple[Sheet, ...]:
    pilot = library.usual_pilot(sheet) if isinstance(sheet, Zoid) else None
    return (sheet, pilot) if pilot else (sheet,)


def sheet_view(library: Library, crew: Sequence[Sheet], situation: Situation) -> SheetView:
    sheet, pilot = crew[0], next((s for s in crew if isinstance(s, Pilot)), None)
    battle = battle_of(rules := library.rules.current(), crew, situation)
    if isinstance(sheet, Zoid):
        view = _zoid_view(battle, sheet, pilot, situation)
    elif pilot:
        subtitle = record.record_of(pilot, None, rules, library.size_flown_by(pilot)).subtitle
        view = _pilot_view(shared(pilot), subtitle)
    else:
        view = _trooper_view(battle.units[ME])
    pictures = tuple(s.picture for s in crew if isinstance(s, Zoid | Pilot) and s.picture)
    return replace(view, notice=battle_notice(library, *(s.id for s in crew)), pictures=pictures)


def battle_notice(library: Library, *sheet_ids: str) -> str:
    own = {key for key in sheet_ids if key and not is_starter(key)}
    headers = library.battles.headers() if own else []
    names = [header.name for header in headers if not header.ended and own & {*header.sheets}]
    return say("live.in_battle", names=listing(names)) if names else ""
