"""Opening the combat pane, and the set-up before it."""

from dataclasses import replace
from typing import Any

from app.combat.infinity.pane import InfinityPane
from app.combat.pane import Pane
from app.combat.setup import SetupScreen
from app.combat.zoids.pane import ZoidsPane
from app.page import Page
from sheets.battles.encounter import ENCOUNTER, Encounter, encounter_data, encounter_from
from sheets.battles.session import Session
from sheets.games import INFINITY, ZOIDS
from sheets.store.documents import Document
from sheets.wording import say

_PANES: dict[str, type[Pane[Any]]] = {ZOIDS.system: ZoidsPane, INFINITY.system: InfinityPane}


def open_battle(page: Page, battle_id: str | None) -> None:
    if battle_id is not None:
        with page.reporting():
            session: Session[Any] = Session(page.library.battles, battle_id, page.shell.random)
            page.app.push_screen(_PANES[session.header.system](session))


def set_up_battle(page: Page, system: str = ZOIDS.system) -> None:
    library, draft_key = page.library, f"setup_draft:{system}"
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
