"""Inline fields edit like real ones, and a slip neither acts nor changes the past."""

import pytest

from rules.notes import Note
from sheets.battles.lineup import PLAYER_SEAT
from sheets.battles.session import Session
from tests.app.battles import fighting, question, resumed, steps
from tests.rules.arena import Arena
from tests.sheets.play import TYPED, store_battle


def last_action(user):
    return user.screen.play.entries[-1].action


async def test_text_is_edited_in_the_middle_with_the_terminals_cursor_at_the_caret(library):
    async with fighting(library) as user:
        await user.burst("t", ":霧が出た", "left", "left", ":少し", "home", "delete", ":雨")
        x, y = user.app.cursor_position
        assert user.screen.canvas.lines[y].crop(x - 2, x + 2).text == "雨が"
        await user.paste("と\n雪")
        await user.press("enter")
        assert last_action(user).text == "雨と 雪が少し出た"


async def test_numbers_and_dice_can_be_pasted(library):
    async with fighting(library, cat=TYPED) as user:
        await user.press("d")
        await user.paste("two")
        assert '"two" is not' in user.text
        await user.press("ctrl+u")
        await user.paste("１２\n")
        await user.press("enter")
        await user.paste("3 4")
        await user.press("enter")
        assert (user.screen.play.half_done.amount, user.screen.play.waiting.answers[0].value) == (
            12,
            7,
        )


@pytest.mark.parametrize("keys", [["m"], ["enter", "down"]], ids=["form", "grid"])
async def test_a_first_digit_replaces_what_is_offered_and_the_next_adds(library, keys):
    async with fighting(library, Arena(cat={"speed": 8})) as user:
        await user.burst(*keys, "9", "9", "backspace", "backspace", "1", "0", "enter")
        assert last_action(user).hexes == 10


async def test_backspace_after_a_rejected_die_only_edits(library):
    async with fighting(library) as user:
        await user.burst("a", "*", "enter", "3", "enter", "0", "1", "3", "enter")
        assert question(user) == "wolf.dodge" and "cannot show" in user.text
        await user.burst(*["backspace"] * 5)
        assert question(user) == "wolf.dodge"
        await user.press("<")
        assert question(user) == "wolf.acrobatic" and "taken back" in user.text


async def test_a_run_of_rolls_is_typed_on_one_line_with_a_counter(library):
    async with fighting(library, Arena().move("cat", 2), "66 22 1 22", cat=TYPED) as user:
        await user.burst("up", "g", "r", "enter", "2", "enter", ":7 7 7")
        assert "3/4" in user.text
        await user.burst(": 7", "enter")
        assert steps(user) == ["ram"]


async def test_spirit_does_not_interrupt_but_is_one_key_away(library):
    async with fighting(library, cat=PLAYER_SEAT) as user:
        await user.burst("a", "enter", ":10", "enter")
        assert question(user) is None and "Cat: S reroll attack" in user.text
        await user.press("S")
        assert (question(user), user.battle.units["cat"].spirit) == ("cat.attack", 7)


async def test_the_override_is_offered_only_where_it_works(library):
    async with fighting(library, Arena().then("remove", "wolf")) as user:
        await user.press("a")
        assert "It needs a target" in user.text and "! override" not in user.text
        await user.press("escape", "g", "e")
        assert "! override" in user.text


async def test_a_typed_note_survives_a_conflict_and_a_quit(library):
    battle_id = store_battle(library)
    async with resumed(library, battle_id) as user:
        await user.burst("t", ":the bridge")
        Session(library.battles, battle_id).start(Note(text="theirs"))
        await user.press("enter")
        assert "Another window" in user.text and "[the bridge" in user.text
    async with resumed(library, battle_id) as user:
        await user.burst(": falls", "enter")
        assert last_action(user).text == "the bridge falls"
    async with resumed(library, battle_id) as user:
        assert user.screen.prompt is None
