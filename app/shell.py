"""The app itself: its library, language, theme, first screen and recovery from errors."""

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.widgets import Input

from app.ascii_filter import AsciiFilter
from app.crash_log import CrashLog
from app.prompts.screen import PromptScreen
from app.roster.screen import RosterScreen
from app.screen import Backdrop, BaseScreen
from app.theme import DARK, LIGHT, offered_themes
from app.widgets.dialogs import Ask
from app.widgets.type_ahead import TypeAhead
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.backups import INTERVAL_SECONDS
from sheets.wording import LANGUAGES, language, say, set_language

_STARTED_SECONDS, _FIRST_BACKUP_SECONDS = 0.05, 3
_WIDE_SPACE = "\u3000"
_ASCII = AsciiFilter()
_MOST_RESTARTS = 3
_TYPED = events.Key | events.Paste
_CLICKED = events.MouseDown | events.MouseUp
"""These wait in line with the keys, so that neither overtakes the other."""


class ZoidsheetApp(App[None]):
    TITLE = "zoidsheet"
    CSS_PATH = Path(__file__).with_name("style.tcss")
    ENABLE_COMMAND_PALETTE = False  # It is English only. Each screen lists its commands.

    def __init__(
        self, library: Library, language: str | None = None, random: Random | None = None
    ) -> None:
        super().__init__()
        self.library = library
        self.random = random or Random()
        self.open_tables: set[str] = set()
        """The battles whose tables for phones the GM has opened in this run, and not closed."""
        self.type_ahead = TypeAhead(self, self._deliver)
        self.once_started: Callable[[], None] | None = None
        self.outlives_errors: bool | None = None
        """Whether to recover from errors. None: only on a real terminal, so that tests fail."""
        self._crashes, self._restarting = CrashLog(library.database.path), False
        self.animation_level = "none"
        if (chosen := language or library.settings.get("language")) in LANGUAGES:
            set_language(str(chosen))
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        stored = library.settings.get("theme")
        self.theme = stored if stored in offered_themes(self.available_themes) else DARK.name
        self.ascii_only = bool(library.settings.get("ascii"))

    def get_default_screen(self) -> Backdrop:
        return Backdrop(id="_default")

    def on_mount(self) -> None:
        self.push_screen(first := self.first_screen())
        if work := self.once_started:
            first.call_after_refresh(self._begin_soon, work)
        self.set_timer(_FIRST_BACKUP_SECONDS, self.back_up)
        self.set_interval(INTERVAL_SECONDS / 6, self.back_up)

    def _begin_soon(self, work: Callable[[], None]) -> None:
        self.set_timer(_STARTED_SECONDS, lambda: self.run_worker(work, thread=True))

    def back_up(self) -> None:
        self.run_worker(self._back_up, thread=True, group="backup")

    def _back_up(self) -> None:
        try:
            self.library.database.back_up_if_due()
        except UserError as error:
            self.call_from_thread(self._warn, say("ui.no_backup", cause=error))

    @property
    def _full_screens(self) -> list[BaseScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    def _warn(self, message: str) -> None:
        self._full_screens[-1].tell(message, error=True)

    def first_screen(self) -> BaseScreen:
        return RosterScreen()

    def remember(self, key: str, value: object) -> None:
        self.library.settings.set(key, value)

    def on_unmount(self) -> None:
        self.type_ahead.stop()

    def switch_language(self) -> None:
        set_language(LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)])
        self.remember("language", language())

    def choose_theme(self, name: str) -> None:
        self.theme = name
        self.remember("theme", name)

    def switch_ascii(self) -> None:
        self.ascii_only = not self.ascii_only
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()
        self.remember("ascii", self.ascii_only or None)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_ASCII] * self.ascii_only]

    async def on_event(self, event: events.Event) -> None:
        # An error that got out of here would end the app's own message loop.
        try:
            if not isinstance(event, _TYPED | _CLICKED) or event.is_forwarded:
                await super().on_event(event)
            elif isinstance(event, _TYPED) and self.type_ahead.is_idle and self._prompt_screen():
                await self._deliver(event)
            else:
                self.type_ahead.add(event)
        except Exception as error:
            self._handle_exception(error)

    def _prompt_screen(self) -> PromptScreen | None:
        """The top screen, if it is a mounted `PromptScreen`. Its keys need no queueing."""
        screen = self.screen_stack[-1] if self.screen_stack else None
        ready = isinstance(screen, PromptScreen) and screen.is_mounted and not self._restarting
        return screen if ready and isinstance(screen, PromptScreen) else None

    async def _deliver(self, event: events.Event) -> None:
        self._crashes.forget_recent()
        if isinstance(event, events.Key) and event.character == _WIDE_SPACE:
            event = events.Key("space", " ")  # Textual takes it for a key that types nothing.
        if isinstance(event, _TYPED) and (screen := self._prompt_screen()):
            screen.take(event)
            return
        if isinstance(event, events.Key) and event.character:
            event = self._through_ime(event, event.character)
        await super().on_event(event)

    def _through_ime(self, event: events.Key, character: str) -> events.Key:
        """With an IME on, `ａ` is the key `a`; in a text field it stays what was typed."""
        narrow = unicodedata.normalize("NFKC", character)
        typing = isinstance(self.focused, Input)
        if typing or narrow == character or len(narrow) != 1 or not narrow.isascii():
            return event
        return events.Key({"?": "question_mark", "/": "slash"}.get(narrow, narrow), narrow)

    def _handle_exception(self, error: Exception) -> None:
        """Textual brings every unhandled error here, and would exit."""
        outlives = not self.is_headless if self.outlives_errors is None else self.outlives_errors
        if outlives:
            self._crashes.add(error)
        if outlives and self._restarting:
            return
        self._restarting = outlives and self._crashes.in_a_row <= _MOST_RESTARTS * 4
        if not (self._restarting and self.call_later(self._start_again, error)):
            super()._handle_exception(error)

    async def _start_again(self, error: Exception) -> None:
        """Rebuild every screen: the failed widget is dead, and the others' state is unknown."""
        self.type_ahead.stop()
        reopeners = [screen.reopener() for screen in self._full_screens]
        try:
            while len(self.screen_stack) > 1:
                await self.pop_screen()
        finally:
            self._restarting = False
        await self.push_screen(first := self.first_screen())
        # A battle that fails as soon as it is shown is left closed.
        if self._crashes.in_a_row < _MOST_RESTARTS and (
            reopen := next(filter(None, reopeners), None)
        ):
            reopen(first)
        self._warn(say("ui.crashed", error=type(error).__name__, file=self._crashes.path))

    def quit_unless_work_is_lost(self) -> None:
        def decide(answer: str | None) -> None:
            if answer == "quit_anyway":
                self.exit()

        if cause := next(filter(None, (screen.unkept_work() for screen in self._full_screens)), ""):
            self.push_screen(Ask(cause, ["cancel", "quit_anyway"]), decide)
        else:
            self.exit()

    async def action_quit(self) -> None:
        self.quit_unless_work_is_lost()

    def action_help_quit(self) -> None:
        self.quit_unless_work_is_lost()
