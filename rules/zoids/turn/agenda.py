"""Whose turn it is, and what is still due. This only guides: nothing here forbids an action."""

from dataclasses import dataclass
from enum import StrEnum, auto

from rules.engine import Action, objections
from rules.zoids.action import UnitAction
from rules.zoids.allowance import can_attack
from rules.zoids.attack.declared_attacks import yet_to_declare
from rules.zoids.holds import Escape
from rules.zoids.melee.crush import grip_damage_due
from rules.zoids.movement.posture import Pivot, Stand
from rules.zoids.phases import must_brake
from rules.zoids.state import Battle, Option, Phase, Unit
from rules.zoids.turn.initiative import usual_initiative
from rules.zoids.turn.steps import BeginPhase, EndTurn


class Duty(StrEnum):
    ESCAPE = auto()
    STAND = auto()
    PUSHED = auto()
    BRAKE = auto()
    COUNTER = auto()
    CRUSH_DAMAGE = auto()
    WITHDRAW = auto()


@dataclass(frozen=True)
class Due:
    duty: Duty
    unit: str


def movement_order(battle: Battle) -> list[Unit]:
    """The units in the order of the latest initiative. Those that did not roll come last."""
    place = {unit_id: number for number, unit_id in enumerate(battle.order)}
    return sorted(battle.in_action, key=lambda unit: place.get(unit.id, len(place)))


def phase_order(battle: Battle) -> list[Unit]:
    order = movement_order(battle)
    # With no initiative rolled there is nothing to reverse.
    return order if battle.moving or not battle.order else order[::-1]


def still_to_act(battle: Battle, unit: Unit) -> bool:
    if battle.moving:
        return not unit.turn.move_over
    if battle.phase is Phase.PIVOT:
        return not unit.turn.done and not objections(battle, Pivot(unit=unit.id))
    return not unit.turn.done and can_attack(unit)


def up_next(battle: Battle) -> Unit | None:
    order = phase_order(battle)
    if battle.phase is Phase.ATTACK and (undecided := yet_to_declare(battle)):
        return next(unit for unit in order if unit.id in undecided)
    for unit in battle.units.values():
        if unit.turn.may_counter and unit.acting.active:
            return unit
    return next((unit for unit in order if still_to_act(battle, unit)), None)


def phase_step(battle: Battle) -> Action[Battle]:
    """The action that advances the phase or the turn once every unit has acted."""
    if battle.phase is Phase.INITIATIVE:
        return usual_initiative(battle)
    return EndTurn() if battle.phase is Phase.ATTACK else BeginPhase(phase=Phase.ATTACK)


def duty_before_moving(battle: Battle, unit: Unit) -> UnitAction | None:
    duties = Escape(unit=unit.id), Stand(unit=unit.id)
    return next((duty for duty in duties if not objections(battle, duty)), None)


def due(battle: Battle) -> list[Due]:
    if battle.ended:
        return []
    braking = {unit.id for unit in must_brake(battle)}
    found = []
    for unit in movement_order(battle):
        duties = {
            Duty.ESCAPE: unit.held_by() and not objections(battle, Escape(unit=unit.id)),
            Duty.STAND: unit.down and not objections(battle, Stand(unit=unit.id)),
            Duty.PUSHED: battle.moving and unit.turn.pushed_by and not (unit.turn.moved or unit.at),
            Duty.BRAKE: unit.id in braking and unit.turn.move_over,
            Duty.COUNTER: unit.turn.may_counter,
            Duty.CRUSH_DAMAGE: grip_damage_due(battle, unit),
            Duty.WITHDRAW: unit.declared(Option.WITHDRAW),
        }
        found += [Due(duty, unit.id) for duty, pending in duties.items() if pending]
    return found


def last_team_standing(battle: Battle) -> str | None:
    """The winner; "" if nobody is left, and None while the battle is open."""
    standing = {unit.team for unit in (*battle.in_action, *battle.reserves)}
    if len(standing) > 1 or len({unit.team for unit in battle.units.values()}) < 2:
        return None
    return next(iter(standing), "")


def is_all_but_won(battle: Battle) -> bool:
    """One team is left, and those who fell in this turn have struck their last blows."""
    if battle.phase is not Phase.ATTACK:
        return False
    standing = {unit.team for unit in (*battle.in_action, *battle.reserves) if unit.active}
    fallen = [unit for unit in battle.in_action if unit.team not in standing]
    may_strike = (still_to_act(battle, unit) or unit.turn.may_counter for unit in fallen)
    return len(standing) == 1 and bool(fallen) and not any(may_strike)
