"""The log: the latest results in a panel, and the whole of it, with its arithmetic, to browse."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache, partial

from rich.text import Text

from app.ui.commands import Command
from app.ui.drawing import clickable, fit, wrap
from app.ui.panels import Block, panel
from app.ui.prompts.base import Prompt, steps
from app.ui.theme import Palette
from rules.events import State
from sheets.battles.narration import Sentence, Tone, gist, narrate
from sheets.play.view import Outcome
from sheets.store.battle_store import Entry
from sheets.wording import say


class AmendBy(Enum):
    EDITING = auto()
    INSERTING = auto()
    DELETING = auto()


def _joined(sentences: Sequence[Sentence], palette: Palette) -> Text:
    styles = {
        Tone.PLAIN: "",
        Tone.HEADING: palette.title,
        Tone.ACTION: "bold",
        Tone.HARM: palette.warning,
        Tone.GRAVE: palette.bad,
        Tone.BY_HAND: "italic",
    }
    return Text(say("word.space")).join(
        Text.assemble(
            (s.text, styles[s.tone]),
            (say("log.working", working=s.working) if s.working else "", palette.muted),
        )
        for s in sentences
    )


@lru_cache(maxsize=256)
def outcome_lines(outcome: Outcome, width: int, palette: Palette) -> tuple[list[Text], list[Text]]:
    """The outcome's result lines, and its lines of rolls."""
    lines = [part for line in outcome.lines for part in wrap(_joined(line, palette), width - 2)]
    rolls = wrap(Text(outcome.rolls, palette.muted), width - 2) if outcome.rolls else []
    return (
        [Text.assemble(("  " if n else "▸ ", palette.muted), line) for n, line in enumerate(lines)],
        [Text.assemble("  ", line) for line in rolls],
    )


def log_panel(outcomes: Sequence[Outcome], palette: Palette, width: int, height: int) -> Block:
    """The log panel. If room is short, the latest result's rolls are dropped before its text."""
    room, lines, cut = height - 2, list[Text](), 0
    for number, outcome in enumerate(outcomes):
        told, rolls = outcome_lines(outcome, width - 4, palette)
        if not number and len(told) > room:
            lines, cut = told[:room], len(told) - room
        if len(lines) + len(told) > room:
            break
        lines = [*told, *(rolls if len(lines) + len(told) + len(rolls) <= room else ()), *lines]
    footer = Text(say("ui.more_in_log", count=cut), palette.key) if cut else None
    lines = [*[Text()] * (room - len(lines)), *lines]
    return panel(say("board.log"), lines, width, height, palette, footer=footer)


class LogBrowser(Prompt):
    tall = True

    def __init__(
        self, battle: State, entries: Sequence[Entry], amend: Callable[[int, AmendBy], None]
    ) -> None:
        self.battle, self.entries, self._amend = battle, entries, amend
        self.cursor = len(entries) - 1

    @property
    def title(self) -> str:
        return say("board.whole_log")

    def aside(self) -> str:
        return f"{self.cursor + 1}/{len(self.entries)}"

    def commands(self) -> Sequence[Command]:
        count, amend = len(self.entries), partial(self._amend, self.cursor + 1)
        return (
            Command("e,enter", "edit", partial(amend, AmendBy.EDITING)),
            Command("i", "insert", partial(amend, AmendBy.INSERTING)),
            Command("d,delete", "delete", partial(amend, AmendBy.DELETING)),
            Command("escape,l", "close", self.close),
            Command("up", "earlier", partial(self._step, -1)),
            Command("down", "later", partial(self._step, 1)),
            *steps({"pageup": -8, "pagedown": 8, "home": -count, "end": count}, self._step),
        )

    def _step(self, by: int) -> None:
        self.cursor = max(0, min(len(self.entries) - 1, self.cursor + by))

    def click(self, what: str) -> None:
        if what.isdigit() and int(what) < len(self.entries):
            self.cursor = int(what)

    def _lines(self, number: int, width: int, palette: Palette) -> list[Text]:
        events, here = self.entries[number].events, number == self.cursor
        sentences = narrate(self.battle, events) or [Sentence(gist(self.battle, events))]
        lines = wrap(_joined(sentences, palette), width - 6)
        margins = [f"{number + 1:>4}{'>' if here else ' '} ", *[" " * 6] * (len(lines) - 1)]
        style = palette.selected.removeprefix("bold ") if here else ""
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
        return [*lines, *[Text()] * (height - len(lines))]
