"""A trial from the battle set-up: its progress, and its report as that grows."""

from collections.abc import Sequence
from contextlib import closing
from time import monotonic

from rich.text import Text
from textual.worker import get_current_worker

from app.encounter.summary import verdict_text
from app.ui.commands import Command
from app.ui.drawing import gauge
from app.ui.prompts.review import Review
from app.ui.prompts.screen import PromptScreen
from app.ui.theme import Palette
from rules.zoids.state import Battle
from sheets.battles.trials.playing import (
    USUAL_BATTLES,
    TrialResult,
    on_a_map,
    outcomes,
)
from sheets.battles.trials.report import report, summary
from sheets.wording import say

_SECONDS_BETWEEN_PAINTS = 0.25
_BAR_WIDTH = 60


class Trial(Review):
    """Runs a trial. Esc stops it and keeps the report so far; a second Esc closes that."""

    def __init__(self, screen: PromptScreen, battle: Battle, players: Sequence[str]) -> None:
        super().__init__(say("trial.title"), self._report)
        self._page, self._battle, self._players = screen, on_a_map(battle), players
        self._count, self._seed = USUAL_BATTLES, 1
        self.played: list[TrialResult] = []
        self._worker = screen.run_worker(self._play, thread=True, group="trial", exclusive=True)

    @property
    def running(self) -> bool:
        return len(self.played) < self._count and not self._worker.is_cancelled

    def _play(self) -> None:
        worker, painted = get_current_worker(), monotonic()
        with closing(outcomes(self._battle, self._count, self._seed)) as coming:
            for outcome in coming:
                if worker.is_cancelled:
                    return
                self.played.append(outcome)
                if monotonic() - painted > _SECONDS_BETWEEN_PAINTS or not self.running:
                    self._page.call_later(self._page.repaint)
                    painted = monotonic()

    def commands(self) -> Sequence[Command]:
        if not self.running:
            return super().commands()
        scrolls = (own for own in super().commands() if not own.has_key("enter"))
        return Command("escape", "stop", self._worker.cancel), *scrolls

    def _report(self, palette: Palette) -> list[Text]:
        played, lines = self.played[:], []
        done, count = len(played), self._count
        if self.running:
            lines.append(
                gauge(f"{done}/{count}", done, count, _BAR_WIDTH, palette.cursor, palette.plate)
            )
        elif done < count:
            lines.append(Text(say("trial.stopped", done=done, count=count), palette.warning))
        if played:
            found = summary(self._battle, played, self._seed, self._players)
            lines.append(verdict_text(found["verdict"], palette))
            for title, rows in report(found):
                lines += [Text(title, palette.title), *map(Text, rows)]
        return lines
