"""Units as the items of a form."""

from collections.abc import Iterable
from typing import Any

from sheets.battles.public import map_labels
from sheets.forms import Item


def unit_items(battle: Any, units: Iterable[Any]) -> list[Item[Any]]:
    labels = map_labels(battle)
    return [Item(unit.id, unit.name, tag=labels[unit.id]) for unit in units]
