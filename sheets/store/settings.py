"""The app's own memory: its language and theme, and editors' unfinished drafts."""

import json
from typing import Any

from sheets.store.database import Database
from sheets.store.tables import SettingRow


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        with self._database.reading() as session:
            row = session.get(SettingRow, key)
            return json.loads(row.value) if row else default

    def set(self, key: str, value: Any) -> None:
        """None forgets the setting."""
        with self._database.writing() as session:
            if value is not None:
                session.merge(SettingRow(key=key, value=json.dumps(value)))
            elif row := session.get(SettingRow, key):
                session.delete(row)
