"""A screen that is painted by hand and driven by inline prompts. It takes every key itself."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Offset

from app.ui.commands import Command, KeyHint, key_bar
from app.ui.drawing import wrap
from app.ui.panels import Block, Segments, panel, segments_of
from app.ui.prompts.base import PASTE, Key, Prompt
from app.ui.prompts.form import Form
from app.ui.prompts.line_editor import CARET
from app.ui.screen import BaseScreen
from app.ui.widgets.canvas import Canvas
from sheets.forms import Asker
from sheets.text import clean_prose
from sheets.wording import say

T = TypeVar("T")
_LEAST_WIDTH, _LEAST_HEIGHT = 50, 12


class PromptScreen(BaseScreen):
    AUTO_FOCUS = ""
    WHEEL_STEPS: ClassVar[bool] = False
    """Whether the mouse wheel acts as the arrows."""

    def __init__(self) -> None:
        super().__init__()
        self._prompts: list[Prompt] = []
        self.message: Text | None = None
        self.canvas = Canvas(self._paint, id="frame")

    def compose(self) -> ComposeResult:
        yield self.canvas

    def paint_banner(self, width: int) -> Text:
        raise NotImplementedError

    def paint_body(self, width: int, height: int) -> Block:
        """All that lies between the banner and the key bar, with the prompt's panel last."""
        raise NotImplementedError

    def _paint(self, width: int, height: int) -> Sequence[Text | Segments]:
        palette = self.palette
        if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
            return wrap(Text(say("ui.too_small"), palette.warning), max(2, width))
        banner = Text.assemble(self.paint_banner(width), style=palette.plate)
        body = self.paint_body(width, height - 2)
        keys = key_bar(self.bar_hints(), self.common_commands[-1], width, palette)
        return [segments_of(banner, width), *body, keys]

    def repaint(self) -> None:
        if self.canvas.is_attached:
            self.canvas.repaint()

    @property
    def prompt(self) -> Prompt | None:
        self._prompts = [prompt for prompt in self._prompts if not prompt.finished]
        return self._prompts[-1] if self._prompts else None

    def open(self, prompt: Prompt) -> None:
        self._prompts.append(prompt)

    def close_prompts(self, keep: Callable[[Prompt], bool] = lambda prompt: False) -> None:
        self._prompts = list(filter(keep, self._prompts))

    def ask(
        self, title: str, build: Callable[[Asker], T], submit: Callable[[T], object]
    ) -> Form[T]:
        form = Form(title, build, submit)
        self.open(form)
        return form

    def tell(self, message: object, *, error: bool = False) -> None:
        self.message = Text(str(message), self.palette.bad if error else self.palette.good)
        self.call_next(self.repaint)

    def reword(self) -> None:
        self.message = None
        if isinstance(self.prompt, Form):
            self.prompt.rebuild()

    def take(self, event: events.Event) -> None:
        """The app hands keys and pastes straight here."""
        if not self.canvas.is_painted:
            self._paint(*self.app.size)  # Arrow keys need a painted layout to move in.
        if isinstance(event, events.Paste):
            self.press(Key(PASTE, clean_prose(event.text)))
        elif isinstance(event, events.Key):
            typed = event.character if event.is_printable else None
            self.press(Key.typed(typed) if typed else Key(event.key))

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _wheel_as_arrows(self, event: events.MouseEvent) -> None:
        if self.WHEEL_STEPS and self.is_active:
            self.press(Key("up" if isinstance(event, events.MouseScrollUp) else "down"))

    def press(self, key: Key) -> None:
        self.act_on(key)
        self.repaint()

    def act_on(self, key: Key) -> None:
        self.message = None
        with self.reporting():
            prompt = self.prompt
            if not (prompt and prompt.press(key)):
                self._run_key(key, prompt)

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        """The screen's own commands that still work while this prompt is open."""
        return ()

    def _run_key(self, key: Key, prompt: Prompt | None) -> None:
        own = self.commands_during(prompt) if prompt else self.own_commands
        if command := next((c for c in (*own, *self.common_commands) if c.has_key(key.name)), None):
            command.run()
        elif key.name == "ctrl+c":
            self.action_quit()
        elif prompt is None:
            self.idle_key(key)

    def idle_key(self, key: Key) -> None:
        """A key that is no command, while no prompt is open."""
        if key.name in ("up", "down", "tab", "shift+tab"):
            self.step_selection(1 if key.name in ("down", "tab") else -1)

    def step_selection(self, step: int) -> None:
        pass

    def run_command(self, command: Command | None) -> None:
        """Run a command picked from the list. A screen command closes any open prompt first."""
        if command and command not in self.common_commands:
            self.close_prompts()
        super().run_command(command)
        self.repaint()

    def clicked(self, kind: str, what: str) -> None:
        if kind == "key":
            self.press(Key(what))
            return
        self.message = None
        with self.reporting():
            if kind == "prompt" and self.prompt:
                self.prompt.click(what)
            else:
                self.clicked_on(kind, what)
        self.repaint()

    def clicked_on(self, kind: str, what: str) -> None:
        """A click outside the prompt and the key bar."""

    def bar_hints(self) -> Sequence[KeyHint]:
        if prompt := self.prompt:
            return [c for c in (*prompt.commands(), *self.commands_during(prompt)) if c.in_bar]
        return super().bar_hints()

    def idle_title(self) -> str:
        return ""

    def idle_aside(self) -> Text | None:
        return None

    def idle_lines(self, width: int) -> list[Text]:
        return []

    def lines_under_prompt(self, width: int) -> list[Text]:
        return wrap(self.message, width)[:3] if self.message else []

    def follow_caret(self, lines: Sequence[Text], x: int, y: int) -> None:
        """Put the terminal's cursor on the caret, if these lines at `x`, `y` have it."""
        for row, line in enumerate(lines, y):
            for span in (span for span in line.spans if span.style is CARET):
                self.app.cursor_position = Offset(x + cell_len(line.plain[: span.start]), row)

    def prompt_panel(self, width: int, most: int, least: Callable[[int], int] = int) -> Block:
        """The prompt's panel, for the lower right. `least` maps its height to a padded one."""
        prompt, palette, inner = self.prompt, self.palette, width - 4
        below = self.lines_under_prompt(inner)
        room = max(1, most - 2 - len(below))
        lines = prompt.paint(inner, room, palette) if prompt else self.idle_lines(inner)
        lines = [*lines[:room], *below][: most - 2] or [Text()]
        height = least(len(lines) + 2)
        screen_width, screen_height = self.canvas.size
        self.follow_caret(lines, screen_width - width + 2, screen_height - height)
        title = prompt.title if prompt else self.idle_title()
        aside = Text(prompt.aside(), palette.muted) if prompt else self.idle_aside()
        return panel(title, lines, width, height, palette, aside=aside, focused=True)
