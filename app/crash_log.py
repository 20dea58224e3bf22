"""The record of errors that nothing foresaw."""

import time
import traceback
from contextlib import suppress
from pathlib import Path

_RECENT_SECONDS = 3


class CrashLog:
    def __init__(self, database: Path) -> None:
        self.path = database.with_name("crash.log")
        self._times: list[float] = []

    def add(self, error: BaseException) -> None:
        self._times.append(time.monotonic())
        report = "".join(traceback.format_exception(error))
        # A full disk may be the very cause, and must not end the app after all.
        with suppress(OSError), self.path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{report}\n")

    def forget_recent(self) -> None:
        self._times.clear()

    @property
    def in_a_row(self) -> int:
        """How many have come by themselves, one on the heels of another."""
        return sum(time.monotonic() - moment < _RECENT_SECONDS for moment in self._times)
