"""One browser at the table: all that its page shows, and each tap on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from rules.questions import Roll
from rules.zoids.state import Battle
from sheets.battles.dice import typed_total
from sheets.battles.public import as_seen
from sheets.exports.pages import Options, Page, unit_page
from sheets.exports.units import with_stored_sheets
from sheets.games import INFINITY, ZOIDS
from sheets.play.access import CommandRefusedError
from sheets.play.phones.controls import Controls
from sheets.play.phones.infinity import TrooperControls
from sheets.play.phones.panel import Button, FormView, PhonePanel
from sheets.play.phones.seating import Guest, OpenOrder, Seating
from sheets.play.phones.zoids import ZoidControls
from sheets.play.view import BattleView, UnitView
from sheets.text import clean_line, whole_number
from sheets.wording import say

Posted = Mapping[str, str]
FIELD = "field:"
"""Begins the name of each posted value that belongs to the open form."""
_CONTROLS: dict[str, type[Controls[Any]]] = {
    ZOIDS.system: ZoidControls,
    INFINITY.system: TrooperControls,
}
_REPEATABLE = ("open", "cancel", "edit", "hex", "on", "turn_to")
_LONGEST_ENTRY = 12


@dataclass(frozen=True)
class SeatView:
    unit: UnitView
    holder: str
    may_ask: bool
    asked_for: bool


@dataclass(frozen=True)
class PhoneView:
    view: BattleView
    has_gm: bool
    token: str
    seats: Sequence[SeatView]
    own: Sequence[UnitView]
    """The guest's units, with the selected one first."""
    panel: PhonePanel
    reactions: Sequence[Button]
    result: str
    """How the battle ended; "" until it has."""


class Phone:
    """Units are known by their public names here. Their ids never reach a phone."""

    def __init__(self, seating: Seating, secret: str) -> None:
        self._seating, self._secret, self._play = seating, secret, seating.play
        self._guest = seating.guests.get(secret, Guest())

    @property
    def _view(self) -> BattleView:
        return self._play.view_for(self._guest.actor)

    def own_units(self) -> list[UnitView]:
        guest, view, order = self._guest, self._view, self._seating.order
        asked = view.question.unit if view.question and view.question.id else None
        due = (
            *(asked, *self._seating.yet_to_declare(), order and order.unit),
            *(guest.draft and guest.draft.unit, guest.in_front, view.standing.up_next),
        )
        own = [unit for unit in view.units if unit.id in guest.units]
        finished = {u for u, turn in self._seating.finished_in.items() if turn == view.turn}
        own.sort(key=lambda unit: (unit.done or unit.id in finished, not unit.active))
        return sorted(own, key=lambda unit: (*due, unit.id).index(unit.id))

    def _controls(self) -> Controls[Any]:
        if not (own := self.own_units()):
            raise CommandRefusedError("no_seat")
        if self._view.ended:
            raise CommandRefusedError("battle_over")
        return _CONTROLS[self._view.system](self._seating, self._guest, own[0].id)

    def _token(self) -> str:
        """A token to reject stale taps. Taps and questions change it; hidden events do not."""
        view, order = self._view, self._seating.order
        asking = (
            *(self._guest.taps, view.turn, view.standing.phase, view.question and view.question.id),
            *(view.reactions, view.aids, view.outcomes[:1] if view.reactions or view.aids else ()),
            order and view.unit(order.unit) and (order.unit, order.form),
            [unit for unit in view.units if unit.id in self._guest.units],
        )
        return blake2b(repr(asking).encode(), key=self._secret.encode(), digest_size=12).hexdigest()

    # The page

    def _seats(self) -> list[SeatView]:
        seating, view, found = self._seating, self._view, []
        for unit in filter(None, (view.unit(seat.id) for seat in seating.seats())):
            holder = seating.holder(unit.id)
            if holder != self._secret and not view.ended:
                free = not holder or seating.has_gm or seating.is_away(holder)
                name = seating.guests[holder].name if holder else ""
                found.append(SeatView(unit, name, free, self._guest.wanted == unit.id))
        return found

    def _reactions(self) -> list[Button]:
        view, units = self._view, self._play.seen.units
        several = len(self._guest.units) > 1

        def button(label: str, command: str, unit_id: str) -> Button:
            return Button(label, f"{command}:{units[unit_id].name}", units[unit_id].name * several)

        late = [
            button(r.label, f"react:{r.kind}", r.unit) for r in view.reactions if r.unit in units
        ]
        if late and not (self._seating.has_gm or view.question):
            late.append(Button(say("phone.go_on"), "let_pass"))
        aids = [
            button(say("phone.spirit" if a.own else "phone.help"), "aid", a.unit) for a in view.aids
        ]
        return [*aids, *([] if self._guest.lets_pass else late)]

    def _result(self) -> str:
        """How the battle ended, or "". A GM must end it first, since enemies may be hidden."""
        seen, view = self._play.seen, self._view
        teams = {unit.team for unit in seen.present if getattr(unit, "acting", unit).active}
        decided = len(teams) < 2 and len({unit.team for unit in seen.units.values()}) > 1
        if self._play.is_half_done:
            return ""
        if decided and (view.ended or not self._seating.has_gm):
            return say("guide.won", team=min(teams)) if teams else say("guide.nobody_left")
        return say("phone.over") if view.ended else ""

    def page(self) -> PhoneView:
        own, result = self.own_units(), self._result()
        panel = self._controls().panel() if own and not result else PhonePanel()
        token, has_gm = self._token() if own else "", self._seating.has_gm
        return PhoneView(
            self._view, has_gm, token, self._seats(), own, panel, self._reactions(), result
        )

    def sheet(self, name: str) -> tuple[Page, Options]:
        """One of this guest's units as it stands, to export."""
        seen = as_seen(self._play.stored_state)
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
        found = next((unit for unit in self._play.seen.present if unit.name == name), None)
        if found is None:
            raise CommandRefusedError("question_closed")
        return found

    def tap(self, posted: Posted) -> None:
        """Run the command in `do`. There must be no await between checking and applying it."""
        verb, _, about = posted.get("do", "").partition(":")
        if verb == "ask":
            self._seating.ask_for(self._secret, self._unit_named(about).id, posted.get("name", ""))
            return
        if not self.own_units():
            raise CommandRefusedError("no_seat")
        if verb not in _REPEATABLE and posted.get("token") != self._token():
            raise CommandRefusedError("question_closed")
        commands: dict[str, Callable[[], object]] = {
            "open": lambda: self._controls().open(about),
            "cancel": lambda: self._controls().cancel(),
            "edit": lambda: self._edit(posted),
            "hex": lambda: self._point_at(about),
            "on": lambda: self._controls().pick_on(self._unit_named(about)),
            "turn_to": lambda: self._turn_to(about),
            "confirm": lambda: self._confirm(posted),
            "finish": lambda: self._controls().finish(),
            "answer": lambda: self._answer(about, posted),
            "react": lambda: self._react(*about.partition(":")[::2]),
            "aid": lambda: self._play.aid(self._guest.actor, self._unit_named(about).id),
            "let_pass": self._let_pass,
            "leave": lambda: self._leave(about),
        }
        if verb not in commands:
            raise CommandRefusedError("not_an_option", value=clean_line(verb)[:_LONGEST_ENTRY])
        try:
            commands[verb]()
            self._guest.taps += verb not in _REPEATABLE
        finally:
            self._seating.announce(self._secret)

    def _edit(self, posted: Posted) -> None:
        controls = self._controls()
        if (draft := controls.draft) is None:
            raise CommandRefusedError("question_closed")
        draft.entered |= _changes(controls.form(draft), posted)
        if isinstance(draft, OpenOrder):
            self._seating.changed()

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
        self._guest.draft, self._guest.in_front = None, self._unit_named(name).id

    def _answer(self, about: str, posted: Posted) -> None:
        """Answer the question. `about` is blank (the app rolls), `dice`, or an option's index."""
        question, waiting, values = self._view.question, self._play.waiting, []
        if not (question and question.id and waiting):
            raise CommandRefusedError("not_yours_to_answer")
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
        self._play.answer(self._guest.actor, question.id, *values)

    def _react(self, kind: str, name: str) -> None:
        self._play.react(self._guest.actor, kind, self._unit_named(name).id)

    def _let_pass(self) -> None:
        self._guest.lets_pass = True
        self._seating.announce()

    def _leave(self, name: str) -> None:
        left = self._unit_named(name).id
        self._seating.seat(self._secret, [unit for unit in self._guest.units if unit != left])


def _changes(form: FormView, posted: Posted) -> dict[str, Any]:
    """The posted values that differ from the form's. An option is known by its label."""
    changes: dict[str, Any] = {}
    for name, field in form.fields.items():
        if (text := posted.get(FIELD + name, field.shown)) == field.shown:
            continue
        if field.kind != "pick":
            changes[field.key] = clean_line(text)[:_LONGEST_ENTRY]
        elif item := next((item for item in field.items if item.label == text), None):
            changes[field.key] = item.value
        else:
            raise CommandRefusedError("question_closed")
    return changes
