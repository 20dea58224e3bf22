"""A zoid's controls on a phone. Unlike the GM, a player keeps to the order of play."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules.engine import Action, objections
from rules.forecast import coming_refusals
from rules.zoids.allowance import can_attack
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.declared_attacks import DeclareAttacks
from rules.zoids.attack.engagement import Engagement
from rules.zoids.attack.shooting import Shoot, TakeAim
from rules.zoids.geometry import adjacent, sensor_reach
from rules.zoids.holds import Escape
from rules.zoids.map.hexes import distance
from rules.zoids.melee import Melee
from rules.zoids.movement.dogfight import Chase
from rules.zoids.movement.move import Move
from rules.zoids.movement.posture import Pivot, Stand
from rules.zoids.speed import slowest
from rules.zoids.state import Battle, Phase, Unit
from rules.zoids.turn.agenda import up_next
from sheets.battles.narration import explain_all
from sheets.forms import Asker
from sheets.play.access import CommandRefusedError
from sheets.play.game import Moment
from sheets.play.phones.controls import Controls
from sheets.play.phones.guests import OpenForm
from sheets.play.phones.panel import Button, FormView, MapMarks, PhonePanel, Remark
from sheets.play.plans import Plan, acting_unit, preview
from sheets.play.view import Place, Position
from sheets.play.zoids.flow import likely_form
from sheets.play.zoids.offers import FORMS, action_label, offers
from sheets.play.zoids.ranges import weapon_bands
from sheets.play.zoids.route import RoutePlanner, ask_route, watchers_of
from sheets.play.zoids.targeting import Scene, scene_of
from sheets.play.zoids.unit_view import left_to_spend
from sheets.wording import listing, say

MENU = "menu"


class ZoidControls(Controls[Battle]):
    unit: Unit

    @property
    def _scene(self) -> Scene:
        return replace(scene_of(self.seen, self.unit.id, self.play.entries), veiled=True)

    @cached_property
    def _likely(self) -> str | None:
        return likely_form(self._scene)

    @cached_property
    def _held_up(self) -> str:
        """Any action would end another player's offer of a reaction."""
        reacting = (self.seating.table.guests[key] for key in self.seating.still_to_react())
        names = [guest.name for guest in reacting if guest is not self.guest]
        return say("phone.may_react", name=listing(names)) if names else ""

    def _out_of_turn(self, plan: Plan) -> str:
        """A player's action must not end a phase, or go ahead of the initiative."""
        phase, up = self.seen.phase, up_next(self.seen)

        def has(*kinds: type[Action[Any]]) -> bool:
            return any(isinstance(action, kinds) for action in plan)

        if phase is Phase.INITIATIVE:
            return say("phone.initiative_first")
        if has(Engagement, TakeAim, DeclareAttacks) and phase is not Phase.ATTACK:
            return say("phone.attacks_later")
        if phase is Phase.MOVEMENT and up and has(Pivot):
            return say("phone.pivots_later")
        if (
            phase is Phase.MOVEMENT
            and up
            and up is not self.unit
            and has(Move, Stand, Escape, Chase)
        ):
            return say("phone.moves_first", unit=up.name)
        return ""

    # While no form is open

    @property
    def _passing(self) -> Plan:
        plan = self.play.game.passing_step(Moment(self.seen, (), self.unit.id)).plan
        own = plan and acting_unit(plan[0]) == self.unit.id and not self._out_of_turn(plan)
        return plan if own else ()

    def _usual_forms(self) -> tuple[str, list[str]]:
        """A heading for what this unit should do now, if anything, and the forms for that."""
        seen, unit, up = self.seen, self.unit, up_next(self.seen)
        if seen.phase is Phase.MOVEMENT and up is unit:
            return say("phone.your_move"), [self._likely or Move.do]
        if seen.phase is Phase.ATTACK and unit.turn.may_counter:
            other = seen.units[unit.turn.may_counter]
            return say("phone.strike_back", other=other.name), [Melee.do]
        if seen.phase is Phase.ATTACK and can_attack(unit) and not unit.turn.done:
            left = say(
                "phone.your_attacks" if unit.active else "phone.last_blows",
                left=left_to_spend(unit),
            )
            declares = self._likely == DeclareAttacks.do
            return left, [DeclareAttacks.do] if declares else [Melee.do, Shoot.do]
        pivot = Pivot(unit=unit.id)
        # With no GM, the table waits for pivots only in their own phase.
        is_open = self.seating.table.has_gm or seen.phase is Phase.PIVOT
        if is_open and not (
            unit.turn.done or self._out_of_turn([pivot]) or objections(seen, pivot)
        ):
            return say("phone.may_pivot") if seen.phase is Phase.PIVOT else "", [Pivot.do]
        return "", []

    def idle_panel(self) -> PhonePanel:
        heading, forms = self._usual_forms()
        likely = self._likely if heading and self._likely in forms else None
        buttons = [Button(action_label(f), f"open:{f}", likely=f == likely) for f in forms]
        if heading and (plan := self._passing):
            key = "fly_on" if slowest(self.unit) else "stay"
            key = key if isinstance(plan[0], Move) else "pass"
            checks = listing(say(f"roll.{r.name}") for r in preview(self.seen, plan[0]).checks)
            label = say(f"phone.{key}")
            buttons.append(Button(label, "finish", checks, "", self._held_up, likely is None))
        buttons.append(Button(say("phone.all_actions"), f"open:{MENU}"))
        moving = Move.do in forms and self.unit.at
        reach = dict(self.play.view_for(self.guest.actor).reach) if moving else {}
        return PhonePanel(heading, bool(heading), buttons, marks=MapMarks(reach))

    def panel(self) -> PhonePanel:
        if self.draft is None or self.draft.form != MENU:
            return super().panel()
        menu = defaultdict(list)
        for offer in offers(self._scene):
            refusal = offer.refusal or self._out_of_turn([offer.action])
            button = Button(offer.label, f"open:{offer.name}", offer.cost, offer.about, refusal)
            menu[say(f"action_group.{offer.group}")].append(button)
        return replace(self.idle_panel(), buttons=(), menu=menu)

    def finish(self) -> None:
        if not (plan := self._passing):
            raise CommandRefusedError("not_just_now")
        if self._held_up:
            raise CommandRefusedError("against_the_rules", cause=self._held_up)
        self.play.submit(self.guest.actor, plan)

    # The map

    def point_at(self, place: Place) -> None:
        kept = self.draft.entered if self.draft and self.draft.form == Move.do else {}
        kept = {key: value for key, value in kept.items() if key != "facing"}
        self.open(Move.do, **kept | {"column": str(place[0]), "row": str(place[1])})

    def face(self, direction: int) -> None:
        if not (self.draft and self.draft.form == Move.do):
            raise CommandRefusedError("question_closed")
        self.draft.entered["facing"] = direction

    def pick_on(self, other: Unit) -> None:
        draft = self.draft
        if draft and draft.form in FORMS and "target" in self.form(draft).fields:
            draft.entered["target"] = other.id
        elif self.seen.moving and other.at and not self.unit.turn.move_over:
            self.point_at(other.at)
        elif other.team != self.unit.team:
            forms = [Melee.do, Shoot.do] if adjacent(self.unit, other) else [Shoot.do, Melee.do]
            drafts = (OpenForm(name, self.unit.id, {"target": other.id}) for name in forms)
            legal = (draft.form for draft in drafts if not self.form(draft).fault)
            self.open(next(legal, forms[0]), target=other.id)

    def _bands(self, attack: Action[Battle]) -> MapMarks:
        board, at = self.seen.board, self.unit.at
        if not (board and at and isinstance(attack, Attack)) or any(attack.faults(self.seen)):
            return MapMarks()
        band_at = weapon_bands(self.seen, attack)
        near = (place for place in board if distance(at, place) <= max(1, sensor_reach(self.unit)))
        bands = {place: band for place in near if (band := band_at(place))}
        return MapMarks(bands=bands, target=attack.target)

    # Forms

    def has_form(self, name: str) -> bool:
        return name in (*FORMS, MENU)

    def _route(self, ask: Asker) -> tuple[Plan, list[Remark], MapMarks]:
        watchers = watchers_of(self.seen, self.unit, self.play.seat)
        ask_route(ask, route := RoutePlanner(self.seen, self.unit, watchers))
        if route.move is None:
            why = route.why_out_of_reach("{},{}".format(*route.destination))
            return (), [Remark(why, "refusal")], MapMarks(route.needs_a_check)
        cost, _, checks = route.summary(route.move)
        ghost = Position(route.destination, route.facing, route.altitude, "")
        remarks = [Remark(cost), *([Remark(checks, "warning")] if checks else [])]
        return route.plan(), remarks, MapMarks(route.needs_a_check, route.move.path, ghost)

    def _build(self, ask: Asker, name: str) -> tuple[Plan, list[Remark], MapMarks]:
        if name == Move.do and self.unit.at and self.unit.active:
            return self._route(ask)
        plan = FORMS[name].build(ask, self._scene)
        return plan, [Remark(text) for text in ask.remarks], self._bands(plan[0])

    def action_form(self, draft: OpenForm) -> FormView:
        if draft.form == MENU:
            raise CommandRefusedError("question_closed")
        ask = Asker(draft.entered)
        plan, remarks, marks = self._build(ask, draft.form)
        if plan and not any(field.error for field in ask.fields):
            coming = preview(self.seen, plan[0])
            refusal = (
                explain_all(self.seen, coming.objections)
                or self._out_of_turn(plan)
                or explain_all(self.seen, coming_refusals(self.seen, plan))
                or self._held_up
            )
            cautions = explain_all(self.seen, coming.cautions)
            found = [Remark(refusal, "refusal"), Remark(cautions, "warning")]
            remarks[:0] = [*(r for r in found if r.text), *self.own_checks(coming.checks)]
        label = action_label(draft.form)
        return FormView(label, self.named(ask.fields), remarks, label, marks)

    def carry_out(self, draft: OpenForm) -> None:
        self.play.submit(self.guest.actor, self._build(Asker(draft.entered), draft.form)[0])
