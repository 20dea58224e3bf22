"""Phones at the real app's table, on loopback. They run here, outside the app's process."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection, HTTPException
from multiprocessing import get_context
from pathlib import Path
from threading import Thread
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from aiohttp import ClientError, ClientSession

from app.phones.guard import COOKIE
from app.phones.link import LOOPBACK, Link, store_link, stored_link
from benchmarks.databases import copy_of, with_a_long_battle
from benchmarks.terminal import Terminal
from sheets.library import Library
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.play.phones.guests import Guest
from sheets.play.phones.table import Table

_SECRETS = [f"{number:032x}" for number in range(8)]
_FLOODING_CONNECTIONS = 50


def with_eight_seats(*, real_dice: bool = False) -> Path:
    """The battle of twelve, with a phone for each of its first eight units."""
    with closing(Library(path := copy_of(with_a_long_battle(2000)))) as library:
        play: Controller[Any] = Controller(library, library.find_battle(None).id)
        (table := Table(library, has_gm=True)).follow(play)
        assert table.seating
        for secret, unit in zip(_SECRETS, play.battle.present, strict=False):
            table.guests[secret] = Guest(unit.name)
            table.give(secret, [table.seating.keys[unit.id]])
            play.set_seats(GM, {unit.id: replace(play.seat(unit.id), typed=real_dice)})
        table.close()
        store_link(library.settings, Link(LOOPBACK, 0))
    return path


class Listener:
    """One phone, with its stream open until the app ends."""

    def __init__(self, link: Link, secret: str, language: str) -> None:
        self.link, self.html, self.arrivals = link, "", list[float]()
        self._headers = {"Cookie": f"{COOKIE}={secret}", "Accept-Language": language}
        Thread(target=self._listen, daemon=True).start()

    def _connection(self) -> "closing[HTTPConnection]":
        return closing(HTTPConnection(LOOPBACK, self.link.port))

    def _listen(self) -> None:
        with self._connection() as connection, suppress(OSError, HTTPException):
            connection.request("GET", f"/{self.link.code}/events", headers=self._headers)
            for line in connection.getresponse():
                if line.startswith(b'data: "'):
                    self.arrivals.append(perf_counter())
                    self.html = json.loads(line.removeprefix(b"data: "))

    def tap(self, command: str) -> None:
        token = re.findall('"token" value="(.*?)"', self.html)[0]
        body = urlencode({"do": command, "token": token})
        headers = self._headers | {
            "Origin": f"http://{LOOPBACK}:{self.link.port}",
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with self._connection() as connection:
            connection.request("POST", f"/{self.link.code}/", body, headers)
            response = connection.getresponse()
            answer = json.load(response)
        assert response.status == 200, answer["notice"]


def eight_phones(app: Terminal, database: Path) -> list[Listener]:
    """The GM opens the table and goes back to the battle. Half the phones are in Japanese."""
    app.send("Q")
    app.wait_for(rf"{LOOPBACK}:[1-9]")
    app.rest(0.5)
    with closing(Library(database)) as library:
        link = stored_link(library.settings, LOOPBACK)
    phones = [Listener(link, key, ("en", "ja")[n % 2]) for n, key in enumerate(_SECRETS)]
    app.rest(1)
    app.send("escape")
    app.rest(1)
    assert all(phone.html for phone in phones), "A phone was given no view."
    return phones


def _flood(url: str, sent: Any) -> None:
    async def ask(session: ClientSession) -> None:
        while True:
            with suppress(ClientError):
                async with session.get(url) as response:
                    await response.read()
                sent.value += 1

    async def ask_at_once() -> None:
        async with ClientSession() as session:
            await asyncio.gather(*(ask(session) for _ in range(_FLOODING_CONNECTIONS)))

    asyncio.run(ask_at_once())


@contextmanager
def flood(link: Link) -> Iterator[Any]:
    """Another process asks for the page as fast as it is answered. `value` counts the answers."""
    context = get_context("spawn")
    sent = context.Value("i", 0)
    process = context.Process(target=_flood, args=(link.url, sent), daemon=True)
    process.start()
    try:
        yield sent
    finally:
        process.kill()
        process.join()
