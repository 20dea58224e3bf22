"""What one viewer may see of a battle: plain, worded values, for any front end to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.questions import Value
from rules.zoids.map.board import Board
from sheets.battles.narration import Sentence

Place = tuple[int, ...]


@dataclass(frozen=True)
class Gauge:
    now: int
    whole: int


@dataclass(frozen=True)
class PartView:
    name: str
    kind: str
    column: int
    """In a diagram: 0 on the left, 1 on the spine, 2 on the right."""
    wear: str
    gripped: bool = False
    armor: Gauge | None = None
    core: Gauge | None = None


@dataclass(frozen=True)
class WeaponView:
    name: str
    figures: tuple[str, ...]
    """Under the unit's `weapon_headings`. The last is its ammunition."""
    used: bool = False
    lost: bool = False


@dataclass(frozen=True)
class Position:
    at: Place
    facing: int
    altitude: int
    sign: str
    """One letter for its most pressing state, or none."""


@dataclass(frozen=True)
class UnitView:
    id: str
    name: str
    team: str
    active: bool
    done: bool = False
    """It has nothing more to do in this phase."""
    team_number: int = 0
    label: str = ""
    """Its counter on the map, as in B2."""
    pilot: str = ""
    states: tuple[str, ...] = ()
    """Down, out, holds and their like."""
    conditions: tuple[str, ...] = ()
    """Options, the GM's conditions, and penalties for the turn."""
    parts: tuple[PartView, ...] = ()
    health: Gauge | None = None
    """The body's core, or a trooper's wounds."""
    harm: str = ""
    """The worst that it has suffered, in words."""
    to_spend: tuple[str, ...] = ()
    """Its attacks and shots in words, and then more briefly."""
    in_play: bool = True
    """A zoid that has just been put out still is, since attacks are simultaneous."""
    facts: tuple[tuple[str, str], ...] = ()
    weapon_headings: tuple[str, ...] = ()
    weapons: tuple[WeaponView, ...] = ()
    position: Position | None = None
    notices: tuple[str, ...] = ()
    """For the GM alone."""

    @property
    def gauge(self) -> Gauge | None:
        """How far it is from being put out: the worst of its head, its body and all its parts."""
        if not (self.health and self.parts):
            return self.health

        def left(parts: Sequence[PartView]) -> Gauge:
            own = [(g, p.wear != "wrecked") for p in parts for g in (p.armor, p.core) if g]
            return Gauge(sum(g.now for g, counts in own if counts), sum(g.whole for g, _ in own))

        vital = ([part] for part in self.parts if part.kind in ("head", "body"))
        return min(map(left, (self.parts, *vital)), key=lambda own: own.now / max(1, own.whole))

    def __hash__(self) -> int:
        # Views are cache keys for painting. Hashing every part and weapon would cost more.
        return hash((self.id, self.done, self.health, self.states, self.facts))


@dataclass(frozen=True)
class Standing:
    """Where the turn stands."""

    phases: tuple[str, ...]
    phase: str
    situation: str = ""
    up_next: str | None = None
    order: tuple[str, ...] = ()
    """The ids of the units in action, in the order that they act in this phase."""
    due: tuple[str, ...] = ()
    board: Board | None = None
    is_attacking: bool = False


@dataclass(frozen=True)
class QuestionView:
    id: str | None
    """The id that an answer must give. None for a viewer who may not answer."""
    unit: str
    """Who rolls or chooses."""
    title: str
    dice: str = ""
    """As in 2D6; empty for a choice."""
    needs: int | None = None
    working: str = ""
    chance: float | None = None
    options: tuple[tuple[Value, str], ...] = ()
    default: Value | None = None
    goal: str = ""
    """The totals that win, as in "needs 7 or less"."""
    made: int = 0
    to_come: int = 1
    """In a run of rolls: `made` counts those done, and `to_come` the rest including this one."""


@dataclass(frozen=True)
class ReactionView:
    kind: str
    unit: str
    label: str


@dataclass(frozen=True)
class Aid:
    """Spirit that a player's unit may put on the open check: its `own`, or an ally's."""

    unit: str
    own: bool


@dataclass(frozen=True)
class Outcome:
    """One action as it would be read aloud, and its rolls."""

    lines: tuple[tuple[Sentence, ...], ...]
    rolls: str = ""
    units: tuple[str, ...] = ()
    """The units involved, in the order that the text names them."""

    def __hash__(self) -> int:
        return hash((self.rolls, self.units, self.lines[0][0].text))


@dataclass(frozen=True)
class BattleView:
    name: str
    system: str
    turn: int
    ended: bool
    standing: Standing
    units: tuple[UnitView, ...]
    """The units, grouped by team."""
    outcomes: tuple[Outcome, ...]
    """The latest first."""
    question: QuestionView | None = None
    reactions: tuple[ReactionView, ...] = ()
    aids: tuple[Aid, ...] = ()
    reach: tuple[tuple[Place, bool], ...] = ()
    """Where the player who is up can move, each hex with whether that needs a G-force check."""

    def unit(self, unit_id: str | None) -> UnitView | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)
