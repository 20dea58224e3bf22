"""Asking for an order as at the table: the move, each enemy's ARO, then the second skill."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.infinity import skills
from rules.infinity.declaring import declaration_refusals
from rules.infinity.order import Order
from rules.infinity.skills import ATTACKS, Declaration, ShortSkill
from rules.infinity.state import Health, Skirmish, Unit
from rules.infinity.trooper import BARE_HANDS, Reach
from rules.terms import total
from sheets.forms import Asker, Item
from sheets.play.forms.units import unit_items
from sheets.record.trooper import damage_text, skill_name
from sheets.wording import say

T = TypeVar("T")
STEPS = ("move", "aro", "second")
_OVERRIDE = "any_choice"
_BEST_MARTIAL_ARTS = 3
_USED_UNASKED = (skills.I_KOHL, skills.NATURAL_BORN_WARRIOR)


def ask_order(ask: Asker, step: str, battle: Skirmish, unit: Unit) -> Order:
    """Build the order, showing only this step's fields. Others use entered values or defaults."""

    def asker(name: str) -> Asker:
        return ask if name == step else Asker(ask.entered)

    order = _ask_move(asker("move"), battle, unit)
    for enemy in _enemies(order.exchange(battle).battle, unit):
        if enemy.active:
            order = _Declaring(asker("aro"), battle, order, enemy).ask()
    order = _Declaring(asker("second"), battle, order, unit).ask()
    if ask.fields or step == STEPS[-1]:
        with ask.rarely():
            ask.yes(_OVERRIDE)
    return order


def _enemies(battle: Skirmish, unit: Unit) -> list[Unit]:
    """The unit's enemies, with those in base contact first."""
    touched = battle.units[unit.id].contacts
    enemies = [other for other in battle.present if other.team != unit.team and not other.gone]
    return sorted(enemies, key=lambda enemy: (enemy.id not in touched, not enemy.active))


def _offered(ask: Asker, items: Iterable[Item[T]], legal: Callable[[T], bool]) -> list[Item[T]]:
    judged = [replace(item, greyed=not legal(item.value)) for item in items]
    return [item for item in judged if ask.entered.get(_OVERRIDE) or not item.greyed] or judged


def _ask_move(ask: Asker, battle: Skirmish, unit: Unit) -> Order:
    def legal(target: str | None) -> bool:
        refused = any(Order(unit=unit.id, move_to=target).move_refusals(battle))
        return not refused and target not in unit.contacts

    enemies = unit_items(battle, _enemies(battle, unit))
    items = _offered(ask, [*enemies, Item(None, say("form.stay"))], legal)
    if len(items) == 1:
        return Order(unit=unit.id)
    free = (item.value for item in items if not item.greyed and not unit.contacts)
    first = ask.pick("move_to", items, next(free, None))
    others = [item for item in items if first and item.value not in (first, None)]
    more = [
        str(item.value)
        for item in others
        if ask.yes(f"also#{item.value}", label=say("form.also_touch", name=item.label))
    ]
    return Order(unit=unit.id, move_to=(first, *more) if first and more else first)


@dataclass
class _Declaring:
    """One trooper's part in the order."""

    asker: Asker
    battle: Skirmish
    order: Order
    unit: Unit

    @property
    def is_active(self) -> bool:
        return self.unit.id == self.order.unit

    def _with(self, declared: Declaration) -> Order:
        if self.is_active:
            return replace(self.order, **vars(declared))
        return replace(self.order, aro={**self.order.aro, self.unit.id: declared})

    def _legal(self, declared: Declaration) -> bool:
        exchange = self._with(declared).exchange(self.battle)
        return self.unit.id not in exchange.declared or not any(
            declaration_refusals(self.battle, exchange, self.unit.id)
        )

    def _pick(
        self, key: str, declared: Declaration, items: Sequence[Item[Any]], default: Any = None
    ) -> Declaration:
        """A field for one key of the declaration, unless it leaves no choice."""
        name = key.split("#")[0]
        offered = _offered(self.asker, items, lambda v: self._legal(replace(declared, **{name: v})))
        if len(offered) > 1:
            label = say("form.ammunition") if name == "ammo" else None
            value = self.asker.pick(f"{key}#{self.unit.id}", offered, default, label)
            return replace(declared, **{name: value})
        return replace(declared, **{name: offered[0].value}) if offered else declared

    def _plain(self, skill: ShortSkill) -> Declaration:
        """The skill with its likeliest weapon and target."""
        weapons = self._weapons(skill)
        weapon = weapons[0].value if weapons else None
        plain = Declaration(skill=skill, weapon=weapon)
        if not self.is_active or skill not in skills.TARGETED:
            return plain
        moved = self.order.exchange(self.battle).battle
        aimed = [replace(plain, target=enemy.id) for enemy in _enemies(moved, self.unit)]
        return next(filter(self._legal, aimed), aimed[0] if aimed else plain)

    def _weapons(self, skill: ShortSkill) -> list[Item[str | None]]:
        if skill not in ATTACKS:
            return []
        reach, trooper = Reach.CC if skill is ShortSkill.CC_ATTACK else Reach.BS, self.unit.trooper
        weapons = [w for w in (*trooper.weapons, BARE_HANDS) if w.kind is reach]
        return [
            Item(w.name or None, w.name or say("term.bare_hands"), damage_text(trooper, w))
            for w in weapons
        ]

    def _likeliest(self) -> ShortSkill:
        touched = self.order.exchange(self.battle).battle.touching(self.unit.id)
        if not self.is_active:
            fights = any(other.id == self.order.unit for other in touched)
            return ShortSkill.CC_ATTACK if fights else ShortSkill.IDLE
        if touched and all(other.health is Health.UNCONSCIOUS for other in touched):
            return ShortSkill.COUP_DE_GRACE
        if touched:
            return ShortSkill.CC_ATTACK
        return ShortSkill.BS_ATTACK if self._weapons(ShortSkill.BS_ATTACK) else ShortSkill.IDLE

    def ask(self) -> Order:
        ask, unit = self.asker, self.unit
        items = [Item(skill, say(f"short_skill.{skill}")) for skill in ShortSkill]
        items = _offered(ask, items, lambda skill: self._legal(self._plain(skill)))
        label = say("form.second_skill") if self.is_active else unit.name
        declared = self._plain(ask.pick(f"skill#{unit.id}", items, self._likeliest(), label))
        if declared.skill is ShortSkill.IDLE and not self.is_active:
            return self.order
        if declared.skill in ATTACKS:
            declared = self._pick(
                "weapon", declared, self._weapons(declared.skill), declared.weapon
            )
            ammo = self._with(declared).exchange(self.battle).weapon(unit.id).ammo
            declared = self._pick("ammo", declared, [Item(kind, kind) for kind in ammo])
        declared = self._ask_targets(self._ask_levels(declared))
        if declared.skill is ShortSkill.DODGE and self._with(declared).exchange(
            self.battle
        ).battle.touching(unit.id):
            declared = replace(declared, leave=ask.yes(f"leave#{unit.id}"))
        if any(lane.unit == unit.id for lane in self._with(declared).exchange(self.battle).lanes):
            with ask.rarely():
                declared = replace(declared, mod=ask.number(f"mod#{unit.id}", 0, -99, 99))
        return self._with(declared)

    def _ask_levels(self, declared: Declaration) -> Declaration:
        if declared.skill not in (ShortSkill.CC_ATTACK, ShortSkill.DODGE):
            return declared
        for skill, levels in skills.BONUSES.items():
            own = min(len(levels), self.unit.trooper.level(skill))

            def using(
                level: int, skill: str = skill, so_far: Declaration = declared
            ) -> Declaration:
                return replace(so_far, use={**so_far.use, skill: level}) if level else so_far

            items = [Item(n, self._level_label(skill, n)) for n in range(own + 1)]
            items = _offered(self.asker, items, lambda n: not n or self._legal(using(n)))
            usual = min(own, _BEST_MARTIAL_ARTS) if skill == skills.MARTIAL_ARTS else 0
            if len(items) > 1:
                key, usual = f"{skill}#{self.unit.id}", own if skill in _USED_UNASKED else usual
                declared = using(self.asker.pick(key, items, usual, skill_name(skill)))
        return declared

    @staticmethod
    def _level_label(skill: str, level: int) -> str:
        if not level or len(skills.BONUSES[skill]) == 1:
            return say("word.yes" if level else "word.no")
        bonus = vars(skills.bonus(skill, level))
        effects = [say(f"bonus.{key}", value=f"{value:+}") for key, value in bonus.items() if value]
        return " ".join([f"L{level}", *effects])

    def _ask_targets(self, declared: Declaration) -> Declaration:
        if not self.is_active or declared.skill not in skills.TARGETED:
            return declared
        enemies = _enemies(self.order.exchange(self.battle).battle, self.unit)
        declared = self._pick("target", declared, unit_items(self.battle, enemies), declared.target)
        exchange = self._with(declared).exchange(self.battle)
        others = [
            enemy
            for enemy in enemies
            if enemy.id != declared.target and self._legal(replace(declared, target=enemy.id))
        ]
        burst, usual = total(exchange.burst(self.unit.id)), exchange.split(self.unit.id)
        if burst < 2 or not others or declared.target is None:
            return declared
        split = {
            enemy.id: self.asker.number(
                f"share#{enemy.id}",
                usual.get(enemy.id, 0),
                high=99,
                label=say("form.dice_on", name=enemy.name),
            )
            for enemy in others
        }
        split = {declared.target: 1, **{target: dice for target, dice in split.items() if dice}}
        if len(split) == 1 and len(usual) == 1:
            return declared
        # Another target may bring its own allies' bonus, so the Burst is counted again.
        exchange = self._with(replace(declared, targets=split)).exchange(self.battle)
        elsewhere = sum(split.values()) - 1
        split[declared.target] = max(0, total(exchange.burst(self.unit.id)) - elsewhere)
        return replace(declared, target=None, targets=split)
