"""Opening the combat pane, and the set-up before it."""

from dataclasses import replace
from typing import Any

from app.combat.infinity.game import InfinityGame
from app.combat.pane import Pane, PanePart
from app.combat.phone_host import PhoneHost
from app.combat.setup import SetupScreen
from app.combat.zoids.bot_runner import BotRunner
from app.combat.zoids.game import ZoidsGame
from app.combat.zoids.map_panel import MapPanel
from app.ui.screen import BaseScreen
from sheets.campaign.encounter import ENCOUNTER, Encounter, encounter_data, encounter_from
from sheets.games import INFINITY, ZOIDS
from sheets.play.controller import Controller
from sheets.store.documents import Document
from sheets.wording import say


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


def set_up_battle(screen: BaseScreen, system: str = ZOIDS.system) -> None:
    library, draft_key = screen.library, f"setup_draft:{system}"
    if (draft := library.settings.get(draft_key)) and draft["picks"]:
        encounter = encounter_from(library, draft)
    else:
        name = say("ui.battle_number", number=len(library.battles.headers()) + 1)
        encounter = Encounter(name, rules=library.rules.current(), system=system)

    def keep(changed: Encounter | None) -> None:
        library.settings.set(draft_key, encounter_data(changed))

    def prepare(ready: Encounter) -> None:
        library.documents.save(Document(ENCOUNTER, ready.name, encounter_data(ready)))
        keep(None)

    _push(screen, SetupScreen(encounter, keep, prepare))


def edit_encounter(screen: BaseScreen, document: Document) -> None:
    """Each change is stored at once, and starting a battle leaves the encounter as it is."""

    def keep(changed: Encounter | None) -> None:
        nonlocal document
        if changed:
            changes = {"name": changed.name, "data": encounter_data(changed)}
            document = screen.library.documents.save(replace(document, **changes))

    _push(screen, SetupScreen(encounter_from(screen.library, document.data), keep, keep))


def _push(screen: BaseScreen, setup: SetupScreen) -> None:
    screen.app.push_screen(setup, lambda battle_id: open_battle(screen, battle_id))
