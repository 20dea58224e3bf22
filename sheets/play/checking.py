"""Checking the values that a caller gives, by the same limits as a battle script's."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from rules.engine import Action
from rules.notes import Amended
from rules.questions import Question, Roll, Value
from rules.zoids.map.board import Board
from rules.zoids.ruleset import RuleSet
from sheets.battles.dice import dice_name
from sheets.files.reading import Reader, Special, shown
from sheets.games import Game
from sheets.kinds import KINDS
from sheets.play.access import CommandRefusedError
from sheets.wording import listing

T = TypeVar("T")
_READ_ALREADY: tuple[type, ...] = (*KINDS.values(), RuleSet, Board)
"""These types are not checked again: their own readers validated them when they were stored."""


def _as_it_is(kind: type) -> Special:
    return lambda reader, raw, place: (
        raw if isinstance(raw, kind) else reader.fail(place, "not_a_table")
    )


def _loose(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _loose(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_loose(item) for item in value]
    if is_dataclass(value) and not isinstance(value, _READ_ALREADY):
        return {field.name: _loose(getattr(value, field.name)) for field in fields(value)}
    return value


def checked(kind: type[T], value: object) -> T:
    """The value with its text cleaned. Refuses one that is out of bounds or of the wrong type."""
    reader = Reader({kind: _as_it_is(kind) for kind in _READ_ALREADY}, blank_is_default=False)
    read: T = reader.read(kind, _loose(value))
    if reader.failed:
        errors = (problem for problem in reader.problems if not problem.warning)
        raise CommandRefusedError("impossible_value", cause=listing(errors))
    return read


def checked_action(game: Game, action: Action[Any]) -> Action[Any]:
    if type(action) not in game.actions.values() or isinstance(action, Amended):
        raise CommandRefusedError("not_an_action", name=type(action).__name__)
    return checked(type(action), action)


def check_answer(question: Question, value: Value) -> None:
    if type(value) in (int, str) and question.accepts(value):
        return
    if isinstance(question, Roll):
        low, high, dice = question.count, question.count * question.sides, dice_name(question)
        raise CommandRefusedError("wrong_die", value=shown(value), dice=dice, low=low, high=high)
    raise CommandRefusedError("not_an_option", value=shown(value))
