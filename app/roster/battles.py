"""The list of battles, and of the encounters that are prepared."""

from collections.abc import Sequence

from rich.text import Text
from textual import on
from textual.widgets import OptionList

from app.combat.opening import edit_encounter, open_battle, set_up_battle
from app.transfer.export import export_battle
from app.ui.commands import Command
from app.ui.list_screen import ListScreen
from sheets.campaign.encounter import ENCOUNTER, encounter_from, ready_encounter, start_battle
from sheets.games import INFINITY
from sheets.store.battle_store import Header
from sheets.store.documents import Document
from sheets.wording import listing, say


def _label(row: Header | Document) -> Text:
    if isinstance(row, Header):
        stage = say("ending.short") if row.ended else say("word.turn", turn=row.turn)
        about = f"{stage}  {say('ui.versus').join(row.teams)}"
    else:
        picks = ((pick.get("zoid") or pick["trooper"], pick["count"]) for pick in row.data["picks"])
        about = listing(f"{sheet['name']} x{count}" for sheet, count in picks)
    return Text.assemble("  ", (row.name, "bold"), "  ", (about, "dim"))


class BattlesScreen(ListScreen[Header | Document]):
    TITLE_KEY = "group.battles"

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter", "resume", self.action_resume),
            Command("n", "new_battle", self.action_new_battle),
            Command("f", "ready_battle", self.action_ready_battle),
            Command("e", "edit_encounter", self.action_edit_encounter),
            Command("x", "export", self.action_export),
            Command("d,delete", "delete", self.action_delete),
            Command("i", "new_infinity", self.action_new_infinity),
            Command("escape", "back", self.action_back),
        )

    def listed(self) -> list[tuple[Header | Document | None, Text]]:
        headers = self.library.battles.headers()
        groups: dict[str, list[Header] | list[Document]] = {
            "under_way": [header for header in headers if not header.ended],
            "encounters": self.library.documents.of_kind(ENCOUNTER),
            "ended": [header for header in headers if header.ended],
        }
        lines: list[tuple[Header | Document | None, Text]] = []
        for group, rows in groups.items():
            lines += [(None, Text(say(f"group.{group}"), self.palette.title))] if rows else []
            lines += [(row, _label(row)) for row in rows]
        return lines or [(None, Text(say("ui.no_battles")))]

    @on(OptionList.OptionSelected)
    def action_resume(self) -> None:
        with self.reporting():
            if isinstance(row := self.row, Document):
                row = start_battle(self.library, encounter_from(self.library, row.data))
            open_battle(self, row.id if row else None)

    def action_new_battle(self) -> None:
        with self.reporting():
            set_up_battle(self)

    def action_new_infinity(self) -> None:
        with self.reporting():
            set_up_battle(self, INFINITY.system)

    def action_ready_battle(self) -> None:
        with self.reporting():
            open_battle(
                self, start_battle(self.library, ready_encounter(self.library.rules.current())).id
            )

    def action_edit_encounter(self) -> None:
        if isinstance(row := self.row, Document):
            with self.reporting():
                edit_encounter(self, row)
        else:
            self.tell(say("ui.not_an_encounter"))

    def action_export(self) -> None:
        if isinstance(header := self.row, Header):
            with self.reporting():
                export_battle(self, header)

    def action_delete(self) -> None:
        if row := self.row:
            store = self.library.battles if isinstance(row, Header) else self.library.documents
            self.confirm_delete(row.name, lambda: store.delete(row.id))
