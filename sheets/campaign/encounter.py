"""A battle that is set up but not begun. It names its sheets, and copies them when it starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.infinity.state import Skirmish, begin_skirmish
from rules.zoids.gm.joining import begin_battle
from rules.zoids.map.board import Board
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle
from sheets.battles.lineup import AnyPick, Pick, line_up
from sheets.battles.session import PLAYERS, Seat, seats_data
from sheets.files.maps import shipped_map
from sheets.files.rule_sets import default_rules
from sheets.files.starters import ready_lineup
from sheets.files.writing import plain
from sheets.games import ZOIDS
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.problems import UserError
from sheets.store.battle_store import Header
from sheets.store.codec import adapter
from sheets.text import unused
from sheets.wording import fold, say

ENCOUNTER = "encounter"


@dataclass(frozen=True)
class Encounter:
    name: str
    picks: tuple[AnyPick, ...] = ()
    rules: RuleSet = field(default_factory=default_rules)
    system: str = ZOIDS.system
    board: Board | None = None


def ready_encounter(rules: RuleSet | None = None) -> Encounter:
    picks = tuple(Pick(team, zoid, pilot, **at) for team, zoid, pilot, at in ready_lineup())
    return Encounter(
        say("starter.battle"), picks, rules or default_rules(), board=shipped_map("ford")
    )


def encounter_data(encounter: Encounter | None) -> Any:
    return plain(encounter)


def encounter_from(library: Library, data: Any) -> Encounter:
    """Load an encounter with the current sheets. A deleted sheet uses the saved copy."""
    stored: Encounter = adapter(Encounter).validate_python(data)

    def fresh(pick: Any) -> Any:
        held = {key: sheet for key, sheet in vars(pick).items() if isinstance(sheet, Sheet)}
        now = {key: library.get(sheet.id) for key, sheet in held.items()}
        return replace(pick, **{key: s for key, s in now.items() if type(s) is type(held[key])})

    return replace(stored, picks=tuple(map(fresh, stored.picks)))


def _players_teams(picks: Sequence[AnyPick]) -> list[str]:
    """Teams with a player's sheet, else those with real dice (unless all), else the first."""
    played = {p.team for p in picks if (p.pilot if isinstance(p, Pick) else p.trooper).player}
    typed = {pick.team for pick in picks if pick.typed}
    all_typed = typed == {pick.team for pick in picks}
    return sorted(played or (typed if typed and not all_typed else {picks[0].team}))


def find_encounter(library: Library, key: str) -> Encounter | None:
    """Find a prepared encounter by id or name."""
    named = (
        d for d in library.documents.of_kind(ENCOUNTER) if key == d.id or fold(key) == fold(d.name)
    )
    return next((encounter_from(library, document.data) for document in named), None)


def opening_position(encounter: Encounter) -> tuple[Battle | Skirmish, dict[str, Seat]]:
    if not encounter.picks:
        raise UserError("no_units")
    entrants, seats = line_up(encounter.picks)
    if encounter.system == ZOIDS.system:
        return begin_battle(encounter.rules, entrants, encounter.board), seats
    return begin_skirmish(entrants), seats


def start_battle(library: Library, encounter: Encounter) -> Header:
    setup, seats = opening_position(encounter)
    taken = {header.name for header in library.battles.headers()}
    seated = {**seats_data(seats), PLAYERS: _players_teams(encounter.picks)}
    return library.battles.create(unused(encounter.name, taken, " #"), setup, seated)
