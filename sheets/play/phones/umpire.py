"""A table with no GM: the bot plays the other teams, and phases and battles follow each other."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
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
from rules.zoids.turn.agenda import (
    is_all_but_won,
    last_team_standing,
    phase_step,
    still_to_act,
    up_next,
)
from rules.zoids.turn.steps import BeginPhase
from sheets.battles.trials.playing import OPEN_GROUND
from sheets.games import winner_of
from sheets.play.access import GM, SPECTATOR
from sheets.play.controller import Controller
from sheets.play.phones.evening import begin_encounter, end_and_pay, offer_the_ready_campaign
from sheets.play.phones.infinity import settled_move, whole_order
from sheets.play.phones.seating import ARO, SECOND, Seating
from sheets.play.phones.seats import teams_with_players
from sheets.play.phones.table import Table
from sheets.problems import UserError
from sheets.store.documents import Document

SECONDS_TO_READ = 1.5
"""For a move. An attack, or a result with dice in it, gets twice as long."""
SECONDS_BETWEEN_REFRESHES, SECONDS_AFTER_AN_ERROR = 1.0, 8.0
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
    if battle.phase is Phase.MOVEMENT and _wants_a_pivot(battle, bots):
        return BeginPhase(phase=Phase.PIVOT)
    players = (unit for unit in battle.in_action if unit.id not in bots)
    if battle.phase is Phase.PIVOT and any(still_to_act(battle, unit) for unit in players):
        return None
    return phase_step(battle)


class Umpire:
    """Stands in for the GM. It acts only while a seated player is connected."""

    def __init__(
        self, table: Table, report: Callable[[str], object], random: Random | None = None
    ) -> None:
        self._table, self._report, self._random = table, report, random
        self._stirred = asyncio.Event()
        self._in_battle: _BattleUmpire | None = None
        self._shown_since: tuple[object, float] = None, 0
        table.subscribe(lambda secret: None if secret else self._stirred.set())

    async def run(self) -> None:
        while True:
            try:
                await self._step()
            except UserError as error:
                self._report(str(error))
                await asyncio.sleep(SECONDS_AFTER_AN_ERROR)

    async def _step(self) -> None:
        self._stirred.clear()
        duty = await self.due()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pause(duty)):
                await self._stirred.wait()
        # The GM's app may have taken the battle over in the meantime.
        seating = self._table.seating
        if not (self._stirred.is_set() or (seating and seating.play.refresh())) and duty:
            duty.do()

    def _pause(self, duty: Chore | None) -> float:
        """Counted from when the result appeared, so that no hidden unit's turn lengthens it."""
        fight = self._table.fight
        latest = fight.play.view_for(SPECTATOR).outcomes[:2] if fight else ()
        if latest != self._shown_since[0]:
            self._shown_since = latest, monotonic()
        if duty is None or not duty.shows:
            return 0 if duty else SECONDS_BETWEEN_REFRESHES
        is_a_fight = latest and (latest[0].rolls or latest[0].units[1:])
        seconds = SECONDS_TO_READ * (2 if is_a_fight else 1)
        return max(0, self._shown_since[1] + seconds - monotonic())

    async def due(self) -> Chore | None:
        if (fight := self._table.fight) is None:
            return self._between_battles()
        if self._in_battle is None or self._in_battle.seating is not fight:
            self._in_battle = _BattleUmpire(fight)
        return await self._in_battle.due()

    def _follow(self, battle_id: str) -> None:
        self._table.follow(Controller(self._table.library, battle_id, self._random))

    def _between_battles(self) -> Chore | None:
        table = self._table
        for header in table.library.battles.headers(1):
            if not header.ended:  # Another window has begun it.
                return Chore(partial(self._follow, header.id), shows=False)
        if (coming := table.next_encounter()) is None:
            if offer_the_ready_campaign(table.library):
                table.announce()
            return None
        are_ready = any(guest.ready_for == coming.id for guest in table.guests.values())
        # With no party, there is no seat to take until the battle has begun.
        if (are_ready and not table.not_ready(coming)) or not (table.guests or table.open_seats()):
            return Chore(partial(self._begin, coming), shows=False)
        return None

    def _begin(self, coming: Document) -> None:
        table = self._table
        ready = {key: g for key, g in table.guests.items() if g.ready_for == coming.id}
        seated = (own for key, own in table.characters().items() if table.holder(key) in ready)
        on_phones = {sheet.id for own in seated for sheet in own.sheets}
        try:
            self._follow(begin_encounter(table.library, coming, on_phones).id)
        except UserError as error:
            for secret, guest in ready.items():
                guest.ready_for = ""
                table.notify(secret, partial(str, error))
            table.changed()
            raise


class _BattleUmpire:
    def __init__(self, seating: Seating) -> None:
        self.seating, self._play, self._table = seating, seating.play, seating.table
        self._vacant_since: dict[str, float] = {}

    def _submit(self, action: Action[Any], *, shows: bool = True) -> Chore:
        return Chore(partial(self._play.submit, GM, [action]), shows)

    def _is_an_enemy(self, unit: Any) -> bool:
        return unit.team not in teams_with_players(self._play) and not self.seating.holder(unit.id)

    def _is_the_bots(self, unit: Any) -> bool:
        if self.seating.holder(unit.id):
            return not self.seating.player(unit.id)
        given_up = monotonic() - self._vacant_since[unit.id] >= SECONDS_TO_JOIN
        return given_up or self._is_an_enemy(unit) or self._play.seat(unit.id).bot

    def _note_who_is_here(self) -> bool:
        table, now = self._table, monotonic()
        here = (guest for key, guest in table.guests.items() if not table.is_away(key))
        anybody = any(guest.units and not guest.is_covered for guest in here)
        vacant = (u for u in self._play.battle.units if anybody and not self.seating.holder(u))
        self._vacant_since = {u: self._vacant_since.get(u, now) for u in vacant}
        return anybody

    async def due(self) -> Chore | None:
        play, battle = self._play, self._play.battle
        anybody = self._note_who_is_here()
        # If every players' unit is hidden, there is no seat until one is revealed.
        if (self.seating.open_units() and not anybody) or self.seating.still_to_react():
            return None
        if play.objection:
            return Chore(self.seating.drop_refused_action, shows=False)
        if play.waiting:
            return self._answer()
        if unit_id := self._to_reveal():
            return self._submit(play.game.hiding(unit_id, False), shows=False)
        if not anybody:
            return None
        return await self._zoids(battle) if isinstance(battle, Battle) else self._infinity(battle)

    def _answer(self) -> Chore | None:
        """Answer a question that no phone can answer, with the app's dice or the default."""
        play, player = self._play, self.seating.player(self._play.answerer)
        shown = play.view_for(self._table.guests[player].actor).question if player else None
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
            return Chore(partial(end_and_pay, play))
        if battle.board is None:
            return self._submit(SetMap(map=OPEN_GROUND), shows=False)
        if (wanted := {u.id for u in battle.present if self._is_the_bots(u)}) != play.stand_ins:
            return Chore(partial(play.stand_in_for, GM, wanted), shows=False)
        if is_all_but_won(battle):
            return self._submit(phase_step(battle))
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
        seating = self.seating
        if len({unit.team for unit in battle.present if unit.active}) < 2:
            is_decided = winner_of(battle) is not None
            return Chore(partial(end_and_pay, self._play)) if is_decided else None
        if order := seating.order:
            if seating.yet_to_declare():
                return None
            if not seating.player(order.unit):
                whole = whole_order(self._play, order, is_a_players=False)
                return (
                    Chore(seating.close_order) if objections(battle, whole) else self._submit(whole)
                )
            second = Chore(partial(seating.open_order, SECOND, order.unit, order.entered), False)
            return second if order.form == ARO else None
        waiting = seating.yet_to_give_an_order(battle)
        if (unit := next(filter(self._is_the_bots, waiting), None)) is None:
            return None if waiting else self._submit(EndTurn())
        if unit.hidden:
            return self._submit(self._play.game.hiding(unit.id, False))
        return Chore(partial(self._begin_order, unit.id))

    def _begin_order(self, unit_id: str) -> None:
        self.seating.finished_in[unit_id] = self._play.battle.turn
        self.seating.open_order(ARO, unit_id, settled_move({}, self._play.seen, unit_id))
