"""A target number or an amount of damage, kept as the labelled terms that add up to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Changed:
    """A number that modifications have changed, with the names of those that did."""

    number: str
    stock: int | float
    now: int | float
    sources: tuple[str, ...]
    of: str = ""
    """The name of the part or the weapon, if the number is not the whole zoid's."""


@dataclass(frozen=True)
class Term:
    label: str
    value: int
    operands: tuple[int, ...] = ()
    divisor: int = 1
    text: str = ""
    """The users' own words, such as a weapon's name, shown in place of the label."""
    changed: tuple[Changed, ...] = ()


Terms = tuple[Term, ...]


@lru_cache(maxsize=4096, typed=True)
def term(label: str, value: int, text: str = "") -> Term:
    """A cached `Term`. The same few recur, and a lookup is ten times faster than building one."""
    return Term(label, value, text=text)


def divide(amount: int, divisor: int) -> int:
    """Integer division that rounds toward zero."""
    return amount // divisor if amount >= 0 else -(-amount // divisor)


@lru_cache(maxsize=4096, typed=True)
def formula(label: str, *operands: int, divisor: int = 1) -> Term:
    return Term(label, divide(sum(operands), divisor), operands, divisor)


def listed(base: Term, *modifiers: Term) -> Terms:
    """The base term and the modifiers that are not zero."""
    return (base, *[modifier for modifier in modifiers if modifier.value])


def total(terms: Iterable[Term]) -> int:
    amount = 0
    for each in terms:
        amount += each.value
    return amount
