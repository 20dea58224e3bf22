"""The state of a fight and its troopers. It tracks base contact, not positions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from rules.infinity.trooper import DOGGED, NO_WOUND_INCAPACITATION, Trooper, TrooperCondition


class Health(StrEnum):
    ACTIVE = auto()
    UNCONSCIOUS = auto()
    DEAD = auto()


@dataclass(frozen=True)
class Unit:
    id: str
    name: str
    team: str
    trooper: Trooper
    wounds: int
    """The wounds that it has left."""
    killed: bool = False
    """Killed outright, however many wounds it has left."""
    isolated: bool = False
    immobilized: bool = False
    contacts: tuple[str, ...] = ()
    removed: bool = False
    hidden: bool = False

    @property
    def health(self) -> Health:
        if self.killed or self.wounds < 0:
            return Health.DEAD
        fights_on = self.trooper.level(NO_WOUND_INCAPACITATION) or self.trooper.level(DOGGED)
        return Health.ACTIVE if self.wounds or fights_on else Health.UNCONSCIOUS

    @property
    def active(self) -> bool:
        return self.health is Health.ACTIVE and not self.removed

    @property
    def gone(self) -> bool:
        return self.health is Health.DEAD or self.removed

    @property
    def engages(self) -> bool:
        """Whether it keeps the troopers that it touches engaged in close combat."""
        return self.active and not self.immobilized

    @property
    def dying(self) -> bool:
        """Whether it is active only through Dogged, and so dies at the end of the turn."""
        return self.active and not self.wounds and not self.trooper.level(NO_WOUND_INCAPACITATION)

    @property
    def room(self) -> int:
        """How many troopers can touch its base."""
        return 6 if self.trooper.base >= 40 else 4


@dataclass(frozen=True)
class Skirmish:
    units: Mapping[str, Unit] = field(default_factory=dict)
    turn: int = 1
    active_team: str = ""
    ended: bool = False
    winner: str | None = None
    """As the GM ended it: a team, or "" for a draw."""

    @property
    def present(self) -> list[Unit]:
        return [unit for unit in self.units.values() if not unit.removed]

    def touching(self, unit_id: str) -> list[Unit]:
        contacts = self.units[unit_id].contacts
        return [unit for unit in self.units.values() if unit.id in contacts]

    def is_engaged(self, unit_id: str) -> bool:
        return any(other.engages for other in self.touching(unit_id))


@dataclass(frozen=True, kw_only=True)
class Entrant:
    id: str
    team: str
    trooper: Trooper
    name: str = ""
    hidden: bool = False


def enlist(entrant: Entrant) -> Unit:
    trooper, condition = entrant.trooper, entrant.trooper.condition
    name, wounds = entrant.name or trooper.name, trooper.wounds - condition.wounds_lost
    return Unit(
        entrant.id, name, entrant.team, trooper, wounds, condition.dead, hidden=entrant.hidden
    )


def entrant_of(unit: Unit) -> Entrant:
    return Entrant(
        id=unit.id, team=unit.team, trooper=unit.trooper, name=unit.name, hidden=unit.hidden
    )


def begin_skirmish(entrants: Iterable[Entrant]) -> Skirmish:
    units = {entrant.id: enlist(entrant) for entrant in entrants}
    return Skirmish(units, active_team=next((unit.team for unit in units.values()), ""))


def trooper_as_it_stands(unit: Unit) -> Trooper:
    lost = max(0, unit.trooper.wounds - unit.wounds)
    return replace(unit.trooper, condition=TrooperCondition(lost, unit.health is Health.DEAD))
