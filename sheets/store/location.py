"""Where the database is. Importing this costs nothing, unlike the store itself."""

import os
from pathlib import Path

from platformdirs import user_data_path


def database_path(given: Path | None = None) -> Path:
    named = given or os.environ.get("ZOIDSHEET_DB")
    return Path(named).expanduser() if named else user_data_path("zoidsheet") / "zoidsheet.db"
