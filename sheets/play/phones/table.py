"""A campaign's table: who holds which seat from a phone, from one battle to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from sheets.campaign.encounter import unplayed
from sheets.campaign.party import fitness
from sheets.campaign.ready import has_a_stand_in_player
from sheets.games import sheets_brought
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.play.access import CommandRefusedError, player
from sheets.play.controller import Controller
from sheets.play.phones.company import MOST_GUESTS, Company
from sheets.play.phones.guests import Guest
from sheets.play.phones.seating import Seating
from sheets.play.phones.seats import Character, characters
from sheets.problems import UserError
from sheets.store.documents import Document
from sheets.store.settings import PHONE_GUESTS
from sheets.text import clean_line
from sheets.wording import listing, say

LONGEST_NAME = 24
SECONDS_OF_PATIENCE = 20
"""With no GM, the others may go on without a connected phone that has been idle for this long."""


@dataclass(frozen=True)
class OpenSeat:
    key: str
    name: str
    note: str
    player: str
    is_out: bool


class Table(Company):
    def __init__(self, library: Library, *, has_gm: bool) -> None:
        super().__init__(library.settings.get(PHONE_GUESTS, {}), has_gm=has_gm)
        self.library = library
        self.seating: Seating | None = None
        """Of the latest battle, which may have ended."""
        self.undoing: dict[str, list[tuple[str, Callable[[], object]]]] = {}
        """By secret, each change made since the last battle, and what takes it back."""
        self._last_seen: object = None
        self._written: object = None

    @property
    def fight(self) -> Seating | None:
        """The battle that is going on, if one is."""
        header = self.seating and self.seating.play.header
        return self.seating if header and not (header.ended or header.binned) else None

    def follow(self, play: Controller[Any]) -> None:
        """The phones turn to this battle, unless it has ended and another is going on."""
        same = self.seating and self.seating.play.header.id == play.header.id
        if (same and self.seating and self.seating.play is play) or (
            self.fight and play.header.ended and not same
        ):
            return
        if self.seating:
            self.seating.close()
            for guest in () if same else self.guests.values():
                guest.draft = None
        self.seating, self.undoing = Seating(self, play), {}
        self.changed()

    def close(self) -> None:
        if self.seating:
            self.seating.close()
        if self.guests:
            self._save()

    def _save(self) -> None:
        guests = {secret: guest.stored() for secret, guest in self.guests.items()}
        stored = {"guests": guests, "notices": self.notices} if guests or self.notices else None
        with self.library.database.writing():
            self.library.settings.set(PHONE_GUESTS, stored)
            if self.fight and guests:
                self.fight.save()

    def changed(self) -> None:
        self.guests = {key: g for key, g in self.guests.items() if g.seats or g.wanted}
        if self.seating:
            self.seating.assign_units()
        try:
            if self.fight:
                self.fight.hand_over_units()
            self._save()
        finally:
            self.announce()

    def tick(self) -> None:
        """Announce what has changed with time alone, or in the database."""
        written, earlier = self.library.database.last_written(), self._written
        self._written = written
        if self.seating and written != earlier:
            self._catch_up(self.seating)
        now = (
            self.fight.still_to_react() if self.fight else written,
            self.awaited(),
            [secret for secret in self.guests if self.is_away(secret)],
        )
        if now != self._last_seen:
            self._last_seen = now
            self.announce()

    def _catch_up(self, seating: Seating) -> None:
        try:
            header = self.library.battles.header(seating.play.header.id)
        except UserError:  # It has been deleted.
            seating.close()
            self.seating = None
            return
        if header != seating.play.header:
            seating.play.refresh()
        if self.fight:
            seating.hand_over_units()

    def _tell_of_seats(self, secret: str, news: str, keys: list[str], name: str = "") -> None:
        self.notify(secret, lambda: say(f"phone.seat_{news}", seat=self.names_of(keys), name=name))

    # Who is awaited

    def next_encounter(self) -> Document | None:
        """With a GM, what comes next is the GM's secret."""
        return None if self.has_gm else next(iter(unplayed(self.library)), None)

    def not_ready(self, encounter: Document) -> list[str]:
        guests = self.guests.items()
        return [key for key, g in guests if not (g.ready_for == encounter.id or g.is_covered)]

    def awaited(self) -> dict[str, bool]:
        """With no GM: who holds the table up, and whether the others may go on without them."""
        secrets: list[str] = []
        if fight := self.fight:
            if not (self.has_gm or fight.still_to_react()):
                secrets = list(filter(None, map(fight.player, fight.awaited_units())))
        elif any(g.ready_for for g in self.guests.values()) and (due := self.next_encounter()):
            is_anyone_ready = any(guest.ready_for == due.id for guest in self.guests.values())
            secrets = self.not_ready(due) if is_anyone_ready else []
        now = monotonic()
        self._idle_since = {secret: self._idle_since.get(secret, now) for secret in secrets}
        return {
            secret: not self.streams[secret] or now - since >= SECONDS_OF_PATIENCE
            for secret, since in self._idle_since.items()
        }

    # The seats

    def characters(self) -> dict[str, Character]:
        return characters(self.library, (key for g in self.guests.values() for key in g.seats))

    def open_seats(self) -> list[OpenSeat]:
        if fight := self.fight:
            return [_seat_in(unit, fight.keys[unit.id]) for unit in fight.open_units()]
        return [_seat_of(own, key) for key, own in self.characters().items()]

    def names_of(self, keys: list[str]) -> str:
        """As the players know them. A seat in another battle has no name here."""
        names = {} if self.fight else {key: own.name for key, own in self.characters().items()}
        if seating := self.seating:
            own = [unit for unit, key in seating.keys.items() if key in keys]
            units = seating.play.seen_by(player(*own)).units
            names = {seating.keys[key]: units[key].name for key in own if key in units} | names
        return listing(names[key] for key in keys if key in names)

    def ask_for(self, secret: str, seat_name: str, name: str) -> None:
        if (seat := next((s for s in self.open_seats() if s.name == seat_name), None)) is None:
            raise CommandRefusedError("no_such_seat")
        if (holder := self.holder(seat.key)) == secret:
            return
        if holder and not (self.has_gm or self.is_away(holder)):
            raise CommandRefusedError("seat_taken", name=self.guests[holder].name)
        if secret not in self.guests and len(self.guests) >= MOST_GUESTS:
            self._make_room()
        guest = self.guests.setdefault(secret, Guest())
        guest.name = (clean_line(name) or guest.name or seat.player)[:LONGEST_NAME]
        guest.wanted = seat.key
        self.notices.pop(secret, None)
        self.hear_from(secret)
        if self.has_gm:
            self.changed()
        else:
            self.accept(secret)

    def _make_room(self) -> None:
        here = {seat.key for seat in self.open_seats()}
        stale = (key for key, g in self.guests.items() if not (g.wanted or here & {*g.seats}))
        if (secret := next(filter(self.is_away, stale), None)) is None:
            raise CommandRefusedError("table_full")
        del self.guests[secret]

    def accept(self, secret: str) -> None:
        guest = self.guests[secret]
        self.give(secret, [*guest.seats, *filter(None, [guest.wanted])])

    def refuse(self, secret: str) -> None:
        guest = self.guests[secret]
        self._tell_of_seats(secret, "refused", [*filter(None, [guest.wanted])])
        self.give(secret, guest.seats)

    def move(self, secret: str, keys: list[str]) -> None:
        """The GM gives the guest other seats, or none."""
        self._tell_of_seats(secret, "moved" if keys else "ended", keys)
        self.give(secret, keys)

    def give(self, secret: str, keys: list[str]) -> None:
        """Give the guest exactly these seats, taking them from others. With none, it leaves."""
        guest = self.guests[secret]
        for own, other in self.guests.items():
            if own != secret and (lost := [key for key in other.seats if key in keys]):
                self._tell_of_seats(own, "taken_over", lost, guest.name)
                other.seats, other.draft = [key for key in other.seats if key not in keys], None
        guest.draft = guest.draft if {*guest.seats} <= {*keys} else None
        guest.seats, guest.wanted = list(dict.fromkeys(keys)), None
        self.changed()

    def settle_requests(self) -> None:
        """With no GM to answer them: a free seat is given, and a taken one refused."""
        for secret, guest in list(self.guests.items()):
            if guest.wanted:
                is_free = guest.wanted in {seat.key for seat in self.open_seats()}
                (self.accept if is_free and not self.holder(guest.wanted) else self.refuse)(secret)

    def clear(self) -> None:
        self.guests, self.notices = {}, {}
        if self.seating:
            self.seating.order = None
        self.changed()


def _usual_name(person: Sheet) -> str:
    player = "" if has_a_stand_in_player(person) else getattr(person, "player", "")
    return player or person.name


def _seat_in(unit: Any, key: str) -> OpenSeat:
    *zoid, person = sheets_brought(unit)
    return OpenSeat(key, unit.name, person.name * len(zoid), _usual_name(person), not unit.active)


def _seat_of(own: Character, key: str) -> OpenSeat:
    states = (
        say("phone.state", name=s.name, state=say(f"fitness.{fitness(s)}")) for s in own.zoids
    )
    return OpenSeat(key, own.name, listing(states), _usual_name(own.person), is_out=False)
