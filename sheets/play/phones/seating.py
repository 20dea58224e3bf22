"""Who plays which unit from a phone. It is stored with the settings, and outlives a restart."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from time import monotonic
from typing import Any

from sheets.games import sheets_brought
from sheets.play.access import GM, Actor, CommandRefusedError
from sheets.play.controller import Controller
from sheets.play.listeners import Listeners
from sheets.play.open_battle import Change
from sheets.store.settings import PHONE_SEATS
from sheets.text import clean_line

MOST_GUESTS, LONGEST_NAME = 40, 24
SECONDS_UNTIL_AWAY = 30
"""With no GM, anyone may take the seat of a phone that has been silent for this long."""


@dataclass
class OpenForm:
    """A form that is being filled in."""

    form: str
    unit: str
    entered: dict[str, Any] = field(default_factory=dict)


@dataclass
class OpenOrder(OpenForm):
    """An Infinity order, which the GM and several phones fill in together. `form` is its step."""

    declared: list[str] = field(default_factory=list)
    """The troopers whose players have settled their AROs."""


@dataclass
class Guest:
    name: str = ""
    units: list[str] = field(default_factory=list)
    wanted: str | None = None
    """The unit that the guest has asked the GM for."""
    draft: OpenForm | None = None
    in_front: str | None = None
    """The unit that the guest has switched to, until the battle moves on."""
    lets_pass: bool = False
    """Whether the guest has declined the reactions now on offer."""
    taps: int = 0

    @property
    def actor(self) -> Actor:
        return Actor(frozenset(self.units))


def _guest_from(data: dict[str, Any]) -> Guest:
    return replace(Guest(**data), draft=data["draft"] and OpenForm(**data["draft"]))


class Seating:
    """A guest is known by the secret in its browser's cookie."""

    def __init__(self, play: Controller[Any], *, has_gm: bool) -> None:
        self.play, self.has_gm, self._key = play, has_gm, PHONE_SEATS + play.header.id
        stored = play.library.settings.get(self._key, {})
        self.guests = {key: _guest_from(data) for key, data in stored.get("guests", {}).items()}
        self.order = OpenOrder(**stored["order"]) if stored.get("order") else None
        self.finished_in: dict[str, int] = stored.get("finished_in", {})
        """In Infinity with no GM: the last turn in which each trooper said that it was done."""
        if stored.get("head") != play.header.head:
            self.order = None
        self.streams = Counter[str]()
        self._opened, self._heard = monotonic(), dict[str, float]()
        self._listeners = Listeners[str | None]()
        self._unsubscribe = play.subscribe(self._battle_changed)

    def close(self) -> None:
        self._unsubscribe()
        if self.guests:
            self._save()

    def subscribe(self, listener: Callable[[str | None], object]) -> None:
        """The listener gets a guest's secret if the change concerns only that guest, else None."""
        self._listeners.add(listener)

    def announce(self, secret: str | None = None) -> None:
        self._listeners.tell(secret)

    def _save(self) -> None:
        stored = {
            "guests": {secret: asdict(guest) for secret, guest in self.guests.items()},
            "order": self.order and asdict(self.order),
            "finished_in": self.finished_in,
            "head": self.play.header.head,
        }
        self.play.library.settings.set(self._key, stored if self.guests else None)

    def changed(self) -> None:
        self._save()
        self.announce()

    def _battle_changed(self, change: Change) -> None:
        for guest in self.guests.values():
            guest.in_front, guest.lets_pass = None, False
        order, begun = self.order, [*change.finished, self.play.half_done]
        if order and (change.jumped or any(a and a.do in ("order", "end-turn") for a in begun)):
            self.order = None
        self.announce()

    # Who is here

    def connect(self, secret: str, count: int) -> None:
        """Count one of this browser's event streams as opened (1) or closed (-1)."""
        self.streams += Counter({secret: count})
        self.hear_from(secret)
        self.announce(secret)

    def hear_from(self, secret: str) -> None:
        if secret in self.guests:
            self._heard[secret] = monotonic()

    def is_away(self, secret: str) -> bool:
        silence = monotonic() - self._heard.get(secret, self._opened)
        return not self.streams[secret] and silence > SECONDS_UNTIL_AWAY

    def holder(self, unit_id: str | None) -> str | None:
        return next((key for key, guest in self.guests.items() if unit_id in guest.units), None)

    def seats(self) -> list[Any]:
        """The units that a phone may ask for, as the players see them."""
        return [unit for unit in self.play.seen.present if unit.team in self.play.players_teams]

    # Joining and leaving

    def ask_for(self, secret: str, unit_id: str, name: str) -> None:
        unit = next((unit for unit in self.seats() if unit.id == unit_id), None)
        holder = self.holder(unit_id)
        if unit is None or self.play.battle.ended:
            raise CommandRefusedError("no_such_seat")
        if holder == secret:
            return
        if holder and not (self.has_gm or self.is_away(holder)):
            raise CommandRefusedError("seat_taken", name=self.guests[holder].name)
        if secret not in self.guests and len(self.guests) >= MOST_GUESTS:
            raise CommandRefusedError("table_full")
        guest, person = self.guests.setdefault(secret, Guest()), sheets_brought(unit)[-1]
        usual = guest.name or getattr(person, "player", "") or person.name
        guest.name, guest.wanted = (clean_line(name) or usual)[:LONGEST_NAME], unit_id
        self.hear_from(secret)
        if self.has_gm:
            self.changed()
        else:
            self.seat(secret, [*guest.units, unit_id])

    def accept(self, secret: str) -> None:
        guest = self.guests[secret]
        self.seat(secret, [*guest.units, *filter(None, [guest.wanted])])

    def seat(self, secret: str, units: list[str]) -> None:
        """Give the guest exactly these units, taking them from others. With none, it leaves."""
        guest, play = self.guests[secret], self.play
        new = [unit_id for unit_id in units if not self.holder(unit_id)]
        # The phone is asked for each roll; the player can still tap to let the app roll.
        asked = {
            u: replace(play.seat(u), typed=True, bot=False, skips_sure_checks=True) for u in new
        }
        for other in self.guests.values():
            other.units = [unit_id for unit_id in other.units if unit_id not in units]
        guest.units, guest.wanted = list(dict.fromkeys(units)), None
        self.guests = {key: g for key, g in self.guests.items() if g.units or g.wanted}
        self.changed()
        if asked:
            play.set_seats(GM, asked)

    def clear(self) -> None:
        self.guests, self.order = {}, None
        self.changed()

    # An Infinity order

    def open_order(self, step: str, unit_id: str, entered: dict[str, Any]) -> None:
        same = self.order if self.order and self.order.entered is entered else None
        self.order = OpenOrder(step, unit_id, entered, same.declared if same else [])
        self.changed()

    def close_order(self) -> None:
        if self.order:
            self.order = None
            self.changed()

    def yet_to_declare(self) -> list[str]:
        """The seated troopers whose AROs the open order is waiting for."""
        order, seen = self.order, self.play.seen
        if order is None or order.form != "aro" or order.unit not in seen.units:
            return []
        enemies = (u for u in seen.present if u.active and u.team != seen.units[order.unit].team)
        return [u.id for u in enemies if self.holder(u.id) and u.id not in order.declared]
