"""The app itself: its library, language and theme, and the screen that it opens on."""

import unicodedata
from collections.abc import Callable
from pathlib import Path
from random import Random

from textual import events
from textual.app import App
from textual.widgets import Input, TextArea

from app.look import DARK, LIGHT, THEMES
from app.page import Backdrop, Page
from app.prompts.page import PromptPage
from app.roster.screen import RosterScreen
from app.widgets.type_ahead import TypeAhead
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.backups import INTERVAL_SECONDS
from sheets.wording import LANGUAGES, language, say, set_language

_STARTED_SECONDS, _FIRST_BACKUP_SECONDS = 0.4, 3
_WIDE_SPACE = "\u3000"


class ZoidsheetApp(App[None]):
    TITLE = "zoidsheet"
    CSS_PATH = Path(__file__).with_name("style.tcss")
    ENABLE_COMMAND_PALETTE = False  # Textual's speaks only English: each page lists its own.

    def __init__(
        self, library: Library, language: str | None = None, random: Random | None = None
    ) -> None:
        super().__init__()
        self.library = library
        self.random = random or Random()
        self.type_ahead = TypeAhead(self, self._deliver)
        self.once_started: Callable[[], None] | None = None
        self.animation_level = "none"
        if (chosen := language or library.settings.get("language")) in LANGUAGES:
            set_language(str(chosen))
        for theme in THEMES.values():
            self.register_theme(theme)
        stored_theme = library.settings.get("theme")
        self.theme = stored_theme if stored_theme in THEMES else DARK.name

    def get_default_screen(self) -> Backdrop:
        return Backdrop(id="_default")

    def on_mount(self) -> None:
        self.push_screen(self.first_screen())
        if work := self.once_started:
            self.set_timer(_STARTED_SECONDS, lambda: self.run_worker(work, thread=True))
        self.set_timer(_FIRST_BACKUP_SECONDS, self.back_up)
        self.set_interval(INTERVAL_SECONDS / 6, self.back_up)

    def back_up(self) -> None:
        self.run_worker(self._back_up, thread=True, group="backup")

    def _back_up(self) -> None:
        try:
            self.library.database.back_up_if_due()
        except UserError as error:
            self.call_from_thread(self._warn, say("ui.no_backup", cause=error))

    def _warn(self, message: str) -> None:
        pages = [screen for screen in self.screen_stack if isinstance(screen, Page)]
        pages[-1].tell(message, error=True)

    def first_screen(self) -> Page:
        return RosterScreen()

    def remember(self, key: str, value: str) -> None:
        self.library.settings.set(key, value)

    def on_unmount(self) -> None:
        self.type_ahead.stop()

    def switch_language(self) -> None:
        set_language(LANGUAGES[(LANGUAGES.index(language()) + 1) % len(LANGUAGES)])
        self.remember("language", language())

    def switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        self.remember("theme", self.theme)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.type_ahead.add(event)
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.character:
            event = self._through_ime(event, event.character)
        await super().on_event(event)

    def _through_ime(self, event: events.Key, character: str) -> events.Key:
        """With an IME on, `ａ` is the key `a`; in a text field it stays what was typed."""
        if character == _WIDE_SPACE:
            return events.Key("space", " ")
        narrow = unicodedata.normalize("NFKC", character)
        typing = isinstance(self.focused, Input | TextArea) or isinstance(self.screen, PromptPage)
        if typing or narrow == character or len(narrow) != 1 or not narrow.isascii():
            return event
        return events.Key({"?": "question_mark", "/": "slash"}.get(narrow, narrow), narrow)

    def action_help_quit(self) -> None:
        self.exit()
