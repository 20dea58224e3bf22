"""A program in a pseudo-terminal, timed from outside as a user would see it. Unix only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
from collections.abc import Mapping, Sequence
from pathlib import Path
from time import perf_counter

KEYS = {"enter": "\r", "up": "\x1b[A", "down": "\x1b[B", "tab": "\t", "backspace": "\x7f"}
KEYS["escape"] = "\x1b"
_ASKS_ABOUT_FRAMES, _MARKS_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
_FRAME_END = b"\x1b[?2026l"
_SILENCE, _PATIENCE = 0.045, 30.0
"""In seconds. Output after `_SILENCE`, such as the odds, is not counted as a key's drawing."""


class Terminal:
    def __init__(
        self, command: Sequence[str], settings: Mapping[str, str], size: tuple[int, int] = (150, 40)
    ) -> None:
        self._near, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        kept = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        environment = {**kept, "TERM": "xterm-256color", "COLORTERM": "truecolor", **settings}
        self._started = perf_counter()
        self._process = subprocess.Popen(
            command, stdin=far, stdout=far, stderr=far, env=environment, start_new_session=True
        )
        os.close(far)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._near)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._near], [], [], seconds)[0]:
            return b""
        output = os.read(self._near, 1 << 20)
        if _ASKS_ABOUT_FRAMES in output:
            os.write(self._near, _MARKS_FRAMES)
        return output

    def wait_for(self, words: str, since: float | None = None) -> float:
        """Milliseconds until this pattern is drawn, by default from the program's start."""
        seen = b""
        while not re.search(words.encode(), seen):
            if not (output := self._read(_PATIENCE)):
                raise TimeoutError(f"The screen never showed {words!r}.")
            seen += output
        return 1000 * (perf_counter() - (since or self._started))

    def rest(self, seconds: float) -> None:
        while self._read(seconds):
            pass

    def send(self, key: str) -> float:
        os.write(self._near, KEYS.get(key, key).encode())
        return perf_counter()

    def press(self, key: str) -> float | None:
        """Milliseconds to the end of the last frame that it causes; None if it causes none."""
        pressed, drawn = self.send(key), None
        while output := self._read(_SILENCE if drawn else 1.0):
            drawn = perf_counter() if _FRAME_END in output else drawn
        return drawn and 1000 * (drawn - pressed)

    @property
    def peak_megabytes(self) -> float:
        """The program's peak resident memory. Linux only."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
