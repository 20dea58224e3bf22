import os

import pytest
from hypothesis import HealthCheck, settings

from sheets.library import Library
from sheets.wording import set_language

# Snapshots depend on these, and Textual reads some of them as it is imported.
for name in ("NO_COLOR", "TEXTUAL_THEME", "ZOIDSHEET_LANG", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def db_path(tmp_path, monkeypatch):
    """Every test has a database and a working folder of its own, and starts in English."""
    path = tmp_path / "zoidsheet.db"
    monkeypatch.setenv("ZOIDSHEET_DB", str(path))
    monkeypatch.setenv("ZOIDSHEET_BACKUPS", "0")
    monkeypatch.chdir(tmp_path)
    set_language("en")
    return path


@pytest.fixture
def library(db_path):
    opened = Library(db_path)
    yield opened
    opened.close()
