"""The trial's verdict on an encounter, worked out in the background while it is looked at."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import sleep
from typing import Any

from textual.widget import Widget
from textual.worker import get_current_worker

from rules.zoids.state import Battle
from sheets.battles.lineup import players_side
from sheets.campaign.encounter import Encounter, opening_position
from sheets.games import ZOIDS
from sheets.problems import UserError
from sheets.store.battle_store import Briefing

SECONDS_BEFORE_A_TRIAL = 0.6
_GROUP, _MOST_KEPT = "verdict", 20
Verdict = dict[str, Any]


class Verdicts:
    def __init__(self, screen: Widget, arrived: Callable[[], object]) -> None:
        self._screen, self._arrived = screen, arrived
        self._known: list[tuple[Encounter, Verdict]] = []
        self._trying: Encounter | None = None

    def of(self, encounter: Encounter) -> Verdict | None:
        """Empty while it is being worked out, and None where there can be no trial."""
        if encounter.system != ZOIDS.system or len({pick.team for pick in encounter.picks}) < 2:
            return None
        fight = replace(encounter, name="", briefing=Briefing(), order=0)
        if known := [found for other, found in self._known if other == fight]:
            return known[0] or None
        if fight != self._trying:
            self.stop()
            self._trying = fight
            self._screen.set_timer(SECONDS_BEFORE_A_TRIAL, partial(self._begin, fight))
        return {}

    def stop(self) -> None:
        self._trying = None
        self._screen.workers.cancel_group(self._screen, _GROUP)

    def _begin(self, fight: Encounter) -> None:
        if fight is self._trying:
            self._screen.run_worker(partial(self._play, fight), thread=True, group=_GROUP)

    def _play(self, fight: Encounter) -> None:
        from sheets.battles.trials.playing import outcomes
        from sheets.battles.trials.verdict import ENOUGH_BATTLES, verdict

        (battle, _), played, found = opening_position(fight), [], Verdict()
        assert isinstance(battle, Battle)
        with suppress(UserError):  # A side with nobody who can fight has no verdict.
            for outcome in outcomes(battle, 2 * ENOUGH_BATTLES, seed=1, jobs=0):
                if get_current_worker().is_cancelled:
                    return
                played.append(outcome)
                found = verdict(battle, played, players_side(fight.picks))
                if found["difficulty"] or (len(played) > 10 and not found["needs_more_battles"]):
                    break
                sleep(0.002)  # Keys come first.
        self._known = [(fight, found), *self._known[:_MOST_KEPT]]
        self._screen.call_later(self._arrived)
