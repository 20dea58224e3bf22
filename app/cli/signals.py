"""Ctrl+C, `kill` and a closed terminal all unwind the program, so that the database is closed."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

HANG_UP: int | None = getattr(signal, "SIGHUP", None)  # Windows has none.
_STOPS = [number for number in (signal.SIGINT, signal.SIGTERM, HANG_UP) if number]
_SECONDS_TO_CLEAN_UP = 10

received: list[int] = []


def _interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def stopping_by(stop: Callable[[], object]) -> Iterator[None]:
    """Answer each of these signals by calling `stop`."""
    deaf_until = 0.0

    def handle(number: int, _: object) -> None:
        nonlocal deaf_until
        received.append(number)
        # Ignore repeats during clean-up: a double Ctrl+C, or SIGHUP from both terminal and shell.
        if time.monotonic() < deaf_until:
            return
        deaf_until = time.monotonic() + _SECONDS_TO_CLEAN_UP
        # Finalisers and threads that are cut short would each print a traceback.
        sys.unraisablehook = lambda _: None
        threading.excepthook = lambda _: None
        stop()

    # What `nohup` has switched off stays off.
    heeded = [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, handle) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def stopping_quietly() -> Iterator[None]:
    """For the whole process: after a signal, exit with the status that shells expect."""
    # Outside the block there is nothing to close, so Ctrl+C may simply end the process.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        with stopping_by(_interrupt):
            yield
    finally:
        # Whatever was raised: libraries wrap an interrupt in errors of their own.
        if received:
            sys.exit(128 + received[0])
