"""The steps from one phase of the turn to the next."""

from rules.frozen import replace
from rules.zoids.checks import Fight
from rules.zoids.speed import (
    bear_change_of_speed,
    end_stretched_links,
    excess,
    must_fly_on,
    slowest,
    straight_on,
)
from rules.zoids.state import Battle, Phase, Unit


def must_brake(battle: Battle) -> list[Unit]:
    """The units that would fly on, or need a G-force check, if the movement phase ended now."""
    unmoved = (unit for unit in battle.in_action if battle.moving and not unit.turn.moved)
    return [unit for unit in unmoved if excess(unit, 0) or slowest(unit)]


def _flown_on(battle: Battle, unit: Unit) -> Unit:
    path = unit.at, *straight_on(battle.board, unit)
    return replace(unit, at=path[-1], moves=unit.moves + 1).with_turn(
        moved=True, move_over=True, hexes=slowest(unit), came_from=unit.at
    )


def with_flyers_flown(battle: Battle) -> Battle:
    """The battle as if movement ended now: flyers that cannot stop have flown straight on."""
    if not battle.moving:
        return battle
    flyers = (unit for unit in battle.units.values() if unit.altitude and must_fly_on(unit))
    flown = {unit.id: _flown_on(battle, unit) for unit in flyers}
    return replace(battle, units={**battle.units, **flown}) if flown else battle


def close_movement(fight: Fight) -> None:
    """End the movement phase. A zoid that has not moved brakes to 0, or as near as it can."""
    if not fight.state.moving:
        return
    for unit in must_brake(fight.state):
        if hexes := slowest(unit):
            fight.update(_flown_on(fight.state, unit), "flew_on", hexes=hexes)
        elif excess(unit, 0):
            fight.update(unit.with_turn(moved=True, move_over=True), "braked", speed=unit.speed)
        bear_change_of_speed(fight, unit.id, hexes)
    end_stretched_links(fight)
    fight.update_battle(replace(fight.state, phase=Phase.PIVOT))


def open_attacks(fight: Fight) -> None:
    """Begin the attack phase, with a snapshot of each unit because attacks are simultaneous."""
    if fight.state.phase is Phase.ATTACK:
        return
    close_movement(fight)
    for unit in fight.state.units.values():
        fight.update(replace(unit, opening=unit.as_opening()).with_turn(done=False))
    fight.update_battle(replace(fight.state, phase=Phase.ATTACK))
