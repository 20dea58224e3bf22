"""The results of an odds calculation: the chance of each outcome for each unit."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rules.engine import Unrecorded
from rules.folding import Branch
from rules.frozen import replace
from rules.questions import Fact, Roll, totals
from rules.terms import Terms, total
from rules.zoids.checks import CONTESTS, PASS_OR_FAIL, Fight, Lookup, Result
from rules.zoids.state import Battle, Unit

FATES = ("hit", "wrecked", "down", "out", "held", "shoved")
"""The outcomes counted. Only changes count: a unit already down is not knocked down."""

Tally = dict[tuple[str, str | int], float]
"""Chances, keyed by unit and by either an outcome or the total damage that it takes."""


@dataclass(frozen=True)
class Prospect:
    hit: float = 0
    wrecked: float = 0
    down: float = 0
    out: float = 0
    held: float = 0
    shoved: float = 0
    damage: Mapping[int, float] = field(default_factory=dict)
    """The chance of each amount of damage before armor. A miss is left out; a hit for 0 is not."""


@dataclass(frozen=True)
class Odds:
    units: Mapping[str, Prospect]
    samples: int = 0
    """0 when the figures are exact."""
    margin: float = 0
    """The margin of error of a sampled figure, at 95% confidence."""


class DryRun(Unrecorded[Battle]):
    """A `Resolution` for computing odds. It offers no reactions and records only hit events."""

    reacts = False

    def note(
        self, kind: str, about: str | None = None, terms: Terms = (), /, **facts: Fact
    ) -> None:
        if kind == "hit":
            super().note(kind, about, terms, **facts)


def fates(was: Unit, now: Unit) -> tuple[str, ...]:
    """The outcomes, other than being hit, that changed a unit from `was` to `now`."""
    parts, old = now.condition.parts.items(), was.condition.parts
    outcomes = {
        "wrecked": [key for key, d in parts if d.wrecked and not (key in old and old[key].wrecked)],
        "down": now.down and not was.down,
        "out": now.status is not was.status and was.active and now.disabled,
        "held": now.hold and now.held_by() and not was.held_by(),
        "shoved": now.turn.shoves and not was.turn.shoves,
    }
    return tuple([fate for fate, befell in outcomes.items() if befell])


def outcomes_between(before: Battle, fight: Fight) -> Tally:
    """The outcomes and damage in one play of a stage, each with a chance of 1."""
    tally: Tally = {}
    for unit_id, now in fight.state.units.items():
        if (was := before.units.get(unit_id, now)) is not now:
            for fate in fates(was, now):
                tally[unit_id, fate] = 1.0
    damage: dict[str, int] = defaultdict(int)
    for event in fight.events:
        if event.kind == "hit" and event.unit:
            damage[event.unit] += int(event.facts["damage"])
    for unit_id, amount in damage.items():
        tally[unit_id, "hit"] = tally[unit_id, amount] = 1.0
    return tally


def add(tally: Tally, more: Tally, weight: float) -> None:
    for key, chance in more.items():
        tally[key] = tally.get(key, 0) + weight * chance


def prospects(battle: Battle, tally: Tally) -> dict[str, Prospect]:
    def of(unit_id: str) -> Prospect:
        own = {
            what: min(1.0, chance) for (whose, what), chance in tally.items() if whose == unit_id
        }
        damage = {amount: own[amount] for amount in sorted(w for w in own if isinstance(w, int))}
        return Prospect(**{fate: own.get(fate, 0.0) for fate in FATES}, damage=damage)

    return {unit_id: of(unit_id) for unit_id in battle.units}


@lru_cache(maxsize=256)
def _chance_to_pass(needs: int) -> float:
    return sum(chance for rolled, chance in totals(2, 6) if Result(needs, rolled).passed)


def branches(roll: Roll) -> Sequence[Branch]:
    if roll.name == Lookup.CORE_DAMAGE:
        # Core damage lowers only values that the rest of the action never reads.
        return [((1,), 1.0)]
    # These checks ignore the margin, so a 2 represents every success and a 12 every failure.
    if roll.name in PASS_OR_FAIL:
        chance = _chance_to_pass(total(roll.terms or ()))
        return [((2,), chance), ((12,), 1 - chance)]
    if roll.name in CONTESTS:
        chance = round(roll.chance or 0, 15)
        return [((2, 12), chance), ((12, 2), 1 - chance)]
    alike: dict[Hashable, Branch] = {}
    for rolled, chance in totals(roll.count, roll.sides):
        first, so_far = alike.get(key := roll.row(rolled) if roll.row else rolled, ((rolled,), 0.0))
        alike[key] = first, so_far + chance
    return list(alike.values())


def every_total(result: Result) -> list[tuple[Result, float]]:
    """The same check with each total of the dice, and its chance."""
    return [(replace(result, roll=rolled), chance) for rolled, chance in totals(2, 6)]
