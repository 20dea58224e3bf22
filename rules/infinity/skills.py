"""The short skills that a trooper may declare, and the bonuses of close-combat skills."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.bounds import Count, Modifier
from rules.infinity.trooper import Level


class ShortSkill(StrEnum):
    CC_ATTACK = "cc-attack"
    DODGE = "dodge"
    BS_ATTACK = "bs-attack"
    RESET = "reset"
    HACKING = "hacking"
    COUP_DE_GRACE = "coup-de-grace"
    MOVE = "move"
    DOCTOR = "doctor"
    ENGINEER = "engineer"
    SPECIAL = "special"
    IDLE = "idle"


ATTACKS = (ShortSkill.CC_ATTACK, ShortSkill.BS_ATTACK)
TARGETED = (*ATTACKS, ShortSkill.HACKING, ShortSkill.COUP_DE_GRACE)
WHILE_ENGAGED = (
    *(ShortSkill.CC_ATTACK, ShortSkill.DODGE, ShortSkill.RESET),
    *(ShortSkill.COUP_DE_GRACE, ShortSkill.IDLE),
)
NEVER_AN_ARO = (ShortSkill.MOVE, ShortSkill.DOCTOR, ShortSkill.ENGINEER)

MARTIAL_ARTS, BERSERK, ASSAULT = "martial-arts", "berserk", "assault"
I_KOHL, NATURAL_BORN_WARRIOR = "i-kohl", "natural-born-warrior"
CANCELLED_BY_A_WARRIOR = (MARTIAL_ARTS, BERSERK, I_KOHL)
NEED_A_CC_ATTACK = (MARTIAL_ARTS, BERSERK, ASSAULT)
MASTERY = 5
"""The level of martial arts at which the Burst depends on the enemies faced."""


@dataclass(frozen=True)
class Bonus:
    attack: int = 0
    opponent: int = 0
    damage: int = 0
    burst: int = 0


BONUSES: dict[str, tuple[Bonus, ...]] = {
    MARTIAL_ARTS: (
        Bonus(opponent=-3, damage=1),
        Bonus(damage=3),
        Bonus(attack=3, opponent=-3),
        Bonus(burst=1),
        Bonus(opponent=-6),
    ),
    BERSERK: (Bonus(attack=6),),
    ASSAULT: (Bonus(attack=-3),),
    I_KOHL: (Bonus(opponent=-3), Bonus(opponent=-6), Bonus(opponent=-9)),
    NATURAL_BORN_WARRIOR: (Bonus(),),
}
"""Each skill's bonuses, from level 1 up."""


def bonus(skill: str, level: int) -> Bonus:
    levels = BONUSES[skill]
    return levels[min(level, len(levels)) - 1]


@dataclass(frozen=True, kw_only=True)
class Declaration:
    skill: ShortSkill = ShortSkill.IDLE
    weapon: str | None = None
    """Left out, a CC Attack is made with bare hands."""
    ammo: str | None = None
    use: Mapping[str, Level] = field(default_factory=dict)
    mod: Modifier = 0
    target: str | None = None
    targets: Mapping[str, Count] = field(default_factory=dict)
    """How many dice of the Burst go to each target."""
    leave: bool = False
