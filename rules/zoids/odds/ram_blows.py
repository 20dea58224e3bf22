"""What each blow of a ram may do to one zoid, for `ram_odds` to add up.

The engine plays every blow on a copy of the zoid that has only the damage relevant to that blow,
so one cached result serves all the branches that differ in other ways.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple, TypeVar

from rules.engine import Adjustment
from rules.folding import ways
from rules.frozen import replace
from rules.questions import assume, assume_choices
from rules.zoids.attack.blow import Blow, wound
from rules.zoids.attack.damage import check_knockdown, fall, protection, wreck
from rules.zoids.attack.location import roll_location
from rules.zoids.checks import DAMAGE, Check, Fight
from rules.zoids.melee.ram import Impact, Ram, locate_criticals, pierces
from rules.zoids.odds.prospects import DryRun, branches, fates
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, PartDamage, PartKind

T = TypeVar("T")
Modifiers = tuple[Adjustment, ...]
"""The GM's modifiers on the zoid's remaining rolls."""
_ROLLS = (DAMAGE, Check.CORE, Check.KNOCKDOWN)
_THROUGH_ANY_ARMOR = 10**6


@dataclass(eq=False)
class PartState:
    """A part and its damage. Parts with equal armor, core and hit chances share one instance."""

    part: Part
    damage: PartDamage
    is_body: bool


@dataclass(eq=False)
class ZoidDamageState:
    """The zoid with only its body damage and wrecked parts. Equal states share one instance."""

    unit: Unit
    body: PartState
    fates: tuple[str, ...]
    standing: bool


class RamProgress(NamedTuple):
    """The zoid's state after the ram's blows so far."""

    machine: ZoidDamageState
    modifiers: Modifiers
    steady: float = 1.0
    """The chance that the zoid passes the knockdown checks that these blows will cause."""
    armed: bool = False
    """Whether any part processed so far, other than the body, still has a weapon."""


class Blows:
    def __init__(self, fight: Fight, ram: Ram, impact: Impact) -> None:
        self._ram, self._impact, self._id = ram, impact, impact.unit.id
        self._battle, self.unit = fight.state, fight.state.units[self._id]
        self._grounded = replace(self.unit, altitude=0)
        self._pieces: dict[Hashable, PartState] = {}
        self._machines: dict[Hashable, ZoidDamageState] = {}
        # Cached per instance, so the caches are freed when this ram's odds are done.
        self.damage, self.ending = cache(self._damage), cache(self._ending)
        self._harm, self._after = cache(self._play_harm), cache(self._play_after)
        self._stays_up = cache(self._play_check)

        self.places = self._results(self.unit, lambda f: roll_location(f, self._id, impact.side))
        """The chance of each result of one location roll."""
        unarmed = replace(self.unit, zoid=replace(self.unit.zoid, weapons=()))
        stopped = self._criticals(self.unit, 0)
        self.relocated, self._cap = stopped, ram.cap(self._battle)
        """Where the criticals land if they are no more than the body's armor."""
        self._armor = protection(self.unit, self.unit.zoid.body)
        self._tables = {
            (False, False): stopped,
            (False, True): stopped,
            (True, False): self._criticals(unarmed, _THROUGH_ANY_ARMOR),
            (True, True): self._criticals(self.unit, _THROUGH_ANY_ARMOR),
        }
        """Where the criticals land, by whether they pierce and whether a weapon is left."""
        self._first = self._left(fight)
        # The target's check against the heaviest blow comes before those for its legs.
        ahead = self._table(self.unit, self._first)
        if self._id != ram.unit:
            ahead.next_check(self._id, Check.KNOCKDOWN)
        self.start = RamProgress(self._machine(self.unit), self._left(ahead))

    def _table(self, unit: Unit, modifiers: Modifiers) -> Fight:
        battle = replace(self._battle, units={**self._battle.units, self._id: unit})
        return DryRun(battle, replace(self._ram, adjust=modifiers), assume_choices)

    def _left(self, fight: Fight) -> Modifiers:
        return fight.modifiers_to_come(self._id, _ROLLS)

    def _ways(
        self, unit: Unit, modifiers: Modifiers, stage: Callable[[Fight], T]
    ) -> Iterator[tuple[float, T, Unit, Modifiers]]:
        for chance, result, after in ways(self._table(unit, modifiers), stage, branches, assume):
            yield chance, result, after.state.units[self._id], self._left(after)

    def _results(self, unit: Unit, stage: Callable[[Fight], T]) -> dict[T, float]:
        merged: dict[T, float] = defaultdict(float)
        for chance, result, _, _ in self._ways(unit, (), stage):
            merged[result] += chance
        return merged

    def _criticals(self, unit: Unit, damage: int) -> dict[str | None, float]:
        """The criticals' chances by part id. The key None covers weapons and results for the GM."""

        def struck(fight: Fight) -> str | None:
            found = locate_criticals(fight, Blow(self._id, damage, self._impact.side), unit).struck
            return found.id if isinstance(found, Part) else None

        return self._results(unit, struck)

    def piece(self, unit: Unit, part: Part) -> PartState:
        is_body = part.id == unit.zoid.body.id
        chances = tuple(table[part.id] for table in self._tables.values())
        harm = None if unit.wrecked(part) else (unit.armor(part), unit.core(part))
        key = part.kind, is_body, harm, chances
        return self._pieces.setdefault(key, PartState(part, unit.damage(part), is_body))

    def _machine(self, unit: Unit) -> ZoidDamageState:
        body, befell = self.piece(unit, unit.zoid.body), fates(self.unit, unit)
        legs = 0 if unit.down else len(unit.intact(PartKind.LEG))
        settled = unit.down and not unit.active and "wrecked" in befell
        key = befell if settled else (befell, body, legs, unit.altitude, unit.hovering)
        return self._machines.setdefault(
            key, ZoidDamageState(unit, body, befell, unit.active and not unit.down)
        )

    def carries_a_weapon(self, part: Part) -> bool:
        unit = self.unit
        return any(unit.usable(w) and unit.zoid.mount(w) == part for w in unit.zoid.weapons)

    def _damage(self, rolls: int, modifiers: Modifiers) -> tuple[int, Modifiers]:
        fight = self._table(self.unit, modifiers)
        return self._ram.damage(fight, self._impact, rolls), self._left(fight)

    def room(self, taken: int) -> int:
        """The most that criticals moved to a part that has taken this much can add to it."""
        return max(0, min(self._armor, self._cap - taken))

    def criticals(self, armed: bool, damage: int) -> tuple[bool, dict[str | None, float]]:
        """Whether the criticals count as a critical hit, and the chance of each location."""
        critical = pierces(self.unit, damage)
        return critical, self._tables[critical, armed]

    def _play_harm(
        self,
        struck: PartState,
        harmed: PartState,
        damage: int,
        critical: bool,
        modifiers: Modifiers,
    ) -> list[tuple[float, PartState, bool, Modifiers]]:
        """Each outcome for the harmed part, and whether the blow forces a knockdown check."""
        unit = self._grounded.with_damage(struck.part, struck.damage)
        unit = unit.with_damage(harmed.part, harmed.damage)
        blow = Blow(self._id, damage, self._impact.side, struck=struck.part, critical=critical)
        return [
            (chance, self.piece(after, harmed.part), landed.topples, left)
            for chance, landed, after, left in self._ways(
                unit, modifiers, partial(wound, blow=blow)
            )
        ]

    def _play_after(
        self, machine: ZoidDamageState, harmed: PartState, modifiers: Modifiers
    ) -> list[tuple[float, ZoidDamageState, Modifiers]]:
        """What that harm to one part does to the whole zoid."""
        unit, part = machine.unit, harmed.part
        if harmed is machine.body or not (harmed.is_body or harmed.damage.wrecked):
            return [(1.0, machine, modifiers)]
        if not harmed.damage.wrecked:
            return [(1.0, self._machine(unit.with_damage(part, harmed.damage)), modifiers)]
        # `Machine` tracks how many legs are wrecked, but not which.
        part = next(iter(unit.intact(part.kind)), part) if part.kind is PartKind.LEG else part
        played = self._ways(unit, modifiers, partial(wreck, unit_id=self._id, part=part))
        return [(chance, self._machine(after), left) for chance, _, after, left in played]

    def _play_check(self, damage: int, modifiers: Modifiers) -> tuple[float, Modifiers]:
        check = partial(check_knockdown, unit_id=self._id, damage=damage, acting=self._impact.unit)
        played = self._ways(self._grounded, modifiers, check)
        return next((chance, left) for chance, _, after, left in played if not after.down)

    def shaken(self, course: RamProgress, damage: int) -> float:
        """`course.steady`, updated for the target's knockdown check against this damage."""
        if self._id == self._ram.unit or not course.machine.standing:
            return course.steady
        return min(course.steady, self._stays_up(damage, self._first)[0])

    def strike(
        self, course: RamProgress, struck: PartState, damage: int, critical: bool = False
    ) -> Iterator[tuple[float, RamProgress, PartState]]:
        """Each outcome of a blow: its chance, the new progress and the part's new state."""
        machine, modifiers, _, armed = course
        harmed = machine.body if struck.damage.wrecked else struck
        steady = self.shaken(course, damage)
        for chance, piece, topples, left in self._harm(struck, harmed, damage, critical, modifiers):
            now = piece if harmed is struck else struck
            for share, after, to_come in self._after(machine, piece, left):
                if not after.standing:
                    yield chance * share, RamProgress(after, to_come, 1.0, armed), now
                elif topples and steady:
                    passes, to_come = self._stays_up(damage, to_come)
                    yield chance * share * passes, RamProgress(after, to_come, steady, armed), now
                    yield (
                        chance * share * (1 - passes),
                        RamProgress(after, to_come, 0.0, armed),
                        now,
                    )
                else:
                    yield chance * share, RamProgress(after, to_come, steady, armed), now

    def _ending(
        self, machine: ZoidDamageState, modifiers: Modifiers
    ) -> list[tuple[float, ZoidDamageState]]:
        """The outcomes of failing the knockdown check."""
        played = self._ways(machine.unit, modifiers, partial(fall, unit_id=self._id))
        return [(chance, self._machine(after)) for chance, _, after, _ in played]
