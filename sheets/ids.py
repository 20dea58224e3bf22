"""Ids of sheets and of their rows."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from secrets import token_hex
from typing import Any, TypeVar

from rules.zoids.pilot import Ability, Belonging, LedgerEntry, Pilot

T = TypeVar("T")
Row = TypeVar("Row", Ability, Belonging, LedgerEntry)
_TABLES = ("abilities", "belongings", "ledger")
_GENERATED = re.compile(r"([0-9a-f]{12})(\.\d+)?")


def _from_digits(digits: str) -> str:
    # It begins with a letter, or a spreadsheet might turn it into a number.
    return "abcd"[int(digits[0], 16) % 4] + digits[1:12]


def new_id() -> str:
    return _from_digits(token_hex(6))


def derived_id(*facts: object) -> str:
    """The same on every computer. Stored data depends on how it is made."""
    return _from_digits(sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest())


def item_id(zoid_id: str, piece_id: str) -> str:
    """An id for a weapon or modification that holds on any zoid, as "fang" would not."""
    return piece_id if _GENERATED.fullmatch(piece_id) else derived_id(zoid_id, piece_id)


def subject_of(row_id: str) -> str:
    """The ledger rows about item X, such as its purchase and its sale, are X, X.2, X.3..."""
    found = _GENERATED.fullmatch(row_id)
    return found[1] if found else ""


def content_ids(rows: Sequence[Row]) -> list[str]:
    """For each row, an id made of its content and of how many equal rows are above it."""
    seen, ids = Counter[Row](), []
    for row in rows:
        ids.append(derived_id(*(v for name, v in vars(row).items() if name != "id"), seen[row]))
        seen[row] += 1
    return ids


def _identified(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """A row that was copied along with its id needs one of its own, too."""
    given = {row.id for row in rows}
    if "" not in given and len(given) == len(rows):
        return rows
    taken, found = {""}, []
    for row, made in zip(rows, content_ids(rows), strict=True):
        own = row.id
        while own in taken or (own != row.id and own in given):
            own, made = made, derived_id(made)
        taken.add(own)
        found.append(replace(row, id=own))
    return tuple(found)


def with_row_ids(sheet: T) -> T:
    if not isinstance(sheet, Pilot) or not any(getattr(sheet, name) for name in _TABLES):
        return sheet
    tables: dict[str, Any] = {name: _identified(getattr(sheet, name)) for name in _TABLES}
    return replace(sheet, **tables)


def are_identical(one: object, other: object) -> bool:
    """Equal, and in their rows' ids too, which `==` leaves aside."""

    def ids(sheet: object) -> list[list[str]]:
        tables = (getattr(sheet, name, ()) for name in _TABLES)
        return [[row.id for row in rows] for rows in tables]

    return one == other and ids(one) == ids(other)
