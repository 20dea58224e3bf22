"""Turning whatever goes wrong in a command into one message and an exit status."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import typer

from app.cli import signals
from sheets.problems import UserError, os_cause
from sheets.text import clean_prose
from sheets.wording import say

_OF_WRITING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def prepare_streams() -> None:
    # Python gives None for a closed stream. Output then fails as it should, and messages vanish.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    # Sheets are Japanese as often as not, whatever the console's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def discard(stream: TextIO) -> None:
    """Send the rest of a stream's output nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _flush(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        discard(stream)  # Or Python would try again as it exits, and print that failure too.
        raise


def complain(error: object) -> None:
    try:
        typer.echo(clean_prose(str(error)), err=True)
    except OSError:
        discard(sys.stderr)  # There is nowhere left to say that this failed.


def write_ignoring_errors(text: str) -> None:
    """Write to stdout, ignoring failure, so that work continues after a pipe has closed."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError:
        discard(sys.stdout)


def _message(error: OSError) -> str:
    cause = os_cause(error)
    if error.filename:
        return say("error.in_file", file=error.filename, cause=cause)
    # Errors from saving carry a file name, so a write error without one is from stdout.
    return say("error.no_output" if error.errno in _OF_WRITING else "error.system", cause=cause)


@contextmanager
def reporting() -> Iterator[None]:
    """Report a failure that the user can put right, and exit with status 1."""
    try:
        try:
            yield
        finally:
            _flush(sys.stdout)
    except BrokenPipeError:
        sys.exit(1)  # The reader, such as `head`, closed the pipe.
    except (UserError, OSError) as error:
        complain(_message(error) if isinstance(error, OSError) else error)
        sys.exit(1)


@contextmanager
def last_resort() -> Iterator[None]:
    """The outermost handler. It also covers `--help` and unexpected exceptions."""
    try:
        with reporting():
            yield
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        if not signals.received:
            complain(say("error.unexpected", error=f"{type(error).__name__}: {error}"))
        sys.exit(1)
