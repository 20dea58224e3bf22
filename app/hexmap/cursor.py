"""Prompts that work on the map with a cursor: the base, placing a unit, and painting."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.text import Text

from app.commands import KeyHint
from app.drawing import clickable, flowed, wrap
from app.hexmap.drawing import Counter, Picture, Tint
from app.hexmap.viewport import Gesture
from app.prompts.base import Key, Prompt
from app.theme import Palette
from rules.zoids.board import CLEAR, TERRAINS, Board, Terrain
from rules.zoids.hexes import Hex, direction, turned
from sheets.wording import listing, say

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5
_TURNS = {",": -1, "<": -1, "[": -1, ".": 1, ">": 1, "]": 1}
TURN_KEYS = KeyHint(",.", "turn")


def terrain_text(terrain: Terrain) -> str:
    words = [say("terrain.cost", cost=terrain.cost)] if terrain.cost else []
    words += [say("terrain.impassable")] * terrain.impassable
    words += [say("terrain.blocks_sight")] * terrain.blocks_sight
    return listing(words) or say("terrain.clear")


class MapPrompt(Prompt):
    def __init__(self, board: Board, cursor: Hex) -> None:
        self.board, self.cursor = board, cursor
        self.cancel: Callable[[], None] = lambda: None

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        return replace(picture, board=self.board, cursor=self.cursor)

    def go_to(self, place: Hex) -> None:
        self.cursor = place

    def confirm(self) -> None:
        self.finished = True

    def other_key(self, key: Key) -> bool:
        return False

    def press(self, key: Key) -> bool:
        if arrow := _ARROWS.get(key.name.removeprefix("shift+")):
            count = _LEAP if key.name.startswith("shift+") else 1
            column, row = (now + count * by for now, by in zip(self.cursor, arrow, strict=True))
            self.go_to((max(1, min(self.board.width, column)), max(1, min(self.board.height, row))))
        elif key.name == "escape":
            self.finished = True
            self.cancel()
        elif key.name == "enter":
            self.confirm()
        else:
            return self.other_key(key)
        return True

    def click_hex(self, gesture: Gesture, place: Hex) -> None:
        """The first click points, and a second on the same hex confirms."""
        if gesture is Gesture.CLICK and place == self.cursor:
            self.confirm()
        elif gesture is not Gesture.RIGHT_CLICK:
            self.go_to(place)

    def where(self) -> str:
        return say(
            "map.where",
            place="{},{}".format(*self.cursor),
            terrain=terrain_text(self.board[self.cursor]),
        )


class FacingPrompt(MapPrompt):
    """It leaves a unit somewhere, facing some way."""

    counter: Counter

    @property
    def facing(self) -> int:
        return self.counter.facing

    def turn_to(self, facing: int) -> None:
        self.counter = replace(self.counter, facing=facing)

    def other_key(self, key: Key) -> bool:
        if key.name == TURN_KEYS.key or key.name in _TURNS:
            self.turn_to(turned(self.facing, _TURNS.get(key.name, 1)))
            return True
        return False

    def click_hex(self, gesture: Gesture, place: Hex) -> None:
        if gesture is Gesture.RIGHT_CLICK and place != self.cursor:
            self.turn_to(direction(self.cursor, place))
        super().click_hex(gesture, place)

    def with_ghost(self, picture: Picture, ghost: Counter) -> Picture:
        others = [c for c in picture.counters.get(self.cursor, ()) if c.label != ghost.label]
        return replace(picture, counters={**picture.counters, self.cursor: [ghost, *others]})


class PlacePrompt(FacingPrompt):
    def __init__(
        self,
        board: Board,
        at: Hex,
        name: str,
        counter: Counter,
        place: Callable[[Hex, int], object],
    ) -> None:
        super().__init__(board, at)
        self._name, self.counter, self._place = name, counter, place

    @property
    def title(self) -> str:
        return say("map.placing", unit=self._name)

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        return self.with_ghost(super().decorate(picture, palette), self.counter)

    def confirm(self) -> None:
        self._place(self.cursor, self.facing)
        self.finished = True

    def hints(self) -> Sequence[KeyHint]:
        return [*super().hints(), TURN_KEYS]

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        return [Text(self.where()), *wrap(Text(say("map.pointing"), palette.muted), width)]


class PaintPrompt(MapPrompt):
    """`changed` hears of every stroke, and `done` of the result."""

    BRUSHES = (CLEAR, "1", "2", "3", "A", "*", "~", "#")

    def __init__(
        self,
        board: Board,
        cursor: Hex,
        done: Callable[[Board], object],
        changed: Callable[[Board], object] = lambda board: None,
    ) -> None:
        super().__init__(board, cursor)
        self._done, self._changed = done, changed
        self.brush, self.pen_down = "#", False
        self._earlier: list[Board] = []

    @property
    def title(self) -> str:
        return self.where()

    def change(self, board: Board) -> None:
        if board != self.board:
            self._earlier.append(self.board)
            self.board = board
            self._changed(board)

    def _stroke(self) -> None:
        self.change(self.board.painted(self.cursor, self.brush))

    def go_to(self, place: Hex) -> None:
        self.cursor = place
        if self.pen_down:
            self._stroke()

    def click_hex(self, gesture: Gesture, place: Hex) -> None:
        self.cursor = place
        self.change(
            self.board.painted(place, CLEAR if gesture is Gesture.RIGHT_CLICK else self.brush)
        )

    def click(self, what: str) -> None:
        self.brush = what if what in TERRAINS else self.brush

    def press(self, key: Key) -> bool:
        return super().press(Key("enter") if key.name == "escape" else key)

    def confirm(self) -> None:
        self._done(self.board)
        self.finished = True

    def other_key(self, key: Key) -> bool:
        mark = {"0": CLEAR, "asterisk": "*", "w": "A"}.get(key.name, key.name)
        if mark in TERRAINS or key.name == "space":
            self.brush = self.brush if key.name == "space" else mark
            self._stroke()
        elif key.name == "tab":
            later = (
                self.BRUSHES[self.BRUSHES.index(self.brush) + 1 :]
                if self.brush in self.BRUSHES
                else ()
            )
            self.brush = (later or self.BRUSHES)[0]
        elif key.name == "p":
            self.pen_down = not self.pen_down
            self.go_to(self.cursor)
        elif key.name == "s":
            starts = [start for start in self.board.starts if start != self.cursor]
            added = [] if len(starts) < len(self.board.starts) else [self.cursor]
            self.change(replace(self.board, starts=(*starts, *added)))
        elif key.name == "u" and self._earlier:
            self.board = self._earlier.pop()
            self.cursor = (
                min(self.cursor[0], self.board.width),
                min(self.cursor[1], self.board.height),
            )
            self._changed(self.board)
        else:
            return False
        return True

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        starts: dict[Hex, Tint] = {
            start: (f"S{number}", palette.path) for number, start in enumerate(self.board.starts, 1)
        }
        return replace(super().decorate(picture, palette), tint=starts.get)

    def hints(self) -> Sequence[KeyHint]:
        pen = KeyHint("p", "pen_up" if self.pen_down else "pen_down")
        return (
            KeyHint("space", "paint"),
            pen,
            KeyHint("s", "team_start"),
            KeyHint("u", "undo"),
            KeyHint("enter", "done"),
        )

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        def brush(mark: str) -> Text:
            label = terrain_text(TERRAINS[mark])
            shown = (f"[{label}]", palette.cursor) if mark == self.brush else label
            return clickable(Text.assemble((f"{mark} ", palette.key), shown), f"prompt:{mark}")

        return flowed([*map(brush, dict.fromkeys((*self.BRUSHES, self.brush)))], width, height)
