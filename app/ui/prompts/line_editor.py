"""One line of typed text with a caret. Every inline field is one, so keys act alike in all."""

import re

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from app.ui.prompts.base import PASTE, Key
from app.ui.theme import Palette
from sheets.text import narrow

CARET = Style(reverse=True)
"""The screen also puts the terminal's cursor here, since an IME draws at the cursor."""
WHOLE_NUMBER = re.compile(r"[-0-9]+")
DIGITS = re.compile(r"[0-9]+")
DICE = re.compile(r"[0-9 +,、]+")
_LONGEST = 500


class LineEditor:
    one_line = True

    def __init__(self, text: str = "", allowed: re.Pattern[str] | None = None) -> None:
        """With `allowed`, other characters are not typed, and full-width ones are narrowed."""
        self._allowed = allowed
        self.offer(text)

    def offer(self, text: str) -> None:
        """Show this text, for the next typing to replace."""
        self.text, self.caret, self.replaces = text, len(text), True

    def press(self, key: Key) -> bool:
        text, caret = self.text, self.caret
        word_start = len(re.sub(r"\S*\s*$", "", text[:caret], count=1))
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(text)}
        moves |= {"ctrl+a": 0, "ctrl+e": len(text), "ctrl+left": word_start}
        cuts = {"backspace": (max(0, caret - 1), caret), "ctrl+w": (word_start, caret)}
        cuts |= {"ctrl+u": (0, len(text)), "ctrl+k": (caret, len(text))}
        cuts["delete"] = (caret, caret + 1) if caret < len(text) else (0, len(text) * self.replaces)
        if key.name in moves:
            self.caret = max(0, min(len(text), moves[key.name]))
        elif key.name in cuts:
            self._put("", *cuts[key.name])
        elif (typed := self._typed(key)) is not None:
            self._put(typed, *((0, len(text)) if self.replaces else (caret, caret)))
        else:
            return False
        self.replaces = False
        return True

    def _typed(self, key: Key) -> str | None:
        if self._allowed is None:
            return (key.text.replace("\n", " ") if self.one_line else key.text) or None
        # A wrong paste goes in as it is, so that the field can say what is wrong with it.
        typed = narrow(key.text).replace("\n", " ")
        return typed if typed and (key.name == PASTE or self._allowed.fullmatch(typed)) else None

    def _put(self, text: str, start: int, end: int) -> None:
        # A paste is cut far past any line's limit, so the field still says that it is too long.
        text = text[: _LONGEST if self.one_line else None]
        self.text, self.caret = self.text[:start] + text + self.text[end:], start + len(text)

    def paint(self, most: int, palette: Palette, *, least: int = 1) -> Text:
        """At most so many cells between its brackets, scrolled to the caret."""
        before, after, most = self.text[: self.caret], self.text[self.caret :] + " ", max(6, most)
        while cell_len(before) > most - min(most // 2, cell_len(after)):
            before = "…" + before[2:]
        while cell_len(before + after) > most:
            after = after[:-2] + "…"
        after += " " * (least - cell_len(before + after))
        inside = Text.assemble(
            (before, palette.cursor if self.replaces else ""), (after[0], CARET), after[1:]
        )
        inside.stylize_before(palette.field)
        return Text.assemble(("[", palette.key), inside, ("]", palette.key))
