"""Harassing a moving enemy, or a holder, with an attack that does no damage."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.bounds import Bounds, Count
from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import UnitAction, enter_movement, outside_movement
from rules.zoids.allowance import Cost, forbidding, pay
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.shooting import Shoot
from rules.zoids.checks import Fight
from rules.zoids.geometry import remember
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Option, Phase
from rules.zoids.zoid import Arc, Tag, WeaponKind

EXTRA_COST = 2
MAX_EXTRA_COST = 6


@dataclass(frozen=True, kw_only=True)
class Harass(UnitAction):
    do = "harass"
    target: str
    weapon: str | None = None
    rounds: Annotated[int, Bounds(1, 999)] = 1
    distance: Count = 1
    arc: Arc = 1
    from_arc: Arc = 1

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def attack(self, battle: Battle) -> Attack:
        """The ordinary attack that supplies its check, cost and limits."""
        weapon = battle.units[self.unit].zoid.find_weapon(self.weapon or "")
        kind = Shoot if weapon and weapon.kind is WeaponKind.RANGED else Melee
        return kind(
            unit=self.unit,
            target=self.target,
            weapon=self.weapon,
            distance=self.distance,
            arc=self.arc,
            from_arc=self.from_arc,
        )

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        return self.attack(battle).name_faults(battle)

    def cost(self, battle: Battle) -> Cost:
        return self.attack(battle).cost(battle)

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, target, attack = self.actor(battle), battle.units[self.target], self.attack(battle)
        yield from outside_movement(battle)
        yield from forbidding(unit, Option.BLOCK, Option.COUNTER)
        if target.turn.move_over and not target.holds():
            yield because(Why.TARGET_HAS_MOVED, target=target.id)
        if not unit.declared(Option.COUNTER):
            # Harassing does not end the movement phase, and needs no attack declaration.
            rules = replace(battle.rules, declare_attacks=False)
            yield from attack.refusals(replace(battle, rules=rules, phase=Phase.PIVOT))
        weapon = attack.arms(battle)
        if self.rounds > 1 and Tag.MISSILE not in weapon.tags:
            yield because(Why.NOT_A_SALVO)
        elif (ammo := unit.ammo(weapon)) and ammo < self.rounds:
            yield because(Why.NO_AMMO, weapon=weapon.name, left=ammo, cost=self.rounds)

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        attack = self.attack(fight.state)
        pay(fight, self.unit, attack.cost(fight.state))
        attack.use_weapon(fight, self.rounds)
        unit = fight.state.units[self.unit]
        declared = unit.with_turn(options=(*unit.turn.options, Option.HARASS))
        fight.update(declared, "harassing", target=self.target)
        remember(fight, self.unit, self.target, attack.mark(fight.state).bearing)
        if attack.roll_attack(fight).passed:
            target = fight.state.units[self.target]
            extra = min(MAX_EXTRA_COST, target.turn.harass_cost + EXTRA_COST + self.rounds - 1)
            harassed = target.with_turn(harassed=target.turn.harassed + 1, harass_cost=extra)
            fight.update(harassed, "harassed", extra=extra)
