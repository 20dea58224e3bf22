"""Amending the past. The cat's fang needs 9 and has power 9; the wolf dodges on 7."""

from tests.app.battles import fighting, fill, steps
from tests.rules.arena import Arena
from tests.sheets.play import part

HIT_ON_THE_BODY = "45 56 34 22 1"


async def test_an_edited_die_shows_the_difference_and_is_one_undo(library):
    async with fighting(library, faces=HIT_ON_THE_BODY) as user:
        await user.press("a", "enter", "e", "enter")
        before = user.battle
        await user.press("l", "up", "e")
        await fill(user, answer=7)
        await user.press("enter")
        assert "Wolf / Body / Core: 11 -> 9" in user.text
        await user.press("enter")
        assert (part(user.battle, "wolf", "Body"), user.battle.turn) == ((0, 9), 2)
        amended = user.battle
        await user.press("u")
        assert user.battle == before
        await user.press("r")
        assert user.battle == amended


async def test_an_action_that_became_illegal_is_named(library):
    async with fighting(library, faces="66") as user:
        await user.press("a", "enter", "l", "i", "o", "2")
        assert "Line 1 is now illegal" in user.text and "full evasion" in user.text
        await user.press("enter", "enter")
        assert steps(user) == ["move", "option", "amended"]


async def test_deleting_the_only_action_and_giving_up(library):
    async with fighting(library, faces=HIT_ON_THE_BODY) as user:
        await user.press("a", "enter", "l", "d", "escape")
        assert part(user.battle, "wolf", "Body") == (0, 11)
        await user.press("l", "i", "escape", "l", "e", "escape")
        assert (user.screen.play.amendment, steps(user)) == (None, ["melee"])
        await user.press("l", "d", "enter")
        assert part(user.battle, "wolf", "Body") == (6, 14)


async def test_the_target_of_an_attack_can_be_changed(library):
    async with fighting(library, Arena("pup"), HIT_ON_THE_BODY + "56 34 22 1") as user:
        await user.press("a", "enter", "l", "e")
        await fill(user, target="pup")
        await user.press("enter", "enter")
        assert [part(user.battle, unit, "Body") for unit in ("wolf", "pup")] == [(6, 14), (0, 11)]


async def test_it_opens_on_the_few_fields_that_people_change(library):
    async with fighting(library, faces=HIT_ON_THE_BODY) as user:
        await user.press("a", "enter", "l", "e")

        assert "Weapon" in user.text and "Aim" not in user.text
        await user.press("shift+tab", "shift+tab")
        assert "Aim" in user.text
