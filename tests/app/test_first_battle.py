"""What someone meets who has read no docs."""

import pytest

from sheets.wording import say
from tests.app.battles import fighting, select, steps
from tests.app.driver import running
from tests.rules.arena import Arena


def teams(user):
    return [pick.team for pick in user.screen.encounter.picks]


@pytest.mark.parametrize(("language", "tip"), [("en", "a attacks at once"), ("ja", "すぐ格闘攻撃")])
async def test_the_ready_battle_names_the_way_to_a_first_attack(library, language, tip):
    async with running(library, language=language) as user:
        await user.press("f")
        assert tip in user.text
        await user.press("a", "enter")
        assert steps(user) == ["melee"] and tip not in user.text


async def test_a_team_is_typed_by_name_and_a_known_one_is_not_doubled(library):
    async with running(library) as user:
        await user.press("3", "n")
        await user.burst("tab", ":Iron 2", "enter", "enter", "tab", ":iron 2", "enter")
        await user.burst("tab", ":red", "enter")
        assert teams(user) == ["Iron 2", "Red", "Iron 2", "Red"]


async def test_a_key_that_a_field_cannot_take_is_answered(library):
    async with fighting(library) as user:
        await user.press("a", "z")
        assert say("misplaced.unit", field="Target") in user.text
        await user.press("tab")
        assert say("misplaced.unit", field="Target") not in user.text
        await user.press("z")
        assert "Weapon: choose with Left and Right" in user.text
        await user.press("escape", "s", "z")
        assert "Distance: type a number" in user.text


async def test_starting_takes_in_the_unit_that_is_filled_in_but_not_a_wrong_one(library):
    async with running(library) as user:
        await user.press("3", "n")
        await user.burst("enter", ":molgax", "ctrl+f")
        assert teams(user) == ["Red"] and "[molgax ]" in user.text
        await user.burst("backspace", "tab", "1", "ctrl+f")
        assert [unit.name for unit in user.battle.present] == ["Shield Liger", "Molga"]


async def test_four_legs_are_one_aim_that_begins_with_the_weakest(library):
    arena = Arena().then("set-part", "wolf", part="Left hindleg", armor=0)
    async with fighting(library, arena) as user:
        await user.press("a", "shift+tab", "shift+tab")
        aims = [item.label for item in user.screen.prompt.field.items]
        assert [aim for aim in aims if "leg" in aim] == ["A leg"]
        await user.press(str(aims.index("A leg") + 1))
        assert user.screen.prompt.action.aim == "Left hindleg"
        await user.press("2", "enter")
        assert user.screen.play.entries[0].action.aim == "Right foreleg"


async def test_a_zoid_that_is_put_out_says_why_it_still_attacks(library):
    async with fighting(library, Arena().then("phase", phase="attack"), "11" * 9) as user:
        await user.burst("down", "d", ":99", "tab", "3", "enter", "up", "n")
        assert "Wolf is out, but still strikes" in user.text


async def test_a_fallen_trooper_is_not_offered_an_order(library):
    async with running(library) as user:
        await user.press("3", "N")
        await user.press("tab", "1", "enter", "enter", "ctrl+f")
        assert "Order for" in user.text
        await user.press("h", "s", "0", "enter")
        await select(user, "line-trooper-1")
        await user.press("a")
        assert "Order for" not in user.text and "press e to end the turn" in user.text
