"""The odds of an action: the engine's stages, each played every way, with equal outcomes merged.

Every reaction that the action does not state is declined, so no spirit is spent on rerolls.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from math import sqrt
from typing import Any, TypeVar

from rules.engine import Action, RefusedError
from rules.folding import Branch, Branching, TooManyWaysError, ways
from rules.frozen import replace
from rules.questions import Answer, Choice, Origin, Question, Roll, Value, answer, assume
from rules.zoids.action import UnitAction
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.blow import Blow
from rules.zoids.attack.dodging import dodge_margin
from rules.zoids.attack.engagement import Mark
from rules.zoids.checks import DAMAGE, Check, Fight, Result
from rules.zoids.melee.ram import Ram, RamOutcome
from rules.zoids.odds.blow import Landing
from rules.zoids.odds.prospects import (
    DryRun,
    Odds,
    Tally,
    add,
    branches,
    every_total,
    outcomes_between,
    prospects,
)
from rules.zoids.odds.ram import MOST_HEXES, Work, ram_odds
from rules.zoids.state import Battle

T = TypeVar("T")
Stage = Callable[[Fight], T]
Z_95 = 1.96
SAMPLES = 2000


def _within_spirit(battle: Battle, action: Action[Battle]) -> Action[Battle]:
    """The action with its spirit capped at what each pilot has, so that it is not refused."""
    if action.force:
        return action
    left, adjust = {unit.id: unit.spirit for unit in battle.units.values()}, []
    each, helping = battle.rules.spirit_bonus, battle.rules.spirit_help
    if isinstance(action, UnitAction):
        left[action.unit] = max(0, left[action.unit] - action.spirit_cost(battle))
    for adjustment in action.adjust:
        unit, helper = adjustment.unit, adjustment.helper
        points = 0 if adjustment.roll == DAMAGE else min(adjustment.spirit, left[unit] // each)
        left[unit] -= points * each
        if helper and left[helper] >= helping:
            left[helper] -= helping
        else:
            helper = None
        adjust.append(replace(adjustment, spirit=points, helper=helper))
    return replace(action, adjust=tuple(adjust))


class OutOfTimeError(Exception):
    """The time allowed ran out. Calling `Reckoner.odds` again resumes the work."""


class Reckoner:
    """Works out odds in one state of a battle, caching the stages that actions share."""

    def __init__(
        self,
        battle: Battle,
        throw: Callable[[Roll], Answer],
        choices: Mapping[tuple[str, str], Value] | None = None,
    ) -> None:
        """`throw` rolls dice for sampling. `choices` holds the GM's answers by unit and name."""
        self.battle, self._throw, self._choices = battle, throw, choices or {}
        self._known: dict[Hashable, Any] = {}
        self._drawn: dict[Hashable, list[Tally]] = defaultdict(list)
        self._set_aside: dict[Hashable, Work] = {}
        self._name, self._samples, self._sampled_share = "", 0, 0.0
        self._has_time: Callable[[], bool] = lambda: True
        self._setting: Hashable = None
        """Part of each cache key: the modifiers, and the rolls made before the attack."""

    def odds(
        self,
        action: Action[Battle],
        samples: int = SAMPLES,
        has_time: Callable[[], bool] = lambda: True,
    ) -> Odds:
        """The odds of an action, which must have no faults."""
        action = _within_spirit(self.battle, action)
        self._samples, self._sampled_share, self._has_time = samples, 0.0, has_time
        self._name = repr(action)
        fight = DryRun(self.battle, action, self._at_random)
        if isinstance(action, Attack):
            tally = self._attack(fight, action)
        else:
            tally = self._whole(fight, partial(_unless_refused, action.perform))
        units = prospects(self.battle, tally)
        if not self._sampled_share:
            return Odds(units)
        return Odds(units, samples, self._sampled_share * Z_95 * sqrt(0.25 / samples))

    def _choose(self, choice: Choice) -> Answer:
        given = None if choice.reaction else self._choices.get((choice.unit, choice.name))
        if given is None or not choice.accepts(given):
            return assume(choice)
        return answer(choice, given, Origin.CHOSEN)

    def _at_random(self, question: Question) -> Answer:
        return self._choose(question) if isinstance(question, Choice) else self._throw(question)

    def _lowest(self, question: Question) -> Answer:
        if isinstance(question, Choice):
            return self._choose(question)
        return answer(question, question.count, Origin.ASSUMED)

    def _ways(
        self, fight: Fight, stage: Stage[T], branching: Branching = branches
    ) -> Iterator[tuple[float, T, Fight]]:
        return ways(fight, stage, branching, self._choose)

    def _once(self, key: Hashable, work: Callable[..., T], *given: Any) -> T:
        if (key := (self._setting, key)) not in self._known:
            self._known[key] = work(*given)
            if not self._has_time():
                raise OutOfTimeError
        known: T = self._known[key]
        return known

    def _exactly(self, fight: Fight, stage: Stage[object]) -> Tally:
        tally: Tally = {}
        for chance, _, after in self._ways(fight, stage):
            add(tally, outcomes_between(fight.state, after), chance)
        return tally

    def _by_samples(
        self, fight: Fight, stage: Stage[object], share: float, target: str = ""
    ) -> Tally:
        drawn = self._drawn[self._setting, self._name, target]
        while len(drawn) < self._samples:
            stage(after := fight.fork(self._at_random))
            drawn.append(outcomes_between(fight.state, after))
            if not self._has_time():
                raise OutOfTimeError
        tally: Tally = {}
        for sample in drawn[: self._samples]:
            add(tally, sample, 1 / self._samples)
        self._sampled_share += share
        return tally

    def _whole(self, fight: Fight, stage: Stage[object]) -> Tally:
        self._setting = None
        try:
            if (None, self._name, "") not in self._drawn:
                return self._exactly(fight, stage)
        except TooManyWaysError:
            pass
        return self._by_samples(fight, stage, 1.0)

    def _attack(self, fight: Fight, attack: Attack) -> Tally:
        involved = attack.units_named()

        def begin(fight: Fight) -> None:
            attack.enter_attacks(fight)
            attack.commit(fight)

        def that_matter(roll: Roll) -> Sequence[Branch]:
            # A bystander's blackout cannot affect this attack, so do not branch on it.
            linked = self.battle.units[attack.unit].turn.linked_to
            bystander = roll.name == Check.G_FORCE and roll.unit not in (*involved, linked)
            return [((2,), 1.0)] if bystander else branches(roll)

        tally: Tally = {}
        openings = ways(fight, partial(_unless_refused, begin), that_matter, self._choose)
        for chance, goes_on, begun in openings:
            add(tally, outcomes_between(self.battle, begun), chance)
            self._setting = attack.adjust, tuple(a for a in begun.answers if a.is_roll)
            # Targets do not affect each other, so each is worked out separately.
            for mark in attack.marks(begun.state) if goes_on else ():
                add(tally, self._at_one(begun, attack, mark, chance), chance)
        return tally

    def _leads(self, fight: Fight, attack: Attack, mark: Mark) -> tuple[dict[int, float], Fight]:
        """The chance of a hit by attack margin minus dodge margin, and the resolution after."""
        if attack.hits_by_itself(fight.state, mark):
            return {0: 1.0}, fight
        # The two target numbers do not depend on the dice, so each check is played only once.
        try:
            rolled = attack.roll_attack(fight.fork(self._lowest))
        except RefusedError:
            return {}, fight
        dodged = attack.roll_dodge(after := fight.fork(self._lowest), mark, rolled)
        dodges: Sequence[tuple[Result | None, float]] = (
            every_total(dodged) if dodged else [(None, 1.0)]
        )
        leads: dict[int, float] = defaultdict(float)
        for result, chance in every_total(rolled):
            for dodge, share in dodges if result.passed else ():
                if (margin := dodge_margin(result, dodge)) is not None:
                    leads[result.margin - margin] += chance * share
        # A pinner that dodges acrobatically releases the pin, whatever the dice show.
        return leads, after if attack.acrobatic else fight

    def _at_one(self, fight: Fight, attack: Attack, mark: Mark, share: float) -> Tally:
        leads, fight = self._leads(fight, attack, mark)
        tally: Tally = {}
        if not (hit := sum(leads.values())):
            return tally
        if attack.lands_one_blow:
            blows: dict[Blow, float] = defaultdict(float)
            for lead, chance in leads.items():
                # The attacker never rerolls, so drop `by` to share the cache between attackers.
                blow = attack.blow(fight.fork(self._at_random), mark, lead, 0)
                blows[replace(blow, by=None)] += chance
            landing = Landing(fight, attack, mark, self._once, self._ways)
            for blow, chance in blows.items():
                add(tally, landing.tally(blow), chance)
                add(tally, {(blow.target, blow.damage): 1}, chance)
        else:
            add(tally, self._on_hit(fight, attack, mark, share * hit), hit)
        return tally | {(mark.unit.id, "hit"): hit}

    def _on_hit(self, fight: Fight, attack: Attack, mark: Mark, share: float) -> Tally:
        stage = partial(attack.on_hit, mark=mark, attack_margin=0, dodge_margin=0)
        if not isinstance(attack, Ram) or attack.outcome is RamOutcome.WRECK_BOTH:
            return self._exactly(fight, stage)
        if attack.outcome is RamOutcome.ROLL and attack.actor(fight.state).turn.hexes > MOST_HEXES:
            return self._by_samples(fight, stage, share, mark.unit.id)
        tally: Tally = {}
        for impact in attack.impacts(fight.state, mark):
            key = self._name, mark.unit.id, impact.unit.id
            tally |= self._once(key, self._finish, key, ram_odds(fight, attack, impact))
        return tally

    def _finish(self, key: Hashable, work: Work) -> Tally:
        """Run the work, or resume the paused work with this key. Pauses when time runs out."""
        work = self._set_aside.pop((self._setting, key), work)
        try:
            next(work)
            while self._has_time():
                next(work)
        except StopIteration as finished:
            tally: Tally = finished.value
            return tally
        self._set_aside[self._setting, key] = work
        raise OutOfTimeError


def _unless_refused(stage: Stage[None], fight: Fight) -> bool:
    """Play the stage. Returns False if it is refused midway, as after a blackout."""
    try:
        stage(fight)
    except RefusedError:
        return False
    return True
