"""Stored settings: the language, the theme, editors' drafts, and notes made on sheets in play."""

import json
from typing import Any

from sheets.store.database import Database, Transaction, link_of

PHONE_SEATS = "phones:"
"""With a battle's id after it, the key of who plays that battle from a phone."""


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, default: Any = None) -> Any:
        with self._database.link() as link:
            return read_setting(link, key, default)

    def starting_with(self, prefix: str) -> dict[str, Any]:
        """The settings whose keys start with the prefix, keyed by the rest of the key."""
        query = "SELECT key, value FROM setting WHERE instr(key, ?) = 1"
        with self._database.link() as link:
            rows = link.execute(query, (prefix,))
            return {key.removeprefix(prefix): json.loads(value) for key, value in rows}

    def set(self, key: str, value: Any) -> None:
        """Store a setting, or delete it if the value is None."""
        with self._database.link(writing=True) as link:
            write_setting(link, key, value)


def read_setting(session: Transaction, key: str, default: Any = None) -> Any:
    row = link_of(session).execute("SELECT value FROM setting WHERE key = ?", (key,)).fetchone()
    return json.loads(row[0]) if row else default


def write_setting(session: Transaction, key: str, value: Any) -> None:
    if value is None:
        link_of(session).execute("DELETE FROM setting WHERE key = ?", (key,))
    else:
        put = (
            "INSERT INTO setting (key, value) VALUES (?, ?) "
            "ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        )
        link_of(session).execute(put, (key, json.dumps(value)))
