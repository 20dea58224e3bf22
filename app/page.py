"""What every full screen has: commands with keys, a key bar, and a list of all its commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen

from app.drawing import clickable
from app.look import Palette, palette_of
from app.widgets.canvas import Canvas
from app.widgets.dialogs import Offer, Picker, filtered
from sheets.library import Library
from sheets.problems import UserError
from sheets.wording import has_wording, language, say

if TYPE_CHECKING:
    from app.shell import ZoidsheetApp

_KEY_NAMES = {"question_mark": "?", "slash": "/", "backspace": "Bksp", "escape": "Esc"}
_KEY_NAMES |= {"exclamation_mark": "!", "asterisk": "*", "plus": "+", "delete": "Del"}


@dataclass(frozen=True)
class Command:
    keys: str
    """Separated by commas. The first is the one shown."""
    name: str
    """Its method is `action_<name>`; its wording `command.<name>`, and in full `about.<name>`."""
    in_bar: bool = True

    @property
    def key(self) -> str:
        return self.keys if self.keys[0] == "," else self.keys.split(",")[0]

    @property
    def shown_key(self) -> str:
        key = _KEY_NAMES.get(self.key, self.key).replace("ctrl+", "^")
        return key.capitalize() if len(key) > 1 and key[0] != "^" else key


EVERYWHERE = (
    Command("f2", "language", in_bar=False),
    Command("f3", "theme", in_bar=False),
    Command("ctrl+q", "quit", in_bar=False),
)
HELP = Command("question_mark,f1,ctrl+p", "help")


class Backdrop(Screen[Any]):
    """A screen that rests while a page covers it."""

    @property
    def is_current(self) -> bool:
        # Otherwise any message to it has Textual repaint the whole of the page on top.
        return super().is_current and (self.is_active or not isinstance(self.app.screen, Page))


class Page(Backdrop):
    COMMANDS_HERE: ClassVar[Sequence[Command]] = ()
    HELP_COMMAND: ClassVar[Command] = HELP
    INTRO: ClassVar[str] = ""

    def __init_subclass__(cls, **options: Any) -> None:
        commands = (*cls.COMMANDS_HERE, *EVERYWHERE, cls.HELP_COMMAND)
        cls.BINDINGS = [Binding(command.keys, command.name) for command in commands]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self._language = language()

    @property
    def shell(self) -> "ZoidsheetApp":
        return cast("ZoidsheetApp", self.app)

    @property
    def library(self) -> Library:
        return self.shell.library

    @property
    def palette(self) -> Palette:
        return palette_of(self.app.theme)

    def tell(self, message: object, *, error: bool = False) -> None:
        severity: Any = "error" if error else "information"
        self.notify(str(message), severity=severity, markup=False, timeout=10 if error else 4)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.tell(error, error=True)

    def bar_commands(self) -> Sequence[Command]:
        return [command for command in self.COMMANDS_HERE if command.in_bar]

    def key_bar(self) -> Canvas:
        return Canvas(self._paint_bar, id="keys")

    def _paint_bar(self, width: int, height: int) -> list[Text]:
        def piece(command: Command) -> Text:
            label = say(f"command.{command.name}")
            text = Text.assemble(" ", (command.shown_key, self.palette.key), f" {label} ")
            return clickable(text, f"command:{command.name}:{command.key}")

        line, last = Text(), piece(self.HELP_COMMAND)
        for shown in map(piece, self.bar_commands()):
            if line.cell_len + shown.cell_len + last.cell_len <= width:
                line.append_text(shown)
        return [Text.assemble(line, " " * (width - line.cell_len - last.cell_len), last)]

    def arrange_widgets(self) -> bool:
        """Show and hide what the page's state calls for. Whether anything may have moved."""
        return False

    def repaint(self) -> None:
        moved = self.arrange_widgets()
        for canvas in self.walk_children(Canvas):
            canvas.repaint(whole=moved)

    def reword(self) -> None:
        """The language has changed."""
        self.refresh(recompose=True)

    def on_screen_resume(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._language != language():
            self._language = language()
            self.reword()
        self.repaint()

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        self.clicked(*message.target.split(":", 1))

    def clicked(self, kind: str, what: str) -> None:
        if kind == "command":
            self.run_command(what.split(":")[0])

    def run_command(self, name: str | None) -> None:
        if name:
            with self.reporting():
                self.run_named(name)

    def run_named(self, name: str) -> None:
        getattr(self, f"action_{name}")()

    def action_help(self) -> None:
        def offer(command: Command) -> Offer[str]:
            about = f"about.{command.name}"
            label = say(about if has_wording(about) else f"command.{command.name}")
            return Offer(command.name, f"{command.shown_key:<6} {label}")

        own = {command.name for command in self.COMMANDS_HERE}
        commands = (*self.COMMANDS_HERE, *(c for c in EVERYWHERE if c.name not in own))
        offers = [offer(command) for command in commands]
        intro = say(self.INTRO) if self.INTRO else ""
        self.app.push_screen(Picker(say("ui.commands"), filtered(offers), intro), self.run_command)

    def action_language(self) -> None:
        with self.reporting():
            self.shell.switch_language()
        self._catch_up()

    def action_theme(self) -> None:
        with self.reporting():
            self.shell.switch_theme()
        self._catch_up()

    def action_quit(self) -> None:
        self.app.exit()
