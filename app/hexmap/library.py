"""The list of maps, and the editor of one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, count

from rich.text import Text
from textual import on
from textual.geometry import Region
from textual.widgets import OptionList

from app.hexmap.cursor import PaintPrompt
from app.hexmap.drawing import Picture
from app.hexmap.viewport import Gesture, MapScreen
from app.transfer.export import export_file
from app.transfer.importer import import_files
from app.ui.commands import Command
from app.ui.list_screen import ListScreen
from app.ui.panels import Block
from app.ui.prompts.base import Key, Prompt
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex
from sheets.files.maps import MAP, SHIPPED, blank_board, board_from, map_text, shipped_map
from sheets.files.writing import plain
from sheets.forms import Asker
from sheets.play.forms.maps import USUAL_SIZE, ask_size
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


class MapsScreen(ListScreen[Document]):
    TITLE_KEY = "about.maps"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter,e", "edit", self.action_edit),
            Command("n", "new", self.action_new),
            Command("c", "duplicate", self.action_duplicate),
            Command("i", "import", self.action_import),
            Command("x", "export", self.action_export),
            Command("d,delete", "delete", self.action_delete),
            Command("escape", "back", self.action_back),
        )

    def listed(self) -> list[tuple[Document | None, Text]]:
        shipped = (Document(MAP, b.name, plain(b), id="") for b in map(shipped_map, SHIPPED))

        def line(document: Document) -> Text:
            rows = document.data["rows"]
            note = f"{len(rows[0])}x{len(rows)}  {'' if document.id else say('ui.starter')}"
            return Text.assemble("  ", (document.name, "bold"), "  ", (note, "dim"))

        return [(held, line(held)) for held in (*self.library.documents.of_kind(MAP), *shipped)]

    def _open_new(self, board: Board) -> None:
        with self.reporting():
            taken = {known.name for known in self.library.maps()}
            names = chain([board.name], (f"{board.name[:190]} {n}" for n in count(2)))
            board = replace(board, name=next(name for name in names if name not in taken))
            document = self.library.documents.save(Document(MAP, board.name, plain(board)))
            self.app.push_screen(MapEditor(document))

    @on(OptionList.OptionSelected)
    def action_edit(self) -> None:
        """Open the map's editor. A built-in map is copied first."""
        if self.row and self.row.id:
            self.app.push_screen(MapEditor(self.row))
        else:
            self.action_duplicate()

    def action_new(self) -> None:
        self._open_new(blank_board(*USUAL_SIZE, say("map.blank")))

    def action_duplicate(self) -> None:
        if row := self.row:
            self._open_new(
                replace(board_from(row.data), name=say("ui.copy_of", name=row.name[:190]))
            )

    def action_import(self) -> None:
        with self.reporting():
            import_files(self, self.reload)

    def action_export(self) -> None:
        if row := self.row:
            export_file(self, row.name, MAP, "toml", map_text(board_from(row.data)))

    def action_delete(self) -> None:
        if (row := self.row) and row.id:
            self.confirm_delete(row.name, lambda: self.library.documents.delete(row.id))
        else:
            self.tell(say("map.ships"))
