"""The odds of what one blow does: where it lands, the wound, the knockdown, and what follows.

The engine plays each stage, and the result is cached for all blows that are equal in that stage.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from rules.folding import Branch
from rules.frozen import replace
from rules.questions import Roll, assume_choices
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.blow import Blow, forces_knockdown, locate, wound
from rules.zoids.attack.damage import check_knockdown, core_check, protection
from rules.zoids.attack.engagement import Mark
from rules.zoids.checks import Check, Fight, prepare
from rules.zoids.odds.prospects import Tally, add, branches, outcomes_between
from rules.zoids.state import Unit
from rules.zoids.zoid import Part, Weapon

Stage = Callable[[Fight], Any]


class _Way(NamedTuple):
    chance: float
    result: Any
    after: Fight
    fates: Tally


def _state_of(unit: Unit, part: object) -> Hashable:
    if not isinstance(part, Part):
        return isinstance(part, Weapon)
    return part.kind, unit.armor(part), unit.core(part), unit.wrecked(part)


def _likeness(unit: Unit, blow: Blow) -> Hashable:
    """A key shared by blows that do the same harm, such as those on two undamaged legs."""
    return _state_of(unit, blow.struck), blow.critical


class Landing:
    def __init__(
        self,
        fight: Fight,
        attack: Attack,
        mark: Mark,
        once: Callable[..., Any],
        ways: Callable[..., Iterator[tuple[float, Any, Fight]]],
    ) -> None:
        """`once` caches a function's result under a key; `ways` enumerates a stage's outcomes."""
        self._fight, self._attack, self._mark = fight, attack, mark
        self._once, self._ways, self._unit = once, ways, fight.state.units[mark.unit.id]
        self._acting = self._unit.acting
        plain = type(attack).follow_through is Attack.follow_through
        self._sequel = None if plain else repr(attack)

    def _played(self, key: Hashable, fight: Fight, stage: Stage) -> list[_Way]:
        def play() -> list[_Way]:
            found = self._ways(fight, stage)
            return [_Way(p, result, t, outcomes_between(fight.state, t)) for p, result, t in found]

        played: list[_Way] = self._once((self._unit.id, self._sequel, key), play)
        return played

    def _merging_picks(self, roll: Roll) -> Sequence[Branch]:
        if not roll.faces:
            return branches(roll)
        picks = [_state_of(self._unit, self._unit.zoid.find_part(name)) for name in roll.faces]
        return branches(replace(roll, row=lambda rolled: picks[rolled - 1]))

    def _places(self, blow: Blow) -> dict[Hashable, tuple[Blow, float]]:
        """The places that a blow may land, merged by `_likeness`, each with its chance."""
        places: dict[Hashable, tuple[Blow, float]] = {}
        stage = partial(locate, blow=blow)
        for chance, located, _ in self._ways(self._fight, stage, self._merging_picks):
            first, so_far = places.get(key := _likeness(self._unit, located), (located, 0.0))
            places[key] = first, so_far + chance
        return places

    def _wounds(self, blow: Blow, like: Hashable) -> list[_Way]:
        """The wound's outcomes. On the ground, damage affects only the core check."""
        unit, part, stage = self._unit, blow.struck, partial(wound, blow=blow)
        if not isinstance(part, Part):
            return self._played(("wound", like, blow.topples), self._fight, stage)
        if unit.altitude or unit.wrecked(part):
            return self._played(("wound", like, blow.topples, blow.damage), self._fight, stage)
        through = blow.damage - protection(unit, part)
        found = self._played(("wound", like, blow.topples, through > 0), self._fight, stage)
        if through <= 0 or blow.critical:
            return found
        terms = core_check(unit.core(part), through)
        roll = prepare(self._fight.fork(assume_choices), unit.id, Check.CORE, terms)
        pairs = zip(found, branches(roll), strict=True)
        return [_Way(chance, *way[1:]) for way, (_, chance) in pairs]

    def _knockdowns(self, wounded: _Way, damage: int) -> list[_Way]:
        unit = self._unit
        if not forces_knockdown(self._fight, wounded.result, self._acting):
            return [_Way(1.0, None, wounded.after, {})]
        stage = partial(check_knockdown, unit_id=unit.id, damage=damage, acting=self._acting)
        if unit.altitude or self._sequel:
            # A crash and a grip depend on the wound, so these outcomes are not cached.
            played = self._ways(wounded.after, stage)
            return [
                _Way(p, None, t, outcomes_between(wounded.after.state, t)) for p, _, t in played
            ]
        now = wounded.after.state.units[unit.id]
        return self._played(("knockdown", damage, now.down, now.active), wounded.after, stage)

    def _harm(self, blow: Blow, like: Hashable) -> Tally:
        tally: Tally = {}
        for wounded in self._wounds(blow, like):
            if not (self._sequel or forces_knockdown(self._fight, wounded.result, self._acting)):
                add(tally, wounded.fates, wounded.chance)
                continue
            for way in self._knockdowns(wounded, blow.damage):
                chance = wounded.chance * way.chance
                add(tally, fates := wounded.fates | way.fates, chance)
                if not self._sequel:
                    continue
                # The follow-through depends on the blow's effects, not on its damage.
                stage = partial(self._attack.follow_through, mark=self._mark, landed=wounded.result)
                for last in self._played((like, frozenset(fates)), way.after, stage):
                    add(tally, last.fates, chance * last.chance)
        return tally

    def tally(self, blow: Blow) -> Tally:
        anywhere = replace(blow, damage=0)
        tally: Tally = {}
        for like, (located, chance) in self._once(anywhere, self._places, anywhere).items():
            key = blow.target, blow.damage, blow.topples, like, self._sequel
            harm = self._once(key, self._harm, replace(located, damage=blow.damage), like)
            add(tally, harm, chance)
        return tally
