"""A game piece's values and chat palette, and the escaping of users' text in them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sheets.record.blocks import Grid
from sheets.record.rule_tables import runs
from sheets.text import clean_line, clean_prose, unused
from sheets.wording import listing, say

LONGEST_LABEL = 40
# Udonarium looks a variable up among all of a piece's elements, so these names are taken.
_RESERVED = ("character", "image", "imageidentifier", "common", "name", "size", "detail")
# Both kinds of brace expand a variable, and BCDice reads `\n` in a table as a line break.
_INERT = str.maketrans("{}｛｝\\", "()()＼")
# In chat, a word that starts with one of these may change a gauge or a portrait.
_CHAT_COMMAND = re.compile(r"(?<!\S)[:：@＠&＆]+")
# Udonarium Lily also runs `:` and `&` after s (secretly) and t (on the target).
_LETTERED_COMMAND = re.compile(r"(?<!\S)([sｓ]?[tｔ]?)[:：&＆]", re.IGNORECASE)


def inert(text: str) -> str:
    """Users' text as one line that the chat cannot take for a command or a variable."""
    text = _CHAT_COMMAND.sub("", clean_line(text).translate(_INERT))
    return " ".join(_LETTERED_COMMAND.sub(r"\1-", text).split())


def _identifier(text: str) -> str:
    """A label of words and underscores, valid in both `{label}` and CCFOLIA's `:label-3`."""
    plain = unicodedata.normalize("NFKC", text)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    return "_".join(words) or "_"


def shortened(name: str) -> str:
    return name[:LONGEST_LABEL]


def detailed(what: str, details: Iterable[str]) -> str:
    listed = listing(filter(None, details))
    return say("online.detailed", what=what, details=listed) if listed else what


@dataclass(frozen=True)
class Value:
    key: str
    """An identifier that is the same in every language."""
    group: str
    label: str
    now: int
    most: int | None = None
    """A gauge's maximum: 0 if it has no limit, and None for a value that is no gauge."""


@dataclass(frozen=True)
class PaletteLine:
    """One line of a chat palette: a roll with its label, a heading, or a change to a gauge."""

    key: tuple[str, ...]
    """Identifies the roll and what it is made with, independently of the language."""
    command: str
    label: str

    def __str__(self) -> str:
        return f"{self.command} {self.label}".rstrip()


@dataclass
class Piece:
    name: str
    initiative: int = 0
    size: int = 1
    picture: str = ""
    values: list[Value] = field(default_factory=list)
    lines: list[PaletteLine] = field(default_factory=list)
    tables: list[Grid] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._names = set(_RESERVED)
        self._line_labels: set[str] = set()
        self._groups: dict[str, str] = {}
        self._labels: dict[str, str] = {}
        self.memo_group = self._claim(say("online.about"))
        self.memo_label = self._claim(say("field.notes"))

    def _claim(self, wanted: str) -> str:
        label = _identifier(wanted)
        folded = unused(label.casefold(), self._names, "_")
        self._names.add(folded)
        return label + folded.removeprefix(label.casefold())

    def add(self, key: str, group: str, label: str, now: int, most: int | None = None) -> None:
        if group not in self._groups:
            self._groups[group] = self._claim(group)
        self._labels[key] = self._claim(label)
        self.values.append(Value(key, self._groups[group], self._labels[key], now, most))

    def add_counter(self, key: str, most: int = 0, now: int = 0) -> None:
        """A number that the player sets before a roll."""
        self.add(key, say("online.in_play"), say(f"online.{key}"), now, most)

    def label(self, key: str) -> str:
        return self._labels[key]

    def roll(self, key: tuple[str, ...], command: str, label: str) -> None:
        """Add a palette line. In the command, `{key}` stands for the value of that key."""
        command = re.sub(r"\{(.+?)\}", lambda found: f"{{{self.label(found[1])}}}", command)
        label = unused(inert(label), self._line_labels, " #")
        self._line_labels.add(label)
        self.lines.append(PaletteLine(key, command, label))

    def heading(self, key: str, **facts: object) -> None:
        self.lines.append(PaletteLine(("heading", key), "◆", say(f"palette.{key}", **facts)))

    def spend(self, key: str) -> None:
        """Add a line that takes 1 off a gauge. It is the tool's command, not BCDice's."""
        self.lines.append(PaletteLine(("spend", key), f":{self.label(key)}-1", ""))

    def add_tables(self, tables: Sequence[Grid]) -> None:
        """Add each table as one palette line that rolls its dice and lists its results."""
        for table in tables:
            self.tables.append(table)
            rows = " / ".join(f"{rolls} {results[0]}" for rolls, results in runs(table.rows))
            label = say("online.table", title=table.title, rows=rows)
            self.roll(("table", str(len(self.tables))), table.columns[0], label)

    @property
    def palette(self) -> str:
        return "\n".join(map(str, self.lines))

    @property
    def memo(self) -> str:
        return clean_prose("\n".join(filter(None, self.notes)))
