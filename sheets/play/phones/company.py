"""The people at the table, and which of them are here. Each is known by their cookie's secret."""

from collections import Counter
from collections.abc import Callable
from time import monotonic
from typing import Any

from sheets.play.listeners import Listeners
from sheets.play.phones.guests import guest_from
from sheets.wording import LANGUAGES, speaking

MOST_GUESTS = 40
SECONDS_UNTIL_AWAY = 30
"""With no GM, anyone may take the seat of a phone that has been silent for this long."""


class Company:
    def __init__(self, stored: dict[str, Any], *, has_gm: bool) -> None:
        self.has_gm = has_gm
        self.guests = {key: guest_from(data) for key, data in stored.get("guests", {}).items()}
        self.notices: dict[str, dict[str, str]] = stored.get("notices", {})
        """By secret, what a phone has still to be told, in each language."""
        self.streams = Counter[str]()
        self._opened, self._heard = monotonic(), dict[str, float]()
        self._idle_since: dict[str, float] = {}
        self._listeners = Listeners[str | None]()
        self.subscribe = self._listeners.add
        """A listener gets a guest's secret if the change concerns only that guest, else None."""

    def changed(self) -> None:
        """Store a change to the guests, and announce it."""
        raise NotImplementedError

    def announce(self, secret: str | None = None) -> None:
        self._listeners.tell(secret)

    def notify(self, secret: str, words: Callable[[], str]) -> None:
        others = [pair for pair in self.notices.items() if pair[0] != secret][1 - MOST_GUESTS :]
        self.notices = dict(others) | {secret: {}}
        for code in LANGUAGES:
            with speaking(code):
                self.notices[secret][code] = words()

    def holder(self, key: str | None) -> str | None:
        return next((secret for secret, guest in self.guests.items() if key in guest.seats), None)

    def connect(self, secret: str, count: int) -> None:
        """Count one of this browser's event streams as opened (1) or closed (-1)."""
        self.streams += Counter({secret: count})
        self.hear_from(secret)
        if count > 0:
            self.wake(secret)
        self.announce(secret)

    def hear_from(self, secret: str) -> None:
        if secret in self.guests:
            self._heard[secret] = monotonic()

    def wake(self, secret: str) -> None:
        """The guest has done something, and so is playing."""
        self._idle_since.pop(secret, None)
        if (guest := self.guests.get(secret)) and guest.is_covered:
            guest.is_covered = False
            self.announce()

    def is_away(self, secret: str) -> bool:
        silence = monotonic() - self._heard.get(secret, self._opened)
        return not self.streams[secret] and silence > SECONDS_UNTIL_AWAY
