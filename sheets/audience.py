"""Which parts of a sheet are public. Everything shown outside the editor is built from `shared`.

`sheets.battles.public` does the same for a battle.
"""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from rules.infinity import trooper
from rules.zoids.modification import EquipmentWear, Modification
from rules.zoids.pilot import (
    ATTRIBUTES,
    TARGETS,
    Ability,
    Belonging,
    LedgerEntry,
    Pilot,
    PilotCondition,
)
from rules.zoids.zoid import STATS, Condition, Part, PartDamage, Weapon, WeaponWear, Zoid
from sheets.kinds import Sheet
from sheets.wording import fold

T = TypeVar("T")
AnySheet = TypeVar("AnySheet", bound=Sheet)

_EVERY_SHEET = "name id notes extra condition"
SHARED_FIELDS = {
    cls: frozenset(names.split())
    for cls, names in {
        Pilot: f"{_EVERY_SHEET} {' '.join((*ATTRIBUTES, *TARGETS))}"
        " player skills gear level points profile abilities ledger belongings picture",
        Belonging: "name price weight notes id",
        PilotCondition: "spirit_spent fate",
        Ability: "name level cost notes id",
        LedgerEntry: "date title gm experience money notes id",
        Zoid: f"{_EVERY_SHEET} {' '.join(STATS)}"
        " size traits pilot pilot_id parts weapons plan level experience modifications picture"
        " ground_acceleration ground_top_speed",
        Part: "name kind side armor core id own_kind",
        Weapon: "name kind part accuracy power arcs weight cost range min_range ammo tags id"
        " price stowed notes",
        Modification: "name kind changes part weapon points price weight active level notes id",
        Condition: "parts weapons losses modifications",
        PartDamage: "armor_lost core_lost wrecked",
        WeaponWear: "destroyed rounds_spent",
        EquipmentWear: "destroyed",
        trooper.Trooper: f"{_EVERY_SHEET} {' '.join(trooper.ATTRIBUTES)}"
        " player type mov structure skills weapons",
        trooper.Armament: "name kind burst damage ammo id",
        trooper.TrooperCondition: "wounds_lost dead",
    }.items()
}
"""A field is private until it is listed here."""
_OWN_HEADINGS = ("extra", "profile")
"""The tables with user-written headings. An entry whose heading says "secret" is private."""
_SAYS_SECRET = re.compile(
    r"(?<![a-z])(secret(?!ar)|private|confidential|hidden[ _-]?notes?"
    r"|gm(['\u2019]?s)?[ _-]?(only|eyes|notes?)|for (the )?gm)"
    r"|秘匿|秘密|極秘|機密|非公開|内緒|ひみつ|裏設定"
    r"|シークレット|プライベート|gm ?(専用|のみ|用|限定|メモ)"
)


def says_secret(heading: str) -> bool:
    return bool(_SAYS_SECRET.search(fold(heading[:200])))


def shared(value: T) -> T:
    """The value with the private fields removed from every sheet in it."""
    found: Any = value
    if isinstance(value, tuple):
        found = tuple(map(shared, value))
    elif isinstance(value, Mapping):
        found = {key: shared(item) for key, item in value.items()}
    elif is_dataclass(value):
        names = [field.name for field in fields(value)]
        kept = {
            name: shared(getattr(value, name)) for name in SHARED_FIELDS.get(type(value), names)
        }
        for name in kept.keys() & _OWN_HEADINGS if isinstance(value, Sheet) else ():
            kept[name] = {key: item for key, item in kept[name].items() if not says_secret(key)}
        found = type(value)(**kept)  # type: ignore[misc]
    result: T = value if found == value else found
    return result


def secrets_of(sheet: Sheet) -> dict[str, Any]:
    """The values that `shared` removes, by field name."""
    public, found = vars(shared(sheet)), {}
    for name, value in vars(sheet).items():
        if value != public[name]:
            is_table = name in _OWN_HEADINGS
            found[name] = (
                {k: value[k] for k in value if k not in public[name]} if is_table else value
            )
    return found


def keeping_secrets(stored: Sheet, arrived: AnySheet) -> AnySheet:
    """The imported sheet plus the stored secrets that it omits. Omitting one does not erase it."""
    own, changes = secrets_of(arrived), dict[str, Any]()
    for name, value in secrets_of(stored).items():
        if name in _OWN_HEADINGS:
            changes[name] = value | getattr(arrived, name)
        elif name not in own:
            changes[name] = value
    return replace(arrived, **changes)
