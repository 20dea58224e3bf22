"""A page that is driven by inline prompts. It takes every key itself, strictly in order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text
from textual import events

from app.drawing import wrap
from app.page import EVERYWHERE, Command, Page
from app.prompts.base import Key, Prompt
from app.prompts.fields import Asker
from app.prompts.form import Form
from sheets.text import clean_line

T = TypeVar("T")


class PromptPage(Page):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._prompts: list[Prompt] = []
        self.message: Text | None = None

    @property
    def prompt(self) -> Prompt | None:
        self._prompts = [prompt for prompt in self._prompts if not prompt.finished]
        return self._prompts[-1] if self._prompts else None

    def open(self, prompt: Prompt) -> None:
        self._prompts.append(prompt)

    def close_prompts(self) -> None:
        self._prompts.clear()

    def ask(
        self, title: str, build: Callable[[Asker], T], submit: Callable[[T], object]
    ) -> Form[T]:
        form = Form(title, build, submit)
        self.open(form)
        return form

    def tell(self, message: object, *, error: bool = False) -> None:
        self.message = Text(str(message), self.palette.bad if error else self.palette.good)
        self.repaint()

    def reword(self) -> None:
        self.message = None
        if isinstance(self.prompt, Form):
            self.prompt.rebuild()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.press(
            Key.typed(event.character) if event.is_printable and event.character else Key(event.key)
        )

    def on_paste(self, event: events.Paste) -> None:
        for character in clean_line(event.text)[:500]:
            if isinstance(self.prompt, Form) and self.prompt.takes_text:
                self.press(Key.typed(character))

    def press(self, key: Key) -> None:
        self.message = None
        with self.reporting():
            prompt = self.prompt
            if not (prompt and prompt.press(key)):
                self._run_key(key, prompt)
        self.repaint()

    def commands_during(self, prompt: Prompt) -> Sequence[Command]:
        """The page's own commands that still work while this prompt is open."""
        return ()

    def _run_key(self, key: Key, prompt: Prompt | None) -> None:
        own = self.commands_during(prompt) if prompt else self.COMMANDS_HERE
        for command in (*own, *EVERYWHERE, self.HELP_COMMAND):
            if key.name in command.keys.split(","):
                self.run_named(command.name)
                return
        if key.name == "ctrl+c":
            self.action_quit()
        elif prompt is None and key.name in ("up", "down", "tab", "shift+tab"):
            self.step_selection(1 if key.name in ("down", "tab") else -1)

    def step_selection(self, step: int) -> None:
        pass

    def run_command(self, name: str | None) -> None:
        """Picked from the list, one of the page's own commands takes over from an open prompt."""
        if any(command.name == name for command in self.COMMANDS_HERE):
            self.close_prompts()
        super().run_command(name)
        self.repaint()

    def clicked(self, kind: str, what: str) -> None:
        if kind == "command":
            self.press(Key(what.split(":")[1]))
            return
        self.message = None
        with self.reporting():
            if kind == "prompt" and self.prompt:
                self.prompt.click(what)
            elif kind == "row" and self.prompt is None:
                self.select(what)
            elif kind in ("hex", "drag", "turn_to"):
                self.clicked_hex(kind, tuple(map(int, what.split(","))))
        self.repaint()

    def clicked_hex(self, kind: str, place: tuple[int, ...]) -> None:
        pass

    def select(self, row: str) -> None:
        pass

    def bar_commands(self) -> Sequence[Command]:
        if prompt := self.prompt:
            return [*prompt.hints(), *(c for c in self.commands_during(prompt) if c.in_bar)]
        return super().bar_commands()

    def arrange_widgets(self) -> bool:
        wanted = not (self.prompt and self.prompt.tall)
        tops = [top for top in self.children if top.id == "top" and top.display != wanted]
        for top in tops:
            top.display = wanted
        return bool(tops)

    def idle_lines(self, width: int) -> list[Text]:
        return []

    def prompt_lines(self, width: int, height: int) -> list[Text]:
        message = wrap(self.message, width)[: max(1, height - 3)] if self.message else []
        if prompt := self.prompt:
            return [*prompt.paint(width, height - len(message), self.palette), *message]
        return [*self.idle_lines(width), *message]
