"""A battle that is set up but not begun. It names its sheets, and copies them when it starts."""

from dataclasses import dataclass, field
from typing import Any

from rules.zoids.joining import begin_battle
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.battles.lineup import Pick, line_up
from sheets.battles.session import seats_data
from sheets.files.writing import plain
from sheets.library import Library
from sheets.problems import UserError
from sheets.rule_sets import default_rules
from sheets.starters import ready_lineup
from sheets.store.battle_store import Header
from sheets.store.codec import adapter
from sheets.text import unused
from sheets.wording import say

ENCOUNTER = "encounter"


@dataclass(frozen=True)
class Encounter:
    name: str
    picks: tuple[Pick, ...] = ()
    rules: RuleSet = field(default_factory=default_rules)


def ready_encounter() -> Encounter:
    return Encounter(say("starter.battle"), tuple(Pick(*row) for row in ready_lineup()))


def encounter_data(encounter: Encounter | None) -> Any:
    return plain(encounter)


def encounter_from(library: Library, data: Any) -> Encounter:
    """With each sheet as it is now; one that has been deleted stays as it was."""
    stored: Encounter = adapter(Encounter).validate_python(data)
    picks = []
    for pick in stored.picks:
        zoid, pilot = library.get(pick.zoid.id), library.get(pick.pilot.id)
        fresh = {
            "zoid": zoid if isinstance(zoid, Zoid) else pick.zoid,
            "pilot": pilot if isinstance(pilot, Pilot) else pick.pilot,
        }
        picks.append(Pick(**{**vars(pick), **fresh}))
    return Encounter(stored.name, tuple(picks), stored.rules)


def start_battle(library: Library, encounter: Encounter) -> Header:
    if not encounter.picks:
        raise UserError("no_units")
    entrants, seats = line_up(encounter.picks)
    setup = begin_battle(encounter.rules, entrants)
    taken = {header.name for header in library.battles.headers()}
    return library.battles.create(unused(encounter.name, taken, " #"), setup, seats_data(seats))
