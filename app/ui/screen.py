"""What every full screen has: commands with keys, a key bar, and a list of all its commands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast

from textual import events
from textual.screen import Screen

from app.ui.commands import Command, KeyHint, key_bar
from app.ui.theme import DARK, LIGHT, Palette, offered_themes, palette_of
from app.ui.widgets.canvas import Canvas
from app.ui.widgets.dialogs import Picker, PickerRow, filtered
from sheets.problems import UserError
from sheets.wording import has_wording, language, say

if TYPE_CHECKING:
    from pathlib import Path

    from sheets.library import Library

T = TypeVar("T")


class Shell(Protocol):
    """What a screen needs of the app."""

    library: "Library"
    random: Random
    ascii_only: bool
    first_file: "Path"

    def open_campaign(self, file: "Path") -> None: ...
    def keep_open(self, work: object, sheet_id: str) -> None: ...
    def reopened(self, kind: type[T], sheet_id: str) -> T | None: ...
    def switch_language(self) -> None: ...
    def choose_theme(self, name: str) -> None: ...
    def switch_ascii(self) -> None: ...
    def quit_unless_work_is_lost(self) -> None: ...


class Backdrop(Screen[Any]):
    """A screen that is not repainted while a full screen covers it."""

    @property
    def is_current(self) -> bool:
        # Otherwise any message to this screen makes Textual repaint the whole top screen.
        covered = not self.is_active and isinstance(self.app.screen, BaseScreen)
        return super().is_current and not covered


class BaseScreen(Backdrop):
    HELP_KEYS: ClassVar[str] = "question_mark,f1,ctrl+p,ctrl+l"
    INTRO = ""

    def __init__(self) -> None:
        super().__init__()
        self._appearance: object = None

    def commands(self) -> Sequence[Command]:
        return ()

    def commands_in_menus(self) -> Sequence[Command]:
        return ()

    @cached_property
    def _commands(self) -> Sequence[Command]:
        return self.commands()

    @property
    def own_commands(self) -> Sequence[Command]:
        return self._commands

    @cached_property
    def common_commands(self) -> Sequence[Command]:
        return (
            Command("f2", "language", self.action_language),
            Command("f3", "theme", self.action_theme),
            Command("f4", "appearance", self.action_appearance),
            Command("ctrl+q", "quit", self.action_quit),
            Command(self.HELP_KEYS, "help", self.action_help),
        )

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def library(self) -> "Library":
        return self.shell.library

    @property
    def palette(self) -> Palette:
        return palette_of(self.app.current_theme)

    def tell(self, message: object, *, error: bool = False) -> None:
        raise NotImplementedError

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.tell(error, error=True)

    def reopener(self) -> "Callable[[BaseScreen], None] | None":
        """A function that reopens this screen from the first one, after an unhandled error."""
        return None

    def follow_table(self, secret: str | None) -> None:
        """Called when the phones' table has changed: for one guest, or with None for all."""

    def save_draft(self) -> str:
        """Store what has been typed. Returns a warning for quitting if that fails, or else ""."""
        return ""

    def bar_hints(self) -> Sequence[KeyHint]:
        return [command for command in self.own_commands if command.in_bar]

    def key_bar(self) -> Canvas:
        def paint(width: int, height: int) -> list[Any]:
            return [key_bar(self.bar_hints(), self.common_commands[-1], width, self.palette)]

        return Canvas(paint, id="keys")

    def repaint(self) -> None:
        for canvas in self.walk_children(Canvas):
            canvas.repaint()

    def reword(self) -> None:
        """Called when the language or the theme has changed."""
        self.refresh(recompose=True)

    def on_mount(self) -> None:
        self._appearance = language(), self.app.theme

    def on_screen_resume(self) -> None:
        self._follow_appearance()

    def _follow_appearance(self) -> None:
        if self._appearance != (now := (language(), self.app.theme)):
            self._appearance = now
            self.reword()
        self.repaint()

    def on_key(self, event: events.Key) -> None:
        # The keys of the focused widget come first, as Delete does in a text field.
        if event.key not in self.active_bindings and self.run_key(event.key):
            event.stop()

    def run_key(self, key: str) -> bool:
        commands = (*self.own_commands, *self.common_commands)
        command = next((command for command in commands if command.has_key(key)), None)
        self.run_command(command)
        return command is not None

    def run_command(self, command: Command | None) -> None:
        if command:
            with self.reporting():
                command.run()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if self.is_active:
            self.clicked(*message.target.split(":", 1))

    def clicked(self, kind: str, what: str) -> None:
        if kind == "key":
            self.run_key(what)

    def action_help(self) -> None:
        def offer(command: Command) -> PickerRow[Command]:
            about = f"about.{command.name}"
            label = getattr(command, "label", "")
            label = label or say(about if has_wording(about) else f"command.{command.name}")
            words = say(key) if has_wording(key := f"found_by.{command.name}") else ""
            return PickerRow(command, f"{command.shown_key:<7} {label}", found_by=words)

        own = {command.name for command in self.own_commands}
        common = (command for command in self.common_commands[:-1] if command.name not in own)
        offers = [
            offer(command) for command in (*self.own_commands, *common, *self.commands_in_menus())
        ]
        intro = say(self.INTRO) if self.INTRO else ""
        self.app.push_screen(Picker(say("ui.commands"), filtered(offers), intro), self.run_command)

    def _change_appearance(self, change: Callable[[], None] | None) -> None:
        with self.reporting():
            if change:
                change()
        self._follow_appearance()

    def action_language(self) -> None:
        self._change_appearance(self.shell.switch_language)

    def action_theme(self) -> None:
        other = LIGHT if self.app.current_theme.dark else DARK
        self._change_appearance(partial(self.shell.choose_theme, other.name))

    def action_appearance(self) -> None:
        shell, in_use = self.shell, say("ui.in_use")
        offers: list[PickerRow[Callable[[], None]]] = [
            PickerRow(
                shell.switch_ascii, say("ui.ascii_off" if shell.ascii_only else "ui.ascii_on")
            )
        ]
        offers += [
            PickerRow(
                partial(shell.choose_theme, name), name, in_use if name == self.app.theme else ""
            )
            for name in offered_themes(self.app.available_themes)
        ]
        picker = Picker(say("about.appearance"), filtered(offers))
        self.app.push_screen(picker, self._change_appearance)

    def action_quit(self) -> None:
        self.shell.quit_unless_work_is_lost()
