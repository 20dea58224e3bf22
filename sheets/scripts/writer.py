"""Writing a battle as one self-contained script."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import tomli_w

from rules.engine import EDITION, Action, Done, resolve
from rules.events import BOOKKEEPING
from rules.questions import Answer, Origin, Recorded, Value, assume_choices
from sheets.audience import shared
from sheets.files.sheet_reader import FORMAT
from sheets.files.writing import format_needed, plain, without_defaults
from sheets.games import game_of
from sheets.scripts.result import unit_result

Step = tuple[Action[Any], Sequence[Answer]]


def step_data(action: Action[Any], answers: Sequence[Answer]) -> dict[str, Any]:
    step = {"do": action.do, **without_defaults(action)}
    for key, wanted in (("dice", True), ("choices", False)):
        if table := _by_unit_and_name(a for a in answers if a.is_roll == wanted):
            step[key] = table
    return step


def _by_unit_and_name(answers: Iterable[Answer]) -> dict[str, dict[str, Value | list[Value]]]:
    series: dict[tuple[str, str], list[Answer]] = {}
    for answer in answers:
        series.setdefault((answer.unit, answer.name), []).append(answer)
    table: dict[str, dict[str, Value | list[Value]]] = {}
    for (unit, name), given in series.items():
        while given and given[-1].origin is Origin.ASSUMED:
            given.pop()
        if values := [answer.value for answer in given]:
            table.setdefault(unit, {})[name] = values if len(values) > 1 else values[0]
    return table


def _log_of(state: Any, steps: Sequence[Step]) -> Iterator[object]:
    """What playing the steps says and leaves, up to the first that does not play."""
    for action, answers in steps:
        source = Recorded(answers, assume_choices)
        if not isinstance(done := resolve(state, action, source), Done) or source.unused:
            return
        state = done.state
        yield [(e.kind, e.unit, e.facts, e.terms) for e in done.events if e.kind != BOOKKEEPING]
        yield list(map(unit_result, state.units.values()))


def _editions_if_needed(setup: Any, steps: list[Step]) -> list[Step]:
    """Older versions cannot read a step's edition, so it goes only where it changes the battle."""
    if all(action.revised for action, _ in steps):
        return steps
    revised: list[Step] = [(replace(action, edition=EDITION), given) for action, given in steps]
    return revised if list(_log_of(setup, revised)) == list(_log_of(setup, steps)) else steps


def script_text(
    name: str, setup: Any, steps: Iterable[tuple[Action[Any], Sequence[Answer]]]
) -> str:
    """No pilot in it keeps their secret notes, whoever it is for."""
    game = game_of(setup)
    steps = _editions_if_needed(setup, [(shared(action), given) for action, given in steps])
    parts = {
        "house_rules": getattr(setup, "rules", None),
        "map": getattr(setup, "board", None),
        "unit": [shared(game.entrant_of(unit)) for unit in setup.units.values()],
    }
    needed = format_needed([parts, [action for action, _ in steps]])
    data = {
        "format": needed,
        "system": game.system,
        "name": name,
        **plain(parts, in_full=needed > FORMAT),
        "step": [step_data(action, answers) for action, answers in steps],
    }
    return tomli_w.dumps(data)
