"""Long work on a file, done in a thread behind a progress bar."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from app.ui.drawing import gauge
from app.ui.screen import BaseScreen
from app.ui.theme import Palette
from app.ui.widgets.canvas import Canvas
from app.ui.widgets.dialogs import Dialog
from sheets.files.progress import watching
from sheets.problems import UserError
from sheets.wording import say

T = TypeVar("T")
LARGE_BYTES = 20_000
"""A smaller file is done before a bar could be seen."""
_SECONDS_BETWEEN_PAINTS = 0.1


class _Progress(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "stop")]
    KEYS = "progress.keys"

    def __init__(self, path: Path, palette: Palette) -> None:
        super().__init__()
        self._path, self._palette, self._stopped = path, palette, False
        self._news = "reading", 0, 0

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._path.name), classes="heading")
            yield Canvas(self._paint, id="progress")

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_PAINTS, self.query_one(Canvas).repaint)

    def _paint(self, width: int, height: int) -> list[Text]:
        (stage, done, total), palette = self._news, self._palette
        count = f"{done}/{total}" if total else ""
        bar = gauge(count, done, total or 1, width, palette.cursor, palette.plate)
        return [Text(say(f"progress.{stage}")), bar]

    def action_stop(self) -> None:
        self._stopped = True

    def on_unmount(self) -> None:
        self._stopped = True

    def hear(self, stage: str, done: int, total: int) -> None:
        """Record progress, in the worker thread. Raising here rolls back what was being stored."""
        if self._stopped:
            raise UserError("import_stopped", file=self._path.name)
        self._news = stage, done, total


def _is_large(path: Path) -> bool:
    try:
        return path.stat().st_size >= LARGE_BYTES
    except (OSError, ValueError):
        return False


async def with_progress(screen: BaseScreen, path: Path, work: Callable[[], T]) -> T:
    if not _is_large(path):
        return work()
    await screen.app.push_screen(dialog := _Progress(path, screen.palette))
    try:
        with watching(dialog.hear):
            return await asyncio.to_thread(work)
    finally:
        if dialog.is_current:
            dialog.dismiss()
