"""Numbering the units of one name, so that the log and the screen can tell them apart."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.frozen import replace

_LONGEST_STEM = 190


def distinct_names(wanted: Sequence[str], present: Iterable[str]) -> list[str]:
    """Number the copies of a name from 1, or after those already in the battle."""
    taken, copies, names = set(present), Counter(wanted), []
    for name in wanted:
        numbered = copies[name] > 1 or name in taken or f"{name} 1" in taken
        number, candidate = 1 + (name in taken), name
        while numbered and (candidate := f"{name[:_LONGEST_STEM]} {number}") in taken:
            number += 1
        taken.add(candidate)
        names.append(candidate)
    return names


def told_apart(units: Iterable[Any]) -> dict[str, Any]:
    """The units by id, with duplicate names numbered."""
    units = list(units)
    copies = Counter(unit.name for unit in units)
    twins = [unit for unit in units if copies[unit.name] > 1]
    names = distinct_names([unit.name for unit in twins], (n for n in copies if copies[n] == 1))
    renamed = {unit.id: replace(unit, name=name) for unit, name in zip(twins, names, strict=True)}
    return {unit.id: unit for unit in units} | renamed


def named_apart(unit: Any, units: Mapping[str, Any]) -> Any:
    taken = {other.name for other in units.values() if other.id != unit.id}
    return replace(unit, name=distinct_names([unit.name], taken)[0]) if unit.name in taken else unit
