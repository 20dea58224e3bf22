"""Actions that only add a line to the log, in either game."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.bounds import Bounds
from rules.engine import Action, Table


@dataclass(frozen=True, kw_only=True)
class Note(Action[Any]):
    do = "note"
    text: str
    public: bool = False
    """Whether the players' screen shows it too."""

    def perform(self, table: Table[Any], /) -> None:
        table.note("note", text=self.text, public=self.public)


@dataclass(frozen=True, kw_only=True)
class Amended(Action[Any]):
    """Marks the end of an amendment, so that one undo takes the whole amendment back."""

    do = "amended"
    line: Annotated[int, Bounds(1, 10**9)]

    def perform(self, table: Table[Any], /) -> None:
        table.note("amended", line=self.line)
