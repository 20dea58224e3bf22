"""The combat pane's support for phones: starting their server, and following what they do."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from app.combat.action_form import ActionForm
from app.combat.pane import PanePart
from app.phones.host import host_of
from app.ui.commands import Command, KeyHint, hint_text
from app.ui.drawing import shorten
from app.ui.prompts.base import Prompt
from app.ui.prompts.questions import QuestionPrompt
from rules.events import S
from sheets.play.open_battle import Change
from sheets.store.settings import PHONE_GUESTS
from sheets.wording import listing, say

TABLE_KEY = "Q"
_CALLS_SHOWN = 2


class PhoneHost(PanePart[S]):
    def commands(self) -> Sequence[Command]:
        return [Command(TABLE_KEY, "table", self.action_table)]

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        passes_letters = isinstance(prompt, QuestionPrompt) or prompt.yields
        return [replace(own, in_bar=False) for own in self.commands() if passes_letters]

    def mounted(self) -> None:
        self._bring_the_phones()
        if not host_of(self.pane).hosting and self.library.settings.get(PHONE_GUESTS):
            self.pane.tell(say("phones.were_here", key=TABLE_KEY))

    def battle_changed(self, change: Change) -> None:
        if change.jumped and not self.pane.seating:  # Its ending may have been undone.
            self.pane.call_later(self._bring_the_phones)

    def _bring_the_phones(self) -> None:
        if hosting := host_of(self.pane).hosting:
            with self.pane.reporting():
                hosting.table.follow(self.play)

    def action_table(self) -> None:
        from app.phones.screen import show_table

        show_table(self.pane, self._bring_the_phones)

    def follow_phones(self) -> None:
        """Rebuild the open form with current target numbers, keeping what was typed."""
        if isinstance(prompt := self.pane.prompt, ActionForm):
            prompt.rebuild()

    def _reacting(self) -> list[Text]:
        seating = self.pane.seating
        names = (
            [seating.table.guests[key].name for key in seating.still_to_react()] if seating else []
        )
        return [Text(say("phone.may_react", name=listing(names)), self.pane.palette.note)] * bool(
            names
        )

    def lines_under_prompt(self, width: int) -> list[Text]:
        hosting = host_of(self.pane).hosting
        calls = hosting.calls()[:_CALLS_SHOWN] if hosting else []
        hint, prompt = KeyHint(TABLE_KEY, "table"), self.pane.prompt
        if prompt and not any(c.has_key(TABLE_KEY) for c in self.commands_during(prompt)):
            # The open prompt would consume the hotkey, so do not show its hint.
            lines = [Text(shorten(call, width), self.pane.palette.note) for call in calls]
        else:
            lines = [hint_text(hint, self.pane.palette, shorten(call, width - 2)) for call in calls]
        return lines or self._reacting()
