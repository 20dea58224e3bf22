"""Writing a battle as one self-contained script."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

import tomli_w

from rules.engine import Action, Done, resolve
from rules.questions import Answer, Origin, Recorded, Value, assume_choices
from sheets.audience import shared
from sheets.files.limits import FORMAT
from sheets.files.writing import plain, without_defaults
from sheets.games import every_unit, game_of

Step = tuple[Action[Any], Sequence[Answer]]


def step_data(action: Action[Any], answers: Sequence[Answer]) -> dict[str, Any]:
    step = {"do": action.do, **without_defaults(action)}
    step.pop("record", None)  # It means nothing in another database.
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


def _plays_today(state: Any, steps: Sequence[Step]) -> bool:
    """Whether the steps replay under the current rules. A battle from an older release may not."""
    for action, answers in steps:
        source = Recorded(answers, assume_choices)
        done = resolve(state, action, source)
        if not isinstance(done, Done) or source.misfits or any(a.is_roll for a in source.unused):
            return False
        state = done.state
    return True


def script_text(name: str, setup: Any, steps: Sequence[Step]) -> str:
    """The battle as a TOML script. Pilots' secret notes are always left out."""
    game = game_of(setup)
    parts = {
        "house_rules": getattr(setup, "rules", None),
        "map": getattr(setup, "board", None),
        "unit": [shared(game.entrant_of(unit)) for unit in every_unit(setup)],
    }
    data = {
        "format": FORMAT,
        **({"plays_in": version("zoidsheet")} if _plays_today(setup, steps) else {}),
        "system": game.system,
        "name": name,
        **{key: plain(part) for key, part in parts.items() if part is not None},
        "step": [step_data(shared(action), answers) for action, answers in steps],
    }
    return tomli_w.dumps(data)
