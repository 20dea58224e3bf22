"""Seeded keys, clicks, pastes and resizes over every screen. Any error fails the test."""

import os
from contextlib import closing
from random import Random

import pytest

from app.ui.prompts.screen import PromptScreen
from app.ui.screen import BaseScreen
from app.watch import WatchApp
from sheets.battles.session import Session
from sheets.library import Library
from sheets.wording import LANGUAGES
from tests.app.driver import SMALL, Driver, running
from tests.app.scenes import ten_units_in_mid_battle, two_troopers, without_a_map
from tests.sheets.samples import sample

STEPS, SEED = map(int, os.environ.get("ZOIDSHEET_MONKEY", "24,0").split(","))
STARTS = {
    "roster": (None, []),
    "editor": (None, ["e"]),
    "tables": (None, ["e", "pagedown", "pagedown"]),
    "sheet": (None, ["enter"]),
    "trooper's sheet": (None, ["end", "enter"]),
    "workshop": (None, ["w"]),
    "maps": (None, ["M", "n"]),
    "rules": (None, ["R", "n"]),
    "set-up": (None, ["b", "n"]),
    "on a map": (None, ["f"]),
    "no map": (without_a_map, ["f", "k"]),
    "ten units": (ten_units_in_mid_battle, ["f"]),
    "infinity": (two_troopers, ["f"]),
    "watch": (ten_units_in_mid_battle, None),
}
NAMED = "up down left right tab shift+tab backspace delete pageup pagedown home end space"
NAMED += " shift+left shift+down ctrl+s ctrl+u ctrl+r ctrl+z ctrl+y f1 f2 f3 f4 escape escape"
LETTERS = "abcdefghijklmnoprstuvwxyz0123456789*!+-=<>,.#~ABCDEFHIKLMNOPRST７あ"
PASTES = ("7 9 4", "-3", "[/]", "１２", "a\nb\tc", "モルガ x3", "", "9" * 300, "\x1b[31m", "+2 x")
SIZES = (
    SMALL,
    SMALL,
    (140, 42),
    (118, 30),
    (80, 4),
    (50, 12),
    (60, 14),
    (20, 40),
    (1, 1),
    (250, 70),
)


def a_key(random, screen):
    own = [c.key for c in screen.own_commands] if isinstance(screen, BaseScreen) else []
    # Quitting ends the run, and a trial would start processes.
    barred = {"q", "s"} if type(screen).__name__ == "SetupScreen" else {"q"}
    keys = random.choice((["enter"], ["enter"], own, own, NAMED.split(), LETTERS))
    return random.choice([key for key in keys if key not in barred] or ["enter"])


async def step(user, random):
    luck, (width, height) = random.random(), user.app.size
    if luck < 0.80:
        await user.press(a_key(random, user.screen))
    elif luck < 0.94:
        spot = random.randrange(width), random.randrange(height)
        await user.pilot.click(offset=spot, button=random.choice((1, 1, 3)), times=1 + (luck > 0.9))
    elif luck < 0.97:
        await user.paste(random.choice(PASTES))
    else:
        await user.pilot.resize_terminal(*random.choice(SIZES))
    await user.pilot.pause()
    if isinstance(user.screen, PromptScreen):
        assert {line.cell_length for line in user.screen.canvas.lines} <= {user.screen.size.width}


@pytest.fixture(autouse=True)
def files_stay_in_the_tests_folder(monkeypatch, tmp_path):
    for module in ("export", "file_dialog"):
        monkeypatch.setattr(
            f"app.transfer.{module}.typed_path", lambda typed: tmp_path / typed.lstrip("/~.")[:200]
        )


@pytest.mark.sweep
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("start", STARTS)
async def test_no_key_crashes_the_app(library, start, language):
    (prepare, keys), random = STARTS[start], Random(f"{start} {language} {SEED}")
    library.sheets.save(sample("cat"))
    if prepare:
        prepare(library)
    if keys is None:
        with closing(Library(library.database.path, read_only=True)) as read_only:
            async with WatchApp(read_only, language).run_test(size=SMALL) as pilot:
                for _ in range(min(STEPS, 300)):
                    await step(Driver(pilot), random)
        return
    async with running(library, language=language) as user:
        home, strayed = None, 0
        for number in range(STEPS):
            # The other screens have runs of their own, and are slow to draw.
            if number % 200 == 0 or (strayed > 1 and issubclass(home, PromptScreen)):
                while len(user.app.screen_stack) > 2:
                    await user.app.pop_screen()
                await user.press("escape", *keys)
                home = type(user.screen)
            await step(user, random)
            strayed = 0 if isinstance(user.screen, home) else strayed + 1
        assert user.app.is_running
    for header in library.battles.headers():
        assert Session(library.battles, header.id).header == header
