"""The widget that shows a map, scrolls it, and tells which hex is clicked."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from app.hexmap.drawing import Picture, View
from app.look import palette_of
from app.widgets.canvas import Canvas
from rules.zoids.hexes import Hex


class MapCanvas(Canvas):
    def __init__(self, picture: Callable[[], Picture | None]) -> None:
        super().__init__(self._paint, id="map")
        self._picture = picture
        self.zoomed_out = False
        self._centre: Hex = (1, 1)
        self._follow: Hex | None = None
        self.view = View(1, 1)

    def centre_on(self, place: Hex) -> None:
        self._centre, self._follow = place, None

    def keep_in_view(self, place: Hex | None) -> None:
        self._follow = place

    def scroll_by(self, columns: int, rows: int) -> None:
        middle = self.view.hex_at(self.size.width // 2, self.size.height // 2)
        self.centre_on((middle[0] + columns, middle[1] + rows))
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        if (picture := self._picture()) is None:
            return []
        view = View.around(picture.board, self._centre, width, height)
        if self._follow and not view.holds(self._follow, width, height):
            self._centre = self._follow
            view = View.around(picture.board, self._centre, width, height)
        self.view = View.whole(picture.board, width, height) if self.zoomed_out else view
        return self.view.draw(picture, width, height, palette_of(self.app.theme))

    def _report(self, kind: str, event: events.MouseEvent) -> None:
        place, picture = self.view.hex_at(event.x, event.y), self._picture()
        if picture and place in picture.board:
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
