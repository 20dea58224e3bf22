"""The log: its last lines above the prompt, and the whole of it to browse."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from app.drawing import clickable, fit, wrap
from app.look import Palette
from app.page import Command
from app.prompts.base import Key, Prompt
from rules.events import Event, State
from sheets.battles.narration import Tone, narrate
from sheets.store.battle_store import Entry
from sheets.wording import language, say

_AMENDING = (Command("e,enter", "edit"), Command("i", "insert"), Command("d,delete", "delete"))


def paragraph_lines(
    battle: State, events: Iterable[Event], width: int, palette: Palette
) -> list[Text]:
    styles = {
        Tone.PLAIN: "",
        Tone.HEADING: palette.title,
        Tone.ACTION: "bold",
        Tone.HARM: palette.warning,
        Tone.GRAVE: palette.bad,
        Tone.BY_HAND: "italic",
    }
    sentences = []
    for sentence in narrate(battle, events):
        text = Text.assemble((sentence.text, styles[sentence.tone]))
        if sentence.working:
            text.append(say("log.working", working=sentence.working), palette.muted)
        sentences.append(text)
    if not sentences:
        return []
    first, *rest = wrap(Text(say("word.space")).join(sentences), width - 2)
    return [
        Text.assemble(("- ", palette.muted), first),
        *(Text.assemble("  ", line) for line in rest),
    ]


class LogTail:
    """The last lines of the log. It keeps them worded from one key to the next."""

    def __init__(self) -> None:
        self._setting: object = None
        self._worded: dict[int, tuple[Sequence[Event], list[Text]]] = {}

    def lines(
        self,
        battle: State,
        actions: Iterable[Sequence[Event]],
        width: int,
        height: int,
        palette: Palette,
    ) -> list[Text]:
        """`actions` run from the latest back; only as many are worded as fit."""
        setting = [unit.name for unit in battle.units.values()], width, palette, language()
        known = self._worded if setting == self._setting else {}
        self._setting, self._worded = setting, {}
        lines: list[Text] = []
        for events in actions:
            if len(lines) >= height:
                break
            worded = known.get(id(events)) or (
                events,
                paragraph_lines(battle, events, width, palette),
            )
            self._worded[id(events)] = worded
            lines = worded[1] + lines
        return [*[Text()] * height, *lines][-height:] if height > 0 else []


class LogBrowser(Prompt):
    tall = True

    def __init__(
        self, battle: State, entries: Sequence[Entry], amend: Callable[[int, str], None]
    ) -> None:
        self.battle, self.entries, self._amend = battle, entries, amend
        self.cursor = len(entries) - 1

    def press(self, key: Key) -> bool:
        everything = len(self.entries)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -8,
            "pagedown": 8,
            "home": -everything,
            "end": everything,
        }
        if key.name in steps:
            self.cursor = max(0, min(everything - 1, self.cursor + steps[key.name]))
        elif command := next((c for c in _AMENDING if key.name in c.keys.split(",")), None):
            self._amend(self.cursor, command.name)
        elif key.name in ("escape", "l"):
            self.finished = True
        else:
            return False
        return True

    def click(self, what: str) -> None:
        self.cursor = int(what)

    def hints(self) -> Sequence[Command]:
        moves = Command("up", "earlier"), Command("down", "later")
        return *_AMENDING, Command("escape", "close"), *moves

    def _lines(self, number: int, width: int, palette: Palette) -> list[Text]:
        lines = paragraph_lines(self.battle, self.entries[number].events, width - 5, palette)
        lines = lines or [Text(f"- {say('ui.passes')}", palette.muted)]
        mark = ">" if number == self.cursor else " "
        margins = [f"{number + 1:>4}{mark}", *["     "] * (len(lines) - 1)]
        style = palette.selected.removeprefix("bold ") if number == self.cursor else ""
        return [
            clickable(
                fit(Text.assemble((margin, palette.muted), line), width, style), f"prompt:{number}"
            )
            for margin, line in zip(margins, lines, strict=True)
        ]

    def paint(self, width: int, height: int, palette: Palette) -> list[Text]:
        lines = self._lines(self.cursor, width, palette)[:height]
        before, after = self.cursor - 1, self.cursor + 1
        while len(lines) < height and (before >= 0 or after < len(self.entries)):
            if before >= 0:
                lines = self._lines(before, width, palette)[len(lines) - height :] + lines
            if after < len(self.entries):
                lines += self._lines(after, width, palette)[: height - len(lines)]
            before, after = before - 1, after + 1
        return lines
