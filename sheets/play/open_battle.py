"""The read side of the controller: an open battle's state, and what each viewer sees."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from secrets import token_hex
from typing import Any, Generic

from rules.ending import EndBattle
from rules.engine import Action, Adjustment, Waiting
from rules.events import S
from rules.zoids.gm.crew import ChangePilot, Refresh
from sheets.battles.amendment import Amendment
from sheets.battles.public import as_seen, players_teams
from sheets.battles.session import Seat, Session
from sheets.games import INFINITY, ZOIDS
from sheets.library import Library
from sheets.play.access import SPECTATOR, Actor
from sheets.play.edited_sheets import SheetChanges, change_notices, sheet_changes
from sheets.play.game import GamePlay, Moment, NextStep
from sheets.play.infinity.flow import InfinityPlay
from sheets.play.listeners import Listeners
from sheets.play.plans import Objection, Plan
from sheets.play.reactions import LateReaction, late_reactions, reaction_label
from sheets.play.rights import aiding, answerer
from sheets.play.runner import AmendmentRunner, Runner
from sheets.play.view import Aid, BattleView, ReactionView
from sheets.play.viewing import GmViewer, PlayersViewer, players_question
from sheets.play.zoids.flow import ZoidsPlay
from sheets.store.battle_store import Entry, Header
from sheets.store.soundness import ConflictError, StoreError
from sheets.wording import language

GAME_PLAY: dict[str, GamePlay[Any]] = {ZOIDS.system: ZoidsPlay(), INFINITY.system: InfinityPlay()}


@dataclass(frozen=True)
class Change:
    """What a command did, as sent to subscribers."""

    finished: Plan = ()
    jumped: bool = False
    """Whether the battle moved to another point in its history, as after an undo."""


class OpenBattle(Generic[S]):
    def __init__(self, library: Library, battle_id: str, random: Random | None = None) -> None:
        self.library = library
        session: Session[S] = Session(library.battles, battle_id, random)
        self._present = Runner(session)
        self._draft: AmendmentRunner[S] | None = None
        self.game: GamePlay[S] = GAME_PLAY[self.header.system]
        self._listeners = Listeners[Change]()
        self._askings: dict[bool, tuple[Waiting[S], str]] = {}
        self._viewer, self._views = GmViewer(self.game), dict[tuple[Actor, str], BattleView]()
        self._public_views: dict[object, BattleView] = {}
        self._public_viewers: dict[object, PlayersViewer] = {}
        self._seen: dict[frozenset[str], S] = {}
        self._edited: SheetChanges | None = None

    # For the GM only. Other viewers get only `view_for`.

    @property
    def _runner(self) -> Runner[S]:
        return self._draft or self._present

    @property
    def _session(self) -> Session[S]:
        return self._runner.session

    @property
    def header(self) -> Header:
        return self._present.session.header

    @property
    def battle(self) -> S:
        """The state including any half-done action. During an amendment, the past state."""
        return self._session.shown

    @property
    def before_action(self) -> S:
        """The battle without the half-done action."""
        return self._session.state

    @property
    def stored_state(self) -> S:
        """The battle after its last finished action, whatever the GM is amending."""
        return self._present.session.state

    @property
    def is_half_done(self) -> bool:
        """Whether an action is waiting for an answer. If so, it is too early to name a winner."""
        return self._present.session.waiting is not None

    @property
    def waiting(self) -> Waiting[S] | None:
        return self._session.waiting

    @property
    def half_done(self) -> Action[S] | None:
        pending = self._session.pending
        return pending.action if pending and self.waiting else None

    @property
    def answerer(self) -> str | None:
        """The unit whose player may answer the open question."""
        return answerer(self._session)

    @property
    def entries(self) -> Sequence[Entry]:
        """The latest actions, oldest first."""
        return self._session.entries

    @property
    def objection(self) -> Objection | None:
        return self._runner.objection

    @property
    def amendment(self) -> Amendment[S] | None:
        return self._draft.session if self._draft else None

    def whole_log(self) -> list[Entry]:
        return self.library.battles.entries(self.header)

    def seat(self, unit_id: str) -> Seat:
        return self._present.session.seat(unit_id)

    @property
    def players_teams(self) -> set[str]:
        return players_teams(self.header)

    def is_players(self, unit_id: str) -> bool:
        seat = self.seat(unit_id)
        return not seat.bot and (
            seat.typed or self.battle.units[unit_id].team in self.players_teams
        )

    def players_yet_to_attack(self) -> list[str]:
        return list(filter(self.is_players, self.game.with_attacks_left(self.battle)))

    def damage_subjects(self, action: Action[S]) -> list[Adjustment]:
        return self.game.damage_subjects(self.before_action, action)

    def _moment(self, selected: str | None) -> Moment[S]:
        is_the_gms = selected in self.battle.units and not self.is_players(str(selected))
        return Moment(
            self.battle, self.entries, selected, bool(self._draft), self.bot_is_due, is_the_gms
        )

    def suggested_step(self, selected: str | None) -> NextStep:
        return self.game.suggested_step(self._moment(selected))

    def passing_step(self, selected: str | None) -> NextStep:
        return self.game.passing_step(self._moment(selected))

    @property
    def stand_ins(self) -> frozenset[str]:
        return self._present.session.stand_ins

    @property
    def bots(self) -> list[str]:
        return [unit_id for unit_id in self.battle.units if self.seat(unit_id).bot]

    @property
    def bot_is_due(self) -> bool:
        free = not (self.waiting or self._draft or self.objection)
        return free and self.game.bot_is_due(self.battle, self.bots)

    def bot_plan(self) -> Callable[[], Action[S] | None]:
        """A function that computes the bot's action for the current state, in any thread."""
        return partial(self.game.bot_action, self.battle, self.bots)

    # Views

    def subscribe(self, listener: Callable[[Change], object]) -> Callable[[], object]:
        """Call the listener after each change. Returns a function that unsubscribes it."""
        return self._listeners.add(listener)

    def view_for(self, actor: Actor) -> BattleView:
        if (key := (actor, language())) not in self._views:
            self._views[key] = self._view_for(actor)
        return self._views[key]

    def _view_for(self, actor: Actor) -> BattleView:
        if actor.is_gm:
            view = self._viewer.view(self._session, self._question_id(actor), self._edit_notices())
        else:
            view = replace(self._public_view(actor), aids=self._aids(actor))
        reactions = (
            ReactionView(
                r.kind.value, r.unit, reaction_label(r.kind, r.roll, vars(self.battle)["rules"])
            )
            for r in self.late_reactions(actor)
        )
        return replace(view, reactions=tuple(reactions))

    @property
    def seen(self) -> S:
        return self.seen_by(SPECTATOR)

    def _own_hidden(self, actor: Actor) -> frozenset[str]:
        units = self._present.session.shown.units
        return frozenset(key for key in actor.units if key in units and units[key].hidden)

    def seen_by(self, actor: Actor) -> S:
        """The battle without others' hidden units, for forms. It still has enemies' numbers."""
        if (own := self._own_hidden(actor)) not in self._seen:
            self._seen[own] = as_seen(self._present.session.shown, own)
        return self._seen[own]

    def _public_view(self, actor: Actor) -> BattleView:
        session, seen, own = self._present.session, self.seen_by(actor), self._own_hidden(actor)
        teams = players_teams(session.header, actor.teams)
        teams |= {unit.team for unit in session.shown.units.values() if unit.id in actor.units}
        if (key := (language(), frozenset(teams), own)) not in self._public_views:
            viewer = self._public_viewers.setdefault(key, PlayersViewer(self.game, teams, own))
            self._public_views[key] = viewer.view(session, seen)
        question = players_question(session, seen, teams, self._question_id(actor))
        return replace(self._public_views[key], question=question)

    def _aids(self, actor: Actor) -> tuple[Aid, ...]:
        found = aiding(self._present.session, self.seen_by(actor), actor)
        return tuple(Aid(unit, own=not aid.helper) for unit, aid in found.items())

    def _edit_notices(self) -> dict[str, str]:
        if self._edited is None:
            self._edited = sheet_changes(self.library, self._present.session)
        return change_notices(self._edited)

    def _question_id(self, actor: Actor) -> str | None:
        """A unique id per question asked, so that a double tap cannot answer the next one."""
        session = self._session if actor.is_gm else self._present.session
        waiting, in_the_past = session.waiting, actor.is_gm and self._draft
        if not (waiting and actor.plays(answerer(session))):
            return None
        asking = self._askings.get(bool(in_the_past))
        if asking is None or asking[0] is not waiting:
            asking = self._askings[bool(in_the_past)] = waiting, token_hex(8)
        return asking[1]

    def late_reactions(self, actor: Actor) -> list[LateReaction]:
        if self._draft and actor.is_gm:
            return []
        session = self._present.session
        plays = self.is_players if actor.is_gm else actor.plays
        return late_reactions(session, plays, None if actor.is_gm else self._own_hidden(actor))

    def refresh(self) -> bool:
        """Reload changes stored by other windows. Returns whether anything changed."""
        stale = self.library.battles.header(self.header.id) != self.header
        edited = sheet_changes(self.library, self._present.session)
        if stale:
            self._reload()
        elif edited != (self._edited or {}):
            self._edited = edited
            self._announce()
        else:
            return False
        return True

    def _reload(self) -> None:
        self._draft, self._edited = None, None
        self._present.forget_plan()
        self._present.session.reload()
        self._announce(jumped=True)

    def _announce(self, *, jumped: bool = False) -> None:
        self._views, self._public_views, self._seen = {}, {}, {}
        finished, self._runner.finished = self._runner.finished, []
        settles = any(isinstance(a, Refresh | ChangePilot | EndBattle) for a in finished)
        if self._edited and (jumped or settles):
            self._edited = None
        self._listeners.tell(Change(tuple(finished), jumped))

    @contextmanager
    def _changing(self, *, jumped: bool = False) -> Iterator[None]:
        try:
            yield
        except ConflictError:
            self._reload()
            raise
        except StoreError:
            # The plan's earlier actions may have been saved.
            self._announce()
            raise
        self._announce(jumped=jumped)
