"""One zoid in the workshop, with its pilot. Deals are previewed, saved atomically and undoable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.terms import total
from rules.zoids.design.budgets import budgets
from rules.zoids.pilot import Pilot
from rules.zoids.ruleset import RuleSet
from rules.zoids.zoid import STATS, Zoid
from sheets.campaign.changes import with_own_copies, write_changes
from sheets.history import History
from sheets.kinds import Sheet
from sheets.library import Library
from sheets.problems import UserError
from sheets.record.growth import budget_warnings
from sheets.record.sheet import as_unit, derived_targets, ground_values, weapon_row
from sheets.store.soundness import ConflictError
from sheets.store.versions import Cause
from sheets.text import money_text
from sheets.wording import listing, say

_Step = tuple[Sequence[Sheet], Sequence[Sheet]]
"""The sheets before a change, and after it."""
_Figures = dict[tuple[str, str], str]
"""Displayed values, keyed by the weapon's name (blank for the zoid's own) and the label."""


@dataclass(frozen=True)
class Deal:
    """A proposed workshop change: the zoid and its pilot afterwards."""

    zoid: Zoid
    pilot: Pilot | None
    done: str
    """The message to show once the deal is done."""
    other: tuple[Zoid, Zoid] | None = None
    """Another zoid that takes part, before and after."""


@dataclass(frozen=True)
class DealPreview:
    numbers: tuple[str, ...]
    budgets: tuple[str, ...]
    warnings: tuple[str, ...]


def _numbers(rules: RuleSet, zoid: Zoid, pilot: Pilot | None) -> _Figures:
    unit = as_unit(zoid, pilot, rules)
    shown = {
        ("", say("workshop.target", name=say(f"derived.{name}"))): str(total(terms))
        for name, terms in derived_targets(unit).items()
    }
    shown |= {("", say(f"field.{stat}")): str(unit.stat(stat)) for stat in STATS}
    shown |= {("", say(f"field.{key}")): str(n) for key, n in ground_values(unit).items()}
    for weapon in unit.zoid.weapons:
        row = vars(weapon_row(unit, weapon))
        for key in ("hit", "power", "range", "ammo"):
            shown[weapon.name, say(f"card_column.{key}")] = row[key].rstrip("*").rpartition("/")[2]
    for number in ("armor", "core"):
        values = dict.fromkeys(str(getattr(part, number)) for part in unit.zoid.parts)
        shown["", say(f"field.{number}")] = "/".join(values)
    return shown


def _differing(before: _Figures, after: _Figures) -> Iterator[str]:
    """One line per change. An added weapon lists all its figures, a removed one only its name."""
    had, has = ({weapon for weapon, _ in figures} for figures in (before, after))
    for weapon in dict.fromkeys(weapon for weapon, _ in {**before, **after}):
        own = {label: now for (of, label), now in after.items() if of == weapon and now}
        if weapon not in has:
            yield f"- {weapon}"
        elif weapon not in had:
            yield f"+ {weapon}: {listing(f'{label} {now}' for label, now in own.items())}"
        else:
            olds = ((label, before[weapon, label], now) for label, now in own.items())
            yield from (f"{weapon} {k} {old} → {now}".strip() for k, old, now in olds if old != now)


def _totals(rules: RuleSet, zoid: Zoid, pilot: Pilot | None) -> dict[str, str]:
    own = budgets(rules, zoid, pilot or Pilot(""))
    totals = {
        say("workshop.points"): f"{own.points}/{own.most_points}",
        say("field.weight"): f"{own.weight}/{own.capacity}",
    }
    return totals | ({say("ledger.money"): money_text(pilot.money)} if pilot else {})


def _moving(before: dict[str, str], after: dict[str, str]) -> list[str]:
    return [
        f"{key} {old}" + (f" → {after[key]}" if old != after[key] else "")
        for key, old in before.items()
    ]


def warnings_of(rules: RuleSet, zoid: Zoid, pilot: Pilot | None) -> tuple[str, ...]:
    debt = (
        [say("workshop.in_debt", debt=money_text(-pilot.money))]
        if pilot and pilot.money < 0
        else []
    )
    return (*budget_warnings(budgets(rules, zoid, pilot or Pilot(""))), *debt)


class Bench:
    def __init__(self, library: Library, zoid_id: str) -> None:
        self.library = library
        self.history = History(self._restore)
        self.load(zoid_id)

    def load(self, zoid_id: str) -> None:
        if not isinstance(zoid := self.library.get(zoid_id), Zoid):
            raise UserError("workshop_is_for_zoids" if zoid else "sheet_gone")
        self.zoid, self.pilot = zoid, self.library.usual_pilot(zoid)
        self.rules = self.library.rules.current()

    def preview(self, deal: Deal) -> DealPreview:
        rules, now, then = self.rules, (self.zoid, self.pilot), (deal.zoid, deal.pilot)
        numbers = list(_differing(_numbers(rules, *now), _numbers(rules, *then)))
        totals, warnings = (
            _moving(_totals(rules, *now), _totals(rules, *then)),
            warnings_of(rules, *then),
        )
        if deal.other:
            other, pilot = deal.other[1], self.library.usual_pilot(deal.other[1])
            theirs = _moving(*(_totals(rules, zoid, pilot) for zoid in deal.other))
            warnings += tuple(f"{other.name}: {w}" for w in warnings_of(rules, other, pilot))
            totals.append(f"{other.name}: {listing(theirs[:2])}")
            before, after = (_numbers(rules, zoid, pilot) for zoid in deal.other)
            numbers += [f"{other.name}: {change}" for change in _differing(before, after)]
        return DealPreview(tuple(numbers), tuple(totals), warnings)

    def accept(self, deal: Deal) -> None:
        pairs = [(self.zoid, deal.zoid), (self.pilot, deal.pilot), deal.other or (None, None)]
        old: list[Sheet] = [before for before, after in pairs if before and after]
        new = with_own_copies(old, [after for before, after in pairs if before and after])
        self._write(old, new, is_priced=True)
        undone = list(map(_undone_form, old, new))
        if isinstance(zoid := undone[0], Zoid) and deal.pilot and new[1].id != old[1].id:
            undone[0] = replace(zoid, pilot=new[1].name, pilot_id=new[1].id)
        self.history.record((new, undone))

    def _write(
        self, old: Sequence[Sheet], new: Sequence[Sheet], *, is_priced: bool = False
    ) -> None:
        try:
            with self.library.database.writing():
                # The price of a repair or a sale is that of the damage that was shown.
                stored = self.library.get(old[0].id)
                if is_priced and stored and stored.condition != old[0].condition:
                    raise ConflictError("sheet_overtaken", name=stored.name)
                write_changes(self.library, old, new, Cause.WORKSHOP)
        except UserError:
            self.load(self.zoid.id)
            raise
        self.load(new[0].id)

    def _restore(self, step: _Step) -> _Step:
        self._write(*step)
        return step[1], step[0]


def _undone_form(old: Sheet, new: Sheet) -> Sheet:
    """The sheet to restore on undo. If the deal copied a starter, the copy is kept."""
    return old if old.id == new.id else replace(old, id=new.id, notes=new.notes)
