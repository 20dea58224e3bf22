"""Sweeping with a smash tail."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term, Terms
from rules.zoids.allowance import Cost
from rules.zoids.attack.blow import Blow
from rules.zoids.attack.engagement import Mark
from rules.zoids.checks import Fight
from rules.zoids.geometry import adjacent, covers
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle
from rules.zoids.zoid import Tag

ALL_ARCS = (1, 2, 3, 4, 5, 6)
_NEIGHBOURS = [{arc, arc % 6 + 1, (arc + 1) % 6 + 1} for arc in ALL_ARCS]


@dataclass(frozen=True, kw_only=True)
class Sweep(Melee):
    do = "sweep"
    works_in_passing = False

    def base_cost(self, battle: Battle) -> Cost:
        return Cost(attacks=max(3, self.arms(battle).cost), or_everything=True)

    def arcs(self, battle: Battle) -> tuple[int, ...]:
        return ALL_ARCS

    def marks(self, battle: Battle) -> list[Mark]:
        """On a map, everyone in the three swept arcs, picked to catch the fewest allies."""
        named, unit = super().marks(battle), self.actor(battle)
        if not unit.at:
            return named
        near = (u.acting for u in battle.in_action if u.id not in (unit.id, *self.target_ids))
        others = [Mark(u, self.bearing_of(unit, u)) for u in near if adjacent(unit, u)]
        caught = (
            [mark for mark in others if covers(tuple(arcs), mark.bearing)]
            for arcs in _NEIGHBOURS
            if all(covers(tuple(arcs), mark.bearing) for mark in named)
        )

        def harm(marks: list[Mark]) -> tuple[int, int]:
            return sum(mark.unit.team == unit.team for mark in marks), len(marks)

        return [*named, *min(caught, key=harm, default=[])]

    def strikes_an_area(self, battle: Battle) -> bool:
        return True

    def may_aim(self, battle: Battle) -> bool:
        return False

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        yield from self.tag_refusals(battle, Tag.SMASH_TAIL)
        if self.actor(battle).turn.hexes:
            yield because(Why.MUST_NOT_HAVE_MOVED, unit=self.unit)
        arcs = {mark.bearing.arc for mark in self.marks(battle) if mark.bearing.distance}
        if not any(arcs <= neighbours for neighbours in _NEIGHBOURS):
            yield because(Why.ARCS_NOT_NEIGHBOURS)
        yield from super().own_refusals(battle)

    def attack_terms(self, fight: Fight) -> tuple[Terms, bool]:
        terms, two_succeeds = super().attack_terms(fight)
        return (*terms, Term("sweep", -2)), two_succeeds

    def blow(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> Blow:
        return replace(super().blow(fight, mark, attack_margin, dodge_margin), topples=True)
