"""Lets the bot play its units in the pane, one action at a time."""

import asyncio

from rich.text import Text
from textual.worker import Worker

from app.combat.pane import PanePart
from app.ui.drawing import wrap
from app.ui.prompts.base import Key
from rules.zoids.state import Battle
from sheets.play.access import GM
from sheets.play.open_battle import Change
from sheets.wording import say

SECONDS_BETWEEN_BOT_ACTIONS = 0.7
"""Long enough to read the result. Five times as long while a player could still react."""
_SECONDS_BETWEEN_LOOKS = 0.1


class BotRunner(PanePart[Battle]):
    _bot: Worker[None] | None = None

    def intercept(self, key: Key) -> bool:
        if key.name not in ("up", "down", "tab", "shift+tab"):
            self._pause()
        return False

    def battle_changed(self, change: Change) -> None:
        # Not after an undo: the bot would play that again at once.
        if change.finished:
            self.wake()

    def idle_lines(self, width: int) -> list[Text]:
        is_playing = self._bot and not self._bot.is_cancelled and self.play.bot_is_due
        return wrap(Text(say("bot.plays_on"), self.pane.palette.muted), width) if is_playing else []

    def _pause(self) -> None:
        if self._bot:
            self._bot.cancel()

    def wake(self) -> None:
        self._pause()
        if self.play.bot_is_due:
            self._bot = self.pane.run_worker(self._bot_plays, group="bot")

    async def _bot_plays(self) -> None:
        battle, action = self.battle, await asyncio.to_thread(self.play.bot_plan())
        passes = action and self.play.game.is_a_pass(action)
        waits = 5 if self.pane.view.reactions else 0.02 if passes else 1
        await asyncio.sleep(SECONDS_BETWEEN_BOT_ACTIONS * waits)
        while (seating := self.pane.seating) and seating.still_to_react():
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if self.pane.prompt is None and self.pane.is_current and self.battle is battle:
            with self.pane.reporting():
                self.play.play_bot(GM, action)
            self.pane.repaint()
