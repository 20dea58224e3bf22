"""The close-combat pane: its commands, and what each opens."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from app.combat.action_form import ActionForm, Plan
from app.combat.infinity import board
from app.combat.infinity.declaring import STEPS, ask_order
from app.combat.pane import SHARED_COMMANDS, UNDO, Pane
from app.drawing import clickable, flowed, wrap
from app.look import Palette
from app.page import Command
from app.prompts.fields import Asker, Item, ask_changes
from app.prompts.form import Form
from app.prompts.menu import Menu, MenuEntry
from rules.engine import Action, Adjustment
from rules.infinity.actions import EndTurn, Remove, SetTrooper
from rules.infinity.contact import Contact, Separate
from rules.infinity.exchange import SAVE, SKILL
from rules.infinity.order import Order
from rules.infinity.state import Skirmish, Unit, trooper_as_it_stands
from sheets.battles.narration import explain_all
from sheets.exports.record import record_of
from sheets.wording import say


class SecondSkillForm(ActionForm):
    """The last step of an order. Its targets show above, with the odds."""

    def subjects(self) -> list[Adjustment]:
        assert isinstance(self.action, Order)
        lanes = self.action.exchange(self._pane.battle).lanes if self._sound else []
        rolls = dict.fromkeys(Adjustment(lane.unit, SKILL) for lane in lanes)
        return [*rolls, *self._pane.damage_subjects(self.action)]

    def footnotes(self, palette: Palette) -> list[Text]:
        if self.objections:
            return [Text(explain_all(self._pane.battle, self.objections), palette.warning)]
        return [Text(say("ui.stepwise_on"), palette.good)] if self._stepwise else []


class InfinityPane(Pane[Skirmish]):
    INTRO = "intro.infinity"
    COMMANDS_HERE = (
        Command("enter,a,o", "order"),
        Command("c", "contact"),
        Command("e", "end_turn"),
        Command("h", "by_hand"),
        UNDO,
        Command("j", "join", in_bar=False),
        Command("v", "view", in_bar=False),
        Command("H", "hide", in_bar=False),
        *SHARED_COMMANDS,
    )

    @property
    def unit(self) -> Unit | None:
        return self.battle.units.get(self.selected or "")

    def follow(self, action: Action[Skirmish] | None) -> None:
        battle = self.battle
        ready = [u.id for u in battle.present if u.active and u.team == battle.active_team]
        if self.selected not in ready:
            self.selected = next(iter(ready or self.listed_units()), None)

    def damage_subjects(self, action: Action[Skirmish]) -> list[Adjustment]:
        if not isinstance(action, Order) or any(action.faults(self.session.state)):
            return []
        exchange = action.exchange(self.session.state)
        struck = (o for lane in exchange.lanes if (o := lane.other) and exchange.saves(lane, o))
        return [Adjustment(unit_id, SAVE) for unit_id in dict.fromkeys(struck)]

    def paint_banner(self, width: int, height: int) -> list[Text]:
        return [board.banner(self.battle, self.session.header.name, width, self.palette)]

    def paint_units(self, width: int, height: int) -> list[Text]:
        return board.roll_call(self.battle, self.selected, width, height, self.palette)

    def _order_in_hand(self) -> Order | None:
        prompt, pending = self.prompt, self.session.pending
        planned = prompt.result if isinstance(prompt, Form) else None
        if isinstance(planned, list):
            planned = next(iter(planned), None)
        elif self.session.waiting and pending:
            planned = pending.action
        if isinstance(planned, Order) and not any(planned.faults(self.session.state)):
            return planned
        return None

    def paint_cards(self, width: int, height: int) -> list[Text]:
        battle, palette, width = self.battle, self.palette, min(width, 90)
        dice = board.dice(battle, next(self.session.recent_events(), ()), width, palette)
        if (order := self._order_in_hand()) and not (self.session.waiting and dice):
            return board.plan(order.exchange(self.session.state), width, height, palette)
        card = board.card(battle, self.unit, width, palette) if self.unit else []
        lines = [*board.contacts(battle, width, palette), *([Text(), *dice] if dice else [])]
        return (
            [*card, Text(), *lines] if len(card) + len(lines) < height else [*lines, Text(), *card]
        )

    def arrange_widgets(self) -> bool:
        roomy = isinstance(self.prompt, Form) and bool(self._order_in_hand())
        self.query("#top").set_class(roomy, "roomy")
        return super().arrange_widgets()

    def idle_lines(self, width: int) -> list[Text]:
        if (unit := self.unit) is None:
            return []
        battle = self.battle
        side = say("ending.over") if battle.ended else say("n3.turn_of", team=battle.active_team)
        if not (unit.active or battle.ended):
            stuck = Text(say("n3.cannot_act", unit=unit.name), self.palette.warning)
            return flowed([Text(side, self.palette.title), *wrap(stuck, width)], width)
        enter = Text.assemble(("Enter ", self.palette.key), say("n3.order_for", unit=unit.name))
        pieces = [*wrap(Text(side, self.palette.title), width), clickable(enter, "command:order:a")]
        return flowed(pieces, width)

    def action_order(self) -> None:
        if self.session.waiting:
            self.tell(say("ui.finish_first"), error=True)
        elif self.unit and not self.unit.active:
            self.tell(say("n3.cannot_act", unit=self.unit.name), error=True)
        elif self.unit:
            self._ask_step(self.unit, STEPS, {}, ())

    def _ask_step(
        self, unit: Unit, ahead: Sequence[str], entered: dict[str, Any], behind: Sequence[str]
    ) -> None:
        """A step with nothing to choose is left out. Esc goes back one."""
        step, *rest = ahead
        battle, title = self.battle, say(f"n3.step_{step}", unit=unit.name)

        def build(ask: Asker) -> Plan:
            return [ask_order(ask, step, battle, unit)]

        def back() -> None:
            if behind:
                self._ask_step(unit, STEPS[STEPS.index(behind[-1]) :], entered, behind[:-1])

        if not rest:
            form: Form[Plan] = SecondSkillForm(self, title, build, entered)
            form.cancel = back
        else:
            form = Form(
                title,
                build,
                lambda _: self._ask_step(unit, rest, entered, [*behind, step]),
                entered,
                back,
            )
        if form.asker.fields:
            self.open(form)
        else:
            self._ask_step(unit, rest, entered, behind)

    def action_contact(self) -> None:
        if (unit := self.unit) is None:
            return
        enemies = [u for u in self.battle.present if u.team != unit.team and not u.gone]
        enemies += [other for other in self.battle.touching(unit.id) if other not in enemies]

        def build(ask: Asker) -> Plan:
            items = [
                Item(e.id, e.name, say("n3.parts" if e.id in unit.contacts else "n3.touches"))
                for e in enemies
            ]
            target = ask.pick("target", items)
            return [(Separate if target in unit.contacts else Contact)(unit=unit.id, target=target)]

        if enemies:
            self.propose(say("ask.roll", unit=unit.name, check=say("command.contact")), build)

    def action_end_turn(self) -> None:
        self.do(say("command.end_turn"), EndTurn())

    def action_hide(self) -> None:
        if unit := self.unit:
            self.do(say("by_hand.hide"), SetTrooper(unit=unit.id, hidden=not unit.hidden))

    def _set_by_hand(self, unit: Unit, *keys: str) -> None:
        now = {key: getattr(unit, key) for key in keys}
        title = say("ui.menu_by_hand", unit=unit.name)
        self.propose(title, lambda ask: [SetTrooper(unit=unit.id, **ask_changes(ask, now))])

    def action_by_hand(self) -> None:
        if (unit := self.unit) is None:
            return
        states = ("wounds", "killed", "isolated", "immobilized")
        choices = {
            "s": ("n3.set_states", lambda: self._set_by_hand(unit, *states)),
            "n": ("by_hand.name", lambda: self._set_by_hand(unit, "name", "team")),
            "x": ("by_hand.remove", lambda: self.do("", Remove(unit=unit.id))),
            "i": ("by_hand.hide", self.action_hide),
            "y": ("by_hand.players", self.choose_players),
            "j": ("command.join", self.action_join),
            "o": ("about.note", self.action_note),
            "e": ("command.end_battle", lambda: self.run_named("end_battle")),
            "b": ("by_hand.battle_name", self.rename_battle),
        }
        entries = [MenuEntry(key, say(label), choose) for key, (label, choose) in choices.items()]
        self.open(Menu(say("ui.menu_by_hand", unit=unit.name), entries))

    def action_view(self) -> None:
        if unit := self.unit:
            self.view(record_of(trooper_as_it_stands(unit)))
