"""Base contact: making it, breaking it, and how many troopers fit around a base."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine import Action, Reason, Resolution, because
from rules.infinity.exchange import SAVE, SKILL
from rules.infinity.reasons import Why
from rules.infinity.state import Skirmish

Fight = Resolution[Skirmish]


@dataclass(frozen=True, kw_only=True)
class TrooperAction(Action[Skirmish]):
    unit: str

    def units_named(self) -> list[str | None]:
        return [self.unit]

    def name_faults(self, battle: Skirmish) -> Iterator[Reason]:
        return iter(())

    def faults(self, battle: Skirmish) -> Iterator[Reason]:
        named = [*self.units_named(), *(adjustment.unit for adjustment in self.adjust)]
        unknown = [name for name in named if name is not None and name not in battle.units]
        yield from [because(Why.UNKNOWN_UNIT, name=n) for n in unknown] or self.name_faults(battle)
        for adjustment in self.adjust:
            if adjustment.roll not in (SKILL, SAVE):
                yield because(Why.UNKNOWN_ROLL, name=adjustment.roll)


def linked(battle: Skirmish, one: str, other: str, *, touching: bool = True) -> Skirmish:
    units = dict(battle.units)
    for unit_id, other_id in ((one, other), (other, one)):
        rest = tuple(contact for contact in units[unit_id].contacts if contact != other_id)
        contacts = tuple(sorted((*rest, other_id))) if touching else rest
        units[unit_id] = replace(units[unit_id], contacts=contacts)
    return replace(battle, units=units)


def unlinked(battle: Skirmish, unit_id: str) -> Skirmish:
    for other_id in battle.units[unit_id].contacts:
        battle = linked(battle, unit_id, other_id, touching=False)
    return battle


def take_contacts(fight: Fight, changed: Skirmish) -> None:
    for unit in changed.units.values():
        fight.update(replace(fight.state.units[unit.id], contacts=unit.contacts))


def leave_contact(fight: Fight, unit_id: str) -> None:
    take_contacts(fight, unlinked(fight.state, unit_id))


def contact_refusals(battle: Skirmish, unit_id: str, target_id: str) -> Iterator[Reason]:
    unit, target = battle.units[unit_id], battle.units[target_id]
    if unit.team == target.team:
        yield because(Why.NOT_AN_ENEMY, target=target_id)
    for party, other in ((unit, target), (target, unit)):
        if party.gone:
            yield because(Why.NOT_IN_ACTION, unit=party.id)
        if other.id not in party.contacts and len(party.contacts) >= party.room:
            yield because(Why.NO_ROOM, unit=party.id, most=party.room)


@dataclass(frozen=True, kw_only=True)
class Contact(TrooperAction):
    do = "contact"
    target: str

    def units_named(self) -> list[str | None]:
        return [self.unit, self.target]

    def name_faults(self, battle: Skirmish) -> Iterator[Reason]:
        if self.target == self.unit:
            yield because(Why.SELF_TARGET, unit=self.unit)

    def refusals(self, battle: Skirmish) -> Iterator[Reason]:
        return contact_refusals(battle, self.unit, self.target)

    def perform(self, fight: Fight) -> None:
        take_contacts(fight, linked(fight.state, self.unit, self.target))
        fight.note("n3_contact", self.unit, target=self.target)


@dataclass(frozen=True, kw_only=True)
class Separate(TrooperAction):
    """The GM separates two troopers or, with no target, this one from all its contacts."""

    do = "separate"
    target: str | None = None

    def units_named(self) -> list[str | None]:
        return [self.unit, self.target]

    def perform(self, fight: Fight) -> None:
        for other in (self.target,) if self.target else fight.state.units[self.unit].contacts:
            take_contacts(fight, linked(fight.state, self.unit, other, touching=False))
            fight.note("n3_separated", self.unit, target=other)
