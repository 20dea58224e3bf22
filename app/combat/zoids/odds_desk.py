"""Odds for the pane. They are worked out between key presses, a few milliseconds at a time."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any

from rich.text import Text

from app.look import Palette
from rules.engine import Action, objections
from rules.folding import TooManyWaysError
from rules.zoids.attack import Attack
from rules.zoids.engagement import Engagement
from rules.zoids.odds import OutOfTimeError, Reckoner
from rules.zoids.prospects import Odds, Prospect
from rules.zoids.state import Battle
from sheets.battles.dice import throw
from sheets.chances import histogram, percent
from sheets.wording import say

if TYPE_CHECKING:
    from app.combat.zoids.pane import ZoidsPane

Reckoned = tuple[Engagement, Odds]
HARMS = ("hit", "wrecked", "down", "out")
_HOLDS = ("held", "shoved")
_SAMPLES = 400
_SLICE_SECONDS, _PAUSE_SECONDS = 0.008, 0.08


class OddsDesk:
    def __init__(self, pane: "ZoidsPane") -> None:
        self._pane = pane
        self._reckoner: Reckoner | None = None
        self._known: dict[Hashable, Reckoned | None] = {}
        self._wanted: dict[Hashable, Callable[[], Action[Battle]]] = {}

    def get(self, key: Hashable, action: Callable[[], Action[Battle]]) -> Reckoned | None:
        """None until they are known, and for an action that has none."""
        battle = self._pane.battle
        if self._reckoner is None or self._reckoner.battle is not battle:
            # Dice of its own: looking at the odds must not change what the battle rolls.
            self._reckoner = Reckoner(battle, partial(throw, random=Random(0)))
            self._known, self._wanted = {}, {}
        if key not in self._known:
            if not self._wanted:
                work: Callable[[], Any] = partial(self._work, self._reckoner)
                self._pane.run_worker(work, group="odds", exclusive=True)
            self._wanted[key] = action
        return self._known.get(key)

    def set_aside(self) -> None:
        """At each key press. What is still wanted is asked for again as the screen is painted."""
        self._wanted = {}

    async def _work(self, reckoner: Reckoner) -> None:
        wanted = self._wanted
        await asyncio.sleep(_PAUSE_SECONDS)
        painted = 0.0
        while wanted and wanted is self._wanted:
            key = next(iter(wanted))
            try:
                self._known[key] = _reckon(reckoner, wanted[key]())
                del wanted[key]
                if not wanted or perf_counter() - painted > _PAUSE_SECONDS:
                    self._pane.repaint_prompt()
                    painted = perf_counter()
            except OutOfTimeError:
                # To the back, so that a ram's samples do not keep the others waiting.
                wanted[key] = wanted.pop(key)
            await asyncio.sleep(0.001)


def _reckon(reckoner: Reckoner, action: Action[Battle]) -> Reckoned | None:
    if not isinstance(action, Engagement) or objections(reckoner.battle, action):
        return None
    until = perf_counter() + _SLICE_SECONDS
    try:
        return action, reckoner.odds(action, _SAMPLES, lambda: perf_counter() < until)
    except TooManyWaysError:
        return None


def _fates(action: Engagement, found: Prospect) -> list[str]:
    harms = HARMS if found.damage else HARMS[:1] if isinstance(action, Attack) else ()
    return [*harms, *(fate for fate in _HOLDS if getattr(found, fate))] or [_HOLDS[0]]


def in_brief(reckoned: Reckoned) -> str:
    """For a menu: the chances of `HARMS` in their order, and of a hold or a shove."""
    action, odds = reckoned
    found = odds.units[action.target_ids[0]]
    if not found.damage:
        fate = _fates(action, found)[-1]
        return f"{say(f'chance.{fate}')} {percent(getattr(found, fate))}"
    figures = "/".join(percent(getattr(found, fate)).rstrip("%") for fate in HARMS)
    return f"{'~' * bool(odds.samples)}{figures}%"


def first_chance(reckoned: Reckoned) -> str:
    """That the action takes effect at all."""
    action, odds = reckoned
    found = odds.units[action.target_ids[0]]
    fate = _fates(action, found)[0]
    return f"{say(f'chance.{fate}')} {percent(getattr(found, fate))}"


def in_columns(reckoned: Reckoned) -> list[str]:
    """The chances of `HARMS`. The first is exact even if the others are sampled."""
    action, odds = reckoned
    hit, *harms = (percent(getattr(odds.units[action.target_ids[0]], fate)) for fate in HARMS)
    return [hit, *("~" * bool(odds.samples) + harm for harm in harms)]


def in_full(battle: Battle, reckoned: Reckoned, palette: Palette) -> list[Text]:
    """A line for each unit that the action may harm."""
    action, odds = reckoned
    harmed = [*action.target_ids, *([action.unit] if odds.units[action.unit].damage else [])]
    lines = []
    for unit_id in harmed:
        found = odds.units[unit_id]
        line = Text(f"{battle.units[unit_id].name}: " if len(harmed) > 1 else "")
        for fate in _fates(action, found):
            line.append(f"{say(f'chance.{fate}')} ", palette.muted)
            line.append(f"{percent(getattr(found, fate))}  ", palette.good)
        if found.damage:
            line.append(f"{say('chance.damage')} ", palette.muted)
            line.append(histogram(found.damage), palette.good)
        lines.append(line)
    if odds.samples:
        sampled = say("chance.sampled", count=odds.samples, margin=percent(odds.margin))
        lines.append(Text(sampled, palette.muted))
    return lines
