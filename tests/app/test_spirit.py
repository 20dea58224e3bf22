"""Spirit, radar and declared attacks, from the pane."""

from tests.app.battles import fighting, fill, select, steps
from tests.rules.arena import Arena
from tests.sheets.play import part

BITE = "23 66 34 11 1"
"""The wolf's bite hits the cat's body for 11."""


async def bitten(user):
    await select(user, "wolf")
    await user.press("a", "enter")


async def test_a_hit_is_hardened_and_shrugged_off_with_one_key(library):
    async with fighting(library, faces=BITE) as user:
        await bitten(user)
        assert "U armor +2" in user.text and part(user.battle, "cat", "Body") == (0, 15)
        await user.press("U", "U")
        assert (part(user.battle, "cat", "Body"), user.battle.units["cat"].spirit) == ((1, 18), 6)
        await user.press("X")
        assert (part(user.battle, "cat", "Body"), user.battle.units["cat"].spirit) == ((8, 18), 5)
        assert steps(user) == ["melee"] and "shrug off" not in user.text


async def test_the_gm_says_which_of_two_allies_covers(library):
    async with fighting(library, Arena("kit", "bird"), BITE) as user:
        await bitten(user)
        await user.press("V", "1")
        assert [part(user.battle, unit, "Body")[0] for unit in ("cat", "kit")] == [8, 0]


async def test_the_initiative_is_seized_after_it_is_rolled(library):
    async with fighting(library, faces="66 11") as user:
        await user.press("i", "enter")
        assert user.battle.order == ("cat", "wolf")
        await user.press("Z")
        assert (user.battle.order, user.battle.units["cat"].spirit) == (("wolf", "cat"), 6)


async def test_a_boost_is_a_field_of_the_attack(library):
    async with fighting(library, faces="66") as user:
        await user.press("a")
        await fill(user, boost=2)
        await user.press("enter")
        assert user.battle.units["cat"].spirit == 6


async def test_encouraging_radar_and_fleeing_are_in_the_menu(library):
    async with fighting(library, Arena("kit").then("set", "kit", spirit_left=1)) as user:
        await user.press("space", "E", "enter", "space", "0")
        assert (user.battle.units["kit"].spirit, "passive radar" in user.text) == (2, True)
        await user.press("space", "F")
        assert user.battle.units["cat"].status == "withdrawn"


async def test_enter_leads_through_the_declarations(library):
    arena = Arena(rules={"declare_attacks": True}).then("phase", phase="attack")
    async with fighting(library, arena) as user:
        await user.press(*["enter"] * 6)
        assert steps(user) == ["declare-attacks", "declare-attacks", "melee"]
