"""The options declared in the movement phase: their requirements, costs and effects.

An option's modifier on a roll is with that roll's other terms, in `targets` and `shooting`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.bounds import Count
from rules.engine import Reason, because
from rules.frozen import replace
from rules.terms import Term, formula, listed
from rules.zoids.action import UnitAction, enter_movement, outside_movement, unknown_weapon
from rules.zoids.allowance import FREE, Cost, cost_refusals, forbidding, has_spent, pay
from rules.zoids.attack.attack import fired, weapon_refusals
from rules.zoids.checks import Check, Fight, passes
from rules.zoids.geometry import PositionQuestion, holds_true, is_at_the_edge
from rules.zoids.holds import end_hold
from rules.zoids.movement.blocking import block_refusals
from rules.zoids.movement.dogfight import fly_aerobatics
from rules.zoids.movement.order_of_declaring import flight_first, order_refusals
from rules.zoids.reasons import Why
from rules.zoids.restrictions import barred
from rules.zoids.speed import top_speed
from rules.zoids.state import Battle, Option, Unit
from rules.zoids.zoid import Tag, Trait, Weapon

BARRAGE_ROUNDS = 5
CHOICES = {
    Option.ALL_OUT_ATTACK: ("power", "extra"),
    Option.ALL_OUT_FIRE: ("accuracy", "extra"),
}
END_THE_MOVE = (
    *(Option.PRONE, Option.FULL_EVASION, Option.GUARD, Option.WATCH_REAR, Option.COUNTER),
    Option.DOGFIGHT,
)
ONE_OF = (
    *(Option.FULL_EVASION, Option.GUARD, Option.WEAVE, Option.COUNTER),
    *(Option.ALL_OUT_ATTACK, Option.ALL_OUT_FIRE),
)


@dataclass(frozen=True, kw_only=True)
class Declare(UnitAction):
    do = "option"
    option: Option
    choice: Count | str | None = None
    """Which effect an all-out option has, or by how much a dogfighter lowers its check."""
    weapon: str | None = None
    """The machine gun of a barrage; left out, the first that can fire one."""
    allies: tuple[str, ...] = ()
    """The allies beyond near range that a data link reaches, for one more attack each."""

    def units_named(self) -> tuple[str | None, ...]:
        return (self.unit, *self.allies)

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        yield from unknown_weapon(battle.units[self.unit], self.weapon)
        if self.option is Option.HARASS:
            yield because(Why.NEEDS_A_TARGET_STEP)
        if self.option in CHOICES and self.choice not in CHOICES[self.option]:
            yield because(Why.UNKNOWN_CHOICE, choices=", ".join(CHOICES[self.option]))
        if self.option is Option.DOGFIGHT and isinstance(self.choice, str):
            yield because(Why.UNKNOWN_CHOICE, choices="0, 1, 2, …")

    def cost(self, battle: Battle) -> Cost:
        if self.option is Option.DATA_LINK:
            return Cost(attacks=len(self.allies), shots=2, or_everything=not self.allies)
        return {Option.BARRAGE: Cost(shots=1), Option.SCAN: Cost(shots=2)}.get(self.option, FREE)

    def machine_gun(self, unit: Unit) -> Weapon | None:
        if self.weapon is not None:
            return unit.zoid.find_weapon(self.weapon)
        guns = [weapon for weapon in unit.zoid.weapons if Tag.MACHINE_GUN in weapon.tags]
        return min(
            guns, key=lambda gun: any(weapon_refusals(unit, gun, BARRAGE_ROUNDS)), default=None
        )

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, option = self.actor(battle), self.option
        if option is not Option.BLOCK:
            yield from barred(unit, option)
        yield from outside_movement(battle)
        if unit.declared(option) and option is not Option.BARRAGE:
            yield because(Why.ONCE_A_TURN, unit=unit.id)
            return
        yield from forbidding(unit, Option.BLOCK, *(ONE_OF if option in ONE_OF else ()))
        if needs := _NEEDS.get(option):
            yield from needs(self, battle, unit)
        yield from order_refusals(unit, option, extra=self.choice == "extra")
        if option in (*END_THE_MOVE, Option.ALL_OUT_FIRE):
            yield from flight_first(unit)
        yield from cost_refusals(unit, self.cost(battle))

    def perform(self, fight: Fight) -> None:
        enter_movement(fight)
        pay(fight, self.unit, self.cost(fight.state))
        unit = fight.state.units[self.unit]
        ends_move = self.option in END_THE_MOVE
        declared = unit.with_turn(
            options=(*unit.turn.options, self.option),
            move_over=unit.turn.move_over or ends_move,
            all_out=self.choice if self.option in CHOICES else unit.turn.all_out,
        )
        if self.option in CHOICES:
            fight.update(declared, "all_out", option=self.option.value, choice=str(self.choice))
        else:
            fight.update(declared, "declared", option=self.option.value)
        if effect := _EFFECTS.get(self.option):
            effect(self, fight, declared)


def _prone_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if unit.hovering:
        yield because(Why.IN_THE_AIR, unit=unit.id)


def _nothing_spent(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if has_spent(unit):
        yield because(Why.ALREADY_SPENT, unit=unit.id)


def _full_evasion_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if unit.turn.hexes > (most := top_speed(unit) // 2):
        yield because(Why.MOVED_TOO_FAR, unit=unit.id, most=most)
    if unit.turn.block_contests:
        yield because(Why.OPTION_FORBIDS, unit=unit.id, option=Option.BLOCK.value)
    yield from _nothing_spent(step, battle, unit)


def _hover_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if Trait.HOVER not in unit.zoid.traits:
        yield because(Why.CANNOT_HOVER, unit=unit.id)
        return
    if unit.declared(*END_THE_MOVE) or unit.turn.block_contests:
        yield because(Why.MOVE_IS_OVER, unit=unit.id)
    if unit.hover_turns >= (most := unit.stat("output") // 2):
        yield because(Why.HOVERED_TOO_LONG, unit=unit.id, most=most)
    if unit.lost_a_wing:
        yield because(Why.WING_WRECKED, unit=unit.id)


def _stood_still(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if unit.turn.hexes:
        yield because(Why.MUST_NOT_HAVE_MOVED, unit=unit.id)


def _guard_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    yield from _stood_still(step, battle, unit)
    if unit.turn.block_contests:
        yield because(Why.OPTION_FORBIDS, unit=unit.id, option=Option.BLOCK.value)


def _weave_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if not unit.turn.hexes:
        yield because(Why.MUST_HAVE_MOVED, unit=unit.id)
    yield from forbidding(unit, Option.HARASS)


def _withdraw_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    yield from forbidding(unit, Option.HARASS)
    if battle.board and not is_at_the_edge(battle.board, unit):
        yield because(Why.NOT_AT_THE_EDGE, unit=unit.id)


def _data_link_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    allies = {ally.id for ally in battle.allies_of(unit)}
    for other in step.allies:
        if other not in allies:
            yield because(Why.NOT_AN_ALLY, target=other)


def _barrage_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    gun = step.machine_gun(unit)
    if gun is None or Tag.MACHINE_GUN not in gun.tags:
        yield because(Why.NEEDS_TAG, tag=Tag.MACHINE_GUN.value)
    else:
        yield from weapon_refusals(unit, gun, BARRAGE_ROUNDS)


def _dogfight_needs(step: Declare, battle: Battle, unit: Unit) -> Iterator[Reason]:
    if not unit.altitude:
        yield because(Why.NOT_FLYING, unit=unit.id)


def _lie_down(step: Declare, fight: Fight, unit: Unit) -> None:
    lying = replace(unit, down=True, prone=True, altitude=0, hovering=False)
    fight.update(lying)
    if unit.holds():
        end_hold(fight, unit.id)


def _lift_off(step: Declare, fight: Fight, unit: Unit) -> None:
    fight.update(replace(unit, hovering=True))


def _confirm_edge(step: Declare, fight: Fight, unit: Unit) -> None:
    if not holds_true(fight, PositionQuestion.AT_EDGE, unit, unit, default=True):
        fight.refuse([because(Why.NOT_AT_THE_EDGE, unit=unit.id)])


def _link_allies(step: Declare, fight: Fight, unit: Unit) -> None:
    for ally in fight.state.allies_of(unit):
        if ally.id in step.allies:
            if not holds_true(fight, PositionQuestion.IN_SENSOR_RANGE, ally, unit, default=True):
                fight.refuse([because(Why.NOT_IN_SENSOR_RANGE, unit=unit.id, target=ally.id)])
        elif not holds_true(fight, PositionQuestion.IN_NEAR_RANGE, ally, unit, default=True):
            continue
        links = {**ally.turn.links, unit.id: ally.id in step.allies}
        fight.update(ally.with_turn(linked_to=unit.id, links=links), "linked", other=unit.id)


def _fire_barrage(step: Declare, fight: Fight, unit: Unit) -> None:
    if gun := step.machine_gun(unit):
        fight.update(fired(unit, gun, BARRAGE_ROUNDS))


def _scan(step: Declare, fight: Fight, unit: Unit) -> None:
    sensors = unit.acting.stat("sensors")
    terms = listed(Term("search", unit.pilot.search), formula("sensors", sensors, divisor=2))
    if passes(fight, unit.id, Check.SEARCH, terms):
        bonus = sensors // unit.hex_scale
        fight.update(fight.state.units[unit.id].with_turn(scan_bonus=bonus), "scanned", bonus=bonus)


def _dogfight(step: Declare, fight: Fight, unit: Unit) -> None:
    daring = int(step.choice or 0)
    fight.update(unit.with_turn(dogfight=daring))
    fly_aerobatics(fight, unit.id, daring)


_NEEDS: dict[Option, Callable[[Declare, Battle, Unit], Iterator[Reason]]] = {
    Option.PRONE: _prone_needs,
    Option.FULL_EVASION: _full_evasion_needs,
    Option.BLOCK: lambda step, battle, unit: block_refusals(unit),
    Option.HOVER: _hover_needs,
    Option.GUARD: _guard_needs,
    Option.WEAVE: _weave_needs,
    Option.WITHDRAW: _withdraw_needs,
    Option.COUNTER: _nothing_spent,
    Option.ALL_OUT_FIRE: _stood_still,
    Option.DATA_LINK: _data_link_needs,
    Option.BARRAGE: _barrage_needs,
    Option.DOGFIGHT: _dogfight_needs,
}
_EFFECTS: dict[Option, Callable[[Declare, Fight, Unit], None]] = {
    Option.PRONE: _lie_down,
    Option.HOVER: _lift_off,
    Option.WITHDRAW: _confirm_edge,
    Option.DATA_LINK: _link_allies,
    Option.BARRAGE: _fire_barrage,
    Option.SCAN: _scan,
    Option.DOGFIGHT: _dogfight,
}
