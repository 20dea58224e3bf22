"""The combat pane through a whole turn: moves, the action menu, shooting and reactions."""

import pytest

from app.combat.action_form import ActionForm
from rules.zoids.state import Option, Phase
from rules.zoids.zoid import Trait
from sheets.play.zoids.offers import FORMS, action_label
from tests.app.battles import fighting, fill, question, select, steps, targets
from tests.rules.arena import Arena, pinned
from tests.sheets.play import asked, part


def dogfighting():
    flyer = {"altitude": 2, "traits": (Trait.FLYING,)}
    return Arena(bird={"altitude": 2}, wolf=flyer).declare("wolf", "dogfight", choice=1)


POSSIBLE = {
    "attacks": (Arena, "cat", "move melee shoot take-aim pin crush shove pivot harass"),
    "postures": (Arena, "cat", "prone full-evasion block guard watch-rear withdraw counter"),
    "gunner": (Arena, "wolf", "all-out-attack all-out-fire data-link barrage"),
    "running": (lambda: Arena(rex={}).move("rex", 3), "rex", "ram charge passing focus weave"),
    "still": (lambda: Arena("rex"), "rex", "sweep scan"),
    "down": (lambda: Arena().then("set", "cat", down=True), "cat", "stand"),
    "pinning": (pinned, "cat", "squeeze release"),
    "pinned": (pinned, "wolf", "escape"),
    "landed": (lambda: Arena("bird"), "bird", "hover"),
    "flying": (dogfighting, "bird", "dogfight chase"),
    "spirited": (lambda: Arena("kit"), "cat", "flee encourage radar"),
    "declaring": (lambda: Arena(rules={"declare_attacks": True}), "cat", "declare-attacks"),
}
"""A battle, a unit, and entries of the menu that it can carry out."""
STEP_OF = {"passing": "melee", "focus": "melee"}
BEYOND_THE_CAT = "stand squeeze escape release ram charge sweep hover weave barrage dogfight chase"


def test_every_entry_of_the_menu_is_tried():
    assert {name for *_, names in POSSIBLE.values() for name in names.split()} == set(FORMS)


def menu_entry(user, name):
    return next(entry for entry in user.screen.prompt.entries if entry.label == action_label(name))


@pytest.mark.parametrize("case", POSSIBLE)
async def test_an_entry_that_is_not_greyed_is_carried_out(library, case):
    arena, unit_id, names = POSSIBLE[case]
    async with fighting(library, arena()) as user:
        start = user.battle
        for name in names.split():
            await select(user, unit_id)
            await user.press("space")
            entry = menu_entry(user, name)
            assert entry.about and not entry.refusal, name
            await user.press(entry.hotkey)
            if getattr(user.screen.prompt, "asker", None) and user.screen.prompt.asker.opens_on:
                await user.press("1")
            for _ in range(4):
                if user.screen.prompt:
                    await user.press("enter")
            assert user.screen.prompt is None, name
            action = user.screen.play.entries[-1].action
            done = action.option if action.do == "option" else action.do
            assert (action.unit, done, action.force) == (unit_id, STEP_OF.get(name, name), False)
            await user.press(*"u" * len(steps(user)))
            assert user.battle == start, name


async def test_a_greyed_entry_says_why_and_does_nothing(library):
    async with fighting(library) as user:
        for name in BEYOND_THE_CAT.split():
            await user.press("space")
            entry = menu_entry(user, name)
            assert entry.refusal, name
            await user.press(entry.hotkey)
            assert isinstance(user.screen.prompt, ActionForm), name
            assert entry.refusal[:30] in user.text, name
            await user.burst("enter", "escape")
            assert steps(user) == [], name


async def test_the_menu_shows_what_an_entry_costs_and_does(library):
    async with fighting(library, Arena("rex")) as user:
        await select(user, "rex")
        await user.press("g")
        costs = [menu_entry(user, name).cost for name in ("shove", "pin", "sweep")]
        assert [cost[0] for cost in costs] == ["1", "2", "3"]
        await user.press(".", "end")
        await user.burst(*["right"] * 20)
        entry = menu_entry(user, "acrobatic")
        assert entry.about[:30] in user.text
        assert entry.refusal and entry.refusal[:30] in user.text


async def test_enter_and_next_lead_through_a_turn(library):
    # The wolf loses the initiative. The cat's 7 hexes are 2 over 8/2+1, so it checks 8 - 2/3.
    async with fighting(library, faces="22 55 33") as user:
        await user.press("enter", "enter", "escape")
        assert (user.battle.phase, user.screen.selected) == (Phase.MOVEMENT, "wolf")
        await user.burst("n", "m", "8", "enter")
        assert [reason.code for reason in user.screen.prompt.objections] == ["beyond_reach"]
        await user.burst("backspace", "7", "enter")
        assert targets(user) == {"cat.g_force": 8}
        await user.press("enter")
        assert (user.battle.phase, user.screen.selected) == (Phase.ATTACK, "cat")
        await user.burst("n", "n", "enter")
        assert (user.battle.turn, user.battle.units["cat"].speed) == (2, 7)


async def test_a_shot_uses_its_range_and_a_round_and_the_distance_is_remembered(library):
    # At 10 of 12 hexes the cat needs 8 -1 far +1 still. Beyond the wolf's 9, it dodges at -2.
    async with fighting(library, faces="44 33 34 22 1 66") as user:
        await user.press("s")
        await fill(user, distance=10)
        await user.press("enter")
        cat = user.battle.units["cat"]
        assert targets(user) == {"cat.attack": 8, "wolf.dodge": 5, "wolf.core": 12}
        assert part(user.battle, "wolf", "Body") == (0, 12)
        assert cat.ammo(cat.zoid.find_weapon("Cannon")) == 5
        assert (cat.turn.attacks_spent, cat.turn.shots_spent) == (0, 1)
        await select(user, "wolf")
        await user.press("s")
        assert [reason.code for reason in user.screen.prompt.objections] == ["too_far"]
        assert user.screen.prompt.action.distance == 10


async def test_a_block_is_offered_to_those_who_can_and_are_asked(library):
    arena = Arena("pup", "rex").move("rex", 2)
    # The cat's struggle of 13 loses on a 12 to the wolf's 10.
    async with fighting(library, arena, "66 34", wolf=asked("block"), rex=asked("block")) as user:
        await user.burst("m", "4", "enter")
        assert question(user) == "cat.blocker"
        assert list(user.screen.prompt.options) == ["", "wolf"]
        await user.burst("1", "n", "n")
        assert question(user) == "cat.stopped_after"
        await user.burst("9", "enter")
        assert question(user) == "cat.stopped_after"
        await user.burst("2", "enter")
        assert targets(user) == {"cat.block": 13, "wolf.block": 10}
        assert user.battle.units["cat"].turn.hexes == 2


async def test_declaring_a_block_is_asking_for_it(library):
    async with fighting(library) as user:
        await user.burst("m", "4", "enter")
        assert steps(user) == ["move"]
        await user.burst("u", "down", "o", FORMS[Option.BLOCK].hotkey)
        await select(user, "cat")
        await user.burst("m", "4", "enter")
        assert question(user) == "cat.blocker"
        await user.press("enter")
        assert user.battle.units["cat"].turn.hexes == 4


async def test_an_acrobatic_dodge_spends_jump_points(library):
    # The wolf's 2 points make its dodge 9, and a 7 then matches the attack's margin of 2.
    async with fighting(library, faces="34 34 34 11", wolf=asked("acrobatic")) as user:
        await user.burst("a", "enter")
        assert question(user) == "wolf.acrobatic"
        assert list(user.screen.prompt.options) == [0, 1, 2]
        await user.press("2")
        assert targets(user) == {"cat.attack": 9, "wolf.dodge": 9}
        assert user.battle.units["wolf"].condition.parts == {}
        await user.burst("a", "enter")
        assert question(user) is None
        assert targets(user)["wolf.dodge"] == 7


async def test_the_gm_chooses_who_is_asked(library):
    async with fighting(library, Arena("pup"), "34 11 34") as user:
        await user.burst("a", "enter")
        assert steps(user) == ["melee"]
        await select(user, "pup")
        await user.burst("space", "k")
        await fill(user, ask_acrobatic=True, whole_team=True)
        await user.press("enter")
        await select(user, "cat")
        await user.burst("a", "enter")
        assert question(user) == "wolf.acrobatic"
        assert user.screen.play.seat("cat").reactions == ()
