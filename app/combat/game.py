"""The GM's commands that both games have. Each game adds its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from app.combat.action_form import ActionForm
from app.combat.amending import ObjectionForm, edit_form
from app.combat.log import AmendBy, LogBrowser
from app.combat.notes import NoteForm, has_draft
from app.combat.pane import IN_TURN_ORDER, REACTION_KEYS, PanePart
from app.transfer.export import export_battle
from app.ui.briefing import briefing_lines
from app.ui.commands import Command, MenuCommand
from app.ui.prompts.base import Prompt
from app.ui.prompts.dialog import FormScreen
from app.ui.prompts.form import Form
from app.ui.prompts.menu import Menu, MenuEntry
from app.ui.prompts.questions import QuestionPrompt
from app.ui.prompts.review import Review
from app.ui.widgets.dialogs import Viewer
from app.upkeep import needs_upkeep, open_upkeep, party_ids
from rules.engine import Action
from rules.events import S
from rules.zoids.zoid import Zoid
from sheets.battles.lineup import AnyPick
from sheets.battles.narration import gist
from sheets.battles.public import team_names
from sheets.exports.terminal import RecordView
from sheets.forms import Asker
from sheets.games import sheets_brought
from sheets.play.access import GM
from sheets.play.ending import ask_end_turn, ask_ending
from sheets.play.forms.lineup import PICKERS, Sides
from sheets.play.game import NextStep, Task
from sheets.play.plans import Plan, acting_unit
from sheets.play.upkeep import salvage_in
from sheets.problems import UserError
from sheets.record.blocks import Record
from sheets.store.battle_store import Briefing, Entry
from sheets.store.write_back import Ending
from sheets.wording import listing, say

_SECONDS_BETWEEN_REFRESHES = 5
Corrections = dict[str, tuple[str, Callable[[], object]]]
"""By hotkey: a wording key and a callback."""


class GamePart(PanePart[S]):
    def commands(self) -> list[Command]:
        return [
            Command("r,ctrl+y", "redo", self.action_redo),
            Command("l", "log", self.action_log),
            Command("C", "free_check", self.action_free_check),
            Command("asterisk", "mark_unit", self.action_mark),
            Command("I", "turn_order", self.action_turn_order),
            Command("backspace", "take_back", self.pane.take_back),
            Command("k", "dice", self.action_dice),
            Command("j", "join", self.action_join),
            Command("H", "hide", self.action_hide),
            Command("v", "view", self.action_view),
            Command("E", "end_battle", self.action_end_battle),
            Command("R", "briefing", self.action_briefing),
            Command("W", "upkeep", self.action_upkeep),
            Command("t", "note", self.action_note),
            Command("x", "export", self.action_export),
            Command("escape", "leave_battle", self.action_leave),
        ]

    @cached_property
    def undo_command(self) -> Command:
        return Command("u,ctrl+z", "undo", self.action_undo)

    @cached_property
    def reaction_commands(self) -> list[Command]:
        return [
            Command(key, f"late_{kind}", partial(self.action_react, kind), in_bar=False)
            for kind, key in REACTION_KEYS.items()
        ]

    def action_react(self, kind: str) -> None:
        able = [reaction for reaction in self.pane.view.reactions if reaction.kind == kind]
        if len(able) < 2:
            self.play.react(GM, kind)
            return
        entries = [
            MenuEntry(
                str(number),
                self.battle.units[r.unit].name,
                partial(self.play.react, GM, kind, r.unit),
            )
            for number, r in enumerate(able[:9], 1)
        ]
        self.pane.open(Menu(able[0].label, entries))

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        if not isinstance(prompt, QuestionPrompt):
            return self.reaction_commands if isinstance(prompt, ObjectionForm) else ()
        return self.undo_command, Command("k", "dice", self.action_dice), *self.reaction_commands

    def clicked_on(self, kind: str, what: str) -> bool:
        """A second click on a unit opens its menu."""
        if again := (kind, what, self.pane.prompt) == ("unit", self.pane.selected, None):
            self.open_unit_menu()
        return again

    def mounted(self) -> None:
        self.pane.set_interval(_SECONDS_BETWEEN_REFRESHES, self._refresh_when_idle)
        if not self.play.entries and self.library.battles.briefing(self.play.header).read_aloud:
            self.action_briefing()
        if has_draft(self.play) and not self.play.waiting:
            self.action_note()

    def _refresh_when_idle(self) -> None:
        """Another window may have edited a sheet, or played on."""
        if self.pane.is_active and self.pane.prompt is None and not self.play.amendment:
            with self.pane.reporting():
                if self.play.refresh():
                    self.pane.repaint()

    # What each game adds

    def take_game_step(self, step: NextStep) -> None:
        """Open the game's own form or grid, or let its bot play."""
        raise NotImplementedError

    def open_unit_menu(self) -> None:
        raise NotImplementedError

    def end_turn_action(self) -> Action[S]:
        raise NotImplementedError

    def action_free_check(self) -> None:
        raise NotImplementedError

    def corrections(self) -> tuple[Corrections, Corrections]:
        """Those of the selected unit, and those of the battle."""
        raise NotImplementedError

    def record(self) -> Record:
        raise NotImplementedError

    def rework(self, action: Action[S], go_on: Callable[[Action[S]], None]) -> None:
        """A hook before editing a past action, for what its form cannot change, such as a path."""
        go_on(action)

    # Advancing play

    def take_step(self, step: NextStep) -> None:
        tasks: dict[Task, Callable[[], None]] = {
            Task.PLAY_PLAN: partial(self.pane.do, step.label, *step.plan),
            Task.SELECT_NEXT: partial(self.pane.select_after, None),
            Task.ADD_UNITS: self.action_join,
            Task.END_TURN: self.action_end_turn,
            Task.END_BATTLE: self.action_end_battle,
            Task.EXPORT: self.action_export,
            Task.UPKEEP: self.action_upkeep,
        }
        tasks.get(step.task, partial(self.take_game_step, step))()

    def action_suggested(self) -> None:
        self.take_step(self.pane.suggested_step)

    def action_end_turn(self) -> None:
        names = [self.battle.units[key].name for key in self.play.players_yet_to_attack()]

        def build(ask: Asker) -> Plan:
            ask_end_turn(ask, names)
            return [self.end_turn_action()]

        self.pane.propose(say("about.end_turn"), build)

    def action_end_battle(self) -> None:
        def end(chosen: Ending) -> None:
            self.play.end(GM, chosen.write_back, chosen.awards, chosen.keeping, chosen.winner)
            self.pane.has_kept_up = (
                not needs_upkeep(self.library, self._fought(), self._salvage())
                or not self._fought()
            )
            self.pane.tell(say("ending.ended"))

        self.play.require_endable(GM)
        form = Form(say("command.end_battle"), partial(ask_ending, play=self.play), end)
        self.pane.app.push_screen(FormScreen(form, self.play.header.name))

    def action_leave(self) -> None:
        if self.pane.marked:
            self.pane.marked = []
        elif self.play.amendment:
            self.pane.abandon_amendment()
        else:
            self.pane.dismiss()

    # Undo and amendments

    def _tell_of_travel(self, message: str) -> None:
        if changed := self.play.header.left_alone:
            self.pane.tell(say("ending.left_alone", names=listing(changed)), error=True)
        else:
            self.pane.tell(message)

    def action_undo(self) -> None:
        play = self.play
        if play.amendment:
            self.pane.abandon_amendment()
            return
        undone = None if play.waiting or not play.entries else play.entries[-1]
        what = gist(self.battle, undone.events) if undone else ""
        play.undo(GM)
        self._tell_of_travel(say("ui.undone", what=what))
        self._select_actor_of(undone)

    def _select_actor_of(self, entry: Entry | None) -> None:
        if entry and (unit_id := acting_unit(entry.action)) in self.pane.listed_units():
            self.pane.select(str(unit_id))

    def action_redo(self) -> None:
        self.play.redo(GM)
        self._tell_of_travel(say("ui.redone"))

    def action_log(self) -> None:
        self.play.require_present(GM)
        if entries := self.play.whole_log():
            self.pane.open(LogBrowser(self.battle, entries, self._amend))
        else:
            self.pane.tell(say("ui.log_empty"))

    def _amend(self, line: int, how: AmendBy) -> None:
        entry = self.play.amend(GM, line)
        self.pane.close_prompts()
        self._select_actor_of(entry)
        if how is AmendBy.DELETING:
            self.play.delete_line(GM)
        elif how is AmendBy.EDITING:
            self.rework(entry.action, partial(self._edit_line, entry))

    def _edit_line(self, entry: Entry, action: Action[S]) -> None:
        form = edit_form(self.play, entry, action, self.pane.abandon_amendment)
        if form.asker.fields:
            self.pane.open(form)
        elif action != entry.action:
            form.confirm()
        else:
            self.play.cancel(GM)
            self.pane.tell(say("amend.nothing_to_edit"), error=True)

    # Units, seats and corrections

    def marked_or_selected(self) -> list[str]:
        return self.pane.marked or [self.pane.selected_unit().id]

    def propose_for_marked(
        self, title: str, build: Callable[[Asker], Plan], entered: dict[str, Any] | None = None
    ) -> None:
        """Open a form for the marked units, and unmark them once it is submitted."""
        self.pane.propose(title, build, entered)
        if isinstance(form := self.pane.prompt, ActionForm):
            form.on_submit = self.unmark

    def unmark(self) -> None:
        self.pane.marked = []

    def action_mark(self) -> None:
        unit_id = self.pane.selected_unit().id
        others = [other for other in self.pane.marked if other != unit_id]
        self.pane.marked = others if unit_id in self.pane.marked else [*others, unit_id]
        in_play = {unit.id for unit in self.pane.view.units if unit.in_play}
        listed = self.pane.listed_units()
        later = (key for key in listed[listed.index(unit_id) + 1 :] if key in in_play)
        self.pane.select(next(later, unit_id))

    def action_hide(self) -> None:
        unit = self.pane.selected_unit()
        self.pane.do(say("by_hand.hide"), self.play.game.hiding(unit.id, not unit.hidden))

    def action_turn_order(self) -> None:
        self.library.settings.set(IN_TURN_ORDER, None if self.pane.in_turn_order else True)
        self.pane.in_turn_order = not self.pane.in_turn_order

    def action_dice(self) -> None:
        question = self.pane.view.question
        unit = self.battle.units[question.unit] if question else self.pane.selected_unit()
        seat = self.play.seat(unit.id)
        self.play.set_seats(GM, {unit.id: replace(seat, typed=not seat.typed)})
        self.pane.tell(say("ui.app_rolls_for" if seat.typed else "ui.typed_for", unit=unit.name))

    def action_note(self) -> None:
        self.play.require_free(GM)
        self.pane.open(NoteForm(self.play))

    def action_join(self) -> None:
        def join(pick: AnyPick | None) -> None:
            if pick:
                self.play.join(GM, [pick])

        self.play.require_free(GM)
        picker = PICKERS[self.play.header.system]
        sides = Sides(team_names(self.battle), self.play.players_teams)
        self.pane.ask(say("command.join"), lambda ask: picker(ask, self.library, sides, None), join)

    def action_briefing(self) -> None:
        briefing = self.library.battles.briefing(self.play.header)
        if briefing == Briefing():
            raise UserError("no_briefing")
        self.pane.open(Review(say("encounter.briefing"), partial(briefing_lines, briefing)))

    def _salvage(self) -> list[Zoid]:
        play = self.play
        return salvage_in(self.library, play.header.id, self.battle, {*play.players_teams})

    def _fought(self) -> list[str]:
        """The stored sheets of the players' units, and the rest of the party."""
        own = (
            sheets_brought(u)[0].id
            for u in self.battle.present
            if u.team in self.play.players_teams
        )
        return [
            key
            for key in dict.fromkeys([*own, *party_ids(self.library)])
            if self.library.sheets.get(key)
        ]

    def action_upkeep(self) -> None:
        if not self.battle.ended:
            raise UserError("end_it_first")
        self.pane.has_kept_up = True
        open_upkeep(self.pane, self._fought(), self._salvage)

    def action_export(self) -> None:
        self.play.require_present(GM)
        export_battle(self.pane, self.play.header, self.pane.selected)

    def action_view(self) -> None:
        shown = RecordView(self.record(), self.pane.palette.title, self.pane.palette.muted)
        self.pane.app.push_screen(Viewer(shown))

    def choose_players(self) -> None:
        now, teams = self.play.players_teams, team_names(self.battle)
        self.pane.ask(
            say("by_hand.players"),
            lambda ask: [team for team in teams if ask.yes(f"team#{team}", team in now, team)],
            partial(self.play.set_players, GM),
        )

    def rename_battle(self) -> None:
        name, rename = self.play.header.name, partial(self.play.rename, GM)
        self.pane.ask(say("by_hand.battle_name"), lambda ask: ask.text("name", name), rename)

    def _by_hand(self) -> list[tuple[str, MenuEntry]]:
        of_unit, of_battle = self.corrections()
        of_unit = {**of_unit, "i": ("by_hand.hide", self.action_hide)} if self.pane.selected else {}
        of_battle = {
            **of_battle,
            "o": ("about.note", self.action_note),
            "y": ("by_hand.players", self.choose_players),
            "j": ("command.join", self.action_join),
            "e": ("command.end_battle", self.action_end_battle),
            "b": ("by_hand.battle_name", self.rename_battle),
        }
        name = self.pane.selected_unit().name if self.pane.selected else ""
        return [
            (wording.partition(".")[2], MenuEntry(hotkey, say(wording), choose, group))
            for group, table in ((name, of_unit), (say("by_hand.battle"), of_battle))
            for hotkey, (wording, choose) in table.items()
        ]

    def action_by_hand(self) -> None:
        entries = [entry for _, entry in self._by_hand()]
        self.pane.open(Menu(say("command.by_hand").capitalize(), entries))

    def commands_in_menus(self) -> Sequence[Command]:
        return [
            MenuCommand(f"h {entry.hotkey}", name, entry.choose, label=entry.label)
            for name, entry in self._by_hand()
            if name not in ("hide", "note", "join", "end_battle", "condition", "seat")
        ]
