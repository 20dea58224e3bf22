"""Stored settings: the language, the theme, editors' drafts, and notes made on sheets in play."""

import json
from typing import Any

from sqlmodel import Session, col, select

from sheets.store.database import Database
from sheets.store.tables import SettingRow

PHONE_SEATS = "phones:"
"""With a battle's id after it, the key of who plays that battle from a phone."""


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        with self._database.reading() as session:
            return read_setting(session, key, default)

    def starting_with(self, prefix: str) -> dict[str, Any]:
        """The settings whose keys start with the prefix, keyed by the rest of the key."""
        query = select(SettingRow).where(col(SettingRow.key).startswith(prefix, autoescape=True))
        with self._database.reading() as session:
            rows = session.exec(query)
            return {row.key.removeprefix(prefix): json.loads(row.value) for row in rows}

    def set(self, key: str, value: Any) -> None:
        """Store a setting, or delete it if the value is None."""
        with self._database.writing() as session:
            write_setting(session, key, value)


def read_setting(session: Session, key: str, default: Any = None) -> Any:
    row = session.get(SettingRow, key)
    return json.loads(row.value) if row else default


def write_setting(session: Session, key: str, value: Any) -> None:
    if value is not None:
        session.merge(SettingRow(key=key, value=json.dumps(value)))
    elif row := session.get(SettingRow, key):
        session.delete(row)
