"""Checking a zoid's sheet for consistency, and giving its parts and weapons ids."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rules.frozen import replace
from rules.infinity.trooper import Armament
from rules.zoids.modification import EquipmentWear, Modification
from rules.zoids.zoid import (
    BODY_PLANS,
    STATS,
    Condition,
    Part,
    PartDamage,
    PartKind,
    Side,
    Trait,
    Weapon,
    WeaponKind,
    WeaponWear,
    Zoid,
)
from sheets.files.limits import MAX_LINE
from sheets.files.modification_checks import checked_modification
from sheets.files.reading import INVALID, Reader, hints_of, is_blank, shown, spellings, squash
from sheets.problems import Place
from sheets.text import slug, unused
from sheets.wording import fold

Named = TypeVar("Named", Part, Weapon, Armament, Modification)


OwnKinds = Mapping[str, PartKind]
"""A group's own kinds of part, and what each counts as."""


_KIND_WORDS = {
    PartKind.HEAD: r"\bhead\b|頭",
    PartKind.BODY: r"\b(body|torso)\b|胴",
    PartKind.LEG: r"\b(fore|hind)?leg\b|[脚足]",
    PartKind.ARM: r"\barm\b|腕",
    PartKind.WING: r"\bwing\b|翼",
    PartKind.TAIL: r"\btail\b|尾|しっぽ",
}
_SIDE_WORDS = {Side.LEFT: r"\bleft\b|左", Side.RIGHT: r"\bright\b|右"}


def _word_in(name: str, words: Mapping[Any, str]) -> Any:
    """The key in `words` whose pattern matches the name; None unless exactly one does."""
    found = [meaning for meaning, pattern in words.items() if re.search(pattern, name)]
    return found[0] if len(found) == 1 else None


def read_part(reader: Reader, raw: Any, place: Place, own_kinds: OwnKinds) -> Any:
    """A part called "Left leg" needs no kind or side, and a part of kind `head` needs no name."""
    table = reader.keyed(hints_of(Part), raw, place)
    if table is INVALID:
        return Part("", PartKind.TAIL)  # A placeholder, so that later problems keep their numbers.
    kinds = spellings("part_kind", tuple(PartKind))
    if is_blank(table.get("kind")):
        name = fold(str(table.get("name") or ""))[:MAX_LINE]
        table["kind"] = kinds.get(squash(name)) or _word_in(name, _KIND_WORDS)
        table["side"] = table.get("side") or _word_in(name, _SIDE_WORDS)
        if name and table["kind"] is None:
            reader.fail((*place, "kind"), "kind_of_part", value=shown(table["name"]))
            table["kind"] = PartKind.TAIL
    if table.get("name") is None and table["kind"]:
        table["name"] = f"{table.get('side') or ''} {table['kind']}".strip().capitalize()
    for own_kind, counts_as in own_kinds.items():
        if squash(own_kind) == squash(str(table["kind"])):
            table |= {"kind": counts_as, "own_kind": own_kind}
            break
    return reader.record(Part, table, place)


def read_weapon(reader: Reader, raw: Any, place: Place) -> Any:
    table = reader.keyed(hints_of(Weapon), raw, place)
    if table is INVALID:
        return Weapon("")
    if is_blank(table.get("kind")) and not is_blank(table.get("range")):
        table["kind"] = WeaponKind.RANGED
    return reader.record(Weapon, table, place)


def checked_zoid(reader: Reader, zoid: Zoid, place: Place) -> Zoid:
    _check_parts(reader, zoid, place)
    for key, pieces in (("parts", zoid.parts), ("weapons", zoid.weapons)):
        check_distinct(reader, pieces, (*place, key))
    weapons = [
        _checked_weapon(reader, zoid, weapon, (*place, "weapons", index))
        for index, weapon in enumerate(zoid.weapons)
    ]
    check_distinct(reader, zoid.modifications, (*place, "modifications"), ("id",))
    modifications = [
        checked_modification(reader, zoid, own, (*place, "modifications", index))
        for index, own in enumerate(zoid.modifications)
    ]
    pieces_with_ids: list[Any] = [*zoid.parts, *weapons, *modifications]
    taken = {piece.id for piece in pieces_with_ids}
    zoid = replace(
        zoid,
        plan=spellings("plan", BODY_PLANS).get(squash(zoid.plan), zoid.plan),
        traits=tuple(dict.fromkeys(zoid.traits)),
        parts=with_ids(zoid.parts, taken),
        weapons=with_ids(weapons, taken),
        modifications=with_ids(modifications, taken),
    )
    return replace(zoid, condition=_checked_condition(reader, zoid, (*place, "condition")))


def _check_parts(reader: Reader, zoid: Zoid, place: Place) -> None:
    if not zoid.parts_of(PartKind.BODY):
        reader.fail((*place, "parts"), "no_body")
    elif len(zoid.parts_of(PartKind.BODY)) > 1:
        reader.warn((*place, "parts"), "several_bodies")
    if Trait.FLYING in zoid.traits and not zoid.parts_of(PartKind.WING):
        reader.warn((*place, "traits"), "no_wings")


def check_distinct(
    reader: Reader, pieces: Sequence[Any], place: Place, keys: Sequence[str] = ("name", "id")
) -> None:
    for key in keys:
        seen = set()
        for index, piece in enumerate(pieces):
            value = getattr(piece, key)
            if value and value in seen:
                reader.fail((*place, index, key), "repeated", value=value)
            seen.add(value)


def _checked_weapon(reader: Reader, zoid: Zoid, weapon: Weapon, place: Place) -> Weapon:
    names = {squash(part.name): part.name for part in zoid.parts if part.name}
    part = zoid.find_part(weapon.part) if weapon.part else None
    bodies = zoid.parts_of(PartKind.BODY)
    if part:
        mount = part.name
    elif not weapon.part:
        mount = bodies[0].name if bodies else ""
    elif (mount := names.get(squash(weapon.part), "")) == "":
        reader.unknown((*place, "part"), "unknown_part", weapon.part, names)
    if not weapon.arcs:
        reader.warn((*place, "arcs"), "no_arcs")
    if weapon.range is not None and weapon.min_range > weapon.range:
        reader.warn((*place, "min_range"), "min_beyond_range")
    arcs, tags = tuple(dict.fromkeys(weapon.arcs)), tuple(dict.fromkeys(weapon.tags))
    return replace(weapon, part=mount, arcs=arcs, tags=tags)


def with_ids(pieces: Sequence[Named], taken: set[str]) -> tuple[Named, ...]:
    """Give an id, made from the name, to each piece that has none. It survives renaming."""
    identified = []
    for piece in pieces:
        piece_id = piece.id or unused(slug(piece.name, type(piece).__name__.lower()), taken)
        taken.add(piece_id)
        identified.append(replace(piece, id=piece_id))
    return tuple(identified)


def _checked_condition(reader: Reader, zoid: Zoid, place: Place) -> Condition:
    def by_id(key: str, entries: Mapping[str, Any], known: dict[str, str], blank: Any) -> Any:
        found = {}
        for name, entry in entries.items():
            if (known_id := known.get(name) or known.get(fold(name))) is None:
                reader.unknown((*place, key), "unknown_key", name, known)
            elif entry != blank:
                found[known_id] = entry
        return found

    def ids(pieces: Sequence[Part | Weapon | Modification]) -> dict[str, str]:
        return {fold(p.name): p.id for p in pieces} | {p.id: p.id for p in pieces}

    condition, stats = zoid.condition, spellings("field", STATS) | {stat: stat for stat in STATS}
    return Condition(
        by_id("parts", condition.parts, ids(zoid.parts), PartDamage()),
        by_id("weapons", condition.weapons, ids(zoid.weapons), WeaponWear()),
        by_id("losses", condition.losses, stats, 0),
        by_id("modifications", condition.modifications, ids(zoid.modifications), EquipmentWear()),
    )
