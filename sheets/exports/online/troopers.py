"""A trooper's piece. Bursts and fixed MODs come from the engine, against a foe who does nothing."""

from collections.abc import Iterator
from dataclasses import replace

from rules.infinity.ammunition import MONOFILAMENT_DAMAGE
from rules.infinity.exchange import Exchange
from rules.infinity.skills import (
    BONUSES,
    MARTIAL_ARTS,
    MASTERY,
    NEED_A_CC_ATTACK,
    Declaration,
    ShortSkill,
)
from rules.infinity.state import Entrant, begin_skirmish
from rules.infinity.trooper import BARE_HANDS, Armament, Reach, Trooper
from rules.terms import total
from sheets.exports.online.piece import Piece, detailed
from sheets.record.trooper import damage_text, skill_name, skills_text
from sheets.wording import listing, say

_SELF, _FOE = "self", "foe"
_SAVES = {
    "arm": "1B20>{damage}-{arm}",
    "ap": "1B20>{damage}-{arm}/2C",
    "da": "2B20>{damage}-{arm}",
    "exp": "3B20>{damage}-{arm}",
    "viral": "2B20>{damage}-{bts}",
    "em": "1B20>{damage}-{bts}/2C",
    "monofilament": f"1B20>{MONOFILAMENT_DAMAGE}",
}


def _command(trooper: Trooper, declared: Declaration, *, aro: bool = False) -> str:
    sides = ((_SELF, trooper), (_FOE, Trooper("")))
    battle = begin_skirmish(Entrant(id=key, team=key, trooper=sheet) for key, sheet in sides)
    both = {_SELF: replace(declared, target=_FOE), _FOE: Declaration()}
    (lane,) = Exchange(battle, _FOE if aro else _SELF, both).lanes
    attribute, *mods = lane.terms
    fixed = f"{total(mods):+}" if total(mods) else ""
    return f"{lane.dice}B20<={{{attribute.label}}}{fixed}+{{modifier}}"


def _styles(trooper: Trooper) -> Iterator[tuple[str, int]]:
    """Each close-combat skill that changes its own roll, at each level that it may choose."""
    for skill in NEED_A_CC_ATTACK:
        for level in range(1, min(trooper.level(skill), len(BONUSES[skill])) + 1):
            yield skill, level


def _add_weapon(piece: Piece, trooper: Trooper, weapon: Armament) -> None:
    skill = ShortSkill.CC_ATTACK if weapon.kind is Reach.CC else ShortSkill.BS_ATTACK
    plain = Declaration(skill=skill, weapon=weapon.id or weapon.name or None)
    name, key = weapon.name or say("online.bare_hands"), (skill.value, plain.weapon or "")
    details = say("online.hits_for", damage=damage_text(trooper, weapon)), *weapon.ammo
    piece.roll(("order", *key), _command(trooper, plain), detailed(name, details))
    if weapon.burst > 1:
        label = detailed(name, [say("online.aro"), *details])
        piece.roll(("aro", *key), _command(trooper, plain, aro=True), label)
    for style, level in _styles(trooper) if weapon.kind is Reach.CC else ():
        how = [skill_name(style) + (f" L{level}" if style == MARTIAL_ARTS else "")]
        if level == MASTERY:
            how.append(say("online.each_enemy"))
        command = _command(trooper, replace(plain, use={style: level}))
        piece.roll(("order", *key, style, str(level)), command, detailed(name, how))


def trooper_piece(trooper: Trooper) -> Piece:
    piece = Piece(trooper.name, size=2 if trooper.base > 40 else 1)
    left = trooper.wounds - trooper.condition.wounds_lost
    label = say("profile.str" if trooper.structure else "profile.w")
    piece.add("wounds", say("online.in_play"), label, left, trooper.wounds)
    piece.add_counter("modifier")
    piece.add_counter("damage")
    for name in ("cc", "bs", "ph", "wip", "arm", "bts"):
        piece.add(name, say("record.profile"), say(f"profile.{name}"), getattr(trooper, name))

    piece.heading("attacks")
    for weapon in (*trooper.weapons, BARE_HANDS):
        _add_weapon(piece, trooper, weapon)
    piece.heading("other")
    for skill in (ShortSkill.DODGE, ShortSkill.RESET, ShortSkill.HACKING):
        command = _command(trooper, Declaration(skill=skill))
        piece.roll(("order", skill.value, ""), command, say(f"short_skill.{skill}"))
    for name in ("ph", "wip"):
        piece.roll(("value", name), f"1B20<={{{name}}}+{{modifier}}", say(f"profile.{name}"))
    piece.heading("saves")
    for name, save in _SAVES.items():
        piece.roll(("save", name), save + "-{modifier}", say(f"online.save_{name}"))

    words = [say("record.n3_trooper"), trooper.type, f"{say('profile.mov')} {trooper.mov}"]
    if trooper.condition.dead:
        words.append(say("status.dead"))
    piece.notes += [
        listing(filter(None, words)),
        skills_text(trooper),
        say("online.trooper_help", modifier=piece.label("modifier"), damage=piece.label("damage")),
        trooper.notes,
    ]
    return piece
