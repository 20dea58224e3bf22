"""Amending the past. The cat's fang needs 9 and has power 9; the wolf dodges on 7."""

from tests.app.battles import TYPED, fighting, fill, part, question, roll, select, steps
from tests.rules.arena import Arena

HIT_ON_THE_BODY = "45 56 34 22 1"


async def test_an_edited_die_shows_the_difference_and_is_one_undo(library):
    async with fighting(library, faces=HIT_ON_THE_BODY) as user:
        await user.press("a", "enter", "e")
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


async def test_only_the_rolls_now_missing_are_asked_for(library):
    async with fighting(library, cat=TYPED, wolf=TYPED) as user:
        await user.press("a", "enter")
        await roll(user, 10)
        await user.burst("l", "e", ":+1", "enter")
        assert question(user) == "wolf.dodge"
        await roll(user, 4)
        await user.press("enter")
        assert steps(user) == ["melee", "amended"]
        assert [a.value for a in user.screen.session.entries[0].answers if a.is_roll] == [10, 4]


async def test_a_later_action_keeps_its_dice_around_a_missing_roll(library):
    async with fighting(library, wolf=TYPED) as user:
        await select(user, "wolf")
        await user.press("d", "5")
        await fill(user, part="Left foreleg")
        await user.press("enter")
        await roll(user, 3)
        await user.press("l", "i", "h", "p")
        await fill(user, part="Left foreleg", armor=0)
        await user.press("enter")
        assert question(user) == "wolf.core"
        await roll(user, 4, 1)
        await user.press("enter")
        rolls = [(a.name, a.value) for a in user.screen.session.entries[1].answers if a.is_roll]
        assert rolls == [("core", 4), ("core_damage", 1), ("knockdown", 3)]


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
        assert (user.screen.amending, steps(user)) == (None, ["melee"])
        await user.press("l", "d", "enter")
        assert part(user.battle, "wolf", "Body") == (6, 14)


async def test_the_target_of_an_attack_can_be_changed(library):
    async with fighting(library, Arena("pup"), HIT_ON_THE_BODY + "56 34 22 1") as user:
        await user.press("a", "enter", "l", "e")
        await fill(user, target="pup")
        await user.press("enter", "enter")
        assert [part(user.battle, unit, "Body") for unit in ("wolf", "pup")] == [(6, 14), (0, 11)]


async def test_a_join_can_be_inserted_before_a_later_join_of_the_same_zoid(library):
    async with fighting(library) as user:
        await user.burst("j", ":godos", "enter", "l", "i", "j", ":godos", "enter", "enter")
        assert list(user.battle.units) == ["cat", "wolf", "godos-2", "godos"]


async def test_a_renamed_unit_makes_no_false_difference(library):
    async with fighting(library, faces="66") as user:
        await user.burst("a", "enter", "h", "n", ":Tom", "enter", "l", "up", "e", "enter")
        assert "end up as they are" in user.text and "Was:" not in user.text
