"""Validating and normalising a trooper's sheet, and giving its weapons ids."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.infinity import ammunition, skills
from rules.infinity.trooper import DOGGED, NO_WOUND_INCAPACITATION, PH, Armament, Trooper
from sheets.files.reading import Reader, spellings, squash
from sheets.files.zoid_checks import check_distinct, with_ids
from sheets.problems import Place
from sheets.text import narrow

KNOWN_SKILLS = (*skills.BONUSES, DOGGED, NO_WOUND_INCAPACITATION)
_FROM_PH = re.compile(r"PH([+-][0-9]{1,2})?")


def skill_levels(raw: Any) -> Any:
    """Skills may be a list of names, and a skill with no levels may be `true`."""
    if isinstance(raw, list) and all(isinstance(name, str) for name in raw):
        raw = dict.fromkeys(raw, 1)
    if not isinstance(raw, Mapping):
        return raw
    known = spellings("cc_skill", KNOWN_SKILLS)
    return {
        known.get(squash(str(name)), name): int(level) if isinstance(level, bool) else level
        for name, level in raw.items()
    }


def loosened(table: dict[str, Any]) -> dict[str, Any]:
    mov = table.get("mov")
    mov = "-".join(map(str, mov)) if isinstance(mov, list) else mov
    return {**table, "mov": mov, "skills": skill_levels(table.get("skills"))}


def checked_trooper(reader: Reader, trooper: Trooper, place: Place) -> Trooper:
    check_distinct(reader, trooper.weapons, (*place, "weapons"))
    for name, level in trooper.skills.items():
        if level > len(skills.BONUSES.get(name, range(level))):
            reader.warn((*place, "skills", name), "unusual", low=1, high=len(skills.BONUSES[name]))
    weapons = [
        _checked_weapon(reader, weapon, (*place, "weapons", index))
        for index, weapon in enumerate(trooper.weapons)
    ]
    return replace(trooper, weapons=with_ids(weapons, {weapon.id for weapon in weapons}))


def _checked_weapon(reader: Reader, weapon: Armament, place: Place) -> Armament:
    damage = weapon.damage
    if isinstance(damage, str):
        damage = "".join(narrow(damage).upper().split())
        if not _FROM_PH.fullmatch(damage):
            reader.fail((*place, "damage"), "not_damage", value=weapon.damage)
            damage = PH
    ammo = []
    for text in (kind for item in weapon.ammo for kind in re.split("[,;、]", narrow(item))):
        if kinds := ammunition.spelt(text):
            ammo.append(kinds)
        elif text.strip():
            known = {squash(kind): kind for kind in ammunition.KINDS}
            reader.unknown((*place, "ammo"), "unknown_value", text, known)
    return replace(weapon, damage=damage, ammo=tuple(dict.fromkeys(ammo)) or ("N",))
