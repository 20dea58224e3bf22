"""An order: a move into contact, the enemy's AROs, a second short skill, and all their dice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.engine import Reason, because
from rules.infinity import rolls
from rules.infinity.contact import (
    Fight,
    TrooperAction,
    contact_refusals,
    leave_contact,
    linked,
    take_contacts,
    unlinked,
)
from rules.infinity.declaring import declaration_faults, declaration_refusals
from rules.infinity.exchange import SKILL, Exchange, Lane
from rules.infinity.reasons import Why
from rules.infinity.skills import ATTACKS, WHILE_ENGAGED, Declaration, ShortSkill
from rules.infinity.state import Skirmish
from rules.infinity.wounds import change_health, suffer_hit
from rules.questions import Choice, Fact, Roll
from rules.terms import total

Dice = Mapping[Lane, list[int]]
Hit = tuple[Lane, str, bool]
"""The attack's lane, the trooper struck, and whether it is a critical."""


@dataclass(frozen=True, kw_only=True)
class Order(Declaration, TrooperAction):
    do = "order"
    move_to: str | tuple[str, ...] | None = None
    """The enemy, or enemies, that it moves into contact with."""
    aro: Mapping[str, Declaration] = field(default_factory=dict)

    def units_named(self) -> list[str | None]:
        declared = (self, *self.aro.values())
        targets = [name for d in declared for name in (d.target, *d.targets)]
        return [self.unit, *self.approached, *self.aro, *targets]

    @property
    def approached(self) -> tuple[str, ...]:
        named = (self.move_to,) if isinstance(self.move_to, str) else self.move_to or ()
        return tuple(dict.fromkeys(named))

    def _destinations(self, battle: Skirmish) -> tuple[str, ...]:
        """The troopers to move to; empty if already in contact with all of them."""
        return () if {*self.approached} <= {*battle.units[self.unit].contacts} else self.approached

    def exchange(self, battle: Skirmish) -> Exchange:
        if destinations := self._destinations(battle):
            battle = unlinked(battle, self.unit)
            for destination in destinations:
                battle = linked(battle, self.unit, destination)
        elif self.skill is ShortSkill.MOVE and not self.move_to:
            battle = unlinked(battle, self.unit)
        reacting = {key: aro for key, aro in self.aro.items() if aro.skill is not ShortSkill.IDLE}
        return Exchange(battle, self.unit, {self.unit: self, **reacting}, self.adjust)

    def name_faults(self, battle: Skirmish) -> Iterator[Reason]:
        if self.unit in (*self.approached, *self.aro):
            yield because(Why.SELF_TARGET, unit=self.unit)
            return
        for unit_id, declared in {self.unit: self, **self.aro}.items():
            aimed = declared.weapon or declared.target or declared.targets
            if declared.skill is ShortSkill.IDLE and aimed:
                yield because(Why.NEEDS_A_SKILL, unit=unit_id)
        exchange = self.exchange(battle)
        for unit_id in exchange.declared:
            yield from declaration_faults(exchange, unit_id)

    def move_refusals(self, battle: Skirmish) -> Iterator[Reason]:
        if not (destinations := self._destinations(battle)):
            return
        if battle.is_engaged(self.unit):
            yield because(Why.ENGAGED, unit=self.unit)
        if battle.units[self.unit].immobilized:
            yield because(Why.IMMOBILIZED, unit=self.unit)
        battle = unlinked(battle, self.unit)
        for destination in destinations:
            yield from contact_refusals(battle, self.unit, destination)
            battle = linked(battle, self.unit, destination)

    def _joins_a_melee(self, battle: Skirmish) -> bool:
        without_it = unlinked(battle, self.unit)
        return not battle.is_engaged(self.unit) and any(
            without_it.is_engaged(other) and battle.units[other].engages
            for other in self._destinations(battle)
        )

    def refusals(self, battle: Skirmish) -> Iterator[Reason]:
        yield from self.move_refusals(battle)
        if self.skill not in WHILE_ENGAGED and self._joins_a_melee(battle):
            yield because(Why.ENGAGED, unit=self.unit)
        exchange = self.exchange(battle)
        for unit_id in exchange.declared:
            yield from declaration_refusals(battle, exchange, unit_id)

    def perform(self, fight: Fight) -> None:
        exchange, team = self.exchange(fight.state), fight.state.units[self.unit].team
        if team != fight.state.active_team:
            fight.update_battle(replace(fight.state, active_team=team), "n3_side", team=team)
        take_contacts(fight, exchange.battle)
        for enemy in self.approached:
            fight.note("n3_moved_in", self.unit, target=enemy)
        for unit_id in [*list(exchange.declared)[1:], self.unit]:
            _announce(fight, exchange, unit_id)
        dice = _roll(fight, exchange)
        for lane, struck, critical in _judge(fight, exchange, dice):
            suffer_hit(fight, struck, exchange.saves(lane, struck), critical=critical)
        for unit_id, declared in exchange.declared.items():
            if declared.skill is ShortSkill.COUP_DE_GRACE:
                for target in exchange.targets(unit_id):
                    change_health(fight, replace(fight.state.units[target], killed=True))
            own = [lane for lane in exchange.lanes if lane.unit == unit_id]
            leaves = declared.leave and fight.state.units[unit_id].active
            if leaves and own and all(_wins(exchange, dice, lane) for lane in own):
                leave_contact(fight, unit_id)
                fight.note("n3_left", unit_id)


def _announce(fight: Fight, exchange: Exchange, unit_id: str) -> None:
    declared, weapon = exchange.declared[unit_id], exchange.weapon(unit_id)
    facts: dict[str, Fact] = {"short_skill": declared.skill.value}
    kind = "n3_declared"
    if declared.skill in ATTACKS:
        kind = "n3_attacks" if weapon.name else "n3_attacks_bare"
        burst = total(exchange.burst(unit_id))
        facts |= {"weapon": weapon.name, "ammo": exchange.ammo(unit_id), "burst": burst}
    fight.note(kind, unit_id, exchange.burst(unit_id) if "burst" in facts else (), **facts)
    for skill, level in declared.use.items():
        if level:
            fight.note("n3_uses", unit_id, cc_skill=skill, level=level)


def _roll(fight: Fight, exchange: Exchange) -> Dice:
    dice: dict[Lane, list[int]] = {}
    shared: dict[str, list[int]] = {}
    for lane in exchange.lanes:
        if lane.target < 1:
            dice[lane] = []
        elif lane.defensive and lane.unit in shared:
            dice[lane] = shared[lane.unit]
        else:
            roll = _skill_roll(exchange, dice, lane)
            dice[lane] = shared[lane.unit] = [fight.roll(roll) for _ in range(lane.dice)]
    return dice


def _skill_roll(exchange: Exchange, dice: Dice, lane: Lane) -> Roll:
    facts = {"target": lane.other} if lane.other and not lane.defensive else {}
    roll = Roll(lane.unit, SKILL, 1, 20, lane.terms, facts=facts)
    # The one die of a Dodge has to beat every attack.
    own = [o for o in exchange.lanes if o == lane or (lane.defensive and o.unit == lane.unit)]
    rivals = [rival for rival in map(exchange.opposite, own) if rival and rival.target > 0]
    if any(rival not in dice for rival in rivals):
        return replace(roll, rival_to_roll=True)
    best = max((_best(dice, rival) for rival in rivals), default=rolls.FAILED)
    return replace(
        roll,
        succeeds=lambda die: rolls.stands(rolls.rank(die, lane.target), best),
        to_beat=min(best, 20) or None,
    )


def _best(dice: Dice, lane: Lane | None) -> int:
    ranks = [rolls.rank(die, lane.target) for die in dice[lane]] if lane else []
    return max(ranks, default=rolls.FAILED)


def _wins(exchange: Exchange, dice: Dice, lane: Lane) -> bool:
    return rolls.stands(_best(dice, lane), _best(dice, exchange.opposite(lane)))


def _judge(fight: Fight, exchange: Exchange, dice: Dice) -> list[Hit]:
    """Log the result of each die, and return the hits."""
    hits: list[Hit] = []
    logged: set[str] = set()
    for lane in exchange.lanes:
        against = _best(dice, exchange.opposite(lane))
        facts: dict[str, Fact] = {"needs": lane.target, "short_skill": lane.skill.value}
        facts |= {"target": lane.other} if lane.other else {}
        if not dice[lane]:
            fight.note("n3_hopeless", lane.unit, lane.terms, **facts)
        for number, die in enumerate(dice[lane]):
            rank = rolls.rank(die, lane.target)
            fate = _fate(lane, die, rank, against)
            # The one die of a Dodge is one roll, however many attacks it faces.
            again = lane.defensive and lane.unit in logged
            logged.add(lane.unit)
            rolled: dict[str, Fact] = {} if again else {"check": SKILL, "roll": die}
            rolled |= {"die": die, "value": rolls.value(die, lane.target), "by": against}
            fight.note(f"n3_{fate}", lane.unit, () if number else lane.terms, **facts, **rolled)
            if fate == "strays":
                hits.append((lane, _stray_victim(fight, lane), False))
            elif fate in ("hits", "critical") and lane.other:
                hits.append((lane, lane.other, rank == rolls.CRITICAL))
    return hits


def _fate(lane: Lane, die: int, rank: int, against: int) -> str:
    if rank == rolls.FAILED:
        return "strays" if lane.strays(die) else "fails"
    if not rolls.stands(rank, against):
        return "outdone" if against == rolls.CRITICAL else "cancelled"
    if lane.skill not in ATTACKS:
        return "succeeds"
    return "critical" if rank == rolls.CRITICAL else "hits"


def _stray_victim(fight: Fight, lane: Lane) -> str:
    allies = lane.endangered
    choice = Choice(lane.unit, "stray", allies, allies[0])
    victim = str(fight.choose(choice)) if len(allies) > 1 else allies[0]
    fight.note("n3_stray_hit", victim)
    return victim
