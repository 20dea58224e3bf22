"""What a GM with a small terminal and a mouse needs of the map."""

from contextlib import closing

from textual.geometry import Offset
from textual.strip import Strip

from app.hexmap.drawing import Counter, Picture, View
from app.ui.theme import DARK, palette_of
from app.watch import WatchApp
from sheets.files.maps import blank_board
from sheets.library import Library
from tests.app.battles import fighting
from tests.app.driver import SMALL, Driver, running
from tests.rules.arena import mapped
from tests.sheets.play import store_battle

PALETTE = palette_of(DARK)


def drawn(view, picture, width=40, height=12):
    return [Strip(line).text for line in view.draw(picture, width, height, PALETTE)]


def test_units_out_of_view_are_named_on_the_edge_that_they_lie_beyond():
    places = {"R1": (30, 12), "R2": (12, 30), "R3": (12, 31), "B1": (12, 12), "B2": (1, 12)}
    picture = Picture(blank_board(40, 40), {at: [Counter(n, 1, "")] for n, at in places.items()})
    lines = drawn(View(10, 10), picture)
    assert any(line.endswith("(r1)") for line in lines)
    assert any(line.startswith("(b2)") for line in lines)
    assert "(r2)" in lines[-1] and "(r3)" in lines[-1]
    assert "^B1^" in "".join(lines) and "(b1)" not in "".join(lines)


def test_the_whole_map_shows_a_path_and_a_woods_cost_without_colour():
    board = blank_board(3, 1).painted((3, 1), "B")
    picture = Picture(board, tint={(1, 1): ("1", PALETTE.path)}.get)
    assert drawn(View(1, 1, 1), picture, 6, 1) == ["1 . *2"]


def test_a_single_wall_shows_on_the_whole_of_a_large_map():
    board = blank_board(6, 3).painted((5, 2), "#")
    assert drawn(View(1, 1, 3), Picture(board), 4, 1) == [". ##"]


async def test_two_clicks_on_one_spot_move_there_though_the_map_grows(library):
    async with fighting(library, mapped(terrain={(5, 8): "~"})) as user:
        await user.burst("m", "up", "enter")
        assert (
            "Out of reach: 5,8 (water: impassable)." in user.text and "a marked hex." in user.text
        )
        await user.press("escape")
        canvas = user.screen.viewport
        x, y = canvas.view.corner((6, 7))
        spot = canvas.region.x + x + 1, canvas.region.y + y
        for _ in range(2):
            await user.pilot.click(offset=spot)
            await user.pilot.pause()
        assert user.battle.units["cat"].at == (6, 7)


async def test_a_shot_brings_its_target_into_view_with_the_shooter(library):
    async with fighting(library, mapped("pup", pup=(5, 12, 1), wolf=(5, 4, 4))) as user:
        assert "vR1" not in user.text and "(r1)" in user.text
        await user.burst("s", "1")
        assert "Wolf: 5 hexes" in user.text and user.screen.viewport.view.block == 1
        assert [sum(label in line[46:] for line in user.lines[2:14]) for label in ("B1", "R1")] == [
            1,
            1,
        ]


async def test_a_small_players_screen_scrolls_and_swaps_to_the_diagram(library):
    store_battle(library, mapped().then("set", "wolf", down=True))
    with closing(Library(library.database.path, read_only=True)) as read_only:
        async with WatchApp(read_only, "en").run_test(size=SMALL) as pilot:
            user = Driver(pilot)
            await pilot.pause()
            await user.burst(*["shift+up"] * 3)
            assert "(b1)" in user.text and "Armor" not in user.text
            await user.press("w")
            assert "Armor" in user.text


async def test_new_maps_are_named_apart_and_a_click_on_a_whole_one_zooms_in(library):
    async with running(library) as user:
        await user.burst("5", "down", "X")
        assert "A starter map cannot be deleted." in user.text
        await user.burst("n", "enter", "n", "n", "tab", "tab", ":100", "enter", "z")
        await user.pilot.click(offset=user.screen.viewport.region.offset + Offset(2, 10))
        await user.pilot.pause()
        assert user.screen.viewport.view.top > 40
    assert not any("#" in "".join(board.rows) for board in library.maps() if "Blank" in board.name)
    assert {"Blank map", "Blank map 2"} < {board.name for board in library.maps()}
