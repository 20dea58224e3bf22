"""Odds for the pane. They are worked out between key presses, a few milliseconds at a time."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

from textual.widget import Widget

from rules.engine import Action, objections
from rules.folding import TooManyWaysError
from rules.zoids.attack.engagement import Engagement
from rules.zoids.odds.prospects import Odds
from rules.zoids.odds.reckoner import OutOfTimeError, Reckoner
from rules.zoids.state import Battle
from sheets.battles.dice import throw

ActionOdds = tuple[Engagement, Odds]
_SAMPLES = 400
_SLICE_SECONDS, _PAUSE_SECONDS = 0.003, 0.08


class OddsWorker:
    def __init__(
        self, host: Widget, battle: Callable[[], Battle], repaint: Callable[[], None]
    ) -> None:
        self._host, self._battle, self._repaint = host, battle, repaint
        self._reckoner: Reckoner | None = None
        self._known: dict[Hashable, ActionOdds | None] = {}
        self._wanted: dict[Hashable, Callable[[], Action[Battle]]] = {}

    def get(self, key: Hashable, action: Callable[[], Action[Battle]]) -> ActionOdds | None:
        """The odds; None while they are being computed, or if the action has none."""
        battle = self._battle()
        if self._reckoner is None or self._reckoner.battle is not battle:
            # Dice of its own: looking at the odds must not change what the battle rolls.
            self._reckoner = Reckoner(battle, partial(throw, random=Random(0)))
            self._known, self._wanted = {}, {}
        if key not in self._known:
            if not self._wanted:
                work: Callable[[], Any] = partial(self._work, self._reckoner)
                self._host.run_worker(work, group="odds", exclusive=True)
            self._wanted[key] = action
        return self._known.get(key)

    def set_aside(self) -> None:
        """Drop the queue, on each key press. Repainting requests again what is still needed."""
        self._wanted = {}

    async def _work(self, reckoner: Reckoner) -> None:
        wanted = self._wanted
        await asyncio.sleep(_PAUSE_SECONDS)
        painted = 0.0
        while wanted and wanted is self._wanted:
            key = next(iter(wanted))
            try:
                self._known[key] = _work_out(reckoner, wanted[key]())
                del wanted[key]
                if not wanted or perf_counter() - painted > _PAUSE_SECONDS:
                    self._repaint()
                    painted = perf_counter()
            except OutOfTimeError:
                # Move it to the back of the queue, so that a slow ram does not block the others.
                wanted[key] = wanted.pop(key)
            await asyncio.sleep(0.001)


def _work_out(reckoner: Reckoner, action: Action[Battle]) -> ActionOdds | None:
    if not isinstance(action, Engagement) or objections(reckoner.battle, action):
        return None
    until = perf_counter() + _SLICE_SECONDS
    try:
        return action, reckoner.odds(action, _SAMPLES, lambda: perf_counter() < until)
    except TooManyWaysError:
        return None
