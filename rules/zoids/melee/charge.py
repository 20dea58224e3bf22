"""Charging with a crusher horn."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.terms import Term, Terms, listed
from rules.zoids.allowance import Cost
from rules.zoids.attack.engagement import Mark
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle
from rules.zoids.zoid import Tag

MAX_BONUS = 5


@dataclass(frozen=True, kw_only=True)
class Charge(Melee):
    do = "charge"

    def base_cost(self, battle: Battle) -> Cost:
        return Cost(attacks=max(2, self.arms(battle).cost), or_everything=True)

    def arcs(self, battle: Battle) -> tuple[int, ...]:
        return (1,)

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        yield from self.tag_refusals(battle, Tag.CRUSHER_HORN)
        if self.actor(battle).turn.pivoted:
            yield because(Why.AFTER_A_PIVOT)
        yield from super().own_refusals(battle)

    def power(self, battle: Battle, mark: Mark) -> Terms:
        run = Term("charge", min(MAX_BONUS, self.actor(battle).turn.hexes))
        return listed(*super().power(battle, mark), run)
