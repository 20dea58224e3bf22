"""One browser at the table: what its page has at any time, and the taps that go with that."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any

from sheets.exports.pages import Options, Page
from sheets.play.access import CommandRefusedError
from sheets.play.phones.guests import Guest
from sheets.play.phones.panel import Awaited, Button, FormView, PhonePanel, PhoneView, SeatView
from sheets.play.phones.table import Table
from sheets.text import clean_line
from sheets.wording import language, say

Posted = Mapping[str, str]
Commands = dict[str, Callable[[], object]]
FIELD = "field:"
"""Begins the name of each posted value that belongs to the open form."""
_REPEATABLE = ("open", "cancel", "edit", "hex", "face", "on", "turn_to", "back")
_LONGEST_NUMBER, _LONGEST_TEXT = 12, 400


def _tag(secret: str) -> str:
    """Names a guest in another's command, without giving the secret away."""
    return blake2b(secret.encode(), digest_size=6).hexdigest()


class Phone:
    def __init__(self, table: Table, secret: str) -> None:
        self.table, self.secret = table, secret
        self.guest = table.guests.get(secret, Guest())

    # What a battle, or the time between two, adds

    def page(self) -> PhoneView:
        raise NotImplementedError

    def sheet(self, name: str) -> tuple[Page, Options]:
        """One of this guest's sheets as it stands, to export."""
        raise NotImplementedError

    @property
    def is_seated(self) -> bool:
        raise NotImplementedError

    def situation(self) -> object:
        """All that a tap relies on. Nothing that is hidden from the guest may change it."""
        raise NotImplementedError

    def commands(self, about: str, posted: Posted) -> Commands:
        raise NotImplementedError

    def ways_past(self, secret: str, tag: str) -> list[Button]:
        raise NotImplementedError

    def seconds_left(self) -> float:
        """Of the offer that the page counts down."""
        return 0

    # The page

    def _token(self) -> str:
        """It tells a stale tap from a fresh one."""
        asking = repr((self.guest.taps, self.situation())).encode()
        return blake2b(asking, key=self.secret.encode(), digest_size=12).hexdigest()

    def _seats(self) -> list[SeatView]:
        table, found = self.table, []
        for seat in table.open_seats():
            if (holder := table.holder(seat.key)) != self.secret:
                free = not holder or table.has_gm or table.is_away(holder)
                name, asked = table.guests[holder].name if holder else "", self.guest.wanted
                found.append(
                    SeatView(seat.name, seat.note, name, free, asked == seat.key, seat.is_out)
                )
        return found

    def _awaited(self) -> list[Awaited]:
        table, found = self.table, []
        awaited = table.awaited()
        for secret, may_pass in () if self.secret in awaited else awaited.items():
            guest, key = table.guests[secret], "here" if table.streams[secret] else "asleep"
            ways = self.ways_past(secret, _tag(secret)) if may_pass and self.is_seated else ()
            found.append(Awaited(say(f"phone.awaited_{key}", name=guest.name), ways))
        return found

    def view(self, title: str, panel: Callable[[], PhonePanel], names: dict[str, str]) -> PhoneView:
        message = self.table.notices.get(self.secret, {}).get(language(), "")
        back = Button(say("phone.back"), "back", likely=True)
        shown = PhonePanel(say("phone.covered"), True, [back]) if self.guest.is_covered else panel()
        token, has_gm = self._token() if self.is_seated else "", self.table.has_gm
        return PhoneView(
            title, has_gm, token, message, self._seats(), self._awaited(), shown, names
        )

    # Taps

    def tap(self, posted: Posted) -> None:
        """Run the command in `do`. There must be no await between checking and applying it."""
        table, (verb, _, about) = self.table, posted.get("do", "").partition(":")
        if verb == "ask":
            table.ask_for(self.secret, about, posted.get("name", ""))
        elif verb == "read":
            if table.notices.pop(self.secret, None):
                table.changed()
        else:
            self._seated_tap(verb, about, posted)

    def _seated_tap(self, verb: str, about: str, posted: Posted) -> None:
        if not self.is_seated:
            raise CommandRefusedError("no_seat")
        if verb not in _REPEATABLE and posted.get("token") != self._token():
            raise CommandRefusedError("question_closed")
        commands = self.commands(about, posted)
        commands |= {"back": self.table.changed, "go_without": lambda: self._go_without(about)}
        if verb not in commands:
            raise CommandRefusedError("not_an_option", value=clean_line(verb)[:_LONGEST_NUMBER])
        try:
            self.table.wake(self.secret)
            commands[verb]()
            self.guest.taps += verb not in _REPEATABLE
        finally:
            self.table.announce(self.secret)

    def awaited_guest(self, tag: str) -> str:
        awaited = self.table.awaited().items()
        if found := next((secret for secret, may in awaited if may and _tag(secret) == tag), None):
            return found
        raise CommandRefusedError("question_closed")

    def _go_without(self, tag: str) -> None:
        guest = self.table.guests[self.awaited_guest(tag)]
        guest.is_covered, guest.draft = True, None
        self.table.announce()

    def leave(self, key: str) -> None:
        self.table.give(self.secret, [own for own in self.guest.seats if own != key])


def posted_changes(form: FormView, posted: Posted) -> dict[str, Any]:
    """The posted values that differ from the form's. An option is known by its label."""
    changes: dict[str, Any] = {}
    for name, field in form.fields.items():
        if (text := posted.get(FIELD + name, field.shown)) == field.shown:
            continue
        if field.kind != "pick":
            most = _LONGEST_NUMBER if field.kind == "number" else _LONGEST_TEXT
            changes[field.key] = clean_line(text)[:most]
        elif item := next((item for item in field.items if item.label == text), None):
            changes[field.key] = item.value
        else:
            raise CommandRefusedError("question_closed")
    return changes
