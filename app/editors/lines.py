"""What an editor is made of: lines of labelled controls, and lists of rows of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Input, Static, TextArea

from app.theme import Palette
from app.widgets.choosers import Cycler, Toggles
from app.widgets.lightweight import Lightweight
from sheets.problems import Problem
from sheets.wording import say

Raw = Mapping[str, Any]
"""The controls' values as typed, before parsing."""


class _Field(Input, Lightweight):
    pass


class _Button(Button, Lightweight):
    pass


class _Label(Static, Lightweight):
    pass


class _Across(Horizontal, Lightweight):
    pass


class ScrollingForm(VerticalScroll):
    # Reserve room for the scrollbar, so that its appearance causes no second layout.
    DEFAULT_CSS = "ScrollingForm { scrollbar-gutter: stable; }"


@dataclass
class Cell:
    key: str
    control: Widget
    label_width: int | None = None
    """None fits the label; 0 leaves it to a heading above."""
    label: str = ""

    @property
    def title(self) -> str:
        return self.label or say(f"field.{self.key}")

    @property
    def value(self) -> Any:
        return (
            self.control.text
            if isinstance(self.control, TextArea)
            else getattr(self.control, "value", None)
        )


def entry(
    raw: Raw, key: str, width: int | str = 5, label_width: int | None = None, label: str = ""
) -> Cell:
    value = raw.get(key)
    control = _Field("" if value is None else str(value), compact=True)
    control.styles.width = width
    control.cursor_blink = False
    return Cell(key, control, label_width, label)


def choice(
    raw: Raw,
    key: str,
    table: str,
    values: Iterable[str],
    width: int = 12,
    label_width: int | None = None,
) -> Cell:
    options = [(str(value), say(f"{table}.{value}") if value else "-") for value in values]
    return Cell(key, Cycler(options, str(raw.get(key) or ""), width), label_width)


def ticks(
    raw: Raw, key: str, table: str | None, values: Iterable[object], label_width: int | None = None
) -> Cell:
    options = [(str(value), say(f"{table}.{value}") if table else str(value)) for value in values]
    return Cell(key, Toggles(options, [str(value) for value in raw.get(key) or ()]), label_width)


def passage(raw: Raw, key: str) -> Cell:
    value = raw.get(key) or ""
    control = TextArea(value if isinstance(value, str) else "\n".join(value), compact=True)
    control.cursor_blink = False
    return Cell(key, control, 0)


class FieldLine(Vertical, Lightweight):
    """Controls side by side, with their problems right under them."""

    def __init__(self, *cells: Cell, after: Sequence[Widget] = ()) -> None:
        super().__init__()
        self.cells, self._after = cells, after
        self._message = _Label(classes="message")
        self._shown: list[Problem] = []

    def compose(self) -> ComposeResult:
        with _Across():
            for cell in self.cells:
                if cell.label_width != 0:
                    label = _Label(Text(cell.title), classes="label")
                    label.styles.width = cell.label_width or "auto"
                    yield label
                yield cell.control
            yield from self._after
        yield self._message

    def values(self) -> dict[str, Any]:
        return {cell.key: cell.value for cell in self.cells}

    def show(self, problems: Sequence[Problem], palette: Palette) -> None:
        """Show this line's problems. Each problem's `place` starts with the key of a cell."""
        own = [p for p in problems if any(p.place[:1] == (cell.key,) for cell in self.cells)]
        if own == self._shown:
            return
        self._shown, messages = own, []
        for cell in self.cells:
            found = [problem for problem in own if problem.place[0] == cell.key]
            cell.control.set_class(any(not problem.warning for problem in found), "wrong")
            cell.control.set_class(bool(found) and all(problem.warning for problem in found), "odd")
            messages += [problem_text(problem, cell.title, palette) for problem in found]
        self._message.update(Text("\n").join(messages))
        self._message.display = bool(messages)
        if messages and self.has_focus_within:
            self.call_after_refresh(self.scroll_visible, animate=False)


def problem_text(problem: Problem, title: str, palette: Palette) -> Text:
    mark, style = ("?", palette.warning) if problem.warning else ("!", palette.bad)
    return Text.assemble((f"{mark} {title}: {problem.message}", style))


def under(problems: Iterable[Problem], *place: str | int) -> list[Problem]:
    return [
        Problem(p.place[len(place) :], p.code, p.facts, p.warning)
        for p in problems
        if p.place[: len(place)] == place
    ]


class FieldRow(Vertical, Lightweight):
    def __init__(self, raw: Raw, lines: Sequence[FieldLine]) -> None:
        super().__init__(*lines, classes="spaced" if len(lines) > 1 else "")
        self._raw, self.lines = raw, lines

    def values(self) -> dict[str, Any]:
        return {**self._raw, **{k: v for line in self.lines for k, v in line.values().items()}}


def remove_button() -> Button:
    return _Button(say("button.remove"), name="remove", compact=True)


def is_remove_button(widget: Widget | None) -> bool:
    return isinstance(widget, Button) and widget.name == "remove"


class FieldRows(Vertical, Lightweight):
    """A list that can grow and shrink: parts, weapons, skills."""

    class Changed(Message):
        pass

    def __init__(
        self,
        key: str,
        raws: Iterable[Raw],
        make: Callable[[Raw], Sequence[FieldLine]],
        blank: Callable[[], Raw],
    ) -> None:
        super().__init__()
        self.key, self._make, self._blank = key, make, blank
        self.rows = [FieldRow(raw, make(raw)) for raw in raws]
        self._add = _Button(say(f"button.add_{key}"), name="add", compact=True)
        self._message = _Label(classes="message")
        self._shown: list[Problem] = []

    def compose(self) -> ComposeResult:
        yield from self.rows
        yield self._add
        yield self._message

    def values(self) -> list[dict[str, Any]]:
        return [row.values() for row in self.rows]

    def show(self, problems: Sequence[Problem], palette: Palette) -> None:
        for number, row in enumerate(self.rows):
            for line in row.lines:
                line.show(under(problems, self.key, number), palette)
        general = [p for p in under(problems, self.key) if not p.place]
        if general == self._shown:
            return
        self._shown, title = general, say(f"field.{self.key}")
        self._message.update(Text("\n").join(problem_text(p, title, palette) for p in general))
        self._message.display = bool(general)

    @on(Button.Pressed)
    async def _add_or_remove(self, event: Button.Pressed) -> None:
        event.stop()
        if event.button is self._add:
            raw = self._blank()
            self.rows.append(row := FieldRow(raw, self._make(raw)))
            await self.mount(row, before=self._add)
            row.lines[0].cells[0].control.focus()
        elif row := next((r for r in self.rows if r in event.button.ancestors), None):  # type: ignore[assignment]
            self.rows.remove(row)
            self._add.focus()
            await row.remove()
        self.post_message(self.Changed())
