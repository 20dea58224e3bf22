"""What a key does to the field under the editor's cursor."""

from app.editor.controls import Control, ControlKind
from app.editor.cursor import Cursor
from app.editor.editing import Editing
from app.ui.prompts.base import Key
from sheets.text import begins_with

_STEPS = {"left": -1, "right": 1, "space": 1}


def choose(editing: Editing, cursor: Cursor, control: Control, step: int) -> None:
    values, now = [value for value, _ in control.options], editing.value(cursor.place)
    at = values.index(now) + step if now in values else 0
    editing.set(cursor.place, values[at % len(values)])


def toggle(editing: Editing, cursor: Cursor, control: Control, number: int) -> None:
    cursor.tick, value, ticked = number, control.options[number][0], editing.value(cursor.place)
    editing.set(
        cursor.place, [v for v in ticked if v != value] if value in ticked else [*ticked, value]
    )


def _into_choice(editing: Editing, cursor: Cursor, control: Control, key: Key) -> None:
    if key.name in _STEPS:
        choose(editing, cursor, control, _STEPS[key.name])
        return
    values, now = [value for value, _ in control.options], editing.value(cursor.place)
    after = values.index(now) + 1 if now in values else 0
    for value, label in (*control.options[after:], *control.options[:after]):
        if begins_with(key.text, label):
            editing.set(cursor.place, value)
            return


def _into_ticks(editing: Editing, cursor: Cursor, control: Control, key: Key) -> None:
    values = [value for value, _ in control.options]
    if key.name in ("left", "right"):
        cursor.tick = (cursor.tick + _STEPS[key.name]) % len(values)
    elif key.name in ("space", *values):
        toggle(
            editing, cursor, control, values.index(key.name) if key.name in values else cursor.tick
        )


def type_into(editing: Editing, cursor: Cursor, key: Key) -> bool:
    """Returns whether the field used the key. Outside text fields, `?` is left for help."""
    control, editor = cursor.control, cursor.editor
    if control is None or (
        key.name == "question_mark" and control.way not in (ControlKind.TEXT, ControlKind.PROSE)
    ):
        return False
    if editor:
        if edited := editor.press(key):
            editing.set(cursor.place, editor.text, typing=True)
        return edited
    if control.way is ControlKind.PILOT or not (key.text or key.name in _STEPS):
        return False
    (_into_choice if control.way is ControlKind.CHOICE else _into_ticks)(
        editing, cursor, control, key
    )
    return True
