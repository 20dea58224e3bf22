"""A key press, and the base of every prompt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rich.text import Text

from app.ui.commands import Command
from app.ui.theme import Palette
from sheets.text import narrow

T = TypeVar("T")
_SIGNS = {" ": "space", "?": "question_mark", "!": "exclamation_mark", "*": "asterisk"}
_SIGNS |= {"+": "plus", "-": "minus", "/": "slash"}
PASTE = "paste"


@dataclass(frozen=True)
class Key:
    name: str
    """Textual's name for the key, or for its ASCII twin when an IME sent a full-width one."""
    text: str = ""
    """What it types, if anything. A paste is one key with all of its text."""

    @classmethod
    def typed(cls, character: str) -> "Key":
        twin = narrow(character)
        return cls(_SIGNS.get(twin, twin), character)


class Prompt:
    finished = False
    tall = False
    """It takes the room of the panels above it."""
    yields = False
    """Whether it is hidden while an action waits for a roll, and shown again afterwards."""
    watched: str | None = None
    """The unit to show while it is open."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    def press(self, key: Key) -> bool:
        """Handle a key. Returns whether this prompt used it."""
        if command := next((own for own in self.commands() if own.has_key(key.name)), None):
            command.run()
            return True
        return self.type(key)

    def commands(self) -> Sequence[Command]:
        """The commands available now, in the order that the key bar shows them."""
        return ()

    def type(self, key: Key) -> bool:
        """Handle a key that is not a command. Returns whether it was used."""
        return False

    def close(self) -> None:
        self.finished = True

    def click(self, what: str) -> None:
        pass

    def is_overtaken(self, begun: Sequence[object]) -> bool:
        """Whether the prompt is obsolete, now that a phone has begun or finished these actions."""
        return False

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        raise NotImplementedError

    def aside(self) -> str:
        """A few words for the corner of its panel, such as how far it is scrolled."""
        return ""


def steps(moves: Mapping[str, T], move: Callable[[T], object]) -> list[Command]:
    """Commands for movement keys such as the arrows, which are hidden from the key bar."""
    return [Command(keys, "step", partial(move, by), in_bar=False) for keys, by in moves.items()]
