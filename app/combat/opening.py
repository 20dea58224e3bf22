"""Opening the combat pane, and the set-up before it."""

from app.combat.zoids.pane import ZoidsPane
from app.combat.zoids.setup import SetupScreen
from app.page import Page
from sheets.battles.encounter import Encounter, encounter_data, encounter_from
from sheets.battles.session import Session
from sheets.wording import say

_DRAFT = "setup_draft"


def open_battle(page: Page, battle_id: str | None) -> None:
    if battle_id is not None:
        with page.reporting():
            page.app.push_screen(
                ZoidsPane(Session(page.library.battles, battle_id, page.shell.random))
            )


def set_up_battle(page: Page) -> None:
    library = page.library
    if draft := library.settings.get(_DRAFT):
        encounter = encounter_from(library, draft)
    else:
        encounter = Encounter(say("ui.battle_number", number=len(library.battles.headers()) + 1))
    screen = SetupScreen(
        encounter, lambda changed: library.settings.set(_DRAFT, encounter_data(changed))
    )
    page.app.push_screen(screen, lambda battle_id: open_battle(page, battle_id))
