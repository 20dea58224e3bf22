"""Checking the short skills declared in an order: their faults and their refusals."""

from collections.abc import Iterator

from rules.engine import Reason, because
from rules.infinity import skills
from rules.infinity.ammunition import spelt
from rules.infinity.exchange import Exchange
from rules.infinity.reasons import Why
from rules.infinity.skills import ATTACKS, ShortSkill
from rules.infinity.state import Health, Skirmish
from rules.infinity.trooper import Reach
from rules.terms import total

_WHILE_IMMOBILIZED = (ShortSkill.DODGE, ShortSkill.RESET, ShortSkill.IDLE)


def declaration_faults(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    declared, trooper = exchange.declared[unit_id], exchange.battle.units[unit_id].trooper
    if declared.weapon is not None and not trooper.find_weapon(declared.weapon):
        yield because(Why.UNKNOWN_WEAPON, unit=unit_id, name=declared.weapon)
    if declared.ammo is not None and spelt(declared.ammo) is None:
        yield because(Why.UNKNOWN_AMMO, name=declared.ammo)
    for skill in declared.use:
        if skill not in skills.BONUSES and skill not in trooper.skills:
            yield because(Why.UNKNOWN_SKILL, name=skill)
    if declared.target and declared.targets and declared.target not in declared.targets:
        yield because(Why.TARGET_AND_TARGETS)
    if unit_id in exchange.named_targets(unit_id):
        yield because(Why.SELF_TARGET, unit=unit_id)


def declaration_refusals(before: Skirmish, exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    """`before` is the fight before the active trooper's move."""
    unit, declared = exchange.battle.units[unit_id], exchange.declared[unit_id]
    skill, moved = declared.skill, unit.contacts != before.units[unit_id].contacts
    if not unit.active:
        yield because(Why.NOT_IN_ACTION, unit=unit_id)
    if unit.immobilized and skill not in _WHILE_IMMOBILIZED:
        yield because(Why.IMMOBILIZED, unit=unit_id)
    is_active = unit_id == exchange.active
    if before.is_engaged(unit_id) and skill not in skills.WHILE_ENGAGED:
        yield because(Why.ENGAGED, unit=unit_id)
    if is_active and moved and unit.contacts and skill in (ShortSkill.DOCTOR, ShortSkill.ENGINEER):
        yield because(Why.ENGAGED, unit=unit_id)
    if declared.leave and skill is not ShortSkill.DODGE:
        yield because(Why.ONLY_A_DODGE_LEAVES)
    if not is_active:
        yield from _aro_refusals(exchange, unit_id)
    yield from _target_refusals(exchange, unit_id)
    yield from _skill_refusals(exchange, unit_id)
    if skill in ATTACKS:
        yield from _weapon_refusals(exchange, unit_id)
    if skill in skills.TARGETED and exchange.targets(unit_id):
        yield from _split_refusals(exchange, unit_id)


def _aro_refusals(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    units, declared = exchange.battle.units, exchange.declared[unit_id]
    if units[unit_id].team == units[exchange.active].team:
        yield because(Why.NOT_AN_ENEMY, target=unit_id)
    if declared.skill in skills.NEVER_AN_ARO or declared.use.get(skills.ASSAULT):
        yield because(Why.NOT_AN_ARO, unit=unit_id)
    if set(exchange.targets(unit_id)) - {exchange.active}:
        yield because(Why.ARO_AT_ANOTHER, unit=unit_id, target=exchange.active)


def _target_refusals(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    unit, skill = exchange.battle.units[unit_id], exchange.declared[unit_id].skill
    if skill in skills.TARGETED and not exchange.targets(unit_id):
        yield because(Why.NO_TARGET)
    for target in (exchange.battle.units[target] for target in exchange.targets(unit_id)):
        if target.team == unit.team:
            yield because(Why.NOT_AN_ENEMY, target=target.id)
        elif target.gone:
            yield because(Why.NOT_IN_ACTION, unit=target.id)
        elif skill in (ShortSkill.CC_ATTACK, ShortSkill.COUP_DE_GRACE):
            if target.id not in unit.contacts:
                yield because(Why.NOT_IN_CONTACT, unit=unit_id, target=target.id)
            if skill is ShortSkill.COUP_DE_GRACE and target.health is not Health.UNCONSCIOUS:
                yield because(Why.NOT_UNCONSCIOUS, target=target.id)


def _skill_refusals(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    trooper, declared = exchange.battle.units[unit_id].trooper, exchange.declared[unit_id]
    used = {skill: level for skill, level in declared.use.items() if level}
    for skill, level in used.items():
        if level > (own := trooper.level(skill)):
            yield because(
                Why.LEVEL_TOO_HIGH if own else Why.LACKS_SKILL,
                unit=unit_id,
                cc_skill=skill,
                level=own,
            )
        if skill in skills.NEED_A_CC_ATTACK and declared.skill is not ShortSkill.CC_ATTACK:
            yield because(Why.ONLY_WITH_CC, cc_skill=skill)
    if {skills.ASSAULT, skills.BERSERK} <= set(used):
        yield because(Why.ASSAULT_AND_BERSERK)


def _weapon_refusals(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    weapon, skill = exchange.weapon(unit_id), exchange.declared[unit_id].skill
    if skill is ShortSkill.CC_ATTACK and weapon.kind is not Reach.CC:
        yield because(Why.NOT_A_MELEE_WEAPON, weapon=weapon.name)
    if skill is ShortSkill.BS_ATTACK and weapon.kind is not Reach.BS:
        yield because(Why.NEEDS_BS_WEAPON)
    ammo = exchange.ammo(unit_id)
    if set(ammo.split("+")) not in [set(own.split("+")) for own in weapon.ammo]:
        yield because(Why.NOT_ITS_AMMO, name=ammo, choices=", ".join(weapon.ammo))


def _split_refusals(exchange: Exchange, unit_id: str) -> Iterator[Reason]:
    split, burst = exchange.split(unit_id), total(exchange.burst(unit_id))
    if exchange.declared[unit_id].skill not in ATTACKS and len(split) > 1:
        yield because(Why.ONE_TARGET_ONLY)
    elif sum(split.values()) != burst:
        yield because(Why.WRONG_SPLIT, unit=unit_id, burst=burst, given=sum(split.values()))
    spared = any(not split.get(enemy.id) for enemy in exchange.battle.touching(unit_id))
    if spared and unit_id == exchange.active and exchange.is_master(unit_id):
        yield because(Why.ONE_ON_EACH)
