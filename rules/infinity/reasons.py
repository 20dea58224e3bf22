"""Why a step is malformed or refused."""

from enum import StrEnum, auto


class Why(StrEnum):
    # Malformed
    UNKNOWN_UNIT = auto()
    NO_UNITS = auto()
    LACKS_VALUE = auto()
    UNKNOWN_WEAPON = auto()
    UNKNOWN_ROLL = auto()
    UNKNOWN_AMMO = auto()
    UNKNOWN_SKILL = auto()
    NEEDS_A_SKILL = auto()
    TARGET_AND_TARGETS = auto()
    UNIT_EXISTS = auto()
    NO_TARGET = auto()
    SELF_TARGET = auto()
    # Contact
    NOT_AN_ENEMY = auto()
    NOT_IN_ACTION = auto()
    NO_ROOM = auto()
    NOT_IN_CONTACT = auto()
    ENGAGED = auto()
    IMMOBILIZED = auto()
    # Declarations
    NOT_A_MELEE_WEAPON = auto()
    NEEDS_BS_WEAPON = auto()
    NOT_ITS_AMMO = auto()
    LEVEL_TOO_HIGH = auto()
    LACKS_SKILL = auto()
    ONLY_WITH_CC = auto()
    ASSAULT_AND_BERSERK = auto()
    NOT_AN_ARO = auto()
    ARO_AT_ANOTHER = auto()
    WRONG_SPLIT = auto()
    ONE_ON_EACH = auto()
    ONE_TARGET_ONLY = auto()
    NOT_UNCONSCIOUS = auto()
    ONLY_A_DODGE_LEAVES = auto()
