"""One command for all of a unit's attacks, or a squad's, and the keys that a turn takes."""

from dataclasses import replace
from random import Random

import pytest

from app.ui.prompts.questions import RollPrompt
from rules.zoids.allowance import attacks_left, shots_left
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.files.maps import blank_board
from sheets.files.starters import find_starter
from tests.app.battles import fighting, question, roll, select, steps
from tests.app.driver import running
from tests.rules.arena import Arena
from tests.sheets.play import TYPED, part
from tests.sheets.samples import sample

MISSES = "66 " * 9


def weapons(user):
    return [e.action.weapon for e in user.screen.play.entries]


async def test_each_attack_and_shot_is_spent_best_first_and_undone_as_one(library):
    async with fighting(library, Arena(), MISSES) as user:
        before = user.battle
        await user.press("=", "enter")
        cat = user.battle.units["cat"]
        assert (attacks_left(cat), shots_left(cat), cat.turn.done) == (0, 0, True)
        assert weapons(user) == ["Fang", "Claw", "Cannon", None]
        assert "0 of 4 attacks hit" in user.text
        await user.press("u")
        assert user.battle == before


async def test_a_squad_attacks_a_target_that_is_named_by_its_label(library):
    async with fighting(library, Arena("pup", "kit"), MISSES) as user:
        await select(user, "wolf")
        await user.burst("*", "*", "=", ":b2", "enter")
        entries = user.screen.play.entries
        assert {(e.action.unit, e.action.target) for e in entries} == {
            ("wolf", "kit"),
            ("pup", "kit"),
        }
        assert user.screen.marked == []
        await user.press("u")
        assert steps(user) == []


@pytest.mark.parametrize("typed", ["R2", "r2", "2", "pup", "PU"])
async def test_a_target_is_picked_the_same_way_in_every_form(library, typed):
    async with fighting(library, Arena("pup", "kit")) as user:
        for opening in (["a"], ["s"], ["="], ["g", "p"], ["space", "t"]):
            await user.press(*opening)
            await user.burst(*["shift+tab"] * user.screen.prompt.focus, f":{typed}")
            assert user.screen.prompt.action.target == "pup"
            await user.press("escape")


async def test_a_gun_on_a_limb_that_has_struck_is_not_promised(library):
    _, claw, *_, cannon = sample("cat").weapons
    weapons_on_one_leg = claw, replace(cannon, part=claw.part)
    async with fighting(library, Arena(cat={"weapons": weapons_on_one_leg}), MISSES) as user:
        await user.press("=")
        promised = len(user.screen.prompt.result)
        await user.press("enter")
        assert len(steps(user)) == promised and user.battle.units["cat"].turn.done


async def test_nothing_is_spent_on_a_wreck(library):
    arena = Arena("pup").then("set-part", "wolf", part="Body", armor=0, core=1)
    # A hit with no dodge, on the body, whose core check fails.
    async with fighting(library, arena, "22 66 34 66 1") as user:
        await user.press("=", "enter")
        assert part(user.battle, "wolf", "Body") == "wrecked" and len(steps(user)) == 1
        assert user.screen.selected == "cat" and not user.battle.units["cat"].turn.done


async def test_it_stops_for_a_players_dice_and_an_earlier_roll_can_still_be_rerolled(library):
    async with fighting(library, Arena(), "", cat=TYPED) as user:
        await user.press("=", "enter")
        first = user.screen.play.half_done
        await roll(user, 12)
        assert question(user) == "cat.attack" and user.screen.play.half_done != first
        assert "reroll attack (1 spirit)" in user.text
        await user.press("S")
        assert user.screen.play.half_done == first
        await roll(user, 11, 12, 12, 12)
        assert len(steps(user)) == 4 and question(user) is None
        assert user.battle.units["cat"].spirit == user.battle.units["cat"].pilot.spirit - 1
        await user.press("u")
        assert steps(user) == []


async def test_the_bot_is_given_the_marked_units_alone(library):
    start_seven(library, blank_board(12, 10))
    async with running(library) as user:
        await user.press("f")
        await select(user, "molga-2")
        await user.burst("*", "*", "B", "enter")
        assert user.screen.play.bots == ["molga-2", "molga-3"]


def start_seven(library, board=None):
    def pick(team, zoid, pilot, **keys):
        return Pick(team, find_starter(zoid), find_starter(pilot), **keys)

    blue = ("Shield Liger", "Ace"), ("Command Wolf", "Gunner"), ("Godos", "Veteran")
    picks = [pick("Blue", *crew, typed=True) for crew in blue]
    picks += [pick("Red", "Red Horn", "Veteran"), pick("Red", "Molga", "Rookie", count=3)]
    if board:
        spots = (5, 3), (5, 5), (5, 7), (6, 3), (6, 5)
        picks = [
            replace(own, at=at, facing=2 if own.typed else 5)
            for own, at in zip(picks, spots, strict=True)
        ]
    start_battle(library, Encounter("Seven", tuple(picks), board=board))


@pytest.mark.parametrize("seed", range(3))
async def test_an_ordinary_turn_of_seven_takes_at_most_30_keys_besides_the_dice(library, seed):
    start_seven(library)
    table = Random(100 + seed)
    pairs = [("shield-liger", "red-horn"), ("command-wolf", "molga-1"), ("godos", "molga-2")]
    targets = {"molga-3": ("3", "godos")}
    for label, (blue, red) in zip("123", pairs, strict=True):
        targets |= {blue: (label, red), red: (label, blue)}
    async with running(library, random=Random(seed)) as user:
        await user.press("f")
        user.keys = 0

        async def press(*keys):
            await user.press(*keys)
            while isinstance(prompt := user.screen.prompt, RollPrompt):
                await roll(
                    user, sum(table.randint(1, prompt.roll.sides) for _ in range(prompt.roll.count))
                )
                assert user.screen.prompt is not prompt

        await press("enter", "enter")
        await press("3", "enter")
        await press("2", "enter")
        await press("=")
        await press("enter")
        for _ in range(12):
            if (up := user.screen.view.standing.up_next) is None:
                break
            assert user.screen.selected == up
            await press("=")
            label, target = targets[up]
            if user.screen.prompt.action.target != target and user.battle.units[target].active:
                await press(label)
            await press("enter")
        assert all(attacks_left(unit) == 0 for unit in user.battle.present)
        await press("enter")
        assert user.battle.turn == 2 and user.keys <= 30, user.keys
