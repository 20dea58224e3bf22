"""The sections that a campaign adds to a record sheet, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from rules.terms import Changed, total
from rules.zoids.design.budgets import Budgets, budgets, points_spent
from rules.zoids.modification import Modification
from rules.zoids.pilot import PROFILE_HEADINGS, Belonging, Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.state import Unit
from rules.zoids.zoid import Size, Weapon, Zoid
from sheets.battles.narration import working
from sheets.record.blocks import Block, Grid, Values, column_title
from sheets.record.sections import SECTIONS
from sheets.text import money_text
from sheets.wording import listing, say


def changes_text(changes: Mapping[str, int | float]) -> str:
    return listing(f"{say(f'field.{key}')} {amount:+}" for key, amount in changes.items())


def effect_text(own: Modification) -> str:
    on = listing(filter(None, (own.part, own.weapon)))
    return ": ".join(filter(None, (on, changes_text(own.changes))))


def state_text(zoid: Zoid, own: Modification) -> str:
    if own.id in zoid.condition.modifications:
        return say("record.destroyed")
    return "" if own.active else say("workshop.off")


def _blank_if_0(number: int | float) -> str:
    return f"{number:,}" if number else ""


def _stowed_text(zoid: Zoid, weapon: Weapon) -> str:
    figures = {"accuracy": weapon.accuracy, "power": weapon.power, "range": weapon.range}
    figures |= {"ammo": weapon.ammo}
    shown = (f"{say(f'field.{key}')} {n}" for key, n in figures.items() if n is not None)
    return f"{zoid.mount(weapon).name}: {listing(shown)}"


def _owned(zoid: Zoid) -> Grid:
    """A table of the modifications, and of weapons that the weapon table omits or abridges."""
    rows = [
        (
            *(own.name, say(f"modification_kind.{own.kind}"), effect_text(own)),
            *map(_blank_if_0, (own.points, own.price, own.weight)),
            *(state_text(zoid, own), own.notes),
        )
        for own in zoid.modifications
    ]
    rows += [
        (
            *(
                weapon.name,
                say("row_of.weapon").lower(),
                _stowed_text(zoid, weapon) if weapon.stowed else "",
                "",
            ),
            *map(_blank_if_0, (weapon.price, weapon.weight)),
            *(say("workshop.stowed") if weapon.stowed else "", weapon.notes),
        )
        for weapon in zoid.weapons
        if weapon.stowed or weapon.notes or weapon.price
    ]
    keys = "name", "kind", "changes", "points", "price", "weight", "condition", "notes"
    columns = [say("workshop.points" if key == "points" else f"field.{key}") for key in keys]
    return Grid(say("field.modifications"), columns, rows)


def changed_rows(unit: Unit) -> list[tuple[str, str, str, str]]:
    """Rows of (name, stock value, current value, sources). Parts changed alike share a row."""
    alike: dict[tuple[object, ...], list[Changed]] = {}
    parts = {part.name for part in unit.zoid.parts}
    for own in unit.tuning.changed if unit.tuning else ():
        shared = "" if own.number in ("armor", "core") else own.of
        alike.setdefault((own.number, own.stock, own.now, own.sources, shared), []).append(own)

    def row(same: list[Changed]) -> tuple[str, str, str, str]:
        first, names = same[0], [own.of for own in same if own.of]
        of = say("workshop.every_part") if len(names) > 1 and {*names} == parts else listing(names)
        what = say(f"field.{first.number}")
        what = say("live.of_part", part=of, what=what) if of else what
        return what, str(first.stock), str(first.now), listing(first.sources)

    return list(map(row, alike.values()))


def budget_warnings(own: Budgets) -> Iterator[str]:
    if own.points > own.most_points:
        yield say("workshop.over_points", over=own.points - own.most_points)
    if own.weight > own.capacity:
        yield say("workshop.over_weight", over=f"{round(own.weight - own.capacity, 1):g}")
    if own.bonuses != own.bonuses_earned:
        key = "workshop.bonus_due" if own.bonuses < own.bonuses_earned else "workshop.bonus_extra"
        yield say(key, count=abs(own.bonuses - own.bonuses_earned))
    for rating in own.raised_twice:
        yield say("workshop.bonus_twice", rating=say(f"field.{rating}"))


def is_in_a_campaign(sheet: Zoid | Pilot) -> bool:
    if isinstance(sheet, Zoid):
        bought = any(weapon.price or weapon.stowed for weapon in sheet.weapons)
        return bool(sheet.modifications or sheet.level or sheet.experience or bought)
    own = sheet.level, sheet.points is not None, sheet.profile, sheet.abilities, sheet.ledger
    return any(own) or bool(sheet.belongings or sheet.picture)


def zoid_sections(unit: Unit, rules: RuleSet) -> dict[str, Block | None]:
    zoid = unit.sheet
    if not is_in_a_campaign(zoid):
        return {"modifications": _owned(zoid), "changed": None, "budgets": None}
    own = budgets(rules, zoid, unit.pilot)
    totals = [
        (say("field.level"), str(zoid.level)),
        (say("field.experience"), money_text(zoid.experience)),
        (say("workshop.points"), f"{own.points}/{own.most_points} = {working(own.allowed)}"),
        (say("field.weight"), f"{own.weight}/{own.capacity}"),
        *((say("workshop.warning"), warning) for warning in budget_warnings(own)),
    ]
    columns = [say(f"workshop.{key}") for key in ("number", "stock", "now", "from")]
    return {
        "modifications": _owned(zoid),
        "changed": Grid(say("workshop.changed_title"), columns, changed_rows(unit)),
        "budgets": Values(say("workshop.growth"), totals),
    }


def profile_heading(key: str) -> str:
    return say(f"profile_heading.{key}") if key in PROFILE_HEADINGS else key


def points_text(rules: RuleSet, pilot: Pilot, size: Size | None) -> str:
    if (spent := points_spent(rules, pilot, size)) is None:
        return say("record.no_points")
    if pilot.points is None:
        return say("record.points", points=total(spent))
    return say("record.points_of", points=total(spent), most=pilot.points)


class SkillRow(NamedTuple):
    name: str
    target: int | None
    level: int = 0
    cost: int = 0
    notes: str = ""


def skill_rows(pilot: Pilot) -> list[SkillRow]:
    """A file keeps a skill's target apart from its level and cost. A sheet shows one row."""
    targets = dict(pilot.skills)
    rows = [
        SkillRow(own.name, targets.pop(own.name, None), own.level, own.cost, own.notes)
        for own in pilot.abilities
    ]
    return [*(SkillRow(name, target) for name, target in targets.items()), *rows]


def _pilots_table(name: str, rows: Iterable[Sequence[Any]]) -> Grid:
    section = next(own for own in SECTIONS[Pilot.kind] if own.name == name)
    cells = [[own if isinstance(own, str) else _blank_if_0(own) for own in row] for row in rows]
    used = [n for n in range(len(section.columns)) if any(row[n] for row in cells)]
    titles = [column_title(section, section.columns[n]) for n in used]
    return Grid(say(section.title), titles, [[row[n] for n in used] for row in cells])


def pilot_sections(pilot: Pilot) -> dict[str, Block | None]:
    totals = [
        (say("field.level"), str(pilot.level)),
        (say("field.experience"), money_text(pilot.experience)),
        (say("ledger.money"), money_text(pilot.money)),
    ]
    gear = [*map(Belonging, pilot.gear), *pilot.belongings]
    ledger = [
        (
            *(entry.date, entry.title, entry.gm),
            *(f"{amount:+,}" if amount else "" for amount in (entry.experience, entry.money)),
            *(money_text(balance), entry.notes),
        )
        for entry, balance in zip(pilot.ledger, balances(pilot), strict=True)
    ]
    columns = [say(f"field.{key}") for key in ("date", "title", "gm", "experience", "money")]
    profile = [(profile_heading(key), text) for key, text in pilot.profile.items()]
    return {
        "budgets": Values(say("workshop.growth"), totals) if is_in_a_campaign(pilot) else None,
        "profile": Values(say("field.profile"), profile),
        "skills": _pilots_table("skills", skill_rows(pilot)),
        "belongings": _pilots_table(
            "belongings", ((g.name, g.price, g.weight, g.notes) for g in gear)
        ),
        "ledger": Grid(
            say("field.ledger"),
            [*columns, say("ledger.balance"), say("field.notes")],
            ledger,
            spare=(6, 2, 5, 3, 0),
        ),
    }


def balances(pilot: Pilot) -> list[int]:
    return list(accumulate(entry.money for entry in pilot.ledger))
