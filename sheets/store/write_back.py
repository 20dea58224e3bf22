"""An ended battle's damage and pay, merged into its sheets and taken off them again on undo."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlmodel import col, select

from rules.zoids.pilot import LedgerEntry, Pilot
from sheets.files.writing import plain
from sheets.games import Stint, originals, with_condition
from sheets.ids import derived_id, new_id
from sheets.kinds import Sheet
from sheets.merging import Conflict, Copies, keep_mine, merge, merge_all
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.exchanges import ExchangeStore
from sheets.store.sheet_store import SheetStore, Stored
from sheets.store.tables import EndingRow, WrittenRow
from sheets.store.versions import Cause, VersionStore


@dataclass(frozen=True)
class Ending:
    write_back: Sequence[str] = ()
    """The ids of the sheets that take their damage."""
    awards: Mapping[str, LedgerEntry] = field(default_factory=dict)
    keeping: Collection[str] = ()
    """Those whose own value stays, where both they and the battle have changed it."""
    winner: str | None = None


def _with(sheet: Sheet, condition: Any, row_id: str, award: LedgerEntry | None) -> Sheet:
    """`condition` is plain data, or None for the sheet's own."""
    if condition is not None:
        sheet = with_condition(sheet, adapter(type(sheet.condition)).validate_python(condition))
    if not isinstance(sheet, Pilot):
        return sheet
    rows = {row.id: row for row in sheet.ledger} | {row_id: award and replace(award, id=row_id)}
    return replace(sheet, ledger=tuple(filter(None, rows.values())))


def _row_in(sheet: Sheet, row_id: str) -> LedgerEntry | None:
    return next((row for row in getattr(sheet, "ledger", ()) if row.id == row_id), None)


class WriteBack:
    def __init__(self, database: Database, battle_id: str) -> None:
        self._database, self._battle_id, self._sheets = database, battle_id, SheetStore(database)

    def _written(self, sheet_id: str) -> WrittenRow:
        with self._database.reading() as session:
            return session.get(WrittenRow, (self._battle_id, sheet_id)) or WrittenRow(
                battle_id=self._battle_id,
                sheet_id=sheet_id,
                award_id=derived_id(self._battle_id, sheet_id),
                **dict.fromkeys(("before", "condition", "award")),
            )

    def ending(self, key: str | None = None) -> Ending | None:
        """With no key, the latest."""
        query = select(EndingRow).where(EndingRow.battle_id == self._battle_id)
        query = query if key is None else query.where(EndingRow.key == key)
        with self._database.reading() as session:
            row = session.exec(query.order_by(col(EndingRow.id).desc())).first()
        awards = {pilot: LedgerEntry(**data) for pilot, data in row.awards.items()} if row else {}
        return Ending(row.write_back, awards) if row else None

    def paid(self, pilot: Pilot) -> LedgerEntry | None:
        """The battle's row, as the pilot's ledger has it now."""
        return _row_in(pilot, self._written(pilot.id).award_id)

    def damage(self, sheet: Sheet, stint: Stint) -> Copies:
        """What writing this stint's damage to the stored sheet would merge."""
        row = self._written(sheet.id)
        last = plain(stint.brought.condition) if row.condition is None else row.condition
        return Copies(_with(sheet, last, "", None), sheet, with_condition(sheet, stint.condition))

    def keep(self, ending: Ending) -> str:
        """Gives the key for the battle's last action to carry."""
        own = {"write_back": list(ending.write_back), "awards": plain(dict(ending.awards))}
        with self._database.writing() as session:
            session.add(EndingRow(battle_id=self._battle_id, key=(key := new_id()), **own))
            session.add_all(map(self._written, {*ending.write_back, *ending.awards}))
        return key

    def follow(self, battle: Any, ending: Ending | None, *, is_new: bool = False) -> list[str]:
        """Bring the sheets in line with the battle. Gives the names of those that kept a value.

        The GM has seen the conflicts of a new ending, so there the battle's values win.
        """
        fought, left_alone, ending = originals(battle), [], ending or Ending()
        with self._database.writing() as session:
            rows = select(WrittenRow).where(WrittenRow.battle_id == self._battle_id)
            for row in session.exec(rows).all():
                stored = self._sheets.latest(row.sheet_id)
                stint = fought.get(row.sheet_id) if row.sheet_id in ending.write_back else None
                if stored and self._merge(stored, row, stint, ending, is_new=is_new):
                    left_alone.append(stored.sheet.name)
        return left_alone

    def _merge(
        self, stored: Stored, row: WrittenRow, stint: Stint | None, ending: Ending, *, is_new: bool
    ) -> bool:
        mine, award = stored.sheet, ending.awards.get(row.sheet_id)
        if stint and row.condition is None:
            row.before = row.condition = plain(stint.brought.condition)
        paid, now = LedgerEntry(**row.award) if row.award else None, _row_in(mine, row.award_id)
        if is_new:  # The amounts that the GM gives hold, but a row that was retitled stays so.
            paid = now and replace(paid or now, money=now.money, experience=now.experience)
        base = _with(mine, row.condition, row.award_id, paid)
        theirs = _with(mine, plain(stint.condition) if stint else row.before, row.award_id, award)

        def settle(conflict: Conflict) -> bool:
            is_pay = conflict.path[0] == "ledger"
            return is_new and (is_pay or bool(stint and mine.id not in ending.keeping))

        (merged,), conflicts = merge_all([Copies(base, mine, theirs)], settle)
        unsettled = {conflict.path[0] for conflict in conflicts if not settle(conflict)}
        if is_new and stint:
            before = _with(mine, row.before, "", None)
            row.before = plain(merge(merged, mine, before, keep_mine).condition)
            row.condition = plain(theirs.condition)
        elif row.condition is not None:
            # What was repaired counts as written still, so that ending again leaves it repaired.
            row.condition = plain(merge(mine, base, theirs, keep_mine).condition)
        if "ledger" not in unsettled:
            row.award = plain(award) if award else None
        if stint:
            ExchangeStore(self._database).take_battle_damage(mine.id)
        if merged != mine and stored.revision:
            self._sheets.save(merged, stored.revision, Cause.BATTLE)
        elif merged != mine:
            VersionStore(self._database).keep(merged, 0, Cause.DELETED)
        return bool(unsettled) and not is_new
