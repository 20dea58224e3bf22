"""The turn, the GM's corrections, and every action by its name in a battle script."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from rules.bounds import Bounds
from rules.ending import EndBattle
from rules.engine import Action, Reason, because
from rules.infinity.contact import Contact, Fight, Separate, TrooperAction
from rules.infinity.free_check import FreeCheck
from rules.infinity.order import Order
from rules.infinity.reasons import Why
from rules.infinity.state import Entrant, Skirmish, enlist
from rules.infinity.wounds import change_health
from rules.naming import named_apart
from rules.notes import Amended, Note

_SETTABLE = ("name", "team", "wounds", "killed", "isolated", "immobilized", "hidden")


@dataclass(frozen=True, kw_only=True)
class EndTurn(Action[Skirmish]):
    do = "end-turn"

    def perform(self, fight: Fight) -> None:
        for unit_id in fight.state.units:
            if (unit := fight.state.units[unit_id]).dying:
                change_health(fight, replace(unit, killed=True))
        battle = fight.state
        teams = list(dict.fromkeys([*(unit.team for unit in battle.present), battle.active_team]))
        team = teams[(teams.index(battle.active_team) + 1) % len(teams)]
        fight.update_battle(replace(battle, turn=battle.turn + 1), "turn", turn=battle.turn + 1)
        fight.update_battle(replace(fight.state, active_team=team), "n3_side", team=team)


@dataclass(frozen=True, kw_only=True)
class SetTrooper(TrooperAction):
    do = "set"
    name: str | None = None
    team: str | None = None
    wounds: Annotated[int, Bounds(-99, 99)] | None = None
    killed: bool | None = None
    isolated: bool | None = None
    immobilized: bool | None = None
    hidden: bool | None = None
    reason: str = ""

    def perform(self, fight: Fight) -> None:
        given = {key: getattr(self, key) for key in _SETTABLE if getattr(self, key) is not None}
        if self.reason:
            fight.note("harmed_by", self.unit, text=self.reason)
        for key, value in given.items():
            fight.note("set", self.unit, field=key, value=value)
        changed = replace(fight.state.units[self.unit], **given)
        change_health(fight, named_apart(changed, fight.state.units if self.name else {}))


@dataclass(frozen=True, kw_only=True)
class Join(Action[Skirmish]):
    do = "join"
    units: tuple[Entrant, ...]

    def faults(self, battle: Skirmish) -> Iterator[Reason]:
        ids = [*battle.units, *(entrant.id for entrant in self.units)]
        repeated = (unit_id for number, unit_id in enumerate(ids) if unit_id in ids[:number])
        return (because(Why.UNIT_EXISTS, name=unit_id) for unit_id in repeated)

    def perform(self, fight: Fight) -> None:
        for entrant in self.units:
            unit = named_apart(enlist(entrant), fight.state.units)
            joined = replace(fight.state, units={**fight.state.units, unit.id: unit})
            fight.update_battle(joined, "joined", unit.id, team=unit.team)


@dataclass(frozen=True, kw_only=True)
class Remove(TrooperAction):
    do = "remove"

    def perform(self, fight: Fight) -> None:
        fight.note("removed", self.unit)
        change_health(fight, replace(fight.state.units[self.unit], removed=True))


_ALL: tuple[type[Action[Skirmish]], ...] = (
    *(Contact, Separate, Order, EndTurn),
    *(FreeCheck, SetTrooper, Join, Remove, Note, Amended, EndBattle),
)
ACTIONS = {action.do: action for action in _ALL}
