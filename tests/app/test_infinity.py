"""Infinity N3 through the real screens."""

import tomllib
from pathlib import Path

from sheets.exports.battle import battle_script
from sheets.scripts.player import play
from sheets.scripts.reader import read_script
from tests.app.battles import fighting, fill, question, roll, steps, watching
from tests.app.driver import running
from tests.rules.infinity.skirmish import Skirmish
from tests.sheets.play import TYPED, Loaded


async def test_two_against_one(library):
    async with running(library, random=Loaded(20, 9, 12)) as user:
        await user.burst("3", "N", ":line x2", "tab", "1", "enter", ":heavy")
        await fill(user, team="Red", dice=True)
        await user.burst("enter", "ctrl+f")
        assert "Active: Blue" in user.text

        # The first moves in, and both miss. The second has its ally's +1 Burst.
        await user.press("enter", "enter", "enter", "enter")
        await roll(user, 20)
        await user.press("down", "enter", "enter")
        await fill(user, skill="dodge")
        await user.press("enter")
        assert "B: 1 Knife +1 allies = 2" in user.text
        assert "Face to Face 14 PH = 14" in user.text and "wins" in user.text
        await user.press("enter")
        assert question(user) == "heavy-guard.skill"
        await roll(user, 10)
        assert "9 cancelled by 10" in user.text and "12 HIT" in user.text

        # The knife's Damage 9 against ARM 4 wounds on 5 or less.
        assert question(user) == "heavy-guard.save"
        await roll(user, 5)
        assert user.battle.units["heavy-guard"].wounds == 1
        assert user.screen.view.unit("heavy-guard").states == (
            "touching Line Trooper 1, Line Trooper 2",
        )
        await user.press("u")
        assert user.battle.units["heavy-guard"].wounds == 2
        await user.press("r", "e")
        assert (user.battle.active_team, user.screen.selected) == ("Red", "heavy-guard")
        ended = user.battle

    script = battle_script(library.battles, library.find_battle(None))
    *_, last = play(read_script(tomllib.loads(script), Path("fight.toml"), None))
    assert last.done.state == ended


def offered(user):
    return [item.value for item in user.screen.prompt.field.items]


async def test_only_legal_choices_are_offered_until_the_gm_overrides(library):
    async with fighting(library, Skirmish(), a=TYPED) as user:
        await user.press("enter")
        assert offered(user) == ["cc-attack", "dodge", "reset", "idle"]
        await user.press("4", "enter")
        await fill(user, any_choice=True, skill="bs-attack")
        await user.press("enter")
        assert question(user) is None and "is engaged" in user.text
        await user.press("!")
        assert question(user) == "a.skill"


async def test_the_burst_is_split_and_esc_goes_back_a_step(library):
    async with fighting(library, Skirmish("ab ae cb"), a=TYPED) as user:
        await user.press("enter", "enter", "escape")
        assert "AROs" in user.text
        await user.press("enter")
        await fill(user, share=1)
        await user.press("enter")
        assert user.screen.play.half_done.targets == {"b": 1, "e": 1}


async def test_an_order_is_amended_and_watched(library):
    async with fighting(library, Skirmish(), a=TYPED, b=TYPED) as user:
        await user.press("enter", "enter", "enter")
        await roll(user, 14, 20)
        await user.burst("l", "e", ":+1", "enter", "enter")
        assert (steps(user), user.battle.units["b"].health) == (["order", "amended"], "unconscious")
    async with watching(library) as look:
        assert "Out of play (Tab): R1 B" in await look()


async def test_a_trooper_is_made_in_its_editor(library):
    async with running(library) as user:
        await user.burst("n", ":duelist", "enter", ":Musashi", "ctrl+s")
    trooper = library.find("Musashi")
    assert (trooper.cc, trooper.skills) == (23, {"martial-arts": 3})
    assert trooper.weapons[0].ammo == ("DA", "AP")
