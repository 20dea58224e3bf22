"""The optional rule that all attacks are declared first, and targets cannot change afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.zoids.action import UnitAction, out_of_action
from rules.zoids.allowance import attacks_left, can_attack, shots_left
from rules.zoids.checks import Fight
from rules.zoids.phases import open_attacks
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Phase, Unit


def yet_to_declare(battle: Battle) -> list[str]:
    """The units that must still declare their attacks. Passing counts as declaring none."""
    if not battle.rules.declare_attacks:
        return []
    passes_count = battle.phase is Phase.ATTACK
    return [
        unit.id
        for unit in battle.in_action
        if unit.turn.declared_targets is None
        and can_attack(unit)
        and not (unit.turn.done and passes_count)
    ]


def undeclared(battle: Battle, unit: Unit, target_id: str) -> Iterator[Reason]:
    if waiting := yet_to_declare(battle):
        yield because(Why.STILL_TO_DECLARE, unit=unit.id if unit.id in waiting else waiting[0])
    elif target_id not in (unit.turn.declared_targets or ()):
        yield because(Why.NOT_DECLARED, unit=unit.id, target=target_id)


def crossed_off(unit: Unit, target_id: str) -> Unit:
    left = list(unit.turn.declared_targets or ())
    if target_id in left:
        left.remove(target_id)
    return unit.with_turn(declared_targets=tuple(left))


@dataclass(frozen=True, kw_only=True)
class DeclareAttacks(UnitAction):
    do = "declare-attacks"
    targets: tuple[str, ...] = ()
    """One target per attack or shot. An attack with no target here cannot be made."""

    def units_named(self) -> tuple[str | None, ...]:
        return (self.unit, *self.targets)

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if self.unit in self.targets:
            yield because(Why.SELF_TARGET, unit=self.unit)

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit = self.actor(battle)
        if not battle.rules.declare_attacks:
            yield because(Why.NO_DECLARING)
            return
        yield from self.state_refusals(battle)
        if unit.turn.declared_targets is not None or (
            unit.turn.done and unit.id not in yet_to_declare(battle)
        ):
            yield because(Why.ONCE_A_TURN, unit=unit.id)
        if len(self.targets) > (most := attacks_left(unit) + shots_left(unit)):
            yield because(Why.TOO_MANY_DECLARED, unit=unit.id, most=most)
        for target in dict.fromkeys(self.targets):
            yield from out_of_action(battle.units[target])

    def perform(self, fight: Fight) -> None:
        open_attacks(fight)
        self.refuse_again(fight)
        fight.update(fight.state.units[self.unit].with_turn(declared_targets=self.targets))
        for target in dict.fromkeys(self.targets):
            fight.note("will_attack", self.unit, target=target, count=self.targets.count(target))
        if not self.targets:
            fight.note("stood_by", self.unit)
