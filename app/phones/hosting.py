"""The campaign's table, as the GM's app holds it open."""

import asyncio
from dataclasses import replace
from typing import Any

from app.phones.link import Link, new_code, store_link, stored_link
from app.phones.server import TableServer
from sheets.library import Library
from sheets.play.phones.table import Table
from sheets.problems import UserError
from sheets.wording import say


class Hosting:
    def __init__(self, library: Library) -> None:
        self.table = Table(library, has_gm=True)
        self.server = TableServer(self.table, stored_link(library.settings))
        self.trouble: UserError | None = None
        self._busy, self._closed = asyncio.Lock(), False

    @property
    def link(self) -> Link:
        return self.server.link

    def revoke_link(self) -> None:
        """It is stored at once, or the old code would be back if the server then cannot start."""
        store_link(self.table.library.settings, link := replace(self.link, code=new_code()))
        self.server.link = link
        self.table.clear()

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
        self.table.announce()

    async def close(self) -> None:
        self._closed = True
        async with self._busy:
            await self.server.stop()
        self.table.close()

    def calls(self) -> list[str]:
        """Notices for the GM's other screens: server errors, and requests for a seat."""
        lines = [str(self.trouble)] if self.trouble else []
        lines += [
            say("phones.asks_for", name=guest.name, unit=self.table.names_of([guest.wanted]))
            for guest in self.table.guests.values()
            if guest.wanted
        ]
        return lines
