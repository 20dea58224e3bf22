"""The controller: one for each open battle, and the only thing that writes to it.

Every command names its actor. One that cannot be carried out raises `CommandRefusedError` and
changes nothing. If another window has changed the battle, a command reloads it and raises
`ConflictError`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random
from secrets import token_hex
from typing import Any, Generic

from rules.ending import EndBattle
from rules.engine import Action, Adjustment, Waiting
from rules.events import S
from rules.questions import Answer, Origin, Roll, Value, answer
from rules.zoids.crew import ChangePilot, Refresh
from rules.zoids.pilot import LedgerEntry
from sheets.battles.aftermath import originals
from sheets.battles.amendment import Amendment
from sheets.battles.lineup import AnyPick, line_up
from sheets.battles.narration import explain_all, unit_name
from sheets.battles.public import players_teams
from sheets.battles.session import Seat, Session
from sheets.games import INFINITY, ZOIDS
from sheets.library import Library
from sheets.play.access import Actor, CommandRefusedError, require_gm
from sheets.play.checking import check_answer, checked, checked_action
from sheets.play.edited_sheets import SheetChanges, change_notices, sheet_changes
from sheets.play.game import GamePlay, Moment, Step
from sheets.play.infinity.flow import InfinityPlay
from sheets.play.plans import Objection, Plan
from sheets.play.reactions import LateReaction, late_reactions, reaction_label
from sheets.play.rights import answerer, check_adjustment, check_players_action
from sheets.play.runner import AmendmentRunner, Runner
from sheets.play.runs import open_run
from sheets.play.view import BattleView, ReactionView
from sheets.play.viewing import GmViewer, players_view, team_names
from sheets.play.zoids.flow import ZoidsPlay
from sheets.store.battle_store import Entry, Header
from sheets.store.soundness import ConflictError, StoreError
from sheets.wording import language, listing, say

GAME_PLAY: dict[str, GamePlay[Any]] = {ZOIDS.system: ZoidsPlay(), INFINITY.system: InfinityPlay()}


@dataclass(frozen=True)
class Change:
    """What a command did, for those who subscribe."""

    finished: Plan = ()
    jumped: bool = False
    """The battle stands at another point of its history, as after an undo."""


class Controller(Generic[S]):
    def __init__(self, library: Library, battle_id: str, random: Random | None = None) -> None:
        self.library = library
        session: Session[S] = Session(library.battles, battle_id, random, fewer_prompts=True)
        self._present = Runner(session)
        self._draft: AmendmentRunner[S] | None = None
        self.game: GamePlay[S] = GAME_PLAY[self.header.system]
        self._listeners: list[Callable[[Change], object]] = []
        self._askings: dict[bool, tuple[Waiting[S], str]] = {}
        self._viewer, self._gm_views = GmViewer(self.game), dict[str, BattleView]()
        self._bot_plans: list[Action[S] | None] = []
        self._edited: SheetChanges | None = None

    # The GM's side of the screen. Others get only `view_for`.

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
        """With what a half-done action has done so far; during an amendment, as it then stood."""
        return self._session.shown

    @property
    def before_action(self) -> S:
        """The battle without the half-done action."""
        return self._session.state

    @property
    def waiting(self) -> Waiting[S] | None:
        return self._session.waiting

    @property
    def half_done(self) -> Action[S] | None:
        pending = self._session.pending
        return pending.action if pending and self.waiting else None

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
        return players_teams(self._present.session)

    def is_players(self, unit_id: str) -> bool:
        seat = self.seat(unit_id)
        return not seat.bot and (
            seat.typed or self.battle.units[unit_id].team in self.players_teams
        )

    def gms_team(self) -> str | None:
        """The side that reinforcements most likely join."""
        return next((t for t in team_names(self.battle) if t not in self.players_teams), None)

    def players_yet_to_attack(self) -> list[str]:
        return list(filter(self.is_players, self.game.with_attacks_left(self.battle)))

    def damage_subjects(self, action: Action[S]) -> list[Adjustment]:
        return self.game.damage_subjects(self.before_action, action)

    def _moment(self, selected: str | None) -> Moment[S]:
        bot_is_due = self.bot_action() is not None
        return Moment(self.battle, self.entries, selected, bool(self._draft), bot_is_due)

    def suggested_step(self, selected: str | None) -> Step:
        return self.game.suggested_step(self._moment(selected))

    def passing_step(self, selected: str | None) -> Step:
        return self.game.passing_step(self._moment(selected))

    def bot_action(self) -> Action[S] | None:
        """What the bot would do now, if one of its units is up."""
        if not self._bot_plans:
            bots = [unit_id for unit_id in self.battle.units if self.seat(unit_id).bot]
            free = bots and not (self.waiting or self._draft or self.objection)
            self._bot_plans = [self.game.bot_action(self.battle, bots) if free else None]
        return self._bot_plans[0]

    # Views

    def subscribe(self, listener: Callable[[Change], object]) -> Callable[[], None]:
        """It is called after each command that changed anything. Gives the way to stop that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def view_for(self, actor: Actor) -> BattleView:
        if actor.is_gm and language() in self._gm_views:
            return self._gm_views[language()]
        if actor.is_gm:
            view = self._viewer.view(self._session, self._question_id(actor), self._edit_notices())
        else:
            session = self._present.session
            teams = players_teams(session, actor.teams)
            teams |= {unit.team for unit in session.shown.units.values() if unit.id in actor.units}
            view = players_view(self.game, session, teams, self._question_id(actor))
        reactions = (
            ReactionView(r.kind.value, r.unit, reaction_label(r.kind, r.roll))
            for r in self._late_reactions(actor)
        )
        view = replace(view, reactions=tuple(reactions))
        if actor.is_gm:
            self._gm_views[language()] = view
        return view

    def _edit_notices(self) -> dict[str, str]:
        if self._edited is None:
            self._edited = sheet_changes(self.library, self._present.session)
        return change_notices(self._edited)

    def _question_id(self, actor: Actor) -> str | None:
        """Each asking has its own, so that a second tap cannot answer the next question."""
        session = self._session if actor.is_gm else self._present.session
        waiting, pending, in_the_past = (
            session.waiting,
            session.pending,
            actor.is_gm and self._draft,
        )
        if not (waiting and pending and actor.plays(answerer(waiting.question, pending.action))):
            return None
        asking = self._askings.get(bool(in_the_past))
        if asking is None or asking[0] is not waiting:
            asking = self._askings[bool(in_the_past)] = waiting, token_hex(8)
        return asking[1]

    def _late_reactions(self, actor: Actor) -> list[LateReaction]:
        if self._draft and actor.is_gm:
            return []
        session = self._present.session
        return late_reactions(session, self.is_players if actor.is_gm else actor.plays)

    def refresh(self) -> bool:
        """Take in what other windows have stored. Whether that changed anything."""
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
        self._gm_views, self._bot_plans = {}, []
        finished, self._runner.finished = self._runner.finished, []
        settles = any(isinstance(a, Refresh | ChangePilot | EndBattle) for a in finished)
        if self._edited and (jumped or settles):
            self._edited = None
        for listener in list(self._listeners):
            listener(Change(tuple(finished), jumped))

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

    # Playing

    def _require_turn_to_act(self, actor: Actor) -> None:
        if self._draft and not actor.is_gm:
            raise CommandRefusedError("gm_is_busy")

    def require_free(self, actor: Actor) -> None:
        """Refuse unless a new action could start now."""
        self._require_turn_to_act(actor)
        if self.waiting:
            raise CommandRefusedError("finish_first")
        if self._draft and self._draft.session.begun:
            raise CommandRefusedError("finish_amending")
        if self.objection and not actor.is_gm:
            raise CommandRefusedError("gm_is_busy")

    def require_present(self, actor: Actor) -> None:
        require_gm(actor)
        if self._draft:
            raise CommandRefusedError("finish_amending")

    def submit(self, actor: Actor, plan: Plan, *, stepwise: bool = False) -> None:
        """Play these actions as one step of undo. `stepwise` stops at every roll."""
        self.require_free(actor)
        if not plan:
            raise CommandRefusedError("empty_plan")
        plan = [checked_action(self.header.game, action) for action in plan]
        for action in () if actor.is_gm else plan:
            check_players_action(self.game, self.battle, actor, action)
        if stepwise:
            require_gm(actor)
        first, battle = plan[0], self.battle
        if reasons := tuple(first.faults(battle)) or (
            () if first.force else (*first.refusals(battle),)
        ):
            raise CommandRefusedError("against_the_rules", cause=explain_all(battle, reasons))
        with self._changing():
            self._runner.play(self.game.with_preliminaries(battle, plan), stepwise=stepwise)

    def _require_open(self, actor: Actor, question_id: str | None) -> Waiting[S]:
        self._require_turn_to_act(actor)
        if self.waiting and self._question_id(actor) is None:
            raise CommandRefusedError("not_yours_to_answer")
        if self.waiting is None or question_id != self._question_id(actor):
            raise CommandRefusedError("question_closed")
        return self.waiting

    def answer(self, actor: Actor, question_id: str | None, *values: Value) -> None:
        """With no value the app rolls, or takes the default. Several answer a run of rolls."""
        question = self._require_open(actor, question_id).question
        coming: Sequence[Roll] = open_run(self._session).to_come[1:] if values[1:] else ()
        if len(values) > 1 + len(coming):
            raise CommandRefusedError("too_many_rolls", given=len(values), most=1 + len(coming))
        for asked, value in zip((question, *coming), values, strict=False):
            check_answer(asked, value)
        ahead = [
            answer(r, value, Origin.TYPED) for r, value in zip(coming, values[1:], strict=False)
        ]
        with self._changing():
            self._runner.give(values[0] if values else None, ahead)

    def adjust(self, actor: Actor, question_id: str | None, adjustment: Adjustment) -> None:
        """Put the GM's modifier, or a pilot's spirit, on the half-done action."""
        self._require_open(actor, question_id)
        adjustment = checked(Adjustment, adjustment)
        check_adjustment(actor, adjustment)
        assert self.half_done
        if faults := tuple(
            replace(self.half_done, adjust=(adjustment,)).faults(self.before_action)
        ):
            raise CommandRefusedError("against_the_rules", cause=explain_all(self.battle, faults))
        with self._changing():
            self._runner.adjust(adjustment)

    def react(self, actor: Actor, kind: str, unit: str | None = None) -> None:
        """Take one of the view's `reactions`. `unit` says whose, where several have this kind."""
        self._require_turn_to_act(actor)
        offered = self._late_reactions(actor)
        if not (open_ones := [r for r in offered if r.kind == kind and unit in (None, r.unit)]):
            raise CommandRefusedError("no_such_reaction")
        with self._changing():
            self._runner.react(open_ones[0])

    def settle(self, actor: Actor, *, override: bool) -> None:
        """Override the `objection`, or else leave out what it is against."""
        require_gm(actor)
        if self.objection is None:
            raise CommandRefusedError("question_closed")
        if override and not self.objection.may_override:
            cause = explain_all(self.battle, self.objection.reasons)
            raise CommandRefusedError("against_the_rules", cause=cause)
        with self._changing():
            self._runner.settle(override=override)

    def play_bot(self, actor: Actor) -> None:
        """One action of the bot's. A pass goes with the action before it."""
        self.require_present(actor)
        if (action := self.bot_action()) is None:
            raise CommandRefusedError("bot_is_not_up")
        with self._changing():
            plan = self.game.with_preliminaries(self.battle, [action])
            self._runner.play(plan, joined=self.game.is_a_pass(action))

    def join(self, actor: Actor, picks: Sequence[AnyPick]) -> None:
        require_gm(actor)
        self.require_free(actor)
        # In the past, those that join later have their ids already.
        ever_present = {**self._present.session.state.units, **self.battle.units}
        entrants, seats = line_up(picks, list(ever_present.values()))
        joining: Any = self.header.game.actions["join"]
        action = checked_action(self.header.game, joining(units=tuple(entrants)))
        with self._changing():
            self._session.set_seats(seats)
            self._runner.play([action])

    def end(
        self,
        actor: Actor,
        write_back: Sequence[str] = (),
        awards: Mapping[str, LedgerEntry] | None = None,
    ) -> None:
        """End the battle, write its damage to the sheets with these ids, and pay their pilots."""
        self.require_endable(actor)
        if strangers := {*write_back, *(awards or ())} - set(originals(self.battle)):
            raise CommandRefusedError("no_such_sheet", name=listing(sorted(strangers)))
        with self._changing(jumped=True):
            self._present.forget_plan()
            self._session.end(list(dict.fromkeys(write_back)), awards)

    def require_endable(self, actor: Actor) -> None:
        self.require_present(actor)
        self.require_free(actor)
        if self.battle.ended:
            raise CommandRefusedError("battle_over")

    # Going back

    def _travel(self, actor: Actor, move: Callable[[], bool], impossible: str) -> None:
        self.require_present(actor)
        with self._changing(jumped=True):
            if not move():
                raise CommandRefusedError(impossible)
            self._present.forget_plan()

    def undo(self, actor: Actor) -> None:
        self._travel(actor, self._session.undo, "nothing_to_undo")

    def redo(self, actor: Actor) -> None:
        self._travel(actor, self._session.redo, "nothing_to_redo")

    def take_back(self, actor: Actor) -> None:
        """Ask again for the last roll or choice, of the half-done action or the last one."""
        require_gm(actor)
        past = self.amendment
        if past and not (
            past.waiting and any(a.origin is not Origin.ASSUMED for a in past.waiting.answers)
        ):
            raise CommandRefusedError("no_roll_to_take_back")
        with self._changing():
            if not self._session.take_back():
                raise CommandRefusedError("no_roll_to_take_back")
            self._runner.objection = None

    def cancel(self, actor: Actor) -> None:
        """Give up the amendment, or else the half-done action."""
        require_gm(actor)
        if not (self._draft or self.waiting):
            raise CommandRefusedError("question_closed")
        with self._changing(jumped=bool(self._draft)):
            if self._draft is None:
                self._session.cancel()
            self._draft = None
            self._present.forget_plan()

    def amend(self, actor: Actor, line: int) -> Entry:
        """Go back to just before this line of the log, which is given back. Only the GM sees it.

        Then `edit_line`, `delete_line`, or `submit` to insert; and at last `accept` or `cancel`.
        """
        self.require_present(actor)
        self.require_free(actor)
        entries = self.whole_log()
        if not 1 <= line <= len(entries):
            raise CommandRefusedError("no_such_line", line=line)
        with self._changing(jumped=True):
            self._present.forget_plan()
            self._draft = AmendmentRunner(Amendment(self._present.session, entries, line - 1))
        return entries[line - 1]

    def _new_draft(self, actor: Actor) -> AmendmentRunner[S]:
        require_gm(actor)
        self.require_free(actor)
        if self._draft is None:
            raise CommandRefusedError("not_amending")
        return self._draft

    def edit_line(self, actor: Actor, action: Action[S], answers: Sequence[Answer]) -> None:
        draft, action = self._new_draft(actor), checked_action(self.header.game, action)
        with self._changing():
            draft.edit(action, answers)

    def delete_line(self, actor: Actor) -> None:
        draft = self._new_draft(actor)
        with self._changing():
            draft.delete()

    def accept(self, actor: Actor) -> None:
        require_gm(actor)
        if self._draft is None or not self._draft.session.done or self.objection or self.waiting:
            raise CommandRefusedError("not_amending")
        with self._changing(jumped=True):
            self._draft.session.accept()
            self._draft = None

    # The table

    def set_seats(self, actor: Actor, seats: Mapping[str, Seat]) -> None:
        require_gm(actor)
        if strangers := seats.keys() - self.battle.units.keys():
            cause = say("why.unknown_unit", name=unit_name(self.battle, min(strangers)))
            raise CommandRefusedError("impossible_value", cause=cause)
        seats = {unit_id: checked(Seat, seat) for unit_id, seat in seats.items()}
        with self._changing():
            self._session.set_seats(seats)

    def set_players(self, actor: Actor, teams: Iterable[str]) -> None:
        require_gm(actor)
        if strangers := (teams := set(teams)) - set(team_names(self.battle)):
            raise CommandRefusedError("not_an_option", value=min(strangers))
        with self._changing():
            self._session.set_players(teams)

    def rename(self, actor: Actor, name: str) -> None:
        require_gm(actor)
        if not (name := checked(str, name)):
            raise CommandRefusedError("impossible_value", cause=say("problem.required"))
        with self._changing():
            self._session.rename(name)
