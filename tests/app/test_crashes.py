"""The crashes that were once found, and outliving one that nothing foresaw."""

import pytest

from app.combat.board import StatusBoard
from app.combat.pane import Pane
from app.home.screen import HomeScreen
from sheets.play.controller import Controller
from tests.app.battles import fighting, question, steps
from tests.app.driver import running
from tests.sheets.play import TYPED


def fail(*arguments, **options):
    raise ZeroDivisionError("unforeseen")


async def test_a_battle_with_a_hold_can_be_ended(library):
    async with running(library) as user:
        await user.press("f", "h", "h", "2", "enter", "E", "enter")
        assert user.battle.ended and user.battle.present[0].hold
        await user.press("escape", "4")
        assert "Ambush at the ford" in user.text and "Under way" not in user.text


async def test_an_infinity_battle_can_be_ended(library):
    async with running(library) as user:
        await user.press("3", "N", "enter", "tab", "1", "enter", "ctrl+f", "E", "enter")
        assert user.battle.ended


@pytest.mark.parametrize("keys", [[], ["b"], ["n"], ["5"], ["i"]])
async def test_a_squeezed_list_can_be_paged(library, keys):
    async with running(library) as user:
        await user.press(*keys)
        await user.pilot.resize_terminal(80, 4)
        await user.press("down", "pageup", "pagedown", "pageup")
        assert user.app.is_running


async def test_scrolling_text_comes_to_rest_in_a_terminal_of_one_cell(library):
    async with running(library) as user:
        await user.pilot.resize_terminal(1, 1)
        await user.press("f", "v", "down")
        assert user.app.is_running and not isinstance(user.screen, Pane)


async def test_under_test_an_error_fails_loudly(library, monkeypatch):
    with pytest.raises(ZeroDivisionError):
        async with fighting(library) as user:
            monkeypatch.setattr(Controller, "undo", fail)
            await user.press("u")
    assert not library.database.path.with_name("crash.log").exists()


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_an_error_is_logged_and_the_stored_battle_goes_on(library, monkeypatch, by_mouse):
    async with fighting(library, cat=TYPED) as user:
        user.app.outlives_errors = True
        monkeypatch.setattr(Controller, "cancel", fail)
        await user.press("a", "enter")
        await (user.click("Esc cancel") if by_mouse else user.press("escape"))
        await user.pilot.pause()
        assert "Something went wrong (ZeroDivisionError)" in user.text
        assert question(user) == "cat.attack"
        await user.burst(":11", "enter")
        assert steps(user) == ["melee"]
    assert "unforeseen" in library.database.path.with_name("crash.log").read_text()


async def test_a_battle_that_cannot_be_drawn_leaves_the_roster_working(library, monkeypatch):
    async with fighting(library) as user:
        user.app.outlives_errors = True
        with monkeypatch.context() as patch:
            patch.setattr(StatusBoard, "paint", fail)
            await user.press("down")
            for _ in range(5):
                await user.pilot.pause(0.02)
        assert isinstance(user.screen, HomeScreen) and "went wrong" in user.text
        await user.press("f")
        assert isinstance(user.screen, Pane)
