"""Server-sent events. Each push is one browser's whole view, and is sent only if that changed."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from sheets.play.phones.table import Table

HEARTBEAT_SECONDS = 10.0
MOST_WITHOUT_A_SEAT, MOST_OF_ONE_BROWSER = 32, 3
_SECONDS_FOR_THE_GMS_FRAME = 0.01


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: dict[asyncio.Event, str] = {}
        """The signal that wakes each stream, and its browser's secret."""
        table.subscribe(self._wake)

    def _wake(self, secret: str | None) -> None:
        for stirred, own in self._open.items():
            if secret in (None, own):
                stirred.set()

    def _cut(self, streams: list[asyncio.Event]) -> None:
        for stirred in streams:
            del self._open[stirred]
            stirred.set()

    async def end(self, _: object = None) -> None:
        """Close every stream, or the server would wait for them when it stops."""
        self._cut(list(self._open))

    def _make_room(self, secret: str) -> None:
        """Close this browser's oldest streams, since a sleeping phone leaves dead ones behind."""
        own = [stirred for stirred, other in self._open.items() if secret and other == secret]
        self._cut(own[: 1 - MOST_OF_ONE_BROWSER])
        guests = self._table.guests
        watchers = sum(other not in guests for other in self._open.values())
        if secret not in guests and watchers >= MOST_WITHOUT_A_SEAT:
            raise web.HTTPTooManyRequests

    async def follow(
        self, request: web.Request, secret: str, render: Callable[[], str]
    ) -> web.StreamResponse:
        self._make_room(secret)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        stirred = asyncio.Event()
        self._open[stirred] = secret
        self._table.connect(secret, 1)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                await self._push(response, stirred, render)
        finally:
            self._open.pop(stirred, None)
            self._table.connect(secret, -1)
        return response

    async def _push(
        self, response: web.StreamResponse, stirred: asyncio.Event, render: Callable[[], str]
    ) -> None:
        """Push changed views. Heartbeats keep a fixed schedule, so they leak no hidden change."""
        loop, sent = asyncio.get_running_loop(), None
        beat = loop.time() + HEARTBEAT_SECONDS
        while stirred in self._open:
            stirred.clear()
            if (view := render()) != sent:
                await response.write(
                    f"data: {json.dumps(sent := view, ensure_ascii=False)}\n\n".encode()
                )
            try:
                async with asyncio.timeout_at(beat):
                    await stirred.wait()
                await asyncio.sleep(_SECONDS_FOR_THE_GMS_FRAME)
            except TimeoutError:
                beat = loop.time() + HEARTBEAT_SECONDS
                await response.write(b"event: beat\ndata: 1\n\n")
