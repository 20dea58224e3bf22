"""A table on loopback, and phones that use its pages through aiohttp's client."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from functools import lru_cache

import aiohttp
from bs4 import BeautifulSoup

from app.phones.link import LOOPBACK, Link
from app.phones.server import TableServer
from sheets.play.phones.table import Table

PATIENCE = 10


async def until(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.005)


@lru_cache(maxsize=4)
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


class Client:
    """One browser. `html` is the last view that it was given, and all that it knows."""

    def __init__(self, session, url):
        self.session, self.url = session, url
        self.html, self.notice, self.pushes = "", "", []
        self.origin = url[: url.index("/", len("http://"))]
        self._listening = None

    @property
    def page(self):
        return _parsed(self.html)

    def text(self, selector="main"):
        return " ".join(" ".join(part.get_text(" ") for part in self.page.select(selector)).split())

    @property
    def commands(self):
        """Of the buttons that can be pressed, and of the map."""
        page = self.page
        buttons = [b["value"] for b in page.select("main button[name=do]:not([disabled])")]
        return [*buttons, *(shape["data-do"] for shape in page.select("[data-do]"))]

    @property
    def token(self):
        found = self.page.select_one("[name=token]")
        return found["value"] if found else ""

    async def load(self):
        async with self.session.get(self.url) as response:
            assert response.status == 200
            self.html = await response.text()
        return self

    async def post(self, command, **values):
        """Gives the status. The values are posted under their own names."""
        headers = {"Origin": self.origin, "Accept": "application/json"}
        data = {"token": self.token, "do": command, **values}
        async with self.session.post(self.url, data=data, headers=headers) as response:
            answer = await response.json()
        self.html, self.notice = answer["view"], answer["notice"]
        return response.status

    async def tap(self, *commands, **fields):
        """Each must be on the page as it now is, and must work. `fields` go with the last."""
        for number, command in enumerate(commands, 1):
            await self.load()
            assert command == "edit" or command in self.commands, self.text("#go")
            values = {f"field:{k}": v for k, v in fields.items() if number == len(commands)}
            assert await self.post(command, **values) == 200, self.notice

    async def roll(self, *faces):
        await self.load()
        dice = {f"die{number}": str(face) for number, face in enumerate(faces)}
        assert await self.post("answer:dice", **dice) == 200, self.notice

    async def listen(self):
        """Open the stream. Each view that it sends is added to `pushes`."""

        async def follow():
            async with self.session.get(f"{self.url}events") as response:
                rest = b""
                async for chunk in response.content.iter_any():
                    *events, rest = (rest + chunk).split(b"\n\n")
                    self.pushes += [json.loads(e[6:]) for e in events if e.startswith(b"data: ")]

        before, self._listening = len(self.pushes), asyncio.create_task(follow())
        await until(lambda: len(self.pushes) > before)

    async def hang_up(self):
        if self._listening:
            self._listening.cancel()
            await asyncio.gather(self._listening, return_exceptions=True)


@asynccontextmanager
async def browsing(url, language="en"):
    assert url.startswith(f"http://{LOOPBACK}:")
    jar, headers = aiohttp.CookieJar(unsafe=True), {"Accept-Language": language}
    async with aiohttp.ClientSession(cookie_jar=jar, headers=headers) as session:
        client = Client(session, url)
        try:
            yield await client.load()
        finally:
            await client.hang_up()


class OpenTable:
    def __init__(self, server, stack):
        self.server, self.seats, self._stack = server, server.table, stack

    @property
    def play(self):
        return self.seats.seating.play

    async def phone(self, *units, language="en"):
        """A new browser. It asks for the units with these names, and the GM accepts."""
        client = await self._stack.enter_async_context(browsing(self.server.link.url, language))
        for unit in units:
            await client.tap(f"ask:{unit}")
            for secret in [key for key, guest in self.seats.guests.items() if guest.wanted]:
                self.seats.accept(secret)
        return await client.load()


def table_of(play, *, has_gm=True):
    """`play` is a battle's controller, or between battles the library."""
    table = Table(getattr(play, "library", play), has_gm=has_gm)
    if play is not table.library:
        table.follow(play)
    return table


@asynccontextmanager
async def open_table(play, *, has_gm=True, link=None, names=()):
    server = TableServer(table_of(play, has_gm=has_gm), link or Link(LOOPBACK, 0))
    await server.start(*names)
    try:
        async with AsyncExitStack() as stack:
            yield OpenTable(server, stack)
    finally:
        await server.stop()
        server.table.close()
