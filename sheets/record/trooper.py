"""The content of a trooper's card."""

from rules.infinity.ammunition import damage_terms
from rules.infinity.trooper import ATTRIBUTES, Armament, Trooper
from rules.terms import Term, total
from sheets.record.blocks import Block, Grid, Passage, Record, Values, out_of, section_blocks
from sheets.wording import has_wording, listing, say

_HAS_LEVELS = ("martial-arts", "i-kohl")


def skill_name(skill: str) -> str:
    return say(f"cc_skill.{skill}") if has_wording(f"cc_skill.{skill}") else skill


def skills_text(trooper: Trooper) -> str:
    return listing(
        skill_name(skill) + (f" L{level}" if level > 1 or skill in _HAS_LEVELS else "")
        for skill, level in trooper.skills.items()
        if level
    )


def damage_text(trooper: Trooper, weapon: Armament) -> str:
    damage = total(damage_terms(trooper, weapon, Term("", 0)))
    return str(damage) if damage == weapon.damage else f"{damage} ({weapon.damage})"


def profile(trooper: Trooper) -> list[tuple[str, str]]:
    values = {name: str(getattr(trooper, name)) for name in ("mov", *ATTRIBUTES)}
    values["wounds"] = out_of(trooper.wounds - trooper.condition.wounds_lost, trooper.wounds)
    keys = {"wounds": "str" if trooper.structure else "w"}
    return [(say(f"profile.{keys.get(name, name)}"), value) for name, value in values.items()]


def trooper_record(trooper: Trooper) -> Record:
    words = [say("record.n3_trooper"), trooper.type]
    words += [say("record.played_by", name=trooper.player)] if trooper.player else []
    words += [say("status.dead")] if trooper.condition.dead else []
    columns = [say(f"field.{key}") for key in ("name", "kind", "burst", "damage")]
    weapons = [
        (w.name, say(f"reach.{w.kind}"), str(w.burst), damage_text(trooper, w), listing(w.ammo))
        for w in trooper.weapons
    ]
    special: dict[str, Block | None] = {
        "profile": Values(say("record.profile"), profile(trooper)),
        "skill_levels": None,
        "skills": Passage(say("record.skills"), skills_text(trooper)),
        "weapons": Grid(say("field.weapons"), [*columns, say("form.ammunition")], weapons),
    }
    blocks = list(section_blocks(trooper, special).values())
    return Record(trooper.name, listing(filter(None, words)), blocks)
