"""The players' screen: it follows a battle in the database, and never writes to it."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from app.combat.log import LogTail
from app.combat.zoids.map_side import SIDE_BY_SIDE
from app.drawing import side_by_side
from app.hexmap.canvas import SCROLLS, MapCanvas
from app.hexmap.drawing import Picture, counters
from app.page import Command
from app.prompts.base import Key
from app.prompts.page import PromptPage
from app.shell import ZoidsheetApp
from app.watch import infinity, zoids
from app.widgets.canvas import Canvas
from rules.events import Event
from sheets.battles.public import players_teams, public_events, without_hidden
from sheets.battles.session import Session
from sheets.games import ZOIDS, game_of
from sheets.library import Library
from sheets.problems import UserError
from sheets.wording import say

POLL_SECONDS = 0.2
_CARD_WIDTH = 42
_ACTIONS_SHOWN = 60


class WatchScreen(PromptPage):
    """With no battle named, it follows whichever the GM played last."""

    COMMANDS_HERE = (Command("q", "quit"), Command("z", "zoom"), Command("w", "swap"))

    def __init__(self, battle_id: str | None, teams: Sequence[str]) -> None:
        super().__init__()
        self._battle_id, self._named_teams = battle_id, teams
        self._session: Session[Any] | None = None
        self._battle: Any = None
        self._teams: set[str] = set()
        self._told: list[list[Event]] = []
        self._trouble = ""
        self._map = MapCanvas(self._picture)
        self._map_wanted = True
        """On a small terminal: the map rather than the diagram."""

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_banner, id="banner")
        with Horizontal(id="top"):
            yield Canvas(self._paint_units, id="units")
            yield Canvas(self._paint_cards, id="cards")
            yield self._map
        yield Canvas(self._paint_log, id="bottom")
        yield self.key_bar()

    def on_mount(self) -> None:
        self.catch_up_with_battle()
        self.set_interval(POLL_SECONDS, self.catch_up_with_battle)

    def catch_up_with_battle(self) -> None:
        try:
            header = self.library.find_battle(self._battle_id)
            if self._session and self._session.header == header:
                return
            session: Session[Any] = Session(self.library.battles, header.id)
        except UserError as error:
            self._session, self._battle, self._trouble = None, None, str(error)
        else:
            another = self._session is None or self._session.header.id != header.id
            self._session = session
            self._teams = players_teams(session, self._named_teams)
            self._battle = without_hidden(session.shown)
            told = public_events(session.shown, session.recent_events(), self._teams)
            self._told = list(islice(filter(None, told), _ACTIONS_SHOWN))
            places = [unit.at for unit in self._named_last() if getattr(unit, "at", None)]
            if another and places:
                self._map.centre_on(places[0])
            self._map.keep_in_view(*places)
        self.repaint()

    def _picture(self) -> Picture | None:
        if board := getattr(self._battle, "board", None):
            return Picture(board, counters(self._battle, None, self.palette))
        return None

    def on_resize(self) -> None:
        self.repaint()

    def action_zoom(self) -> None:
        self._map.zoomed_out = not self._map.zoomed_out
        self._map_wanted = True

    def action_swap(self) -> None:
        self._map_wanted = not self._map_wanted

    def press(self, key: Key) -> None:
        if key.name in SCROLLS:
            self._map.scroll_by(*SCROLLS[key.name])
        else:
            super().press(key)

    def bar_commands(self) -> Sequence[Command]:
        mapped, wide = self._picture() is not None, self.app.size.width >= SIDE_BY_SIDE
        useful = {"zoom": mapped, "swap": mapped and not wide}
        return [command for command in super().bar_commands() if useful.get(command.name, True)]

    def repaint(self) -> None:
        mapped, wide = self._picture() is not None, self.app.size.width >= SIDE_BY_SIDE
        self._map.display = mapped and (wide or self._map_wanted)
        self.query("#cards").set(display=wide or not self._map.display)
        self.query("#top").set_class(mapped, "mapped").set_class(mapped and wide, "beside")
        super().repaint()

    def _named_last(self) -> list[Any]:
        """The units, those that the log has named last first."""
        present = {unit.id: unit for unit in self._battle.present} if self._battle else {}
        named = (event.unit for events in self._told for event in reversed(events))
        return [present[u] for u in dict.fromkeys([*named, *present]) if u in present]

    @property
    def _view(self) -> Any:
        return zoids if game_of(self._battle) is ZOIDS else infinity

    def _paint_banner(self, width: int, height: int) -> list[Text]:
        if self._session is None:
            return [Text(f" {say('watch.waiting')}", self.palette.title)]
        return [self._view.banner(self._battle, self._session.header.name, width, self.palette)]

    def _paint_units(self, width: int, height: int) -> list[Text]:
        return self._view.units(self._battle, width, height, self.palette) if self._battle else []

    def _paint_cards(self, width: int, height: int) -> list[Text]:
        shown = self._named_last()[: max(1, width // _CARD_WIDTH)]
        size = (width + 2) // max(1, len(shown)) - 2
        cards = [
            self._view.unit_card(self._battle, unit, self._teams, size, height, self.palette)
            for unit in sorted(shown, key=lambda unit: unit.team not in self._teams)
        ]
        return side_by_side(cards, size)

    def _paint_log(self, width: int, height: int) -> list[Text]:
        if self._battle is None:
            return [Text(self._trouble, self.palette.muted)]
        log = LogTail().lines(self._battle, self._told, width, height - 1, self.palette)
        return [Text("_" * width, self.palette.rule), *log]


class WatchApp(ZoidsheetApp):
    def __init__(
        self,
        library: Library,
        language: str | None = None,
        battle_id: str | None = None,
        teams: Sequence[str] = (),
    ) -> None:
        super().__init__(library, language)
        self._first = WatchScreen(battle_id, teams)

    def first_screen(self) -> WatchScreen:
        return self._first

    def remember(self, key: str, value: str) -> None:
        """Its language and theme last only while it is open."""

    def back_up(self) -> None:
        """That is for the GM's window to do."""
