"""One zoid's half of an exchange, for a player who has only their own sheet.

A stand-in takes the enemy's place, so that the targets and refusals are those of a real battle.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.bounds import Count, Modifier
from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term, total
from rules.zoids import targets
from rules.zoids.action import UnitAction, unable
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.damage import fall
from rules.zoids.attack.dodging import avoids, dodge_refusals, leap_points
from rules.zoids.attack.engagement import Mark
from rules.zoids.attack.shooting import Shoot
from rules.zoids.checks import Check, Fight, Result, check, passes, prepare, rerolls, throw
from rules.zoids.holds import escape_bonus
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Bearing
from rules.zoids.zoid import Arc


@dataclass(frozen=True, kw_only=True)
class _UpToTheDodge(Attack):
    def needs_declaring(self, battle: Battle) -> bool:
        return False

    def engage(self, fight: Fight) -> None:
        self.commit(fight)
        mark = self.mark(fight.state)
        if self.hits_by_itself(fight.state, mark):
            fight.note("hits_by_itself", self.unit, target=mark.unit.id)
            self.blow(fight, mark, 0, 0)
        elif (attack := self.roll_attack(fight)).passed:
            self.blow(fight, mark, attack.margin, 0)


@dataclass(frozen=True, kw_only=True)
class SoloMelee(_UpToTheDodge, Melee):
    def marks(self, battle: Battle) -> list[Mark]:
        """The stand-in enemy is assumed to be at the attacker's altitude."""
        altitude = self.actor(battle).altitude
        return [Mark(replace(m.unit, altitude=altitude), m.bearing) for m in super().marks(battle)]


@dataclass(frozen=True, kw_only=True)
class SoloShot(_UpToTheDodge, Shoot):
    pass


def result_by(margin: int) -> Result:
    """A stand-in for the enemy's roll, since a player is told only its margin."""
    return Result(7 + margin, 7)


@dataclass(frozen=True, kw_only=True)
class SoloDodge(UnitAction):
    from_arc: Arc = 1
    acrobatic: Count = 0
    attack_margin: Count = 0

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from unable(unit)
        yield from dodge_refusals(unit)
        if self.acrobatic > leap_points(unit):
            yield because(Why.CANNOT_LEAP, unit=unit.id, most=leap_points(unit))

    def perform(self, fight: Fight) -> None:
        bearing, leap = Bearing(from_arc=self.from_arc), Term("acrobatic", self.acrobatic)
        terms = targets.dodge(fight.state.rules, self.actor(fight.state), bearing, leap)
        roll = replace(prepare(fight, self.unit, Check.DODGE, terms), to_beat=self.attack_margin)
        attack = result_by(self.attack_margin)
        dodge = check(fight, roll, good_enough=lambda own: avoids(attack, own))
        if dodge.passed and not avoids(attack, dodge):
            fight.note("dodge_too_weak")


@dataclass(frozen=True, kw_only=True)
class SoloStruggle(UnitAction):
    turns_held: Count = 0
    rival_margin: Modifier | None = None
    """None if the rival has still to roll."""
    resists: bool = False
    """A tie goes to the one who resists."""

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        return unable(self.actor(battle))

    def perform(self, fight: Fight) -> None:
        terms = targets.struggle(self.actor(fight.state), escape_bonus(self.turns_held))
        roll = prepare(fight, self.unit, Check.ESCAPE, terms)
        if self.rival_margin is not None:
            target, rival = total(roll.terms or ()), result_by(self.rival_margin - self.resists)
            roll = replace(
                roll,
                succeeds=lambda rolled: Result(target, rolled).rank > rival.rank,
                to_beat=self.rival_margin,
            )
        throw(fight, roll, contested=True)
        while rerolls(fight, self.unit, roll.name):
            throw(fight, roll, contested=True)


@dataclass(frozen=True, kw_only=True)
class SoloKnockdown(UnitAction):
    damage: Count = 0

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        yield from unable(unit)
        if unit.down:
            yield because(Why.IS_DOWN, unit=unit.id)

    def perform(self, fight: Fight) -> None:
        terms = targets.knockdown(self.actor(fight.state), self.damage)
        if not passes(fight, self.unit, Check.KNOCKDOWN, terms):
            fall(fight, self.unit)
