"""The versions of sheets that were exported or imported, by which a file finds its base.

A version's key is half a fingerprint of its content, without secrets, and half one of its
forebears: a zoid that is damaged and then repaired is not the version that it was before.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlmodel import col, delete, select, update

from sheets.audience import shared
from sheets.files.limits import MOST_FOREBEARS
from sheets.files.writing import plain
from sheets.ids import derived_id
from sheets.kinds import KINDS, Sheet
from sheets.merging import merge
from sheets.store.codec import adapter
from sheets.store.database import Database
from sheets.store.sheet_store import SheetStore
from sheets.store.soundness import StoreError
from sheets.store.tables import ExchangeRow


class _Version(NamedTuple):
    row: int
    keys: list[str]
    """Its own, and then its forebears'."""


def _fingerprint(sheet: Sheet) -> str:
    return derived_id(plain(shared(sheet)))[:8]


def _after(sheet: Sheet, forebears: Sequence[str]) -> list[str]:
    return [_fingerprint(sheet) + derived_id(*forebears)[:8], *forebears][:MOST_FOREBEARS]


def lineage_of(sheet: Sheet, listed: Sequence[str]) -> list[str]:
    """A file's version and its forebears. One that was edited by hand is a version of its own."""
    is_as_exported = listed and listed[0].startswith(_fingerprint(sheet))
    return list(listed) if is_as_exported else _after(sheet, listed)


def _known(versions: Sequence[_Version]) -> list[str]:
    return list(dict.fromkeys(key for version in versions for key in version.keys))


class ExchangeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _versions(self, sheet_id: str) -> list[_Version]:
        query = select(ExchangeRow.id, ExchangeRow.forebears).where(
            ExchangeRow.sheet_id == sheet_id
        )
        with self._database.reading() as session:
            rows = session.exec(query.order_by(col(ExchangeRow.id).desc()))
            return [_Version(number or 0, keys.split()) for number, keys in rows]

    def _row(self, version: _Version) -> ExchangeRow:
        with self._database.reading() as session:
            return session.get_one(ExchangeRow, version.row, populate_existing=True)

    def remember(self, exported: Sequence[Sheet]) -> dict[str, str]:
        """Gives each stored sheet's forebears, even if the database cannot keep its version."""
        found, new = {}, []
        with self._database.reading():
            for sheet in exported:
                if stored := SheetStore(self._database).get(sheet.id):
                    found[sheet.id], row = self._exported(sheet, stored.sheet)
                    new += [row] if row else []
        with suppress(StoreError):
            if new:
                with self._database.writing() as session:
                    session.add_all(new)
        return found

    def _exported(self, sheet: Sheet, stored: Sheet) -> tuple[str, ExchangeRow | None]:
        versions, data = self._versions(sheet.id), plain(sheet)
        known = _known(versions)[:MOST_FOREBEARS]
        if versions and versions[0].keys == known and self._row(versions[0]).data == data:
            return " ".join(known), None
        keys = " ".join(_after(sheet, known))
        own = None if shared(stored) == shared(sheet) else plain(shared(stored))
        return keys, ExchangeRow(
            sheet_id=sheet.id, forebears=keys, data=data, stored=own, imported=None
        )

    def receive(self, sheet: Sheet, lineage: Sequence[str], when: float) -> None:
        """The stored sheet has taken this version in."""
        with self._database.writing() as session:
            versions = self._versions(sheet.id)
            self._mark_as_stored(
                col(ExchangeRow.id).in_([v.row for v in versions if v.keys[0] in lineage])
            )
            if lineage[0] not in _known(versions):
                keys, data = " ".join(lineage), plain(sheet)
                session.add(
                    ExchangeRow(
                        sheet_id=sheet.id, forebears=keys, data=data, stored=None, imported=when
                    )
                )

    def take_battle_damage(self, sheet_id: str) -> None:
        """The stored sheet now has what its units' exports had."""
        self._mark_as_stored(ExchangeRow.sheet_id == sheet_id)

    def _mark_as_stored(self, which: Any) -> None:
        with self._database.writing() as session:
            session.exec(update(ExchangeRow).where(which).values(stored=None))

    def forget(self, sheet_id: str, since: float = 0, until: float = float("inf")) -> None:
        """Imports that were undone, so that their files bring their changes again."""
        made = col(ExchangeRow.imported).between(since, until)
        with self._database.writing() as session:
            own = delete(ExchangeRow).where(col(ExchangeRow.sheet_id) == sheet_id)
            session.exec(own.where(made) if since else own)

    def base(self, sheet: Sheet, lineage: Sequence[str]) -> Sheet | None:
        """The newest version that both sides have had."""
        versions = self._versions(sheet.id)
        held, known = {version.keys[0]: version for version in versions}, set(_known(versions))
        if lineage[0] in known and lineage[0] not in held:
            return sheet

        def common(listed: Sequence[str], others: Collection[str]) -> Sheet | None:
            both = [held[key] for key in listed if key in others and key in held]
            older = {key for version in both for key in version.keys[1:]}
            found, seen = None, set[str]()
            # Files that crossed in the post leave two, and both sides have had their merge.
            for version in (version for version in both if version.keys[0] not in older):
                row = self._row(version)
                own = adapter(KINDS[sheet.kind]).validate_python(row.stored or row.data)
                if found:
                    own = merge(common(version.keys[1:], seen), found, own, lambda _: None)
                found, seen = own, seen | {*version.keys}
            return found

        return common(lineage, known)
