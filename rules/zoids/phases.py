"""The steps from one phase of the turn to the next."""

from rules.frozen import replace
from rules.zoids.checks import Fight
from rules.zoids.g_force import bear_change_of_speed, excess
from rules.zoids.state import Battle, Phase, Unit


def must_brake(battle: Battle) -> list[Unit]:
    """The units that would need a G-force check if the movement phase ended now."""
    if not battle.moving:
        return []
    return [unit for unit in battle.in_action if not unit.turn.moved and excess(unit, 0)]


def close_movement(fight: Fight) -> None:
    """End the movement phase. A zoid that has not moved brakes to 0."""
    if not fight.state.moving:
        return
    for unit in must_brake(fight.state):
        fight.update(unit.with_turn(moved=True, move_over=True), "braked", speed=unit.speed)
        bear_change_of_speed(fight, unit.id, 0)
    fight.update_battle(replace(fight.state, phase=Phase.PIVOT))


def open_attacks(fight: Fight) -> None:
    """Begin the attack phase, with a snapshot of each unit because attacks are simultaneous."""
    if fight.state.phase is Phase.ATTACK:
        return
    close_movement(fight)
    for unit in fight.state.units.values():
        fight.update(replace(unit, opening=unit.as_opening()).with_turn(done=False))
    fight.update_battle(replace(fight.state, phase=Phase.ATTACK))
