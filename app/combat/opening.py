"""Opening the combat pane."""

from typing import Any

from app.combat.infinity.game import InfinityGame
from app.combat.pane import Pane, PanePart
from app.combat.phone_host import PhoneHost
from app.combat.zoids.bot_runner import BotRunner
from app.combat.zoids.game import ZoidsGame
from app.combat.zoids.map_panel import MapPanel
from app.ui.screen import BaseScreen
from sheets.games import INFINITY
from sheets.play.controller import Controller


def _parts_of(pane: Pane[Any]) -> list[PanePart[Any]]:
    if pane.play.header.system == INFINITY.system:
        return [InfinityGame(pane), PhoneHost(pane)]
    panel, bot = MapPanel(pane), BotRunner(pane)
    return [ZoidsGame(pane, panel, bot), bot, panel, PhoneHost(pane)]


def open_battle(screen: BaseScreen, battle_id: str | None) -> None:
    if battle_id is not None:
        with screen.reporting():
            play: Controller[Any] = Controller(screen.library, battle_id, screen.shell.random)
            screen.app.push_screen(Pane(play, _parts_of))
