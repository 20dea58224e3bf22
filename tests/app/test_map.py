"""The map, by keys and by mouse."""

import tomllib

from rich.cells import cell_len

from rules.zoids.gm.corrections import SetUnit
from sheets.battles.session import Seat, Session
from sheets.files.maps import board_from
from tests.app.battles import fighting, fill, question, roll, steps, targets, watching
from tests.app.driver import LARGE, running
from tests.rules.arena import mapped
from tests.sheets.play import asked, store_battle


async def click_hex(user, place, button=1):
    canvas = user.screen.viewport
    x, y = canvas.view.corner(place)
    await user.pilot.click(offset=(canvas.region.x + x + 1, canvas.region.y + y), button=button)
    await user.pilot.pause()


def cat(user):
    return user.battle.units["cat"].at, user.battle.units["cat"].facing


async def test_a_move_by_keys_shows_its_cost_and_warns_of_g_force(library):
    async with fighting(library, mapped(terrain={(5, 8): "1"}), "22") as user:
        await user.press("m", "up")
        assert "1 hex, using 2 of 7 movement, facing north" in user.text
        await user.burst(*["up"] * 5)
        assert "G-force check: from 0 hexes to" in user.text
        await user.burst("down", "down", "down", ".", "tab", "enter")
        assert (cat(user), steps(user)) == (((5, 6), 2), ["move", "option"])
        await user.press("u")
        assert cat(user) == ((5, 9), 1)


async def test_a_waypoint_a_jump_and_backing_up(library):
    async with fighting(library, mapped(terrain={(5, 8): "~"})) as user:
        await user.burst("m", "j", "up", "up", "up", "enter")
        assert (cat(user)[0], user.battle.units["cat"].turn.jumped) == ((5, 6), 3)
        await user.burst("u", "m", "b", "down", "enter")
        assert cat(user) == ((5, 10), 1)
        await user.burst("u", "m", "left", "up", "space", "up", "right", "enter")
        assert user.screen.play.entries[-1].action.path == ((4, 8), (4, 7), (5, 7))


async def test_moving_and_attacking_by_mouse(library):
    async with fighting(
        library, mapped("pup", wolf=(5, 6, 4), pup=(6, 6, 1)), "66", size=LARGE
    ) as user:
        assert "Left foreleg" in user.text and "B1" in user.text
        await click_hex(user, (5, 7))
        await click_hex(user, (6, 6), button=3)
        await click_hex(user, (5, 7))
        assert cat(user) == ((5, 7), 2)
        await click_hex(user, (5, 7))
        await user.press("a")
        assert "distance" not in [field.key[:8] for field in user.screen.prompt.asker.fields]
        await click_hex(user, (6, 6))
        await user.press("enter")
        assert user.screen.play.entries[-1].action.target == "pup"


async def test_a_gun_shows_its_range_bands_and_takes_its_range_from_the_map(library):
    async with fighting(library, mapped(), "66", size=LARGE) as user:
        await user.press("s")
        assert "_+1_" in user.text and "Wolf: 7 hexes, ahead" in user.text
        await user.press("enter")
        assert targets(user) == {"cat.attack": 8 + 1}


async def test_a_block_and_harassing_fire_are_asked_where_they_happen(library):
    seats = {"wolf": asked("block"), "pup": asked("harass"), "cat": Seat(typed=True)}
    arena = mapped("pup", wolf=(6, 6, 4), pup=(5, 2, 4))
    async with fighting(library, arena, "66 22", **seats) as user:
        await user.burst("m", "up", "up", "up", "space", "up", "enter")
        assert (question(user), cat(user)[0]) == ("cat.harasser", (5, 9))
        await user.press("1")
        assert (question(user), cat(user)[0]) == ("cat.blocker", (5, 7))
        await user.press("1")
        await roll(user, 12)
        assert (question(user), cat(user)[0]) == (None, (5, 7))


async def test_a_large_map_scrolls_zooms_out_and_finds_the_unit_in_ascii(library):
    async with fighting(library, language="ja") as user:
        await user.press("h", "m")
        await fill(user, map="白紙のマップを作る", width=100, height=100)
        await user.burst("enter", "P", *["shift+right"] * 12, "enter")
        assert cat(user)[0] == (100, 50)

        def drawn():
            left, top, right, bottom = user.screen.viewport.region.corners
            lines = user.screen.canvas.lines[top:bottom]
            return "".join(line.crop(left, right).text for line in lines)

        assert "B1" in drawn() and "R1" not in drawn() and drawn().isascii()
        await user.press("shift+up", "shift+up")
        assert "B1" not in drawn()
        await user.press("F", "z")
        assert "B1" in drawn() and "R1" in drawn()
        await user.press("f")
        assert "B1" in drawn() and {cell_len(line) for line in user.lines} == {80}


async def test_several_in_a_hex_show_with_altitude_and_state(library):
    arena = (
        mapped("bird", bird=(5, 9, 3)).then("set", "bird", altitude=2).then("set", "cat", down=True)
    )
    async with fighting(library, arena) as user:
        assert "^B1^" in user.text and "_D+_" in user.text
        await user.press("down")
        assert "_2+>" in user.text


async def test_a_map_is_painted_saved_exported_and_fought_on(library, tmp_path):
    async with running(library) as user:
        await user.burst("5", "n", "right", "#", "down", "3", "p", "down", "p", "right", "s")
        await user.burst("w", "u", "n", ":Pass", "enter", "escape", "x", "enter")
        await user.burst("3", "n", "tab", "1", "enter", "enter", "escape", "m", "enter", "f")
        board = user.battle.board
        assert [row[:3] for row in board.rows[:3]] == [".#.", ".3.", ".3."]
        assert (board.name, user.battle.present[0].at) == ("Pass", (3, 3))
        await user.press("T", "~", "enter")
        assert user.battle.board[3, 3].impassable
    assert board_from(tomllib.loads((tmp_path / "pass.toml").read_text())) == board


async def test_an_earlier_place_is_amended_and_a_later_attack_follows(library):
    async with fighting(library, mapped(wolf=(5, 8, 4)), "66") as user:
        await user.burst("a", "enter", "l", "i", "P", "down", "enter")
        assert "Line 1 is now illegal" in user.text


async def test_the_players_map_has_no_hidden_unit(library):
    session = Session(library.battles, store_battle(library, mapped("pup", pup=(5, 7, 1))))
    async with watching(library) as look:
        assert (await look()).count("R2") == 2
        session.start(SetUnit(unit="wolf", hidden=True))
        shown = await look()
        assert "^R1^" in shown and "R2" not in shown and "v" * 2 not in shown
