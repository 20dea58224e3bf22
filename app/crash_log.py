"""Writes the tracebacks of unhandled errors to `crash.log`, beside the database."""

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
        # The error may be a full disk, so a failure to log it must not end the app.
        with suppress(OSError), self.path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{report}\n")

    def forget_recent(self) -> None:
        self._times.clear()

    @property
    def in_a_row(self) -> int:
        """The number of errors in the last few seconds, since the last key."""
        return sum(time.monotonic() - moment < _RECENT_SECONDS for moment in self._times)
