"""A phone during a battle. Units go by their public names here: ids never reach a phone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.notes import Note
from rules.questions import Choice, Roll
from rules.zoids.state import Battle
from sheets.battles.dice import typed_total
from sheets.battles.public import as_seen
from sheets.exports.pages import Options, Page, unit_page
from sheets.exports.units import with_stored_sheets
from sheets.games import INFINITY, ZOIDS, sheets_brought
from sheets.play.access import CommandRefusedError
from sheets.play.phones.controls import Controls
from sheets.play.phones.guests import Guest, OpenOrder
from sheets.play.phones.infinity import TrooperControls
from sheets.play.phones.names import foreign_names
from sheets.play.phones.offers import Offer
from sheets.play.phones.panel import Button, PhonePanel, PhoneView
from sheets.play.phones.phone import Commands, Phone, Posted, posted_changes
from sheets.play.phones.seating import Seating
from sheets.play.phones.table import Table
from sheets.play.phones.zoids import ZoidControls
from sheets.play.view import BattleView, UnitView
from sheets.text import whole_number
from sheets.wording import say

_CONTROLS: dict[str, type[Controls[Any]]] = {
    ZOIDS.system: ZoidControls,
    INFINITY.system: TrooperControls,
}


@dataclass(frozen=True)
class BattlePage(PhoneView):
    view: BattleView
    own: Sequence[UnitView]
    """The guest's units, with the selected one first."""
    is_hidden: bool
    """Whether the first of them is hidden from everybody else."""
    reactions: Sequence[Button]
    held_for: str
    """Who may still react, in words. Nobody else acts until they have, or time runs out."""
    result: str
    """How the battle was decided; "" until it is."""


class PhoneInBattle(Phone):
    def __init__(self, table: Table, seating: Seating, secret: str) -> None:
        super().__init__(table, secret)
        self._seating, self._play = seating, seating.play

    @property
    def _view(self) -> BattleView:
        return self._play.view_for(self.guest.actor)

    @property
    def _seen(self) -> Any:
        return self._play.seen_by(self.guest.actor)

    @property
    def _offer(self) -> Offer | None:
        return self._seating.offers.to(self.guest.actor) if self.guest.units else None

    def own_units(self) -> list[UnitView]:
        guest, view, order = self.guest, self._view, self._seating.order
        asked = view.question.unit if view.question and view.question.id else None
        due = (
            *(asked, *self._seating.yet_to_declare(), order and order.unit),
            *(guest.draft and guest.draft.unit, guest.in_front, view.standing.up_next),
        )
        own = [unit for unit in view.units if unit.id in guest.units]
        finished = {u for u, turn in self._seating.finished_in.items() if turn == view.turn}
        own.sort(key=lambda unit: (unit.done or unit.id in finished, not unit.active))
        return sorted(own, key=lambda unit: (*due, unit.id).index(unit.id))

    @property
    def is_seated(self) -> bool:
        return any(unit.id in self.guest.units for unit in self._view.units)

    def _controls(self) -> Controls[Any]:
        return _CONTROLS[self._view.system](self._seating, self.guest, self.own_units()[0].id)

    def situation(self) -> object:
        view, order = self._view, self._seating.order
        return (
            *(view.name, view.turn, view.standing.phase, view.question and view.question.id),
            *(view.reactions, view.aids, view.outcomes[:1] if view.reactions or view.aids else ()),
            order and view.unit(order.unit) and (order.unit, order.form),
            [unit for unit in view.units if unit.id in self.guest.units],
        )

    # The page

    def ways_past(self, secret: str, tag: str) -> list[Button]:
        name = self.table.guests[secret].name
        rolling = [Button(say("phone.roll_for", name=name), f"roll_for:{tag}", likely=True)]
        bot = Button(say("phone.bot_for", name=name), f"go_without:{tag}")
        return [*rolling, bot] if self._play.waiting else [bot]

    def _aid_label(self, *, is_own: bool) -> str:
        what, rules = say("phone.spirit" if is_own else "phone.help"), self._seen.rules
        return say(
            "late.priced", what=what, cost=rules.spirit_bonus if is_own else rules.spirit_help
        )

    def _reactions(self) -> list[Button]:
        view, units, offer = self._view, self._seen.units, self._offer
        several = len(self.guest.units) > 1

        def button(label: str, command: str, unit_id: str) -> Button:
            return Button(label, f"{command}:{units[unit_id].name}", units[unit_id].name * several)

        late = [
            button(r.label, f"react:{r.kind}", r.unit) for r in view.reactions if r.unit in units
        ]
        if offer:
            late.append(Button(say("phone.go_on"), "let_pass"))
        aids = [button(self._aid_label(is_own=aid.own), "aid", aid.unit) for aid in view.aids]
        # With a GM the table may be talking it over, so it stays until somebody acts.
        is_over = offer and (offer.is_declined or not (offer.seconds_left or self.table.has_gm))
        return [*aids, *([] if is_over else late)]

    @property
    def _reacting(self) -> Guest | None:
        reacting = sorted(self._seating.still_to_react(), key=lambda own: own != self.secret)
        return self.table.guests[reacting[0]] if reacting else None

    def _held_for(self) -> str:
        guest = self._reacting
        key = "phone.you_may_react" if guest is self.guest else "phone.may_react"
        return say(key, name=guest.name) if guest else ""

    def seconds_left(self) -> float:
        offer = self._seating.offers.to(guest.actor) if (guest := self._reacting) else None
        return offer.seconds_left if offer else 0

    def result(self) -> str:
        """With a GM there is none until the battle is ended, since enemies may be hidden."""
        seen = self._seen
        teams = {unit.team for unit in seen.present if getattr(unit, "acting", unit).active}
        teams |= {unit.team for unit in getattr(self._play.battle, "reserves", ())}
        decided = len(teams) < 2 and len({unit.team for unit in seen.units.values()}) > 1
        if self.table.has_gm or self._play.is_half_done or not decided:
            return ""
        return say("guide.won", team=min(teams)) if teams else say("guide.nobody_left")

    def _names(self) -> dict[str, str]:
        units, view = self._seen.units.values(), self._view
        sheets = (sheet for unit in units for sheet in sheets_brought(unit))
        notes = (a.text for e in self._play.entries if isinstance(a := e.action, Note) and a.public)
        renamed = (u.name for u in units if not u.name.startswith(sheets_brought(u)[0].name))
        guests = (guest.name for guest in self.table.guests.values())
        return foreign_names(
            sheets, [view.name, *(unit.team for unit in units)], [*notes, *renamed, *guests]
        )

    def page(self) -> BattlePage:
        own, result = self.own_units(), self.result()

        def panel() -> PhonePanel:
            return self._controls().panel() if own and not result else PhonePanel()

        common = self.view(self._view.name, panel, self._names())
        is_hidden = bool(own) and own[0].id not in self._play.seen.units
        return BattlePage(
            **vars(common),
            view=self._view,
            own=own,
            is_hidden=is_hidden,
            reactions=self._reactions(),
            held_for=self._held_for(),
            result=result,
        )

    def sheet(self, name: str) -> tuple[Page, Options]:
        seen = as_seen(self._play.stored_state, self.guest.units)
        unit = next((u for u in self.own_units() if u.name == name and u.id in seen.units), None)
        if unit is None:
            raise CommandRefusedError("no_seat")
        side = [other for other in seen.present if other.team == unit.team]
        page = unit_page(seen.units[unit.id], side)
        options = Options(seen.rules) if isinstance(seen, Battle) else Options()
        library = self._play.library
        page = with_stored_sheets(library, self._play.header, seen, page)
        return page, replace(options, remember=library.exchanges.remember)

    # Taps

    def _unit_named(self, name: str) -> Any:
        found = next((unit for unit in self._seen.present if unit.name == name), None)
        if found is None:
            raise CommandRefusedError("question_closed")
        return found

    def commands(self, about: str, posted: Posted) -> Commands:
        return {
            "open": lambda: self._controls().open(about),
            "cancel": lambda: self._controls().cancel(),
            "edit": lambda: self._edit(posted),
            "hex": lambda: self._point_at(about),
            "face": lambda: self._controls().face(whole_number(about) or 0),
            "on": lambda: self._controls().pick_on(self._unit_named(about)),
            "turn_to": lambda: self._turn_to(about),
            "confirm": lambda: self._confirm(posted),
            "finish": lambda: self._controls().finish(),
            "answer": lambda: self._answer(about, posted),
            "react": lambda: self._react(*about.partition(":")[::2]),
            "aid": lambda: self._play.aid(self.guest.actor, self._unit_named(about).id),
            "let_pass": self._let_pass,
            "roll_for": lambda: self._roll_for(self.awaited_guest(about), choices_too=True),
            "leave": lambda: self.leave(self._seating.keys.get(self._unit_named(about).id, "")),
        }

    def _edit(self, posted: Posted) -> None:
        controls = self._controls()
        if (draft := controls.draft) is None:
            raise CommandRefusedError("question_closed")
        draft.entered |= posted_changes(controls.form(draft), posted)
        if isinstance(draft, OpenOrder):
            self.table.changed()

    def _confirm(self, posted: Posted) -> None:
        self._edit(posted)
        controls = self._controls()
        assert controls.draft
        controls.confirm(controls.draft)

    def _point_at(self, text: str) -> None:
        place = tuple(whole_number(number) or 0 for number in text.split(","))
        if not ((board := self._view.standing.board) and place in board):
            raise CommandRefusedError("question_closed")
        self._controls().point_at(place)

    def _turn_to(self, name: str) -> None:
        self.guest.draft, self.guest.in_front = None, self._unit_named(name).id

    def _roll_for(self, secret: str, *, choices_too: bool) -> None:
        """The app answers for this guest, for as long as it is they who are asked."""
        play, actor = self._play, self.table.guests[secret].actor
        while (asked := play.view_for(actor).question) and asked.id and not play.objection:
            if not (asked.dice or choices_too):
                return
            play.answer(actor, asked.id)

    def _answer(self, about: str, posted: Posted) -> None:
        """`about` is blank (the app rolls), `rest`, `dice`, or an option's index."""
        play, question, values = self._play, self._view.question, []
        if not (question and question.id and (waiting := play.waiting)):
            raise CommandRefusedError("not_yours_to_answer")
        if about == "rest":
            self._roll_for(self.secret, choices_too=False)
            return
        if about and isinstance(roll := waiting.question, Roll):
            if not all(dice := [posted.get(f"die{n}", "") for n in range(roll.count)]):
                raise CommandRefusedError("tap_each_die")
            values = [typed_total(roll, " ".join(dice))]
        elif about:
            options: dict[str, Any] = {
                str(n): value for n, (value, _) in enumerate(question.options)
            }
            if about not in options:
                raise CommandRefusedError("question_closed")
            values = [options[about]]
        play.answer(self.guest.actor, question.id, *values)
        if isinstance(waiting.question, Choice) and play.objection and play.waiting is waiting:
            # The player's own choice has ruled the action out, so there is nothing to ask again.
            self._seating.drop_refused_action()

    def _react(self, kind: str, name: str) -> None:
        self._play.react(self.guest.actor, kind, self._unit_named(name).id)

    def _let_pass(self) -> None:
        if offer := self._offer:
            offer.is_declined = True
            self.table.announce()
