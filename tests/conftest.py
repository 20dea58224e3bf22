import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from sheets.library import Library
from sheets.store import database
from sheets.wording import set_language

# Snapshots depend on these, and Textual reads some of them as it is imported.
for name in ("NO_COLOR", "TEXTUAL_THEME", "ZOIDSHEET_LANG", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"
os.environ["ZOIDSHEET_HOST"] = "127.0.0.1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """At the usual settings, a fifth of a screen test's time goes on collecting garbage."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True, scope="session")
def statements_compiled_once():
    """SQLAlchemy keeps compiled SQL for each engine and dialect, and each test has new ones."""
    create_engine, compiled = database.create_engine, {}
    with create_engine("sqlite://").connect() as connection:
        dialect = connection.dialect

    def create_sharing_engine(*arguments, **options):
        engine = create_engine(*arguments, **options)
        engine.dialect = dialect
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "create_engine", create_sharing_engine)
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Made by the real migrations, once."""
    path = tmp_path_factory.mktemp("empty") / "zoidsheet.db"
    Library(path).close()
    return path


@pytest.fixture(autouse=True)
def db_path(tmp_path, monkeypatch):
    """Every test has a database and a working folder of its own, and starts in English."""
    path = tmp_path / "zoidsheet.db"
    monkeypatch.setenv("ZOIDSHEET_DB", str(path))
    monkeypatch.setenv("ZOIDSHEET_BACKUPS", "0")
    monkeypatch.setattr("app.phones.link.USUAL_PORT", 0)  # Tests run side by side.
    monkeypatch.chdir(tmp_path)
    set_language("en")
    return path


@pytest.fixture
def library(db_path, empty_database):
    if not db_path.exists():
        shutil.copyfile(empty_database, db_path)
    opened = Library(db_path)
    yield opened
    opened.close()
