"""The players' screen: it draws a spectator's view of a stored battle, and never writes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.geometry import Region

from app.combat.board import StatusBoard
from app.combat.card import card
from app.combat.layout import WIDE, PaneLayout, banner
from app.hexmap.drawing import Picture, counters
from app.hexmap.moving import reach_tints
from app.hexmap.viewport import SCROLLS, MapScreen
from app.shell import Unopened, ZoidsheetApp
from app.ui.commands import Command, KeyHint
from app.ui.drawing import wrap
from app.ui.panels import Block, panel
from app.ui.prompts.base import Key
from rules.zoids.map.board import Board
from sheets.library import Library
from sheets.play.access import Actor
from sheets.play.controller import Controller
from sheets.play.view import BattleView, UnitView
from sheets.problems import UserError
from sheets.wording import say

POLL_SECONDS = 0.2


class WatchScreen(MapScreen):
    """The players' screen. With no battle named, it follows the one that the GM played last."""

    def __init__(self, battle_id: str | None, teams: Sequence[str]) -> None:
        super().__init__()
        self._battle_id, self._viewer = battle_id, Actor(teams=tuple(teams))
        self._shown: object = None
        self.view: BattleView | None = None
        self._trouble = ""
        self._map_wanted, self._fills_screen = True, False

    def commands(self) -> Sequence[Command]:
        return (
            Command("q", "quit", self.action_quit),
            Command("F", "full_map", self.action_full_map),
            Command("z", "zoom", self.action_zoom),
            Command("w", "swap", self.action_swap),
        )

    def on_mount(self) -> None:
        self.catch_up_with_battle()
        self.set_interval(POLL_SECONDS, self.catch_up_with_battle)

    def reword(self) -> None:
        self._shown = None
        self.catch_up_with_battle()

    def catch_up_with_battle(self) -> None:
        before = self.view
        try:
            header = self.library.find_battle(self._battle_id)
            if header == self._shown:
                return
            play: Controller[Any] = Controller(self.library, header.id)
            self._shown, self.view = header, play.view_for(self._viewer)
        except UserError as error:
            self._shown, self.view, self._trouble = None, None, str(error)
        if self.view != before:
            self.viewport.centre_on(*(u.position.at for u in self._in_focus() if u.position))
        self.repaint()

    def _in_focus(self) -> list[UnitView]:
        """The unit that is rolling or moving, then those most recently named in the log."""
        if (view := self.view) is None:
            return []
        first = (
            view.question.unit if view.question else view.standing.up_next if view.reach else None
        )
        named = (unit_id for outcome in view.outcomes for unit_id in reversed(outcome.units))
        ids = dict.fromkeys([first, *named, *(unit.id for unit in view.units)])
        return [unit for unit in map(view.unit, ids) if unit]

    def action_zoom(self) -> None:
        self.viewport.zoomed_out, self._map_wanted = not self.viewport.zoomed_out, True

    def action_swap(self) -> None:
        self._map_wanted, self._fills_screen = not self._map_wanted, False

    def action_full_map(self) -> None:
        self._fills_screen, self._map_wanted = not self._fills_screen, True

    def press(self, key: Key) -> None:
        if key.name in SCROLLS:
            self.viewport.scroll_by(*SCROLLS[key.name])
        super().press(key)

    def bar_hints(self) -> Sequence[KeyHint]:
        leave, full, zoom, swap = self.own_commands
        if self.view is None or self.view.standing.board is None:
            return [leave]
        return [leave, full, zoom, *([swap] if self.canvas.size.width < WIDE else [])]

    def paint_banner(self, width: int) -> Text:
        if self.view is None:
            return Text(f" {say('watch.waiting')}", self.palette.title)
        return banner(self.view, width, self.palette)

    def _paint_map(self, view: BattleView, board: Board, where: Region) -> Block:
        palette = self.palette
        pieces = counters(view.units, view.standing.up_next, palette)
        picture = Picture(board, pieces, reach_tints(dict(view.reach), palette).get)
        return self.viewport.paint(picture, where, palette)

    def paint_body(self, width: int, height: int) -> Block:
        view, palette = self.view, self.palette
        if view is None:
            lines = wrap(Text(self._trouble, palette.muted), width - 4)
            return panel("zoidsheet", lines, width, height, palette)
        board, self.viewport.region = view.standing.board, Region()
        mapped = board and (self._map_wanted or width >= WIDE)
        layout = PaneLayout(
            StatusBoard(view, palette),
            [partial(card, unit, palette) for unit in reversed(self._in_focus()[:2])],
            self.prompt_panel,
            partial(self._paint_map, view, board) if board and mapped else None,
            self._fills_screen,
        )
        return layout.paint(width, height)

    def idle_title(self) -> str:
        return self.view.question.title if self.view and self.view.question else say("watch.now")

    def idle_lines(self, width: int) -> list[Text]:
        if (view := self.view) is None or view.ended:
            return [Text(say("ending.over"))]
        if question := view.question:
            line = Text(say("watch.roll", dice=question.dice), "bold")
            if question.needs is not None:
                line.append(f"  {question.goal}", self.palette.key)
                line.append(f"  {question.working}", f"not bold {self.palette.muted}")
            return wrap(line, width)
        if unit := view.unit(view.standing.up_next):
            reach = [
                f"{label} {value}" for label, value in unit.facts if label == say("card.can_move")
            ]
            return [Text("  ".join([say("watch.up", unit=unit.name), *reach]))]
        return [Text(say("watch.gm"), self.palette.muted)]


class WatchApp(ZoidsheetApp):
    def __init__(
        self,
        library: Library | Unopened,
        language: str | None = None,
        battle_id: str | None = None,
        teams: Sequence[str] = (),
    ) -> None:
        super().__init__(library, language)
        self._battle_id, self._teams = battle_id, teams

    def first_screen(self) -> WatchScreen:
        return WatchScreen(self._battle_id, self._teams)

    def remember(self, key: str, value: object) -> None:
        """Store nothing: this window's language and theme last only while it is open."""

    def back_up(self) -> None:
        """Do nothing: the GM's window makes the backups."""
