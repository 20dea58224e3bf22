"""What a prompt is."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from app.look import Palette
from app.page import Command
from sheets.text import narrow

_SIGNS = {" ": "space", "?": "question_mark", "!": "exclamation_mark", "*": "asterisk"}
_SIGNS |= {"+": "plus", "-": "minus", "/": "slash"}


@dataclass(frozen=True)
class Key:
    name: str
    """Textual's name for the key, or for its ASCII twin when an IME sent a full-width one."""
    text: str = ""
    """What it types, if anything."""

    @classmethod
    def typed(cls, character: str) -> "Key":
        twin = narrow(character)
        return cls(_SIGNS.get(twin, twin), character)


class Prompt:
    finished = False
    tall = False
    """It needs the whole screen."""
    yields = False
    """It steps aside while an action waits for a roll, and comes back after."""
    watched: str | None = None
    """The unit to show while it is open."""

    def press(self, key: Key) -> bool:
        """Whether the key was for this prompt."""
        raise NotImplementedError

    def click(self, what: str) -> None:
        pass

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        raise NotImplementedError

    def hints(self) -> Sequence[Command]:
        return Command("enter", "confirm"), Command("escape", "cancel")
