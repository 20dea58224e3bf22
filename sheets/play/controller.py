"""The controller: one for each open battle, and the only thing that writes to it.

Every command names its actor. One that cannot be carried out raises `CommandRefusedError` and
changes nothing. If another window has changed the battle, a command reloads it and raises
`ConflictError`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.engine import Action, Adjustment, Waiting
from rules.events import S
from rules.questions import Answer, Choice, Origin, Roll, Value, answer
from rules.zoids.pilot import LedgerEntry
from sheets.battles.amendment import Amendment
from sheets.battles.lineup import AnyPick, line_up
from sheets.battles.narration import explain_all, unit_name
from sheets.battles.public import team_names
from sheets.battles.session import Seat
from sheets.games import every_unit, originals, sheet_ids
from sheets.play.access import Actor, CommandRefusedError, require_gm
from sheets.play.checking import check_answer, checked, checked_action
from sheets.play.open_battle import OpenBattle
from sheets.play.plans import Plan, Wanted
from sheets.play.rights import (
    aiding,
    check_adjustment,
    check_players_action,
    players_options,
    refuse_as_seen,
)
from sheets.play.runner import AmendmentRunner
from sheets.play.runs import open_run
from sheets.store.battle_store import Entry
from sheets.store.write_back import Ending
from sheets.wording import listing, say


class Controller(OpenBattle[S]):
    # Playing

    def _require_turn_to_act(self, actor: Actor) -> None:
        if self._draft and not actor.is_gm:
            raise CommandRefusedError("gm_is_busy")

    def require_free(self, actor: Actor) -> None:
        """Refuse unless a new action could start now."""
        self._require_turn_to_act(actor)
        if self.waiting:
            raise CommandRefusedError("finish_first" if actor.is_gm else "wait_for_the_dice")
        if self._draft and self._draft.session.begun:
            raise CommandRefusedError("finish_amending")
        if self.objection and not actor.is_gm:
            raise CommandRefusedError("gm_is_busy")

    def require_present(self, actor: Actor) -> None:
        require_gm(actor)
        if self._draft:
            raise CommandRefusedError("finish_amending")

    def submit(
        self, actor: Actor, plan: Plan, *, stepwise: bool = False, only: Wanted | None = None
    ) -> None:
        """Play these actions as one step of undo. `stepwise` stops at every roll."""
        self.require_free(actor)
        if not plan:
            raise CommandRefusedError("empty_plan")
        plan = [checked_action(self.header.game, action) for action in plan]
        for action in () if actor.is_gm else plan:
            check_players_action(self.game, self.seen_by(actor), actor, action)
        if stepwise:
            require_gm(actor)
        first, battle = plan[0], self.battle
        if reasons := tuple(first.faults(battle)) or (
            () if first.force else (*first.refusals(battle),)
        ):
            if not actor.is_gm:
                refuse_as_seen(self.seen_by(actor), first)
            raise CommandRefusedError("against_the_rules", cause=explain_all(battle, reasons))
        with self._changing():
            self._runner.play(
                self.game.with_preliminaries(battle, plan), stepwise=stepwise, only=only
            )

    def _require_open(self, actor: Actor, question_id: str | None) -> Waiting[S]:
        self._require_turn_to_act(actor)
        if self.waiting and self._question_id(actor) is None:
            raise CommandRefusedError("not_yours_to_answer")
        if self.waiting is None or question_id != self._question_id(actor):
            raise CommandRefusedError("question_closed")
        return self.waiting

    def answer(self, actor: Actor, question_id: str | None, *values: Value) -> None:
        """Answer the open question, or a run of rolls. No value means roll, or the default."""
        question = self._require_open(actor, question_id).question
        coming: Sequence[Roll] = open_run(self._session).to_come[1:] if values[1:] else ()
        if len(values) > 1 + len(coming):
            raise CommandRefusedError("too_many_rolls", given=len(values), most=1 + len(coming))
        for asked, value in zip((question, *coming), values, strict=False):
            check_answer(asked, value)
        choosing = values and isinstance(question, Choice) and not actor.is_gm
        if choosing and values[0] not in players_options(self._session):
            raise CommandRefusedError("not_an_option", value=values[0])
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

    def aid(self, actor: Actor, unit: str) -> None:
        """Take one of the view's `aids`: this unit's spirit goes on the open roll."""
        self._require_turn_to_act(actor)
        if (adjustment := aiding(self._session, self.seen_by(actor), actor).get(unit)) is None:
            raise CommandRefusedError("no_such_reaction")
        with self._changing():
            self._runner.adjust(adjustment)

    def react(self, actor: Actor, kind: str, unit: str | None = None) -> None:
        """Take one of the view's `reactions`. `unit` says whose, where several have this kind."""
        self._require_turn_to_act(actor)
        offered = self.late_reactions(actor)
        if not (open_ones := [r for r in offered if r.kind == kind and unit in (None, r.unit)]):
            raise CommandRefusedError("no_such_reaction")
        with self._changing():
            self._runner.react(open_ones[0])

    def settle(self, actor: Actor, *, override: bool) -> None:
        """Override the `objection`, or else drop the action that it refuses."""
        require_gm(actor)
        if self.objection is None:
            raise CommandRefusedError("question_closed")
        if override and not self.objection.may_override:
            cause = explain_all(self.battle, self.objection.reasons)
            raise CommandRefusedError("against_the_rules", cause=cause)
        with self._changing():
            self._runner.settle(override=override)

    def play_bot(self, actor: Actor, planned: Action[S] | None = None) -> None:
        """Play one bot action, as from `bot_plan`. A pass is undone with the action before it."""
        self.require_present(actor)
        if not self.bot_is_due or (action := planned or self.bot_plan()()) is None:
            raise CommandRefusedError("bot_is_not_up")
        with self._changing():
            plan = self.game.with_preliminaries(self.battle, [action])
            self._runner.play(plan, joined=self.game.is_a_pass(action))
            finished = not (self.waiting or self.objection)
            if finished and (sequel := self.game.bot_sequel(self.battle, action)):
                self._runner.play([sequel], joined=True)

    def join(self, actor: Actor, picks: Sequence[AnyPick]) -> None:
        require_gm(actor)
        self.require_free(actor)
        # During an amendment, avoid the ids of the units that join later in the battle.
        ever_present = [*every_unit(self._present.session.state), *every_unit(self.battle)]
        entrants, seats = line_up(picks, ever_present)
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
        keeping: Collection[str] = (),
        winner: str | None = None,
    ) -> None:
        """End the battle, write its damage to the sheets with these ids, and pay their pilots."""
        self.require_endable(actor)
        strangers = {*(awards or ())} - sheet_ids(self.battle)
        if strangers := strangers | {*write_back} - set(originals(self.battle)):
            raise CommandRefusedError("no_such_sheet", name=listing(sorted(strangers)))
        with self._changing(jumped=True):
            self._present.forget_plan()
            self._session.end(
                Ending(list(dict.fromkeys(write_back)), awards or {}, keeping, winner)
            )

    def require_endable(self, actor: Actor) -> None:
        self.require_present(actor)
        self.require_free(actor)
        if self.battle.ended:
            raise CommandRefusedError("battle_over")

    # Undo and amendments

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
        """Rewind to just before this log line, for the GM only, and return the line's entry.

        Then call `edit_line`, `delete_line`, or `submit` to insert; finally `accept` or `cancel`.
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

    # Seats and settings

    def set_seats(self, actor: Actor, seats: Mapping[str, Seat]) -> None:
        require_gm(actor)
        if strangers := seats.keys() - self.battle.units.keys():
            cause = say("why.unknown_unit", name=unit_name(self.battle, min(strangers)))
            raise CommandRefusedError("impossible_value", cause=cause)
        seats = {unit_id: checked(Seat, seat) for unit_id, seat in seats.items()}
        with self._changing():
            self._session.set_seats(seats)

    def stand_in_for(self, actor: Actor, units: Iterable[str]) -> None:
        """The bot plays these units too, for as long as this controller lasts."""
        require_gm(actor)
        with self._changing():
            self._present.session.stand_ins = frozenset(units)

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
