"""Lines in the log that change nothing, in either game."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.bounds import Bounds
from rules.engine import Action, Table


@dataclass(frozen=True, kw_only=True)
class Note(Action[Any]):
    do = "note"
    text: str
    public: bool = False
    """It shows on the players' screen too."""

    def perform(self, table: Table[Any], /) -> None:
        table.note("note", text=self.text, public=self.public)


@dataclass(frozen=True, kw_only=True)
class Amended(Action[Any]):
    """It closes an amendment, and so is the one step that undo takes back."""

    do = "amended"
    line: Annotated[int, Bounds(1, 10**9)]

    def perform(self, table: Table[Any], /) -> None:
        table.note("amended", line=self.line)
