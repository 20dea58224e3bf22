"""Running a Textual app for as long as it has a terminal."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from app.cli import signals
from app.cli.failures import discard
from sheets.problems import UserError

if TYPE_CHECKING:
    from textual.app import App


def require_terminal() -> None:
    # Textual reads standard input, without pause once it has ended, and draws on standard error.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not attached and "TEXTUAL_DRIVER" not in os.environ:
        raise UserError("no_terminal")


def run_until_stopped(app: "App[None]") -> None:
    import asyncio

    screen = sys.stderr

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def leave() -> None:
            if signals.HANG_UP in signals.received:
                # A failed write would end Textual's writing thread, and the app would wait for it.
                discard(screen)
            # Between two messages, so that no change is left half made.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(app.exit)

        with signals.stopping_by(leave):
            await app.run_async()

    asyncio.run(run())
