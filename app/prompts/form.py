"""An inline form: every field has a default, and Enter takes them all."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from rich.text import Text

from app.drawing import clickable, flowed, shorten, wrap
from app.look import Palette
from app.page import Command
from app.prompts.base import Key, Prompt
from app.prompts.fields import Asker, Field, Item
from sheets.text import narrow
from sheets.wording import say

T = TypeVar("T")
_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}


class Form(Prompt, Generic[T]):
    def __init__(
        self,
        title: str,
        build: Callable[[Asker], T],
        submit: Callable[[T], object],
        entered: dict[str, Any] | None = None,
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        self.cancel = cancel
        self.title, self._build, self._submit = title, build, submit
        self.entered = {} if entered is None else entered
        self.focus = 0
        self._typing = False
        self._insisted = False
        self._misplaced = False
        self.rebuild()

    def rebuild(self) -> None:
        self.asker = Asker(self.entered)
        self.result = self._build(self.asker)
        self.watched = self.asker.watched
        self.focus = min(self.focus, max(0, len(self.asker.fields) - 1))

    @property
    def field(self) -> Field | None:
        return self.asker.fields[self.focus] if self.asker.fields else None

    @property
    def takes_text(self) -> bool:
        return self.field is not None and self.field.kind in ("text", "search")

    def _move(self, to: int) -> None:
        self.focus, self._typing = to % max(1, len(self.asker.fields)), False

    def press(self, key: Key) -> bool:
        self._misplaced = False
        if key.name == "escape":
            self.finished = True
            self.cancel()
        elif key.name == "enter":
            self.confirm()
        elif key.name in _STEPS:
            self._move(self.focus + _STEPS[key.name])
        elif self.field and self._edit(self.field, key):
            self.rebuild()
        else:
            self._misplaced = bool(key.text) and key.name != "question_mark"
            return self._misplaced
        return True

    def is_complete(self) -> bool:
        """If not, the focus goes to the first field that is wrong."""
        self._insisted = True
        wrong = [number for number, field in enumerate(self.asker.fields) if field.error]
        if wrong:
            self._move(wrong[0])
        return not wrong

    def confirm(self) -> None:
        if self.is_complete():
            self.submit(self.result)

    def submit(self, result: T) -> None:
        # Finished only afterwards: if saving fails, what was typed stays on the screen.
        self._submit(result)
        self.finished = True

    def _edit(self, field: Field, key: Key) -> bool:
        if key.name in ("left", "right"):
            self._nudge(field, 1 if key.name == "right" else -1)
        elif field.kind == "pick":
            return self._pick(field, key)
        elif field.kind == "number" and key.name == "space":
            self._move(self.focus + 1)
        else:
            return self._type(field, key)
        return True

    def _pick(self, field: Field, key: Key) -> bool:
        hotkeys = [field.hotkey(number).strip() for number in range(len(field.items))]
        types = key.name not in (*hotkeys, "space", "question_mark") and bool(key.text)
        if key.name in hotkeys:
            self._choose(field, hotkeys.index(key.name))
        elif types and field.typed_into:
            self._choose(field, len(field.items) - 1)
            self.entered[field.typed_into] = key.text
        else:
            return False
        self.rebuild()
        self._move(min(self.focus + 1, len(self.asker.fields) - 1))
        self._typing = types
        return True

    def _type(self, field: Field, key: Key) -> bool:
        so_far = field.shown if field.kind == "text" else self.entered.get(field.key, "")
        if key.name == "backspace":
            text = so_far[:-1]
        elif key.name in ("ctrl+u", "delete"):
            text = ""
        elif key.text and (field.kind != "number" or narrow(key.text) in "-0123456789"):
            text = (so_far if self._typing else "") + key.text
        else:
            return False
        self.entered[field.key], self._typing = text, True
        self.entered.pop(f"{field.key}@", None)
        return True

    def keep_typing(self) -> None:
        """The next key adds to the focused field's text instead of replacing it."""
        self._typing = True

    def _nudge(self, field: Field, step: int) -> None:
        if field.kind == "number":
            low, high = field.limits
            self.entered[field.key], self._typing = (
                str(max(low, min(high, field.number + step))),
                False,
            )
        elif field.items:
            self._choose(field, (field.index + step) % len(field.items))
        else:
            self._typing = True

    def _choose(self, field: Field, index: int) -> None:
        if field.kind == "search":
            self.entered[f"{field.key}@"] = index
        else:
            self.entered[field.key] = field.items[index].value

    def click(self, what: str) -> None:
        self._misplaced = False
        kind, number = what.split(":")
        if kind == "field":
            self._move(int(number))
        elif self.field and int(number) < len(self.field.items):
            self._choose(self.field, int(number))
            self.rebuild()

    def hints(self) -> Sequence[Command]:
        moves = [Command("tab", "next_field"), Command("right", "change")] if self.field else []
        return [*super().hints(), *moves]

    def footnotes(self, palette: Palette) -> list[Text]:
        about = [Text(self.field.about)] if self.field and self.field.about else []
        return [*(Text(remark, palette.muted) for remark in self.asker.remarks), *about]

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        fields = self.asker.fields
        notes = [
            Text(f"{field.label}: {field.error}", palette.bad)
            for field in fields
            if field.error and (self._insisted or self.entered.get(field.key))
        ]
        notes = notes or self.footnotes(palette)
        if self._misplaced and self.field:
            how = "misplaced.number" if self.field.kind == "number" else "misplaced.pick"
            notes = [Text(say(how, field=self.field.label), palette.warning), *notes]
        items = self.paint_items(width, palette, most=2 if height < 14 else 4)
        below = [line for note in notes for line in wrap(note, width)]
        below = below[: max(1, height - 2 - max(2, len(items)))]
        pieces = [Text(shorten(self.title, width), palette.title)]
        pieces += [self._paint_field(n, field, width, palette) for n, field in enumerate(fields)]
        room = max(1, height - len(below) - len(items))
        breaks = {n for n, field in enumerate(fields, 1) if field.starts_line}
        return [*flowed(pieces, width, room, self.focus + 1, breaks=breaks), *items, *below]

    def _paint_field(self, number: int, field: Field, width: int, palette: Palette) -> Text:
        focused = number == self.focus
        value = field.shown
        if field.kind == "search" and focused and (query := self.entered.get(field.key)):
            value = f"{query}_ {value}" if field.items else f"{query}_"
        elif field.kind == "text" and focused:
            value = value[-(width // 2 - 12) :] + "_"
        else:
            value = shorten(value, 28)
        style = (
            palette.cursor if focused else palette.wreck if field.error and value else palette.plate
        )
        left, right = "[]" if focused else "  "
        text = Text.assemble((f"{field.label} ", palette.muted), (f"{left}{value}{right}", style))
        if field.doubtful:
            text.append("?", palette.key)
        return clickable(text, f"prompt:field:{number}")

    def item_note(self, field: Field, item: Item[Any], palette: Palette) -> Text:
        return Text.assemble((f" {item.note}" if item.note else "", palette.muted))

    def paint_items(self, width: int, palette: Palette, most: int) -> list[Text]:
        field = self.field
        if field is None:
            return []
        if not field.items:
            return wrap(Text(field.hint, palette.muted), width)[:most] if field.hint else []
        pieces = []
        for number, item in enumerate(field.items):
            hotkey = field.hotkey(number)
            style = f"{palette.muted} strike" if item.greyed else ""
            text = Text.assemble((hotkey, palette.key), (shorten(item.label, 28), style))
            text.append_text(self.item_note(field, item, palette))
            if number == field.index:
                text.stylize(palette.selected)
            pieces.append(clickable(text, f"prompt:item:{number}"))
        return flowed(pieces, width, most, field.index)
