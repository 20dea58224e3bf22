"""Running a Textual app, or other work on an event loop, until a signal stops it."""

import os
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from app.cli import signals
from app.cli.failures import discard

if TYPE_CHECKING:
    from textual.app import App


def has_terminal() -> bool:
    # Textual draws on stderr and reads stdin, in a busy loop if stdin has ended.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return attached or "TEXTUAL_DRIVER" in os.environ


def run_until_stopped(app: "App[None]") -> None:
    import asyncio

    screen = sys.stderr

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def leave() -> None:
            if signals.HANG_UP in signals.received:
                # A failed write would end Textual's writing thread, and the app would wait for it.
                discard(screen)
            # Exit between two messages, so that no change is left half made.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(app.exit)

        with signals.stopping_by(leave):
            await app.run_async()

    asyncio.run(run())


def work_until_stopped(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    import asyncio

    async def run() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work())
        # Cancelled where it awaits, so that no change is left half made.
        stop = partial(loop.call_soon_threadsafe, task.cancel)
        with signals.stopping_by(stop), suppress(asyncio.CancelledError):
            await task

    asyncio.run(run())
