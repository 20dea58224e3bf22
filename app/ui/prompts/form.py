"""An inline form: every field has a default, and Enter takes them all."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, Generic, TypeVar

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import clickable, fit, flowed, shorten, window, wrap
from app.ui.prompts.base import Key, Prompt, steps
from app.ui.prompts.field_layout import FieldCell, field_lines
from app.ui.prompts.line_editor import WHOLE_NUMBER, LineEditor
from app.ui.prompts.prose_editor import ProseEditor
from app.ui.theme import Palette
from sheets.forms import Asker, Field, Item
from sheets.wording import listing, say

T = TypeVar("T")
_LEAST_FIELD_LINES, _FIELDS_WIDTH, _TWO_SIDED = 3, 44, 70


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
        self.on_edit: Callable[[], object] = lambda: None
        self.on_submit: Callable[[], object] = lambda: None
        self._title, self._build, self._submit = title, build, submit
        self.entered = {} if entered is None else entered
        self.focus = 0
        self._editor: tuple[str, LineEditor] | None = None
        self._insisted = False
        self._misplaced = self.unfolded = False
        self._name_typed = ""
        self.rebuild()
        keys = [field.key for field in self.asker.fields]
        self.focus = keys.index(self.asker.opens_on) if self.asker.opens_on in keys else 0

    @property
    def title(self) -> str:
        return self._title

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
        return self.field is not None and self.field.kind in ("text", "prose", "search")

    def editor(self, field: Field) -> LineEditor:
        """The line editor of the focused field."""
        if self._editor is None or self._editor[0] != field.key:
            text = self.entered.get(field.key, "") if field.kind == "search" else field.shown
            allowed = WHOLE_NUMBER if field.kind == "number" else None
            is_prose = field.kind == "prose"
            self._editor = (
                field.key,
                ProseEditor(text, True) if is_prose else LineEditor(text, allowed),
            )
        return self._editor[1]

    def _move(self, to: int) -> None:
        self.focus, self._editor, self._name_typed = to % max(1, len(self.asker.fields)), None, ""
        self.unfolded |= bool(self.field and self.field.is_rare)

    def _move_on(self) -> None:
        """The folded fields come after all the others."""
        later = [n for n in range(self.focus + 1, len(self.asker.fields)) if n not in self._folded]
        self._move(next(iter(later or self._folded), 0))

    def set_value(self, key: str, value: object) -> None:
        """Set a field's value as if the user had picked it."""
        self.entered[key], self._editor = value, None
        self.rebuild()

    def press(self, key: Key) -> bool:
        self._misplaced = False
        is_in_prose = self.field and self.field.kind == "prose" and key.name in ("up", "down")
        if self.field and is_in_prose and self.editor(self.field).press(key):
            return True
        return super().press(key)

    def commands(self) -> Sequence[Command]:
        changes = self.field is not None and self.field.kind not in ("text", "prose")
        folds = (
            [Command(".", "more_fields", self._unfold)]
            if self._folded and not self.takes_text
            else []
        )
        return (
            Command("enter", "confirm", self.confirm),
            Command("escape", "cancel", self.close),
            Command("tab,down", "next_field", self._move_on, bool(self.field)),
            *steps({"shift+tab,up": -1}, lambda by: self._move(self.focus + by)),
            Command("right", "change", partial(self.type, Key("right")), changes),
            *folds,
        )

    @property
    def _folded(self) -> list[int]:
        return [
            number
            for number, field in enumerate(() if self.unfolded else self.asker.fields)
            if field.is_rare
            and number != self.focus
            and not (field.key in self.entered or field.error or field.doubtful)
        ]

    def _unfold(self) -> None:
        self._move(self._folded[0])

    def aside(self) -> str:
        labels = [self.asker.fields[number].label for number in self._folded]
        return say("form.folded", fields=shorten(listing(labels), 36)) if labels else ""

    def close(self) -> None:
        self.finished = True
        self.cancel()

    def type(self, key: Key) -> bool:
        if self.field and self._edit(self.field, key):
            self.rebuild()
            self.on_edit()
            return True
        self._misplaced = bool(key.text) and key.name != "question_mark"
        return self._misplaced

    def is_complete(self) -> bool:
        """Whether the form is valid. If not, focus the first field with an error."""
        self._insisted = True
        wrong = [number for number, field in enumerate(self.asker.fields) if field.error]
        if wrong:
            self._move(wrong[0])
        return not wrong and not self.asker.refusal

    def confirm(self) -> None:
        if self.is_complete():
            self.submit(self.result)

    def submit(self, result: T) -> None:
        # Finished only afterwards: if saving fails, what was typed stays on the screen.
        self._submit(result)
        self.finished = True
        self.on_submit()

    def _edit(self, field: Field, key: Key) -> bool:
        if key.name in ("left", "right") and not self._moves_the_caret(field, key):
            self._nudge(field, 1 if key.name == "right" else -1)
        elif field.kind == "pick":
            return self._pick(field, key)
        elif field.kind == "number" and key.name == "space":
            self._move_on()
        else:
            return self._type(field, key)
        return True

    def _moves_the_caret(self, field: Field, key: Key) -> bool:
        """Whether this arrow moves the caret, rather than changing a number or a choice."""
        if field.kind in ("pick", "text", "prose"):
            return field.kind != "pick"
        editor = self.editor(field)
        if key.name == "right":
            return editor.caret < len(editor.text)
        return bool(editor.text) and not editor.replaces and field.index == 0

    def _pick(self, field: Field, key: Key) -> bool:
        hotkeys = [field.hotkey(number).strip() for number in range(len(field.items))]
        types = key.name not in (*hotkeys, "space", "question_mark") and bool(key.text)
        if field.is_picked_by_name:
            if not (types or (key.name == "space" and self._name_typed)):
                return False
            for typed in (self._name_typed + key.text, key.text):
                if (index := field.named(typed)) is not None:
                    self._choose(field, index)
                    self._name_typed, types = typed, False
                    break
            else:
                return False
            if len(typed) > 2 or not typed[-1].isdigit():  # More of a name may follow.
                return True
        elif key.name in hotkeys and key.name:
            self._choose(field, hotkeys.index(key.name))
        elif types and field.typed_into:
            self._choose(field, len(field.items) - 1)
            self.entered[field.typed_into] = key.text
        else:
            return False
        self.rebuild()
        keys = [other.key for other in self.asker.fields]
        # A value that has become needed, such as a new target's distance, comes next.
        wanted = self.asker.opens_on if self.asker.opens_on not in self.entered else None
        following = min(self.focus + 1, len(keys) - 1)
        following = self.focus if following in self._folded else following
        self._move(keys.index(wanted) if wanted in keys else following)
        if types:
            self.keep_typing()
        return True

    def _type(self, field: Field, key: Key) -> bool:
        editor = self.editor(field)
        before = editor.text
        if not editor.press(key):
            return False
        if key.text or editor.text != before:
            self.entered[field.key] = editor.text
            self.entered.pop(f"{field.key}@", None)
        if field.kind == "number" and not editor.text:
            self._editor = None  # Its default comes back, to be typed over.
        return True

    def keep_typing(self) -> None:
        """The next key adds to the focused field's text instead of replacing it."""
        if self.field:
            self.editor(self.field).replaces = False

    def _nudge(self, field: Field, step: int) -> None:
        if field.kind == "number":
            low, high = field.limits
            self.entered[field.key] = str(max(low, min(high, field.number + step)))
            self._editor = None
        elif field.items:
            self._choose(field, (field.index + step) % len(field.items))

    def _choose(self, field: Field, index: int) -> None:
        if field.kind == "search":
            self.entered[f"{field.key}@"] = index
        else:
            self.entered[field.key] = field.items[index].value

    def click(self, what: str) -> None:
        self._misplaced = False
        kind, _, number = what.partition(":")
        if kind == "field":
            self._move(int(number))
        elif kind == "item" and self.field and int(number) < len(self.field.items):
            self._choose(self.field, int(number))
            self.rebuild()

    def footnotes(self, width: int, palette: Palette) -> list[Text]:
        style = palette.muted if self.field else palette.warning
        hint = [Text(self.field.hint, palette.muted)] if self.field and self.field.hint else []
        return [*(Text(remark, style) for remark in self.asker.remarks), *hint]

    def figures(self, palette: Palette) -> list[Text]:
        """What the form comes to. It stands beside the fields, where there is room."""
        return []

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        fields = self.asker.fields
        notes = [
            Text(f"{field.label.rstrip(':')}: {field.error}", palette.bad)
            for field in fields
            if field.error and (self._insisted or self.entered.get(field.key))
        ]
        refusal = [Text(self.asker.refusal, palette.bad)] if self.asker.refusal else []
        notes = refusal or notes or self.footnotes(width, palette)
        if self._misplaced and self.field:
            how = "unit" if self.field.is_picked_by_name else self.field.kind
            wrong = say(
                f"misplaced.{how if how in ('unit', 'number') else 'pick'}", field=self.field.label
            )
            notes = [Text(wrong, palette.warning), *notes]
        if any(field.doubtful for field in fields):
            notes = [Text(f" {say('hint.moved_since')} ", palette.wreck), *notes]
        shown = [(n, field) for n, field in enumerate(fields) if n not in self._folded]
        cells = [FieldCell(field, n, partial(self._value, n, field, palette)) for n, field in shown]
        figures, left = self.figures(palette), min(width * 9 // 20, _FIELDS_WIDTH)
        if width < _TWO_SIDED or not cells:
            notes, figures = [*figures, *notes], []
        right = [line for figure in figures for line in wrap(figure, width - left - 1)]
        below = [line for note in notes for line in wrap(note, width)]
        least = max(min(len(cells), _LEAST_FIELD_LINES), min(len(right), height - 3))
        spare = max(height - max(len(cells), least) - len(below), min(3, height - least - 1))
        items = self.paint_items(width, palette, max(1, min(8, spare)))
        below = below[: max(1, height - least - len(items))]
        room = max(1, height - len(below) - len(items))
        lines = field_lines(cells, self.focus, left if right else width, room, palette)
        if right:
            right = [*right[: room - 1], right[room - 1] + "…"] if right[room:] else right
            pairs = zip_longest(lines, right, fillvalue=Text())
            lines = [Text.assemble(fit(own, left), " ", figure) for own, figure in pairs]
        gap = [Text()] if room > len(lines) + 2 and (items or below) and lines else []
        return [*lines, *gap, *items, *below]

    def field_note(self, field: Field, palette: Palette) -> Text:
        """What stands after a field's value."""
        if field.note or not field.items:
            return Text(
                f" {field.note}".rstrip(),
                palette.bad if field.doubtful else palette.muted * bool(field.items),
            )
        return Form.item_note(self, field, field.items[field.index], palette)

    def _value(self, number: int, field: Field, palette: Palette, width: int) -> Text:
        value = shorten(" ".join(field.shown.split()), width - 2)
        if number != self.focus:
            wrong = field.error and value
            shown = Text.assemble((f" {value} ", palette.wreck if wrong else palette.plate))
        elif field.kind in ("pick", "prose"):
            shown = Text.assemble((f"[{value}]", palette.cursor))
        else:
            shown = self.editor(field).paint(min(56, width - 2), palette, least=2)
            shown.append(f" {value}" if field.kind == "search" and field.items else "", "bold")
        return Text.assemble(shown, "" if field.row else self.field_note(field, palette))

    def item_note(self, field: Field, item: Item[Any], palette: Palette) -> Text:
        return Text.assemble((f" {item.note}" if item.note else "", palette.muted))

    def paint_items(self, width: int, palette: Palette, most: int) -> list[Text]:
        field = self.field
        if field is None:
            return []
        if isinstance(editor := self.editor(field), ProseEditor):
            rows, at = editor.paint_rows(width)
            hint = Text(say("form.new_line"), palette.muted)
            return [*rows[window(len(rows), at, max(1, most - 1))], hint][: max(1, most)]
        if not field.items:
            return []
        pieces = []
        rare = [] if field.items[field.index].is_rare else [i for i in field.items if i.is_rare]
        for number, item in enumerate(field.items[: len(field.items) - len(rare)]):
            hotkey = field.hotkey(number)
            style = f"{palette.muted} strike" if item.greyed else ""
            text = Text.assemble((hotkey, palette.key), (shorten(item.label, 28), style))
            text.append_text(self.item_note(field, item, palette))
            if number == field.index:
                text.stylize(palette.selected)
            pieces.append(clickable(text, f"prompt:item:{number}"))
        if rare:
            more = Text(f"▸ {say('form.more_items', count=len(rare))}", palette.muted)
            pieces.append(clickable(more, f"prompt:item:{len(pieces)}"))
        return flowed(pieces, width, most, field.index)
