"""The main screens: in Japanese, which is wider, at the smallest size, and in English with room.

After a change that is meant, run `pytest tests/app/test_snapshots.py --snapshot-update`.
"""

from random import Random
from unittest.mock import AsyncMock

import pytest

from app.phones.server import TableServer
from app.shell import ZoidsheetApp
from sheets.campaign.ready import fill_with_the_ready_campaign
from sheets.wording import set_language
from tests.app.driver import LARGE, SMALL, Driver
from tests.app.scenes import (
    a_table_with_two_guests,
    a_worn_zoid,
    ten_units_in_mid_battle,
    two_troopers,
    without_a_map,
)

SCREENS = {
    "home": (None, []),
    "campaign": (fill_with_the_ready_campaign, []),
    "sheets": (None, ["2"]),
    "sheet": (a_worn_zoid, ["enter", "enter", "3", "enter", "up"]),
    "upkeep": (a_worn_zoid, ["R"]),
    "workshop": (None, ["/", *"hayate", "enter", "w", "t"]),
    "zoid_editor": (None, ["2", "e"]),
    "weapons_table": (None, ["2", "e", "pagedown", "pagedown", "enter"]),
    "pilot_editor": (None, ["/", *"rookie", "enter", "e"]),
    "encounter": (fill_with_the_ready_campaign, ["3", "down", "e"]),
    "ending": (fill_with_the_ready_campaign, ["f", "d", "9", "enter", "E"]),
    "combat": (ten_units_in_mid_battle, ["f"]),
    "infinity": (two_troopers, ["f", "enter", "enter", "enter"]),
    "rules": (None, ["5", "c"]),
    "grid": (without_a_map, ["f", "enter", "enter", "3", "enter", "4", "right"]),
    "map": (None, ["f", "down", "s"]),
    "phones": (a_table_with_two_guests, ["f", "Q"]),
}
"""What to store first, and the keys that lead there from the home screen."""


@pytest.mark.parametrize(("language", "size"), [("ja", SMALL), ("en", LARGE)], ids=["ja", "en"])
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, library, monkeypatch, screen, language, size):
    # The link is in the picture, so its port cannot be whichever is free.
    monkeypatch.setattr(TableServer, "start", AsyncMock())
    monkeypatch.setattr(TableServer, "is_listening", True)
    prepare, keys = SCREENS[screen]
    set_language(language)
    if prepare:
        prepare(library)

    async def go_there(pilot):
        await pilot.pause()
        await Driver(pilot).press(*keys)
        await Driver(pilot).wait_for_odds()
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    app = ZoidsheetApp(library, language, Random(1))
    assert snap_compare(app, terminal_size=size, run_before=go_there)
