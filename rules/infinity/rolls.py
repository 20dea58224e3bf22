"""A d20 against an attribute, by itself or Face to Face."""

from rules.terms import Term, Terms, listed, total

MAX_MODS = 12
FAILED = 0
CRITICAL = 21
"""The rank of a critical: above every ordinary success, and equal to any other critical."""
FACES = range(1, 21)


def modified(attribute: Term, *mods: Term) -> Terms:
    summed = total(mods)
    kept = max(-MAX_MODS, min(MAX_MODS, summed))
    return listed(attribute, *mods, Term("mods_limit", kept - summed))


def value(die: int, target: int) -> int:
    """The value of a die. A target above 20 adds its excess to the die."""
    return die + max(0, target - 20)


def rank(die: int, target: int) -> int:
    if die > target:
        return FAILED
    return CRITICAL if value(die, target) >= min(target, 20) else value(die, target)


def stands(own: int, enemys_best: int) -> bool:
    """Whether a rank beats the enemy's best in a Face to Face roll."""
    return own > enemys_best
