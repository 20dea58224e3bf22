"""The combat pane's support for phones: starting their server, and following what they do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text

from app.combat.action_form import ActionForm
from app.combat.pane import PanePart
from app.ui.commands import Command, KeyHint, hint_text
from app.ui.drawing import shorten
from app.ui.prompts.base import Prompt
from app.ui.prompts.questions import QuestionPrompt
from app.ui.prompts.screen import PromptScreen
from rules.events import S
from sheets.store.settings import PHONE_SEATS
from sheets.wording import say

if TYPE_CHECKING:
    from app.phones.hosting import Hosting

TABLE_KEY = "Q"
_CALLS_SHOWN = 2


class PhoneHost(PanePart[S]):
    def commands(self) -> Sequence[Command]:
        return [Command(TABLE_KEY, "table", self.action_table)]

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        passes_letters = isinstance(prompt, QuestionPrompt) or prompt.yields
        return [replace(own, in_bar=False) for own in self.commands() if passes_letters]

    def mounted(self) -> None:
        """Restart the phones' server only if it was running when the GM left for the roster."""
        if self.play.header.id in self.pane.shell.open_tables:
            self._open_table()
        elif self.library.settings.get(PHONE_SEATS + self.play.header.id) and not self.battle.ended:
            self.pane.tell(say("phones.were_here", key=TABLE_KEY))

    def _open_table(self) -> "Hosting":
        from app.phones.hosting import Hosting

        self.pane.table = table = Hosting(self.play)
        table.seating.subscribe(self._table_changed)
        self.pane.shell.open_tables.add(self.play.header.id)
        self.pane.app.run_worker(table.listen())
        return table

    def action_table(self) -> None:
        from app.phones.screen import TableScreen

        async def come_back(stays_open: object) -> None:
            if not stays_open:
                self.pane.table = None
                self.pane.shell.open_tables.discard(self.play.header.id)
                with self.pane.reporting():
                    await table.close()
                    self.pane.tell(say("phones.closed"))

        table = self.pane.table or self._open_table()
        self.pane.app.push_screen(TableScreen(table), come_back)

    def follow_phones(self) -> None:
        """Rebuild the open form with current target numbers, keeping what was typed."""
        if isinstance(prompt := self.pane.prompt, ActionForm):
            prompt.rebuild()

    def _table_changed(self, secret: str | None) -> None:
        if self.pane.handling_local_input or not self.pane.is_attached:
            return
        if secret is None:
            for part in self.pane.parts:
                part.follow_phones()
        if isinstance(top := self.pane.app.screen, PromptScreen) and (
            secret is None or top is not self.pane
        ):
            top.repaint()

    def lines_under_prompt(self, width: int) -> list[Text]:
        calls = self.pane.table.calls()[:_CALLS_SHOWN] if self.pane.table else []
        hint, prompt = KeyHint(TABLE_KEY, "table"), self.pane.prompt
        if prompt and not any(c.has_key(TABLE_KEY) for c in self.commands_during(prompt)):
            # The open prompt would consume the hotkey, so do not show its hint.
            lines = [Text(shorten(call, width), self.pane.palette.note) for call in calls]
        else:
            lines = [hint_text(hint, self.pane.palette, shorten(call, width - 2)) for call in calls]
        return lines
