"""Odds in the pane, the bot at the table, and trials."""

import json

import pytest
from typer.testing import CliRunner

from app.cli.program import cli
from app.combat.zoids import bot_runner
from rules.zoids.bot.play import due_from
from rules.zoids.turn.agenda import last_team_standing, phase_step
from sheets.battles.session import Seat
from sheets.campaign.encounter import add_encounter
from sheets.campaign.ready import ready_encounter
from sheets.play.access import GM
from tests.app.battles import fighting, question, resumed, roll, select, steps
from tests.app.driver import LARGE, running, shows, until
from tests.rules.arena import CASES, Arena, mapped
from tests.rules.chances import beats, hits
from tests.sheets.play import TYPED

BOT = Seat(typed=True, bot=True)


@pytest.fixture(autouse=True)
def a_bot_that_does_not_wait(monkeypatch):
    monkeypatch.setattr(bot_runner, "SECONDS_BETWEEN_BOT_ACTIONS", 0.001)


async def test_an_attack_shows_its_odds_and_its_lists_compare_them(library):
    async with fighting(library, size=LARGE) as user:
        await user.press("a")
        await shows(user, f"R1 Wolf] {hits(9, 7):.0%} to hit")
        await user.press("tab")
        await shows(user, f"Claw {hits(10, 7):.0%}")
        await user.press("escape", "g")
        await shows(user, f"{beats(13, 10) * beats(20, 15):.0%} to hold")


async def test_a_ram_shows_what_it_may_do_to_both_zoids(library):
    async with fighting(library, Arena().move("cat", 1).move("wolf", 0)) as user:
        await user.press("g", "r")
        await shows(user, "to be hurt itself")
        assert f"Wolf: {hits(7, 7):.0%} to hit" in user.text and "samples" not in user.text


async def test_each_roll_shows_its_chance_until_the_odds_are_switched_off(library):
    async with fighting(library, cat=TYPED, wolf=TYPED) as user:
        await user.press("a", "enter")
        assert "succeeds 83%" in user.text  # 9 or less
        await roll(user, 7)
        assert "succeeds 28%" in user.text  # A margin of 2 on a dodge of 7: 5 or less.
        await user.press("u", "O")
        battle_id = user.screen.play.header.id
    async with resumed(library, battle_id) as user:
        await user.press("a")
        assert "Odds" not in user.text
        await user.press("enter")
        assert question(user) == "cat.attack" and "%" not in user.text


async def test_a_suggestion_opens_filled_in_and_is_taken_with_enter(library):
    arena = mapped(wolf=(5, 8, 4)).then("set-part", "wolf", part="Body", armor=0, core=2)
    async with fighting(library, arena.then("phase", phase="attack")) as user:
        await user.press("b")
        assert "The bot's choice for Cat" in user.text and steps(user) == []
        await user.press("enter")
        assert user.screen.play.entries[0].action.aim == "Body"
    async with fighting(library, mapped(), name="Far") as user:
        await user.press("b", "enter")
        assert steps(user) == ["move"] and user.battle.units["cat"].at[1] < 9


async def test_a_side_handed_to_the_bot_plays_its_turn_and_an_undo_stays_undone(library):
    async with fighting(library, mapped().then("phase", phase="movement"), wolf=TYPED) as user:
        await user.press("down", "B", "enter", "up", "n")
        await until(user, lambda: steps(user) == ["move", "move"])
        assert "unhurt, bot" in user.text
        await user.press("u")
        await user.pilot.pause(0.05)
        assert steps(user) == ["move"] and "Let the bot play" in user.text
        await user.press("enter")
        assert steps(user)[:2] == ["move", "move"]
        await select(user, "wolf")
        await user.press("B", "enter")
        assert user.screen.play.seat("wolf") == TYPED


def standing_off():
    arena = mapped(cat=(5, 12, 1), wolf=(5, 2, 4)).then("phase", phase="movement")
    return arena.then("set", "cat", stats={"acceleration": 0})


async def test_the_bots_option_goes_with_its_move_as_one_step_of_undo(library):
    async with fighting(library, standing_off(), cat=BOT, wolf=TYPED) as user:
        await user.press("enter")
        await until(user, lambda: steps(user) == ["move", "option"])
        assert user.battle.units["cat"].declared("all-out-fire")
        await user.press("u")
        assert steps(user) == []


async def test_a_suggested_move_brings_its_option(library):
    async with fighting(library, standing_off()) as user:
        await user.press("b")
        assert "all-out fire" in user.text
        await user.press("enter")
        assert user.battle.units["cat"].declared("all-out-fire")


async def test_every_suggestion_of_a_whole_battle_can_be_taken(library):
    arena = mapped("rex", cat=(5, 7, 1), wolf=(5, 2, 4), rex=(7, 3, 4))
    async with fighting(library, arena) as user:
        play = user.screen.play
        for _ in range(80):
            if last_team_standing(play.battle) is not None:
                break
            before, due = len(play.whole_log()), due_from(play.battle, play.battle.units)
            if due and due.do != "pass":
                user.screen.select(due.unit)
                await user.burst("b", "enter")
            else:
                play.submit(GM, [due or phase_step(play.battle)])
            assert len(play.whole_log()) > before, (due, user.text)
        assert {"move", "shoot", "melee"} <= {entry.action.do for entry in play.whole_log()}


async def test_with_every_unit_its_own_the_bot_fights_to_the_end(library):
    arena = mapped(wolf=(5, 8, 4))
    for part in ("Head", "Body"):
        arena.do("set-part", "wolf", part=part, armor=0, core=1)
    async with fighting(library, arena, cat=BOT, wolf=BOT) as user:
        await user.press("enter")
        await until(user, lambda: len(user.battle.in_action) < 2)
        assert steps(user)[0] == "initiative" and steps(user)[-1] == "end-turn"


async def test_the_bot_needs_a_map(library):
    async with fighting(library) as user:
        await user.press("b")
        assert "The bot plays on a map" in user.text


async def test_a_past_move_is_edited_on_the_map(library):
    async with fighting(library, mapped()) as user:
        await user.burst("m", "up", "up", "enter", "l", "e", "up", "enter")
        await user.press("enter", "enter")
        assert user.battle.units["cat"].at == (5, 6)
        assert steps(user) == ["move", "amended"]


async def test_a_trial_from_an_encounter_reports_and_can_be_stopped(library):
    add_encounter(library, ready_encounter())
    async with running(library, tab="encounters") as user:
        await user.burst("e", "s")
        await shows(user, "Pilot dies")
        await user.press("escape")
        assert "Stopped after" in user.text and "Pilot dies" in user.text
        await user.press("escape")
        assert "Pilot dies" not in user.text


def test_simulate_plays_on_from_a_script(tmp_path):
    script, db = str(CASES / "melee-odds" / "claw.toml"), str(tmp_path / "none.db")
    (unplayed := tmp_path / "duel.toml").write_text(
        'system = "zoids"\nunit = [{id = "a", team = "x", zoid = "Molga", pilot = "Rookie"},'
        ' {id = "b", team = "y", zoid = "Gojulas", pilot = "Ace"}]'
    )
    ran = CliRunner().invoke(
        cli, ["simulate", str(unplayed), "--battles", "3", "--json", "--db", db]
    )
    found = json.loads(ran.stdout)
    assert (found["wins"]["y"]["rate"], sum(found["turns"].values())) == (1, 3)
    ran = CliRunner().invoke(cli, ["simulate", script, "--db", db])
    assert ran.exit_code == 1 and "cat.attack" in ran.stderr
