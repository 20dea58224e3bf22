"""Keys and what they do, as the key bar and the help list show them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from app.ui.drawing import clickable
from app.ui.theme import Palette
from sheets.wording import language, say

REMOVE = "X,delete"
"""The keys that delete, sell or wreck. No screen has a harmless use for them."""
_KEY_NAMES = {"question_mark": "?", "slash": "/", "escape": "Esc", "delete": "Del"}
_KEY_NAMES |= {"exclamation_mark": "!", "asterisk": "*", "plus": "+", "minus": "-"}
_KEY_NAMES |= {"pagedown": "PgDn", "pageup": "PgUp"}
_KEY_NAMES |= {"left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass(frozen=True)
class KeyHint:
    keys: str
    """Separated by commas. The first is the one shown."""
    name: str
    """Its wording is `command.<name>`, and in full `about.<name>`."""

    @property
    def key(self) -> str:
        return self.keys if self.keys[0] == "," else self.keys.split(",")[0]

    @property
    def shown_key(self) -> str:
        key = (
            say("key.backspace") if self.key == "backspace" else _KEY_NAMES.get(self.key, self.key)
        )
        return key.title() if key.islower() and len(key) > 1 else key

    def has_key(self, key: str) -> bool:
        return key == self.key or key in self.keys.split(",")


@dataclass(frozen=True)
class Command(KeyHint):
    run: Callable[[], object]
    in_bar: bool = True


@dataclass(frozen=True)
class MenuCommand(Command):
    """An entry of a menu, for help to find. Its `keys` lead there, one after the other."""

    label: str = ""

    @property
    def shown_key(self) -> str:
        return self.keys.replace("space", "Space")


def hint_text(hint: KeyHint, palette: Palette, label: str = "") -> Text:
    label = label or say(f"command.{hint.name}")
    return clickable(Text.assemble((hint.shown_key, palette.key), f" {label}"), f"key:{hint.key}")


def key_bar(hints: Sequence[KeyHint], last: KeyHint, width: int, palette: Palette) -> Text:
    """As many key hints as fit the width, with `last` at the right end."""
    plain = tuple(KeyHint(hint.keys, hint.name) for hint in (*hints, last))
    return _key_bar(plain, width, palette, language())


@lru_cache(maxsize=64)
def _key_bar(hints: tuple[KeyHint, ...], width: int, palette: Palette, _language: str) -> Text:
    *pieces, last = (Text.assemble(" ", hint_text(hint, palette), " ") for hint in hints)
    line = Text()
    for piece in pieces:
        if line.cell_len + piece.cell_len + last.cell_len <= width:
            line.append_text(piece)
    gap = " " * (width - line.cell_len - last.cell_len)
    return Text.assemble(line, gap, last, style=palette.plate)
