"""Opening the combat pane, and the set-up before it."""

from dataclasses import replace

from app.combat.zoids.pane import ZoidsPane
from app.combat.zoids.setup import SetupScreen
from app.page import Page
from sheets.battles.encounter import ENCOUNTER, Encounter, encounter_data, encounter_from
from sheets.battles.session import Session
from sheets.store.documents import Document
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

    def keep(changed: Encounter | None) -> None:
        library.settings.set(_DRAFT, encounter_data(changed))

    def prepare(ready: Encounter) -> None:
        library.documents.save(Document(ENCOUNTER, ready.name, encounter_data(ready)))
        keep(None)

    _push(page, SetupScreen(encounter, keep, prepare))


def edit_encounter(page: Page, document: Document) -> None:
    """Each change is stored at once, and starting a battle leaves the encounter as it is."""

    def keep(changed: Encounter | None) -> None:
        nonlocal document
        if changed:
            changes = {"name": changed.name, "data": encounter_data(changed)}
            document = page.library.documents.save(replace(document, **changes))

    _push(page, SetupScreen(encounter_from(page.library, document.data), keep, keep))


def _push(page: Page, screen: SetupScreen) -> None:
    page.app.push_screen(screen, lambda battle_id: open_battle(page, battle_id))
