"""The user's preferences, such as the language. They are needed before any database opens."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from sheets.files.saving import save_file

APPEARANCE = ("language", "theme", "ascii")


class Preferences:
    """A small file that the databases of one folder share."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "zoidsheet-preferences.json"

    def read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            if isinstance(found := json.loads(self._path.read_bytes()), dict):
                return found
        return {}

    def set(self, key: str, value: object) -> None:
        save_file(self._path, json.dumps({**self.read(), key: value}).encode(), overwrite=True)
