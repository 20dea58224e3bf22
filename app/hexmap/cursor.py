"""Prompts that work on the map with a cursor: the base, placing a unit, and painting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count

from rich.text import Text

from app.hexmap.drawing import Counter, Picture, Tint, terrain_name
from app.hexmap.viewport import Gesture
from app.ui.commands import Command
from app.ui.drawing import clickable, flowed, wrap
from app.ui.prompts.base import Key, Prompt, steps
from app.ui.theme import Palette
from rules.zoids.map.board import CLEAR, TERRAINS, Board, Terrain
from rules.zoids.map.hexes import Hex, direction, turned
from sheets.history import History
from sheets.wording import listing, say

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5


def terrain_text(terrain: Terrain) -> str:
    effects = [say("terrain.cost", cost=terrain.cost)] if terrain.cost else []
    effects += [say("terrain.impassable")] if terrain.impassable else []
    effects += [say("terrain.blocks_sight")] if terrain.blocks_sight else []
    return terrain_name(terrain) + (f": {listing(effects)}" if effects else "")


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

    def commands(self) -> Sequence[Command]:
        leaps = {f"shift+{key}": (x * _LEAP, y * _LEAP) for key, (x, y) in _ARROWS.items()}
        ends = Command("enter", "confirm", self.confirm), Command("escape", "cancel", self.close)
        return *ends, *steps(_ARROWS | leaps, self._step)

    def close(self) -> None:
        self.finished = True
        self.cancel()

    def _step(self, by: tuple[int, int]) -> None:
        column, row = self.cursor[0] + by[0], self.cursor[1] + by[1]
        self.go_to((max(1, min(self.board.width, column)), max(1, min(self.board.height, row))))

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
    """A map prompt that also chooses a unit's facing."""

    counter: Counter

    @property
    def facing(self) -> int:
        return self.counter.facing

    def turn_to(self, facing: int) -> None:
        self.counter = replace(self.counter, facing=facing)

    def commands(self) -> Sequence[Command]:
        confirm, *rest = super().commands()
        turns = steps({",": -1, "<,[": -1, ">,]": 1}, self._turn)
        return confirm, *turns, Command(",.", "turn", partial(self._turn, 1)), *rest

    def _turn(self, by: int) -> None:
        self.turn_to(turned(self.facing, by))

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

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        return [Text(self.where()), *wrap(Text(say("map.pointing"), palette.muted), width)]


class PaintPrompt(MapPrompt):
    """Paints terrain. Calls `changed` after every stroke, and `done` with the result."""

    BRUSHES = (CLEAR, "1", "2", "3", "A", "*", "~", "#")

    def __init__(
        self,
        board: Board,
        cursor: Hex,
        done: Callable[[Board], object],
        changed: Callable[[Board], object] = lambda board: None,
        teams: Sequence[str] = (),
    ) -> None:
        super().__init__(board, cursor)
        self._teams = teams or (say("starter.blue"), say("starter.red"))
        self._done, self._changed = done, changed
        self.brush, self.pen_down = "#", False
        self._history = History(self._restore)

    @property
    def title(self) -> str:
        return self.where()

    def change(self, board: Board) -> None:
        if board != self.board:
            self._history.record(self.board)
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

    def confirm(self) -> None:
        self._done(self.board)
        self.finished = True

    def commands(self) -> Sequence[Command]:
        return (
            Command("space", "paint", self._stroke),
            Command("p", "pen_up" if self.pen_down else "pen_down", self._switch_pen),
            Command("s", "team_start", self._switch_start),
            Command("u", "undo", self._history.undo),
            Command("r", "redo", self._history.redo, in_bar=False),
            Command("enter,escape", "done", self.confirm),
            *steps({"tab": 1}, self._next_brush),
            *super().commands()[2:],
        )

    def type(self, key: Key) -> bool:
        if (mark := {"0": CLEAR, "asterisk": "*", "w": "A"}.get(key.name, key.name)) in TERRAINS:
            self.brush = mark
            self._stroke()
        return mark in TERRAINS

    def _next_brush(self, by: int) -> None:
        now = self.BRUSHES.index(self.brush) if self.brush in self.BRUSHES else -by
        self.brush = self.BRUSHES[(now + by) % len(self.BRUSHES)]

    def _switch_pen(self) -> None:
        self.pen_down = not self.pen_down
        self.go_to(self.cursor)

    def _switch_start(self) -> None:
        starts = [start for start in self.board.starts if start != self.cursor]
        added = [] if len(starts) < len(self.board.starts) else [self.cursor]
        self.change(replace(self.board, starts=(*starts, *added)))

    def _restore(self, board: Board) -> Board:
        left, self.board = self.board, board
        self.cursor = min(self.cursor[0], board.width), min(self.cursor[1], board.height)
        self._changed(board)
        return left

    def decorate(self, picture: Picture, palette: Palette) -> Picture:
        starts: dict[Hex, Tint] = {
            start: (f"S{number}", palette.path) for number, start in enumerate(self.board.starts, 1)
        }
        return replace(super().decorate(picture, palette), tint=starts.get)

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        def brush(mark: str) -> Text:
            terrain = TERRAINS[mark]
            label = terrain_name(terrain) + (f" +{terrain.cost}" if terrain.cost else "")
            shown = (f"[{label}]", palette.cursor) if mark == self.brush else label
            return clickable(Text.assemble((f"{mark} ", palette.key), shown), f"prompt:{mark}")

        teams = chain(self._teams, (say("map.team", number=n) for n in count(len(self._teams) + 1)))
        starts = (
            say("map.start", number=number, team=team)
            for number, team in zip(range(1, len(self.board.starts) + 1), teams, strict=False)
        )
        told = listing(starts) or terrain_text(TERRAINS[self.brush])
        brushes = [*map(brush, dict.fromkeys((*self.BRUSHES, self.brush)))]
        return [*flowed(brushes, width, max(1, height - 1)), Text(told, palette.muted)]
