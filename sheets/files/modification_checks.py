"""Reading a modification, and checking it against the zoid that it is on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.zoids.modification import (
    CAPACITY,
    G_TOLERANCE,
    PART_NUMBERS,
    WEAPON_CHANGES,
    Modification,
)
from rules.zoids.zoid import STATS, Part, Weapon, Zoid
from sheets.files.reading import INVALID, Reader, hints_of, spellings, squash
from sheets.problems import Place
from sheets.text import named_numbers

CHANGEABLE = (*STATS, *PART_NUMBERS, G_TOLERANCE, CAPACITY, *WEAPON_CHANGES)


def read_modification(reader: Reader, raw: Any, place: Place) -> Any:
    """Its changes may be one text, as in "Sensors +1, Mobility -1"."""
    table = reader.keyed(hints_of(Modification), raw, place)
    if table is INVALID:
        return Modification("")  # A placeholder, so that later problems keep their numbers.
    if isinstance(changes := table.get("changes"), str):
        table["changes"] = named_numbers(changes)
    modification = reader.record(Modification, table, place)
    known, changes, place = spellings("field", CHANGEABLE), {}, (*place, "changes")
    for word, amount in modification.changes.items():
        if (key := known.get(squash(word))) is None:
            reader.unknown(place, "unknown_key", word, known)
        elif key in changes:
            reader.fail(place, "repeated_key", value=key)
        elif isinstance(amount, float) and key != "weight":
            reader.fail((*place, key), "not_a_number", value=amount)
        else:
            changes[key] = amount
    return replace(modification, changes=changes)


def _named(reader: Reader, word: str, pieces: Sequence[Part | Weapon], place: Place) -> str:
    exact = {p.id: p.name for p in pieces} | {p.name: p.name for p in pieces}
    loose = {squash(piece.name): piece.name for piece in pieces}
    name = word and (exact.get(word) or loose.get(squash(word), ""))
    if word and not name:
        reader.unknown(place, f"unknown_{place[-1]}", word, loose)
    return name


def checked_modification(
    reader: Reader, zoid: Zoid, own: Modification, place: Place
) -> Modification:
    if not own.weapon and (number := next((k for k in own.changes if k in WEAPON_CHANGES), None)):
        reader.fail((*place, "weapon"), "needs_a_weapon", value=number)
    own = replace(
        own,
        part=_named(reader, own.part, zoid.parts, (*place, "part")),
        weapon=_named(reader, own.weapon, zoid.weapons, (*place, "weapon")),
    )
    weapon = zoid.find_weapon(own.weapon) if own.weapon else None
    for number in ("range", "ammo"):
        if weapon and number in own.changes and getattr(weapon, number) is None:
            reader.warn((*place, "changes", number), "changes_nothing", value=weapon.name)
    return own
