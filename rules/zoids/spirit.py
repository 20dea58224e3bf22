"""The feats of spirit that are offered in the middle of an action, and declined by default."""

from collections.abc import Iterator
from enum import StrEnum, auto

from rules.engine import Reason, because
from rules.frozen import replace
from rules.questions import Choice, Fact
from rules.zoids.checks import Fight, Reaction, lack_of_spirit, spend_spirit
from rules.zoids.geometry import adjacent
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, Weapon

HIGH_SPIRIT = 8
"""The attribute that the greater feats need, whatever is left of it."""
ARMOR_PER_POINT = 2


class Feat(StrEnum):
    HARDEN = auto()
    SHRUG_OFF = auto()
    COVER = auto()
    SEIZE = auto()


def cost_of(rules: RuleSet, feat: Feat) -> int:
    return {
        Feat.HARDEN: rules.spirit_harden,
        Feat.SHRUG_OFF: rules.spirit_shrug_off,
        Feat.COVER: rules.spirit_cover,
        Feat.SEIZE: rules.spirit_seize,
    }[feat]


def great_feat_refusals(unit: Unit, points: int) -> Iterator[Reason]:
    if unit.pilot.spirit < HIGH_SPIRIT:
        yield because(Why.SPIRIT_TOO_LOW, unit=unit.id, least=HIGH_SPIRIT)
    yield from lack_of_spirit(unit, points)


def _offer(fight: Fight, unit_id: str, feat: Feat, **facts: Fact) -> int:
    """Offer a feat and return how many times it is bought. Only hardening can exceed 1."""
    unit, cost = fight.state.units[unit_id], cost_of(fight.state.rules, feat)
    able = feat is Feat.SHRUG_OFF or unit.pilot.spirit >= HIGH_SPIRIT
    if not (able and unit.acting.active and unit.spirit >= cost):
        return 0
    most = unit.spirit // cost if feat is Feat.HARDEN else 1
    facts = {"cost": cost, "left": unit.spirit, **facts}
    choice = Choice(unit_id, feat.value, tuple(range(most + 1)), 0, Reaction.FEAT, facts)
    if bought := int(fight.choose(choice)):
        spend_spirit(fight, unit_id, bought * cost)
    return bought


def endure(fight: Fight, unit_id: str, struck: Part | Weapon, damage: int) -> int | None:
    """The armor that spirit adds against this hit; None if the pilot shrugs it off."""
    if not fight.reacts:
        return 0
    unit = fight.state.units[unit_id]
    facts: dict[str, Fact] = {"part": struck.name, "damage": damage}
    harms = damage > 0 or isinstance(struck, Weapon)
    if harms and not unit.shrugged_off and _offer(fight, unit_id, Feat.SHRUG_OFF, **facts):
        fight.update(replace(fight.state.units[unit_id], shrugged_off=True), "shrugged_off")
        return None
    armored = damage > 0 and isinstance(struck, Part) and not unit.wrecked(struck)
    return ARMOR_PER_POINT * _offer(fight, unit_id, Feat.HARDEN, **facts) if armored else 0


def who_covers(fight: Fight, target_id: str, attacker_id: str) -> Unit | None:
    """The ally who takes the attack instead. With no map, one who accepts counts as adjacent."""
    target = fight.state.units[target_id].acting
    for ally in (ally.acting for ally in fight.state.allies_of(target)):
        near = adjacent(ally, target) if ally.at else ally.altitude == target.altitude
        free = near and ally.id != attacker_id and not any(barred(ally, Feat.COVER))
        if free and _offer(fight, ally.id, Feat.COVER, target=target_id):
            fight.note("covered", ally.id, target=target_id)
            return ally
    return None


def seizes(fight: Fight, unit_id: str) -> bool:
    if seized := bool(_offer(fight, unit_id, Feat.SEIZE)):
        fight.note("seized", unit_id)
    return seized
