"""Running a battle with no GM: the bot plays the other teams, and phases advance by themselves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Any

from rules.engine import Action, objections
from rules.infinity.actions import EndTurn
from rules.infinity.state import Skirmish
from rules.infinity.state import Unit as Trooper
from rules.questions import Choice
from rules.zoids.attack.engagement import Engagement
from rules.zoids.geometry import adjacent
from rules.zoids.movement.placing import SetMap
from rules.zoids.movement.posture import Pivot
from rules.zoids.state import Battle, Phase
from rules.zoids.turn.agenda import last_team_standing, phase_step, up_next
from rules.zoids.turn.steps import BeginPhase
from sheets.battles.trials.playing import OPEN_GROUND
from sheets.play.access import GM
from sheets.play.phones.infinity import ARO, SECOND, settled_move, whole_order
from sheets.play.phones.seating import Seating
from sheets.problems import UserError

SECONDS_TO_READ, SECONDS_TO_REACT, SECONDS_BETWEEN_REFRESHES = 0.8, 8.0, 1.0
SECONDS_TO_JOIN = 20.0
"""How long a players' unit waits for a phone, once play has begun, before the bot plays it."""


@dataclass(frozen=True)
class Chore:
    do: Callable[[], object]
    shows: bool = True
    """Whether the players will see it. If so, it is delayed to let them read the last result."""


def _is_at_grips(unit: Any) -> bool:
    """Whether the unit is in contact or a hold. If hidden, it would cause unexplained refusals."""
    return bool(unit.contacts if isinstance(unit, Trooper) else unit.hold)


def _wants_a_pivot(battle: Battle, bots: list[str]) -> bool:
    """Whether a player may pivot next to an enemy. Asking every player would stall each turn."""
    return any(
        not unit.turn.done
        and any(adjacent(unit, enemy) and not enemy.hidden for enemy in battle.enemies_of(unit))
        and not objections(battle, Pivot(unit=unit.id))
        for unit in battle.in_action
        if unit.id not in bots
    )


def phase_change(battle: Battle, bots: list[str]) -> Action[Battle] | None:
    """The action that advances the turn, once no player has anything left to do in this phase."""
    if battle.phase in (Phase.MOVEMENT, Phase.ATTACK) and up_next(battle):
        return None
    if battle.phase in (Phase.MOVEMENT, Phase.PIVOT) and _wants_a_pivot(battle, bots):
        return BeginPhase(phase=Phase.PIVOT) if battle.phase is Phase.MOVEMENT else None
    return phase_step(battle)


class Umpire:
    """Stands in for the GM. It acts only while a seated player is connected."""

    def __init__(self, seating: Seating, report: Callable[[str], object]) -> None:
        self._seating, self._play, self._report = seating, seating.play, report
        self._stirred = asyncio.Event()
        self._vacant_since: dict[str, float] = {}
        self._borrowed: set[str] = set()
        """The units that it has handed to the bot."""
        self._let_go: object = None
        """The latest roll whose reactions it has waited for."""
        seating.subscribe(lambda secret: None if secret else self._stirred.set())

    async def run(self) -> None:
        try:
            while True:
                try:
                    await self._step()
                except UserError as error:
                    self._report(str(error))
                    await asyncio.sleep(SECONDS_TO_REACT)
        finally:
            # A GM who takes over gets the units back.
            with suppress(UserError):
                self._play.refresh()
                self._hand_over(dict.fromkeys(self._borrowed, False))

    def _hand_over(self, to_bot: dict[str, bool]) -> None:
        play = self._play
        here = {unit_id: bot for unit_id, bot in to_bot.items() if unit_id in play.battle.units}
        if here:
            play.set_seats(GM, {u: replace(play.seat(u), bot=bot) for u, bot in here.items()})
        self._borrowed |= {unit_id for unit_id, bot in here.items() if bot}

    async def _step(self) -> None:
        self._stirred.clear()
        duty = await self.due()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pause(duty)):
                await self._stirred.wait()
        # The GM's app may have taken the battle over in the meantime.
        if not (self._stirred.is_set() or self._play.refresh()) and duty:
            self._let_go = self._latest_roll()
            duty.do()

    def _latest_roll(self) -> object:
        return next((entry for entry in reversed(self._play.entries) if entry.answers), None)

    def _pause(self, duty: Chore | None) -> float:
        if duty is None:
            return SECONDS_BETWEEN_REFRESHES
        seating = self._seating
        awake = (g for key, g in seating.guests.items() if seating.streams[key] and not g.lets_pass)
        is_new = not self._play.waiting and self._latest_roll() is not self._let_go
        if is_new and any(self._play.view_for(guest.actor).reactions for guest in awake):
            return SECONDS_TO_REACT
        return SECONDS_TO_READ if duty.shows else 0

    def _submit(self, action: Action[Any], *, shows: bool = True) -> Chore:
        return Chore(partial(self._play.submit, GM, [action]), shows)

    def _is_an_enemy(self, unit: Any) -> bool:
        return unit.team not in self._play.players_teams and not self._seating.holder(unit.id)

    def _is_the_bots(self, unit: Any) -> bool:
        if self._seating.holder(unit.id):
            return False
        given_up = monotonic() - self._vacant_since[unit.id] >= SECONDS_TO_JOIN
        return given_up or self._is_an_enemy(unit) or self._play.seat(unit.id).bot

    def _note_who_is_here(self) -> bool:
        seating, now = self._seating, monotonic()
        anybody = any(g.units and not seating.is_away(key) for key, g in seating.guests.items())
        vacant = (u for u in self._play.battle.units if anybody and not seating.holder(u))
        self._vacant_since = {u: self._vacant_since.get(u, now) for u in vacant}
        return anybody

    async def due(self) -> Chore | None:
        play, battle = self._play, self._play.battle
        anybody = self._note_who_is_here()
        # If every players' unit is hidden, there is no seat until one is revealed.
        if battle.ended or (self._seating.seats() and not anybody):
            return None
        if play.objection:
            return Chore(partial(play.settle, GM, override=False), shows=False)
        if play.waiting:
            return self._answer()
        if unit_id := self._to_reveal():
            return self._submit(play.game.hiding(unit_id, False), shows=False)
        if not anybody:
            return None
        return await self._zoids(battle) if isinstance(battle, Battle) else self._infinity(battle)

    def _answer(self) -> Chore | None:
        """Answer a question that no phone can answer, with the app's dice or the default."""
        play, holder = self._play, self._seating.holder(self._play.answerer)
        shown = play.view_for(self._seating.guests[holder].actor).question if holder else None
        if shown and shown.id:
            return None
        question, asked = play.view_for(GM).question, play.waiting and play.waiting.question
        assert question
        blocks = isinstance(asked, Choice) and asked.reactors.get(play.answerer or "")
        values = [str(play.answerer)] if blocks else []
        return Chore(partial(play.answer, GM, question.id, *values), shows=False)

    def _to_reveal(self) -> str | None:
        """The next hidden unit to reveal. Enemies stay hidden while another enemy is visible."""
        active = [unit for unit in self._play.battle.present if unit.active]
        in_sight = any(self._is_an_enemy(unit) and not unit.hidden for unit in active)
        lurks = (u for u in active if in_sight and self._is_an_enemy(u) and not _is_at_grips(u))
        stay = {unit.id for unit in lurks}
        return next((unit.id for unit in active if unit.hidden and unit.id not in stay), None)

    async def _zoids(self, battle: Battle) -> Chore | None:
        play = self._play
        if last_team_standing(battle) is not None:
            return None
        if battle.board is None:
            return self._submit(SetMap(map=OPEN_GROUND), shows=False)
        wanted = {unit.id: self._is_the_bots(unit) for unit in battle.present}
        if changes := {u: bot for u, bot in wanted.items() if bot != play.seat(u).bot}:
            return Chore(partial(self._hand_over, changes), shows=False)
        if not play.bot_is_due:
            change = phase_change(battle, play.bots)
            return self._submit(change) if change else None
        action = await asyncio.to_thread(play.bot_plan())
        unit = battle.units.get(getattr(action, "unit", ""))
        if unit and unit.hidden and isinstance(action, Engagement):
            return self._submit(play.game.hiding(unit.id, False))
        unseen = (unit and unit.hidden) or (action and play.game.is_a_pass(action))
        return Chore(partial(play.play_bot, GM, action), shows=not unseen)

    def _infinity(self, battle: Skirmish) -> Chore | None:
        """The next Infinity step. Each trooper has one order a turn; the bot uses the defaults."""
        seating = self._seating
        if len({unit.team for unit in battle.present if unit.active}) < 2:
            return None
        if order := seating.order:
            if seating.yet_to_declare():
                return None
            if not seating.holder(order.unit):
                whole = whole_order(self._play, order)
                return (
                    Chore(seating.close_order) if objections(battle, whole) else self._submit(whole)
                )
            second = Chore(partial(seating.open_order, SECOND, order.unit, order.entered), False)
            return second if order.form == ARO else None
        side = (unit for unit in battle.present if unit.active and unit.team == battle.active_team)
        waiting = [unit for unit in side if seating.finished_in.get(unit.id) != battle.turn]
        if (unit := next(filter(self._is_the_bots, waiting), None)) is None:
            return None if waiting else self._submit(EndTurn())
        if unit.hidden:
            return self._submit(self._play.game.hiding(unit.id, False))
        return Chore(partial(self._begin_order, unit.id))

    def _begin_order(self, unit_id: str) -> None:
        self._seating.finished_in[unit_id] = self._play.battle.turn
        self._seating.open_order(ARO, unit_id, settled_move({}, self._play.seen, unit_id))
