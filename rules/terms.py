"""A target number or an amount of damage, kept as the labelled terms that add up to it."""

from collections.abc import Iterable
from dataclasses import dataclass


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


def divide(amount: int, divisor: int) -> int:
    """Integer division that rounds toward zero."""
    return amount // divisor if amount >= 0 else -(-amount // divisor)


def formula(label: str, *operands: int, divisor: int = 1) -> Term:
    return Term(label, divide(sum(operands), divisor), operands, divisor)


def listed(base: Term, *modifiers: Term) -> Terms:
    """The base term and the modifiers that are not zero."""
    return (base, *(term for term in modifiers if term.value))


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)
