"""The movement grid."""

from rules.zoids.state import Option
from tests.app.battles import fighting, question, roll, steps
from tests.rules.arena import Arena
from tests.sheets.play import TYPED


def second_turn():
    arena = Arena().move("cat", 3).declare("cat", "all-out-attack", choice="extra")
    return arena.move("wolf", 2).next_turn()


async def test_enter_means_as_last_turn(library):
    async with fighting(library, second_turn(), "11 66") as user:
        await user.press("enter", "enter", "enter", "enter")
        cat, wolf = user.battle.units.values()
        assert (cat.turn.hexes, cat.turn.all_out, wolf.turn.hexes) == (3, "extra", 2)
        assert user.screen.prompt is None


async def test_one_key_takes_every_row_up_to_a_check(library):
    # A wolf that goes from 2 hexes to 7 is past the 7 / 2 + 1 that its pilot bears.
    async with fighting(library, second_turn(), "11", wolf=TYPED) as user:
        await user.press("enter", "enter")
        await roll(user, 12)
        await user.press("7", "=")
        assert question(user) == "wolf.g_force"
        await roll(user, 4)
        assert "Movement grid" in user.text
        await user.press("=")
        assert steps(user) == ["initiative", "move", "move", "option"]


async def test_an_option_and_an_altitude_are_picked_in_the_row(library):
    async with fighting(library, Arena("bird")) as user:
        await user.press("enter", "down", "right", "enter")
        await user.press("down", "4", "plus", "plus", "enter")
        cat, _, bird = user.battle.units.values()
        assert (cat.turn.options, bird.turn.hexes, bird.altitude) == ((Option.PRONE,), 4, 2)


async def test_a_move_beyond_reach_says_so_and_is_not_made(library):
    async with fighting(library) as user:
        await user.press("enter", "down", "4", "0")
        assert "That costs 40 movement points" in user.text
        await user.press("enter", "enter")
        assert steps(user) == []


async def test_a_fallen_unit_stands_up_first(library):
    async with fighting(library, Arena().then("set", "cat", down=True), "22") as user:
        await user.press("enter", "down", "enter")
        assert (steps(user), user.battle.units["cat"].down) == (["stand"], False)


async def test_one_undo_takes_back_a_whole_row(library):
    async with fighting(library) as user:
        await user.press("enter", "down", "3", "right", "enter", "u")
        assert steps(user) == []
        await user.press("escape", "r")
        assert steps(user) == ["move", "option"]
