"""A map: its terrain, one character a hex."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.frozen import Remembering, replace
from rules.zoids.map.hexes import Hex, lines_between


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
_OFF_THE_MAP = Terrain(impassable=True)


@dataclass(frozen=True)
class Board(Remembering):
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

    @property
    def terrain(self) -> Mapping[Hex, Terrain]:
        try:
            known: Mapping[Hex, Terrain] = self._memo
        except AttributeError:
            rows = enumerate(self.rows, 1)
            known = self._remember(
                {(x, y): TERRAINS[mark] for y, marks in rows for x, mark in enumerate(marks, 1)}
            )
        return known

    def __contains__(self, place: Hex) -> bool:
        return place in self.terrain

    def __getitem__(self, place: Hex) -> Terrain:
        return self.terrain[place]

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.terrain)

    def is_open(self, place: Hex) -> bool:
        return not self.terrain.get(place, _OFF_THE_MAP).impassable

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
    terrain = board.terrain
    return any(
        not any(terrain.get(place, _OFF_THE_MAP).blocks_sight for place in line)
        for line in lines_between(start, end)
    )
