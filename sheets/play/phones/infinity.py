"""A trooper's controls on a phone: its order, step by step, and its AROs."""

from dataclasses import replace
from typing import Any

from rules.engine import objections
from rules.infinity.exchange import SKILL
from rules.infinity.order import Order
from rules.infinity.skills import ATTACKS, Declaration, ShortSkill
from rules.infinity.state import Skirmish, Unit
from rules.questions import Roll
from sheets.battles.narration import equation, explain_all
from sheets.forms import Asker
from sheets.play.access import GM, SPECTATOR, CommandRefusedError, player
from sheets.play.controller import Controller
from sheets.play.infinity.order_form import ask_order
from sheets.play.phones.controls import Controls
from sheets.play.phones.guests import OpenForm, OpenOrder
from sheets.play.phones.panel import Button, FormView, PhonePanel, Remark
from sheets.play.phones.seating import ARO, MOVE, SECOND
from sheets.play.rights import refuse_as_seen
from sheets.record.trooper import skill_name
from sheets.wording import listing, say


def _order_on(battle: Skirmish, entered: dict[str, Any], unit_id: str) -> Order:
    return ask_order(Asker(entered), SECOND, battle, battle.units[unit_id])


def settled_move(entered: dict[str, Any], seen: Skirmish, unit_id: str) -> dict[str, Any]:
    """The entries with `move_to` made explicit, as the GM's default may be a hidden trooper."""
    return entered | {"move_to": next(iter(_order_on(seen, entered, unit_id).approached), None)}


def whole_order(play: Controller[Skirmish], draft: OpenForm, *, is_a_players: bool) -> Order:
    """The order as the players see it, plus the AROs of hidden troopers."""
    whole = _order_on(play.battle, draft.entered, draft.unit)
    seen = play.seen_by(player(draft.unit) if is_a_players else SPECTATOR)
    if draft.unit not in seen.units:
        return whole
    return replace(_order_on(seen, _as_seen(draft, seen), draft.unit), aro=whole.aro)


def _as_seen(draft: OpenForm, seen: Skirmish) -> dict[str, Any]:
    """The entries with a move to a hidden trooper set to None, so that no default replaces it."""
    unseen = draft.entered.get("move_to") not in (None, *seen.units)
    return draft.entered | {"move_to": None} if unseen else draft.entered


def _in_words(declared: Declaration) -> str:
    """The declaration in words, with its special skills, which may cancel the player's own."""
    used = (skill_name(skill) for skill, level in declared.use.items() if level)
    return listing([say(f"short_skill.{declared.skill}"), *used])


class TrooperControls(Controls[Skirmish]):
    unit: Unit

    @property
    def _order(self) -> OpenOrder | None:
        order = self.seating.order
        return order if order and order.unit in self.seen.units else None

    @property
    def draft(self) -> OpenForm | None:
        order = self._order
        second = order and (order.form, order.unit) == (SECOND, self.unit.id)
        return order if second or self.unit.id in self.seating.yet_to_declare() else super().draft

    @property
    def _may_order(self) -> bool:
        finished = self.seating.finished_in.get(self.unit.id) == self.seen.turn
        ours = self.unit.team == self.seen.active_team and not self._order
        return ours and self.unit.active and (self.seating.table.has_gm or not finished)

    def idle_panel(self) -> PhonePanel:
        if isinstance(draft := self.draft, OpenOrder):
            return PhonePanel(
                say(f"phone.your_{draft.form}", unit=self.seen.units[draft.unit].name), True
            )
        if self._order and self._order.unit == self.unit.id:
            return PhonePanel(say("phone.awaiting_aros"))
        if not self._may_order:
            return PhonePanel()
        buttons = [Button(say("phone.give_order"), f"open:{MOVE}", likely=True)]
        buttons += [] if self.seating.table.has_gm else [Button(say("phone.end_turn"), "finish")]
        return PhonePanel(say("phone.your_turn"), True, buttons)

    def finish(self) -> None:
        if self.seating.table.has_gm or not self._may_order:
            raise CommandRefusedError("not_just_now")
        self._done_for_the_turn()

    def _done_for_the_turn(self) -> None:
        self.seating.finished_in[self.unit.id] = self.seen.turn
        self.seating.table.changed()

    def has_form(self, name: str) -> bool:
        return name == MOVE

    def _own_dice(self, order: Order) -> list[Remark]:
        exchange, unit_id = order.exchange(self.seen), self.unit.id
        lanes = (lane for lane in exchange.lanes if lane.unit == unit_id)
        remarks = list(self.own_checks(Roll(unit_id, SKILL, 1, 20, lane.terms) for lane in lanes))
        if unit_id in exchange.declared and exchange.declared[unit_id].skill in ATTACKS:
            remarks.append(Remark(equation(exchange.burst(unit_id)), title=say("term.burst")))
        return remarks

    def _declared(self, order: Order, step: str) -> list[Remark]:
        """Remarks on what the other side has declared so far."""
        units, said = self.seen.units, list[str]()
        if step == ARO:
            moves = (units[other].name for other in order.approached)
            said = [
                say("phone.moves_in", unit=units[order.unit].name, other=name) for name in moves
            ]
        elif step == SECOND:
            said = [
                say("ask.roll", unit=units[key].name, check=_in_words(aro))
                for key, aro in order.aro.items()
            ]
        return [Remark(text, "warning") for text in said]

    def action_form(self, draft: OpenForm) -> FormView:
        ask = Asker(_as_seen(draft, self.seen))
        step, active = draft.form, self.seen.units[draft.unit]
        order = ask_order(ask, step, self.seen, active)
        own = (f for f in ask.fields if step != ARO or f.key.partition("#")[2] == self.unit.id)
        remarks = self._declared(order, step)
        if step == MOVE and not self._may_order:
            remarks.append(Remark(say("error.not_just_now"), "refusal"))
        elif step == SECOND and (reasons := objections(self.seen, order)):
            remarks.append(Remark(explain_all(self.seen, reasons), "refusal"))
        elif step == SECOND:
            remarks += self._own_dice(order)
        elif step == ARO and self.unit.id in order.aro:
            # The second skill is still to be declared, and a guess at it would tell their skills.
            alone = {self.unit.id: order.aro[self.unit.id]}
            idle = replace(order, **vars(Declaration(skill=ShortSkill.IDLE)), aro=alone)
            remarks = [*self._own_dice(idle), Remark(say("phone.before_their_skill")), *remarks]
        fields = self.named(
            replace(f, label="ARO") if f.label == self.unit.name else f for f in own
        )
        title, confirm = say(f"n3.step_{step}", unit=active.name), say(f"phone.confirm_{step}")
        return FormView(title, fields, remarks, confirm, may_cancel=step == MOVE)

    def carry_out(self, draft: OpenForm) -> None:
        self.play.require_free(self.guest.actor)
        if not isinstance(draft, OpenOrder):
            if self.seating.order:
                raise CommandRefusedError("gm_is_busy")
            entered = settled_move(_as_seen(draft, self.seen), self.seen, draft.unit)
            self.seating.open_order(ARO, draft.unit, entered)
        elif draft.form == ARO:
            draft.declared.append(self.unit.id)
            self.seating.table.changed()
        elif objections(
            self.play.battle, order := whole_order(self.play, draft, is_a_players=True)
        ):
            refuse_as_seen(self.seen, _order_on(self.seen, draft.entered, draft.unit))
        else:
            # Each side filled in only its own fields, so submit the combined order as the GM.
            self.play.submit(GM, [order])
            if not self.seating.table.has_gm:
                self._done_for_the_turn()
