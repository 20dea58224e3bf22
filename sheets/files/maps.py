"""Built-in maps, and reading and writing map files."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomli_w

from rules.bounds import Bounds
from rules.zoids.map.board import CLEAR, TERRAINS, Board
from rules.zoids.map.hexes import MAX_SIDE
from sheets.files.limits import FORMAT
from sheets.files.reading import INVALID, Reader, hints_of, squash
from sheets.files.sheet_reader import check_format, value_under
from sheets.files.writing import plain
from sheets.problems import InputError, Place
from sheets.text import narrow
from sheets.wording import LANGUAGES, fold, say, translations

MAP = "map"
"""The kind of a map, as a file and as a stored document."""
SHIPPED = ("ford", "ruins", "canyon")


def blank_board(width: int, height: int, name: str = "") -> Board:
    return Board((CLEAR * width,) * height, name)


@cache
def _shipped(key: str) -> Board:
    text = files("data").joinpath(f"maps/{key}.toml").read_text(encoding="utf-8")
    return board_from(tomllib.loads(text))


def shipped_map(key: str) -> Board:
    return replace(_shipped(key), name=say(f"map_name.{key}"))


def is_map(data: Any) -> bool:
    return isinstance(data, Mapping) and squash(str(value_under(data, "kind"))) == MAP


def board_from(data: Any, path: Path | None = None) -> Board:
    reader = Reader()
    board: Board = read_board(reader, data, ())
    if reader.failed:
        raise InputError(reader.problems, str(path or ""))
    return replace(board, name=board.name or (path.stem if path else ""))


def map_text(board: Board) -> str:
    return tomli_w.dumps({"kind": MAP, "format": FORMAT, "name": board.name, **plain(board)})


def read_board(reader: Reader, raw: Any, place: Place) -> Any:
    """Read a map from a built-in map's name, or a table with `rows` or `width` and `height`."""
    if isinstance(raw, str):
        names = {fold(translations(f"map_name.{k}")[c]): k for k in SHIPPED for c in LANGUAGES}
        key = (names | {key: key for key in SHIPPED}).get(fold(raw))
        return shipped_map(key) if key else reader.unknown(place, "unknown_value", raw, names)
    table = reader.keyed(("kind", "format", "width", "height", *hints_of(Board)), raw, place)
    if table is INVALID:
        return INVALID
    table.pop("kind", None)
    check_format(reader, table.pop("format", None), place)
    size = [
        reader.number(table.pop(key), (*place, key), Bounds(1, MAX_SIDE)) if key in table else None
        for key in ("width", "height")
    ]
    board = reader.record(Board, {"rows": [CLEAR] if all(size) else None, **table}, place)
    if board is INVALID or INVALID in size:
        return INVALID
    rows = tuple("".join(narrow(row).upper().split()) for row in board.rows)
    width, height = size[0] or max(map(len, rows), default=0), size[1] or len(rows)
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        return reader.fail((*place, "rows"), "map_size", most=MAX_SIDE)
    for number, row in enumerate(rows):
        if unknown := next((mark for mark in row if mark not in TERRAINS), None):
            return reader.fail((*place, "rows", number), "unknown_terrain", value=unknown)
    sized = Board(rows or (CLEAR,), board.name).resized(width, height)
    for number, start in enumerate(board.starts):
        if start not in sized:
            return reader.fail(
                (*place, "starts", number), "off_the_map", width=width, height=height
            )
    return replace(sized, starts=board.starts)
