"""The editor of a map."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rich.text import Text
from textual.geometry import Region

from app.hexmap.cursor import PaintPrompt
from app.hexmap.drawing import Picture
from app.hexmap.viewport import Gesture, MapScreen
from app.ui.commands import Command
from app.ui.panels import Block
from app.ui.prompts.base import Key, Prompt
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex
from sheets.files.maps import board_from
from sheets.files.writing import plain
from sheets.forms import Asker
from sheets.play.forms.maps import ask_size
from sheets.store.documents import Document
from sheets.wording import say


class MapEditor(MapScreen):
    """Edits one map. Every stroke is stored at once."""

    def commands(self) -> Sequence[Command]:
        return (
            Command("n", "name_and_size", self.action_name_and_size),
            Command("z", "zoom", self.action_zoom),
        )

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        board = board_from(document.data)
        self._brush = PaintPrompt(board, (1, 1), lambda _: self.dismiss(), self._store)
        self.open(self._brush)

    def paint_banner(self, width: int) -> Text:
        board = self._brush.board
        size = (f"  {board.width}x{board.height}", self.palette.muted)
        return Text.assemble((f" {say('form.map')}", self.palette.title), size)

    def paint_body(self, width: int, height: int) -> Block:
        prompt = self.prompt_panel(width, min(8, height - 5))
        picture = self._brush.decorate(Picture(self._brush.board), self.palette)
        where = Region(0, 1, width, height - len(prompt))
        return [*self.viewport.paint(picture, where, self.palette), *prompt]

    def _store(self, board: Board) -> None:
        changed = replace(self._document, name=board.name, data=plain(board))
        self._document = self.library.documents.save(changed)

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        return self.own_commands if prompt is self._brush else ()

    def close_prompts(self, keep: Callable[[Prompt], bool] = lambda prompt: False) -> None:
        super().close_prompts(lambda prompt: prompt is self._brush)

    def press(self, key: Key) -> None:
        cursor = self._brush.cursor
        super().press(key)
        if cursor != self._brush.cursor:
            self.viewport.keep_in_view(self._brush.cursor)
            self.repaint()

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        if self.prompt is self._brush:
            self._brush.click_hex(gesture, place)

    def action_zoom(self) -> None:
        self.viewport.zoomed_out = not self.viewport.zoomed_out

    def action_name_and_size(self) -> None:
        board = self._brush.board

        def build(ask: Asker) -> Board:
            named = replace(board, name=ask.text("name", board.name))
            return named.resized(*ask_size(ask, board.width, board.height))

        def change(changed: Board) -> None:
            self._brush.cursor = 1, 1
            self._brush.change(changed)

        self.ask(say("command.name_and_size"), build, change)
