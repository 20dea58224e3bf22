"""The combat pane without its game: the session, its questions, the log, undo and redo."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Generic

from rich.text import Text
from textual.app import ComposeResult

from app.combat.action_form import ActionForm, Plan
from app.combat.amending import Amending
from app.combat.ending import ask_write_back
from app.combat.log import LogBrowser, LogTail
from app.combat.pick_form import PICKERS
from app.combat.questions import QuestionPrompt, RollPrompt, choice_prompt
from app.combat.teams import by_team, team_names
from app.page import Command
from app.prompts.base import Prompt
from app.prompts.fields import Asker
from app.prompts.page import PromptPage
from app.transfer.export import export_battle
from app.widgets.canvas import Canvas, Row
from app.widgets.dialogs import Viewer
from rules.engine import Action, Adjustment, Refused, Waiting, objections
from rules.events import S
from rules.notes import Note
from rules.questions import Question, Roll, Value
from sheets.battles.lineup import AnyPick, line_up
from sheets.battles.narration import explain_all, gist
from sheets.battles.public import players_teams
from sheets.battles.session import Session
from sheets.exports.blocks import Record
from sheets.exports.terminal import RecordView
from sheets.store.battle_store import Entry
from sheets.store.soundness import ConflictError
from sheets.wording import language, listing, say

NO_ODDS = "no_odds"
UNDO = Command("u,ctrl+z", "undo")
SHARED_COMMANDS = (
    Command("r,ctrl+y", "redo"),
    Command("backspace", "take_back", in_bar=False),
    Command("k", "dice", in_bar=False),
    Command("l", "log"),
    Command("E", "end_battle", in_bar=False),
    Command("t", "note", in_bar=False),
    Command("x", "export", in_bar=False),
    Command("escape", "leave_battle", in_bar=False),
)
_BACKING_OUT = ("undo", "leave_battle")
_NOT_IN_THE_PAST = ("redo", "dice", "reactions", "log", "export", "grid", "end_battle")


class Pane(PromptPage, Generic[S]):
    def __init__(self, session: Session[S]) -> None:
        super().__init__()
        self.session = session
        self.selected: str | None = None
        self.watched: str | None = None
        """The unit that the last action was done to."""
        self._log = LogTail()
        self._following: list[Action[S]] = []
        self._asking: tuple[Waiting[S], Prompt] | None = None
        self.amending: Amending[S] | None = None
        self.follow(None)

    @cached_property
    def shows_odds(self) -> bool:
        return not self.library.settings.get(NO_ODDS)

    def paint_banner(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def paint_units(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def paint_cards(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def unit_inputs(self) -> object:
        """All that the banner and the list of units are painted from."""
        return self.battle, self.session.header, self.selected, self.app.theme, language()

    def card_inputs(self) -> object:
        return object()

    def listed_units(self) -> list[str]:
        return by_team(self.battle, (unit.id for unit in self.battle.present))

    def follow(self, action: Action[S] | None) -> None:
        """Select whoever should act after this action."""
        raise NotImplementedError

    def damage_subjects(self, action: Action[S]) -> list[Adjustment]:
        """The damage of this action that the GM may modify."""
        return []

    def with_preliminaries(self, plan: Plan) -> Plan:
        return plan

    def rework(
        self, action: Action[S], go_on: Callable[[Action[S]], None], cancel: Callable[[], None]
    ) -> None:
        """Before a past action's form opens: change what no form can, such as a path."""
        go_on(action)

    def beside_the_cards(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        yield Canvas(self.paint_banner, id="banner", inputs=self.unit_inputs)
        with Row(id="top"):
            yield Canvas(self.paint_units, id="units", inputs=self.unit_inputs)
            yield Canvas(self.paint_cards, id="cards", inputs=self.card_inputs)
            yield from self.beside_the_cards()
        yield Canvas(self._paint_bottom, id="bottom")
        yield self.key_bar()

    @property
    def battle(self) -> S:
        return self.session.shown

    @property
    def prompt(self) -> Prompt | None:
        waiting = self.session.waiting
        opened = super().prompt
        if (opened and not opened.yields) or waiting is None or self.session.pending is None:
            return opened
        if self._asking is None or self._asking[0] is not waiting:
            action = self.session.pending.action
            prompt = self.question_prompt(waiting.state, action, waiting.question, _Answers(self))
            self._asking = waiting, prompt
        return self._asking[1]

    def question_prompt(
        self, battle: S, action: Action[S], question: Question, answering: Any
    ) -> Prompt:
        prompt: Prompt
        if isinstance(question, Roll):
            prompt = RollPrompt(
                battle, question, answering, self.damage_subjects(action), self.open
            )
            prompt.shows_chance = self.shows_odds
        else:
            prompt = choice_prompt(battle, question, answering, self.session.offered(question))
        prompt.watched = next((s.unit for s in self.damage_subjects(action)), question.unit)
        return prompt

    def _paint_bottom(self, width: int, height: int) -> list[Text]:
        prompt = self.prompt
        notice = self.amending.notice(width) if self.amending else []
        lines = [*notice, *self.prompt_lines(width, height - len(notice))][:height]
        if prompt and prompt.tall:
            return lines
        if len(lines) < height:
            lines.insert(0, Text("_" * width, self.palette.rule))
        latest_first, room = self.session.recent_events(), height - len(lines)
        return [*self._log.lines(self.battle, latest_first, width, room, self.palette), *lines]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        with super().reporting():
            try:
                yield
            except ConflictError:
                self.close_prompts()
                self._following.clear()
                if self.amending:
                    self.amending.close()
                self.session.reload()
                self.follow(None)
                raise

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        return (UNDO, Command("k", "dice")) if isinstance(prompt, QuestionPrompt) else ()

    def select(self, row: str) -> None:
        self.selected, self.watched = row, None

    def step_selection(self, step: int) -> None:
        if units := self.listed_units():
            place = units.index(self.selected) + step if self.selected in units else 0
            self.select(units[place % len(units)])

    def form(self, title: str, build: Callable[[Asker], Plan]) -> ActionForm:
        return ActionForm(self, title, build)

    def propose(self, title: str, build: Callable[[Asker], Plan]) -> None:
        """Open an action's form. One with nothing to fill in or to object to is done at once."""
        if self.session.waiting:
            self.tell(say("ui.finish_first"), error=True)
            return
        form = self.form(title, build)
        if form.asker.fields or form.objections:
            self.open(form)
        else:
            self.carry_out(form.result)

    def do(self, title: str, action: Action[S]) -> None:
        self.propose(title, lambda ask: [action])

    def carry_out(self, plan: Plan, *, stepwise: bool = False, joined: bool = False) -> None:
        first, *self._following = self.with_preliminaries(plan)
        self.went_on(first, self.session.start(first, stepwise=stepwise, joined=joined))

    def went_on(self, action: Action[S], refused: Refused | None) -> None:
        """After an action has been started or answered."""
        if self.amending and not (refused and not self.amending.begun):
            if not refused and self._following and not self.session.waiting:
                self._go_on_with_plan()
            else:
                self.amending.went_on(action, refused)
        elif refused:
            self._following.clear()
            self._offer_override(action, refused)
        elif self.session.waiting is None:
            self.follow(action)
            if self._following:
                self._go_on_with_plan()

    def _go_on_with_plan(self) -> None:
        plan, self._following = self._following, []
        if objections(self.battle, plan[0]) and not plan[0].force:
            self.propose(say("ui.refused"), lambda ask: plan)
        else:
            self.carry_out(plan, joined=True)

    def _offer_override(self, action: Action[S], refused: Refused) -> None:
        """For a refusal that only came out part of the way through."""

        def build(ask: Asker) -> bool:
            ask.remarks.append(explain_all(self.battle, refused.reasons))
            return ask.yes("override")

        def decide(override: bool) -> None:
            pending = self.session.pending if self.session.waiting else None
            if override:
                self.went_on(action, self.session.start(replace(action, force=True)))
            elif pending:
                self.session.cancel()

        self.ask(say("ui.refused"), build, decide)

    def _travel(self, moved: bool, done: str, impossible: str) -> None:
        self._following.clear()
        self.follow(None)
        self.tell(done if moved else say(impossible), error=not moved)
        if moved and (changed := self.session.header.left_alone):
            self.tell(say("ending.left_alone", names=listing(changed)), error=True)

    def run_named(self, name: str) -> None:
        if self.amending and name in _BACKING_OUT:
            self.amending.abandon()
        elif self.amending and name in _NOT_IN_THE_PAST:
            self.tell(say("amend.finish_first"), error=True)
        else:
            super().run_named(name)

    def action_undo(self) -> None:
        entries = self.session.entries
        undone = None if self.session.waiting or not entries else entries[-1]
        what = gist(self.battle, undone.events) if undone else ""
        self._travel(self.session.undo(), say("ui.undone", what=what), "ui.nothing_to_undo")
        if (unit := undone and getattr(undone.action, "unit", None)) in self.listed_units():
            self.select(str(unit))

    def action_redo(self) -> None:
        self._travel(self.session.redo(), say("ui.redone"), "ui.nothing_to_redo")

    def action_take_back(self) -> None:
        if self.amending and not (self.session.pending and self.session.pending.answers):
            self.amending.abandon()
        elif not self.session.take_back():
            self.tell(say("ui.no_roll_to_take_back"), error=True)

    def cancel_action(self) -> None:
        self._following.clear()
        if self.amending:
            self.amending.abandon()
        else:
            self.session.cancel()

    def action_dice(self) -> None:
        waiting = self.session.waiting
        if (unit_id := waiting.question.unit if waiting else self.selected) is None:
            return
        seat = self.session.seat(unit_id)
        self.session.set_seats({unit_id: replace(seat, typed=not seat.typed)})
        name = self.battle.units[unit_id].name
        self.tell(say("ui.app_rolls_for" if seat.typed else "ui.typed_for", unit=name))

    def action_log(self) -> None:
        if entries := self.session.store.entries(self.session.header):
            self.open(LogBrowser(self.battle, entries, partial(self._amend, entries)))
        else:
            self.tell(say("ui.log_empty"))

    def _amend(self, entries: Sequence[Entry], index: int, how: str) -> None:
        if self.session.waiting:
            self.tell(say("ui.finish_first"), error=True)
            return
        self.close_prompts()
        self.amending = Amending(self, entries, index)
        self.amending.begin(how)

    def action_note(self) -> None:
        def build(ask: Asker) -> Plan:
            return [Note(text=ask.text("note"), public=ask.yes("public"))]

        self.propose(say("about.note"), build)

    def action_join(self) -> None:
        def join(pick: AnyPick | None) -> None:
            if pick:
                entrants, seats = line_up([pick], self._ever_present())
                self.session.set_seats(seats)
                joining: Any = game.actions["join"]
                self.do(say("command.join"), joining(units=tuple(entrants)))

        game, unit = self.session.header.game, self.battle.units.get(self.selected or "")
        teams, team = team_names(self.battle), unit.team if unit else None
        picker = PICKERS[game.system]
        self.ask(say("command.join"), lambda ask: picker(ask, self.library, teams, team), join)

    def _ever_present(self) -> list[Any]:
        """In the past, those that join later have their ids already."""
        later = self.amending.present_day.units if self.amending else {}
        return list({**later, **self.battle.units}.values())

    def action_export(self) -> None:
        unit = self.battle.units.get(self.selected or "")
        export_battle(self, self.session.header, self.battle.present, unit)

    def view(self, record: Record) -> None:
        self.app.push_screen(Viewer(RecordView(record, self.palette.title, self.palette.muted)))

    def action_end_battle(self) -> None:
        def end(write_back: list[str]) -> None:
            self.session.end(write_back)
            self.tell(say("ending.ended", count=len(write_back)))

        if self.session.waiting or self.battle.ended:
            self.tell(say("ui.finish_first" if self.session.waiting else "ending.over"), error=True)
        else:
            title = say("command.end_battle")
            self.ask(title, lambda ask: ask_write_back(ask, self.library, self.battle), end)

    def choose_players(self) -> None:
        now = players_teams(self.session)

        def build(ask: Asker) -> list[str]:
            return [t for t in team_names(self.battle) if ask.yes(f"team#{t}", t in now, label=t)]

        self.ask(say("by_hand.players"), build, self.session.set_players)

    def rename_battle(self) -> None:
        name = self.session.header.name
        self.ask(
            say("by_hand.battle_name"), lambda ask: ask.text("name", name), self.session.rename
        )

    def action_leave_battle(self) -> None:
        self.dismiss()


class _Answers:
    """Passes a prompt's answers to the session."""

    def __init__(self, pane: Pane[Any]) -> None:
        assert pane.session.pending
        self._pane, self._action = pane, pane.session.pending.action

    def give(self, value: Value | None) -> None:
        self._pane.went_on(self._action, self._pane.session.give(value))

    def adjust(self, adjustment: Adjustment) -> None:
        self._pane.went_on(self._action, self._pane.session.adjust(adjustment))

    def take_back(self) -> None:
        self._pane.action_take_back()

    def cancel(self) -> None:
        self._pane.cancel_action()
