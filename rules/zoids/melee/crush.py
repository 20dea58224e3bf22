"""Crushing: a bite or a grasp that keeps its grip, and does damage every turn after."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine import Reason, because
from rules.frozen import replace
from rules.questions import Choice
from rules.terms import Term, formula, listed
from rules.zoids import targets
from rules.zoids.allowance import Cost, paid, price
from rules.zoids.attack.blow import Blow, deal
from rules.zoids.attack.damage import strike
from rules.zoids.attack.dodging import may_dodge
from rules.zoids.attack.engagement import Mark, size_refusals
from rules.zoids.checks import Check, Fight, contest
from rules.zoids.holds import obstacles, take_hold
from rules.zoids.melee import Melee
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Hold, HoldKind, Status, Unit
from rules.zoids.zoid import Part, PartKind, Tag

_NOT_IN_A_GRIP = ("accuracy", "unarmed", "speed", "focus", "still")
"""The modifiers of the weapon and of speed."""


@dataclass(frozen=True, kw_only=True)
class Crush(Melee):
    """A melee attack that may become a grip. `cost` covers only the attack; see `full_cost`."""

    do = "crush"
    works_in_passing = False

    def full_cost(self, battle: Battle) -> Cost:
        attacks = max(2, self.arms(battle).cost)
        return Cost(attacks=attacks + self.focus, or_everything=not self.focus)

    def gripping_part(self, battle: Battle) -> Part | None:
        unit, weapon = self.actor(battle), self.arms(battle)
        if weapon.name:
            mount = unit.zoid.mount(weapon)
            return mount if Tag.FANG in weapon.tags or mount.kind is PartKind.ARM else None
        busy = unit.hold.gripping_part if unit.hold and unit.holds() else None
        arms = [arm for arm in unit.intact(PartKind.ARM) if arm.id != busy]
        return min(arms, key=battle.units[self.unit].wrecked, default=None)

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        if self.gripping_part(battle) is None:
            yield because(Why.NEEDS_FANG_OR_ARM)
        yield from size_refusals(self.actor(battle), self.mark(battle))
        yield from super().own_refusals(battle)

    def strikes_an_area(self, battle: Battle) -> bool:
        return False

    def cautions(self, battle: Battle) -> Iterator[Reason]:
        unit = battle.units[self.unit]
        if price(unit, self.full_cost(battle)) is None:
            yield because(Why.CANNOT_PAY_FOR_GRIP, unit=unit.id)
        yield from self._obstacles(battle)

    def _is_armed(self, battle: Battle) -> bool:
        """Whether the grip depends on a weapon."""
        return bool(self.arms(battle).name)

    def _obstacles(self, battle: Battle) -> Iterator[Reason]:
        unit, target = battle.units[self.unit], battle.units[self.target_ids[0]]
        yield from obstacles(unit, target)
        if self._is_armed(battle) and unit.wear(weapon := self.arms(battle)).destroyed:
            yield because(Why.WEAPON_DESTROYED, weapon=weapon.name)
        for party in (unit, target):
            if party.acting.hold and not party.hold:
                yield because(Why.ALREADY_IN_A_HOLD, unit=party.id)

    def follow_through(self, fight: Fight, mark: Mark, landed: Blow) -> None:
        battle, struck = fight.state, landed.struck
        unit, target = battle.units[self.unit], battle.units[mark.unit.id]
        with_part = self.gripping_part(battle) or unit.zoid.body
        covered = target.id not in self.target_ids
        if covered or not isinstance(struck, Part) or not _can_be_gripped(unit, target, struck):
            fight.note("nothing_to_grip", unit.id)
            return
        unspent = self._before_paying(fight)
        affordable = price(unspent, self.full_cost(battle)) is not None or fight.forced
        if any(self._obstacles(battle)) or unit.wrecked(with_part) or not affordable:
            fight.note("no_hold", unit.id)
        elif fight.choose(Choice(unit.id, "take_grip", (0, 1), 1, facts={"part": struck.name})):
            turn = paid(unspent, self.full_cost(battle)).turn
            fight.update(replace(unit, turn=turn))
            self._grip(fight, with_part, struck)

    def _before_paying(self, fight: Fight) -> Unit:
        """The attacker with the first attack refunded, so the full cost is paid at once."""
        unit = fight.state.units[self.unit]
        return unit.with_turn(attacks_spent=fight.before.units[self.unit].turn.attacks_spent)

    def _grip(self, fight: Fight, with_part: Part, struck: Part) -> None:
        battle = fight.state
        unit, target = self.actor(battle), self.mark(battle).unit
        dodging = targets.dodge(battle.rules, target, self.dodged_from(battle, self.mark(battle)))
        gripping, evading = (
            tuple(own for own in terms if own.label not in _NOT_IN_A_GRIP)
            for terms in (self.attack_terms(fight)[0], dodging)
        )
        if may_dodge(target) and not contest(
            fight, Check.GRIP, (unit.id, gripping), (target.id, evading)
        ):
            fight.note("resisted", target.id)
            return
        weapon = self.arms(battle)
        hold = Hold(HoldKind.GRIP, unit.id, target.id, battle.turn, with_part.id, struck.id)
        hold = replace(hold, power=weapon.power, weapon=weapon.id if self._is_armed(battle) else "")
        take_hold(fight, hold, part=struck.name)


def _can_be_gripped(unit: Unit, target: Unit, part: Part) -> bool:
    if target.wrecked(part):
        return False
    if part.kind is PartKind.BODY:
        return unit.zoid.size.steps_above(target.zoid.size) >= 2
    return part.kind in (PartKind.HEAD, PartKind.LEG, PartKind.ARM)


def grip_damage_due(battle: Battle, unit: Unit) -> bool:
    """Attacks are simultaneous, so a grip counts as it was when they began."""
    hold = unit.acting.hold
    if not (hold and unit.acting.holds(HoldKind.GRIP) and hold.since < battle.turn):
        return False
    return not any(
        u.removed or u.status is Status.WITHDRAWN for u in (unit, battle.units[hold.held])
    )


def tighten_grips(fight: Fight) -> None:
    for unit_id in fight.state.units:
        unit = fight.state.units[unit_id]
        if (hold := unit.acting.hold) is None or not grip_damage_due(fight.state, unit):
            continue
        held = fight.state.units[hold.held]
        part = held.zoid.find_part(hold.gripped_part) or held.zoid.body
        fight.note("crushing", unit_id, target=held.id, part=part.name)
        output = formula("output", unit.acting.stat("output"), divisor=2)
        damage = deal(fight, held.id, listed(Term("power", hold.power), output))
        strike(fight, held.id, part, damage)
