"""The bot's choice of attack."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.engine import objections
from rules.zoids.action import UnitAction
from rules.zoids.allowance import attacks_left, has_spent, shots_left
from rules.zoids.attack.attack import Attack
from rules.zoids.attack.shooting import Shoot, TakeAim, aim_bonus
from rules.zoids.bot.fighters import Arm, Fighter, fighter
from rules.zoids.bot.firepower import AttackChances, numbers, opening
from rules.zoids.bot.holds import grip_worth, pin_worth
from rules.zoids.bot.specials import best_sweep, ram_worth, shove_worth
from rules.zoids.bot.spirit import boost_for
from rules.zoids.bot.worth import VITAL, Profile, harm, harm_anywhere, spot, worth, worth_on
from rules.zoids.map.hexes import distance
from rules.zoids.melee import Melee
from rules.zoids.melee.charge import MAX_BONUS, Charge
from rules.zoids.melee.crush import Crush
from rules.zoids.melee.pin import MAX_SQUEEZE, Pin, Squeeze
from rules.zoids.melee.ram import Ram
from rules.zoids.melee.shove import Shove
from rules.zoids.state import Battle, HoldKind, Unit
from rules.zoids.zoid import PartKind, Tag

_WORTH_A_ROUND = 0.004
"""The lowest score for which the bot fires a weapon that is short of ammunition."""
_FEW_ROUNDS = 5
_TARGETS_WEIGHED = 3
_COST_OF_TWO, _COST_OF_A_SWEEP = 2, 3
_WORTH_RAMMING = 3
"""After fewer hexes a ram only scratches armor."""


class _Idea(NamedTuple):
    """A candidate attack. The action is built only on demand, since most are never made."""

    score: float
    """The estimated value per attack or shot spent."""
    kind: type[UnitAction]
    enemy: Fighter
    arm: Arm | None = None
    aim: str | None = None
    odds: tuple[int, int, int, Profile] | None = None
    """The attack and dodge target numbers, the power, and the possible hit locations."""


class _Attacker:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self._battle, self._unit, self._own = battle, unit, fighter(battle.rules, unit)
        self._counters = bool(unit.turn.may_counter)
        self._beside: list[tuple[Fighter, AttackChances]] = []
        self._attacks, self._shots = attacks_left(unit), shots_left(unit)

    def _enemies(self) -> list[Fighter]:
        battle, turn, at = self._battle, self._unit.turn, self._own.at
        named = (turn.may_counter,) if self._counters else turn.declared_targets
        enemies = (e for e in battle.enemies_of(self._unit) if named is None or e.id in named)
        found = [fighter(battle.rules, enemy) for enemy in enemies if enemy.active]
        return sorted(found, key=lambda enemy: distance(at, enemy.at)) if found[1:] else found

    def _ready(self, chances: AttackChances) -> list[Arm]:
        turn, attacks = self._unit.turn, self._attacks
        return [
            arm
            for arm in chances.arms
            if not (arm.name and (arm.id in turn.used_weapons or arm.mount in turn.melee_parts))
            and (self._counters or arm.cost <= attacks + self._shots * arm.is_gun)
        ]

    def _blows(self, enemy: Fighter, chances: AttackChances, arms: list[Arm]) -> Iterator[_Idea]:
        """Candidates for each weapon: unaimed, and aimed at each vital part."""
        rules, target, spots = self._battle.rules, enemy.unit, enemy.spots()
        pinned = target.acting.held_by(HoldKind.PIN) == self._unit.id
        aimed = aim_bonus(self._battle, self._unit, target) if self._unit.turn.taking_aim else 0
        exposed = chances.body_aim / (rules.aim[PartKind.BODY] or 1)
        vitals = [
            (part.name, int(rules.aim_modifier(part) * exposed), spot(target, part))
            for part in target.zoid.parts_of(*VITAL)
        ]
        for arm in arms:
            if (found := numbers(chances, arm)) is None:
                continue
            (needs, dodge, power), cost = found, arm.cost or 1
            if pinned and not arm.is_gun:
                yield _Idea(harm_anywhere(power, spots) / cost, Melee, enemy, arm)
                continue
            needs += aimed * arm.is_gun
            ways: list[tuple[type[Attack], int, int]] = [(Shoot if arm.is_gun else Melee, 0, cost)]
            if self._unit.turn.hexes and Tag.CRUSHER_HORN in self._own.kit.tags[arm.id]:
                ways.append((Charge, min(MAX_BONUS, self._unit.turn.hexes), _COST_OF_TWO))
            for kind, run, price in ways:
                best, aim, odds = worth(needs, dodge, power + run, spots), None, (needs, spots)
                for name, modifier, where in vitals if arm.aimable else ():
                    if (score := worth_on(needs + modifier, dodge, power + run, where)) > best:
                        best, aim, odds = score, name, (needs + modifier, ((where, 1.0),))
                whole = odds[0], dodge, power + run, odds[1]
                yield _Idea(best / price, kind, enemy, arm, aim, whole)

    def _holds(self, enemy: Fighter) -> Iterator[_Idea]:
        unit, target = self._unit, enemy.unit
        if target.acting.held_by(HoldKind.PIN) == unit.id:
            weight = min(MAX_SQUEEZE, unit.acting.stat("melee_power") // 2)
            if not unit.turn.squeezed:
                yield _Idea(harm(weight, spot(target, target.zoid.body)), Squeeze, enemy)
        elif self._may_hold(enemy) and (gain := pin_worth(self._battle, self._own, enemy)) > 0:
            yield _Idea(gain / _COST_OF_TWO, Pin, enemy)

    def _may_hold(self, enemy: Fighter) -> bool:
        unit = self._unit
        busy = unit.hold or enemy.unit.hold or unit.down or enemy.altitude or not unit.active
        return not (busy or self._counters) and self._attacks >= _COST_OF_TWO

    def ideas(self) -> list[_Idea]:
        ideas, weighed = list[_Idea](), 0
        for enemy in self._enemies():
            chances = opening(self._battle, self._own, enemy)
            if chances and (arms := self._ready(chances)):
                ideas += self._blows(enemy, chances, arms)
                if chances.melee is not None and not arms[-1].is_gun:
                    ideas += self._holds(enemy)
                    self._beside.append((enemy, chances))
                if (weighed := weighed + 1) == _TARGETS_WEIGHED:
                    break
        return sorted(filter(self._is_no_waste, ideas), key=lambda idea: -idea.score)

    def _is_no_waste(self, idea: _Idea) -> bool:
        if idea.score >= _WORTH_A_ROUND or not (idea.arm and idea.arm.is_gun):
            return True
        weapon = self._unit.zoid.find_weapon(idea.arm.id)
        rounds = self._unit.ammo(weapon) if weapon else None
        return rounds is None or rounds > _FEW_ROUNDS

    def _spare_shots(self, ideas: list[_Idea]) -> int:
        """How many attacks and shots no weapon can use, and so are free for taking aim."""
        arms = {idea.arm.id: idea.arm for idea in ideas if idea.arm}.values()
        spare = self._attacks + self._shots - sum(arm.cost for arm in arms if arm.is_gun)
        if self._counters or self._unit.turn.taking_aim or not all(arm.is_gun for arm in arms):
            return 0
        return min(spare, self._battle.rules.taking_aim_cap)

    def _grips(self, idea: _Idea, arm: Arm, ideas: list[_Idea]) -> bool:
        """Whether trying for a grip with this attack is worth the turn's last attack."""
        if idea.kind is not Melee or not self._may_hold(idea.enemy):
            return False
        zoid = idea.enemy.unit.zoid
        parts = [zoid.find_part(idea.aim)] if idea.aim else zoid.parts_of(PartKind.LEG)[:1]
        if not (parts and (part := parts[0])):
            return False
        if part.kind is PartKind.BODY and self._unit.zoid.size.steps_above(zoid.size) < 2:
            return False
        blows = [other.score for other in ideas if other.kind is Melee]
        return grip_worth(self._own, idea.enemy, arm.power, part) > blows[: self._attacks][-1]

    def _given_up(self, ideas: list[_Idea], attacks: int) -> float:
        """The score of the ordinary attacks that this many attacks and shots would buy."""
        best = {idea.arm.id: idea.score for idea in ideas[::-1] if idea.arm}
        unarmed = [best.pop("", 0)] * self._attacks
        return sum(sorted([*best.values(), *unarmed], reverse=True)[:attacks])

    def _specials(self, ideas: list[_Idea]) -> Iterator[UnitAction]:
        """Those that beat what they would cost."""
        battle, own, unit = self._battle, self._own, self._unit
        sweep = best_sweep(battle, own) if own.kit.tails and not unit.turn.hexes else None
        if sweep and sweep[0] > self._given_up(ideas, min(_COST_OF_A_SWEEP, self._attacks)):
            yield sweep[1]
        for enemy, chances in self._beside:
            keys: dict[str, Any] = {"unit": unit.id, "target": enemy.unit.id}
            if unit.turn.hexes >= _WORTH_RAMMING and not has_spent(unit):
                everything = self._given_up(ideas, self._attacks + self._shots)
                if ram_worth(battle, own, enemy, chances) > everything:
                    yield Ram(**keys)
            if (gain := shove_worth(battle, own, enemy, chances)) and gain > (
                self._given_up(ideas, self._attacks) - self._given_up(ideas, self._attacks - 1)
            ):
                yield Shove(**keys)

    def actions(self) -> Iterator[UnitAction]:
        ideas, unit = self.ideas(), self._unit
        if not self._counters:
            yield from self._specials(ideas)
        for idea in ideas:
            keys: dict[str, Any] = {"unit": unit.id, "target": idea.enemy.unit.id}
            if idea.kind is Shoot and (spare := self._spare_shots(ideas)) > 0:
                yield TakeAim(**keys, shots=spare)
            if idea.arm:
                boost = boost_for(self._battle, unit, *idea.odds) if idea.odds else 0
                keys |= {"weapon": idea.arm.name or None, "aim": idea.aim, "boost": boost}
                if self._grips(idea, idea.arm, ideas):
                    yield Crush(**keys)
            yield idea.kind(**keys)


def ranked_attacks(battle: Battle, unit: Unit) -> Iterator[UnitAction]:
    """The unit's possible attacks, holds and aiming, best first. Some may not be legal."""
    return _Attacker(battle, unit).actions()


def best_attack(battle: Battle, unit: Unit) -> Attack | None:
    """The legal attack with the highest score, if any is worth making."""
    attacks = (action for action in ranked_attacks(battle, unit) if isinstance(action, Attack))
    return next((attack for attack in attacks if not objections(battle, attack)), None)
