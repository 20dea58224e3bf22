"""Queues keys and clicks, so that each reaches the field that the earlier ones opened."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.message_pump import MessagePump

_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 12
_PATIENCE = 2.0
"""Seconds after which a busy widget no longer holds the keys back."""


class TypeAhead:
    """Without this, Textual sends a whole burst of keys to the widget focused at its start."""

    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._clicked: Offset | None = None
        self._feeder: asyncio.Task[None] | None = None
        self._released = asyncio.Event()
        self._released.set()

    @property
    def is_idle(self) -> bool:
        return self._feeder is None or self._feeder.done()

    def add(self, event: events.Event) -> None:
        self._waiting.append(event)
        if self.is_idle:
            self._feeder = asyncio.create_task(self._feed())

    def hold(self) -> None:
        """Keep every key until `release`."""
        self._released.clear()

    def release(self) -> None:
        self._released.set()

    def stop(self) -> None:
        self._waiting.clear()
        if self._feeder:
            self._feeder.cancel()

    async def handled(self) -> None:
        """Wait until every key so far has had its effect."""
        await _caught_up(self._app)
        if self._feeder:
            await asyncio.wait([self._feeder])

    async def _feed(self) -> None:
        await self._released.wait()
        await self._settle()
        while self._waiting:
            event = self._waiting.popleft()
            self._clicked = event.screen_offset if isinstance(event, events.MouseEvent) else None
            self._app.call_later(self._deliver, event)
            await self._settle()

    def _route(self) -> list[MessagePump]:
        """The widgets, screens and app that handle a key and its messages, in that order."""
        screens = self._app.screen_stack
        focused = screens[-1].focused if screens else None
        if screens and self._clicked is not None:
            with suppress(NoWidget):
                focused, _ = screens[-1].get_widget_at(*self._clicked)
        return list(
            dict.fromkeys(
                [*(focused.ancestors_with_self[:-1] if focused else ()), *screens[::-1], self._app]
            )
        )

    async def _settle(self) -> None:
        await _caught_up(self._app)
        for rounds in range(1, _MOST_ROUNDS + 1):
            route = self._route()
            for node in route:
                await _caught_up(node)
            quiet = route == self._route() and not any(node.message_queue_size for node in route)
            if quiet and rounds >= _FEWEST_ROUNDS:
                return


async def _caught_up(node: MessagePump) -> None:
    """Wait until the message pump has handled its current messages, or has closed."""
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node.call_later(lambda: reached.set_result(None)):
        ends = [reached] if node._task is None else [reached, node._task]
        await asyncio.wait(ends, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
