"""A battle that is prepared but not begun. It names its sheets, and copies them when it starts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rules.infinity.state import Skirmish, begin_skirmish
from rules.zoids.gm.joining import begin_battle
from rules.zoids.map.board import Board
from rules.zoids.movement.placing import nearest_first
from rules.zoids.pilot import Fate
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle
from sheets.battles.lineup import AnyPick, Pick, line_up, players_side
from sheets.battles.session import PLAYERS, Seat, seats_data
from sheets.files.rule_sets import default_rules
from sheets.files.writing import plain
from sheets.games import ZOIDS
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.problems import UserError
from sheets.record.sheet import as_unit
from sheets.store.battle_store import Briefing, Header
from sheets.store.codec import adapter
from sheets.store.documents import Document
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
    briefing: Briefing = field(default_factory=Briefing)
    order: float = 0
    """Its place among the campaign's encounters."""


def encounter_from(library: Library, data: Any) -> Encounter:
    """Load an encounter with the current sheets. A deleted sheet uses the saved copy."""
    stored: Encounter = adapter(Encounter).validate_python(data)

    def fresh(pick: Any) -> Any:
        held = {key: sheet for key, sheet in vars(pick).items() if isinstance(sheet, Sheet)}
        now = {key: library.get(sheet.id) for key, sheet in held.items()}
        return replace(pick, **{key: s for key, s in now.items() if type(s) is type(held[key])})

    return replace(stored, picks=tuple(map(fresh, stored.picks)))


def stored_encounters(library: Library) -> list[Document]:
    return sorted(library.documents.of_kind(ENCOUNTER), key=lambda own: own.data.get("order", 0))


def add_encounter(library: Library, encounter: Encounter) -> Document:
    """It goes last, under a name that no other has."""
    others = stored_encounters(library)
    name = unused(encounter.name, {own.name for own in others}, " ")
    order = others[-1].data.get("order", 0) + 1 if others else 1
    data = plain(replace(encounter, name=name, order=order))
    return library.documents.save(Document(ENCOUNTER, name, data))


def unplayed(library: Library) -> list[Document]:
    played = {header.encounter for header in library.battles.headers()}
    return [own for own in stored_encounters(library) if own.id not in played]


def find_encounter(library: Library, key: str) -> Encounter | None:
    """Find a prepared encounter by id or name."""
    named = (d for d in stored_encounters(library) if key == d.id or fold(key) == fold(d.name))
    return next((encounter_from(library, document.data) for document in named), None)


def force_points(encounter: Encounter) -> dict[str, int]:
    points = Counter[str]()
    for pick in (pick for pick in encounter.picks if isinstance(pick, Pick)):
        points[pick.team] += pick.count * encounter.rules.for_size("force", pick.zoid.size)
    return dict(points)


def doubts(encounter: Encounter) -> Iterator[str]:
    """What the GM should know before it starts."""
    if len({pick.team for pick in encounter.picks}) == 1:
        yield say("hint.one_team")
    for pick in (pick for pick in encounter.picks if isinstance(pick, Pick)):
        if as_unit(pick.zoid, None, encounter.rules).disabled:
            yield say("encounter.zoid_is_out", name=pick.zoid.name)
        if pick.pilot.condition.fate is Fate.DEAD:
            yield say("hint.dead_pilot", name=pick.pilot.name)


def _spread_out(entrants: list[Any], board: Board | None) -> Iterator[Any]:
    """The copies of one row stand around its hex."""
    taken = set[object]()
    for entrant in entrants:
        if board and entrant.at in taken:
            free = (place for place in nearest_first(board, entrant.at) if place not in taken)
            entrant = replace(entrant, at=next(free, entrant.at))
        taken |= {entrant.at} - {None}
        yield entrant


def opening_position(encounter: Encounter) -> tuple[Battle | Skirmish, dict[str, Seat]]:
    if not encounter.picks:
        raise UserError("no_units")
    entrants, seats = line_up(encounter.picks)
    if encounter.system == ZOIDS.system:
        placed = _spread_out(entrants, encounter.board)
        return begin_battle(encounter.rules, placed, encounter.board), seats
    return begin_skirmish(entrants), seats


def start_battle(library: Library, encounter: Encounter, document_id: str = "") -> Header:
    setup, seats = opening_position(encounter)
    name = unused(encounter.name, {header.name for header in library.battles.headers()}, " #")
    seated = {**seats_data(seats), PLAYERS: players_side(encounter.picks)}
    return library.battles.create(name, setup, seated, (), encounter.briefing, document_id)
