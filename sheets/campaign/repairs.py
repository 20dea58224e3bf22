"""The repairs on offer for a sheet between battles."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules.zoids.design.budgets import repair_bill
from rules.zoids.pilot import Fate, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import Zoid
from sheets.campaign.ledger import with_entry
from sheets.files.writing import plain
from sheets.ids import derived_id
from sheets.kinds import Sheet
from sheets.record.sheet import as_unit
from sheets.wording import say

Repair = tuple[str, str, Sheet]
"""The name of what is repaired, its present damage in words, and the repaired sheet."""


def repairs(sheet: Sheet, rules: RuleSet | None = None) -> list[Repair]:
    """The full repair, then one for each damaged piece. Empty for an unharmed sheet."""
    blank: Any = type(sheet.condition)()
    if sheet.condition == blank:
        return []
    whole = (say("repair.everything"), "", replace(sheet, condition=blank))
    if isinstance(sheet, Zoid):
        return [whole, *_of_zoid(sheet, rules)]
    return [whole, *_of_pilot(sheet)] if isinstance(sheet, Pilot) else [whole]


def _of_zoid(zoid: Zoid, rules: RuleSet | None) -> Iterator[Repair]:
    def without(table: str, key: str) -> Zoid:
        entries: Mapping[str, Any] = getattr(zoid.condition, table)
        rest = {name: entry for name, entry in entries.items() if name != key}
        return replace(zoid, condition=replace(zoid.condition, **{table: rest}))

    unit = as_unit(zoid, None, rules)
    for part in unit.zoid.parts:
        if part.id in zoid.condition.parts:
            armor, core = f"{unit.armor(part)}/{part.armor}", f"{unit.core(part)}/{part.core}"
            left = say("repair.part_left", armor=armor, core=core)
            state = say("flag.wrecked") if unit.wrecked(part) else left
            yield part.name, state, without("parts", part.id)
    for weapon in (unit.zoid.find_weapon(own.name) or own for own in zoid.weapons):
        if weapon.id in zoid.condition.weapons:
            rounds = f"{say('field.ammo')} {unit.ammo(weapon)}/{weapon.ammo}"
            state = say("record.destroyed") if unit.wear(weapon).destroyed else rounds
            yield weapon.name, state, without("weapons", weapon.id)
    for own in zoid.modifications:
        if own.id in zoid.condition.modifications:
            yield own.name, say("record.destroyed"), without("modifications", own.id)
    for stat, loss in zoid.condition.losses.items():
        yield say(f"field.{stat}"), f"{-loss:+}", without("losses", stat)


def _of_pilot(pilot: Pilot) -> Iterator[Repair]:
    condition = pilot.condition
    if condition.spirit_spent:
        rested = replace(pilot, condition=replace(condition, spirit_spent=0))
        yield say("field.spirit"), f"{pilot.spirit_left}/{pilot.spirit}", rested
    if condition.fate is not Fate.ABOARD:
        back = replace(pilot, condition=replace(condition, fate=Fate.ABOARD))
        yield say("field.fate"), say(f"fate.{condition.fate}"), back


def repair_price(rules: RuleSet, damaged: Zoid, mended: Zoid) -> int:
    before, after = (repair_bill(rules, as_unit(zoid, None, rules)) for zoid in (damaged, mended))
    return max(0, before - after)


def repair_id(damaged: Zoid, mended: Zoid) -> str:
    return derived_id(mended.id, plain(damaged.condition), plain(mended.condition))


def paid_for_repair(pilot: Pilot, damaged: Zoid, mended: Zoid, what: str, price: int) -> Pilot:
    title = say("ledger.repaired", name=mended.name, what=what)
    return with_entry(pilot, title, -price, repair_id(damaged, mended))
