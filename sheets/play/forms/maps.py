"""The form that picks a battle's map."""

from collections.abc import Sequence

from rules.zoids.map.board import Board
from rules.zoids.map.hexes import MAX_SIDE
from sheets.files.maps import blank_board
from sheets.forms import Asker, Item
from sheets.wording import say

USUAL_SIZE = 24, 16


def ask_size(ask: Asker, width: int, height: int) -> tuple[int, int]:
    return ask.number("width", width, 1, MAX_SIDE), ask.number("height", height, 1, MAX_SIDE)


def ask_map(ask: Asker, now: Board | None, maps: Sequence[Board]) -> Board | None:
    offered = list(dict.fromkeys(filter(None, (now, *maps))))
    items = [Item(-1, say("map.none"))]
    items += [
        Item(n, b.name or say("map.blank"), f"{b.width}x{b.height}") for n, b in enumerate(offered)
    ]
    chosen = ask.pick("map", [*items, Item(len(offered), say("map.new_blank"))], 0)
    if chosen == len(offered):
        return blank_board(*ask_size(ask, *USUAL_SIZE))
    return None if chosen < 0 else offered[chosen]
