"""The three-way merge of sheets, by which all copies of a character come together.

What one side changed is taken. What both changed differently is a conflict, for `settle`.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from sheets.cells import ITEM_TABLES, Cells, cells_of, sheet_from
from sheets.ids import item_id, subject_of
from sheets.kinds import Sheet

Path = tuple[Any, ...]
_Place = tuple[int, str, str]
"""The number of a sheet, one of its tables, and a row's id."""


class Missing(Enum):
    ABSENT = auto()
    """No such row or key; in a condition, no such damage."""
    UNKNOWN = auto()
    """There is no base to tell."""


ABSENT, UNKNOWN = Missing


class Copies(NamedTuple):
    """One sheet three times. With no base, every difference is a conflict."""

    base: Sheet | None
    mine: Sheet
    theirs: Sheet


@dataclass(frozen=True)
class Conflict:
    copies: Copies
    path: Path
    """Into the sheet's `cells_of`."""
    mine: Any
    theirs: Any

    @property
    def key(self) -> str:
        return repr((self.copies.mine.id, self.path))


Settle = Callable[[Conflict], bool | None]
"""Whether to take their value. With None, the base's stays."""


def keep_mine(_: Conflict) -> bool:
    return False


def take_theirs(_: Conflict) -> bool:
    return True


class Merged(NamedTuple):
    sheets: list[Sheet]
    conflicts: list[Conflict]


def merge(base: Sheet | None, mine: Sheet, theirs: Sheet, settle: Settle = keep_mine) -> Sheet:
    return merge_all([Copies(base, mine, theirs)], settle).sheets[0]


def merge_all(sheets: Sequence[Copies], settle: Settle = keep_mine) -> Merged:
    """Merged together, an item and the ledger rows that paid for it share one fate."""
    merger = _Merger(sheets, settle)
    merger.settle_items()
    return Merged([merger.sheet(number) for number in range(len(sheets))], merger.conflicts)


class _Merger:
    def __init__(self, sheets: Sequence[Copies], settle: Settle) -> None:
        self._sheets, self._settle = sheets, settle
        self._mine = [cells_of(copies.mine) for copies in sheets]
        self._theirs = [cells_of(copies.theirs) for copies in sheets]
        self._base: list[Any] = [cells_of(c.base) if c.base else UNKNOWN for c in sheets]
        self.conflicts: list[Conflict] = []

    def _takes_theirs(self, number: int, path: Path, mine: Any, theirs: Any) -> bool | None:
        self.conflicts.append(conflict := Conflict(self._sheets[number], path, mine, theirs))
        return self._settle(conflict)

    def _places_by_item(self) -> dict[str, set[_Place]]:
        """Every row that has to do with an item: itself, what is fitted to it, and payments."""
        places, fittings = defaultdict[str, set[_Place]](set), set[tuple[str, str]]()
        for side in (self._base, self._mine, self._theirs):
            for number, table, key, row in _rows(side, (*ITEM_TABLES, "ledger")):
                zoid_id = self._sheets[number].mine.id
                item = subject_of(key) if table == "ledger" else item_id(zoid_id, key)
                places[item].add((number, table, key))
                if row.get("weapon"):
                    fittings.add((item_id(zoid_id, row["weapon"]), item))
        for weapon, fitting in fittings:
            places[weapon] |= places[fitting]
        return places

    def settle_items(self) -> None:
        """One side gave an item up, and the other did something else with it: one must yield."""
        sides = self._mine, self._theirs
        gone = [
            (number, table, key)
            for number, table, key, _ in _rows(self._base, ITEM_TABLES)
            if any(key not in side[number][table] for side in sides)
        ]
        places = self._places_by_item() if gone else {}
        for number, table, key in gone:
            own = [
                (at, its_table, its_key)
                for at, its_table, its_key in places[item_id(self._sheets[number].mine.id, key)]
                if self._base[at] is not UNKNOWN
                # A copy of a zoid has the same ids, on items of its own.
                and (at == number or its_table == "ledger" or key not in self._base[at][table])
            ]
            base, mine, theirs = (_state(side, own) for side in (self._base, *sides))
            if base != mine != theirs != base:
                at, table, key = self._telling((number, table, key), own)
                rows = (side[at][table].get(key, ABSENT) for side in sides)
                loser, winner = sides[:: 1 if self._takes_theirs(at, (table, key), *rows) else -1]
                for place in sorted(own):
                    self._overrule(loser, winner, place)

    def _telling(self, item: _Place, others: Sequence[_Place]) -> _Place:
        """The row to ask about. If both gave the item up, it is one that only one of them has."""
        in_order = [item, *sorted(others, key=lambda place: (place[1] == "ledger", place))]
        rows = zip(
            in_order, _state(self._mine, in_order), _state(self._theirs, in_order), strict=True
        )
        return next((place for place, mine, theirs in rows if mine != theirs), item)

    def _overrule(self, loser: list[Cells], winner: list[Cells], place: _Place) -> None:
        number, table, key = place
        rows, wanted = loser[number][table], winner[number][table]
        if key not in wanted:
            rows.pop(key, None)
        elif key not in rows or key not in self._base[number][table]:
            rows[key] = wanted[key]

    def sheet(self, number: int) -> Sheet:
        base, mine, theirs = self._base[number], self._mine[number], self._theirs[number]
        copies = self._sheets[number]
        designs: list[Any] = [_without_condition(own) for own in (base, mine, theirs)]
        merged = self._mapping(number, (), *designs)

        def wear(side: Any, sheet: Sheet | None) -> Any:
            """A piece that is gone has no wear, and to remove a piece is not to repair it."""
            if side is UNKNOWN:
                return side
            own = cells_of(sheet) if sheet else side
            earlier = {} if base is UNKNOWN else base["condition"]
            lost = {at: v for at, v in earlier.items() if not _has_its_piece(own, at)}
            return {
                at: v for at, v in (lost | side["condition"]).items() if _has_its_piece(merged, at)
            }

        conditions = map(wear, (base, mine, theirs), (None, *copies[1:]))
        condition = self._mapping(number, ("condition",), *conditions)
        return sheet_from({**merged, "condition": condition}, copies.mine, copies.theirs)

    def _mapping(self, number: int, path: Path, base: Any, mine: Cells, theirs: Cells) -> Cells:
        known = base if isinstance(base, dict) else {}
        merged = {
            key: self._value(
                number,
                (*path, key),
                base if base is UNKNOWN else known.get(key, ABSENT),
                mine.get(key, ABSENT),
                theirs.get(key, ABSENT),
            )
            for key in mine | theirs
        }
        kept = {key: value for key, value in merged.items() if value is not ABSENT}
        return {key: kept[key] for key in _in_order(kept, known, mine, theirs)}

    def _value(self, number: int, path: Path, base: Any, mine: Any, theirs: Any) -> Any:
        are_mappings = isinstance(mine, dict) and isinstance(theirs, dict)
        # Mappings are equal in any order, and the order of a table's rows is a change too.
        if are_mappings and (len(path) == 1 or mine != theirs):
            return self._mapping(number, path, base, mine, theirs)
        if theirs in (mine, base):
            return mine
        if mine == base:
            return theirs
        if path == ("gear",) and isinstance(base, list):
            return list(self._mapping(number, path, *map(_numbered, (base, mine, theirs))).values())
        if (
            takes := self._takes_theirs(number, path, mine, theirs)
        ) is None and base is not UNKNOWN:
            return base
        return theirs if takes else mine


def _rows(side: Sequence[Any], tables: Sequence[str]) -> Iterator[tuple[int, str, str, Cells]]:
    for number, cells in enumerate(side):
        for table in () if cells is UNKNOWN else tables:
            yield from ((number, table, key, row) for key, row in cells.get(table, {}).items())


def _state(side: Sequence[Cells], places: Sequence[_Place]) -> list[Any]:
    """A ledger row counts only by being there, so that it can be retitled freely."""
    return [
        key in side[number][table] if table == "ledger" else side[number][table].get(key)
        for number, table, key in places
    ]


def _without_condition(cells: Any) -> Any:
    return cells if cells is UNKNOWN else {k: v for k, v in cells.items() if k != "condition"}


def _has_its_piece(cells: Cells, wear: Path) -> bool:
    return len(wear) < 3 or wear[1] in cells[wear[0]]


def _numbered(items: Sequence[str]) -> Cells:
    seen, found = Counter[str](), {}
    for item in items:
        found[item, seen[item]] = item
        seen[item] += 1
    return found


def _in_order(kept: Cells, base: Collection[Any], mine: Cells, theirs: Cells) -> list[Any]:
    """The same whichever side is which. New rows follow what they followed, by date."""
    shared = {key for key in kept if key in base and key in mine and key in theirs}
    before, *orders = ([key for key in side if key in shared] for side in (base, mine, theirs))
    old = min((order for order in orders if order != before), key=repr, default=before)
    added = defaultdict[Any, tuple[list[Any], list[Any]]](lambda: ([], []))
    for which, side in enumerate((mine, theirs)):
        last = None
        for key in filter(kept.__contains__, side):
            last = key if key in shared else last
            added[last][which].extend(() if key in shared else (key,))

    def rank(key: Any) -> tuple[str, str]:
        return str(kept[key].get("date", "") if isinstance(kept[key], dict) else ""), repr(key)

    ordered = (key for last in (None, *old) for key in (last, *heapq.merge(*added[last], key=rank)))
    return [key for key in dict.fromkeys(ordered) if key is not None]
