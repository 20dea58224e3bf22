"""The widget that shows a map, scrolls it, and tells which hex is clicked."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.geometry import Offset

from app.hexmap.drawing import Picture, View
from app.look import palette_of
from app.widgets.canvas import Canvas
from rules.zoids.board import Board
from rules.zoids.hexes import Hex

SCROLLS = {"shift+left": (-4, 0), "shift+right": (4, 0), "shift+up": (0, -3), "shift+down": (0, 3)}


class MapCanvas(Canvas):
    def __init__(self, picture: Callable[[], Picture | None]) -> None:
        super().__init__(self._paint, id="map")
        self._picture = picture
        self.zoomed_out = False
        self._centre: Hex = (1, 1)
        self._follow: tuple[Hex, ...] = ()
        self._clicked: tuple[Hex, Offset] | None = None
        """It stays under the mouse though the layout changes, so that a second click finds it."""
        self.view = View(1, 1)

    def centre_on(self, place: Hex) -> None:
        self._centre, self._follow, self._clicked = place, (), None

    def keep_in_view(self, *places: Hex | None) -> None:
        """The first, and the second too where both fit."""
        self._follow = tuple(filter(None, places))[:2]

    def scroll_by(self, columns: int, rows: int) -> None:
        middle = self.view.hex_at(self.size.width // 2, self.size.height // 2)
        self.centre_on((middle[0] + columns, middle[1] + rows))
        self.repaint()

    def _close_up(self, board: Board, width: int, height: int) -> View:
        def holds(view: View, places: tuple[Hex, ...]) -> bool:
            return all(view.holds(place, width, height) for place in places)

        if self._clicked:
            place, mouse = self._clicked
            view = View.with_hex_at(place, *(mouse - self.region.offset))
            others = tuple(other for other in self._follow if other != place)
            if self.region.contains_point(mouse) and holds(view, others):
                return view
            self._clicked = None
        for places in filter(None, (self._follow, self._follow[:1])):
            sums = [first + last for first, last in zip(places[0], places[-1], strict=True)]
            middles = (((sums[0] + a) // 2, (sums[1] + b) // 2) for a in (0, 1) for b in (0, 1))
            for centre in (self._centre, *middles):
                if holds(view := View.around(board, centre, width, height), places):
                    self._centre = centre
                    return view
        return View.around(board, self._centre, width, height)

    def _paint(self, width: int, height: int) -> list[Text]:
        if (picture := self._picture()) is None:
            return []
        view = self._close_up(picture.board, width, height)
        self.view = View.whole(picture.board, width, height) if self.zoomed_out else view
        return self.view.draw(picture, width, height, palette_of(self.app.theme))

    def _report(self, kind: str, event: events.MouseEvent) -> None:
        place, picture = self.view.hex_at(event.x, event.y), self._picture()
        if picture is None:
            return
        if self.view.block > 1:
            # One spot is several hexes here, so a click can only say where to look.
            if kind == "hex" and place in picture.board:
                self.zoomed_out = False
                self.centre_on((place[0] + self.view.block // 2, place[1] + self.view.block // 2))
                self.repaint()
            return
        signs = self.view.signposts(picture, *self.size) if kind == "hex" else {}
        posted = [at for (x, y), at in signs.items() if y == event.y and 0 <= event.x - x < 4]
        if posted:
            place, self._clicked = posted[0], None
        elif place in picture.board and not self.zoomed_out:
            self._centre, self._clicked = place, (place, event.screen_offset)
        if place in picture.board:
            self.post_message(self.Clicked(f"{kind}:{place[0]},{place[1]}"))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._report("hex" if event.button == 1 else "turn_to", event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._report("drag", event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_by(*((3, 0) if event.shift else (0, 2)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_by(*((-3, 0) if event.shift else (0, -2)))
