import pytest

from tests.sheets.computers import Computer


@pytest.fixture
def gm(tmp_path, empty_database):
    computer = Computer(tmp_path / "gm.db", empty_database)
    yield computer
    computer.library.close()


@pytest.fixture
def home(tmp_path, empty_database, gm):
    """The GM has had the player's first file."""
    computer = Computer(tmp_path / "home.db", empty_database)
    computer.make_the_character()
    gm.take(computer.send())
    yield computer
    computer.library.close()
