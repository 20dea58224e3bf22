"""A map: its terrain, one character a hex."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.frozen import replace
from rules.zoids.hexes import Hex, lines_between


@dataclass(frozen=True)
class Terrain:
    cost: int = 0
    """The extra movement points for entering it."""
    impassable: bool = False
    blocks_sight: bool = False

    @property
    def is_water(self) -> bool:
        return self.impassable and not self.blocks_sight


CLEAR = "."
TERRAINS: Mapping[str, Terrain] = {
    CLEAR: Terrain(),
    "~": Terrain(impassable=True),
    "#": Terrain(impassable=True, blocks_sight=True),
    "*": Terrain(blocks_sight=True),
    **{str(cost): Terrain(cost) for cost in range(1, 10)},
    **{mark: Terrain(cost, blocks_sight=True) for cost, mark in enumerate("ABCDEFGHI", 1)},
}


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]
    name: str = ""
    starts: tuple[Hex, ...] = ()
    """Where each team sets up, in the order in which they joined."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def _terrain(self) -> dict[Hex, Terrain]:
        return {
            (column, row): TERRAINS[mark]
            for row, marks in enumerate(self.rows, 1)
            for column, mark in enumerate(marks, 1)
        }

    def __contains__(self, place: Hex) -> bool:
        return place in self._terrain

    def __getitem__(self, place: Hex) -> Terrain:
        return self._terrain[place]

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._terrain)

    def is_open(self, place: Hex) -> bool:
        return place in self and not self[place].impassable

    def at_edge(self, place: Hex) -> bool:
        return place[0] in (1, self.width) or place[1] in (1, self.height)

    def in_sight(self, start: Hex, end: Hex) -> bool:
        """Whether no hex between the two blocks sight. Along a hex side, either side will do."""
        return _in_sight(self, start, end)

    def painted(self, place: Hex, mark: str) -> "Board":
        (column, row), rows = place, list(self.rows)
        rows[row - 1] = rows[row - 1][: column - 1] + mark + rows[row - 1][column:]
        return replace(self, rows=tuple(rows))

    def resized(self, width: int, height: int) -> "Board":
        rows = tuple(
            row.ljust(width, CLEAR)[:width] for row in (*self.rows, *[""] * height)[:height]
        )
        starts = tuple((min(column, width), min(row, height)) for column, row in self.starts)
        return replace(self, rows=rows, starts=starts)


@lru_cache(maxsize=4096)
def _in_sight(board: Board, start: Hex, end: Hex) -> bool:
    return any(
        not any(place in board and board[place].blocks_sight for place in line)
        for line in lines_between(start, end)
    )
