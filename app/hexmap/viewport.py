"""The map's panel: which part of the map is in view, its coordinates, and the mouse on it."""

from collections.abc import Callable
from enum import Enum, auto

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region

from app.hexmap.drawing import GUTTER, Picture, View, map_notes
from app.ui.panels import Block, panel
from app.ui.prompts.screen import PromptScreen
from app.ui.theme import Palette
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex
from sheets.wording import say

SCROLLS = {"shift+left": (-4, 0), "shift+right": (4, 0), "shift+up": (0, -3), "shift+down": (0, 3)}


class Gesture(Enum):
    CLICK = auto()
    RIGHT_CLICK = auto()
    DRAG = auto()


class Viewport:
    def __init__(self) -> None:
        self.zoomed_out = False
        self.view = View(1, 1)
        self.region = Region()
        """Where the hexes were last drawn on the screen; empty while the map is not shown."""
        self._picture: Picture | None = None
        self._centre: Hex = (1, 1)
        self._follow: tuple[Hex, ...] = ()
        self._recentre = False
        self._clicked: tuple[Hex, Offset] | None = None
        """The hex last clicked. It is kept under the mouse on relayout, for a second click."""

    def centre_on(self, *places: Hex | None) -> None:
        """Centre between the first two places, or on the first if both do not fit."""
        self.keep_in_view(*places)
        self._recentre = True

    def keep_in_view(self, *places: Hex | None) -> None:
        self._follow = tuple(filter(None, places))[:2]

    def look_at(self, place: Hex) -> None:
        self._centre, self._follow, self._clicked = place, (), None

    def scroll_by(self, columns: int, rows: int) -> None:
        if self._picture:
            board = self._picture.board
            column, row = self.view.hex_at(self.region.width // 2, self.region.height // 2)
            self.look_at((min(column + columns, board.width), min(row + rows, board.height)))

    def _close_up(self, board: Board) -> View:
        size, recentre, self._recentre = self.region.size, self._recentre, False

        def holds(view: View, places: tuple[Hex, ...]) -> bool:
            return all(view.holds(place, *size) for place in places)

        if self._clicked:
            place, mouse = self._clicked
            view = View.with_hex_at(place, *(mouse - self.region.offset))
            others = tuple(other for other in self._follow if other != place)
            if self.region.contains_point(mouse) and holds(view, others):
                return view
            self._clicked = None
        for places in filter(None, (self._follow, self._follow[:1])):
            sums = [first + last for first, last in zip(places[0], places[-1], strict=True)]
            middles = [((sums[0] + a) // 2, (sums[1] + b) // 2) for a in (0, 1) for b in (0, 1)]
            for centre in middles if recentre else (self._centre, *middles):
                if holds(view := View.around(board, centre, *size), places):
                    self._centre = centre
                    return view
        return View.around(board, self._centre, *size)

    def paint(
        self, picture: Picture, where: Region, palette: Palette, *, show_both: bool = False
    ) -> Block:
        """With `show_both` it zooms out if the two hexes that it follows are too far apart."""
        self._picture, board = picture, picture.board
        self.region = where.shrink((2, 1, 1, 1 + GUTTER))
        size = self.region.size
        if not size.area:
            return panel("", [], *where.size, palette)
        view = self._close_up(board)
        if show_both and self._follow[1:] and not all(view.holds(p, *size) for p in self._follow):
            view = View.from_afar(board, self._follow[0], self._follow[1], *size)
        self.view = View.whole(board, *size) if self.zoomed_out else view
        lines = self.view.draw_with_coordinates(picture, *size, palette)
        aside = Text("{},{}".format(*picture.cursor), palette.muted) if picture.cursor else None
        title = board.name or say("form.map")
        return panel(
            title,
            lines,
            *where.size,
            palette,
            aside=aside,
            footer=map_notes(picture, where.width - 6, palette),
            margin=0,
        )

    def hex_under(self, gesture: Gesture, mouse: Offset) -> Hex | None:
        if self._picture is None or not self.region.contains_point(mouse):
            return None
        (x, y), board = mouse - self.region.offset, self._picture.board
        place, block = self.view.hex_at(x, y), self.view.block
        if block > 1:
            # Zoomed out, a cell covers several hexes, so a click only zooms in there.
            if gesture is Gesture.CLICK and place in board:
                self.zoomed_out = False
                self.look_at((place[0] + block // 2, place[1] + block // 2))
            return None
        signs = self.view.signposts(self._picture, *self.region.size)
        posted = [at for (left, top), at in signs.items() if top == y and 0 <= x - left < 4]
        if posted and gesture is Gesture.CLICK:
            place, self._clicked = posted[0], None
        elif place in board and not block:
            self._centre, self._clicked = place, (place, mouse)
        return place if place in board else None


class MapScreen(PromptScreen):
    """A screen that may show a map."""

    def __init__(self) -> None:
        super().__init__()
        self.viewport = Viewport()

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        pass

    def _on_the_map(self, event: events.MouseEvent, act: Callable[[], None]) -> None:
        if self.is_active and self.viewport.region.contains_point(event.screen_offset):
            self.message = None
            with self.reporting():
                act()
            self.repaint()

    def _point(self, gesture: Gesture, event: events.MouseEvent) -> None:
        def act() -> None:
            if place := self.viewport.hex_under(gesture, event.screen_offset):
                self.clicked_hex(gesture, place)

        self._on_the_map(event, act)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(Gesture.CLICK if event.button == 1 else Gesture.RIGHT_CLICK, event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._point(Gesture.DRAG, event)

    def _wheel(self, event: events.MouseEvent, way: int) -> None:
        step = (3 * way, 0) if event.shift else (0, 2 * way)
        self._on_the_map(event, lambda: self.viewport.scroll_by(*step))
        if self.prompt is None and not self.viewport.region.contains_point(event.screen_offset):
            self.step_selection(way)
            self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)
