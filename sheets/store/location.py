"""Finding the database file, without the slow imports of the rest of the store."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from sheets.files.preferences import Preferences
from sheets.problems import UserError

FIRST_FILE, LAST_CAMPAIGN = "zoidsheet.db", "campaign"


def database_path(given: Path | None = None) -> Path:
    named = given or os.environ.get("ZOIDSHEET_DB")
    if not named:
        return user_data_path("zoidsheet") / FIRST_FILE
    try:
        return Path(named).expanduser()
    except RuntimeError:
        raise UserError("no_such_home", file=named) from None


def last_opened(given: Path | None = None) -> Path:
    """The campaign that the app had open last, unless a file is named."""
    first = database_path(given)
    if given or os.environ.get("ZOIDSHEET_DB"):
        return first
    last = first.parent / Path(str(Preferences(first.parent).read().get(LAST_CAMPAIGN))).name
    return last if last.is_file() else first


def is_a_database(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(16) == b"SQLite format 3\0"
    return False
