"""A screen of tabs, each a list with a preview of its selection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import clickable, fit, window, wrap
from app.ui.panels import Block, Segments, beside, panel, scroll_marker, segments_of
from app.ui.prompts.base import Key, Prompt
from app.ui.prompts.line_editor import LineEditor
from app.ui.prompts.screen import PromptScreen
from app.ui.widgets.dialogs import Ask
from sheets.wording import say

_SECONDS_TO_PREVIEW = 0.08
_PAGE = 10


class Entry:
    """A line of a list. One with no key cannot be selected."""

    key = ""
    title = ""

    def __init__(self, screen: "ListScreen") -> None:
        self.screen, self.library, self.palette = screen, screen.library, screen.palette

    def line(self, width: int) -> Text:
        return Text(self.title)

    def preview(self, width: int, height: int) -> Sequence[Text | Segments]:
        return []

    def commands(self) -> Sequence[Command]:
        return ()

    def paragraphs(self, width: int, *texts: Text | str) -> list[Text]:
        return [line for text in texts for line in wrap(Text.assemble(text), max(2, width))]


class Heading(Entry):
    """With a key it folds the entries under it, and shows how many they are."""

    def __init__(self, screen: "ListScreen", title: str, key: str = "", count: int = 0) -> None:
        super().__init__(screen)
        self.title, self.key, self._count = title, key, count

    def line(self, width: int) -> Text:
        if not self.key:
            return Text(self.title, self.palette.title)
        sign = "▸" if self.screen.folded[self.key] else "▾"
        return Text.assemble(
            (f"{sign} {self.title} ", self.palette.title), (str(self._count), self.palette.muted)
        )

    def preview(self, width: int, height: int) -> list[Text]:
        return self.paragraphs(width, say(f"about_group.{self.key}"))

    def commands(self) -> Sequence[Command]:
        name = "unfold_group" if self.screen.folded[self.key] else "fold_group"
        return [Command("enter,space", name, partial(self.screen.fold, self.key))]


class Invitation(Entry):
    """Something to do, which says in its preview what that is."""

    def __init__(
        self, screen: "ListScreen", name: str, run: Callable[[], object], key: str = ""
    ) -> None:
        super().__init__(screen)
        self.key, self.title, self._run, self._hotkey = name, say(f"offer.{name}"), run, key

    def line(self, width: int) -> Text:
        return Text.assemble((f"{self._hotkey or '+'} ", self.palette.key), self.title)

    def preview(self, width: int, height: int) -> list[Text]:
        return self.paragraphs(width, say(f"offer.{self.key}_is"))

    def commands(self) -> Sequence[Command]:
        return [Command("enter", "confirm", self._run)]


@dataclass(frozen=True)
class Tab:
    name: str
    entries: Callable[[], Sequence[Entry]]
    commands: Sequence[Command] = ()
    share: int = 45
    """Of the width, for the list, in percent."""


class Search(Prompt):
    def __init__(self, screen: "ListScreen") -> None:
        self._screen, self.editor = screen, LineEditor(screen.query_text)

    def commands(self) -> Sequence[Command]:
        return (
            Command("enter,down,tab", "confirm", self.close),
            Command("escape", "cancel", self._give_up),
        )

    def _give_up(self) -> None:
        self.close()
        self._screen.search("")

    def type(self, key: Key) -> bool:
        if used := self.editor.press(key):
            self._screen.search(self.editor.text)
        return used


class ListScreen(PromptScreen):
    WHEEL_STEPS = True

    def __init__(self) -> None:
        super().__init__()
        self.tab, self.entries, self.cursor = self.tabs()[0], list[Entry](), 0
        self.folded: dict[str, bool] = {}
        self.query_text = ""
        self._in_the_preview, self._top = False, 0
        self._preview: tuple[object, str, Sequence[Text | Segments]] = None, "", ()
        self._is_typing = False

    def tabs(self) -> Sequence[Tab]:
        raise NotImplementedError

    def screen_commands(self) -> Sequence[Command]:
        return [Command("escape", "back", self.dismiss)]

    @property
    def entry(self) -> Entry | None:
        found = self.entries[self.cursor] if self.entries else None
        return found if found and found.key else None

    @property
    def own_commands(self) -> Sequence[Command]:
        """The selection's come first, and hide the others of their keys."""
        found: dict[str, Command] = {}
        for command in (
            *(self.entry.commands() if self.entry else ()),
            *self.tab.commands,
            *self.screen_commands(),
        ):
            found.setdefault(command.key, command)
        return list(found.values())

    def on_screen_resume(self) -> None:
        with self.reporting():
            self.reload()

    def reword(self) -> None:
        super().reword()
        self.reload()

    def reload(self, wanted: str | None = None) -> None:
        """The cursor goes to the entry with this key, or else stays where it is."""
        wanted = wanted or (self.entry.key if self.entry else "")
        self.entries = list(self.tab.entries())
        selectable = [number for number, entry in enumerate(self.entries) if entry.key]
        self.cursor = min(
            selectable,
            key=lambda n: (
                self.entries[n].key != wanted,
                isinstance(self.entries[n], Heading),
                abs(n - self.cursor),
            ),
            default=0,
        )
        self.repaint()

    def go_to(self, tab_name: str, wanted: str | None = None) -> None:
        self.tab = next(tab for tab in self.tabs() if tab.name == tab_name)
        self.entries, self.cursor, self.query_text, self._in_the_preview = [], 0, "", False
        self.reload(wanted)

    def fold(self, key: str) -> None:
        self.folded[key] = not self.folded[key]
        self.reload()

    def search(self, query: str) -> None:
        if query != self.query_text:
            self.query_text, self.entries, self.cursor = query, [], 0
            self.reload()
            # The preview takes longer to draw than the list, so it waits for a pause in typing.
            self._is_typing = bool(self.entry)
            self.set_timer(_SECONDS_TO_PREVIEW, partial(self._preview_if_still, query))

    def _preview_if_still(self, query: str) -> None:
        if query == self.query_text:
            self._is_typing = False
            self.repaint()

    def refresh_preview(self) -> None:
        self._preview = None, *self._preview[1:]
        self.repaint()

    def step_selection(self, step: int) -> None:
        if self._in_the_preview:
            self._top = max(0, self._top + step)
            return
        selectable = [number for number, entry in enumerate(self.entries) if entry.key]
        if self.cursor in selectable:
            place = selectable.index(self.cursor) + step
            wraps = abs(step) == 1
            self.cursor = selectable[
                place % len(selectable) if wraps else max(0, min(place, len(selectable) - 1))
            ]

    def idle_key(self, key: Key) -> None:
        moves = {
            "up": -1,
            "down": 1,
            "pageup": -_PAGE,
            "pagedown": _PAGE,
            "home": -9999,
            "end": 9999,
        }
        names = [tab.name for tab in self.tabs()]
        if key.name in moves:
            self.step_selection(moves[key.name])
        elif key.name in ("tab", "shift+tab"):
            self._in_the_preview = not self._in_the_preview
        elif key.name in ("left", "right"):
            self.go_to(
                names[
                    (names.index(self.tab.name) + (1 if key.name == "right" else -1)) % len(names)
                ]
            )

    def clicked_on(self, kind: str, what: str) -> None:
        """A click selects an entry, and a second opens it."""
        self.close_prompts(lambda prompt: not isinstance(prompt, Search))
        if kind == "entry" and self.prompt is None and int(what) < len(self.entries):
            was_here, self.cursor, self._in_the_preview = self.cursor == int(what), int(what), False
            if was_here or isinstance(self.entry, Heading):
                self.run_key("enter")

    def confirm_delete(self, name: str, delete: Callable[[], object]) -> None:
        def decide(answer: str | None) -> None:
            if answer == "delete":
                with self.reporting():
                    delete()
                    self.reload()

        self.app.push_screen(
            Ask(say("ui.delete_question", name=name), ["cancel", "delete"]), decide
        )

    def _list(self, width: int, height: int) -> Block:
        palette, inner, top = self.palette, width - 2, list[Text]()
        if isinstance(search := self.prompt, Search):
            top.append(Text.assemble(("/ ", palette.key), search.editor.paint(inner - 4, palette)))
            self.follow_caret(top, 1, 2)
        elif self.query_text:
            top.append(Text.assemble(("/ ", palette.key), self.query_text))
        shown, lines = window(len(self.entries), self.cursor, height - 2 - len(top)), []
        for number, entry in enumerate(self.entries[shown], shown.start):
            here = entry is self.entry
            indent = "" if isinstance(entry, Heading) else " "
            line = Text.assemble(">" if here else " ", indent, entry.line(inner - 1 - len(indent)))
            line = fit(line, inner, palette.selected if here else "")
            lines.append(clickable(line, f"entry:{number}") if entry.key else line)
        return panel(
            say(f"tab.{self.tab.name}"),
            [*top, *lines],
            width,
            height,
            palette,
            footer=scroll_marker(shown, len(self.entries), palette),
            focused=not self._in_the_preview and isinstance(search, Search | None),
            margin=0,
        )

    def _previewed(self, width: int, height: int) -> Block:
        entry, inner, palette = self.entry, width - 4, self.palette
        waits = self._is_typing and isinstance(self.prompt, Search) and self._preview[0]
        if self._preview[0] != (key := (entry, inner, height)) and not waits:
            lines: Sequence[Text | Segments] = []
            if entry is None and self.query_text:
                lines = wrap(Text(say("ui.nothing_found", query=self.query_text)), max(2, inner))
            with self.reporting():
                lines = entry.preview(inner, height - 2) if entry else lines
            self._top = (
                self._top if self._preview[1] == (title := entry.title if entry else "") else 0
            )
            self._preview = key, title, lines
        _, title, lines = self._preview
        self._top = max(0, min(self._top, len(lines) - height + 2))
        shown = slice(self._top, self._top + height - 2)
        marker = scroll_marker(shown, len(lines), palette)
        footer = marker and Text.assemble(("Tab ", palette.muted), marker)
        rows = [own if isinstance(own, tuple) else segments_of(own, inner) for own in lines[shown]]
        return panel(
            title, rows, width, height, palette, footer=footer, focused=self._in_the_preview
        )

    def paint_body(self, width: int, height: int) -> Block:
        has_prompt = self.prompt and not isinstance(self.prompt, Search)
        below = self.prompt_panel(width, height - 4) if has_prompt else []
        if self.message and not has_prompt:
            lines = wrap(self.message, width - 2)[:6]
            below = [segments_of(Text.assemble(" ", line), width) for line in lines]
        left = max(30, min(64, width * self.tab.share // 100))
        height -= len(below)
        return [*beside(self._list(left, height), self._previewed(width - left, height)), *below]
