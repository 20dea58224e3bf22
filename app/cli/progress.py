"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from sheets.files.progress import watching
from sheets.wording import say

if TYPE_CHECKING:
    from rich.progress import Progress


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show a progress bar from the first progress report on, and only in a terminal."""
    with ExitStack() as shown:

        @cache
        def bar() -> "Progress":
            from rich.console import Console
            from rich.progress import Progress

            progress = Progress(console=Console(stderr=True), transient=True)
            progress.add_task("")
            return shown.enter_context(progress)

        def tell(stage: str, done: int, total: int) -> None:
            if sys.stderr.isatty():
                words = say(f"progress.{stage}")
                bar().update(bar().task_ids[0], description=words, completed=done, total=total)

        with watching(tell):
            yield
