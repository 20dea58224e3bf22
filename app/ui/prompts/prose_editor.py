"""Several lines of typed text with a caret, such as a sheet's notes."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from app.ui.drawing import clickable, line_breaks
from app.ui.prompts.base import Key
from app.ui.prompts.line_editor import CARET, LineEditor


class ProseEditor(LineEditor):
    one_line = False

    def __init__(self, text: str = "", among_fields: bool = False) -> None:
        """Ctrl+J breaks a line. So does Enter, unless `among_fields` leaves it to the form."""
        self._breaks = ("ctrl+j",) if among_fields else ("ctrl+j", "enter")
        super().__init__(text)
        self.replaces, self._width = False, 80

    def _rows(self) -> tuple[list[tuple[int, int]], int]:
        """Where each row on the screen starts and ends, and which has the caret."""
        starts = [0, *line_breaks(self.text, self._width - 2)]
        ends = [start - 1 for start in starts[1:]] + [len(self.text)]
        return list(zip(starts, ends, strict=True)), sum(s <= self.caret for s in starts) - 1

    def press(self, key: Key) -> bool:
        rows, at = self._rows()
        start, end = rows[at]
        if key.name in ("home", "end", "ctrl+a", "ctrl+e"):
            self.caret = start if key.name in ("home", "ctrl+a") else end
        elif key.name in ("ctrl+u", "ctrl+k"):
            self._put("", *((start, self.caret) if key.name == "ctrl+u" else (self.caret, end)))
        elif key.name in ("up", "down"):
            if not 0 <= (to := at + (1 if key.name == "down" else -1)) < len(rows):
                return False
            column, (start, end) = cell_len(self.text[start : self.caret]), rows[to]
            self.caret = min(end, start + len(set_cell_size(self.text[start:end], column)))
        else:
            return super().press(Key(key.name, "\n") if key.name in self._breaks else key)
        return True

    def paint_rows(self, width: int) -> tuple[list[Text], int]:
        """The lines, and the index of the caret's. Clicking a line puts the caret at its end."""
        self._width = max(4, width)
        rows, at = self._rows()
        lines = [Text(self.text[start : end + 1].replace("\n", "") + " ") for start, end in rows]
        lines[at].stylize(CARET, self.caret - rows[at][0], self.caret - rows[at][0] + 1)
        return [clickable(ln, f"caret:{end}") for ln, (_, end) in zip(lines, rows, strict=True)], at
