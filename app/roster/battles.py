"""The list of battles, and of the encounters that are prepared."""

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from app.combat.opening import edit_encounter, open_battle, set_up_battle
from app.page import Command
from app.transfer.export import export_battle
from app.widgets.canvas import Canvas
from app.widgets.dialogs import Ask
from app.widgets.notice import NoticePage
from sheets.battles.encounter import ENCOUNTER, encounter_from, ready_encounter, start_battle
from sheets.games import INFINITY
from sheets.store.battle_store import Header
from sheets.store.documents import Document
from sheets.wording import listing, say


def _label(row: Header | Document) -> Text:
    if isinstance(row, Header):
        about = f"{say('word.turn', turn=row.turn)}  {say('ui.versus').join(row.teams)}"
    else:
        picks = ((pick.get("zoid") or pick["trooper"], pick["count"]) for pick in row.data["picks"])
        about = listing(f"{sheet['name']} x{count}" for sheet, count in picks)
    return Text.assemble("  ", (row.name, "bold"), "  ", (about, "dim"))


class BattlesScreen(NoticePage):
    COMMANDS_HERE = (
        Command("enter", "resume"),
        Command("n", "new_battle"),
        Command("f", "ready_battle"),
        Command("e", "edit_encounter"),
        Command("x", "export"),
        Command("d,delete", "delete"),
        Command("i", "new_infinity"),
        Command("escape", "back"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Header | Document | None] = []

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_banner, id="banner")
        yield OptionList(compact=True)
        yield self.notice_line()
        yield self.key_bar()

    def _paint_banner(self, width: int, height: int) -> list[Text]:
        return [Text(f" {say('group.battles')}", self.palette.title)]

    def reword(self) -> None:
        self._reload()

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        options, self._rows = [], []
        with self.reporting():
            groups: dict[str, list[Header] | list[Document]] = {
                "under_way": self.library.battles.headers(),
                "encounters": self.library.documents.of_kind(ENCOUNTER),
            }
            for group, rows in groups.items():
                if rows:
                    title = Text(say(f"group.{group}"), self.palette.title)
                    options += [Option(title, disabled=True), *map(Option, map(_label, rows))]
                    self._rows += [None, *rows]
        listed = self.query_one(OptionList)
        listed.set_options(options or [Text(say("ui.no_battles"), "dim")])
        listed.highlighted = 1 if options else None

    @property
    def _row(self) -> Header | Document | None:
        index = self.query_one(OptionList).highlighted
        return self._rows[index] if index is not None and self._rows else None

    @on(OptionList.OptionSelected)
    def action_resume(self) -> None:
        with self.reporting():
            if isinstance(row := self._row, Document):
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
            open_battle(self, start_battle(self.library, ready_encounter()).id)

    def action_edit_encounter(self) -> None:
        if isinstance(row := self._row, Document):
            with self.reporting():
                edit_encounter(self, row)
        else:
            self.tell(say("ui.not_an_encounter"))

    def action_export(self) -> None:
        if isinstance(header := self._row, Header):
            with self.reporting():
                battles = self.library.battles
                state = battles.state_after(header, battles.entries(header))
                export_battle(self, header, state.present, None)

    def action_delete(self) -> None:
        if (row := self._row) is None:
            return
        store = self.library.battles if isinstance(row, Header) else self.library.documents

        def decide(answer: str | None) -> None:
            if answer == "delete":
                with self.reporting():
                    store.delete(row.id)
                self._reload()

        question = Ask(say("ui.delete_question", name=row.name), ["cancel", "delete"])
        self.app.push_screen(question, decide)

    def action_back(self) -> None:
        self.dismiss()
