import pytest

from app.phones import guard
from tests.app.conftest import quick_screens  # noqa: F401
from tests.web.handset import browser, pick_up  # noqa: F401


@pytest.fixture(autouse=True)
def fingers_as_quick_as_a_program(monkeypatch):
    monkeypatch.setattr(guard, "BURST", 100_000)
