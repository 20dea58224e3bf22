"""Going along a route, hex by hex, with the blocks and the harassing fire that it meets."""

from collections.abc import Sequence

from rules.engine import objections
from rules.frozen import replace
from rules.questions import Choice
from rules.zoids.checks import Fight
from rules.zoids.geometry import adjacent, map_bearing
from rules.zoids.map.hexes import Hex, offset, shifted
from rules.zoids.movement.blocking import NOBODY, blockers, is_stopped
from rules.zoids.movement.harass import Harass
from rules.zoids.movement.routes import Footing, Leg, Route
from rules.zoids.state import Battle, Bearing, Unit

LATER = "*"
"""The answer that puts off harassing fire until later in the move."""


def travel(
    fight: Fight, unit_id: str, route: Route, ground: Footing, points: int, watchers: Sequence[str]
) -> list[Leg]:
    """Move along the route and return the legs covered. A block or harassing fire may stop it."""
    start = fight.state.units[unit_id]
    unasked = [enemy.id for enemy in fight.state.enemies_of(start)]
    waiting, passed = list(watchers), dict(start.turn.passed)
    covered: list[Leg] = []
    place, facing, spent = start.at, start.facing, 0
    for leg in route.legs:
        here = replace(fight.state.units[unit_id], at=place, facing=facing)
        beside = [other for other in unasked if adjacent(here, fight.state.units[other])]
        blockable = not ground.flies and not ground.hovers and beside
        if waiting or blockable:
            fight.update(here)
        _harass(fight, unit_id, waiting)
        aloft = ground.flies or ground.hovers
        harassed = 0 if aloft else fight.state.units[unit_id].turn.harass_cost
        spent += leg.cost(harassed)
        if harassed > start.turn.harass_cost and spent > points:
            fight.note("slowed_to_a_stop", unit_id)
            break
        unasked = [other for other in unasked if other not in beside]
        ahead = {later.to for later in route.legs[len(covered) :] if not later.is_jump}
        if blockable and any(
            is_stopped(fight, unit_id, blocker, back=ground.backward, own_hex=blocker.at in ahead)
            for blocker in blockers(fight, unit_id, beside)
        ):
            break
        covered.append(leg)
        place, facing = leg.to, leg.facing
        passed = _met(fight.state, replace(here, at=place, facing=facing)) | passed
    else:
        facing = route.facing
    arrived = replace(fight.state.units[unit_id], at=place, facing=facing)
    fight.update(arrived.with_turn(came_from=start.at, passed=passed))
    if start.holds() and start.hold and start.at and place:
        _carry(fight, fight.state.units[start.hold.held], start.at, place, ground)
    return covered


def _met(battle: Battle, mover: Unit) -> dict[str, Bearing]:
    near = (enemy for enemy in battle.enemies_of(mover) if adjacent(mover, enemy))
    return {enemy.id: bearing for enemy in near if (bearing := map_bearing(mover, enemy))}


def _carry(fight: Fight, held: Unit, start: Hex, end: Hex, ground: Footing) -> None:
    beside = shifted(held.at or start, *offset(start, end))
    fight.update(replace(held, at=beside if ground.board.is_open(beside) else end))


def _weapons_that_bear(battle: Battle, unit_id: str, mover_id: str) -> tuple[str, ...]:
    names = (weapon.name for weapon in battle.units[unit_id].zoid.weapons)
    shots = (Harass(unit=unit_id, target=mover_id, weapon=name) for name in names)
    return tuple(str(shot.weapon) for shot in shots if not objections(battle, shot))


def _harass(fight: Fight, mover_id: str, waiting: list[str]) -> None:
    """Offer each waiting enemy its one harassing attack, which it may put off until later."""
    while True:
        able = {u: w for u in waiting if (w := _weapons_that_bear(fight.state, u, mover_id))}
        if not able:
            return
        answer = fight.choose(Choice(mover_id, "harasser", (NOBODY, *able, LATER), NOBODY))
        if answer == LATER:
            return
        for unit_id in able if answer == NOBODY else [str(answer)]:
            waiting.remove(unit_id)
        if weapons := able.get(str(answer)):
            choice = Choice(str(answer), "harass_with", weapons, weapons[0])
            weapon = fight.choose(choice) if len(weapons) > 1 else weapons[0]
            Harass(unit=str(answer), target=mover_id, weapon=str(weapon)).perform(fight)
