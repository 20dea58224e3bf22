"""Encounters on the home screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from rich.text import Text

from app.encounter.summary import balance_lines, lineup_lines
from app.encounter.verdicts import Verdicts
from app.home.campaigns import copy_to_a_campaign
from app.ui.briefing import briefing_lines
from app.ui.commands import REMOVE, Command
from app.ui.list_screen import Entry, Heading, Invitation, ListScreen
from app.ui.panels import Segments
from sheets.campaign.encounter import (
    Encounter,
    add_encounter,
    encounter_from,
    stored_encounters,
    unplayed,
)
from sheets.games import ZOIDS
from sheets.store.documents import Document
from sheets.wording import say


def new_encounter(screen: ListScreen, system: str = ZOIDS.system) -> None:
    from app.encounter.screen import open_encounter

    open_encounter(screen, None, screen.reload, system)


class EncounterEntry(Entry):
    def __init__(self, screen: ListScreen, document: Document, verdicts: Verdicts) -> None:
        super().__init__(screen)
        self._document, self._verdicts = document, verdicts
        self.key, self.title = document.id, document.name

    @cached_property
    def encounter(self) -> Encounter:
        return encounter_from(self.library, self._document.data)

    def preview(self, width: int, height: int) -> list[Text | Segments]:
        from app.encounter.painting import opening_map

        encounter, palette = self.encounter, self.palette
        balance = balance_lines(encounter, self._verdicts.of(encounter), palette)
        told = briefing_lines(encounter.briefing, palette)
        lines = self.paragraphs(
            width, *balance, "", *lineup_lines(encounter, palette), "", *told, ""
        )
        return [*lines, *opening_map(encounter, width, height - len(lines), palette)]

    def commands(self) -> Sequence[Command]:
        hidden = partial(Command, in_bar=False)
        return (
            Command("enter", "start", self.action_start),
            Command("e", "edit", self.action_edit),
            Command("c", "duplicate", self.action_duplicate),
            Command("x", "export", self.action_export),
            hidden(REMOVE, "delete", self.action_delete),
            hidden("K,shift+up", "play_earlier", partial(self.action_move, -1)),
            hidden("J,shift+down", "play_later", partial(self.action_move, 1)),
            hidden("T", "copy_to", self.action_copy_to),
        )

    def action_start(self) -> None:
        from app.encounter.screen import start_after_asking

        start_after_asking(self.screen, self.encounter, self.key)

    def action_edit(self) -> None:
        from app.encounter.screen import open_encounter

        open_encounter(self.screen, self._document, self.screen.reload)

    def action_duplicate(self) -> None:
        copy = replace(self.encounter, name=say("ui.copy_of", name=self.title[:190]))
        self.screen.go_to("encounters", add_encounter(self.library, copy).id)

    def action_export(self) -> None:
        from app.transfer.export import export_file
        from sheets.campaign.encounter_files import encounter_export

        export_file(self.screen, self.title, "encounter", encounter_export(self.encounter))

    def action_copy_to(self) -> None:
        copy_to_a_campaign(
            self.screen, self.title, partial(add_encounter, encounter=self.encounter)
        )

    def action_delete(self) -> None:
        self.screen.confirm_delete(self.title, partial(self.library.documents.delete, self.key))

    def action_move(self, step: int) -> None:
        known = stored_encounters(self.library)
        place = [own.id for own in known].index(self.key)
        known.insert(max(0, place + step), known.pop(place))
        numbered = [replace(own, data={**own.data, "order": n}) for n, own in enumerate(known, 1)]
        self.library.documents.save_all(numbered)
        self.screen.reload()


def encounter_entries(screen: ListScreen, verdicts: Verdicts) -> list[Entry]:
    to_come = unplayed(screen.library)
    played = [own for own in stored_encounters(screen.library) if own not in to_come]
    entries: list[Entry] = [EncounterEntry(screen, own, verdicts) for own in to_come]
    entries.append(Invitation(screen, "new_encounter", partial(new_encounter, screen), "n"))
    if played:
        entries.append(Heading(screen, say("group.played")))
    return entries + [EncounterEntry(screen, own, verdicts) for own in played]
