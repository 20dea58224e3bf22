"""Stored settings: editors' drafts, notes made on sheets in play, and the like."""

import json
from pathlib import Path
from typing import Any

from sqlalchemy.pool import StaticPool
from sqlmodel import Session, col, create_engine, select

from sheets.store.database import Database
from sheets.store.soundness import looking_at
from sheets.store.tables import SettingRow

PHONE_LINK = "phone_link"
PHONE_GUESTS = "phone_guests"
PHONE_BATTLE = "phones:"
"""With a battle's id after it, the key of what the phones have under way in that battle."""


def setting_in(database: Path, key: str) -> Any:
    """One setting of a database that is not open, and may be of an earlier release."""
    with looking_at(database) as link:
        engine = create_engine("sqlite://", creator=lambda: link, poolclass=StaticPool)
        with Session(engine) as session:
            row = session.get(SettingRow, key)
            return json.loads(row.value) if row else None


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        with self._database.reading() as session:
            row = session.get(SettingRow, key)
            return json.loads(row.value) if row else default

    def starting_with(self, prefix: str) -> dict[str, Any]:
        """The settings whose keys start with the prefix, keyed by the rest of the key."""
        query = select(SettingRow).where(col(SettingRow.key).startswith(prefix, autoescape=True))
        with self._database.reading() as session:
            return {r.key.removeprefix(prefix): json.loads(r.value) for r in session.exec(query)}

    def set(self, key: str, value: Any) -> None:
        """Store a setting, or delete it if the value is None."""
        with self._database.writing() as session:
            if value is not None:
                session.merge(SettingRow(key=key, value=json.dumps(value)))
            elif row := session.get(SettingRow, key):
                session.delete(row)
            session.flush()
