"""The phone server that the GM's app runs for one battle."""

import asyncio
from dataclasses import replace
from typing import Any

from app.phones.link import Link, stored_link
from app.phones.server import TableServer
from sheets.play.controller import Controller
from sheets.play.phones.seating import Seating
from sheets.problems import UserError
from sheets.wording import listing, say


class Hosting:
    def __init__(self, play: Controller[Any]) -> None:
        self.seating = Seating(play, has_gm=True)
        self.server = TableServer(self.seating, stored_link(play.library.settings))
        self.trouble: UserError | None = None
        self._busy, self._closed = asyncio.Lock(), False

    @property
    def link(self) -> Link:
        return self.server.link

    async def listen(self, **changes: Any) -> None:
        """Start the server, or restart it with these changes to its link."""
        async with self._busy:
            await self.server.stop()
            self.server.link, self.trouble = replace(self.link, **changes), None
            try:
                if not self._closed:
                    await self.server.start()
            except UserError as error:
                self.trouble = error
        self.seating.announce()

    async def close(self) -> None:
        self._closed = True
        async with self._busy:
            await self.server.stop()
        self.seating.close()

    def unit_names(self, unit_ids: list[str]) -> str:
        units = self.seating.play.battle.units
        return listing(units[unit_id].name for unit_id in unit_ids if unit_id in units)

    def calls(self) -> list[str]:
        """Notices for the GM's battle screen: server errors, and requests for a seat."""
        lines = [str(self.trouble)] if self.trouble else []
        lines += [
            say("phones.asks_for", name=guest.name, unit=self.unit_names([guest.wanted]))
            for guest in self.seating.guests.values()
            if guest.wanted
        ]
        return lines
