"""What the pane shows without being asked."""

from dataclasses import replace

import pytest

from app.combat.zoids.grid import MovementGrid
from app.ui.widgets.canvas import Canvas
from rules.zoids.movement.move import Move
from rules.zoids.turn.steps import EndTurn
from sheets.battles.lineup import Pick
from sheets.campaign.encounter import Encounter, start_battle
from sheets.files.starters import find_starter
from sheets.play.access import GM
from sheets.play.controller import Controller
from sheets.wording import say
from tests.app.battles import fighting, fill, resumed, select, steps
from tests.app.driver import LARGE, running
from tests.rules.arena import Arena, mapped, pinned
from tests.sheets.play import part
from tests.sheets.samples import sample


def row(user, name):
    """Of the status board."""
    return next(line[: line.index("││")] for line in user.lines[2:] if f" {name} " in line[:20])


def four_against_six(library):
    """In their second turn, all having moved 3 hexes in the first."""
    blue = ("shield-liger", "command-wolf", "gojulas", "godos")
    red = ("saber-tiger", "red-horn", "iron-kong", "molga", "molga", "molga")
    picks = tuple(
        Pick(team, find_starter(f"starter-{zoid}"), find_starter("starter-veteran"), typed=typed)
        for team, zoids, typed in (("Blue", blue, True), ("Red", red, False))
        for zoid in zoids
    )
    play = Controller(library, start_battle(library, Encounter("Night", picks)).id)
    play.submit(GM, [*(Move(unit=unit_id, hexes=3) for unit_id in play.battle.units), EndTurn()])
    return play.header.id


async def test_ten_fit_a_small_terminal_with_any_prompt_and_more_scroll_with_a_marker(library):
    async with resumed(library, four_against_six(library)) as user:
        names = [f"{unit.label} {unit.name}" for unit in user.screen.view.units]
        for prompt in ([], ["a"], ["s"], ["="], ["space"], ["d"], ["enter"]):
            await user.press(*prompt)
            assert all(name[:11] in user.text for name in names), prompt
            await user.press(*["escape"] * len(prompt))
        await user.burst("j", ":godos x9", "enter")
        assert "↓" in user.text and user.battle.present[-1].team == "Red"


async def test_a_row_names_the_worst_harm_the_states_and_the_conditions(library):
    arena = pinned().then("set-part", "wolf", part="Body", armor=0, core=9).wreck("wolf", "Tail")
    arena.then("set-part", "wolf", part="Left hindleg", armor=1).then(
        "condition", "wolf", text="blind"
    )
    async with fighting(library, arena, size=LARGE) as user:
        assert "PINS Wolf" in row(user, "Cat")
        assert "tail lost, PINNED by Cat, blind" in row(user, "Wolf")


async def test_those_out_of_play_share_a_line(library):
    arena = Arena("pup", "rex").wreck("wolf", "Body").wreck("rex", "Head").then("end-turn")
    async with fighting(library, arena) as user:
        assert "Out of play (Tab): R1 Wolf, R3 Rex" in user.text and "unhurt" in row(user, "Pup")
        await user.press("down")
        assert user.screen.selected == "pup"
        await user.press("tab")
        assert user.screen.selected == "rex"


async def test_a_remembered_position_is_in_words_and_says_when_it_may_be_stale(library):
    async with fighting(library, faces="66 66") as user:
        await user.press("s", "5", "enter", "s")
        assert "5 hexes, ahead" in user.text and say("hint.moved_since") not in user.text
        await user.press("escape")
        user.screen.play.submit(GM, [EndTurn(), Move(unit="wolf", hexes=2)])
        await select(user, "cat")
        await user.press("s")
        assert say("hint.moved_since") in user.text


@pytest.mark.parametrize(
    ("tried", "found"), [("surrender", "Surrender"), ("heal", "Armor and core")]
)
async def test_help_finds_a_command_by_the_words_that_people_try(library, tried, found):
    async with fighting(library) as user:
        await user.burst("?", f":{tried}")
        assert found in user.text


async def test_every_unit_in_a_stacked_hex_is_named(library):
    arena = mapped("pup", "rex", wolf=(5, 8, 4), pup=(5, 8, 4), rex=(5, 8, 4))
    async with fighting(library, arena) as user:
        assert "In one hex: R1+R2+R3" in user.text


async def test_the_board_can_be_in_turn_order_and_marks_who_is_done(library):
    async with fighting(library, faces="22 55") as user:
        await user.press("i", "enter", "I", "n")
        assert user.screen.listed_units() == ["wolf", "cat"]
        assert "moved" in row(user, "Wolf") and "►" in row(user, "Cat")


async def test_ammunition_stays_in_view_however_many_weapons_there_are(library):
    claws = [replace(sample("cat").weapons[1], name=f"Claw {n}", id=f"c{n}") for n in range(9)]
    arena = Arena(cat={"weapons": (*claws, *sample("cat").weapons)})
    async with fighting(library, arena) as user:
        assert next(line for line in user.lines if "Cannon" in line).endswith("6/6│")
        await user.press("v")
        assert "Test Ace" in user.text and "Piloting 9" in user.text


async def test_the_menu_leads_with_what_can_be_done_and_folds_the_rest(library):
    async with fighting(library, size=LARGE) as user:
        await user.press("space")
        assert "Move and attack" in user.text and "Squeeze" not in user.text
        await user.press(".")
        assert "Squeeze" in user.text and "must have pinned Wolf" in user.text


async def test_marked_units_all_take_the_damage_in_one_undo(library):
    async with fighting(library, Arena("pup"), "34 34") as user:
        await user.burst("down", "*", "*", "d", "4", "tab", ":mines", "enter")
        assert [part(user.battle, u, "Body") for u in ("cat", "wolf", "pup")] == [
            (8, 18),
            (2, 14),
            (2, 14),
        ]
        assert "Pup suffers from mines." in user.text and user.screen.marked == []
        await user.burst("u", "up", "*", "*", "c", ":smoke", "enter")
        assert sum(bool(unit.effects) for unit in user.battle.present) == 2
        assert steps(user) == ["condition", "condition"]


async def test_a_free_check_from_the_pane(library):
    async with fighting(library, faces="34") as user:
        await user.press("C")
        await fill(user, against="piloting", modifier=-3)
        await user.press("enter")
        assert "Cat's Piloting check fails, 7 against 6." in user.text


async def test_ending_the_turn_asks_first_while_a_player_can_attack(library):
    async with fighting(library, Arena().then("phase", phase="attack")) as user:
        await user.press("e")
        assert "Still able to attack: Cat." in user.text and user.battle.turn == 1
        await user.press("escape", "n", "e")
        assert user.battle.turn == 2


async def test_a_first_shot_asks_for_the_distance_and_the_next_does_not(library):
    async with fighting(library, faces="66 66") as user:
        await user.press("s", "enter")
        assert steps(user) == [] and user.screen.prompt.field.key.startswith("distance")
        await user.press("5", "enter", "e", "enter", "s", "enter")
        assert user.screen.play.entries[-1].action.distance == 5


async def test_a_click_on_a_part_or_a_weapon_acts_on_it(library):
    async with fighting(library, faces="66", size=(140, 42)) as user:
        await user.click("Tail")
        await user.press("2", "enter")
        assert part(user.battle, "cat", "Tail") == (6, 8)
        await user.click("Claw")
        target_card = max(line.rfind("Head") for line in user.lines)
        y = next(y for y, line in enumerate(user.lines) if line.rfind("Head") == target_card)
        await user.pilot.click(offset=(target_card, y))
        await user.press("enter")
        attack = user.screen.play.entries[-1].action
        assert (attack.weapon, attack.aim) == ("Claw", "Head")


async def test_the_map_has_coordinates_and_fills_the_screen_on_a_key(library):
    async with fighting(library, mapped()) as user:
        await user.press("F")
        viewport = user.screen.viewport
        x, y = viewport.view.corner((5, 9))
        x, y = x + viewport.region.x, y + viewport.region.y
        assert viewport.region.width == 80 - 5 and user.lines[y][x + 1 : x + 3] == "B1"
        assert (user.lines[2][x + 1], user.lines[y][1:3].strip()) == ("5", "9")


async def test_an_a_in_the_grid_opens_no_attack(library):
    async with fighting(library) as user:
        await user.press("enter", "a", "a")
        assert isinstance(user.screen.prompt, MovementGrid) and steps(user) == []
        await user.press("=")
        assert user.screen.prompt is None and steps(user) == ["initiative", "move", "move"]


async def test_a_theme_and_ascii_are_chosen_and_remembered(library):
    async with running(library) as user:
        await user.burst("f4", ":nord", "enter", "f4", "enter")
    async with running(library) as user:
        assert user.app.theme == "nord"
        for keys in ([], ["f"], ["w", "a"], ["enter", "space"], ["?"]):
            await user.press(*keys)
            await user.wait_for_odds()
            assert "".join(user.lines).replace("日本語", "").isascii(), keys


async def test_the_frames_add_up_to_a_full_repaint(library, monkeypatch):
    refresh, stale = Canvas.refresh, set()

    def note(canvas, *regions, **options):
        stale.update([region.y for region in regions] or range(LARGE[1]))
        return refresh(canvas, *regions, **options)

    async with fighting(library, mapped(wolf=(5, 8, 4)), size=LARGE) as user:
        monkeypatch.setattr(Canvas, "refresh", note)
        terminal, redrawn = list(user.screen.canvas.lines), []
        for key in [
            "m",
            "left",
            "left",
            "escape",
            "down",
            "a",
            "tab",
            "enter",
            "u",
            "f2",
            "f3",
            "F",
        ]:
            stale.clear()
            await user.press(key)
            await user.app.workers.wait_for_complete()
            await user.pilot.pause()
            for y in stale:
                terminal[y] = user.screen.canvas.lines[y]
            redrawn.append(len(stale))
            await user.pilot.resize_terminal(*reversed(LARGE))
            await user.pilot.resize_terminal(*LARGE)
            assert terminal == user.screen.canvas.lines, key
        assert redrawn[2] < LARGE[1] // 2
