"""Conditions that the GM makes up, each with a text, a duration and a modifier."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.bounds import Count, Modifier
from rules.engine import Reason, because
from rules.frozen import replace
from rules.zoids.action import ADJUSTABLE, UnitAction
from rules.zoids.checks import EVERY_CHECK, Fight
from rules.zoids.reasons import Why
from rules.zoids.state import Battle, Effect


@dataclass(frozen=True, kw_only=True)
class AddEffect(UnitAction):
    do = "condition"
    text: str
    turns: Count = 0
    """How long it lasts, including this turn. 0 means until the GM ends it."""
    modifier: Modifier = 0
    roll: str = EVERY_CHECK

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if self.roll not in (EVERY_CHECK, *ADJUSTABLE):
            yield because(Why.UNKNOWN_ROLL, name=self.roll)

    def perform(self, fight: Fight) -> None:
        unit = fight.state.units[self.unit]
        last_turn = fight.state.turn + self.turns - 1 if self.turns else None
        others = (effect for effect in unit.effects if effect.text != self.text)
        effects = (*others, Effect(self.text, last_turn, self.modifier, self.roll))
        fight.update(replace(unit, effects=effects), "effect_began", text=self.text)


@dataclass(frozen=True, kw_only=True)
class EndEffect(UnitAction):
    do = "end-condition"
    text: str

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        if all(effect.text != self.text for effect in battle.units[self.unit].effects):
            yield because(Why.UNKNOWN_CONDITION, unit=self.unit, name=self.text)

    def perform(self, fight: Fight) -> None:
        _end(fight, self.unit, self.text)


def _end(fight: Fight, unit_id: str, text: str) -> None:
    unit = fight.state.units[unit_id]
    effects = tuple(effect for effect in unit.effects if effect.text != text)
    fight.update(replace(unit, effects=effects), "effect_ended", text=text)


def end_expired_effects(fight: Fight) -> None:
    for unit in fight.state.units.values():
        for effect in unit.effects:
            if effect.last_turn is not None and effect.last_turn <= fight.state.turn:
                _end(fight, unit.id, effect.text)
