"""What the two games' controls on a phone have in common."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Generic

from rules.events import S
from rules.questions import Roll
from sheets.battles.dice import percent
from sheets.battles.narration import equation, roll_title
from sheets.battles.session import Seat
from sheets.forms import Asker, Field
from sheets.play.access import GM, CommandRefusedError
from sheets.play.controller import Controller
from sheets.play.forms.seats import ask_seat
from sheets.play.phones.guests import Guest, OpenForm
from sheets.play.phones.panel import FormView, PhonePanel, Remark
from sheets.play.phones.seating import Seating, moment_of
from sheets.play.view import Place
from sheets.play.viewing import own_chance
from sheets.wording import say

DICE = "dice"
_GMS_FIELDS = ("aim_modifier", "mod", "any_choice")


class Controls(Generic[S]):
    """The controls for one of a guest's units. Forms use the battle as the players see it."""

    def __init__(self, seating: Seating, guest: Guest, unit_id: str) -> None:
        self.seating, self.guest = seating, guest
        self.play: Controller[S] = seating.play
        self.seen = self.play.seen_by(guest.actor)
        self.unit: Any = self.seen.units[unit_id]

    # What each game adds

    def idle_panel(self) -> PhonePanel:
        raise NotImplementedError

    def has_form(self, name: str) -> bool:
        raise NotImplementedError

    def action_form(self, draft: OpenForm) -> FormView:
        raise NotImplementedError

    def carry_out(self, draft: OpenForm) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The unit does no more in this phase."""
        raise NotImplementedError

    def point_at(self, place: Place) -> None:
        raise CommandRefusedError("not_an_option", value=place)

    def face(self, direction: int) -> None:
        raise CommandRefusedError("not_an_option", value=direction)

    def pick_on(self, other: Any) -> None:
        raise CommandRefusedError("not_an_option", value=other.name)

    # Forms

    @property
    def draft(self) -> OpenForm | None:
        draft = self.guest.draft
        return draft if draft and draft.unit == self.unit.id else None

    def panel(self) -> PhonePanel:
        if self.draft is None:
            return self.idle_panel()
        form = self.form(self.draft)
        return replace(self.idle_panel(), buttons=(), form=form, marks=form.marks)

    def open(self, name: str, **entered: Any) -> None:
        if name != DICE and not self.has_form(name):
            raise CommandRefusedError("not_an_option", value=name)
        moment = "" if name == DICE else moment_of(self.seen, self.unit.id)
        self.guest.draft = OpenForm(name, self.unit.id, entered, moment)

    def cancel(self) -> None:
        self.guest.draft = None

    def _ask_seat(self, ask: Asker) -> Seat:
        return ask_seat(ask, self.seen, self.play.seat(self.unit.id))

    def form(self, draft: OpenForm) -> FormView:
        if draft.form != DICE:
            return self.action_form(draft)
        self._ask_seat(ask := Asker(draft.entered))
        remarks = [Remark(say("phone.about_dice"))]
        return FormView(say("phone.dice"), self.named(ask.fields), remarks, say("phone.save"))

    def confirm(self, draft: OpenForm) -> None:
        if fault := self.form(draft).fault:
            raise CommandRefusedError("against_the_rules", cause=fault)
        if draft.form == DICE:
            seat = self._ask_seat(Asker(draft.entered))
            self.play.set_seats(GM, {self.unit.id: seat})
            self.guest.dice, self.guest.draft = vars(seat), None
            self.seating.table.changed()
        else:
            self.carry_out(draft)
        if draft is self.guest.draft:
            self.guest.draft = None

    def named(self, fields: Iterable[Field]) -> dict[str, Field]:
        """The fields that a player may fill in, keyed with unit names in place of unit ids."""
        found = {}
        for field in fields:
            stem, mark, about = field.key.partition("#")
            if stem not in _GMS_FIELDS:
                unit = self.seen.units.get(about)
                found[stem + mark + (unit.name if unit else about)] = field
        return found

    def own_checks(self, rolls: Iterable[Roll]) -> Iterator[Remark]:
        """Remarks for the unit's own checks only. Other rolls would reveal an enemy's numbers."""
        for roll in rolls:
            if (
                roll.unit == self.unit.id
                and (chance := own_chance(self.play.game, roll)) is not None
            ):
                title = roll_title(self.seen, roll)
                yield Remark(equation(roll.terms or ()), title=title, chance=percent(chance))
