"""The bot's answers in the middle of an action: leaps, rerolls, feats of spirit and grips."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rules.events import Event
from rules.questions import Choice, Value, totals
from rules.terms import total
from rules.zoids.attack.dodging import avoids
from rules.zoids.bot.fighters import fighter
from rules.zoids.bot.firepower import closing_in, facing_it, volley
from rules.zoids.bot.moves import quarry
from rules.zoids.bot.sight import as_seen_by
from rules.zoids.bot.spirit import price
from rules.zoids.bot.worth import (
    VITAL,
    Profile,
    chance_to_pass,
    chance_to_win,
    harm,
    harm_anywhere,
    prize,
    profile,
    spot,
    worth,
)
from rules.zoids.checks import CONTESTS, Check, Lookup, Reaction, Result
from rules.zoids.geometry import adjacent
from rules.zoids.spirit import ARMOR_PER_POINT, Feat
from rules.zoids.state import Battle, HoldKind, Unit
from rules.zoids.targets import struggle, unarmed

_STAKES: dict[str, float] = {
    **{Check.G_FORCE: 0.35, Check.STAND: 0.2, Check.KNOCKDOWN: 0.15},
    **{Check.ESCAPE: 0.4, Check.GRAB: 0.25, Check.PIN: 0.3, Check.GRIP: 0.15},
}
"""What failing each check loses, as a fraction of a kill."""
_CRASH = 0.15
_A_WEAPON = 0.12
_WORTH_LETTING_GO = 0.4
_WORTH_STANDING_FAST, _BLOCKERS_RISK = 0.7, 0.5
_AVOIDED_NOT_UNDONE = 0.6
"""Discounts harm avoided by the bot's own unit, since it could still reroll the core check."""


class _Moment:
    """A choice for one unit, with the action as far as it has gone."""

    def __init__(self, choice: Choice, battle: Battle, events: Sequence[Event]) -> None:
        self.unit = battle.units[choice.unit]
        self.choice, self.battle, self._events = choice, as_seen_by(self.unit, battle), events

    def latest(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self._events) if event.kind in kinds), None)

    def roll(self, check: str, *, own: bool | None = None) -> Result | None:
        for event in reversed(self._events):
            facts = event.facts
            if facts.get("check") == check and own in (None, event.unit == self.unit.id):
                return Result(int(facts["needs"]), int(facts["roll"]))
        return None

    def attack(self) -> tuple[Unit, int, Profile] | None:
        """The target unit of the current attack, the attack's power, and its hit locations."""
        declared = (e for e in self._events if e.unit and {"weapon", "target"} <= e.facts.keys())
        if (event := next(declared, None)) is None:
            return None
        attacker = self.battle.units[event.unit or ""].acting
        weapon = attacker.zoid.find_weapon(str(event.facts["weapon"])) or unarmed(attacker)
        target = self.battle.units[str(event.facts["target"])]
        target = target if attacker.id == self.unit.id else self.unit
        aiming = self.latest("aiming")
        part = aiming and target.zoid.find_part(str(aiming.facts["part"]))
        spots = ((spot(target, part), 1.0),) if part else profile(self.battle.rules, target)
        return target, weapon.power, spots

    def harm_coming(self) -> float:
        """The expected harm to this unit if it does not dodge the attack just rolled."""
        attack, rolled = self.attack(), self.roll(Check.ATTACK)
        if not (attack and rolled and self.unit.active):
            return 0
        return harm_anywhere(attack[1] + min(attack[1], max(0, rolled.margin)), attack[2])

    def harm_landed(self, target: Unit, name: str, damage: int) -> float:
        """The expected harm from the hit that has just landed on this part or weapon."""
        if (part := target.zoid.find_part(name)) is None:
            return _A_WEAPON
        armor, _, value = where = spot(target, part)
        if self.latest("critical", "hit") is self.latest("critical") is not None:
            return value if damage > armor else harm(damage, where)
        return harm(damage, where)

    def buys(self, gain: float) -> bool:
        return gain > price(self.unit, int(self.choice.facts["cost"]))


@lru_cache(maxsize=4096)
def _chance_to_get_past(needs: int, dodge: Result) -> float:
    again = ((Result(needs, rolled), chance) for rolled, chance in totals(2, 6))
    return sum(chance for attack, chance in again if attack.passed and not avoids(attack, dodge))


@lru_cache(maxsize=4096)
def _chance_to_avoid(needs: int, attack: Result) -> float:
    return sum(chance for rolled, chance in totals(2, 6) if avoids(attack, Result(needs, rolled)))


@lru_cache(maxsize=4096)
def _chance_to_outrank(needs: int, rival: Result) -> float:
    return sum(chance for rolled, chance in totals(2, 6) if Result(needs, rolled).rank > rival.rank)


def _another_attack(moment: _Moment) -> float:
    attack, rolled = moment.attack(), moment.roll(Check.ATTACK)
    if not (attack and rolled and attack[0].active):
        return 0
    target, power, spots = attack
    if "dodged" in moment.choice.facts and (dodge := moment.roll(Check.DODGE)):
        return _chance_to_get_past(rolled.target, dodge) * harm_anywhere(power + 1, spots)
    enemy = fighter(moment.battle.rules, target)
    return worth(rolled.target, enemy.kit.dodge + enemy.stance.dodge[1] + enemy.leaps, power, spots)


def _another_dodge(moment: _Moment) -> float:
    attack, dodge = moment.roll(Check.ATTACK), moment.roll(Check.DODGE)
    if not (attack and dodge):
        return 0
    return _chance_to_avoid(dodge.target, attack) * moment.harm_coming()


def _another_location(moment: _Moment) -> float:
    hit, found = moment.latest("hit"), moment.latest("located", "critical")
    if not (hit and found and (target := moment.battle.units[hit.unit or ""]).active):
        return 0
    damage = int(hit.facts["damage"])
    name = str(found.facts.get("part", target.zoid.body.name))
    here = harm(damage, spot(target, target.zoid.find_part(name) or target.zoid.body))
    if found.kind == "critical":
        here = max(here, 0.4 * (damage > target.armor(target.zoid.body)), _A_WEAPON)
    better = here - harm_anywhere(damage, profile(moment.battle.rules, target))
    return better * _AVOIDED_NOT_UNDONE if target.id == moment.unit.id else -better


def _moving_last(moment: _Moment) -> float:
    """The value of moving after the enemy, and so choosing the final positions."""
    battle, unit = moment.battle, moment.unit
    if not unit.at or unit.down or unit.hold or not (enemy := quarry(battle, unit)):
        return 0
    own = fighter(battle.rules, unit)
    gain = 0.0
    for one, other in ((own, enemy), (enemy, own)):
        if (behind := closing_in(one, other)) and behind.facing == other.facing:
            gain += volley(battle, behind, other) - volley(battle, other, behind)
            gain -= volley(battle, facing_it(one, other.at), other)
            gain += volley(battle, other, facing_it(one, other.at))
    return gain / 2


def _another_roll(moment: _Moment, check: str) -> float:
    """What rolling this check again is worth."""
    unit, own = moment.unit, moment.roll(check, own=True)
    if not (own and unit.active):
        return 0
    if check in CONTESTS or check == Check.INITIATIVE:
        rival = moment.roll(check, own=False) or own
        chance = _chance_to_outrank(own.target, rival)
        return chance * (
            _moving_last(moment) if check == Check.INITIATIVE else _STAKES.get(check, 0)
        )
    stake = _STAKES.get(check, 0) + _CRASH * unit.altitude * (check == Check.KNOCKDOWN)
    failed = moment.latest("failed")
    if check == Check.CORE and failed and (part := unit.zoid.find_part(str(failed.facts["part"]))):
        stake = prize(part) + _CRASH * unit.altitude
    return chance_to_pass(own.target) * stake


_REROLLS: dict[str, Callable[[_Moment], float]] = {
    Check.ATTACK: _another_attack,
    Check.DODGE: _another_dodge,
    Lookup.LOCATION: _another_location,
}


def _reroll(moment: _Moment) -> Value:
    check = str(moment.choice.facts["check"])
    gain = _REROLLS[check](moment) if check in _REROLLS else _another_roll(moment, check)
    return int(moment.buys(gain))


def _leap(moment: _Moment) -> Value:
    """The jump points to dodge with: all, as they reset each turn, unless a pin is worth more."""
    unit, most = moment.unit, int(moment.choice.options[-1])
    if unit.acting.holds(HoldKind.PIN):
        return most * (moment.harm_coming() > _WORTH_LETTING_GO)
    attack = moment.roll(Check.ATTACK)
    return 0 if not unit.active or (attack and attack.double_one) else most


def _harm_of(moment: _Moment, less: int = 0) -> float:
    facts = moment.choice.facts
    damage = max(0, int(facts["damage"]) - less)
    return moment.harm_landed(moment.unit, str(facts["part"]), damage) * moment.unit.active


def _shrug_off(moment: _Moment) -> Value:
    part = moment.unit.zoid.find_part(str(moment.choice.facts["part"]))
    vital = part and (part.kind in VITAL or moment.unit.wrecked(part))
    return int(bool(vital) and moment.buys(_harm_of(moment)))


def _harden(moment: _Moment) -> Value:
    cost = int(moment.choice.facts["cost"])

    def loss(times: Value) -> float:
        harmed = _harm_of(moment, ARMOR_PER_POINT * int(times))
        return harmed + price(moment.unit, cost * int(times))

    return min(moment.choice.options, key=loss)


def _cover(moment: _Moment) -> Value:
    """Whether to take an attack for an ally. A hidden unit never does, as that would reveal it."""
    ally = moment.battle.units[str(moment.choice.facts["target"])]
    if not ((attack := moment.attack()) and ally.active and moment.unit.active):
        return 0
    theirs, own = (
        harm_anywhere(attack[1] + 2, profile(moment.battle.rules, unit))
        for unit in (ally, moment.unit)
    )
    return int(not moment.unit.hidden and moment.buys(theirs - own))


def _blocker(choice: Choice, battle: Battle) -> Value:
    """One that can strike the mover where it is, and gives up no move for it, or needs none."""
    mover = battle.units[choice.unit]

    def gain(unit_id: str) -> float:
        unit = battle.units[unit_id]
        if mover.hidden or unit.hidden or unit.turn.block_contests or not adjacent(unit, mover):
            return 0
        own, enemy = fighter(battle.rules, unit), fighter(battle.rules, mover)
        struggles = (total(struggle(one.acting)) for one in (mover, unit))
        stops = 1 - chance_to_win(*struggles)
        if not unit.turn.move_over and stops < _WORTH_STANDING_FAST:
            return 0
        return stops * (volley(battle, own, enemy) - _BLOCKERS_RISK * volley(battle, enemy, own))

    best = max(choice.reactors, key=gain)
    return best if gain(best) > 0 else choice.default


_ANSWERS: dict[str, Callable[[_Moment], Value]] = {
    "acrobatic": _leap,
    Feat.SHRUG_OFF: _shrug_off,
    Feat.HARDEN: _harden,
    Feat.COVER: _cover,
    Feat.SEIZE: lambda moment: int(moment.buys(_moving_last(moment))),
}


def answer_to(choice: Choice) -> Value:
    """The default, unless it sees a reason for something else."""
    if choice.reaction == Reaction.BLOCK and choice.reactors and choice.so_far:
        return _blocker(choice, choice.so_far.state)
    judge = _reroll if choice.name.startswith("reroll_") else _ANSWERS.get(choice.name)
    if judge and choice.so_far:
        return judge(_Moment(choice, choice.so_far.state, choice.so_far.events))
    return choice.options[-1] if judge is _leap else choice.default
