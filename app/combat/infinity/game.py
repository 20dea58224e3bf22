"""The close-combat pane: its commands, and what each opens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text

from app.combat.action_form import ActionForm
from app.combat.game import Corrections, GamePart
from app.combat.infinity import exchange
from app.combat.layout import PaneLayout, PanelPainter
from app.combat.pane import Pane
from app.ui.commands import Command
from app.ui.drawing import wrap
from app.ui.panels import Block, panel
from app.ui.prompts.form import Form
from app.ui.theme import Palette
from rules.engine import Action, Adjustment
from rules.infinity.actions import EndTurn, Remove
from rules.infinity.exchange import SKILL
from rules.infinity.order import Order
from rules.infinity.state import Skirmish, Unit, trooper_as_it_stands
from sheets.forms import Asker
from sheets.play.access import GM
from sheets.play.game import NextStep
from sheets.play.infinity.gm_forms import (
    check_form,
    contact_form,
    name_form,
    state_form,
    wounds_form,
)
from sheets.play.infinity.order_form import STEPS, ask_order
from sheets.play.plans import Plan
from sheets.problems import UserError
from sheets.record.blocks import Record
from sheets.record.sheet import record_of
from sheets.wording import listing, say

_CARD_WIDTH, _PLAN_WIDTH = 36, 55


class EarlierStepForm(Form[Plan]):
    """The move or the AROs of an order."""


class SecondSkillForm(ActionForm):
    """The last step of an order. Its targets show above, with the odds."""

    def subjects(self) -> list[Adjustment]:
        assert isinstance(self.action, Order)
        lanes = self.action.exchange(self.play.battle).lanes if self.preview.possible else []
        rolls = dict.fromkeys(Adjustment(lane.unit, SKILL) for lane in lanes)
        return [*rolls, *self.play.damage_subjects(self.action)]

    def figures(self, palette: Palette) -> list[Text]:
        return []


class InfinityGame(GamePart[Skirmish]):
    def __init__(self, pane: Pane[Skirmish]) -> None:
        super().__init__(pane)
        pane.INTRO = "intro.infinity"
        self._shared: Form[Plan] | None = None
        """The open step of the order that phones are filling in too."""

    def commands(self) -> list[Command]:
        return [
            Command("enter", "suggested", self.action_suggested),
            Command("a,o", "order", self.action_order),
            Command("c", "contact", self.action_contact),
            Command("d", "wounds", self.action_wounds),
            Command("e", "end_turn", self.action_end_turn),
            Command("h", "by_hand", self.action_by_hand),
            self.undo_command,
            *super().commands(),
        ]

    def names_for_the_bar(self) -> Sequence[str]:
        if self.pane.marked:
            return "wounds", "free_check", "mark_unit", "undo"
        return "order", "end_turn", "undo", "contact", "wounds", "by_hand", "log", "free_check"

    # Painting

    def _order_in_hand(self) -> Order | None:
        prompt, planned = self.pane.prompt, self.play.half_done
        if isinstance(prompt, EarlierStepForm | SecondSkillForm):
            planned = prompt.result[0]
        if isinstance(planned, Order) and not any(planned.faults(self.play.before_action)):
            return planned
        return None

    def _panel(self, title: str, lines: Callable[[int, int], list[Text]]) -> PanelPainter:
        def paint(width: int, height: int) -> Block:
            return panel(title, lines(width - 4, height - 2), width, height, self.pane.palette)

        return paint

    def _cards(self) -> Sequence[PanelPainter]:
        """The trooper's card, then either the current order with its odds, or its dice."""
        play, palette, order = self.play, self.pane.palette, self._order_in_hand()
        last = play.entries[-1].events if play.entries and self.pane.watched else ()
        events = play.waiting.events if play.waiting else () if order else last
        cards = list(self.pane.cards())[:1]
        if any("die" in event.facts for event in events):
            dice = partial(exchange.dice, self.battle, events, palette)
            return [*cards, self._panel(say("n3.dice"), dice)]
        if order:
            plan = partial(exchange.plan, order.exchange(play.before_action), palette)
            return [*cards, self._panel(say("n3.order"), plan)]
        return cards

    def arrange(self, layout: PaneLayout, width: int) -> PaneLayout:
        layout = replace(layout, cards=self._cards())
        return replace(
            layout,
            card_width=_PLAN_WIDTH
            if isinstance(self.pane.prompt, Form) and layout.cards[1:]
            else _CARD_WIDTH,
        )

    # Commands

    def take_game_step(self, step: NextStep) -> None:
        self.action_order()

    def open_unit_menu(self) -> None:
        self.action_order()

    def clicked_on(self, kind: str, what: str) -> bool:
        """Clicking a weapon begins an order with that weapon."""
        number, _, unit_id = what.partition(":")
        if kind == "weapon" and self.pane.prompt is None and self.pane.view.unit(unit_id):
            self.pane.select(unit_id)
            weapon = self.pane.selected_unit().trooper.weapons[int(number)]
            chosen = {f"skill#{unit_id}": f"{weapon.kind}-attack", f"weapon#{unit_id}": weapon.name}
            self.action_order(chosen)
            return True
        return super().clicked_on(kind, what)

    def action_order(self, entered: dict[str, Any] | None = None) -> None:
        self.play.require_free(GM)
        if not (unit := self.pane.selected_unit()).active:
            raise UserError("against_the_rules", cause=say("n3.cannot_act", unit=unit.name))
        self._ask_step(unit, STEPS, entered or {}, ())

    def _ask_step(
        self, unit: Unit, ahead: Sequence[str], entered: dict[str, Any], behind: Sequence[str]
    ) -> None:
        """A step with nothing to choose is left out. Esc goes back one."""
        step, *rest = ahead
        battle, title = self.battle, say(f"n3.step_{step}", unit=unit.name)

        def build(ask: Asker) -> Plan:
            return [ask_order(ask, step, battle, unit)]

        def back() -> None:
            self._share(None)
            if behind:
                self._ask_step(unit, STEPS[STEPS.index(behind[-1]) :], entered, behind[:-1])

        def go_on(_: Plan) -> None:
            self._ask_step(unit, rest, entered, [*behind, step])

        form: Form[Plan] = (
            EarlierStepForm(title, build, go_on, entered)
            if rest
            else SecondSkillForm(self.play, self.pane.open, title, build, entered)
        )
        form.cancel = back
        if form.asker.fields:
            self.pane.open(form)
            self._share(form if step != STEPS[0] else None, step, unit.id)
        else:
            self._ask_step(unit, rest, entered, behind)

    # Phones

    def _share(self, form: Form[Plan] | None, step: str = "", unit_id: str = "") -> None:
        """Share the form with the phones, where players enter their AROs and second skills."""
        was, self._shared = self._shared, form if self.pane.seating else None
        if self.pane.seating and form:
            # Fix the default now: phones cannot see hidden troopers, so theirs could differ.
            order = form.result[0]
            assert isinstance(order, Order)
            form.entered.setdefault("move_to", next(iter(order.approached), None))
            form.on_edit = self.pane.seating.table.announce
            self.pane.seating.open_order(step, unit_id, form.entered)
        elif self.pane.seating and was:
            self.pane.seating.close_order()

    def follow_phones(self) -> None:
        order, shared = self.pane.seating and self.pane.seating.order, self._shared
        if shared and not (order and order.entered is shared.entered):
            shared.finished, self._shared = True, None
        elif shared:
            shared.rebuild()
        if order and self.pane.prompt is None and order.unit in self.battle.units:
            self.pane.select(order.unit)
            ahead = STEPS[STEPS.index(order.form) :]
            self._ask_step(self.battle.units[order.unit], ahead, order.entered, ())

    def after_key(self) -> None:
        # Open a phone's order that arrived while the GM had another prompt open.
        if self.pane.seating and self.pane.seating.order and self.pane.prompt is None:
            self.follow_phones()

    def lines_under_prompt(self, width: int) -> list[Text]:
        if (seating := self.pane.seating) and (waiting := seating.yet_to_declare()):
            names = listing(self.battle.units[unit_id].name for unit_id in waiting)
            text = say("phones.yet_to_declare", units=names)
            return wrap(Text(text, self.pane.palette.note), width)[:1]
        return []

    def action_contact(self) -> None:
        unit = self.pane.selected_unit()
        title = say("ask.roll", unit=unit.name, check=say("command.contact"))
        self.pane.propose(title, partial(contact_form, battle=self.battle, unit=unit))

    def _for_marked(self, label: str, form: Callable[[Asker, Skirmish, list[str]], Plan]) -> None:
        battle, units = self.battle, self.marked_or_selected()
        title = say("ask.roll", unit=battle.units[units[0]].name, check=label)
        self.propose_for_marked(label if units[1:] else title, lambda ask: form(ask, battle, units))

    def action_wounds(self) -> None:
        self._for_marked(say("about.wounds"), wounds_form)

    def action_free_check(self) -> None:
        self._for_marked(say("roll.free"), check_form)

    def end_turn_action(self) -> Action[Skirmish]:
        return EndTurn()

    def corrections(self) -> tuple[Corrections, Corrections]:
        def rename() -> None:
            self.pane.propose(
                say("by_hand.name"), partial(name_form, unit=self.pane.selected_unit())
            )

        of_unit: Corrections = {
            "s": ("n3.set_states", partial(self._for_marked, say("n3.set_states"), state_form)),
            "n": ("by_hand.name", rename),
            "x": (
                "by_hand.remove",
                lambda: self.pane.do("", Remove(unit=self.pane.selected_unit().id)),
            ),
        }
        return of_unit, {}

    def record(self) -> Record:
        return record_of(trooper_as_it_stands(self.pane.selected_unit()))
