"""Importing a battle script as a stored battle."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rules.engine import Action, Done
from sheets.audience import shared
from sheets.battles.public import is_private
from sheets.library import Library
from sheets.problems import UserError
from sheets.scripts.player import StepError, adapted_notice, play
from sheets.scripts.reader import Script, read_script
from sheets.scripts.writer import script_text


def as_a_battle(
    library: Library, data: Any, path: Path
) -> tuple[str, bool, Callable[[], object], str]:
    """Play the script. Returns its name, whether already stored, a store function and a notice."""
    script = read_script(data, path, library.find)
    try:
        steps = list(play(script))
    except StepError as error:
        raise UserError("in_file", file=path, cause=error) from None
    played = [(step.action, step.done) for step in steps]
    create = partial(library.battles.create, script.name, script.setup, played=played)
    return script.name, _is_stored(library, script, played), create, adapted_notice(steps)


def _is_stored(
    library: Library, script: Script, played: Sequence[tuple[Action[Any], Done[Any]]]
) -> bool:
    """Whether a stored battle has this name, this set-up and these events, secrets aside."""

    def events(steps: Iterable[tuple[Action[Any], Any]]) -> list[Any]:
        return [shared(done.events) for action, done in steps if not is_private(action)]

    store = library.battles
    return any(
        script_text("", store.setup(header), ()) == script_text("", script.setup, ())
        and events((entry.action, entry) for entry in store.entries(header)) == events(played)
        for header in store.headers()
        if header.name == script.name
    )
