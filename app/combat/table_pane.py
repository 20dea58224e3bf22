"""The combat pane's part in the table for phones: opening it, and following what phones do."""

from contextlib import suppress
from typing import TYPE_CHECKING

from rich.text import Text

from app.combat.action_form import ActionForm
from app.combat.pane import Pane
from app.commands import KeyHint, hint_text
from app.drawing import shorten
from app.prompts.screen import PromptScreen
from rules.events import S
from sheets.play.controller import Controller
from sheets.problems import UserError
from sheets.store.settings import PHONE_SEATS
from sheets.wording import say

if TYPE_CHECKING:
    from app.phones.hosting import Hosting

TABLE_KEY = "Q"
_CALLS_SHOWN = 2


class TablePane(Pane[S]):
    def __init__(self, play: Controller[S]) -> None:
        self.table: Hosting | None = None
        super().__init__(play)

    def on_mount(self) -> None:
        """It opens by itself only if it was open when the GM stepped out to the roster."""
        if self.play.header.id in self.shell.open_tables:
            self._open_table()
        elif self.library.settings.get(PHONE_SEATS + self.play.header.id) and not self.battle.ended:
            self.tell(say("phones.were_here", key=TABLE_KEY))

    async def on_unmount(self) -> None:
        if self.table:
            with suppress(UserError):
                await self.table.close()

    def _open_table(self) -> "Hosting":
        from app.phones.hosting import Hosting

        self.table = table = Hosting(self.play)
        table.seating.subscribe(self._table_changed)
        self.shell.open_tables.add(self.play.header.id)
        self.app.run_worker(table.listen())
        return table

    def action_table(self) -> None:
        from app.phones.screen import TableScreen

        async def come_back(stays_open: object) -> None:
            if not stays_open:
                self.table = None
                self.shell.open_tables.discard(self.play.header.id)
                with self.reporting():
                    await table.close()
                    self.tell(say("phones.closed"))

        table = self.table or self._open_table()
        self.app.push_screen(TableScreen(table), come_back)

    def follow_phones(self) -> None:
        """An open form keeps what was typed, and shows its targets as they now are."""
        if isinstance(prompt := self.prompt, ActionForm):
            prompt.rebuild()

    def _table_changed(self, secret: str | None) -> None:
        if self.at_the_keys or not self.is_attached:
            return
        if secret is None:
            self.follow_phones()
        if isinstance(top := self.app.screen, PromptScreen) and (secret is None or top is not self):
            top.repaint()

    def lines_under_prompt(self, width: int) -> list[Text]:
        calls = self.table.calls()[:_CALLS_SHOWN] if self.table else []
        hint, prompt = KeyHint(TABLE_KEY, "table"), self.prompt
        if prompt and not any(c.has_key(TABLE_KEY) for c in self.commands_during(prompt)):
            # A form or a menu takes the letter for itself.
            lines = [Text(shorten(call, width), self.palette.note) for call in calls]
        else:
            lines = [hint_text(hint, self.palette, shorten(call, width - 2)) for call in calls]
        return [*lines, *super().lines_under_prompt(width)]
