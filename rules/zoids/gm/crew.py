"""Changing a unit's sheets in mid-battle: another pilot, or an edited design."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import UnitAction
from rules.zoids.checks import Fight
from rules.zoids.design.fitting import fitted_with
from rules.zoids.gm.corrections import correct, settled
from rules.zoids.gm.joining import pilot_as_it_stands
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.reasons import Why
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Battle, FormerPilot, Status, Unit
from rules.zoids.zoid import Zoid, fitted


def _board(fight: Fight, unit_id: str, pilot: Pilot, spirit: int, fate: Fate) -> None:
    unit = fight.state.units[unit_id]
    if fate is not Fate.DEAD:
        fate = Fate.EJECTED if unit.status is Status.OUT else Fate.ABOARD
    boarded = replace(unit, pilot=pilot, spirit=spirit, fate=fate)
    fight.update(boarded, "boarded" if fate is Fate.ABOARD else "dismounted", pilot=pilot.name)


@dataclass(frozen=True, kw_only=True)
class ChangePilot(UnitAction):
    """The unit trades pilots with the target, or else gets the pilot given."""

    do = "change-pilot"
    target: str | None = None
    pilot: Pilot | None = None

    def units_named(self) -> tuple[str | None, ...]:
        return self.unit, self.target

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if (self.target is None) == (self.pilot is None):
            yield because(Why.TARGET_OR_PILOT)
        if self.target == self.unit:
            yield because(Why.SELF_TARGET, unit=self.unit)

    def refusals(self, battle: Battle) -> Iterator[Reason]:
        for unit_id in (self.unit, self.target) if self.target else ():
            if battle.units[unit_id].fate is Fate.DEAD:
                yield because(Why.PILOT_DEAD, unit=unit_id)

    def perform(self, fight: Fight) -> None:
        if self.pilot:
            battle, unit = fight.state, fight.state.units[self.unit]
            left = FormerPilot(unit.id, unit.pilot, pilot_as_it_stands(unit).condition)
            fight.update_battle(replace(battle, former_pilots=(*battle.former_pilots, left)))
            _board(fight, self.unit, self.pilot, self.pilot.spirit_left, self.pilot.condition.fate)
        elif self.target:
            unit, other = fight.state.units[self.unit], fight.state.units[self.target]
            for zoid, source in ((unit, other), (other, unit)):
                _board(fight, zoid.id, source.pilot, source.spirit, source.fate)


@dataclass(frozen=True, kw_only=True)
class Refresh(UnitAction):
    """Replace the unit's sheets with edited ones, keeping its damage and spent spirit."""

    do = "refresh"
    zoid: Zoid | None = None
    pilot: Pilot | None = None

    def _changed(self, rules: RuleSet, before: Unit) -> Unit:
        zoid, pilot = self.zoid or before.sheet, self.pilot or before.pilot
        spent = before.pilot.spirit - before.spirit
        unit = replace(
            before,
            name=zoid.name if before.name == before.zoid.name else before.name,
            condition=fitted(before.condition, zoid),
            pilot=pilot,
            spirit=max(0, pilot.spirit - spent),
            fate=Fate.DEAD
            if self.pilot and self.pilot.condition.fate is Fate.DEAD
            else before.fate,
        )
        if self.zoid:
            unit = fitted_with(
                unit, zoid, rules.formulas, unit.tuning.switched if unit.tuning else None
            )
        return settled(before, unit)

    def perform(self, fight: Fight) -> None:
        fight.note("refreshed", self.unit)
        correct(fight, self.unit, partial(self._changed, fight.state.rules))
