"""Actions that only add a line to the log, in either game."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.bounds import Bounds
from rules.engine import Action, Resolution


@dataclass(frozen=True, kw_only=True)
class Note(Action[Any]):
    do = "note"
    text: str
    public: bool = False
    """Whether the players' screen shows it too."""

    def perform(self, resolution: Resolution[Any], /) -> None:
        resolution.note("note", text=self.text, public=self.public)


@dataclass(frozen=True, kw_only=True)
class Amended(Action[Any]):
    """Marks the end of an amendment, so that one undo takes the whole amendment back."""

    do = "amended"
    line: Annotated[int, Bounds(1, 10**9)]

    def perform(self, resolution: Resolution[Any], /) -> None:
        resolution.note("amended", line=self.line)
