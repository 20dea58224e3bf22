"""The list of battles."""

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.widgets import OptionList

from app.combat.opening import open_battle, set_up_battle
from app.page import Command, Page
from app.transfer.export import export_battle
from app.widgets.canvas import Canvas
from app.widgets.dialogs import Ask
from sheets.battles.encounter import ready_encounter, start_battle
from sheets.store.battle_store import Header
from sheets.wording import say


class BattlesScreen(Page):
    COMMANDS_HERE = (
        Command("enter", "resume"),
        Command("n", "new_battle"),
        Command("f", "ready_battle"),
        Command("x", "export"),
        Command("d,delete", "delete"),
        Command("escape", "back"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._headers: list[Header] = []

    def compose(self) -> ComposeResult:
        yield Canvas(
            lambda *_: [Text(f" {say('command.battles').capitalize()}", self.palette.title)],
            id="banner",
        )
        yield OptionList(compact=True)
        yield self.key_bar()

    def reword(self) -> None:
        self._reload()

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        with self.reporting():
            self._headers = self.library.battles.headers()
        rows = [
            Text.assemble(
                (header.name, "bold"),
                f"  {say('word.turn', turn=header.turn)}  ",
                (say("ui.versus").join(header.teams), "dim"),
            )
            for header in self._headers
        ]
        options = self.query_one(OptionList)
        options.set_options(rows or [Text(say("ui.no_battles"), "dim")])
        options.highlighted = 0 if rows else None

    @property
    def _header(self) -> Header | None:
        index = self.query_one(OptionList).highlighted
        return self._headers[index] if index is not None and self._headers else None

    @on(OptionList.OptionSelected)
    def action_resume(self) -> None:
        if header := self._header:
            open_battle(self, header.id)

    def action_new_battle(self) -> None:
        with self.reporting():
            set_up_battle(self)

    def action_ready_battle(self) -> None:
        with self.reporting():
            open_battle(self, start_battle(self.library, ready_encounter()).id)

    def action_export(self) -> None:
        if header := self._header:
            with self.reporting():
                battles = self.library.battles
                export_battle(
                    self, header, battles.state_after(header, battles.entries(header)).present, None
                )

    def action_delete(self) -> None:
        if (header := self._header) is None:
            return

        def decide(answer: str | None) -> None:
            if answer == "delete":
                with self.reporting():
                    self.library.battles.delete(header.id)
                self._reload()

        self.app.push_screen(
            Ask(say("ui.delete_question", name=header.name), ["cancel", "delete"]), decide
        )

    def action_back(self) -> None:
        self.dismiss()
