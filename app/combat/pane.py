"""The combat pane: selection, prompts and painting. Its parts add the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic

from rich.text import Text

from app.combat.action_form import ActionForm, roll_commands
from app.combat.amending import ObjectionForm, amendment_notice, objection_form, review
from app.combat.board import StatusBoard, listed
from app.combat.card import card
from app.combat.layout import PaneLayout, PanelPainter, banner
from app.combat.notes import NoteForm
from app.hexmap.viewport import Gesture, MapScreen
from app.phones.host import host_of
from app.ui.commands import Command, KeyHint, hint_text
from app.ui.drawing import fit, flowed, shorten, wrap
from app.ui.panels import Block
from app.ui.prompts.base import Key, Prompt
from app.ui.prompts.menu import Menu
from app.ui.prompts.questions import Answering, QuestionPrompt, RollPrompt, question_prompt
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from rules.engine import Action
from rules.events import S
from rules.zoids.map.hexes import Hex
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.game import NextStep, Task
from sheets.play.open_battle import Change
from sheets.play.plans import Plan, acting_unit
from sheets.play.reactions import ReactionKind
from sheets.play.view import BattleView
from sheets.problems import UserError
from sheets.wording import listing, say

if TYPE_CHECKING:
    from sheets.play.phones.seating import Seating

NO_ODDS, IN_TURN_ORDER = "no_odds", "in_turn_order"
REACTION_KEYS: Mapping[str, str] = dict(zip(ReactionKind, "SDLAUXVZ", strict=True))


class PanePart(Generic[S]):
    """Something that the pane holds, such as its game or its map. Each hook is optional."""

    def __init__(self, pane: "Pane[S]") -> None:
        self.pane, self.play, self.library = pane, pane.play, pane.play.library

    @property
    def battle(self) -> S:
        return self.play.battle

    def commands(self) -> Sequence[Command]:
        return ()

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        return ()

    def mounted(self) -> None:
        pass

    def intercept(self, key: Key) -> bool:
        """Called before the pane handles a key. Returns whether this part consumed it."""
        return False

    def after_key(self) -> None:
        pass

    def clicked_on(self, kind: str, what: str) -> bool:
        return False

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        pass

    def battle_changed(self, change: Change) -> None:
        pass

    def follow_phones(self) -> None:
        pass

    def arrange(self, layout: PaneLayout, width: int) -> PaneLayout:
        return layout

    def idle_lines(self, width: int) -> list[Text]:
        return []

    def lines_under_prompt(self, width: int) -> list[Text]:
        return []

    def names_for_the_bar(self) -> Sequence[str]:
        """The commands that matter now, the first foremost."""
        return ()

    def commands_in_menus(self) -> Sequence[Command]:
        return ()


class Pane(MapScreen, Generic[S]):
    def __init__(
        self, play: Controller[S], parts_of: "Callable[[Pane[S]], Sequence[PanePart[S]]]"
    ) -> None:
        super().__init__()
        self.play, self._parts_of = play, parts_of
        self.make_form: Callable[..., ActionForm] = partial(ActionForm, play, self.open)
        self.selected: str | None = None
        self.watched: str | None = None
        """The target of the last action."""
        self.marked: list[str] = []
        self.in_turn_order = bool(play.library.settings.get(IN_TURN_ORDER))
        self._due_prompt: tuple[object, Prompt] | None = None
        self._suggested: tuple[BattleView, str | None, NextStep] | None = None
        self.handling_local_input = False
        """True while handling the GM's key or click, to tell such changes from a phone's."""
        self.has_kept_up = True
        """False from the end of a battle that leaves upkeep to do, until that is opened."""
        self.parts = parts_of(self)
        self._unsubscribe = play.subscribe(self.battle_changed)
        self.select_after(None)

    @cached_property
    def shows_odds(self) -> bool:
        return not self.library.settings.get(NO_ODDS)

    @property
    def battle(self) -> S:
        return self.play.battle

    @property
    def view(self) -> BattleView:
        return self.play.view_for(GM)

    def reopener(self) -> Callable[[BaseScreen], None]:
        def reopen(first: BaseScreen) -> None:
            with first.reporting():
                play: Controller[S] = Controller(first.library, battle_id, first.shell.random)
                first.app.push_screen(Pane(play, self._parts_of))

        battle_id = self.play.header.id
        return reopen

    def commands(self) -> Sequence[Command]:
        return [command for part in self.parts for command in part.commands()]

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        return [command for part in self.parts for command in part.commands_during(prompt)]

    def bar_hints(self) -> Sequence[KeyHint]:
        if self.prompt:
            return super().bar_hints()
        named = {command.name: command for command in self.own_commands}
        wanted = [name for part in self.parts for name in part.names_for_the_bar()]
        wanted = ["export", "upkeep", "undo", "log", "leave_battle"] if self.view.ended else wanted
        return [named[name] for name in wanted]

    def commands_in_menus(self) -> Sequence[Command]:
        return [command for part in self.parts for command in part.commands_in_menus()]

    def on_mount(self) -> None:
        for part in self.parts:
            part.mounted()

    def on_unmount(self) -> None:
        self._unsubscribe()

    @property
    def seating(self) -> "Seating | None":
        """The phones' part in this battle, while their table is open."""
        seating = hosting.table.seating if (hosting := host_of(self).hosting) else None
        return seating if seating and seating.play is self.play else None

    def follow_table(self, secret: str | None) -> None:
        if self.handling_local_input or not self.is_attached or secret:
            return
        for part in self.parts:
            part.follow_phones()
        if isinstance(top := self.app.screen, PromptScreen):
            top.repaint()

    # Selection

    def listed_units(self) -> list[str]:
        return [unit.id for unit in listed(self.view, in_turn_order=self.in_turn_order)]

    def selected_unit(self) -> Any:
        if self.selected is None:
            raise UserError("no_unit_selected")
        return self.battle.units[self.selected]

    def select(self, unit_id: str) -> None:
        self.selected, self.watched = unit_id, None

    def idle_key(self, key: Key) -> None:
        """The arrows pass over those out of play, which have no line. Tab stops at them too."""
        super().idle_key(key)
        for _ in self.view.units if key.name in ("up", "down") else ():
            if (unit := self.view.unit(self.selected or "")) and not unit.in_play:
                super().idle_key(key)

    def step_selection(self, step: int) -> None:
        if units := self.listed_units():
            place = units.index(self.selected) + step if self.selected in units else 0
            self.select(units[place % len(units)])

    def select_after(self, action: Action[S] | None) -> None:
        following = self.play.game.unit_after(self.battle, action, self.selected)
        units = self.listed_units()
        self.selected = next((u for u in (following, self.selected, *units) if u in units), None)
        damages = self.play.damage_subjects(action) if action else []
        self.watched = damages[0].unit if damages else None

    def _is_by_another_player(self, action: Action[S]) -> bool:
        """Whether another, non-bot unit acted, as from a phone. The GM's selection then stays."""
        return acting_unit(action) not in (None, self.selected, *self.play.bots)

    def battle_changed(self, change: Change) -> None:
        if change.jumped:
            self.close_prompts(lambda prompt: prompt.yields or isinstance(prompt, NoteForm))
        if not self.handling_local_input:
            begun = [*change.finished, *filter(None, [self.play.half_done])]
            self.close_prompts(lambda prompt: not prompt.is_overtaken(begun))
        # While the GM has a prompt open, a phone's actions must not change the selection.
        opened = super().prompt
        for action in (
            change.finished if self.handling_local_input or not opened or opened.yields else ()
        ):
            if self.handling_local_input or not self._is_by_another_player(action):
                self.select_after(action)
        units = self.listed_units()
        if change.jumped or self.selected not in units:
            self.select_after(None)
        self.marked = [unit_id for unit_id in self.marked if unit_id in units]
        for part in self.parts:
            part.battle_changed(change)

    @contextmanager
    def _handling_input(self) -> Iterator[None]:
        earlier, self.handling_local_input = self.handling_local_input, True
        try:
            yield
        finally:
            self.handling_local_input = earlier

    def act_on(self, key: Key) -> None:
        if not any(part.intercept(key) for part in self.parts):
            with self._handling_input():
                super().act_on(key)
        for part in self.parts:
            part.after_key()

    def clicked_hex(self, gesture: Gesture, place: Hex) -> None:
        for part in self.parts:
            part.clicked_hex(gesture, place)

    def clicked(self, kind: str, what: str) -> None:
        with self._handling_input():
            super().clicked(kind, what)

    def clicked_on(self, kind: str, what: str) -> None:
        """Clicking a unit picks it in the open form, or else selects it."""
        prompt = self.prompt
        if any(part.clicked_on(kind, what) for part in self.parts):
            return
        if kind != "unit" or self.view.unit(what) is None:
            return
        if isinstance(prompt, ActionForm):
            fields = [f for f in prompt.asker.fields if any(i.value == what for i in f.items)]
            for field in fields[:1]:
                prompt.set_value(field.key, what)
        elif prompt is None:
            self.select(what)

    # Prompts

    @property
    def prompt(self) -> Prompt | None:
        """One that the GM opened, or else the one that the controller is waiting on."""
        opened, play = super().prompt, self.play
        if opened and not opened.yields:
            return opened
        past = play.amendment
        cause = play.objection or play.waiting or (past if past and past.done else None)
        if cause is None:
            return opened
        if self._due_prompt is None or self._due_prompt[0] is not cause:
            self._due_prompt = cause, self._prompt_that_is_due()
        return self._due_prompt[1]

    def _prompt_that_is_due(self) -> Prompt:
        play = self.play
        if play.objection:
            return objection_form(play, play.objection, self.abandon_amendment)
        if (question := self.view.question) and play.waiting and play.half_done:
            asked, give = play.waiting.question, partial(play.answer, GM, question.id)
            more, cancel = partial(roll_commands, play, self.open), partial(play.cancel, GM)
            answering = Answering(give, cancel, self.take_back, more, self.shows_odds)
            prompt = question_prompt(asked, question, answering)
            prompt.watched = next(
                (s.unit for s in play.damage_subjects(play.half_done)), asked.unit
            )
            return prompt
        assert play.amendment
        return review(play.amendment, self._accept_amendment, self.abandon_amendment)

    def reword(self) -> None:
        if self._due_prompt and isinstance(prompt := self._due_prompt[1], QuestionPrompt):
            fresh = self._prompt_that_is_due() if self.play.waiting else prompt
            if isinstance(fresh, RollPrompt) and isinstance(prompt, RollPrompt):
                fresh.editor, fresh.typed_in = prompt.editor, prompt.typed_in
            self._due_prompt = self._due_prompt[0], fresh
        super().reword()

    def take_back(self) -> None:
        self.play.take_back(GM)
        self.tell(say("ui.taken_back" if self.play.waiting else "ui.action_cancelled"))

    def _accept_amendment(self) -> None:
        self.play.accept(GM)
        self.tell(say("amend.accepted"))

    def abandon_amendment(self) -> None:
        if self.play.amendment:
            self.play.cancel(GM)
            self.tell(say("amend.abandoned"))

    def propose(
        self, title: str, build: Callable[[Asker], Plan], entered: dict[str, Any] | None = None
    ) -> None:
        """Open an action's form, or submit it at once if it has no fields or remarks."""
        self.play.require_free(GM)
        form = self.make_form(title, build, entered)
        form.shows_odds = self.shows_odds
        if form.asker.fields or form.asker.remarks or form.objections:
            self.open(form)
        else:
            self.play.submit(GM, form.result)

    def do(self, title: str, *plan: Action[S]) -> None:
        self.propose(title, lambda ask: plan)

    @property
    def suggested_step(self) -> NextStep:
        view, known = self.view, self._suggested
        if view.ended and not self.has_kept_up:
            return NextStep(Task.UPKEEP, say("upkeep.title"))
        if self.marked and view.standing.is_attacking:
            return NextStep(Task.ALL_ATTACKS, say("volley.title"))
        if known is None or known[0] is not view or known[1] != self.selected:
            known = self._suggested = view, self.selected, self.play.suggested_step(self.selected)
        return known[2]

    # Painting

    def paint_banner(self, width: int) -> Text:
        if past := self.play.amendment:
            notice = amendment_notice(past, prompting=self.prompt is not None)
            return fit(f" {notice}", width, self.palette.path)
        return banner(self.view, width, self.palette)

    def cards(self) -> Sequence[PanelPainter]:
        watched = prompt.watched if (prompt := self.prompt) else self.watched
        units = map(self.view.unit, dict.fromkeys((self.selected, watched)))
        return [partial(card, u, self.palette, is_target=u.id != self.selected) for u in units if u]

    def layout_now(self, width: int) -> PaneLayout:
        prompt, palette = self.prompt, self.palette
        layout = PaneLayout(
            StatusBoard(self.view, palette, self.selected, self.marked, self.in_turn_order),
            self.cards(),
            self.prompt_panel,
            prompt_is_tall=isinstance(prompt, Menu) or bool(prompt and prompt.tall),
            log_comes_first=bool(prompt and prompt.yields),
        )
        for part in self.parts:
            layout = part.arrange(layout, width)
        return layout

    def paint_body(self, width: int, height: int) -> Block:
        return self.layout_now(width).paint(width, height)

    def idle_title(self) -> str:
        return self.view.standing.situation

    def idle_lines(self, width: int) -> list[Text]:
        palette, due = self.palette, self.view.standing.due
        pieces = [hint_text(KeyHint("enter", "suggested"), palette, self.suggested_step.label)]
        if self.marked:
            pieces.append(Text(say("ui.units_marked", count=len(self.marked)), palette.note))
        duties = Text(say("guide.due", duties=listing(due)), palette.warning)
        more = (line for part in self.parts for line in part.idle_lines(width))
        return [*flowed(pieces, width, gap=3), *(wrap(duties, width)[:2] if due else ()), *more]

    def lines_under_prompt(self, width: int) -> list[Text]:
        prompt, view, pieces, last = self.prompt, self.view, [], None
        offered = (
            prompt is None or prompt.yields or isinstance(prompt, QuestionPrompt | ObjectionForm)
        )
        for reaction in view.reactions if offered else ():
            whose = Text()
            if (unit := view.unit(reaction.unit)) and unit is not last:
                whose.append(f"{shorten((last := unit).name, 16)}:  ", self.palette.note)
            hint = KeyHint(REACTION_KEYS[reaction.kind], reaction.kind)
            pieces.append(whose + hint_text(hint, self.palette, reaction.label))
        more = (line for part in self.parts for line in part.lines_under_prompt(width))
        return [*more, *flowed(pieces, width), *super().lines_under_prompt(width)]
