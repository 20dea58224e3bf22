"""A line of a battle's log, apart from the store so that reading one needs no SQLModel."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine import Action
from rules.events import Event
from rules.questions import Answer
from sheets.games import Game
from sheets.store import codec


@dataclass(frozen=True)
class Entry:
    """One action in the log. Its texts are decoded only when they are needed."""

    game: Game
    id: int
    parent: int | None
    undo_to: int | None
    number: int
    turn: int
    has_checkpoint: bool
    action_text: str
    answers_text: str
    events_text: str

    @cached_property
    def action(self) -> Action[Any]:
        return codec.action_from(self.game, json.loads(self.action_text))

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        return codec.answers_from(json.loads(self.answers_text))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return codec.decode_events(self.game, self.events_text)
