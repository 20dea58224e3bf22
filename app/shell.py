"""The app itself: its library, language, theme, first screen and recovery from errors."""

import asyncio
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.widgets import Input

from app import tuning
from app.crash_log import CrashLog
from app.ui.prompts.screen import PromptScreen
from app.ui.screen import Backdrop, BaseScreen
from app.ui.splash import Splash
from app.ui.theme import DARK, LIGHT, AsciiFilter, offered_themes
from app.ui.widgets.dialogs import Ask
from app.ui.widgets.type_ahead import TypeAhead
from sheets.files.preferences import APPEARANCE, Preferences
from sheets.problems import UserError
from sheets.store.backups import INTERVAL_SECONDS
from sheets.store.location import LAST_CAMPAIGN
from sheets.wording import LANGUAGES, language, say, set_language

if TYPE_CHECKING:
    from app.phones.hosting import Hosting
    from sheets.library import Library

T = TypeVar("T")
_FIRST_BACKUP_SECONDS = 3
_WIDE_SPACE = "\u3000"
_ASCII = AsciiFilter()
_MOST_RESTARTS = 3
_TYPED = events.Key | events.Paste
_CLICKED = events.MouseDown | events.MouseUp
"""Clicks are queued with the keys, so that both are handled in order."""


@dataclass(frozen=True)
class Unopened:
    """A library for the app to open once it has drawn itself. Loading SQLModel takes a while."""

    path: Path
    """Of the first campaign, whichever is opened."""
    open: "Callable[[], Library]"
    remembers: bool = False
    """Whether the campaign that is opened is the one to open next time."""


class ZoidsheetApp(App[None]):
    TITLE = "zoidsheet"
    CSS_PATH = Path(__file__).with_name("style.tcss")
    ENABLE_COMMAND_PALETTE = False  # It is English only. Each screen lists its commands.

    library: "Library"

    def __init__(
        self,
        library: "Library | Unopened",
        language: str | None = None,
        random: Random | None = None,
    ) -> None:
        super().__init__()
        self.random = random or Random()
        self.hosting: Hosting | None = None
        """The table for the players' phones, while it is open."""
        self._left: dict[tuple[type, str], Any] = {}
        self.type_ahead = TypeAhead(self, self._deliver)
        self.outlives_errors: bool | None = None
        """Whether to recover from errors. None: only on a real terminal, so that tests fail."""
        self.failure: Exception | None = None
        """Why the library could not be opened, for the caller to report."""
        self._given, self._given_language = library, language
        path = library.path if isinstance(library, Unopened) else library.database.path
        self.first_file, self._opened = path, ExitStack()
        self._preferences = Preferences(path.parent)
        self._crashes, self._restarting = CrashLog(path), False
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._appear_as(self._preferences.read())

    def _appear_as(self, chosen: dict[str, Any]) -> None:
        if (code := self._given_language or chosen.get("language")) in LANGUAGES:
            set_language(str(code))
        theme = chosen.get("theme")
        self.theme = theme if theme in offered_themes(self.available_themes) else DARK.name
        self.ascii_only = bool(chosen.get("ascii"))

    def get_default_screen(self) -> Backdrop:
        return Splash(id="_default")

    def on_mount(self) -> None:
        if isinstance(given := self._given, Unopened):
            self.type_ahead.hold()
            self.screen.call_after_refresh(lambda: self.run_worker(self._open(given)))
        else:
            self._begin(given)

    async def _open(self, unopened: Unopened) -> None:
        try:
            library = await asyncio.to_thread(unopened.open)
        except Exception as error:
            self.failure = error
            self.exit()
            return
        self._begin(library)
        self.type_ahead.release()
        self.screen.call_after_refresh(self.run_worker, tuning.for_playing, thread=True)

    def _begin(self, library: "Library") -> None:
        self.library = library
        chosen = self._preferences.read()
        # Earlier releases kept these in the database.
        earlier = {key: library.settings.get(key) for key in APPEARANCE if key not in chosen}
        self._appear_as(earlier | chosen)
        with suppress(UserError):
            for key in (key for key, value in earlier.items() if value is not None):
                self.remember(key, earlier[key])
            self._remember_the_campaign()
        self.push_screen(self.first_screen())
        self.set_timer(_FIRST_BACKUP_SECONDS, self.back_up)
        self.set_interval(INTERVAL_SECONDS / 6, self.back_up)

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
        from app.home.screen import HomeScreen  # The first frame does not wait for it.

        return HomeScreen()

    def _remember_the_campaign(self) -> None:
        name = self.library.database.path.name
        is_new = self._preferences.read().get(LAST_CAMPAIGN, self.first_file.name) != name
        if isinstance(self._given, Unopened) and self._given.remembers and is_new:
            self._preferences.set(LAST_CAMPAIGN, name)

    def open_campaign(self, file: Path) -> None:
        from sheets.library import Library

        if file != self.library.database.path:
            library = Library(file)
            library.rules.given, earlier = self.library.rules.given, self._opened.pop_all()
            self.library = self._opened.enter_context(closing(library))
            self.call_later(self._leave_campaign, earlier)
            self._left.clear()
            self.set_timer(_FIRST_BACKUP_SECONDS, self.back_up)
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(self.first_screen())
        self._remember_the_campaign()

    async def _leave_campaign(self, opened: ExitStack) -> None:
        with opened, suppress(UserError):
            await self.close_table()

    async def close_table(self) -> None:
        hosting, self.hosting = self.hosting, None
        if hosting:
            await hosting.close()

    def table_changed(self, secret: str | None) -> None:
        for screen in self._full_screens if self.hosting else ():
            screen.follow_table(secret)

    def keep_open(self, work: object, sheet_id: str) -> None:
        """What a screen was working on, so that its undo outlives leaving the screen."""
        self._left[type(work), sheet_id] = work

    def reopened(self, kind: type[T], sheet_id: str) -> T | None:
        found: T | None = self._left.pop((kind, sheet_id), None)
        return found

    def remember(self, key: str, value: object) -> None:
        self._preferences.set(key, value)

    async def on_unmount(self) -> None:
        self.type_ahead.stop()
        await self._leave_campaign(self._opened)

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
        self.remember("ascii", self.ascii_only)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.ascii_only else [])]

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

        if cause := next(filter(None, (screen.save_draft() for screen in self._full_screens)), ""):
            self.push_screen(Ask(cause, ["cancel", "quit_anyway"]), decide)
        else:
            self.exit()

    async def action_quit(self) -> None:
        self.quit_unless_work_is_lost()

    def action_help_quit(self) -> None:
        self.quit_unless_work_is_lost()
