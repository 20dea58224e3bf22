"""Units entering a battle, and leaving it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rules.bounds import Bounds, Count
from rules.engine import Reason, because
from rules.frozen import replace
from rules.naming import named_apart
from rules.zoids.action import BattleAction, UnitAction, out_of_action
from rules.zoids.checks import Fight
from rules.zoids.design.fitting import fitted_with
from rules.zoids.holds import end_hold_at_once
from rules.zoids.map.board import Board
from rules.zoids.map.hexes import Hex
from rules.zoids.movement.placing import deployed, off_the_map
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.reasons import Why
from rules.zoids.ruleset import RuleSet
from rules.zoids.speed import end_lapsed_effects
from rules.zoids.state import Battle, Phase, Status, Unit
from rules.zoids.zoid import Arc, Zoid

LARGE_HEX_SCALE = 10


@dataclass(frozen=True, kw_only=True)
class Entrant:
    id: str
    team: str
    zoid: Zoid
    pilot: Pilot
    name: str = ""
    speed: Count = 0
    altitude: Count = 0
    hidden: bool = False
    at: Hex | None = None
    facing: Arc = 1
    arrives: Annotated[int, Bounds(1, 999)] = 1


def hex_scale(rules: RuleSet) -> int:
    return LARGE_HEX_SCALE if rules.large_hexes else 1


def enlist(entrant: Entrant, rules: RuleSet) -> Unit:
    """A unit with its own copy of the sheets, and the damage that they came with."""
    unit = Unit(
        entrant.id,
        entrant.name or entrant.zoid.name,
        entrant.team,
        rules.reading_of(entrant.zoid),
        entrant.pilot,
        condition=entrant.zoid.condition,
        spirit=entrant.pilot.spirit_left,
        speed=entrant.speed,
        altitude=entrant.altitude,
        hex_scale=hex_scale(rules),
        hidden=entrant.hidden,
        at=entrant.at,
        facing=entrant.facing,
        arrives=entrant.arrives,
    )
    unit = fitted_with(unit, unit.zoid, rules.formulas)
    if unit.disabled:
        unit = replace(unit, status=Status.OUT, fate=Fate.EJECTED, altitude=0)
    if entrant.pilot.condition.fate is Fate.DEAD:
        unit = replace(unit, fate=Fate.DEAD)
    return replace(unit, down=True, speed=0) if unit.lamed and not unit.in_air else unit


def entrant_of(unit: Unit) -> Entrant:
    """The entrant that would recreate this unit in a new battle."""
    return Entrant(
        id=unit.id,
        team=unit.team,
        zoid=unit.sheet,
        pilot=unit.pilot,
        name=unit.name,
        speed=unit.speed,
        altitude=unit.altitude,
        hidden=unit.hidden,
        at=unit.at,
        facing=unit.facing,
        arrives=unit.arrives,
    )


def begin_battle(rules: RuleSet, entrants: Iterable[Entrant], board: Board | None = None) -> Battle:
    enlisted = [enlist(entrant, rules) for entrant in entrants]
    units = {unit.id: unit for unit in enlisted if unit.arrives == 1}
    reserves = tuple(unit for unit in enlisted if unit.arrives > 1)
    return deployed(Battle(rules, units, board=board, reserves=reserves))


def _bring_in(fight: Fight, unit: Unit) -> None:
    battle = fight.state
    latest = max((other.appeared for other in battle.units.values()), default=0)
    unit = replace(named_apart(unit, battle.units), appeared=latest)
    if battle.phase is Phase.ATTACK:
        unit = replace(unit, opening=unit.as_opening())
    reserves = tuple(other for other in battle.reserves if other.id != unit.id)
    joined = deployed(replace(battle, units={**battle.units, unit.id: unit}, reserves=reserves))
    fight.update_battle(joined, "joined", unit.id, team=unit.team)


def bring_in_reinforcements(fight: Fight) -> None:
    for unit in fight.state.reserves:
        if unit.arrives <= fight.state.turn:
            _bring_in(fight, unit)


def zoid_as_it_stands(unit: Unit) -> Zoid:
    return replace(unit.sheet, condition=unit.condition)


def pilot_as_it_stands(unit: Unit) -> Pilot:
    spent = max(0, unit.pilot.spirit - unit.spirit)
    return replace(
        unit.pilot, condition=replace(unit.pilot.condition, spirit_spent=spent, fate=unit.fate)
    )


@dataclass(frozen=True, kw_only=True)
class Join(BattleAction):
    do = "join"
    units: tuple[Entrant, ...]

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        taken = {*battle.units, *(unit.id for unit in battle.reserves)}
        for entrant in self.units:
            if entrant.id in taken:
                yield because(Why.UNIT_EXISTS, name=entrant.id)
            taken.add(entrant.id)
            yield from off_the_map(battle, entrant.at) if entrant.at else ()

    def perform(self, fight: Fight) -> None:
        for entrant in self.units:
            _bring_in(fight, enlist(entrant, fight.state.rules))


@dataclass(frozen=True, kw_only=True)
class Remove(UnitAction):
    do = "remove"

    def perform(self, fight: Fight) -> None:
        end_hold_at_once(fight, self.unit)
        unit = fight.state.units[self.unit]
        gone = replace(unit, status=Status.WITHDRAWN, removed=True, opening=None)
        fight.update(gone, "removed")


@dataclass(frozen=True, kw_only=True)
class Surrender(UnitAction):
    """The zoid gives up at once. The book has no rule for it, so it is the GM's call."""

    do = "surrender"

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        return iter(out_of_action(self.actor(battle)))

    def perform(self, fight: Fight) -> None:
        _take_out_of_play(fight, self.unit, "surrendered")


@dataclass(frozen=True, kw_only=True)
class Capture(UnitAction):
    """The zoid is taken by the enemy, to be kept as salvage after the battle."""

    do = "capture"

    def perform(self, fight: Fight) -> None:
        _take_out_of_play(fight, self.unit, "captured")


def _take_out_of_play(fight: Fight, unit_id: str, how: str) -> None:
    end_hold_at_once(fight, unit_id)
    unit = fight.state.units[unit_id]
    status = Status.WITHDRAWN if unit.active else unit.status
    flag: dict[str, Any] = {how: True}
    fight.update(replace(unit, status=status, opening=None, **flag).with_turn(options=()), how)
    end_lapsed_effects(fight, unit_id)
