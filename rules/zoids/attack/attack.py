"""An attack of any kind: one attack check, then for each target a dodge, damage and the blow."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.bounds import Count, Modifier
from rules.engine import Reason, because
from rules.frozen import replace
from rules.questions import Roll
from rules.terms import Term, Terms, listed, term, total
from rules.zoids import targets
from rules.zoids.action import unknown_part, unknown_weapon
from rules.zoids.allowance import pay
from rules.zoids.attack.blow import Blow, deal, land
from rules.zoids.attack.dodging import avoids, leap_points, margin_against, roll_dodge
from rules.zoids.attack.engagement import Engagement, Mark
from rules.zoids.checks import Check, Fight, Result, check, prepare, rerolls, spend_spirit
from rules.zoids.design.fitting import explained
from rules.zoids.geometry import is_rear, map_bearing, struck_side
from rules.zoids.reasons import Why
from rules.zoids.spirit import great_feat_refusals, who_covers
from rules.zoids.state import Battle, Bearing, Option, Unit
from rules.zoids.zoid import Part, Tag, Weapon


@dataclass(frozen=True, kw_only=True)
class Attack(Engagement):
    lands_one_blow: ClassVar[bool] = True
    """False for an attack with its own `on_hit`, which must not depend on the margins."""
    weapon: str | None = None
    aim: str | None = None
    aim_weapon: str | None = None
    aim_modifier: Modifier | None = None
    """The GM's own modifier for aiming at that weapon."""
    focus: Count = 0
    passing: bool = False
    acrobatic: Count | None = None
    """The jump points that the target spends on dodging. If None, it is asked at the dodge."""
    boost: Count = 0
    """Spirit spent on damage: a boost of n adds n + 1."""

    def name_faults(self, battle: Battle) -> Iterator[Reason]:
        yield from super().name_faults(battle)
        if not battle.units[self.unit].sheet.find_weapon(self.weapon or ""):
            yield from unknown_weapon(battle.units[self.unit], self.weapon)
        if self.aim is not None and self.aim_weapon is not None:
            yield because(Why.TWO_AIMS)
        for target in self.target_ids[:1]:
            yield from unknown_part(battle.units[target], self.aim)
            yield from unknown_weapon(battle.units[target], self.aim_weapon)

    def arms(self, battle: Battle) -> Weapon:
        """The weapon in use. An unarmed attack has a weapon with no name."""
        unit = self.actor(battle)
        named = self.weapon and (
            unit.zoid.find_weapon(self.weapon) or unit.sheet.find_weapon(self.weapon)
        )
        return named or targets.unarmed(unit)

    def aimed_at(self, battle: Battle) -> Part | Weapon | None:
        if self.aim is not None:
            return self.mark(battle).unit.zoid.find_part(self.aim)
        if self.aim_weapon is not None:
            return self.mark(battle).unit.zoid.find_weapon(self.aim_weapon)
        return None

    def spirit_cost(self, battle: Battle) -> int:
        return self.boost * battle.rules.spirit_boost

    def may_aim(self, battle: Battle) -> bool:
        return len(self.target_ids) == 1 and not self.hits_by_itself(battle, self.mark(battle))

    def strikes_an_area(self, battle: Battle) -> bool:
        return Tag.AREA in self.arms(battle).tags

    def hits_by_itself(self, battle: Battle, mark: Mark) -> bool:
        return False

    def own_refusals(self, battle: Battle) -> Iterator[Reason]:
        unit, weapon, aim = self.wielder(battle), self.arms(battle), self.aimed_at(battle)
        if self.boost and not self.lands_one_blow:
            yield because(Why.NOTHING_TO_BOOST)
        elif self.boost:
            yield from great_feat_refusals(unit, self.spirit_cost(battle))
        if weapon.name:
            yield from weapon_refusals(unit, weapon)
            yield from reuse_refusals(unit, weapon)
        if aim and not self.may_aim(battle):
            yield because(Why.CANNOT_AIM)
        if isinstance(aim, Weapon) and not self.mark(battle).unit.usable(aim):
            yield because(Why.WEAPON_DESTROYED, weapon=aim.name)
        for mark in self.marks(battle):
            if (self.acrobatic or 0) > (most := leap_points(mark.unit)):
                yield because(Why.CANNOT_LEAP, unit=mark.unit.id, most=most)

    def attack_terms(self, fight: Fight) -> tuple[Terms, bool]:
        """The target number before any called shot, and whether a roll of 2 always hits."""
        raise NotImplementedError

    def power(self, battle: Battle, mark: Mark) -> Terms:
        raise NotImplementedError

    def dodge_term(self, battle: Battle, mark: Mark) -> Term:
        return term("", 0)

    def aim_terms(self, battle: Battle) -> Terms:
        aim, mark = self.aimed_at(battle), self.mark(battle)
        if isinstance(aim, Weapon):
            at_part = targets.aim_at_part(
                battle.rules, mark.unit, mark.unit.zoid.mount(aim), mark.bearing
            )
            return targets.aim_at_weapon(aim, self.aim_modifier), at_part
        return (targets.aim_at_part(battle.rules, mark.unit, aim, mark.bearing),) if aim else ()

    def use_weapon(self, fight: Fight, rounds: int = 1) -> None:
        unit, weapon = fight.state.units[self.unit], self.arms(fight.state)
        if weapon.name:
            used = (*unit.turn.used_weapons, weapon.id)
            fight.update(fired(unit, weapon, rounds).with_turn(used_weapons=used))

    def spend(self, fight: Fight) -> None:
        if not self.is_counter(fight.state):
            pay(fight, self.unit, self.cost(fight.state))
        self.use_weapon(fight)
        if self.boost:
            spend_spirit(fight, self.unit, self.spirit_cost(fight.state))

    def announce(self, fight: Fight) -> None:
        weapon, aim = self.arms(fight.state), self.aimed_at(fight.state)
        for mark in self.marks(fight.state):
            kind = self.do if weapon.name else f"{self.do}_unarmed"
            fight.note(kind, self.unit, target=mark.unit.id, weapon=weapon.name)
        if aim:
            fight.note("aiming", self.unit, part=aim.name)

    def _attack_check(self, fight: Fight) -> tuple[Roll, bool]:
        terms, two_succeeds = self.attack_terms(fight)
        if fight.state.moving and not self.actor(fight.state).turn.move_over:
            # A zoid that harasses before its move may still move, so it gets no `still` bonus.
            terms = tuple(own for own in terms if own.label != "still")
        terms = listed(*terms, *self.aim_terms(fight.state))
        return prepare(
            fight, self.unit, Check.ATTACK, terms, target=self.target_ids[0]
        ), two_succeeds

    def roll_attack(self, fight: Fight) -> Result:
        roll, two_succeeds = self._attack_check(fight)
        return check(fight, roll, two_succeeds=two_succeeds)

    def dodged_from(self, battle: Battle, mark: Mark) -> Bearing:
        """The bearing for the dodge. A dogfighter's rear counts only if the attacker chases it."""
        bearing = mark.bearing
        evading = mark.unit.declared(Option.DOGFIGHT) and mark.unit.in_air
        denied = evading and mark.unit.id not in self.actor(battle).turn.chasing
        from_rear = is_rear(battle.rules, bearing.from_arc, bearing.distance)
        return Bearing(0) if denied and from_rear else bearing

    def roll_dodge(self, fight: Fight, mark: Mark, attack: Result) -> Result | None:
        bearing, extra = self.dodged_from(fight.state, mark), self.dodge_term(fight.state, mark)
        return roll_dodge(fight, mark.unit.id, bearing, attack, self.acrobatic, extra)

    def meet_dodge(self, fight: Fight, mark: Mark, attack: Result) -> int | None:
        return margin_against(fight, mark.unit.id, attack, self.roll_dodge(fight, mark, attack))

    def commit(self, fight: Fight) -> None:
        """Log the attack and pay for it, before any dice are rolled."""
        self.announce(fight)
        self.spend(fight)

    def engage(self, fight: Fight) -> None:
        self.commit(fight)
        attack: Result | None = None
        marks = self.marks(fight.state)
        for mark in marks:
            if self.hits_by_itself(fight.state, mark):
                fight.note("hits_by_itself", self.unit, target=mark.unit.id)
                self._hit(fight, mark, 0, 0)
            elif len(marks) == 1:
                self._duel(fight, mark)
            elif (attack := attack or self.roll_attack(fight)).passed:
                dodge = self.meet_dodge(fight, mark, attack)
                if dodge is not None:
                    self._hit(fight, mark, attack.margin, dodge)

    def _duel(self, fight: Fight, mark: Mark) -> None:
        """Attack one target. Spirit may reroll a dodged attack; the dodge is not rerolled."""
        roll, two_succeeds = self._attack_check(fight)
        if not (attack := check(fight, roll, two_succeeds=two_succeeds)).passed:
            return
        dodge = self.roll_dodge(fight, mark, attack)
        while dodge and avoids(attack, dodge) and not dodge.double_one:
            if not rerolls(fight, self.unit, Check.ATTACK, dodged=True):
                break
            if not (attack := check(fight, roll, two_succeeds=two_succeeds)).passed:
                return
        if (margin := margin_against(fight, mark.unit.id, attack, dodge)) is not None:
            self._hit(fight, mark, attack.margin, margin)

    def _hit(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> None:
        if ally := who_covers(fight, mark.unit.id, self.unit):
            bearing = map_bearing(self.actor(fight.state), ally) or mark.bearing
            mark, dodge_margin = Mark(ally, bearing), 0
        self.on_hit(fight, mark, attack_margin, dodge_margin)

    def blow(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> Blow:
        """Power plus the difference of the margins: at least the power, at most twice that."""
        terms = self.power(fight.state, mark)
        terms = explained(self.actor(fight.state), terms, self.arms(fight.state).name)
        power, bonus = max(0, total(terms)), attack_margin - dodge_margin
        terms = listed(
            *terms,
            term("attack_margin", attack_margin),
            term("dodge_margin", -dodge_margin),
            term("at_least_power", max(0, -bonus)),
            term("at_most_double", min(0, power - bonus)),
            term("spirit", self.boost and 1 + self.boost),
        )
        damage = deal(fight, mark.unit.id, terms)
        aim = self.aimed_at(fight.state) if mark.unit.id == self.target_ids[0] else None
        side = struck_side(fight.state.rules, mark.bearing)
        return Blow(mark.unit.id, damage, side, aim, by=self.unit)

    def on_hit(self, fight: Fight, mark: Mark, attack_margin: int, dodge_margin: int) -> None:
        blow = self.blow(fight, mark, attack_margin, dodge_margin)
        self.follow_through(fight, mark, land(fight, blow))

    def follow_through(self, fight: Fight, mark: Mark, landed: Blow) -> None:
        pass


def weapon_refusals(unit: Unit, weapon: Weapon, rounds: int = 1) -> Iterator[Reason]:
    """Why a weapon cannot be used. Pass the live unit, not `acting`, for current ammunition."""
    acting, mount = unit.acting, unit.zoid.mount(weapon)
    if weapon.stowed:
        yield because(Why.WEAPON_STOWED, weapon=weapon.name)
    elif acting.wear(weapon).destroyed:
        yield because(Why.WEAPON_DESTROYED, weapon=weapon.name)
    elif acting.wrecked(mount):
        yield because(Why.PART_WRECKED, part=mount.name)
    elif acting.hold and acting.holds() and acting.hold.gripping_part == mount.id:
        yield because(Why.PART_GRIPPING, part=mount.name)
    ammo = unit.ammo(weapon)
    if ammo is not None and ammo < rounds:
        yield because(Why.NO_AMMO, weapon=weapon.name, left=ammo, cost=rounds)


def reuse_refusals(unit: Unit, weapon: Weapon) -> Iterator[Reason]:
    mount = unit.zoid.mount(weapon)
    if weapon.id in unit.turn.used_weapons:
        yield because(Why.WEAPON_USED, weapon=weapon.name)
    elif mount.id in unit.turn.melee_parts:
        yield because(Why.PART_USED, part=mount.name)


def fired(unit: Unit, weapon: Weapon, rounds: int) -> Unit:
    ammo, wear = unit.ammo(weapon), unit.wear(weapon)
    if ammo is None:
        return unit
    return unit.with_wear(weapon, replace(wear, rounds_spent=wear.rounds_spent + min(ammo, rounds)))
