"""An order and its AROs worked out up to the dice: Bursts, MODs, and who rolls against whom.

Play and the odds both start from here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.engine import Adjustment
from rules.infinity import skills
from rules.infinity.ammunition import Save, damage_terms, saves_against, spelt
from rules.infinity.rolls import modified
from rules.infinity.skills import ATTACKS, Declaration, ShortSkill, bonus
from rules.infinity.state import Skirmish, Unit
from rules.infinity.trooper import BARE_HANDS, Armament, Reach
from rules.terms import Term, Terms, listed, total

SKILL, SAVE = "skill", "save"
INTO_CLOSE_COMBAT = -6
_DODGE_MODS = {"tag": -6, "remote": -3, "motorcycle": -3}
_ATTRIBUTES = {
    ShortSkill.CC_ATTACK: "cc",
    ShortSkill.BS_ATTACK: "bs",
    ShortSkill.DODGE: "ph",
    ShortSkill.RESET: "wip",
    ShortSkill.HACKING: "wip",
}
_WARDS_OFF = {ShortSkill.DODGE: ATTACKS, ShortSkill.RESET: (ShortSkill.HACKING,)}


@dataclass(frozen=True)
class Lane:
    """The dice that one trooper rolls against one opponent."""

    unit: str
    other: str | None
    skill: ShortSkill
    dice: int
    terms: Terms
    opposed: bool = False
    endangered: tuple[str, ...] = ()
    """The shooter's allies in the target's close combat."""

    @property
    def target(self) -> int:
        return total(self.terms)

    @property
    def defensive(self) -> bool:
        """Whether it is a Dodge or a Reset, which rolls one die against all attackers."""
        return self.skill in _WARDS_OFF

    def strays(self, die: int) -> bool:
        return 0 < die - self.target <= -INTO_CLOSE_COMBAT * len(self.endangered)


@dataclass(frozen=True)
class Exchange:
    battle: Skirmish
    """The state after any move into contact."""
    active: str
    declared: Mapping[str, Declaration]
    """Each trooper's declaration, the active trooper's first."""
    adjustments: Sequence[Adjustment] = ()

    def weapon(self, unit_id: str) -> Armament:
        """The declared weapon. The default is bare hands, or the first gun for a BS Attack."""
        declared, trooper = self.declared[unit_id], self.battle.units[unit_id].trooper
        shoots = declared.skill is ShortSkill.BS_ATTACK
        guns = (weapon for weapon in trooper.weapons if shoots and weapon.kind is Reach.BS)
        return trooper.find_weapon(declared.weapon or "") or next(guns, BARE_HANDS)

    def ammo(self, unit_id: str) -> str:
        return spelt(self.declared[unit_id].ammo or "") or self.weapon(unit_id).ammo[0]

    def named_targets(self, unit_id: str) -> list[str]:
        """The declared targets, else the active trooper (in an ARO) or those in contact."""
        declared = self.declared[unit_id]
        if declared.skill not in skills.TARGETED:
            return []
        struck = [target for target, dice in declared.targets.items() if dice]
        if named := struck or list(filter(None, [declared.target])):
            return named
        if unit_id != self.active:
            return [self.active]
        touched = [other.id for other in self.battle.touching(unit_id)]
        return touched if len(touched) == 1 or self._claims_mastery(unit_id) else []

    def _claims_mastery(self, unit_id: str) -> bool:
        declared = self.declared[unit_id]
        level = declared.use.get(skills.MARTIAL_ARTS, 0)
        return declared.skill is ShortSkill.CC_ATTACK and level >= skills.MASTERY

    def _faces(self, unit_id: str, other_id: str) -> bool:
        declared = self.declared.get(unit_id)
        return declared is not None and (
            declared.skill in _WARDS_OFF or other_id in self.named_targets(unit_id)
        )

    def in_use(self, unit_id: str, against: Sequence[str]) -> dict[str, int]:
        """The trooper's declared close-combat skills, less any that all of `against` cancel."""
        declared = self.declared.get(unit_id, Declaration())
        cancelled = bool(against) and all(
            self._faces(other, unit_id)
            and self.declared[other].use.get(skills.NATURAL_BORN_WARRIOR)
            for other in against
        )
        return {
            skill: level
            for skill, level in declared.use.items()
            if level
            and skill in skills.BONUSES
            and not (cancelled and skill in skills.CANCELLED_BY_A_WARRIOR)
        }

    def is_master(self, unit_id: str) -> bool:
        in_use = self.in_use(unit_id, self.named_targets(unit_id))
        return self._claims_mastery(unit_id) and skills.MARTIAL_ARTS in in_use

    def targets(self, unit_id: str) -> list[str]:
        named = self.named_targets(unit_id)
        if unit_id != self.active or not self.is_master(unit_id) or self.declared[unit_id].targets:
            return named
        return list(dict.fromkeys([*named, *(u.id for u in self.battle.touching(unit_id))]))

    def allies_on(self, unit_id: str, target_id: str) -> list[Unit]:
        team = self.battle.units[unit_id].team
        return [
            u
            for u in self.battle.touching(target_id)
            if u.team == team and u.id != unit_id and u.active
        ]

    def burst(self, unit_id: str) -> Terms:
        declared, is_active = self.declared[unit_id], unit_id == self.active
        if declared.skill not in ATTACKS:
            return (Term("burst", 1),)
        weapon, targets = self.weapon(unit_id), self.targets(unit_id)
        base = Term("weapon" if weapon.name else "bare_hands", weapon.burst, text=weapon.name)
        base = base if is_active else Term("aro", 1)
        if declared.skill is ShortSkill.BS_ATTACK:
            return (base,)
        if self.is_master(unit_id) and is_active:
            base = Term("each_enemy", max(1, len(self.battle.touching(unit_id))))
        elif self.is_master(unit_id):
            base = Term("opponents_burst", total(self.burst(self.active)))
        helpers = {
            ally.id
            for target in targets
            for ally in self.allies_on(unit_id, target)
            if ally.engages and ally.id not in self.declared
        }
        own = self._skill_terms(unit_id, targets, "burst")
        return listed(base, *own, Term("allies", len(helpers)))

    def split(self, unit_id: str) -> dict[str, int]:
        """The dice for each target. The default is one each, and the rest on the first."""
        if stated := self.declared[unit_id].targets:
            return dict(stated)
        targets, burst = self.targets(unit_id), total(self.burst(unit_id))
        spare = max(0, burst - len(targets))
        return {target: 1 if n else 1 + spare for n, target in enumerate(targets[:burst])}

    def _skill_terms(self, unit_id: str, against: Sequence[str], column: str) -> list[Term]:
        return [
            Term(skill, getattr(bonus(skill, level), column))
            for skill, level in self.in_use(unit_id, against).items()
        ]

    def _aims_at(self, unit_id: str, other_id: str) -> ShortSkill | None:
        aims = unit_id in self.declared and self.split(unit_id).get(other_id)
        return self.declared[unit_id].skill if aims else None

    def _hinders(self, unit_id: str, other_id: str) -> bool:
        """Whether this trooper's skill opposes the one that the other declared against it."""
        own, coming = self._aims_at(unit_id, other_id), self._aims_at(other_id, unit_id)
        declared = self.declared.get(unit_id, Declaration())
        alike = (own in ATTACKS and coming in ATTACKS) or own is coming is ShortSkill.HACKING
        return alike or coming in _WARDS_OFF.get(declared.skill, ())

    def face_to_face(self, one: str, other: str) -> bool:
        berserk = any(
            skills.BERSERK in self.in_use(a, [b]) for a, b in ((one, other), (other, one))
        )
        return not berserk and (self._hinders(one, other) or self._hinders(other, one))

    def _gm_terms(self, unit_id: str, roll: str, sign: int = 1) -> Terms:
        mine = (a for a in self.adjustments if (a.unit, a.roll) == (unit_id, roll))
        return tuple(Term("gm", sign * a.value, text=a.label) for a in mine)

    def _lane(self, unit_id: str, other_id: str | None, dice: int) -> Lane:
        declared, trooper = self.declared[unit_id], self.battle.units[unit_id].trooper
        skill, attribute = declared.skill, _ATTRIBUTES[declared.skill]
        mods = [Term("mod", declared.mod), *self._gm_terms(unit_id, SKILL)]
        opposed, endangered = False, []
        if skill is ShortSkill.DODGE:
            mods.append(Term("troop_type", _DODGE_MODS.get(trooper.type.casefold(), 0)))
        if other_id and skill is ShortSkill.CC_ATTACK:
            mods += self._skill_terms(unit_id, [other_id], "attack")
        if other_id and skill is ShortSkill.BS_ATTACK:
            endangered = [ally.id for ally in self.allies_on(unit_id, other_id)]
            mods.append(Term("into_close_combat", INTO_CLOSE_COMBAT * len(endangered)))
        if other_id and (opposed := self.face_to_face(unit_id, other_id)):
            mods += [
                Term(f"enemy_{term.label}", term.value)
                for term in self._skill_terms(other_id, [unit_id], "opponent")
                if not (term.label == skills.I_KOHL and trooper.structure)
            ]
        terms = modified(Term(attribute, getattr(trooper, attribute)), *mods)
        return Lane(unit_id, other_id, skill, dice, terms, opposed, tuple(endangered))

    @cached_property
    def lanes(self) -> list[Lane]:
        found = []
        for unit_id, declared in self.declared.items():
            if declared.skill in _WARDS_OFF:
                others = [
                    o for o in self.declared if o != unit_id and self.face_to_face(unit_id, o)
                ]
                found += [self._lane(unit_id, o, 1) for o in others] or [
                    self._lane(unit_id, None, 1)
                ]
            elif declared.skill in _ATTRIBUTES:
                found += [self._lane(unit_id, o, n) for o, n in self.split(unit_id).items() if n]
        return found

    def opposite(self, lane: Lane) -> Lane | None:
        back = (o for o in self.lanes if (o.unit, o.other) == (lane.other, lane.unit))
        return next(back, None) if lane.opposed else None

    def saves(self, lane: Lane, struck_id: str) -> tuple[Save, ...]:
        """The saving rolls that one hit from this lane forces on the struck trooper."""
        if lane.skill not in ATTACKS:
            return ()
        units = self.battle.units
        in_melee = lane.skill is ShortSkill.CC_ATTACK
        extra = self._skill_terms(lane.unit, [struck_id], "damage") if in_melee else []
        trooper, weapon = units[lane.unit].trooper, self.weapon(lane.unit)
        damage = damage_terms(trooper, weapon, Term(skills.MARTIAL_ARTS, total(extra)))
        gm = self._gm_terms(struck_id, SAVE, -1)
        return saves_against(self.ammo(lane.unit), damage, units[struck_id].trooper, gm)
