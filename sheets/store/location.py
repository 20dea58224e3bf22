"""Finding the database file, without the slow imports of the rest of the store."""

import os
from pathlib import Path

from platformdirs import user_data_path

from sheets.problems import UserError


def database_path(given: Path | None = None) -> Path:
    named = given or os.environ.get("ZOIDSHEET_DB")
    if not named:
        return user_data_path("zoidsheet") / "zoidsheet.db"
    try:
        return Path(named).expanduser()
    except RuntimeError:
        raise UserError("no_such_home", file=named) from None
