"""States, actions, answers and events as the JSON that the database holds."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.engine import Action
from rules.events import EVENT_VERSION, Event
from rules.questions import Answer, Origin
from rules.terms import Term
from sheets.files.reading import hints_of
from sheets.files.writing import without_defaults
from sheets.games import ZOIDS, Game
from sheets.problems import UserError

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
"""Pydantic's converter for a type."""


def dumps(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def encode_state(game: Game, state: Any) -> str:
    return adapter(game.battle).dump_json(state).decode()


def decode_state(game: Game, text: str) -> Any:
    return adapter(game.battle).validate_json(text)


def action_data(action: Action[Any]) -> dict[str, Any]:
    return {"do": action.do, **without_defaults(action)}


def action_from(game: Game, data: Mapping[str, Any]) -> Action[Any]:
    action: Action[Any] = adapter(game.actions[data["do"]]).validate_python(data)
    return action


def answers_data(answers: Sequence[Answer]) -> list[Any]:
    return [[answer.unit, answer.name, answer.value, answer.origin] for answer in answers]


def answers_from(data: Sequence[Any]) -> tuple[Answer, ...]:
    return tuple(Answer(unit, name, value, Origin(origin)) for unit, name, value, origin in data)


def encode_events(game: Game, events: Sequence[Event]) -> str:
    def changes(owner: type, values: Mapping[str, Any]) -> dict[str, Any]:
        hints = hints_of(owner)
        return {
            name: adapter(hints[name]).dump_python(
                value, mode="json", exclude_defaults=name == "turn"
            )
            for name, value in values.items()
        }

    encoded = []
    for event in events:
        data = {
            "version": event.version,
            "kind": event.kind,
            "unit": event.unit,
            "facts": dict(event.facts),
            "terms": [without_defaults(term) for term in event.terms],
            "unit_changes": changes(game.unit, event.unit_changes),
            "battle_changes": changes(game.battle, event.battle_changes),
        }
        encoded.append({key: value for key, value in data.items() if value})
    return dumps(encoded)


def decode_events(game: Game, text: str) -> tuple[Event, ...]:
    def changes(owner: type, values: Mapping[str, Any]) -> dict[str, Any]:
        hints = hints_of(owner)
        return {name: adapter(hints[name]).validate_python(value) for name, value in values.items()}

    events = []
    for data in json.loads(text):
        if data["version"] > EVENT_VERSION:
            raise UserError("battle_newer")
        events.append(
            Event(
                data["kind"],
                data.get("unit"),
                data.get("facts", {}),
                tuple(adapter(Term).validate_python(term) for term in data.get("terms", ())),
                changes(game.unit, data.get("unit_changes", {})),
                changes(game.battle, data.get("battle_changes", {})),
                data["version"],
            )
        )
    return tuple(events)


def prepare() -> None:
    """Make the converters that opening a battle would otherwise wait for."""
    for hint in (ZOIDS.battle, *hints_of(ZOIDS.unit).values(), Term):
        adapter(hint)
