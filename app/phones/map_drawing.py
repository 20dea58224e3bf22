"""The map on a phone: the terrain as a picture that seldom changes, and where to draw the rest."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau
from typing import Any
from zlib import crc32

from markupsafe import Markup

from rules.zoids.map.board import Board
from rules.zoids.map.hexes import DIRECTIONS, step, turned
from sheets.exports.html import fill
from sheets.exports.map_picture import CORNERS, centre, size_of, terrain_values
from sheets.play.phones.in_battle import BattlePage
from sheets.play.view import Place, Position, UnitView

_RING, _SHRUNK = 13, 0.75


@lru_cache(maxsize=2)
def terrain_picture(board: Board) -> str:
    return fill("terrain.svg", {**terrain_values(board), "units": ()})


@dataclass(frozen=True)
class Marker:
    unit: UnitView
    position: Position
    x: int
    y: int
    scale: float


def _pieces(units: tuple[UnitView, ...]) -> list[Marker]:
    """The units' markers. Those in one hex shrink into a ring, so that each can be tapped."""
    placed = [(u, u.position) for u in sorted(units, key=lambda unit: unit.active) if u.position]
    crowd, drawn, pieces = Counter(position.at for _, position in placed), Counter[Place](), []
    for unit, position in placed:
        (x, y), count = centre(position.at), crowd[position.at]
        if count > 1:
            angle = tau * drawn[position.at] / count
            x, y = x - round(_RING * cos(angle)), y - round(_RING * sin(angle))
        drawn[position.at] += 1
        pieces.append(Marker(unit, position, x, y, 1 if count == 1 else _SHRUNK))
    return pieces


@lru_cache(maxsize=4096)
def _tinted(place: Place, look: str, sign: str, *, moves_there: bool = False) -> Markup:
    """A flyer's reach is hundreds of hexes, which is too slow for a loop in the template."""
    command = "hex:{},{}".format(*place) if moves_there else ""
    values = {"at": centre(place), "look": look, "sign": sign, "do": command}
    return Markup(fill("phone/hex.html", values).strip())


def _focus(page: BattlePage) -> tuple[int, ...]:
    """The left, top, right and bottom of what must be in view."""
    view, marks = page.view, page.panel.marks
    units = [*(page.own[:1] or view.units), view.unit(marks.target)]
    if page.own and not marks.target and view.question and view.outcomes:
        units += map(view.unit, view.outcomes[0].units)
    places = [marks.ghost] if marks.ghost else [u.position for u in units if u]
    xs, ys = zip(*([centre(it.at) for it in places if it] or [(0, 0)]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def drawing(page: BattlePage) -> dict[str, Any] | None:
    if (board := page.view.standing.board) is None:
        return None
    marks, own = page.panel.marks, page.own[0].position if page.own else None
    front = marks.ghost or own
    around = {arc: step(front.at, turned(front.facing, arc - 1)) for arc in DIRECTIONS if front}
    reach = marks.reach or dict(page.view.reach if not page.own else ())
    return {
        "size": size_of(board),
        "version": crc32(repr(board.rows).encode()),
        "corners": CORNERS,
        "centre": centre,
        "marks": marks,
        "reach": reach,
        "reach_hexes": Markup().join(
            _tinted(
                place,
                "checked" if check else "free",
                "G" if check else "",
                moves_there=bool(page.own),
            )
            for place, check in reach.items()
        ),
        "band_hexes": Markup().join(
            _tinted(place, f"band{grade}", sign) for place, (sign, grade) in marks.bands.items()
        ),
        "front": front,
        "arcs": {}
        if marks.bands or marks.ghost
        else {arc: at for arc, at in around.items() if at in board},
        "pieces": _pieces(page.view.units),
        "focus": _focus(page),
        "turns": {way: step(marks.ghost.at, way) for way in DIRECTIONS if way != marks.ghost.facing}
        if marks.ghost
        else {},
    }
