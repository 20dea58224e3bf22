"""The fields of a form.

A form is a function that asks an `Asker` for each value in turn, and builds its result from
them. It runs again after every key, so a field's options and default may depend on those before.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import Any, Generic, Literal, TypeVar

from sheets.files.limits import MAX_PROSE
from sheets.text import (
    begins_with,
    clean_line,
    clean_prose,
    grouped_number,
    matches,
    narrow,
    search_key,
)
from sheets.wording import fold, has_wording, say

T = TypeVar("T")
HOTKEYS = "123456789abcdefghijklmnopqrstuvwxyz"
FieldKind = Literal["pick", "number", "text", "prose", "search"]
_HIGHEST = {"ammo": 9999, "wounds": 99}


@dataclass(frozen=True)
class Item(Generic[T]):
    value: T
    label: str
    note: str = ""
    greyed: bool = False
    brief: str = ""
    """A shorter note, shown when columns of figures leave little room."""
    is_rare: bool = False
    tag: str = ""
    """A unit's label, as in R6. An item that has one is picked by typing it, or its name."""


@dataclass
class Field:
    key: str
    label: str
    shown: str
    kind: FieldKind
    items: Sequence[Item[Any]] = ()
    index: int = 0
    number: int = 0
    limits: tuple[int, int] = (0, 0)
    doubtful: bool = False
    hint: str = ""
    """Shown while it has the focus."""
    error: str = ""
    is_rare: bool = False
    """It is folded away until it is asked for, or has a value."""
    row: str = ""
    """Fields with a row are laid out as a table, under their labels. Only its first line shows."""
    note: str = ""
    """Its value in words, to stand after it."""
    typed_into: str = ""
    """The key of the text field that the pick's last option opens. Typing is sent there."""

    @property
    def is_picked_by_name(self) -> bool:
        return self.kind == "pick" and any(item.tag for item in self.items)

    def named(self, typed: str) -> int | None:
        """The first item with this label, or with this number in it, or else with this name."""
        wanted, items = search_key(typed), list(enumerate(self.items))
        by_tag = (
            n
            for n, i in items
            if i.tag
            and wanted in (i.tag.lower(), i.tag[1:].lower())
            and (wanted[1:] or wanted.isdigit())
        )
        by_start = (n for n, i in items if begins_with(typed, i.tag) or begins_with(typed, i.label))
        by_name = (n for n, i in items if matches(typed, i.label))
        return next(chain(by_tag, by_start, by_name), None)

    def hotkey(self, number: int) -> str:
        if self.is_picked_by_name:
            return f"{self.items[number].tag} ".lstrip()
        keys = HOTKEYS[:9] if self.typed_into else HOTKEYS
        return f"{keys[number]} " if self.kind == "pick" and number < len(keys) else ""


def _label(key: str) -> str:
    return say(f"form.{key}" if has_wording(f"form.{key}") else f"field.{key}")


@dataclass
class Asker:
    entered: dict[str, Any] = field(default_factory=dict)
    """What the user has typed or picked, by key. Everything else takes its default."""
    fields: list[Field] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    watched: str | None = None
    """The unit that the form is about, to show beside it."""
    refusal: str = ""
    opens_on: str | None = None
    """The key of the field to begin on, if not the first."""
    rare: bool = False
    """Whether the fields asked for from now on are folded away."""

    @contextmanager
    def rarely(self) -> Iterator[None]:
        earlier, self.rare = self.rare, True
        yield
        self.rare = earlier

    def _add(
        self, key: str, label: str | None, shown: str, kind: FieldKind, **details: Any
    ) -> Field:
        stem = key.split("#")[0]
        hint = say(f"hint.{stem}") if has_wording(f"hint.{stem}") else ""
        self.fields.append(
            Field(
                key,
                label or _label(stem),
                shown,
                kind,
                is_rare=self.rare,
                **{"hint": hint, **details},
            )
        )
        return self.fields[-1]

    def pick(
        self, key: str, items: Sequence[Item[T]], default: Any = None, label: str | None = None
    ) -> T:
        """`items` must not be empty. A default that is not among them means the first."""
        values = [item.value for item in items]
        wanted = (
            self.entered[key] if key in self.entered and self.entered[key] in values else default
        )
        index = values.index(wanted) if wanted in values else 0
        shown = f"{items[index].tag} {items[index].label}".strip()
        added = self._add(key, label, shown, "pick", items=items, index=index)
        added.hint = added.hint or (say("hint.target") if added.is_picked_by_name else "")
        return values[index]

    def pick_or_type(self, key: str, names: Sequence[str], default: str | None, other: str) -> str:
        """One of these names, or a new one. `other` labels the option that asks for it."""
        items: list[Item[str | None]] = [Item(name, name) for name in names]
        items.append(Item(None, other))
        picked = self.pick(key, items, default or names[0])
        self.fields[-1].typed_into = text_key = f"{key}_name"
        typed = picked or self.text(text_key)
        return next((name for name in names if not picked and fold(name) == fold(typed)), typed)

    def word(self, key: str, table: str, values: Sequence[T], default: Any = None) -> T:
        """One of several values that have wording; None among them reads as "none"."""
        items = [Item(v, say("word.none" if v is None else f"{table}.{v}")) for v in values]
        return self.pick(key, items, default)

    def yes(self, key: str, default: bool = False, label: str | None = None) -> bool:
        items = [Item(False, say("word.no")), Item(True, say("word.yes"))]
        return self.pick(key, items, default, label)

    def number(
        self,
        key: str,
        default: int,
        low: int = 0,
        high: int = 999,
        *,
        doubtful: bool = False,
        label: str | None = None,
        required: bool = False,
    ) -> int:
        """A number field. A `required` one starts blank, and returns `default` until filled in."""
        typed = self.entered.get(key, "")
        value = grouped_number(typed) if typed else default
        error = say("problem.required") if required and not typed else ""
        if value is None:
            value, error = default, say("problem.not_a_number", value=typed)
        elif typed and not low <= value <= high:
            value, error = default, say("problem.out_of_range", low=low, high=high)
        details = {"number": value, "limits": (low, high), "doubtful": doubtful and not typed}
        shown = narrow(typed) or ("" if required else str(default))
        self._add(key, label, shown, "number", error=error, **details)
        return value

    def text(self, key: str, default: str = "", *, required: bool = True, most: int = 200) -> str:
        typed: str = self.entered.get(key, default)
        text = clean_line(typed)
        error = say("problem.required") if required and not text else ""
        error = say("problem.too_long", most=most) if len(text) > most else error
        self._add(key, None, typed, "text", error=error)
        return text

    def prose(self, key: str, default: str = "") -> str:
        typed: str = self.entered.get(key, default)
        error = say("problem.too_long", most=MAX_PROSE) if len(typed) > MAX_PROSE else ""
        self._add(key, None, typed, "prose", error=error)
        return clean_prose(typed).strip()

    def search(self, key: str, find: Callable[[str], Sequence[Item[T]]]) -> T | None:
        """A search field for a long list: typing filters the items, and the arrows pick one."""
        query = self.entered.get(key, "")
        items = find(query)
        index = min(self.entered.get(f"{key}@", 0), max(0, len(items) - 1))
        error = "" if items else say("ui.nothing_found", query=query)
        shown = items[index].label if items else query
        self._add(key, None, shown, "search", items=items, index=index, error=error)
        return items[index].value if items else None

    def refuse(self, message: str) -> None:
        """Mark the whole form as unacceptable, whatever is typed into it."""
        self.refusal = message

    def reject(self, message: str) -> None:
        """Put an error on the field that was asked for last."""
        self.fields[-1].error = message


def ask_changes(ask: Asker, now: dict[str, Any], suffix: str = "") -> dict[str, Any]:
    """Ask for each value with a field that suits its type. Returns the changed values."""
    asked: dict[str, Any] = {}
    for key, value in now.items():
        if isinstance(value, bool):
            asked[key] = ask.yes(key + suffix, value)
        elif isinstance(value, int):
            asked[key] = ask.number(key + suffix, value, high=_HIGHEST.get(key, 999))
        elif isinstance(value, StrEnum):
            asked[key] = ask.word(key, key, list(type(value)), value)
        else:
            asked[key] = ask.text(key, value)
    return {key: value for key, value in asked.items() if value != now[key]}
