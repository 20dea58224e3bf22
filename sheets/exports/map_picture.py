"""A map as a picture: its geometry and terrain in SVG, and the whole of it in plain text."""

from collections.abc import Mapping

from rules.zoids.map.board import Board, Terrain

RADIUS, HALF_HEIGHT = 24, 21
CORNERS = "M-24,0 -12,-21 12,-21 24,0 12,21 -12,21z"


def text_map(board: Board, labels: Mapping[tuple[int, int], str]) -> str:
    """Every second column stands half a row lower, as on the hex sheet."""
    return "\n".join(
        "".join(
            labels.get((column, row), board.rows[row - 1][column - 1]).ljust(2)
            if column % 2 == odd
            else "  "
            for column in range(1, board.width + 1)
        ).rstrip()
        for row in range(1, board.height + 1)
        for odd in (1, 0)
    )


def centre(place: tuple[int, ...]) -> tuple[int, int]:
    column, row = place
    return RADIUS * (3 * column - 1) // 2, HALF_HEIGHT * (2 * row - column % 2)


def size_of(board: Board) -> tuple[int, int]:
    return RADIUS * (3 * board.width + 1) // 2, HALF_HEIGHT * (2 * board.height + 1)


def _look(terrain: Terrain) -> tuple[str, str]:
    """A translucent colour that suits both light and dark pages, and the terrain's symbol."""
    cost = f"+{terrain.cost}" if terrain.cost else ""
    if terrain.impassable:
        return ("#3b8fd966", "≈") if terrain.is_water else ("#6b7480cc", "✕")
    if terrain.blocks_sight:
        return "#3d9a5066", f"♣{cost}"
    return ("#c08a3050", cost) if cost else ("none", "")


def terrain_values(board: Board) -> dict[str, object]:
    """For the template `terrain.svg`."""
    hexes = [(place, *centre(place), *_look(board[place])) for place in board]
    return {"size": size_of(board), "hexes": hexes, "corners": CORNERS}
